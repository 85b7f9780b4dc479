package codec

import (
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
)

// ValidUTF8 is [utf8.ValidString] on the vector kernels: the check that the modes
// [UTF8Reject] and [UTF8Replace] make.
func ValidUTF8(s string) bool {
	for len(s) > maxPiece {
		k := escape.WholeRunes(s[:maxPiece])
		if !validUTF8(s[:k]) {
			return false
		}
		s = s[k:]
	}
	return s == "" || validUTF8(s)
}

// repaired returns s with U+FFFD in place of each maximal ill-formed subpart (Unicode §3.9).
func repaired(s string) string {
	if ValidUTF8(s) {
		return s
	}
	out := make([]byte, 0, len(s)+utf8.UTFMax)
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		// Go's decoder consumes one bad byte. The subpart continues for as long as it could still be the
		// start of a character.
		for r == utf8.RuneError && size < len(s) && !utf8.FullRuneInString(s[:size+1]) {
			size++
		}
		out = utf8.AppendRune(out, r)
		s = s[size:]
	}
	return stringOf(out)
}
