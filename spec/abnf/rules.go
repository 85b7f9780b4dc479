package abnf

import (
	"slices"
	"strings"
)

// A rule is the result of all the definitions of one name.
type rule struct {
	in         *Grammar
	variants   []parsed // its distinct statements with =, which must agree
	increments []parsed // those with =/
	loan       *Loan    // set if the variants are other grammars' rules

	users  []*rule // those that refer to it, and were loaded with it
	err    error
	solved bool
	value
	shape *shape
}

type parsed struct {
	*definition
	tree *node
}

// tree returns the rule with one of its variants.
func (r *rule) tree(variant int) *node {
	choices := []*node{r.variants[variant].tree}
	for _, p := range r.increments {
		choices = append(choices, p.tree)
	}
	return group(choice, choices)
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}

// escapeRule matches bytes that stand for another, however it is defined.
const escapeRule = "pct-encoded"

// usualEscape stands in for escapeRule in a grammar that does not spell that out.
var usualEscape = &definition{name: escapeRule, text: `"%" HEXDIG HEXDIG`}

// definitionsOf reads the definitions of a name that g has, or of escapeRule.
func (g *Grammar) definitionsOf(name string) (variants, increments []parsed, err error) {
	if name != escapeRule {
		return g.sortOut(name)
	}
	d := usualEscape
	if i := slices.IndexFunc(g.rules[name], g.isSelfContained); i >= 0 {
		d = g.rules[name][i]
	}
	tree, err := parse(d.text)
	return []parsed{{d, escapeOf(tree)}}, nil, err
}

// isSelfContained reports whether d is a whole rule in ABNF, which needs no prose and no other grammar.
func (g *Grammar) isSelfContained(d *definition) bool {
	for t := range tokens(d.text) {
		if t.kind == proseToken || t.kind == nameToken && !g.Has(t.text) {
			return false
		}
	}
	_, err := parse(d.text)
	return err == nil && !d.incremental
}

// sortOut reads the definitions of a name that g has. In a document, one that is pseudo-code ("query =
// $7") or only words is ignored if another is ABNF.
func (g *Grammar) sortOut(name string) (variants, increments []parsed, err error) {
	var words []parsed
	var broken error
	seen := map[string]bool{}
	for _, d := range g.rules[name] {
		tree, err := parse(d.text)
		if err != nil {
			err = g.errorf(d, "is not ABNF: %w", err)
		}
		switch spelling := spelling(d.text); {
		case (d.incremental || g.bare) && err != nil:
			return nil, nil, err
		case d.incremental:
			increments = append(increments, parsed{d, tree})
		case err != nil:
			if broken == nil {
				broken = err
			}
		case tree.kind == prose || !g.bare && g.isWords(d.text):
			words = append(words, parsed{d, tree})
		case !seen[spelling]:
			variants = append(variants, parsed{d, tree})
			seen[spelling] = true
		}
	}
	switch builtin := core()[name]; {
	case len(variants) > 0:
	case broken != nil:
		return nil, nil, broken
	case builtin != nil: // words here say where the core rule is defined
		tree, err := parse(builtin[0].text)
		variants = []parsed{{builtin[0], tree}}
		return variants, increments, err
	case len(words) > 0:
		variants = words[:1]
	default:
		return nil, nil, g.errorf(increments[0].definition, "is added to with =/, but not defined")
	}
	return variants, increments, nil
}

// isWords reports whether text is a phrase: it has only names, and two or more of them are not rules.
func (g *Grammar) isWords(text string) bool {
	for t := range tokens(text) {
		if t.kind != nameToken {
			return false
		}
	}
	return isProse(text, g.Has)
}

// spelling returns text without its layout and comments.
func spelling(text string) string {
	var b strings.Builder
	for t := range tokens(text) {
		b.WriteString(t.text + "\n")
	}
	return b.String()
}
