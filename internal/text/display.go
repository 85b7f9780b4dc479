package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
)

// asWritten is the visible ASCII but for '%'.
var asWritten = codec.WordsV1(1<<64-1<<'!'-1<<'%', 1<<63-1, 0, 0)

// Display decodes unreserved characters and visible text beyond ASCII, and
// escapes whatever is not visible (RFC 3987 §3.2, §4.1).
func Display(unreserved codec.Set, s string) string {
	i := asWritten.Span(s)
	if i == len(s) {
		return s
	}
	out := append(room(make([]byte, 0, 128), len(s)), s[:i]...)
	for i < len(s) {
		switch b, size := escape.Next(s, i); {
		case b >= utf8.RuneSelf:
			out, i = appendCharacter(out, s, i)
		case size > 1 && unreserved.Contains(b):
			out, i = append(out, b), i+size
		case size > 1:
			out, i = append(out, s[i:i+size]...), i+size
		case b <= ' ' || b == 0x7f || b == '%' && wouldStartEscape(s, i):
			out, i = escape.Append(out, b), i+1
		default:
			n := 1 + asWritten.Span(s[i+1:])
			out, i = append(out, s[i:i+n]...), i+n
		}
	}
	return result(s, out)
}

// wouldStartEscape reports whether decoding would put two hex digits after a stray '%'.
func wouldStartEscape(s string, percent int) bool {
	digits := [2]byte{}
	for n, i := 0, percent+1; n < len(digits) && i < len(s); n++ {
		b, size := escape.Next(s, i)
		digits[n], i = b, i+size
	}
	_, isEscape := escape.Unhex(digits[0], digits[1])
	return isEscape
}

// appendCharacter takes the character at s[i], bare or escaped, or one byte of bad UTF-8.
func appendCharacter(out []byte, s string, i int) (_ []byte, end int) {
	var char [utf8.UTFMax]byte
	var ends [utf8.UTFMax]int
	n := 0
	for at := i; at < len(s) && !utf8.FullRune(char[:n]); n++ {
		b, size := escape.Next(s, at)
		at += size
		char[n], ends[n] = b, at
	}
	r, size := utf8.DecodeRune(char[:n])
	if size > 1 && isVisible(r) {
		return append(out, char[:size]...), ends[size-1]
	}
	for k, b := range char[:size] {
		if s[i] == '%' {
			out = append(out, s[i:ends[k]]...)
		} else {
			out = escape.Append(out, b)
		}
		i = ends[k]
	}
	return out, i
}

// blanks have no shape of their own, though Unicode has them as symbols or marks:
// the empty Braille pattern, the two replacements, Khitan's filler and the null notehead.
var blanks = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x2800, Hi: 0x2800, Stride: 1}, {Lo: 0xfffc, Hi: 0xfffd, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x16fe4, Hi: 0x16fe4, Stride: 1}, {Lo: 0x1d159, Hi: 0x1d159, Stride: 1}},
}

// isVisible leaves out controls, format and private characters, spaces, unassigned
// code points, and the rest of Unicode's Default_Ignorable_Code_Point.
func isVisible(r rune) bool {
	if 0x4e00 <= r && r <= 0x9fff { // most of Chinese and Japanese, without a search
		return true
	}
	return unicode.IsPrint(r) && !unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector, blanks)
}

// WholeForDisplay returns the length of a prefix of s that [Display] treats the
// same way whatever follows.
func WholeForDisplay(s []byte) int {
	n := escape.WholeEscapedRunes(s)
	for i := max(0, n-1-escape.Len); i < n; i++ {
		if _, isEscape := escape.At(s, i); s[i] == '%' && !isEscape && wouldStartEscape(string(s[i:n])+"00", 0) {
			return i
		}
	}
	return n
}
