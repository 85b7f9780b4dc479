package spec

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"
)

const maxName = 200

// CheckName holds a name to Go's rules, for the name is its Go identifier.
func CheckName(name string) error {
	switch {
	case token.IsKeyword(name):
		return fmt.Errorf("the name %q is a Go keyword", name)
	case !token.IsIdentifier(name):
		return fmt.Errorf("the name %q is not an identifier: use letters, digits and _, and do not start with a digit",
			name)
	case types.Universe.Lookup(name) != nil || name == "init" || name == "main" || name == "_":
		return fmt.Errorf("the name %q is taken in Go", name)
	}
	return nil
}

// Fold returns the form in which names typed by a person are compared: in
// lower case, without '-' and '_'.
func Fold(name string) string { return separators.Replace(strings.ToLower(name)) }

var separators = strings.NewReplacer("-", "", "_", "")

// Find returns the entry that a person means by name: an exact match in the
// first of the specs that has one, or else the only match under [Fold].
func Find(name string, specs ...*Spec) (*Entry, error) {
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
			if Fold(e.Name) == Fold(name) {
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
	return nil, fmt.Errorf("unknown name %q%s", name, Suggest(name, known))
}

// Suggest ends a message about a misspelt name with the nearest known one. It
// returns "" if none is near.
func Suggest(name string, known []string) string {
	if len(name) > maxName {
		return ""
	}
	name = Fold(name)
	best, bound := "", len(name)/3+2
	for _, candidate := range known {
		if d := distance(name, Fold(candidate), bound); d < bound {
			best, bound = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// A Speller stops helping in a file full of faults, to keep the cost linear.
type Speller struct{ spent int }

const spellingBudget = 1000 // bytes of names

// Suggest is the function [Suggest], until the budget is spent. Only until then does it call known.
func (s *Speller) Suggest(name string, known func() []string) string {
	s.spent += len(name) + 1
	if s.spent > spellingBudget {
		return ""
	}
	return Suggest(name, known())
}

// distance is the Levenshtein distance, or at least bound if it is that large.
func distance(a, b string, bound int) int {
	if max(len(a)-len(b), len(b)-len(a)) >= bound {
		return bound
	}
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
