package codec

import "unsafe"

// This file is the format on which generated files rely, so it is frozen. A new
// field is an addition whose zero value means what its absence meant. Any other
// change takes new names, so that an old file fails to compile rather than
// misencodes.
//
// A bitmap is four words: byte b is bit b%64 of word b/64.
//
// Rows are a bitmap transposed for vector lookups: byte b is bit b/16%8 of row
// b%16 + b/128*16.
//
// A cell is what one byte encodes to:
//
//	bits  0-23  one byte or three, the first at the low end
//	bit     24  set unless that is the byte itself
//	bits 25-29  zero
//	bits 30-31  their count

// TablesV1 is for generated code. It is all that the codec reads of an encoding.
type TablesV1 struct {
	Bare                   [4]uint64 // a bitmap
	LowerHex               bool
	BareRows, PreserveRows [32]byte
	Unrolled               UnrolledV1
	Reject                 *RejectV1 // nil if no byte is rejected
	UTF8                   UTF8Mode
}

// UnrolledV1 is for generated code: the modes, and what each byte encodes to.
type UnrolledV1 struct {
	Cells       *[256]uint32
	Preserve    *[4]uint64 // a bitmap, or nil if it would be empty
	SpaceAsPlus bool
	PlusAsSpace bool // also set with SpaceAsPlus
	KeepValid   bool
	Lenient     bool
}

// RejectV1 is for generated code: bitmaps of the bytes at which decoding fails.
type RejectV1 struct {
	Escaped     [4]uint64 // as the value of an escape
	Literal     [4]uint64 // as they stand in the input
	EscapedRows [32]byte
}

// SetV1 is for generated code.
func SetV1(bitmap [4]uint64) Set { return WordsV1(bitmap[0], bitmap[1], bitmap[2], bitmap[3]) }

// WordsV1 is for generated code: SetV1 of a bitmap's words. It is one literal
// of its arguments, which the compiler turns into static data.
func WordsV1(w0, w1, w2, w3 uint64) Set { return Set{w0, w1, w2, w3} }

// EncodingV1 is for generated code. It does not check t.
func EncodingV1(t TablesV1) *Encoding { return &Encoding{t} }

// EncodingAtV1 is for generated code: EncodingV1 without a copy, so that tables
// in a variable of their own are still static data. They must never change.
func EncodingAtV1(t *TablesV1) *Encoding { return (*Encoding)(unsafe.Pointer(t)) }

// BuildV1 is for the generator. It returns the tables behind New(bare, opts).
func BuildV1(bare Set, opts Options) (TablesV1, error) {
	if err := opts.check(bare); err != nil {
		return TablesV1{}, err
	}
	t := TablesV1{
		Bare:         bare.bitmap(),
		LowerHex:     opts.LowerHex,
		BareRows:     rowsV1(bare),
		PreserveRows: rowsV1(opts.Preserve),
		UTF8:         opts.UTF8,
		Unrolled: UnrolledV1{
			Cells:       cellsV1(bare, opts),
			SpaceAsPlus: opts.SpaceAsPlus,
			PlusAsSpace: opts.readsPlus(),
			KeepValid:   opts.Percent == PercentKeepValid,
			Lenient:     opts.Lenient,
		},
	}
	if opts.Preserve != (Set{}) {
		preserve := opts.Preserve.bitmap()
		t.Unrolled.Preserve = &preserve
	}
	if opts.Reject != (Set{}) {
		t.Reject = &RejectV1{opts.Reject.bitmap(), opts.rejectedLiterals(bare).bitmap(), rowsV1(opts.Reject)}
	}
	return t, nil
}

func cellsV1(bare Set, opts Options) *[256]uint32 {
	const changed, one, three = 1 << 24, 1 << 30, 3 << 30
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
			cells[b] = one | changed | '+'
		default:
			cells[b] = three | changed | '%' | uint32(digits[b>>4])<<8 | uint32(digits[b&15])<<16
		}
	}
	return &cells
}

func rowsV1(s Set) (rows [32]byte) {
	for b := range s.All() {
		rows[b%16+b/128*16] |= 1 << (b / 16 % 8)
	}
	return rows
}
