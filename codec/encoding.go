package codec

import "github.com/percent/percent/codec/portable"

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
//   - a preserved byte, other than '%', that is not bare.
func New(bare Set, opts Options) (*Encoding, error) {
	t, err := BuildV1(bare, opts)
	if err != nil {
		return nil, err
	}
	return EncodingV1(t), nil
}

// Bare returns the bytes that e writes as they are.
func (e *Encoding) Bare() Set { return Set{e.t.Bare} }

// Lenient returns an encoding like e whose decoding copies a malformed escape,
// one byte at a time, instead of refusing it.
func (e *Encoding) Lenient() *Encoding {
	lenient := *e
	lenient.t.Unrolled.Lenient = true
	return &lenient
}

// Encode returns s encoded. It returns s itself if nothing changes, and
// otherwise allocates once.
func (e *Encoding) Encode(s string) string { return e.encode(s) }

// Decode returns s decoded, which need not be UTF-8. It returns s itself if
// nothing changes, and otherwise allocates once. Any error is an [*Error].
func (e *Encoding) Decode(s string) (string, error) { return e.decode(s) }

// AppendEncode appends src, encoded, to dst, and allocates only if that does
// not fit. It may use dst's spare capacity as scratch space, which src must
// not overlap.
func (e *Encoding) AppendEncode(dst, src []byte) []byte { return e.appendEncode(dst, src) }

// AppendDecode appends src, decoded, to dst, and allocates only if that does
// not fit. On an error, an [*Error], it returns dst at its old length.
//
// It may use dst's spare capacity as scratch space, which src must not
// overlap, with one exception: AppendDecode(b[:0], b) decodes in place and
// writes nothing past len(b). After an error b holds nothing useful.
func (e *Encoding) AppendDecode(dst, src []byte) ([]byte, error) { return e.appendDecode(dst, src) }

func (e *Encoding) portable() *portable.Encoding { return (*portable.Encoding)(&e.t.Unrolled) }

// Options returns e's modes. With [Encoding.Bare] they are what [New] needs to
// make a variant.
func (e *Encoding) Options() Options {
	u := e.t.Unrolled
	o := Options{SpaceAsPlus: u.SpaceAsPlus, PlusAsSpace: u.PlusAsSpace && !u.SpaceAsPlus, LowerHex: e.t.LowerHex, Lenient: u.Lenient}
	if u.Preserve != nil {
		o.Preserve = SetV1(*u.Preserve)
	}
	switch {
	case u.KeepValid:
		o.Percent = PercentKeepValid
	case e.Bare().Contains('%'):
		o.Percent = PercentKeep
	}
	return o
}
