package lang

import (
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/spec"
)

// An entry is what a template sees of a set, an encoding or a table.
type entry struct {
	Name
	Members codec.Set
	Layout  layout.Layout
	File    *frame

	Encode, Decode bool   // the directions to write
	Text, Bytes    bool   // and the forms
	IsWhole        bool   // it gets a public bitmap and contains, as every set does
	Modes          []mode // each of the file's Modes, as this entry has it

	source   *spec.Entry
	comments commenter
}

func newEntry(e *spec.Entry, f *frame, comments commenter) entry {
	v := entry{Name: Name(e.Name), Members: e.Members, Layout: e.Layout, File: f, source: e, comments: comments}
	if e.Kind != spec.Encoding {
		v.IsWhole = true
		return v
	}
	v.Encode, v.Decode = f.Encode, f.Decode
	v.Text, v.Bytes, v.IsWhole = f.Text && !e.CutsCharacters(), f.Bytes, f.IsWhole()
	v.Modes = slices.DeleteFunc(modesOf(e), func(m mode) bool { return !f.isField(m) })
	return v
}

// has reports whether e has the mode of that name, and its directions need it.
func (e entry) has(name Name) bool {
	isIt := func(m mode) bool { return m.Name == name && m.isNeededBy(e.File.File) }
	return slices.ContainsFunc(modesOf(e.source), isIt)
}

// ModesOn returns the modes in e.Modes that are turned on.
func (e entry) ModesOn() []mode {
	return slices.DeleteFunc(slices.Clone(e.Modes), func(m mode) bool { return !m.IsOn })
}

// IsASCII reports whether no member is above 0x7F.
func (e entry) IsASCII() bool { return byteset.IsASCII(e.Members) }

// ChecksUTF8 reports whether e's function on text, or that on bytes, refuses what is not UTF-8.
func (e entry) ChecksUTF8(isText bool) bool {
	return e.has(rejectsUTF8) || isText && !e.has(repairsUTF8)
}

// Comment returns the full comment for e, for a place that has no doc comment.
func (e entry) Comment() string { return e.comments.entry(e.source, e.comments.about(e.source)) }

// Record is like Comment, but leaves out e's own doc if the doc comments of its functions have it.
func (e entry) Record() string {
	if e.Decode && !e.Encode {
		return e.Comment()
	}
	return e.comments.entry(e.source, nil)
}

// Doc returns a doc comment: a summary, if there is one, and then e's own doc.
func (e entry) Doc(summary string) string {
	return e.comments.doc(summary, e.comments.about(e.source), "")
}

// ContainsDoc returns the doc comment of a test of one byte. start is its sentence up to "is".
func (e entry) ContainsDoc(start string) string {
	if e.source.Kind == spec.Encoding {
		return e.comments.doc(start+" left bare.", nil, "")
	}
	return e.Doc(start + " a member.")
}

// EncodeDoc returns the doc comment of a function that encodes. An encoding's own doc describes that direction.
func (e entry) EncodeDoc(summary string, maySeeSurrogates bool) string {
	fault := when(maySeeSurrogates && !e.has(repairsUTF8), "a lone surrogate")
	return e.comments.doc(summary, e.comments.about(e.source), fault)
}

// DecodeDoc returns the doc comment of a function that decodes.
func (e entry) DecodeDoc(summary string, isText bool) string {
	return e.comments.doc(summary, nil, e.Failures(isText))
}

// Failures names what makes e's decoding of text, or of bytes, fail. It is "" if nothing does.
func (e entry) Failures(isText bool) string {
	faults := []string{
		when(!e.has(lenient), "a malformed escape"),
		when(e.has(reject), "a rejected byte"),
		when(e.ChecksUTF8(isText), "invalid UTF-8"),
	}
	return strings.Join(slices.DeleteFunc(faults, func(fault string) bool { return fault == "" }), " or ")
}
