package lang

import (
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/unroll"
	"github.com/percent/percent/spec"
)

// An entry is what a template sees of a set, an encoding or a table.
type entry struct {
	Name
	Members codec.Set
	Layout  spec.Layout
	File    *frame

	Encode, Decode bool   // the directions to write
	Text, Bytes    bool   // and the forms
	IsWhole        bool   // it gets a public bitmap and contains, as every set does
	Modes          []mode // those that it has, and that these directions need

	source   *spec.Entry
	comments commenter
}

// Comment is all that there is to say of e, for a place that has no doc comment.
func (e entry) Comment() string { return e.comments.entry(e.source, about(e.source)) }

// Record is the same, without what Doc says.
func (e entry) Record() string { return e.comments.entry(e.source, nil) }

// Doc is the doc comment of one of e's functions, which does what some words say.
func (e entry) Doc(words ...string) string {
	return e.comments.doc(about(e.source), strings.Join(words, ""))
}

// A mode is one thing that a file's loops may have to do. It is a switch, or some bytes.
type mode struct {
	Name
	Help    string
	Word    string // for it in the name of a C function
	IsBytes bool
	Bytes   codec.Set
	Bit     int // tells it from the others

	isOn             bool
	encodes, decodes bool // the directions that need it
}

// modesOf lists every mode as e has it, in one order.
func modesOf(e *spec.Entry) []mode {
	o := e.Options
	readsPlus := o.PlusAsSpace || o.SpaceAsPlus
	modes := []mode{
		{Name: "spaceAsPlus", Word: "plus", Help: "a space is written as +", isOn: o.SpaceAsPlus, encodes: true},
		{Name: "lowerHex", Word: "lower", Help: "hex digits are written in lower case", isOn: o.LowerHex, encodes: true},
		{Name: "keepsEscapes", Word: "keep", Help: "a % that starts an escape stays", isOn: o.Percent == codec.PercentKeepValid, encodes: true},
		{Name: "plusAsSpace", Word: "plus", Help: "a + is read as a space", isOn: readsPlus, decodes: true},
		{Name: "lenient", Word: "lenient", Help: "a malformed escape is copied", isOn: o.Lenient, decodes: true},
		{Name: "rejectsUtf8", Word: "utf8", Help: "a result that is not UTF-8 is a fault", isOn: o.UTF8 == codec.UTF8Reject, decodes: true},
		{Name: "repairsUtf8", Word: "repair", Help: "what is not UTF-8 becomes U+FFFD", isOn: o.UTF8 == codec.UTF8Replace, encodes: true, decodes: true},
		{Name: "preserve", Word: "preserve", Help: "their escapes stay as written", IsBytes: true, Bytes: o.Preserve, decodes: true},
		{Name: "reject", Word: "reject", Help: "their escapes are a fault", IsBytes: true, Bytes: o.Reject, decodes: true},
		{Name: "rejectBare", Word: "bare", Help: "they are a fault as they stand", IsBytes: true, Bytes: rejectedLiterals(e), decodes: true},
	}
	for i := range modes {
		m := &modes[i]
		m.Bit, m.isOn = 1<<i, m.isOn || m.Bytes.Len() > 0
	}
	return modes
}

func rejectedLiterals(e *spec.Entry) codec.Set {
	o := e.Options
	words := unroll.RejectedLiterals(byteset.Bitmap(e.Members), byteset.Bitmap(o.Reject), o.PlusAsSpace || o.SpaceAsPlus)
	return codec.WordsV1(words[0], words[1], words[2], words[3])
}

func (m mode) isNeededBy(f File) bool {
	return m.isOn && (m.encodes && f.Encode || m.decodes && f.Decode)
}

func newEntry(e *spec.Entry, f *frame, comments commenter) entry {
	v := entry{Name: Name(e.Name), IsWhole: true, comments: comments, Members: e.Members, Layout: e.Layout, File: f, source: e}
	if e.Kind != spec.Encoding {
		return v
	}
	v.Encode, v.Decode = f.Encode, f.Decode
	v.Text, v.Bytes, v.IsWhole = f.Text && !e.CutsCharacters(), f.Bytes, f.IsWhole()
	for _, m := range modesOf(e) {
		if m.isNeededBy(f.File) {
			v.Modes = append(v.Modes, m)
		}
	}
	return v
}

// Has reports whether e has the mode of that name.
func (e entry) Has(name Name) bool {
	return slices.ContainsFunc(e.Modes, func(m mode) bool { return m.Name == name })
}

// IsASCII reports whether no member is above 0x7F.
func (e entry) IsASCII() bool { return e.Members.Minus(byteset.ASCII).Len() == 0 }

// A frame is what a template sees of the whole file.
type frame struct {
	File
	Comment string
	// Modes are those that any encoding has. Any says so by name, and also has:
	//
	//	strict      one refuses a malformed escape
	//	high        one leaves a byte above 0x7F bare
	//	text        one has the string forms
	//	checksUtf8  one refuses bad UTF-8, by its mode or in a string form
	//	fails       the byte form of one can fail to decode
	Modes []mode
	Any   map[string]bool

	Imports, Helpers, Parts, Exports []string
}

func newFrame(f File, comments commenter) *frame {
	whole := &frame{File: f, Comment: comments.file(f.Header), Any: map[string]bool{}}
	has := whole.Any
	has["strict"], has["text"] = false, false
	for _, e := range f.Entries {
		if e.Kind == spec.Encoding {
			for _, m := range modesOf(e) {
				has[m.String()] = has[m.String()] || m.isNeededBy(f)
			}
			has["strict"] = has["strict"] || !e.Options.Lenient
			has["high"] = has["high"] || e.Members.Intersect(byteset.High).Len() > 0
			has["text"] = has["text"] || f.Text && !e.CutsCharacters()
		}
	}
	for _, m := range modesOf(&spec.Entry{}) {
		if has[m.String()] {
			whole.Modes = append(whole.Modes, m)
		}
	}
	has["checksUtf8"] = has["text"] || has["rejectsUtf8"]
	has["fails"] = has["strict"] || has["reject"] || has["rejectsUtf8"]
	return whole
}
