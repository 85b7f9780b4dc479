package abnf

import (
	"slices"
	"strings"
)

// A rule is what its definitions come to.
type rule struct {
	variants   []parsed // its distinct statements with =, of which one is used
	increments []parsed // those with =/
}

type parsed struct {
	*definition
	tree *node
}

// load parses the rule root and all that it leads to, in the order it meets them.
func (g *Grammar) load(root string) (names []string, rules map[string]*rule, err error) {
	names, rules = []string{root}, map[string]*rule{root: nil}
	for i := 0; i < len(names); i++ {
		r, err := g.rule(names[i])
		if err != nil {
			return nil, nil, err
		}
		rules[names[i]] = r
		for _, p := range slices.Concat(r.variants, r.increments) {
			for _, leaf := range p.tree.leaves(nil) {
				name := strings.ToLower(leaf.text)
				_, seen := rules[name]
				switch {
				case leaf.kind == prose:
					return nil, nil, g.errorf(p.definition, "depends on the prose value %.80s", strings.Join(strings.Fields(leaf.text), " "))
				case leaf.kind != reference || seen:
				case !g.Has(name) && name != escapeRule:
					return nil, nil, g.errorf(p.definition, "depends on %.80q, which is not defined", leaf.text)
				default:
					names, rules[name] = append(names, name), nil
				}
			}
		}
	}
	return names, rules, nil
}

func (n *node) leaves(list []*node) []*node {
	for _, child := range n.children {
		list = child.leaves(list)
	}
	if len(n.children) == 0 {
		list = append(list, n)
	}
	return list
}

// escapeRule matches bytes that stand for another, however it is defined.
const escapeRule = "pct-encoded"

// rule sorts out the definitions of a name that g has. Beside one that is ABNF,
// one that is pseudo-code ("query = $7") or only words is passed over.
func (g *Grammar) rule(name string) (*rule, error) {
	if name == escapeRule {
		return &rule{variants: []parsed{{tree: &node{}}}}, nil
	}
	var r rule
	var words []parsed
	var broken error
	seen := map[string]bool{}
	for _, d := range g.rules[name] {
		tree, err := parse(d.text)
		if err != nil {
			err = g.errorf(d, "is not ABNF: %w", err)
		}
		switch spelling := spelling(d.text); {
		case d.incremental && err != nil:
			return nil, err
		case d.incremental:
			r.increments = append(r.increments, parsed{d, tree})
		case err != nil:
			if broken == nil {
				broken = err
			}
		case tree.kind == prose || g.isWords(d.text):
			words = append(words, parsed{d, tree})
		case !seen[spelling]:
			r.variants, seen[spelling] = append(r.variants, parsed{d, tree}), true
		}
	}
	switch builtin := core()[name]; {
	case len(r.variants) > 0:
	case broken != nil:
		return nil, broken
	case builtin != nil: // words here say where the core rule is defined
		tree, err := parse(builtin[0].text)
		r.variants = []parsed{{builtin[0], tree}}
		return &r, err
	case len(words) > 0:
		r.variants = words[:1]
	default:
		return nil, g.errorf(r.increments[0].definition, "is added to with =/, but not defined")
	}
	return &r, nil
}

// isWords reports whether text is a phrase: only names, two or more of no rule.
func (g *Grammar) isWords(text string) bool {
	for t := range tokens(text) {
		if t.kind != nameToken {
			return false
		}
	}
	return isProse(text, g.Has)
}

// spelling is text without its layout and comments.
func spelling(text string) string {
	var b strings.Builder
	for t := range tokens(text) {
		b.WriteString(t.text + "\n")
	}
	return b.String()
}
