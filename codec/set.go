package codec

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/percent/percent/codec/portable"
)

// A Set is a set of bytes. Sets compare with ==, and the zero Set is empty.
type Set struct{ bits portable.Set }

// SetOf returns the set of the bytes in chars. It reads no ranges: "a-z" has
// three members.
func SetOf(chars string) Set {
	var s Set
	for _, b := range []byte(chars) {
		s.bits[b>>6] |= 1 << (b & 63)
	}
	return s
}

// Contains reports whether b is a member.
func (s Set) Contains(b byte) bool { return s.bits.Contains(b) }

// Len returns the number of members.
func (s Set) Len() int {
	n := 0
	for _, w := range s.bits {
		n += bits.OnesCount64(w)
	}
	return n
}

// Union returns the bytes that are in s or in t.
func (s Set) Union(t Set) Set {
	for i, w := range t.bits {
		s.bits[i] |= w
	}
	return s
}

// Intersect returns the bytes that are in both s and t.
func (s Set) Intersect(t Set) Set { return s.Minus(s.Minus(t)) }

// Minus returns the bytes that are in s but not in t.
func (s Set) Minus(t Set) Set {
	for i, w := range t.bits {
		s.bits[i] &^= w
	}
	return s
}

// All yields the members in ascending order.
func (s Set) All() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i, w := range s.bits {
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
