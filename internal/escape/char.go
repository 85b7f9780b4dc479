package escape

import "unicode/utf8"

// MaxCharLen is the length of a character of four escapes.
const MaxCharLen = utf8.UTFMax * Len

// A Char is one character of UTF-8 whose bytes may each be bare or escaped.
type Char struct {
	Rune  rune
	Valid bool
	Short bool // the text ends within it
	End   int  // where the next one starts: after one byte, unless it is valid
	Last  int  // where the last byte stands that was read to tell
}

// ReadChar reads the character at s[i]. A '%' that starts no escape is read as a literal '%'.
func ReadChar[T Text](s T, i int) Char {
	var bytes [utf8.UTFMax]byte
	first, size := Next(s, i)
	if first < utf8.RuneSelf {
		return Char{Rune: rune(first), Valid: true, End: i + size, Last: i}
	}
	bytes[0] = first
	invalid := Char{Rune: utf8.RuneError, End: i + size, Last: i}
	n, end := 1, i+size
	for ; !utf8.FullRune(bytes[:n]); n++ {
		if end == len(s) {
			invalid.Short = true
			return invalid
		}
		invalid.Last = end
		bytes[n], size = Next(s, end)
		end += size
	}
	r, size := utf8.DecodeRune(bytes[:n])
	if size == 1 {
		return invalid
	}
	return Char{Rune: r, Valid: true, End: end, Last: invalid.Last}
}

// IsStray reports whether s[i] is a '%' that starts no escape.
func IsStray[T Text](s T, i int) bool {
	_, isEscape := At(s, i)
	return s[i] == '%' && !isEscape
}

// WholeEscapedRunes is like [Whole], but also leaves out an incomplete character at the end.
func WholeEscapedRunes[T Text](s T) int {
	const longestUnfinished = MaxCharLen - Len
	s = s[:Whole(s)]
	// Starting within an escape does no harm, because its digits read as ASCII.
	for i := max(0, len(s)-longestUnfinished); i < len(s); {
		c := ReadChar(s, i)
		if c.Short {
			return i
		}
		i = c.End
	}
	return len(s)
}

// MaxPiece is the longest piece that [ValidPrefix] tests.
const MaxPiece = 512

// ValidPrefix cuts escaped text into pieces between characters, and returns where the first
// piece starts that fails a test, or len(s). A slow search for an error can start there.
func ValidPrefix(s string, isValid func(piece string) bool) (n int) {
	for n < len(s) {
		piece := s[n:]
		if len(piece) > MaxPiece {
			piece = piece[:WholeEscapedRunes(piece[:MaxPiece])]
		}
		if !isValid(piece) {
			break
		}
		n += len(piece)
	}
	return n
}
