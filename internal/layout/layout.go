// Package layout describes how a plain array holds sets of bytes.
package layout

import (
	"math/bits"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// A Shape is how a table holds its sets.
type Shape string

// The shapes.
const (
	Bool   Shape = "bool"
	Flags  Shape = "flags"
	Bits8  Shape = "bits8"
	Bits32 Shape = "bits32"
	Bits64 Shape = "bits64"
	Class  Shape = "class"
)

// A Layout is a plain array that holds sets.
type Layout struct {
	Shape  Shape
	Of     []Flag // one, unless the shape is Flags
	Invert bool   // the array marks the bytes that are not members
	Size   int    // how many bytes it covers: 256 or 128
	// Constants are the names of the flags' constants. An empty name declares no constant. If Constants is
	// nil, the constants are named after the table and their sets.
	Constants []string
	Type      string // of an element, if the project has its own
}

// A Flag is one set of a table. An unused bit has no name.
type Flag struct {
	Name    string
	Members codec.Set
}

// BytesPerWord returns how many bytes one element of the array covers.
func (s Shape) BytesPerWord() int {
	switch s {
	case Bits8:
		return 8
	case Bits32:
		return 32
	case Bits64:
		return 64
	}
	return 1
}

// WordBits returns the width of the narrowest unsigned type for an element.
func (l Layout) WordBits() int {
	used := max(8, len(l.Of), l.Shape.BytesPerWord())
	return 1 << bits.Len(uint(used-1))
}

// Words returns the array.
func (l Layout) Words() []uint64 {
	per := l.Shape.BytesPerWord()
	words := make([]uint64, l.Size/per)
	for i, flag := range l.Of {
		for b := range l.Size {
			if flag.Name != "" && flag.Members.Contains(byte(b)) != l.Invert {
				words[b/per] |= 1 << (i + b%per)
			}
		}
	}
	return words
}

// MembersIn is the inverse of Words: it returns the members of an array with l's shape, polarity and size.
// In a table of flags, a byte is marked if it has any bit of mask.
func (l Layout) MembersIn(words []uint64, mask uint64) codec.Set {
	per := l.Shape.BytesPerWord()
	return byteset.Where(func(b byte) bool {
		if per > 1 {
			mask = 1 << (int(b) % per)
		}
		return int(b) < l.Size && (words[int(b)/per]&mask != 0) != l.Invert
	})
}

// Marked returns the bytes that a table of one set marks.
func (l Layout) Marked() codec.Set {
	words := l.Words()
	l.Invert = false
	return l.MembersIn(words, 1)
}
