package source

import (
	"cmp"
	"fmt"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
)

// edits returns the changes to the array that flip these bytes.
func (t *table) edits(flipped codec.Set) (edits []Edit) {
	edit := func(at int, advice string) { edits = append(edits, Edit{t.pos(t.Offset(at)), advice}) }
	per := t.shape.BytesPerWord()
	inTable := byteset.Between(0, byte(len(t.words)*per-1))
	for b := range flipped.Intersect(inTable).All() {
		i, bit := int(b)/per, int(b)%per
		verb := "set"
		if t.words[i]&(t.mask<<bit) != 0 {
			verb = "clear"
		}
		what := fmt.Sprintf("entry %d", i)
		switch {
		case per > 1:
			what = fmt.Sprintf("bit %d of word %d", bit, i)
		case t.shape == layout.Flags:
			what = "the flag in " + what
		}
		edit(cmp.Or(t.entries[i].at, t.at), fmt.Sprintf("%s %s, for %s", verb, what, byteset.Name(b)))
	}
	if !byteset.Within(flipped, inTable) {
		edit(t.at, "give the table room for the bytes above 0x7F")
	}
	return edits
}
