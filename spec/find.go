package spec

import (
	"fmt"
	"strings"

	"github.com/percent/percent/internal/naming"
)

// Find returns the entry that a person means by name: an exact match in the
// first of the specs that has one, or else the only match under [naming.Fold].
// A name of the form GRAMMAR:RULE gives the set of that rule, in the grammars that the first spec has.
func Find(name string, specs ...*Spec) (*Entry, error) {
	if isRule(name) {
		book := shippedRules
		if len(specs) > 0 {
			book = specs[0].rules
		}
		return book.find(name, new(naming.Speller))
	}
	for _, s := range specs {
		if e := s.byName[name]; e != nil {
			return e, nil
		}
	}
	var known []string
	for _, s := range specs {
		var matches []string
		for _, e := range s.Entries {
			known = append(known, e.Name)
			if naming.Fold(e.Name) == naming.Fold(name) {
				matches = append(matches, e.Name)
			}
		}
		if len(matches) == 1 {
			return s.byName[matches[0]], nil
		}
		if len(matches) > 1 {
			return nil, fmt.Errorf("the name %q is ambiguous: write one of %s", name, strings.Join(matches, ", "))
		}
	}
	return nil, fmt.Errorf("unknown name %q%s", name, naming.Suggest(name, known))
}
