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

// A conversion appends to dst. Its errors are those of package codec.
type conversion func(dst, src []byte) ([]byte, error)

// A Converter works on a record, or on the pieces of a long one.
type Converter struct {
	convert conversion
	// whole returns the length of a prefix of src that converts to whole characters, and in the same way
	// whatever follows.
	whole func(src []byte) int
	hint  string // what to do about a malformed escape
	// url tells convert which part of a URL src is in. It is nil unless that matters.
	url *text.URLState
}

// A Pair is the two directions of one encoding.
type Pair struct{ Encode, Decode Converter }

func onText(f func(string) (string, error)) conversion {
	return func(dst, src []byte) ([]byte, error) {
		s, err := f(text.View(src)) // neither s nor err keeps it past this call
		return append(dst, s...), err
	}
}

// with binds the first argument of a function of package text.
func with(f func(*codec.Encoding, string) (string, error), enc *codec.Encoding) conversion {
	return onText(func(s string) (string, error) { return f(enc, s) })
}

func wholeText(src []byte) int { return min(escape.Whole(src), escape.WholeRunes(src)) }

// Options say how to convert with an encoding.
type Options struct {
	Charset   string // a label, or "" for none
	AsBrowser bool
	// Lenient makes decoding copy a malformed escape, and any bytes that Charset does not define.
	Lenient bool
	// RecordEnds are the bytes that would end a record of the output. It is empty if there
	// is only one result. Otherwise lenient decoding never fails, and keeps their escapes.
	RecordEnds codec.Set
}

// Encoding returns the converters for an entry.
func Encoding(e *spec.Entry, o Options) (*Pair, error) {
	const hint = "--lenient copies it as it is"
	if e.Kind != spec.Encoding {
		return nil, fmt.Errorf("%s is a %s, not an encoding: percent show lists both", e.Name, e.Kind)
	}
	enc, err := e.Codec()
	if err == nil && o.Lenient {
		enc, err = keepingEscapes(enc.Lenient(), o.RecordEnds)
	}
	if err != nil {
		return nil, err
	}
	encode := func(dst, src []byte) ([]byte, error) { return enc.AppendEncode(dst, src), nil }
	pair := &Pair{
		Encode: Converter{convert: encode, whole: wholeText},
		Decode: Converter{convert: enc.AppendDecode, whole: escape.WholeEscapedRunes[[]byte], hint: hint},
	}
	firstCharacter := firstOfUTF8
	if o.Charset != "" {
		if firstCharacter, err = pair.useCharset(enc, o); err != nil {
			return nil, err
		}
	}
	// For one result, a spec's reject is a check that the user asked for.
	isForgiving := o.RecordEnds.Len() > 0 || o.Charset != "" && e.Options.Reject.Len() == 0
	if o.Lenient && isForgiving {
		pair.Decode = pair.Decode.forgiving(firstCharacter)
	}
	return pair, nil
}

// useCharset makes p convert in a charset. It returns how to measure the first character of escaped text.
func (p *Pair) useCharset(enc *codec.Encoding, o Options) (firstCharacter func([]byte) int, _ error) {
	converts, err := charset.New(o.Charset, enc)
	if err != nil {
		return nil, err
	}
	if o.AsBrowser {
		converts = converts.AsBrowser()
	}
	tables, err := charmap.Open(o.Charset)
	p.Encode.convert = onText(converts.Encode)
	p.Decode.convert = onText(converts.Decode)
	p.Decode.whole = func(src []byte) int { return tables.Whole(src[:escape.WholeRunes(src)]) }
	return tables.First, err
}

// Functions returns the converters for the JavaScript functions that use e.
func Functions(e *spec.Entry) (*Pair, error) {
	enc, err := e.Codec()
	if err != nil {
		return nil, err
	}
	if e.Kind == spec.Set {
		return &Pair{
			Encode: Converter{convert: with(text.Escape, enc), whole: wholeText},
			Decode: Converter{convert: with(text.Unescape, enc), whole: text.WholeUnits},
		}, nil
	}
	const hint = "--lenient, with -e uri-component or -e uri, copies it as it is"
	return &Pair{
		Encode: Converter{convert: with(text.Encode, enc), whole: wholeText},
		Decode: Converter{convert: with(text.Decode, enc), whole: escape.WholeEscapedRunes[[]byte], hint: hint},
	}, nil
}

// Normalize returns a converter that works as percent.Normalize does.
func Normalize() (Converter, error) {
	const hint = "percent encode -e link escapes a stray %"
	unreserved, err := spec.StandardEntry("Unreserved")
	if err != nil {
		return Converter{}, err
	}
	url := new(text.URLState)
	normalize := func(s string) (string, error) { return text.Normalize(unreserved.Members, s, *url) }
	return Converter{convert: onText(normalize), whole: wholeText, hint: hint, url: url}, nil
}

// Display returns a converter that works as percent.Display does.
func Display() (Converter, error) {
	unreserved, err := spec.StandardEntry("Unreserved")
	if err != nil {
		return Converter{}, err
	}
	displayer, err := text.NewDisplayer(unreserved.Members)
	url := new(text.URLState)
	display := func(s string) (string, error) { return displayer.Display(s, *url), nil }
	return Converter{convert: onText(display), whole: text.WholeForDisplay, url: url}, err
}
