// Package escape reads and writes one percent escape, and finds the places
// where escaped text can be cut.
package escape

import "unicode/utf8"

// Len is the length of an escape.
const Len = len("%XX")

// Text is what this package reads.
type Text interface{ string | []byte }

// Digits gives a hex digit's value plus 0x100, and 0 for any other byte.
//
//percent:audit --mask 0x100 --rule HEXDIG
var Digits = [256]uint16{
	'0': 0x100, 0x101, 0x102, 0x103, 0x104, 0x105, 0x106, 0x107, 0x108, 0x109,
	'A': 0x10a, 0x10b, 0x10c, 0x10d, 0x10e, 0x10f,
	'a': 0x10a, 0x10b, 0x10c, 0x10d, 0x10e, 0x10f,
}

// Unhex returns the byte that two hex digits spell, and whether both are hex digits.
func Unhex(hi, lo byte) (byte, bool) {
	v := Digits[hi]<<4 + Digits[lo]
	return byte(v), v >= 0x1100
}

// At returns the value of the escape at s[i], and whether there is one.
func At[T Text](s T, i int) (byte, bool) {
	if i+Len > len(s) || s[i] != '%' {
		return 0, false
	}
	return Unhex(s[i+1], s[i+2])
}

// Next returns the byte at s[i], escaped or not, and its length.
func Next[T Text](s T, i int) (b byte, size int) {
	if b, ok := At(s, i); ok {
		return b, Len
	}
	return s[i], 1
}

// Append appends the escape of b, in upper case.
func Append(dst []byte, b byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(dst, '%', digits[b>>4], digits[b&15])
}

// Whole returns the length of s without an incomplete escape at its end. That prefix converts the same way
// whatever follows.
func Whole[T Text](s T) int {
	n := len(s)
	switch {
	case n >= 1 && s[n-1] == '%':
		return n - 1
	case n >= 2 && s[n-2] == '%' && Digits[s[n-1]] != 0:
		return n - 2
	}
	return n
}

// Piece returns the length of a prefix of s that has at most limit bytes and
// splits no escape.
func Piece[T Text](s T, limit int) int {
	if len(s) <= limit {
		return len(s)
	}
	return Whole(s[:limit])
}

// WholeRunes returns the length of s without an incomplete UTF-8 sequence at its end.
func WholeRunes[T Text](s T) int {
	for n := len(s) - 1; n >= 0 && n > len(s)-utf8.UTFMax; n-- {
		if utf8.RuneStart(s[n]) && !utf8.FullRuneInString(string(s[n:])) {
			return n
		}
	}
	return len(s)
}
