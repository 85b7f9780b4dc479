// Package lookup finds the entries that people name to the command, and the package of a Go output.
package lookup

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/spec"
)

// A Scope is the specs in which names are looked up: the given one, if any,
// and then the standard one.
type Scope []*spec.Spec

// A jsPair is two of JavaScript's functions, and the standard entry behind them.
type jsPair struct {
	names []string
	entry string
}

var jsPairs = []jsPair{
	{[]string{"encodeURIComponent", "decodeURIComponent"}, "URIComponent"},
	{[]string{"encodeURI", "decodeURI"}, "URI"},
	{[]string{"escape", "unescape", "LegacyEscape", "LegacyUnescape"}, "JSEscape"},
}

// Functions returns the names of the JavaScript functions that encode.
func Functions() (names []string) {
	for _, pair := range jsPairs {
		names = append(names, pair.names[0])
	}
	return names
}

// Find returns the entry that a name means, and whether the name is that of a JavaScript function.
func (s Scope) Find(name string) (e *spec.Entry, isFunction bool, err error) {
	e, err = spec.Find(name, s...)
	if err == nil && e.Name == name {
		return e, false, nil
	}
	folded := naming.Fold(name)
	inSpec := slices.ContainsFunc(s[0].Entries, func(e *spec.Entry) bool { return naming.Fold(e.Name) == folded })
	for _, pair := range jsPairs {
		for _, function := range pair.names {
			if function == name || !inSpec && naming.Fold(function) == folded {
				e, err = spec.StandardEntry(pair.entry)
				return e, true, err
			}
		}
	}
	return e, false, err
}

// FindAll keeps the order of the names, and drops repeats.
func (s Scope) FindAll(names []string) (entries []*spec.Entry, err error) {
	for _, name := range names {
		e, _, err := s.Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(entries, e) {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// Only returns the entries that --only picks, each as NAME or NEW=NAME, or with
// no list those of the first spec. They come in the order of their files, and then the rules by name.
func (s Scope) Only(list []string) (entries []*spec.Entry, err error) {
	if list == nil {
		return s[0].Entries, nil
	}
	names := map[*spec.Entry][]string{}
	for _, item := range list {
		name, old, renames := strings.Cut(item, "=")
		name, old = strings.TrimSpace(name), strings.TrimSpace(old)
		if !renames {
			old = name
		}
		e, _, err := s.Find(old)
		if err == nil && renames {
			err = naming.Check(name)
		}
		if err != nil {
			return nil, fmt.Errorf("--only: %w", err)
		}
		if !renames {
			name = e.Name
		}
		names[e] = append(names[e], name)
	}
	var inOrder []*spec.Entry
	for _, in := range s {
		inOrder = append(inOrder, in.Entries...)
	}
	bySource := func(a, b *spec.Entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Source, b.Source))
	}
	for _, e := range append(inOrder, slices.SortedFunc(maps.Keys(names), bySource)...) {
		slices.Sort(names[e])
		for _, name := range slices.Compact(names[e]) {
			renamed := *e
			renamed.Name, renamed.Doc = name, strings.TrimPrefix(e.Doc, e.Name+" ")
			entries = append(entries, &renamed)
		}
		delete(names, e)
	}
	return entries, nil
}
