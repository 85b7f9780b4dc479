package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/internal/rfc"
)

// rules has a set for each rule of the grammars that ship, by GRAMMAR:RULE in lower case.
var rules = sync.OnceValues(func() (map[string]*Entry, error) {
	grammars, err := rfc.Grammars()
	if err != nil {
		return nil, err
	}
	library, entries := abnf.NewLibrary(nil, grammars, rfc.Apart...), map[string]*Entry{}
	for grammar, g := range grammars {
		for _, rule := range g.Names() {
			result, err := library.Set(g, rule)
			if err != nil {
				return nil, err
			}
			entries[grammar+":"+rule] = &Entry{
				Name:    nameOfRule(rule),
				Kind:    Set,
				Doc:     "holds " + rfc.Describe(grammar, rule) + ".",
				Source:  rfc.Source(grammar, rule),
				Members: result.Bytes,
			}
		}
	}
	return entries, nil
})

// nameOfRule returns FieldValue for field-value.
func nameOfRule(rule string) (name string) {
	for _, word := range strings.Split(rule, "-") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// Rules lists the rules of the grammars that ship as GRAMMAR:RULE, in order.
func Rules() ([]string, error) {
	entries, err := rules()
	return slices.Sorted(maps.Keys(entries)), err
}

// isRule reports whether a name is that of a grammar's rule. No entry's name has a colon.
func isRule(name string) bool { return strings.Contains(name, ":") }

// findRule returns the set of a rule that ships, which the caller must not change.
func findRule(name string, speller *naming.Speller) (*Entry, error) {
	entries, err := rules()
	if err != nil {
		return nil, err
	}
	e := entries[strings.ToLower(name)]
	switch {
	case e == nil:
		known := func() []string { return slices.Sorted(maps.Keys(entries)) }
		return nil, fmt.Errorf("%q is not a rule of the grammars that ship%s", name, speller.Suggest(name, known))
	case e.Members.Len() == 0:
		return nil, fmt.Errorf("the rule %s has no members: no byte stands for itself in it", name)
	}
	return e, nil
}
