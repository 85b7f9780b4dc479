package source

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/textfile"
)

// An Edit is a change to make in the source. Its advice is in words, and never source text,
// because what compiles depends on the language and on the kind of literal.
type Edit struct {
	Pos    textfile.Pos
	Advice string
}

func (e Edit) String() string { return e.Pos.String() + ": " + e.Advice }

// An adviser says how to add bytes to a set as it is written, and how to remove others.
type adviser func(add, remove codec.Set) []string

// inWords returns an adviser that puts the bytes in two formats.
func inWords(toAdd, toRemove string) adviser {
	return func(add, remove codec.Set) (advice []string) {
		if add.Len() > 0 {
			advice = append(advice, fmt.Sprintf(toAdd, inPlainWords(add)))
		}
		if remove.Len() > 0 {
			advice = append(advice, fmt.Sprintf(toRemove, inPlainWords(remove)))
		}
		return advice
	}
}

// inPlainWords names the members of s in a way that cannot be mistaken for a range to copy.
func inPlainWords(s codec.Set) string {
	var parts []string
	if ascii := s.Intersect(byteset.ASCII); ascii.Len() > 0 {
		parts = append(parts, byteset.Spell(ascii))
	}
	switch high := s.Intersect(byteset.High); {
	case high == byteset.High:
		parts = append(parts, "everything beyond ASCII")
	case high.Len() > 0:
		parts = append(parts, fmt.Sprintf("%d of the bytes beyond ASCII", high.Len()))
	}
	return strings.Join(parts, " and ")
}

// Edits says what to change in the source for the set to have these members. It never advises making
// one of the delimiters a member: the set may be an encoder's, which would then leave it bare.
func (s *Set) Edits(members, delimiters codec.Set) []Edit {
	wrong := byteset.Differences(members.Intersect(s.Covers), s.Members)
	lacked := wrong.Intersect(delimiters).Minus(s.Members)
	edits := s.editsToFlip(wrong.Minus(lacked))
	if lacked.Len() > 0 {
		const format = "none for %s: the rule allows such a delimiter, but an encoder may have to escape it"
		edits = append(edits, Edit{s.Pos, fmt.Sprintf(format, byteset.Spell(lacked))})
	}
	return edits
}

// editsToFlip returns the changes that add the wrong bytes which are not members, and remove those which are.
func (s *Set) editsToFlip(wrong codec.Set) (edits []Edit) {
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
