// Package byteset has what several packages need of a set of bytes, and users do not.
package byteset

import "github.com/percent/percent/codec"

// The two halves of the bytes.
var (
	ASCII = codec.WordsV1(1<<64-1, 1<<64-1, 0, 0)
	High  = codec.WordsV1(0, 0, 1<<64-1, 1<<64-1)
)

// Complement returns the bytes that are not in s.
func Complement(s codec.Set) codec.Set { return ASCII.Union(High).Minus(s) }

// Differences returns the bytes that are in one of two sets, and not in both.
func Differences(a, b codec.Set) codec.Set { return a.Minus(b).Union(b.Minus(a)) }

// A Range is the bytes from First to Last.
type Range struct{ First, Last byte }

// Ranges returns the fewest ranges that make up s, in order.
func Ranges(s codec.Set) (ranges []Range) {
	for b := range s.All() {
		if n := len(ranges) - 1; n >= 0 && ranges[n].Last == b-1 {
			ranges[n].Last = b
		} else {
			ranges = append(ranges, Range{b, b})
		}
	}
	return ranges
}
