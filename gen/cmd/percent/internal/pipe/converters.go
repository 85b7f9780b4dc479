package pipe

import (
	"fmt"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/charmap"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/text"
	"github.com/percent/percent/spec"
)

// A Converter works on a record, or on the pieces of a long one.
type Converter struct {
	convert func(dst, src []byte) ([]byte, error) // appends; its errors are codec's
	// whole is the length of a prefix of src that converts the same way whatever
	// follows, and to whole characters.
	whole func(src []byte) int
	hint  string // what to do about a malformed escape
	// url tells convert where src stands in its record. It is nil unless that matters.
	url *text.Piece
}

// A Pair is the two directions of one encoding.
type Pair struct{ Encode, Decode Converter }

func onText(f func(string) (string, error)) func(dst, src []byte) ([]byte, error) {
	return func(dst, src []byte) ([]byte, error) {
		s, err := f(string(src))
		return append(dst, s...), err
	}
}

// with fixes the first argument of a function of package text.
func with[T codec.Set | *codec.Encoding](f func(T, string) (string, error), table T) func(dst, src []byte) ([]byte, error) {
	return onText(func(s string) (string, error) { return f(table, s) })
}

func wholeText(src []byte) int { return min(escape.Whole(src), escape.WholeRunes(src)) }

// Encoding converts with an entry, in a charset unless label is "".
func Encoding(e *spec.Entry, lenient bool, label string, asBrowser bool) (*Pair, error) {
	const hint = "--lenient copies it as it is"
	if e.Kind != spec.Encoding {
		return nil, fmt.Errorf("%s is a %s, not an encoding: percent show lists both", e.Name, e.Kind)
	}
	enc, err := codec.New(e.Members, e.Options)
	if err != nil {
		return nil, err
	}
	if lenient {
		enc = enc.Lenient()
	}
	if label == "" {
		encode := func(dst, src []byte) ([]byte, error) { return enc.AppendEncode(dst, src), nil }
		return &Pair{
			Encode: Converter{convert: encode, whole: wholeText},
			Decode: Converter{convert: enc.AppendDecode, whole: escape.WholeEscapedRunes[[]byte], hint: hint},
		}, nil
	}
	converts, err := charset.New(label, enc)
	if err != nil {
		return nil, err
	}
	if asBrowser {
		converts = converts.AsBrowser()
	}
	tables, err := charmap.Open(label)
	whole := func(src []byte) int { return tables.Whole(src[:escape.WholeRunes(src)]) }
	return &Pair{
		Encode: Converter{convert: onText(converts.Encode), whole: wholeText},
		Decode: Converter{convert: onText(converts.Decode), whole: whole, hint: hint},
	}, err
}

// Functions converts as the JavaScript functions do that have e behind them.
func Functions(e *spec.Entry) (*Pair, error) {
	enc, err := codec.New(e.Members, e.Options)
	if e.Kind == spec.Set {
		return &Pair{
			Encode: Converter{convert: with(text.Escape, enc), whole: wholeText},
			Decode: Converter{convert: with(text.Unescape, enc), whole: text.WholeUnits},
		}, err
	}
	const hint = "--lenient, with -e uri-component or -e uri, copies it as it is"
	return &Pair{
		Encode: Converter{convert: with(text.Encode, enc), whole: wholeText},
		Decode: Converter{convert: with(text.Decode, enc), whole: escape.WholeEscapedRunes[[]byte], hint: hint},
	}, err
}

// Normalize converts as percent.Normalize does.
func Normalize(standard *spec.Spec) (Converter, error) {
	unreserved, err := spec.Find("Unreserved", standard)
	if err != nil {
		return Converter{}, err
	}
	url := new(text.Piece)
	normalize := func(s string) (string, error) { return text.Normalize(unreserved.Members, s, *url) }
	return Converter{convert: onText(normalize), whole: wholeText, hint: "percent encode -e link escapes a stray %", url: url}, nil
}

// Display converts as percent.Display does.
func Display(standard *spec.Spec) (Converter, error) {
	e, err := spec.Find("RFC3986", standard)
	if err != nil {
		return Converter{}, err
	}
	enc, err := codec.New(e.Members, e.Options)
	url := new(text.Piece)
	display := func(s string) (string, error) { return text.Display(enc, s, *url), nil }
	return Converter{convert: onText(display), whole: text.WholeForDisplay, url: url}, err
}
