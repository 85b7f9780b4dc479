package source

import (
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

// Edits names what causes the set to differ from these members, where its text does not show that, and says
// what fixes it. A difference with no such cause gets no edit: the code around the set may make it right.
//
// It never advises making one of the delimiters a member: the set may be an encoder's, which would then
// leave it bare.
func (s *Set) Edits(members, delimiters codec.Set) (edits []Edit) {
	wrong := byteset.Differences(members.Intersect(s.Covers), s.Members)
	wrong = wrong.Minus(delimiters.Minus(s.Members))
	if s.table != nil {
		return s.table.edits(wrong)
	}
	for _, h := range s.hidden {
		if byteset.Overlap(wrong, h.Members) {
			edits = append(edits, Edit{s.Pos, h.Advice})
			wrong = wrong.Minus(h.Members)
		}
	}
	return edits
}
