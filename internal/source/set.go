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

// A Set is a set of bytes as source code writes it.
type Set struct {
	Name     string // of the definition around it; "" if there is none
	Function string // the name of the function that it stands in, or ""
	Form     Form
	Pos, End textfile.Pos

	// Members are among the bytes in Covers. The set says nothing about other bytes.
	Members, Covers codec.Set
	// Inverse is the bytes that the set does not accept. A set that accepts only some of the characters
	// beyond ASCII, such as Unicode's letters, has the bytes above 0x7F in both.
	Inverse codec.Set
	// Extent is the name of Covers in reports.
	Extent Extent

	// IsPart says that the set is a class whose pattern has more beside it than anchors and counts.
	IsPart bool

	// IsInTest says that the set is in an inline test, as Rust and Zig have.
	IsInTest bool
	// Mask chooses the set, if it is one flag of a table. IsNamedFlag says that Mask is a constant's name.
	Mask        string
	IsNamedFlag bool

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

// narrow limits s to the covered bytes, so that it says nothing about the others.
func (s *Set) narrow(covers codec.Set, extent Extent) {
	s.Covers, s.Extent = covers, extent
	s.Members, s.Inverse = s.Members.Intersect(covers), s.Inverse.Intersect(covers)
}

// NarrowToPunctuation treats a set that has no letter or digit as a list of punctuation marks, assuming
// that the code tests the other bytes in some other way. Any other set stays as it is.
func (s *Set) NarrowToPunctuation() {
	if !byteset.Overlap(s.Members, byteset.Alphanumeric) {
		s.narrow(byteset.Punctuation.Union(s.Members).Intersect(s.Covers), OnlyPunctuation)
		s.takesUnseen, s.leavesUnseen = false, false
	}
}

// widen lets the bytes above 0x7F stand for the characters past 0xFF that s accepts or refuses. Code that
// separates all of 0x80 to 0xFF from everything past them is about bytes, and stays as it is.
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

// Title returns the set's name, or else its form.
func (s *Set) Title() string { return cmp.Or(s.Name, string(s.Form)) }

// Invert makes s mean the bytes that it does not list.
func (s *Set) Invert() {
	s.isInverted = true
	s.Members, s.Inverse = s.Inverse, s.Members
	s.takesUnseen, s.leavesUnseen = s.leavesUnseen, s.takesUnseen
}
