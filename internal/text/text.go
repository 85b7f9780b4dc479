// Package text holds the conversions that work on text rather than on bytes.
package text

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/portable"
)

// Encode is ECMA-262's Encode: enc.Encode for an s that is UTF-8.
// enc must leave only ASCII bare.
func Encode(enc *codec.Encoding, s string) (string, error) {
	out := enc.Encode(s)
	// With nothing escaped, s is ASCII.
	if len(out) != len(s) && !isShortASCII(s) && !utf8.ValidString(s) {
		return "", invalidAt(firstInvalid(s))
	}
	return out, nil
}

// Decode is ECMA-262's Decode: enc.Decode where both s and the result are
// UTF-8. enc must be strict, and preserve only ASCII.
func Decode(enc *codec.Encoding, s string) (string, error) {
	out, err := enc.Decode(s)
	// Whatever is not ASCII in s is in out too.
	if err == nil && (isShortASCII(out) || utf8.ValidString(out) && (len(out) == len(s) || utf8.ValidString(s))) {
		return out, nil
	}
	return "", firstFault(s)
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
			b, ok := escapeAt(s, i)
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

func firstInvalid(s string) int {
	for i := range s {
		if _, _, ok := runeAt(s, i); !ok {
			return i
		}
	}
	return len(s)
}

func runeAt(s string, i int) (r rune, size int, ok bool) {
	r, size = utf8.DecodeRuneInString(s[i:])
	return r, size, r != utf8.RuneError || size > 1
}

func escapeAt(s string, i int) (byte, bool) {
	if i+3 > len(s) || s[i] != '%' {
		return 0, false
	}
	return portable.Unhex(s[i+1], s[i+2])
}

func appendHex(dst []byte, b byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(dst, digits[b>>4], digits[b&15])
}

func invalidAt(i int) error   { return codec.NewError(codec.ErrInvalidUTF8, int64(i)) }
func malformedAt(i int) error { return codec.NewError(codec.ErrMalformed, int64(i)) }
