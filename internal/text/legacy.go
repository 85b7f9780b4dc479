package text

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/portable"
)

// Escape is escape() of ECMA-262 Annex B, which works on UTF-16 code units.
func Escape(bare codec.Set, s string) (string, error) {
	out := make([]byte, 0, 64)
	for i := 0; i < len(s); {
		r, size, ok := runeAt(s, i)
		switch {
		case !ok:
			return "", invalidAt(i)
		case r < utf8.RuneSelf && bare.Contains(byte(r)):
			out = append(out, byte(r))
		case r <= unicode.MaxLatin1:
			out = appendHex(append(out, '%'), byte(r))
		default:
			for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), r) {
				out = appendHex(appendHex(append(out, "%u"...), byte(unit>>8)), byte(unit))
			}
		}
		i += size
	}
	return result(s, out), nil
}

// Unescape is unescape() of ECMA-262 Annex B. It copies a malformed escape,
// and refuses a lone surrogate, which UTF-8 cannot hold.
func Unescape(s string) (string, error) {
	out := make([]byte, 0, 64)
	for i := 0; i < len(s); {
		r, size, ok := runeAt(s, i)
		if b, isEscape := escapeAt(s, i); isEscape {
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
		out, i = utf8.AppendRune(out, r), i+size
	}
	return result(s, out), nil
}

const unitLen = len("%uXXXX")

func unitAt(s string, i int) (rune, bool) {
	if i+unitLen > len(s) || !strings.HasPrefix(s[i:], "%u") {
		return 0, false
	}
	hi, hiOK := portable.Unhex(s[i+2], s[i+3])
	lo, loOK := portable.Unhex(s[i+4], s[i+5])
	if !hiOK || !loOK {
		return 0, false
	}
	return rune(hi)<<8 | rune(lo), true
}

// result is s itself if out is no different.
func result(s string, out []byte) string {
	if string(out) == s {
		return s
	}
	return string(out)
}
