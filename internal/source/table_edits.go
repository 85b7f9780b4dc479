package source

import (
	"cmp"
	"fmt"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// edits names the bit of a bitmap that stands for each wrong byte. Any other array shows its bytes plainly.
func (t *table) edits(wrong codec.Set) (edits []Edit) {
	per := t.shape.BytesPerWord()
	if per == 1 {
		return nil
	}
	inTable := byteset.Between(0, byte(len(t.words)*per-1))
	for b := range wrong.Intersect(inTable).All() {
		i, bit := int(b)/per, int(b)%per
		verb := "set"
		if t.words[i]&(t.mask<<bit) != 0 {
			verb = "clear"
		}
		const format = "bit %d of word %d stands for %s: %s it, unless other code deals with that character"
		at := t.Offset(cmp.Or(t.entries[i].at, t.at))
		edits = append(edits, Edit{t.pos(at), fmt.Sprintf(format, bit, i, byteset.Name(b), verb)})
	}
	return edits
}
