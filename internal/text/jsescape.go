package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
)

// Escape is escape() of ECMA-262 Annex B, which works on UTF-16 code units.
// bare must be ASCII.
func Escape(bare codec.Set, s string) (string, error) {
	i := bare.Span(s)
	if i == len(s) {
		return s, nil
	}
	out := append(room(make([]byte, 0, onStack), 2*len(s)), s[:i]...)
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && size == 1 {
			return "", invalidAt(i)
		}
		out = appendUnits(out, r)
		i += size
		if i < len(s) && bare.Contains(s[i]) {
			n := bare.Span(s[i:])
			out = append(out, s[i:i+n]...)
			i += n
		}
	}
	return string(out), nil
}

func appendUnits(out []byte, r rune) []byte {
	if r <= unicode.MaxLatin1 {
		return escape.Append(out, byte(r))
	}
	if r > 0xffff {
		high, low := utf16.EncodeRune(r)
		return appendUnits(appendUnits(out, high), low)
	}
	const digits = "0123456789ABCDEF"
	return append(out, '%', 'u', digits[r>>12&15], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}

// Unescape is unescape() of ECMA-262 Annex B. It copies a malformed escape,
// and refuses a lone surrogate, which UTF-8 cannot hold.
func Unescape(s string) (string, error) {
	// No escape reaches into bad UTF-8, so a fault before it is found first.
	text, fault := s, FirstInvalid(s)
	if fault >= 0 {
		text = s[:fault]
	}
	out, err := unescapeText(text)
	if err == nil && fault >= 0 {
		return "", invalidAt(fault)
	}
	return out, err
}

func unescapeText(s string) (string, error) {
	i := nextPercent(s, 0)
	if i == len(s) {
		return s, nil
	}
	out := append(room(make([]byte, 0, onStack), len(s)), s[:i]...)
	for i < len(s) {
		r, size := readUnits(s, i)
		if utf16.IsSurrogate(r) {
			return "", invalidAt(i)
		}
		out = utf8.AppendRune(out, r)
		next := nextPercent(s, i+size)
		out = appendRun(out, s[i+size:next])
		i = next
	}
	return result(s, out), nil
}

// readUnits reads the %XX, the %uXXXX or the pair of them at s[i], or else the '%' alone.
func readUnits(s string, i int) (r rune, size int) {
	if b, isEscape := escape.At(s, i); isEscape {
		return rune(b), escape.Len
	}
	unit, isUnit := unitAt(s, i)
	if !isUnit {
		return '%', 1
	}
	if isHighSurrogate(unit) {
		low, _ := unitAt(s, i+unitLen)
		if pair := utf16.DecodeRune(unit, low); pair != utf8.RuneError {
			return pair, 2 * unitLen
		}
	}
	return unit, unitLen
}

func isHighSurrogate(unit rune) bool { return 0xd800 <= unit && unit <= 0xdbff }

// WholeUnits returns the length of a prefix of s that [Unescape] treats the same
// way whatever follows.
func WholeUnits(s []byte) int {
	n := escape.WholeRunes(s)
	if i := bytes.LastIndexByte(s[:n], '%'); i >= 0 && n-i < unitLen {
		n = i
	}
	if unit, _ := unitAt(string(s[max(0, n-unitLen):n]), 0); isHighSurrogate(unit) {
		n -= unitLen
	}
	return n
}

const unitLen = len("%uXXXX")

func unitAt(s string, i int) (rune, bool) {
	if i+unitLen > len(s) || !strings.HasPrefix(s[i:], "%u") {
		return 0, false
	}
	hi, hiOK := escape.Unhex(s[i+2], s[i+3])
	lo, loOK := escape.Unhex(s[i+4], s[i+5])
	if !hiOK || !loOK {
		return 0, false
	}
	return rune(hi)<<8 | rune(lo), true
}
