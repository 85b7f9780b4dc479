package lang

import (
	"slices"

	"github.com/percent/percent/spec"
)

// A frame is what a template sees of the whole file. It decides what is known at generation,
// so that a file has no flag for a mode that all its encodings share.
type frame struct {
	File
	Comment string
	// Any says, by name, that some encoding has a mode. Varies says that some other lacks it.
	// Beside the modes they have these facts:
	//
	//	strict       it refuses a malformed escape
	//	high         it leaves a byte above 0x7F bare
	//	text         it has the string forms
	//	strictText   those refuse a lone surrogate
	//	fails        its byte form can fail to decode
	//	checksUtf8   a decoding function refuses invalid UTF-8; here each function counts, and not each encoding
	Any, Varies map[string]bool
	// Modes are those that the file's code must be told for each encoding.
	Modes []mode

	Imports, Helpers, Parts, Exports []string

	dialect dialect
}

func newFrame(f File, d dialect) *frame {
	whole := &frame{
		File: f, Comment: d.comments.file(f), Any: map[string]bool{}, Varies: map[string]bool{}, dialect: d,
	}
	isLacked := map[string]bool{}
	note := func(fact string, holds bool) {
		whole.Any[fact] = whole.Any[fact] || holds
		isLacked[fact] = isLacked[fact] || !holds
		whole.Varies[fact] = whole.Any[fact] && isLacked[fact]
	}
	for _, source := range f.Entries {
		if source.Kind != spec.Encoding {
			continue
		}
		e := newEntry(source, whole, d.comments)
		for _, m := range modesOf(source) {
			note(m.String(), m.isNeededBy(f))
		}
		note("strict", !source.Options.Lenient)
		note("high", !e.IsASCII())
		note("text", e.Text)
		note("strictText", e.Text && !e.Has("repairsUtf8"))
		note("fails", e.Faults(false) != "")
		if e.Text {
			note("checksUtf8", e.ChecksUTF8(true))
		}
		if e.Bytes {
			note("checksUtf8", e.ChecksUTF8(false))
		}
	}
	whole.Modes = slices.DeleteFunc(modesOf(&spec.Entry{}), func(m mode) bool { return !whole.isField(m) })
	return whole
}

func (f *frame) isField(m mode) bool {
	if m.Name == "rejectsUtf8" && f.dialect.checksByCall {
		return false
	}
	if m.Name == "repairsUtf8" && f.dialect.textIsValid && !f.Bytes && !f.Decode {
		return false
	}
	return f.Varies[m.String()] || m.IsBytes && f.Any[m.String()]
}

// And is the end of a condition that holds only under a mode: its flag, if the file has one.
func (f *frame) And(name Name) string {
	return when(f.Varies[name.String()], " && "+f.dialect.flag(name))
}

// CanSkipDecoding reports whether some input can be told at a glance to need no decoding.
func (f *frame) CanSkipDecoding() bool { return !f.Any["rejectBare"] || f.Varies["rejectBare"] }

// NeedsDecoding lists the tests of which any one shows that some input must go through the loop
// that decodes. The arguments spell the simple tests.
func (f *frame) NeedsDecoding(hasPercent, hasPlus, isInvalid, rejectsAny string) []string {
	tests := []string{hasPercent}
	add := func(name Name, test string) {
		switch {
		case test == "" || !f.Any[name.String()]:
		case f.Varies[name.String()] && name != "rejectBare":
			tests = append(tests, "("+f.dialect.flag(name)+" && "+test+")")
		default:
			tests = append(tests, test)
		}
	}
	add("plusAsSpace", hasPlus)
	add("rejectBare", rejectsAny)
	add("repairsUtf8", isInvalid)
	add("rejectsUtf8", when(!f.dialect.checksByCall, isInvalid))
	return tests
}

// Public is a keyword that makes a name public, or else what stands for it under --private.
func (f *frame) Public(public, private string) string {
	if f.Private {
		return private
	}
	return public
}

// IsTold reports whether the loop of a direction must be told any mode.
func (f *frame) IsTold(direction string) bool {
	return slices.ContainsFunc(f.Modes, func(m mode) bool { return m.isFor(direction) })
}
