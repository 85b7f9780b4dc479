package abnf

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

// maxSteps bounds the work of comparing restated rules, each of which takes a
// pass over the grammar. No RFC comes near it.
const maxSteps = 10_000_000

// A Result is what a rule allows.
type Result struct {
	// Bytes can stand for themselves in some string that the rule matches.
	Bytes codec.Set
	// Wide says that code points above 0xFF can too. Bytes leaves them out.
	Wide bool
}

// Set returns what a rule, named in any case, allows. Rather than give too
// small a set, it fails if the answer depends on a prose value, on a rule that
// is undefined or not ABNF, or on definitions that disagree.
func (g *Grammar) Set(name string) (Result, error) {
	name = strings.ToLower(name)
	if !g.Has(name) {
		return Result{}, fmt.Errorf("%s: the rule %q is not defined", g.file, name)
	}
	names, rules, err := g.load(name)
	if err != nil {
		return Result{}, err
	}
	steps := 0
	for _, name := range names {
		variants := rules[name].variants
		if len(variants) == 1 {
			continue
		}
		first := evaluate(rules, name, 0, &steps).Bytes
		for i := 1; i < len(variants); i++ {
			if steps > maxSteps {
				return Result{}, g.errorf(variants[i].definition, "is one of too many restated rules to compare: the limit is %d steps", maxSteps)
			}
			if other := evaluate(rules, name, i, &steps).Bytes; other != first {
				return Result{}, g.errorf(variants[0].definition, "is defined again at %s:%d, and the two differ on %+q",
					g.file, variants[i].line, first.Union(other).Minus(first.Intersect(other)))
			}
		}
	}
	return evaluate(rules, name, 0, &steps), nil
}

// A vertex is a node in a graph, where a reference leads to its rule.
type vertex struct {
	*node
	out, in []*vertex
	missing int // how many more of out must match before it does
	visited bool
}

// evaluate takes the given variant of the rule root, and the first of any
// other. It uses no recursion, for a chain of rules may be of any length.
func evaluate(rules map[string]*rule, root string, variant int, steps *int) Result {
	vertices := graph(rules, root, variant)
	*steps += len(vertices)

	// Find what can match at all. A rule that only ever recurs cannot, nor can a
	// sequence that holds it.
	var queue []*vertex
	for _, v := range vertices {
		if v.missing == 0 {
			queue = append(queue, v)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, v := range queue[0].in {
			if v.missing--; v.missing == 0 {
				queue = append(queue, v)
			}
		}
	}

	var result Result
	for queue = []*vertex{vertices[0]}; len(queue) > 0; queue = queue[1:] {
		if v := queue[0]; v.missing <= 0 && !v.visited {
			v.visited = true
			result = Result{result.Bytes.Union(v.bytes), result.Wide || v.wide}
			queue = append(queue, v.out...)
		}
	}
	return result
}

// graph returns the vertices that root leads to, its own first.
func graph(rules map[string]*rule, root string, variant int) (vertices []*vertex) {
	add := func(n *node) *vertex {
		v := &vertex{node: n}
		switch n.kind {
		case sequence:
			v.missing = len(n.children)
		case choice, reference:
			v.missing = 1
		}
		vertices = append(vertices, v)
		return v
	}
	byName := map[string]*vertex{}
	named := func(name string, variant int) *vertex {
		if byName[name] == nil {
			r := rules[name]
			whole := &node{kind: choice, children: []*node{r.variants[variant].tree}}
			for _, p := range r.increments {
				whole.children = append(whole.children, p.tree)
			}
			byName[name] = add(whole)
		}
		return byName[name]
	}
	named(root, variant)
	for i := 0; i < len(vertices); i++ {
		v := vertices[i]
		for _, child := range v.children {
			v.out = append(v.out, add(child))
		}
		if v.kind == reference {
			v.out = append(v.out, named(strings.ToLower(v.text), 0))
		}
		for _, to := range v.out {
			to.in = append(to.in, v)
		}
	}
	return vertices
}
