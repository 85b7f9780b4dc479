// Package naming checks the names of entries, and matches the names that people type.
package naming

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"
)

// MaxLen is the most bytes that a name may have.
const MaxLen = 200

// Check returns an error unless the name follows Go's rules, because the name is used as a Go identifier.
func Check(name string) error {
	switch {
	case token.IsKeyword(name):
		return fmt.Errorf("the name %q is a Go keyword", name)
	case !token.IsIdentifier(name):
		const format = "the name %q is not an identifier: use letters, digits and _, and do not start with a digit"
		return fmt.Errorf(format, name)
	case types.Universe.Lookup(name) != nil || name == "init" || name == "main" || name == "_":
		return fmt.Errorf("the name %q is taken in Go", name)
	}
	return nil
}

// Fold returns the form in which names typed by a person are compared: in
// lower case, without '-' and '_'.
func Fold(name string) string { return separators.Replace(strings.ToLower(name)) }

var separators = strings.NewReplacer("-", "", "_", "")

// Suggest returns the end of a message about a misspelt name, which offers the nearest known name. It
// returns "" if none is near.
func Suggest(name string, known []string) string {
	if len(name) > MaxLen {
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

// A Speller suggests names within a budget, so that a file full of errors still takes linear time.
type Speller struct{ spent int }

const spellingBudget = 1000 // bytes of names

// Suggest calls the function [Suggest] with the result of known. Once the budget is spent it returns ""
// and calls neither.
func (s *Speller) Suggest(name string, known func() []string) string {
	s.spent += len(name) + 1
	if s.spent > spellingBudget {
		return ""
	}
	return Suggest(name, known())
}

// distance returns the Levenshtein distance, or at least bound if it is that large.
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
