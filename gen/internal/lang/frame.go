package lang

import (
	"fmt"
	"slices"

	"github.com/percent/percent/spec"
)

// A frame is what a template sees of the whole file. It answers what is known when the file is generated,
// so that a file has no flag for a mode that all its encodings share.
type frame struct {
	File
	Comment string

	// These say which encodings have each mode.
	SpaceAsPlus, LowerHex, KeepsEscapes, PlusAsSpace, Lenient fact
	RejectsUTF8, RepairsUTF8, Preserve, Reject, RejectBare    fact

	Strict     fact // the encoding refuses a malformed escape
	HighIsBare fact // it leaves a byte above 0x7F bare
	HasText    fact // it has the string forms
	StrictText fact // its string forms refuse a lone surrogate
	Fails      fact // its byte form can fail to decode
	ChecksUTF8 fact // a decoding function refuses invalid UTF-8; this counts functions, not encodings

	// Modes are the modes that differ between encodings, so that the file's code must store them for each.
	Modes []mode

	Imports, Helpers, Parts, Exports []string

	dialect dialect
}

func newFrame(file File, d dialect) *frame {
	f := &frame{File: file, Comment: d.comments.file(file), dialect: d}
	f.ChecksUTF8 = fact{flag: d.checkFlag, syntax: d.conditionals}
	for _, m := range allModes() {
		*m.factIn(f) = fact{flag: d.flag(m.Name), syntax: d.conditionals}
	}
	for _, e := range file.Entries {
		if e.Kind == spec.Encoding {
			f.note(newEntry(e, f, d.comments))
		}
	}
	f.Modes = slices.DeleteFunc(allModes(), func(m mode) bool { return !f.isField(m) })
	return f
}

// note adds an encoding to each fact.
func (f *frame) note(e entry) {
	for _, m := range modesOf(e.source) {
		m.factIn(f).note(m.isNeededBy(f.File))
	}
	f.Strict.note(!e.source.Options.Lenient)
	f.HighIsBare.note(!e.IsASCII())
	f.HasText.note(e.Text)
	f.StrictText.note(e.Text && !e.has(repairsUTF8))
	f.Fails.note(e.Failures(false) != "")
	if e.Text {
		f.ChecksUTF8.note(e.ChecksUTF8(true))
	}
	if e.Bytes {
		f.ChecksUTF8.note(e.ChecksUTF8(false))
	}
}

// isField reports whether the file's code must store a mode for each encoding.
func (f *frame) isField(m mode) bool {
	if m.Name == rejectsUTF8 && f.dialect.checksByCall() {
		return false
	}
	if m.Name == repairsUTF8 && f.dialect.textIsValid && !f.Bytes && !f.Decode {
		return false
	}
	return m.factIn(f).Varies() || m.IsBytes && m.factIn(f).Any
}

// HexDigits returns an expression for the sixteen digits. format makes a literal of them.
func (f *frame) HexDigits(format string) string {
	return f.LowerHex.Choose(fmt.Sprintf(format, "0123456789abcdef"), fmt.Sprintf(format, "0123456789ABCDEF"))
}

// CanSkipDecoding reports whether a quick test can show that an input needs no decoding.
func (f *frame) CanSkipDecoding() bool { return !f.RejectBare.Any || f.RejectBare.Varies() }

// NeedsDecoding returns a list of tests. If any of them passes, the input must go through the decoding
// loop. The arguments are the language's code for the simple tests.
func (f *frame) NeedsDecoding(hasPercent, hasPlus, isInvalid, rejectsAny string) []string {
	tests := []string{hasPercent}
	add := func(mode fact, test string) {
		if mode.Any && test != "" {
			tests = append(tests, mode.With(test))
		}
	}
	add(f.PlusAsSpace, hasPlus)
	if f.RejectBare.Any {
		tests = append(tests, rejectsAny)
	}
	add(f.RepairsUTF8, isInvalid)
	if !f.dialect.checksByCall() {
		add(f.RejectsUTF8, isInvalid)
	} else if f.RejectsUTF8.Any {
		add(f.ChecksUTF8, isInvalid)
	}
	return tests
}

// Public returns the keyword that makes a name public, or its replacement under --private.
func (f *frame) Public(public, private string) string { return pick(f.Private, private, public) }

// DecoderHasModes reports whether the decoding loop takes any mode as an argument.
func (f *frame) DecoderHasModes() bool {
	return slices.ContainsFunc(f.Modes, func(m mode) bool { return m.isFor(decoding) })
}
