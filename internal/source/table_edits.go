package source

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
)

// edits says which words to change for some bytes to change sides.
func (t *table) edits(flipped codec.Set) (edits []Edit) {
	words, per := slices.Clone(t.words), t.shape.BytesPerWord()
	needsRoom := false
	for b := range flipped.All() {
		i, mask := int(b)/per, t.mask<<(int(b)%per)
		switch {
		case i >= len(words):
			needsRoom = true
		case words[i]&mask != 0:
			words[i] &^= mask
		case t.isByteMap:
			words[i] = uint64(b)
		default:
			words[i] |= lowestBit(mask)
		}
	}
	edit := func(at int, format string, args ...any) {
		edits = append(edits, Edit{t.pos(t.Offset(at)), fmt.Sprintf(format, args...)})
	}
	for i, word := range words {
		what := fmt.Sprintf("word %d", i)
		if per == 1 {
			what = fmt.Sprintf("entry %d (%s)", i, byteset.Name(byte(i)))
		}
		if word != t.words[i] {
			edit(cmp.Or(t.entries[i].at, t.at), "%s, from %s to %s", what, t.spell(t.words[i]), t.spell(word))
		}
	}
	if needsRoom {
		edit(t.at, "give the table room for the bytes above 0x7F")
	}
	return edits
}

// spell writes a word as the table writes its others.
func (t *table) spell(word uint64) string {
	switch {
	case t.isByteMap && word != 0:
		return strconv.QuoteRuneToASCII(rune(word))
	case t.shape != layout.Bool:
		return fmt.Sprintf("0x%0*x", max(2, t.shape.BytesPerWord()/4), word)
	case t.hasBooleans() && word == 0:
		return t.Lang.False
	case t.hasBooleans():
		return t.Lang.True
	}
	return fmt.Sprint(word)
}
