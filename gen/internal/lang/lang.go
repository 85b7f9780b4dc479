// Package lang is the registry of the languages that the generator writes. Each
// is a file that calls register, and most have a template beside it.
package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/spec"
)

// A File describes what to write.
type File struct {
	Name           string // without its folder; empty for standard output
	Origin         Origin
	Entries        []*spec.Entry
	Header         string
	Package        string
	Runtime        bool
	Private        bool
	Encode, Decode bool // the directions that an encoding gets
	Text, Bytes    bool // and the forms: on strings, and on bytes
}

// IsWhole reports whether an encoding gets both forms, and with them its bitmap and contains.
func (f File) IsWhole() bool { return f.Text && f.Bytes }

// A Language writes files.
type Language struct {
	Name       string // for --lang
	Extensions string // of the files that imply it, with spaces between them
	AlsoSuits  string // the extensions that imply another, or none
	HasPackage bool
	HasRuntime bool
	// HowToHide says how the language hides a name. It is empty if the language takes --private.
	HowToHide string
	LacksText bool // it has no string forms
	IsData    bool // it has no code, and so no choice of API
	Write     func(File) ([]byte, error)
}

// Suits reports whether the language may be used for a file whose extension implies a language.
func (l *Language) Suits(extension string) bool {
	implied := OfExtension(extension)
	return l == implied || l.IsData && implied.IsData || isAmong(extension, l.AlsoSuits)
}

var registry = map[string]*Language{}

func register(l *Language) { registry[l.Name] = l }

// Names lists the languages.
func Names() []string { return slices.Sorted(maps.Keys(registry)) }

// Named returns a language, or nil.
func Named(name string) *Language { return registry[strings.ToLower(name)] }

// OfExtension returns the language that an extension such as ".rs" implies, or nil.
func OfExtension(extension string) *Language {
	for _, l := range registry {
		if isAmong(extension, l.Extensions) {
			return l
		}
	}
	return nil
}

func isAmong(extension, list string) bool {
	return slices.Contains(strings.Fields(list), strings.ToLower(extension))
}
