package source

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

const shapes = "a table has 256 or 128 booleans or flags, or as many bits in words of 8, 32 or 64"

// A table is an array, read as sets of bytes.
type table struct {
	*array
	at        int // the token of its name, or else of its start
	words     []uint64
	shape     layout.Shape
	isByteMap bool   // each entry is 0 or 1, or its own index in either case
	mask      uint64 // the bits that mark a byte, or 0 if a table of flags has none chosen
}

func (t *table) usedBits() (used uint64) {
	for _, word := range t.words {
		used |= word
	}
	return used
}

func (t *table) findShape() {
	const foreignType = "the width of the entries' type is unknown"
	n, needed := len(t.words), bits.Len64(t.usedBits())
	switch isForeign := t.typ.Certainty == syntax.Foreign; {
	case isForeign && n < maxEntries/2:
		t.failf(t.at, foreignType)
	case isForeign && !t.asWritten:
		t.fail(t.refusef(t.at, asWritten, foreignType))
	case !hasEachByte(n):
		t.findBitmapShape(needed)
	case needed <= 1 || t.mapsBytesToThemselves():
		t.shape, t.mask, t.isByteMap = layout.Bool, max(1, t.usedBits()), needed > 1
	default:
		t.shape = layout.Flags
	}
}

var bitmapShapes = map[int]layout.Shape{8: layout.Bits8, 32: layout.Bits32, 64: layout.Bits64}

// findBitmapShape finds the shape of a bitmap. needed is how many bits its largest word has.
func (t *table) findBitmapShape(needed int) {
	n, width := len(t.words), t.width(needed)
	shape, isShape := bitmapShapes[width]
	switch {
	case t.hasBooleans() || t.hasCharacters() || t.typ.IntType == token.Bool:
		t.failf(t.at, "%d booleans or characters are not a bitmap: %s", n, shapes)
	case width == 0 && n > 0 && maxEntries/n <= 64 && bits.OnesCount(uint(n)) == 1:
		t.failf(t.at, "cannot tell the width of these words, unless their type is fixed or all are padded in hex")
	case !isShape || !hasEachByte(n*width):
		t.failf(t.at, "%d entries of %d bits fit no shape: %s", n, cmp.Or(width, needed), shapes)
	case needed <= 8 && slices.IsSorted(t.words) && len(slices.Compact(slices.Clone(t.words))) == n:
		t.failf(t.at, "these rising numbers may be the codes of characters, not a bitmap")
	}
	t.shape, t.mask = shape, 1
}

func (t *table) hasCharacters() bool {
	return slices.ContainsFunc(t.entries, func(e entry) bool {
		v, ok := e.value.(number)
		return ok && v.isChar
	})
}

func (t *table) hasBooleans() bool {
	return slices.ContainsFunc(t.entries, func(e entry) bool {
		_, ok := e.value.(truth)
		return ok
	})
}

func (t *table) mapsBytesToThemselves() bool {
	const caseBit = 'a' - 'A'
	hasCharacters := t.hasCharacters()
	for i, word := range t.words {
		isOtherCase := byteset.IsLetter(byte(i)) && word == uint64(i^caseBit)
		isOddOneOut := word == 1 && hasCharacters
		if word != 0 && word != uint64(i) && !isOtherCase && !isOddOneOut {
			return false
		}
	}
	return true
}

// width returns the bits of a bitmap's words, or 0 if that is in doubt.
func (t *table) width(needed int) int {
	n, isKnown := len(t.words), t.typ.Certainty == syntax.Known
	switch {
	case isKnown && t.typ.IsVague && t.typ.Bits > 8:
		return 0
	case isKnown:
		return t.typ.Bits
	case hasEachByte(n * t.paddedBits()):
		return t.paddedBits()
	case n > 0 && maxEntries%n == 0 && needed <= maxEntries/n && needed > maxEntries/n/2: // no narrower word would do
		return maxEntries / n
	case n == 2 && needed > 32:
		return 64
	}
	return 0
}

// paddedBits returns the width to which all words are padded in hex, or 0.
func (t *table) paddedBits() (width int) {
	const bitsPerDigit = 4
	for i, e := range t.entries {
		digits, _ := cutInteger(t.Spelling(e.at))
		digits, isHex := strings.CutPrefix(digits, "0x")
		if !isHex || i > 0 && bitsPerDigit*len(digits) != width {
			return 0
		}
		width = bitsPerDigit * len(digits)
	}
	return width
}

func (t *table) layout(invert bool) layout.Layout {
	return layout.Layout{Shape: t.shape, Invert: invert, Size: len(t.words) * t.shape.BytesPerWord()}
}

func (t *table) members(mask uint64, invert bool) codec.Set {
	return t.layout(invert).MembersIn(t.words, mask)
}
