package spec

import (
	"iter"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
)

type progress int

const (
	waiting progress = iota
	resolving
	resolved
)

// resolve works out every draft's members, each once.
func (r *reader) resolve(parent *Spec) *Spec {
	s := &Spec{byName: map[string]*Entry{}, parent: parent}
	for _, d := range r.drafts {
		s.Entries, s.byName[d.Name] = append(s.Entries, d.Entry), d.Entry
	}
	res := resolver{reader: r, spec: s}
	for _, d := range r.drafts {
		res.members(d)
	}
	// preserve adds no members, so it can close no cycle.
	for _, d := range r.drafts {
		d.Options.Preserve = res.union(d, d.preserve)
		res.check(d)
	}
	return s
}

type resolver struct {
	*reader
	spec  *Spec
	stack []string // the entries being resolved, outermost first
}

func (r *resolver) members(d *draft) {
	if d.progress != waiting {
		return
	}
	d.progress, d.depth, r.stack = resolving, len(r.stack), append(r.stack, d.Name)
	d.Members = r.union(d, d.include).Union(d.chars).Minus(r.union(d, d.exclude)).Minus(d.except)
	d.progress, r.stack = resolved, r.stack[:len(r.stack)-1]
}

func (r *resolver) union(d *draft, refs []Value) (all codec.Set) {
	for _, ref := range refs {
		members, ok := r.lookUp(d, ref)
		all, d.broken = all.Union(members), d.broken || !ok
	}
	return all
}

func (r *resolver) lookUp(from *draft, ref Value) (codec.Set, bool) {
	if strings.HasPrefix(ref.Text, "%") {
		members, err := parseRange(ref.Text)
		if err != nil {
			r.failf(ref.Pos, "%w", err)
		}
		return members, err == nil
	}
	if d := r.byName[ref.Text]; d != nil && d != from {
		if d.progress == resolving {
			r.failf(ref.Pos, "a cycle: %s", r.cycle(d))
			return codec.Set{}, false
		}
		r.members(d)
		return d.Members, !d.broken
	}
	for s := r.spec.parent; s != nil; s = s.parent {
		if e := s.byName[ref.Text]; e != nil {
			return e.Members, true
		}
	}
	if ref.Text == from.Name {
		r.failf(ref.Pos, "a cycle: %q refers to itself, and there is no standard entry of that name", ref.Text)
	} else {
		r.failf(ref.Pos, "unknown name %q%s", ref.Text, r.suggest(ref.Text, r.spec.names(from.Name)))
	}
	return codec.Set{}, false
}

// cycle spells the way from d back to itself, or both ends of a long one.
func (r *resolver) cycle(d *draft) string {
	way := r.stack[d.depth:]
	if len(way) > 8 {
		way = slices.Concat(way[:4], []string{"..."}, way[len(way)-3:])
	}
	return strings.Join(way, " -> ") + " -> " + d.Name
}

func (r *resolver) check(d *draft) {
	switch {
	case d.broken:
	case d.Kind == Set && d.Members.Len() == 0:
		r.failf(d.Pos, "the set %q has no members", d.Name)
	case d.Kind == Encoding:
		if _, err := codec.New(d.Members, d.Options); err != nil {
			for _, cause := range strings.Split(err.Error(), "\n") {
				r.failf(d.Pos, "%s: %s", d.Name, cause)
			}
		}
	}
}

// names yields every name that an entry of s may refer to, but for its own.
func (s *Spec) names(own string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for in := s; in != nil; in = in.parent {
			for _, e := range in.Entries {
				if (in != s || e.Name != own) && !yield(e.Name) {
					return
				}
			}
		}
	}
}
