// Package text holds the conversions that work on text rather than on bytes.
package text

import (
	"encoding/binary"
	"errors"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// Encode is ECMA-262's Encode: enc.Encode for an s that is UTF-8.
// enc must leave only ASCII bare.
func Encode(enc *codec.Encoding, s string) (string, error) {
	out := enc.Encode(s)
	// With nothing escaped, s is ASCII.
	if len(out) != len(s) && !isShortASCII(s) {
		if at := FirstInvalid(s); at >= 0 {
			return "", invalidAt(at)
		}
	}
	return out, nil
}

// Decode is ECMA-262's Decode: enc.Decode where both s and the result are
// UTF-8. enc must be strict, and preserve only ASCII.
func Decode(enc *codec.Encoding, s string) (string, error) {
	out, err := enc.Decode(s)
	// Whatever is not ASCII in s is in out too.
	if err == nil && (isShortASCII(out) || isText(out, s)) {
		return out, nil
	}
	return "", firstFault(s)
}

// isText reports whether both s and what it decodes to are UTF-8. If the
// lengths are the same, or all of s is escapes, the one follows from the other.
func isText(decoded, s string) bool {
	n := byteset.ASCII.Span(decoded)
	return n == len(decoded) || FirstInvalid(decoded[n:]) < 0 &&
		(len(s) == len(decoded) || len(s) == escape.Len*len(decoded) || FirstInvalid(s) < 0)
}

var checker struct {
	sync.Once
	*codec.Encoding
}

// FirstInvalid returns the offset of the first bytes that are not UTF-8, or -1.
// It gets the codec's vector check from a decoder that changes nothing.
func FirstInvalid(s string) int {
	n := byteset.ASCII.Span(s)
	if n == len(s) {
		return -1
	}
	checker.Do(func() {
		all := byteset.ASCII.Union(byteset.High)
		checker.Encoding, _ = codec.New(all, codec.Options{Percent: codec.PercentKeep, Lenient: true, Preserve: all, UTF8: codec.UTF8Reject})
	})
	if _, err := checker.Decode(s[n:]); err != nil {
		return n + int(offsetOf(err))
	}
	return -1
}

// WithUTF8 returns an encoding like enc, with another UTF-8 mode.
func WithUTF8(enc *codec.Encoding, mode codec.UTF8Mode) *codec.Encoding {
	opts := enc.Options()
	opts.UTF8 = mode
	variant, _ := codec.New(enc.Bare(), opts) // the mode suits any encoding
	return variant
}

// Moved gives a [codec.Error] in a part of the input its place in the whole.
func Moved(err error, by int) error {
	return codec.NewError(errors.Unwrap(err), offsetOf(err)+int64(by))
}

func offsetOf(err error) int64 {
	var fault *codec.Error
	if errors.As(err, &fault) {
		return fault.Offset()
	}
	return 0
}

// isShortASCII reports whether s is 8 to 64 bytes of ASCII. Its loads overlap,
// so unlike utf8.ValidString it has no branch on the length to mispredict.
func isShortASCII(s string) bool {
	if len(s) < 8 || len(s) > 64 {
		return false
	}
	b, le := []byte(s), binary.LittleEndian // b is only read, so it is no copy
	last := len(b) - 8
	third := int(uint8(last+2) / 3)
	bits := le.Uint64(b) | le.Uint64(b[third:third+8]) | le.Uint64(b[last-third:last-third+8]) | le.Uint64(b[last:])
	if len(b) > 32 {
		end := b[len(b)-32:]
		bits |= le.Uint64(b[8:]) | le.Uint64(b[16:]) | le.Uint64(b[24:]) | le.Uint64(end) | le.Uint64(end[8:]) | le.Uint64(end[16:])
	}
	return bits&0x8080808080808080 == 0
}

// firstFault reads s as Decode does, one character at a time. A character is
// written wholly bare or wholly escaped.
func firstFault(s string) error {
	for i := 0; i < len(s); {
		if s[i] != '%' {
			_, size, ok := runeAt(s, i)
			if !ok {
				return invalidAt(i)
			}
			i += size
			continue
		}
		char, lead := make([]byte, 0, utf8.UTFMax), i
		for ; !utf8.FullRune(char) && i < len(s) && s[i] == '%'; i += 3 {
			b, ok := escape.At(s, i)
			if !ok {
				return malformedAt(i)
			}
			char = append(char, b)
		}
		if !utf8.Valid(char) {
			return invalidAt(lead)
		}
	}
	return nil
}

func runeAt(s string, i int) (r rune, size int, ok bool) {
	r, size = utf8.DecodeRuneInString(s[i:])
	return r, size, r != utf8.RuneError || size > 1
}

func invalidAt(i int) error   { return codec.NewError(codec.ErrInvalidUTF8, int64(i)) }
func malformedAt(i int) error { return codec.NewError(codec.ErrMalformed, int64(i)) }
