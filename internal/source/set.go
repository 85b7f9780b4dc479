package source

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// A Set is a set of bytes as some source code writes it.
type Set struct {
	Name string // of the definition around it; "" if there is none
	Form string // array, class, string, condition or chain
	Pos  spec.Pos

	// Members are among the bytes that the set Covers. It says nothing of the others.
	Members, Covers codec.Set
	// Inverse is the bytes that it leaves. A set that takes only some of the characters
	// beyond ASCII, as Unicode's letters are, has the bytes above 0x7F in both.
	Inverse codec.Set
	// Extent names Covers, such as "ASCII". It is "" if that is every byte.
	Extent string

	// Function is the name of the one that it stands in, or "".
	Function string
	// Mask chooses it, if it is one flag of a table. IsNamedFlag says that this is a constant's name.
	Mask        string
	IsNamedFlag bool

	// advise says how to put some bytes into the set as it is written, and take others out.
	advise     func(add, remove codec.Set) []string
	isInverted bool
	table      *table // of an array

	file        *File
	candidate   *candidate
	offset      int
	isWritable  bool
	isPart      bool   // of a regular expression
	isExcerpt   bool   // it is not all of what was asked for
	limit       string // any other that a verdict on it has
	isAsWritten bool
	// These say that Members, or Inverse, does not show the characters past 0xFF that it has.
	takesUnseen, leavesUnseen bool
	err                       error // why it is refused
}

// newSet makes one that covers every byte.
func newSet(form string, offset int, members codec.Set) *Set {
	return &Set{Form: form, offset: offset, Members: members, Inverse: byteset.Complement(members), Covers: byteset.Complement(codec.Set{})}
}

// narrow makes s say nothing beyond some bytes.
func (s *Set) narrow(covers codec.Set, extent string) {
	s.Covers, s.Extent = covers, extent
	s.Members, s.Inverse = s.Members.Intersect(covers), s.Inverse.Intersect(covers)
}

// widen lets the bytes above 0x7F stand for the characters past 0xFF that s takes, or leaves.
// Code that parts all of 0x80 to 0xFF from all that lies past them is about bytes, and stays as it is.
func (s *Set) widen(takesSome, leavesSome bool) {
	takesLatin1, leavesLatin1 := s.Members.Intersect(byteset.High).Len() > 0, s.Inverse.Intersect(byteset.High).Len() > 0
	if takesSome != leavesSome && takesLatin1 == leavesSome && leavesLatin1 == takesSome {
		s.takesUnseen, s.leavesUnseen = takesSome, leavesSome
		return
	}
	if takesSome {
		s.Members = s.Members.Union(byteset.High)
	}
	if leavesSome {
		s.Inverse = s.Inverse.Union(byteset.High)
	}
}

// Limits says what a verdict on s does not cover.
func (s *Set) Limits() (limits []string) {
	if s.Extent != "" {
		limits = append(limits, "on "+s.Extent+" only")
	}
	if s.takesUnseen {
		limits = append(limits, "up to U+00FF only")
	}
	if s.isExcerpt {
		limits = append(limits, "this "+s.Form+" only")
	}
	if s.limit != "" && (!s.isExcerpt || s.limit != classOnly) {
		limits = append(limits, s.limit)
	}
	if s.isAsWritten {
		limits = append(limits, "as written")
	}
	return limits
}

// inWords advises by two formats, each of which takes some bytes.
func inWords(toAdd, toRemove string) func(add, remove codec.Set) []string {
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

// located returns a copy of s with its name and its place.
func (s *Set) located() *Set {
	found := *s
	found.Pos = s.file.pos(s.offset)
	if d := cmp.Or(s.candidate.function, s.file.Around(s.candidate.From)); d != nil {
		found.Name = strings.Clone(s.file.Spelling(d.Name)) // which must not keep the file's text alive
	}
	if d := s.file.FunctionAround(s.candidate.From); d != nil {
		found.Function = s.file.Spelling(d.Name)
	}
	return &found
}

// Title is the set's name, or else its form.
func (s *Set) Title() string { return cmp.Or(s.Name, s.Form) }

// Invert takes s to list the bytes that are not members.
func (s *Set) Invert() {
	s.isInverted = true
	s.Members, s.Inverse = s.Inverse, s.Members
	s.takesUnseen, s.leavesUnseen = s.leavesUnseen, s.takesUnseen
}

// Edits says what to change in the source for the set to have these members.
func (s *Set) Edits(members codec.Set) (edits []string) {
	members = members.Intersect(s.Covers)
	if s.table != nil {
		return s.table.edits(byteset.Differences(members, s.Members))
	}
	add, remove := members.Minus(s.Members), s.Members.Minus(members)
	if s.isInverted {
		add, remove = remove, add
	}
	for _, advice := range s.advise(add, remove) {
		edits = append(edits, s.Pos.Wrap(errors.New(advice)).Error())
	}
	return edits
}

// Entry returns an entry from which the generator writes the same set, and for an
// array the same numbers.
func (s *Set) Entry() *spec.Entry {
	name := s.Name
	if spec.CheckName(name) != nil {
		name = "set"
		if s.table != nil {
			name = "table"
		}
	}
	if s.table != nil {
		return s.table.entry(name, s.isInverted)
	}
	return &spec.Entry{Name: name, Kind: spec.Set, Members: s.Members}
}
