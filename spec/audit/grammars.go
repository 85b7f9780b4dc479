package audit

import (
	"fmt"
	"strings"

	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

// isAdded reports whether a claim names a rule of a grammar that is given or in the spec, and not of one that ships.
func (a *Auditor) isAdded(claim string) bool {
	grammar, _, isRule := strings.Cut(claim, ":")
	return isRule && a.added[strings.ToLower(grammar)] != nil
}

// rule returns what a rule of the form GRAMMAR:RULE allows.
func (a *Auditor) rule(claim string) (abnf.Result, error) {
	grammar, name, err := spec.SplitRule(claim)
	g := a.library.Grammar(grammar)
	switch {
	case err != nil:
		return abnf.Result{}, err
	case g == nil:
		return abnf.Result{}, fmt.Errorf("unknown grammar %q: name one of %s, "+
			"or add it with --grammar NAME=FILE or in a spec's [grammars]",
			grammar, strings.Join(a.library.Names(), ", "))
	case !g.Has(name):
		return abnf.Result{}, fmt.Errorf("the grammar %s does not define the rule %q%s",
			grammar, name, a.speller.Suggest(name, g.Names))
	}
	result, err := a.library.Set(g, name)
	if !a.isAdded(claim) {
		result.Loans = nil // what ships belongs together
	}
	return result, err
}
