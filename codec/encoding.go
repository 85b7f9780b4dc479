package codec

import "github.com/percent/percent/internal/unroll"

// An Encoding is a set of bytes to leave bare, and modes. It works on bytes,
// so any input encodes. It is immutable and safe for concurrent use. The zero
// Encoding is not usable.
type Encoding struct{ t TablesV1 }

// New builds at run time what the generator builds ahead of time. It refuses
// an encoding that would lose data by accident:
//   - a bare '%' without [PercentKeep], or the reverse;
//   - a bare '+' when '+' is read as a space;
//   - a bare space with SpaceAsPlus;
//   - [PercentKeepValid] unless the hex digits are bare;
//   - a preserved byte, other than '%', that is not bare;
//   - a byte that is both preserved and rejected.
func New(bare Set, opts Options) (*Encoding, error) {
	if err := opts.check(bare); err != nil {
		return nil, err
	}
	bareBits, preserve, reject := bare.bitmap(), opts.Preserve.bitmap(), opts.Reject.bitmap()
	t := TablesV1{
		Bare:         bareBits,
		LowerHex:     opts.LowerHex,
		BareRows:     unroll.Rows(bareBits),
		PreserveRows: unroll.Rows(preserve),
		UTF8:         opts.UTF8,
		Unrolled: UnrolledV1{
			Cells:       unroll.Cells(bareBits, opts.SpaceAsPlus, opts.LowerHex),
			SpaceAsPlus: opts.SpaceAsPlus,
			PlusAsSpace: opts.readsPlus(),
			KeepValid:   opts.Percent == PercentKeepValid,
			Lenient:     opts.Lenient,
		},
	}
	if opts.Preserve != (Set{}) {
		t.Unrolled.Preserve = &preserve
	}
	if opts.Reject != (Set{}) {
		t.Reject = &RejectV1{
			Escaped:     reject,
			Literal:     unroll.RejectedLiterals(bareBits, reject, opts.readsPlus()),
			EscapedRows: unroll.Rows(reject),
		}
	}
	return &Encoding{t}, nil
}

// Bare returns the bytes that e writes as they are.
func (e *Encoding) Bare() Set { return setOfBitmap(e.t.Bare) }

// Lenient returns an encoding like e whose decoding copies a malformed escape,
// one byte at a time, instead of refusing it.
func (e *Encoding) Lenient() *Encoding {
	lenient := *e
	lenient.t.Unrolled.Lenient = true
	return &lenient
}

// Options returns e's modes. With [Encoding.Bare] they are what [New] needs to
// make a variant.
func (e *Encoding) Options() Options {
	u := e.t.Unrolled
	o := Options{
		SpaceAsPlus: u.SpaceAsPlus, PlusAsSpace: u.PlusAsSpace && !u.SpaceAsPlus,
		LowerHex: e.t.LowerHex, Lenient: u.Lenient, UTF8: e.t.UTF8,
	}
	if u.Preserve != nil {
		o.Preserve = setOfBitmap(*u.Preserve)
	}
	if e.t.Reject != nil {
		o.Reject = setOfBitmap(e.t.Reject.Escaped)
	}
	switch {
	case u.KeepValid:
		o.Percent = PercentKeepValid
	case e.Bare().Contains('%'):
		o.Percent = PercentKeep
	}
	return o
}
