package audit

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

//go:embed grammars/*.abnf
var shipped embed.FS

// apart are the grammars whose token, unreserved or key is not what another RFC means by that name.
var apart = []string{"rfc2045", "rfc2396", "rfc9651"}

// must is for reading what is built into the program, which the tests have read too.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func shippedGrammars() map[string]*abnf.Grammar {
	grammars := map[string]*abnf.Grammar{}
	for _, f := range must(shipped.ReadDir("grammars")) {
		text := must(shipped.Open("grammars/" + f.Name()))
		grammars[strings.TrimSuffix(f.Name(), ".abnf")] = must(abnf.Read(f.Name(), text))
	}
	return grammars
}

// ShippedRules lists the rules of the shipped grammars as GRAMMAR:RULE, in order.
func ShippedRules() (rules []string) {
	for name, g := range shippedGrammars() {
		for _, rule := range g.Names() {
			rules = append(rules, name+":"+rule)
		}
	}
	slices.Sort(rules)
	return rules
}

// rule returns what a rule of the form GRAMMAR:RULE allows.
func (a *Auditor) rule(claim string) (abnf.Result, error) {
	grammar, name, err := spec.SplitRule(claim)
	g := a.library.Grammar(grammar)
	switch {
	case err != nil:
		return abnf.Result{}, err
	case g == nil:
		return abnf.Result{}, fmt.Errorf("unknown grammar %q: name one of %s, or add it with --grammar NAME=FILE",
			grammar, strings.Join(a.library.Names(), ", "))
	case !g.Has(name):
		return abnf.Result{}, fmt.Errorf("the grammar %s does not define the rule %q%s",
			grammar, name, a.speller.Suggest(name, g.Names))
	}
	result, err := a.library.Set(g, name)
	if a.given[strings.ToLower(grammar)] == nil {
		result.Loans = nil // what ships belongs together
	}
	return result, err
}
