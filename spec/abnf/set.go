package abnf

import (
	"fmt"
	"slices"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// maxSteps bounds the work of comparing restated rules, each of which takes a
// pass over the grammar. No RFC comes near it.
const maxSteps = 2_000_000

// A value is what is known of a rule. It only ever grows.
type value struct {
	matches       bool // anything at all: a rule that only ever recurs does not
	bytes         codec.Set
	wide, escapes bool
	loans         []Loan
}

// absorb adds another value to v, and reports whether v grew.
func (v *value) absorb(from value) bool {
	grew := from.bytes.Minus(v.bytes) != codec.Set{} || from.wide && !v.wide || from.escapes && !v.escapes
	v.bytes, v.wide, v.escapes = v.bytes.Union(from.bytes), v.wide || from.wide, v.escapes || from.escapes
	for _, loan := range from.loans {
		if !slices.ContainsFunc(v.loans, func(l Loan) bool { return l.From == loan.From }) {
			v.loans = append(slices.Clip(v.loans), loan)
			grew = true
		}
	}
	return grew
}

// settle gives each of the rules just loaded its value or its error.
func (l *Library) settle(batch []*rule) {
	sound := withoutErrors(batch)
	for _, r := range sound {
		for _, p := range slices.Concat(r.variants, r.increments) {
			p.tree.walk((*node).foldEscapes)
		}
	}
	values, _ := solve(sound, 0)
	for _, r := range sound {
		r.value = values[r].value
		r.err = l.disagreement(r)
	}
	withoutErrors(batch)
	for _, r := range batch {
		r.solved, r.users = true, nil
	}
}

// withoutErrors passes each error on to all the rules that depend on it, and returns the other rules.
func withoutErrors(batch []*rule) []*rule {
	var failed []*rule
	for _, r := range batch {
		for _, p := range slices.Concat(r.variants, r.increments) {
			p.tree.walk(func(n *node) {
				if r.err == nil && n.target != nil && n.target.solved {
					r.err = n.target.err
				}
			})
		}
		if r.err != nil {
			failed = append(failed, r)
		}
	}
	for ; len(failed) > 0; failed = failed[1:] {
		for _, user := range failed[0].users {
			if user.err == nil {
				user.err = failed[0].err
				failed = append(failed, user)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(batch), func(r *rule) bool { return r.err != nil })
}

func (l *Library) disagreement(r *rule) error {
	source := func(variant int) *Grammar {
		if r.loan != nil {
			return r.variants[variant].tree.target.in
		}
		return r.in
	}
	if r.loan != nil && !r.matches {
		return source(0).errorf(r.variants[0].definition, "only refers back to itself")
	}
	for i := 1; i < len(r.variants); i++ {
		if l.steps > maxSteps {
			const format = "is one of too many restated rules to compare: the limit is %d steps"
			return source(i).errorf(r.variants[i].definition, format, maxSteps)
		}
		values, steps := solve([]*rule{r}, i)
		other := values[r].value
		again := fmt.Sprintf("is defined again at %s:%d, and the two differ on", source(i).file, r.variants[i].line)
		l.steps += steps
		switch {
		case other.bytes != r.bytes:
			return source(0).errorf(r.variants[0].definition, "%s %+q",
				again, byteset.Differences(r.bytes, other.bytes))
		case other.wide != r.wide:
			return source(0).errorf(r.variants[0].definition, "%s code points above 0xFF", again)
		}
	}
	return nil
}

// A vertex is a node in a graph, where a reference leads to its rule.
type vertex struct {
	value
	node    *node
	in      []*vertex
	missing int // how many more of its children must match before it does
}

// solve computes the values, with the given variant of the roots and the first variant of any other rule.
// Values flow from the leaves up, with no recursion.
func solve(roots []*rule, variant int) (byRule map[*rule]*vertex, steps int) {
	byRule, vertices := graph(roots, variant)
	var queue []*vertex
	for _, v := range vertices {
		if v.missing == 0 {
			queue = append(queue, v)
		}
	}
	for i := 0; i < len(queue); i++ {
		queue[i].matches = true
		for _, v := range queue[i].in {
			v.missing--
			if v.missing == 0 {
				queue = append(queue, v)
			}
		}
	}
	slices.Reverse(queue)
	for ; len(queue) > 0; steps++ {
		from := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		for _, v := range from.in {
			if !v.matches {
				continue
			}
			grew := v.absorb(from.value)
			if grew {
				queue = append(queue, v)
			}
		}
	}
	return byRule, steps + len(vertices)
}

func graph(roots []*rule, variant int) (byRule map[*rule]*vertex, vertices []*vertex) {
	add := func(n *node) *vertex {
		v := &vertex{value: value{bytes: n.bytes, wide: n.wide, escapes: n.kind == escaped}, node: n}
		switch n.kind {
		case sequence:
			v.missing = len(n.children)
		case choice, reference:
			v.missing = 1
		}
		vertices = append(vertices, v)
		return v
	}
	byRule = map[*rule]*vertex{}
	named := func(r *rule, variant int) *vertex {
		switch {
		case byRule[r] != nil:
		case r.solved && r.matches:
			byRule[r] = add(&node{})
			byRule[r].value = r.value
		case r.solved:
			byRule[r] = add(&node{kind: choice})
		default:
			byRule[r] = add(r.tree(variant))
			if r.loan != nil {
				byRule[r].loans = []Loan{*r.loan}
			}
		}
		return byRule[r]
	}
	for _, r := range roots {
		named(r, variant)
	}
	for i := 0; i < len(vertices); i++ {
		v := vertices[i]
		if v.node.kind == escaped {
			continue
		}
		for _, child := range v.node.children {
			add(child).in = []*vertex{v}
		}
		if v.node.kind == reference {
			to := named(v.node.target, 0)
			to.in = append(to.in, v)
		}
	}
	return byRule, vertices
}
