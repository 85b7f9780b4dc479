package codec

import (
	"iter"
	"math/bits"
	"slices"
)

// A Set is a set of bytes. Sets compare with ==, and the zero Set is empty.
type Set struct {
	// These are the words of a bitmap. Four fields stay in registers, but an array would be copied for each call.
	w0, w1, w2, w3 uint64
}

func (s Set) bitmap() [4]uint64 { return [4]uint64{s.w0, s.w1, s.w2, s.w3} }

func setOfBitmap(words [4]uint64) Set { return Set{words[0], words[1], words[2], words[3]} }

// SetOf returns the set of the bytes in chars. It reads no ranges: "a-z" has
// three members.
func SetOf(chars string) Set {
	var bitmap [4]uint64
	for _, b := range []byte(chars) {
		bitmap[b>>6] |= 1 << (b & 63)
	}
	return setOfBitmap(bitmap)
}

// Contains reports whether b is a member.
func (s Set) Contains(b byte) bool {
	low, high := s.w0, s.w1
	if b >= 128 {
		low, high = s.w2, s.w3
	}
	if b&64 != 0 {
		low = high
	}
	return low&(1<<(b&63)) != 0
}

// Len returns the number of members.
func (s Set) Len() int {
	return bits.OnesCount64(s.w0) + bits.OnesCount64(s.w1) + bits.OnesCount64(s.w2) + bits.OnesCount64(s.w3)
}

// Union returns the bytes that are in s or in t.
func (s Set) Union(t Set) Set { return Set{s.w0 | t.w0, s.w1 | t.w1, s.w2 | t.w2, s.w3 | t.w3} }

// Intersect returns the bytes that are in both s and t.
func (s Set) Intersect(t Set) Set { return s.Minus(t.complement()) }

// Minus returns the bytes that are in s but not in t.
func (s Set) Minus(t Set) Set { return Set{s.w0 &^ t.w0, s.w1 &^ t.w1, s.w2 &^ t.w2, s.w3 &^ t.w3} }

func (s Set) complement() Set { return Set{^s.w0, ^s.w1, ^s.w2, ^s.w3} }

// All yields the members in ascending order.
func (s Set) All() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i, w := range s.bitmap() {
			for ; w != 0; w &= w - 1 {
				if !yield(byte(i<<6 + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

// String returns the members in ascending order, so that SetOf(s.String()) is
// s. Print it with %q if it may hold control characters.
func (s Set) String() string { return string(slices.Collect(s.All())) }
