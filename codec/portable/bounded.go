package portable

import "strings"

// maxScan bounds one call to the standard library's assembly, which the
// garbage collector cannot interrupt.
const maxScan = 16 << 10

// Holds is strings.IndexByte(s, c) >= 0, a bounded piece at a time.
func Holds(s string, c byte) bool {
	if len(s) > maxScan {
		return Holds(s[:len(s)/2], c) || Holds(s[len(s)/2:], c)
	}
	return strings.IndexByte(s, c) >= 0
}

// Enlarge moves b to a new array with room for n more bytes. slices.Grow would
// clear that room in one uninterruptible call.
func Enlarge(b []byte, n int) []byte {
	return append(make([]byte, 0, len(b)+max(n, len(b))), b...)
}
