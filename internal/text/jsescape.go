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
	out := append(room(make([]byte, 0, 256), 2*len(s)), s[:i]...)
	for run := 0; i < len(s); i++ {
		c := s[i]
		switch isBare := bare.Contains(c); {
		case isBare && run < longRun:
			out, run = append(out, c), run+1
		case isBare:
			n := bare.Span(s[i:])
			out, i = append(out, s[i:i+n]...), i+n-1
		case c < utf8.RuneSelf:
			out, run = escape.Append(out, c), 0
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			if size == 1 {
				return "", invalidAt(i)
			}
			out, i, run = appendUnits(out, r), i+size-1, 0
		}
	}
	return string(out), nil
}

// longRun is the length at which a scan for the rest of a run pays for its call.
const longRun = 16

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
	out := append(room(make([]byte, 0, 256), len(s)), s[:i]...)
	for i < len(s) {
		r, size, ok := '%', 1, true
		if b, isEscape := escape.At(s, i); isEscape {
			r, size = rune(b), len("%XX")
		} else if unit, isUnit := unitAt(s, i); isUnit {
			r, size = unit, unitLen
			if utf16.IsSurrogate(unit) {
				low, _ := unitAt(s, i+unitLen)
				r, size = utf16.DecodeRune(unit, low), 2*unitLen
				ok = r != utf8.RuneError
			}
		}
		if !ok {
			return "", invalidAt(i)
		}
		next := nextPercent(s, i+size)
		out, i = appendRun(utf8.AppendRune(out, r), s[i+size:next]), next
	}
	return result(s, out), nil
}

// WholeUnits returns the length of a prefix of s that [Unescape] treats the same
// way whatever follows.
func WholeUnits(s []byte) int {
	n := escape.WholeRunes(s)
	if i := bytes.LastIndexByte(s[:n], '%'); i >= 0 && n-i < unitLen {
		n = i
	}
	if unit, _ := unitAt(string(s[max(0, n-unitLen):n]), 0); unit>>10 == 0xd800>>10 { // half of a pair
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
