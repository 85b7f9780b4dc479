package pipe

import (
	"fmt"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/legacy"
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
		return &Pair{Converter{encode, wholeText, ""}, Converter{enc.AppendDecode, escape.WholeEscapedRunes[[]byte], hint}}, nil
	}
	converts, err := charset.New(label, enc)
	if err != nil {
		return nil, err
	}
	if asBrowser {
		converts = converts.AsBrowser()
	}
	tables, err := legacy.Open(label)
	whole := func(src []byte) int { return tables.Whole(src[:escape.WholeRunes(src)]) }
	return &Pair{Converter{onText(converts.Encode), wholeText, ""}, Converter{onText(converts.Decode), whole, hint}}, err
}

// Functions converts as the JavaScript functions do that have e behind them.
func Functions(e *spec.Entry) (*Pair, error) {
	if e.Kind == spec.Set {
		return &Pair{Converter{with(text.Escape, e.Members), wholeText, ""}, Converter{onText(text.Unescape), text.WholeUnits, ""}}, nil
	}
	const hint = "--lenient, with -e uri-component or -e uri, copies it as it is"
	enc, err := codec.New(e.Members, e.Options)
	return &Pair{Converter{with(text.Encode, enc), wholeText, ""}, Converter{with(text.Decode, enc), escape.WholeEscapedRunes[[]byte], hint}}, err
}

// Normalize converts as percent.Normalize does.
func Normalize(standard *spec.Spec) (Converter, error) {
	unreserved, err := spec.Find("Unreserved", standard)
	if err != nil {
		return Converter{}, err
	}
	return Converter{with(text.Normalize, unreserved.Members), wholeText, "percent encode -e link escapes a stray %"}, nil
}

// Display converts as percent.Display does.
func Display(standard *spec.Spec) (Converter, error) {
	unreserved, err := spec.Find("Unreserved", standard)
	if err != nil {
		return Converter{}, err
	}
	display := func(s string) (string, error) { return text.Display(unreserved.Members, s), nil }
	return Converter{onText(display), text.WholeForDisplay, ""}, nil
}
