package portable

import "strconv"

// Malformed is how an error names a '%' that two hex digits do not follow.
const Malformed = "malformed percent escape"

// MalformedError is the offset of a malformed escape.
type MalformedError int

func (e MalformedError) Error() string { return Malformed + " at offset " + strconv.Itoa(int(e)) }

// Offset returns the position of the escape's '%' in the input.
func (e MalformedError) Offset() int64 { return int64(e) }

// hexValues gives a hex digit's value plus 0x100, and 0 for any other byte.
var hexValues = [256]uint16{
	'0': 0x100, 0x101, 0x102, 0x103, 0x104, 0x105, 0x106, 0x107, 0x108, 0x109,
	'A': 0x10a, 0x10b, 0x10c, 0x10d, 0x10e, 0x10f,
	'a': 0x10a, 0x10b, 0x10c, 0x10d, 0x10e, 0x10f,
}

// Unhex returns the byte that two hex digits spell, and whether they are such.
func Unhex(hi, lo byte) (byte, bool) {
	v := hexValues[hi]<<4 + hexValues[lo]
	return byte(v), v >= 0x1100
}

// Whole returns the length of s less any escape that its end cuts short.
// What comes before converts the same way whatever follows.
func Whole[T string | []byte](s T) int {
	n := len(s)
	switch {
	case n >= 1 && s[n-1] == '%':
		return n - 1
	case n >= 2 && s[n-2] == '%' && hexValues[s[n-1]] != 0:
		return n - 2
	}
	return n
}

// Piece returns the length of a prefix of s that has at most limit bytes and
// splits no escape.
func Piece[T string | []byte](s T, limit int) int {
	if len(s) <= limit {
		return len(s)
	}
	return Whole(s[:limit])
}
