package source

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/textfile"
)

// A Form is a way to write a set. Its value is the word by which reports name it.
type Form string

// The forms.
const (
	ArrayForm     Form = "array"
	ClassForm     Form = "class"
	StringForm    Form = "string"
	ConditionForm Form = "condition"
	ChainForm     Form = "chain"

	noForm Form = "" // of a set that could not be read at all
)

// An Extent names the bytes about which a set says something. Its value is the word that reports use.
type Extent string

// The extents.
const (
	AllBytes        Extent = ""
	OnlyASCII       Extent = "ASCII"
	OnlyPunctuation Extent = "punctuation"
)

// A Set is a set of bytes as some source code writes it.
type Set struct {
	Name     string // of the definition around it; "" if there is none
	Function string // the name of the function that it stands in, or ""
	Form     Form
	Pos, End textfile.Pos

	// Members are among the bytes that the set Covers. It says nothing of the others.
	Members, Covers codec.Set
	// Inverse is the bytes that it leaves. A set that takes only some of the characters
	// beyond ASCII, as Unicode's letters are, has the bytes above 0x7F in both.
	Inverse codec.Set
	// Extent names Covers.
	Extent Extent

	// IsPart says that it is a class, and that its pattern has more than anchors and counts beside it.
	IsPart bool

	// IsInTest says that it stands in an inline test, as Rust and Zig have.
	IsInTest bool
	// Mask chooses the set, if it is one flag of a table. IsNamedFlag says that Mask is a constant's name.
	Mask        string
	IsNamedFlag bool

	advise     adviser
	hidden     []class.Hidden
	isInverted bool
	table      *table // of an array

	file       *File
	candidate  *candidate
	offset     int
	isWritable bool
	isBorrowed bool  // it is a class that a pattern takes from a constant
	isExcerpt  bool  // it is not all of what was asked for
	limit      Limit // the limit that its form adds, if any
	options    Options
	// takesUnseen says that Members does not show the characters past 0xFF that the set takes.
	// leavesUnseen says the same of Inverse.
	takesUnseen, leavesUnseen bool
	err                       error // why it is refused
}

// newSet makes a set that covers every byte.
func newSet(form Form, offset int, members codec.Set) *Set {
	return &Set{Form: form, offset: offset, Members: members, Inverse: byteset.Complement(members), Covers: byteset.All}
}

// narrow makes s say nothing beyond some bytes.
func (s *Set) narrow(covers codec.Set, extent Extent) {
	s.Covers, s.Extent = covers, extent
	s.Members, s.Inverse = s.Members.Intersect(covers), s.Inverse.Intersect(covers)
}

// NarrowToPunctuation takes a set that has no letter or digit for a list of marks, beside
// which the code tests for the rest in some other way. Any other set stays as it is.
func (s *Set) NarrowToPunctuation() {
	if !byteset.Overlap(s.Members, byteset.Alphanumeric) {
		s.narrow(byteset.Punctuation.Union(s.Members).Intersect(s.Covers), OnlyPunctuation)
		s.takesUnseen, s.leavesUnseen = false, false
	}
}

// widen lets the bytes above 0x7F stand for the characters past 0xFF that s takes, or leaves.
// Code that parts all of 0x80 to 0xFF from all that lies past them is about bytes, and stays as it is.
func (s *Set) widen(takesSome, leavesSome bool) {
	takesLatin1 := !byteset.IsASCII(s.Members)
	leavesLatin1 := !byteset.IsASCII(s.Inverse)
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

// located returns a copy of s with its names and its place.
func (s *Set) located() *Set {
	found, f := *s, s.file
	found.Pos = f.pos(s.offset)
	found.IsInTest = f.IsInTest(s.candidate.From)
	// The place ends with the set or, if that is long, with its line.
	const longest = 1000
	end := min(max(s.offset, f.EndOffset(s.candidate.To-1)), s.offset+longest)
	rest, _, _ := strings.Cut(f.Text[s.offset:end], "\n")
	found.End = found.Pos
	found.End.Column += utf8.RuneCountInString(rest)
	if d := cmp.Or(s.candidate.function, f.Around(s.candidate.From)); d != nil {
		found.Name = strings.Clone(f.Spelling(d.Name)) // which must not keep the file's text alive
	}
	if d := f.FunctionAround(s.candidate.From); d != nil {
		found.Function = f.Spelling(d.Name)
	}
	return &found
}

// Title is the set's name, or else its form.
func (s *Set) Title() string { return cmp.Or(s.Name, string(s.Form)) }

// Invert takes s to list the bytes that are not members.
func (s *Set) Invert() {
	s.isInverted = true
	s.Members, s.Inverse = s.Inverse, s.Members
	s.takesUnseen, s.leavesUnseen = s.leavesUnseen, s.takesUnseen
}
