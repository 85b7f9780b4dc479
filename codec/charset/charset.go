// Package charset percent-encodes text in a legacy charset, such as GBK or Shift_JIS, with the bytes that
// the WHATWG Encoding Standard gives. It is separate from package codec because its tables add about 1 MB
// to a program.
//
// Unless you ask for [Encoding.AsBrowser], a character that the charset lacks,
// or bytes that it does not define, are an error that names them. Every error
// from Encode and Decode is a [*codec.Error], with its place in the input. It
// matches [codec.ErrRejected] if the error is the charset's, and else
// [codec.ErrMalformed] or [codec.ErrInvalidUTF8].
package charset

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/charmap"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/text"
)

// An Encoding converts text to a charset and then escapes the bytes. It is
// immutable and safe for concurrent use.
type Encoding struct {
	charset   *charmap.Charset
	escapes   *codec.Encoding
	asBrowser bool
	// looksAtEscapes is true if the encoding preserves or rejects any escapes. That applies only to ASCII
	// characters.
	looksAtEscapes bool
}

// New returns an Encoding for a label of the WHATWG Encoding Standard, in any
// case. There "latin1" and "ascii" mean windows-1252. New refuses UTF-16,
// ISO-2022-JP, the labels of "replacement", and, with a legacy charset, an enc
// that leaves bytes above 0x7F bare. Those errors, and that of a nil enc, match
// [errors.ErrUnsupported].
//
// The charset takes the place of enc's UTF-8 mode. With a legacy charset, enc
// preserves and rejects only ASCII characters, and not the bytes within others.
func New(label string, enc *codec.Encoding) (*Encoding, error) {
	if enc == nil {
		return nil, unsupported("a charset needs an encoding, and this one is nil")
	}
	charset, err := charmap.Open(label)
	if err != nil {
		return nil, unsupported(err.Error())
	}
	if charset.Name == charmap.UTF8 {
		return &Encoding{charset: charset, escapes: text.WithUTF8(enc, codec.UTF8Reject)}, nil
	}
	if firstAbove7F(enc.Bare().String()) >= 0 {
		const cause = "the charset %q needs an encoding that escapes every byte above 0x7F"
		return nil, unsupported(fmt.Sprintf(cause, label))
	}
	opts := enc.Options()
	return &Encoding{
		charset:        charset,
		escapes:        text.WithUTF8(enc, codec.UTF8Any),
		looksAtEscapes: opts.Preserve.Union(opts.Reject).Len() > 0,
	}, nil
}

// An unsupported is an error that matches [errors.ErrUnsupported] and has its own message.
type unsupported string

func (u unsupported) Error() string { return string(u) }

func (unsupported) Unwrap() error { return errors.ErrUnsupported }

// rejectAt returns the error for what a charset cannot convert.
func rejectAt(offset int, format string, args ...any) error {
	return codec.NewError(text.Refusal(fmt.Sprintf(format, args...)), int64(offset))
}

// AsBrowser returns an Encoding like e that writes a character that the charset
// lacks as %26%23N%3B, which is "&#N;" escaped, and reads undefined bytes as
// U+FFFD. Neither can be undone.
func (e *Encoding) AsBrowser() *Encoding {
	browser := *e
	browser.asBrowser = true
	if e.charset.Name == charmap.UTF8 {
		browser.escapes = text.WithUTF8(e.escapes, codec.UTF8Replace)
	}
	return &browser
}

// Encode converts s, which must be UTF-8, and escapes the result.
func (e *Encoding) Encode(s string) (string, error) {
	if s == "" || e.charset.Name == charmap.UTF8 {
		if at := text.FirstInvalid(s); at >= 0 {
			return "", text.InvalidAt(at)
		}
		return e.escapes.Encode(s), nil
	}
	out, converted := make([]byte, 0, escape.Len*onStack), make([]byte, 0, onStack)
	for i := 0; ; {
		var n int
		converted, n = e.charset.AppendEncoded(converted[:0], s[i:])
		out = e.escapes.AppendEncode(out, converted)
		i += n
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case i == len(s):
			return string(out), nil
		case size == 1:
			return "", text.InvalidAt(i)
		case !e.asBrowser:
			return "", rejectAt(i, "%s has no %q (%U)", e.charset.Name, r, r)
		}
		out = e.appendReference(out, r)
		i += size
	}
}

// onStack is the number of bytes in the charset that the buffers on the stack have room for.
const onStack = 128

// appendReference appends "&#N;", escaped whatever the encoding leaves bare (URL Standard §1.3).
func (e *Encoding) appendReference(out []byte, r rune) []byte {
	out = strconv.AppendInt(append(out, "%26%23"...), int64(r), 10)
	if e.escapes.Options().LowerHex {
		return append(out, "%3b"...)
	}
	return append(out, "%3B"...)
}

func firstAbove7F(s string) int {
	return strings.IndexFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}
