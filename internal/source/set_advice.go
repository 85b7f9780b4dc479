package source

import (
	"fmt"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/textfile"
)

// An Edit is a change to make in the source.
type Edit struct {
	Pos    textfile.Pos
	Advice string
}

func (e Edit) String() string { return e.Pos.String() + ": " + e.Advice }

// An adviser says how to put some bytes into a set as it is written, and take others out.
type adviser func(add, remove codec.Set) []string

// inWords advises by two formats, each of which takes some bytes.
func inWords(toAdd, toRemove string) adviser {
	return func(add, remove codec.Set) (advice []string) {
		if add.Len() > 0 {
			advice = append(advice, fmt.Sprintf(toAdd, byteset.Spell(add)))
		}
		if remove.Len() > 0 {
			advice = append(advice, fmt.Sprintf(toRemove, byteset.Spell(remove)))
		}
		return advice
	}
}

// Edits says what to change in the source for the set to have these members.
func (s *Set) Edits(members codec.Set) (edits []Edit) {
	wrong := byteset.Differences(members.Intersect(s.Covers), s.Members)
	if s.table != nil {
		return s.table.edits(wrong)
	}
	var explained []Edit
	for _, h := range s.hidden {
		if byteset.Overlap(wrong, h.Members) {
			explained = append(explained, Edit{s.Pos, h.Advice})
			wrong = wrong.Minus(h.Members)
		}
	}
	add, remove := wrong.Minus(s.Members), wrong.Intersect(s.Members)
	if s.isInverted {
		add, remove = remove, add
	}
	for _, advice := range s.advise(add, remove) {
		edits = append(edits, Edit{s.Pos, advice})
	}
	return append(edits, explained...)
}
