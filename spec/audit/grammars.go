package audit

import (
	"bytes"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

//go:embed grammars/*.abnf
var shipped embed.FS

func shippedGrammars() (map[string]*abnf.Grammar, error) {
	files, err := shipped.ReadDir("grammars")
	if err != nil {
		return nil, err
	}
	grammars := map[string]*abnf.Grammar{}
	for _, f := range files {
		text, err := shipped.ReadFile("grammars/" + f.Name())
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(f.Name(), ".abnf")
		if grammars[name], err = abnf.Read(f.Name(), bytes.NewReader(text)); err != nil {
			return nil, err
		}
	}
	return grammars, nil
}

// rule returns what a rule of the form GRAMMAR:RULE allows.
func (a *Auditor) rule(claim string) (abnf.Result, error) {
	if result, ok := a.rules[claim]; ok {
		return result, nil
	}
	grammar, name, ok := strings.Cut(claim, ":")
	g := a.grammars[strings.ToLower(grammar)]
	switch {
	case !ok:
		return abnf.Result{}, fmt.Errorf(`the rule %q is not of the form GRAMMAR:RULE, such as "rfc3986:unreserved"`, claim)
	case g == nil:
		return abnf.Result{}, fmt.Errorf("unknown grammar %q: name one of %s, or add it with --grammar NAME=FILE",
			grammar, strings.Join(slices.Sorted(maps.Keys(a.grammars)), ", "))
	case !g.Has(name):
		return abnf.Result{}, fmt.Errorf("the grammar %s does not define the rule %q%s", grammar, name, spec.Suggest(name, g.Names()))
	}
	result, err := g.Set(name)
	if err == nil {
		a.rules[claim] = result
	}
	return result, err
}

func (a *Auditor) union(claims ...string) (all codec.Set, err error) {
	for _, claim := range claims {
		result, err := a.rule(claim)
		if err != nil {
			return codec.Set{}, err
		}
		all = all.Union(result.Bytes)
	}
	return all, nil
}
