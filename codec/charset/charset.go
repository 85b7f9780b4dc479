// Package charset percent-encodes text in a legacy charset, such as GBK or
// Shift_JIS. It stands apart from package codec because its tables, those of
// golang.org/x/text, add about 1 MB to a program.
//
// Nothing is ever replaced: a character that the charset lacks, or bytes that
// it does not define, are an error that names them. Every error from Encode and
// Decode has the method Offset() int64, which gives its place in the input.
package charset

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent/codec"
)

// An Encoding converts text to a charset and then escapes the bytes. It is
// immutable and safe for concurrent use.
type Encoding struct {
	name    string
	charset encoding.Encoding
	escapes *codec.Encoding
}

const utf8Name = "utf-8"

var unusable = map[string]string{
	"utf-16le":    "it does not write ASCII as ASCII",
	"utf-16be":    "it does not write ASCII as ASCII",
	"iso-2022-jp": "it shifts between states, in which ASCII bytes mean other characters",
	"replacement": "the WHATWG Encoding Standard withdraws it",
}

// New returns an Encoding for a label of the WHATWG Encoding Standard, in any
// case. There "latin1" and "ascii" mean windows-1252. New refuses UTF-16,
// ISO-2022-JP, the labels of "replacement", and, with a legacy charset, an enc
// that leaves bytes above 0x7F bare.
func New(label string, enc *codec.Encoding) (*Encoding, error) {
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, fmt.Errorf(`unknown charset %q: want a WHATWG label, such as "gbk", "shift_jis" or "windows-1252"`, label)
	}
	name, err := htmlindex.Name(charset)
	if err != nil {
		return nil, err
	}
	if reason, ok := unusable[name]; ok {
		return nil, fmt.Errorf("the charset %q cannot be percent-encoded: %s", label, reason)
	}
	e := &Encoding{name, charset, enc}
	if e.refusesBare(enc.Bare().String()) {
		return nil, fmt.Errorf("the charset %q needs an encoding that escapes every byte above 0x7F", label)
	}
	return e, nil
}

// refusesBare reports whether s has bytes above 0x7F, which might be UTF-8 or
// might be the legacy charset's own.
func (e *Encoding) refusesBare(s string) bool {
	return e.name != utf8Name && strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Encode converts s, which must be UTF-8, and escapes the result.
func (e *Encoding) Encode(s string) (string, error) {
	if converted, ok := e.convert(s); ok {
		return e.escapes.Encode(converted), nil
	}
	for i, r := range s {
		if !strings.HasPrefix(s[i:], string(r)) {
			return "", codec.NewError(codec.ErrInvalidUTF8, int64(i))
		}
		if _, ok := e.convert(string(r)); !ok {
			return "", &textError{fmt.Sprintf("%s has no %q (%U)", e.name, r, r), i}
		}
	}
	return "", &textError{e.name + " cannot hold the text", 0}
}

// convert checks its result by converting it back, because x/text silently
// writes invalid UTF-8 as U+FFFD, and gb18030's private-use characters as others.
func (e *Encoding) convert(s string) (string, bool) {
	converted, err := e.charset.NewEncoder().String(s)
	if err != nil {
		return "", false
	}
	back, err := e.charset.NewDecoder().String(converted)
	return converted, err == nil && back == s
}

// A textError is text that the charset cannot take.
type textError struct {
	cause  string
	offset int
}

func (e *textError) Error() string { return fmt.Sprintf("%s at offset %d", e.cause, e.offset) }
func (e *textError) Offset() int64 { return int64(e.offset) }
