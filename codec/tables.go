package codec

import "github.com/percent/percent/codec/portable"

// TablesV1 is for generated code. It is all that the kernels read of an
// encoding. A new layout takes a new name, so that a file generated for
// another one fails to compile rather than misencodes.
type TablesV1 struct {
	// Bare is the bitmap: byte b is bit b%64 of word b/64.
	Bare     [4]uint64
	LowerHex bool

	// The bare and the preserved bytes, transposed for vector lookups: byte b
	// is bit b/16%8 of row b%16 + b/128*16.
	BareRows, PreserveRows [32]byte

	Unrolled UnrolledV1
}

// UnrolledV1 is for generated code: the modes, and what each byte encodes to.
type UnrolledV1 portable.Encoding

// SetV1 is for generated code. Like EncodingV1 it is a single return, which
// the compiler turns into static data.
func SetV1(bitmap [4]uint64) Set { return Set{bitmap} }

// EncodingV1 is for generated code. It does not check t.
func EncodingV1(t TablesV1) *Encoding { return &Encoding{t} }

// BuildV1 is for the generator. It returns the tables behind New(bare, opts).
func BuildV1(bare Set, opts Options) (TablesV1, error) {
	if err := opts.check(bare); err != nil {
		return TablesV1{}, err
	}
	t := TablesV1{
		Bare:         bare.bits,
		LowerHex:     opts.LowerHex,
		BareRows:     transpose(bare),
		PreserveRows: transpose(opts.Preserve),
		Unrolled: UnrolledV1{
			Cells:       unroll(bare, opts),
			SpaceAsPlus: opts.SpaceAsPlus,
			PlusAsSpace: opts.PlusAsSpace || opts.SpaceAsPlus,
			KeepValid:   opts.Percent == PercentKeepValid,
			Lenient:     opts.Lenient,
		},
	}
	if opts.Preserve != (Set{}) {
		t.Unrolled.Preserve = (*[4]uint64)(&opts.Preserve.bits)
	}
	return t, nil
}

func unroll(bare Set, opts Options) *[256]uint32 {
	const one, three = 1 << portable.CellCountShift, 3 << portable.CellCountShift
	digits := "0123456789ABCDEF"
	if opts.LowerHex {
		digits = "0123456789abcdef"
	}
	var cells [256]uint32
	for b := range uint32(256) {
		switch {
		case bare.Contains(byte(b)):
			cells[b] = one | b
		case b == ' ' && opts.SpaceAsPlus:
			cells[b] = one | portable.CellChanged | '+'
		default:
			cells[b] = three | portable.CellChanged | '%' | uint32(digits[b>>4])<<8 | uint32(digits[b&15])<<16
		}
	}
	return &cells
}

func transpose(s Set) (rows [32]byte) {
	for b := range s.All() {
		rows[b%16+b/128*16] |= 1 << (b / 16 % 8)
	}
	return rows
}
