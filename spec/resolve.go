package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
)

// A draft is an entry whose references are still to be looked up.
type draft struct {
	*Entry
	like                 Value
	include, exclude, of []Value
	modeLists            map[string][]Value // by key
	chars, except        codec.Set
	excluded             codec.Set // what exclude comes to
	stated               []string  // the keys of modes
	model                *Entry    // what like names

	progress progress
	depth    int  // its place in the stack, while it is being resolved
	broken   bool // its members are in doubt, so checking them would mislead
}

type progress int

const (
	waiting progress = iota
	resolving
	resolved
)

// resolve works out every draft's members, each once, and then its modes.
func (r *reader) resolve(parent *Spec) *Spec {
	s := &Spec{Contexts: r.contexts, Outputs: r.outputs, byName: map[string]*Entry{}, parent: parent}
	s.rules = shippedRules
	if len(r.grammars) > 0 {
		s.rules = &ruleBook{own: r.grammars}
	}
	for _, d := range r.drafts {
		s.Entries = append(s.Entries, d.Entry)
		s.byName[d.Name] = d.Entry
	}
	res := resolver{reader: r, spec: s}
	for _, d := range r.drafts {
		res.members(d)
	}
	// Modes add no members, so they can close no cycle. An encoding is resolved
	// after the one that it is like.
	for _, d := range res.order {
		res.modes(d)
	}
	for _, d := range r.drafts {
		res.check(d)
	}
	for _, c := range r.contexts {
		if !r.isDefined(contextSection, c.Name.Text, "rule") {
			r.failf(c.Name.Pos, "the context %q needs a rule: the bytes that are legal there", c.Name.Text)
		}
	}
	for i, o := range r.outputs {
		if !r.isDefined(outputSection, fmt.Sprint(i+1), "file") {
			r.failf(o.Pos, "the output needs a file")
		}
	}
	return s
}

type resolver struct {
	*reader
	spec  *Spec
	stack []string // the entries being resolved, outermost first
	order []*draft // as they were finished
}

func (r *resolver) members(d *draft) {
	if d.progress != waiting {
		return
	}
	d.progress, d.depth = resolving, len(r.stack)
	r.stack = append(r.stack, d.Name)
	if d.like.Text != "" {
		d.model = r.entry(d, d.like)
		if d.model != nil && d.model.Kind != Encoding {
			r.failf(d.like.Pos, "like takes an encoding, and %q is a set: put it in include", d.like.Text)
			d.model, d.broken = nil, true
		}
	}
	if d.model != nil {
		d.Members = d.model.Members
	}
	d.Members = d.Members.Union(r.union(d, "include", d.include)).Union(d.chars)
	d.excluded = r.union(d, "exclude", d.exclude)
	d.Members = d.Members.Minus(d.excluded).Minus(d.except)
	if d.Kind == Table {
		r.table(d)
	}
	d.progress = resolved
	r.stack = r.stack[:len(r.stack)-1]
	r.order = append(r.order, d)
}

// modes copies each mode that d does not state from the entry that d is like.
func (r *resolver) modes(d *draft) {
	for _, k := range entryKeys {
		isStated := slices.Contains(d.stated, k.Name)
		switch {
		case isStated && k.bytes != nil:
			*k.bytes(&d.Options) = r.union(d, k.Name, d.modeLists[k.Name])
		case !isStated && k.inherit != nil && d.model != nil:
			k.inherit(&d.Options, &d.model.Options)
		}
	}
}

func (r *resolver) table(d *draft) {
	l := &d.Layout
	l.Size = cmp.Or(l.Size, allBytes)
	switch {
	case d.broken:
	case l.Shape == "":
		r.failf(d.Pos, "the table %q needs a shape: one of %q", d.Name, shapes)
	case l.Shape != layout.Flags && len(d.of) != 1:
		r.failf(d.Pos, "the shape %q takes one name in of", l.Shape)
	case len(d.of) == 0 || len(d.of) > maxFlags:
		r.failf(d.Pos, "the shape %q takes 1 to %d names in of", l.Shape, maxFlags)
	case l.Constants != nil && l.Shape != layout.Flags:
		r.failf(d.Pos, "constants are for the shape %q", layout.Flags)
	case len(l.Constants) != 0 && len(l.Constants) != len(d.of):
		r.failf(d.Pos, "constants takes a name for each of the %d in of, or else none", len(d.of))
	case l.Type != "" && l.Shape == layout.Class:
		r.failf(d.Pos, "the shape %q is a string, and takes no type", layout.Class)
	}
	for _, ref := range d.of[:min(len(d.of), maxFlags)] {
		flag := layout.Flag{Name: ref.Text}
		if ref.Text != "" || l.Shape != layout.Flags {
			if e := r.entry(d, ref); e != nil {
				flag = layout.Flag{Name: e.Name, Members: e.Members}
			}
			if slices.Contains(l.Of, flag) {
				r.failf(ref.Pos, `the key "of" lists %q twice`, ref.Text)
			}
		}
		if l.Size < allBytes && !byteset.IsASCII(flag.Members) {
			r.failf(ref.Pos, "size = %d would drop the members of %q above 0x7F", l.Size, ref.Text)
		}
		l.Of = append(l.Of, flag)
		d.Members = d.Members.Union(flag.Members)
	}
}

// union returns the members of the items in the list of a key.
func (r *resolver) union(d *draft, key string, refs []Value) (all codec.Set) {
	for _, ref := range refs {
		if advice := r.howToWrite(d, key, ref.Text); advice != "" {
			r.failf(ref.Pos, "%s takes names, rules and ranges, and %q is none of them: %s", key, ref.Text, advice)
			d.broken = true
		} else if strings.HasPrefix(ref.Text, "%") {
			members, err := parseRange(ref.Text)
			all = all.Union(members)
			if err != nil {
				r.failf(ref.Pos, "%w", err)
				d.broken = true
			}
		} else if e := r.entry(d, ref); e != nil {
			all = all.Union(e.Members)
		}
	}
	return all
}

// entry returns the set or the encoding that ref names, with its members.
func (r *resolver) entry(from *draft, ref Value) *Entry {
	if isRule(ref.Text) {
		return r.rule(from, ref)
	}
	e := r.lookUp(from, ref.Text)
	d := r.byName[ref.Text]
	switch {
	case e == nil && d == from:
		r.failf(ref.Pos, "a cycle: %q refers to itself, and there is no standard entry of that name", ref.Text)
	case e == nil && d != nil:
		r.failf(ref.Pos, "%q is a table: name a set or an encoding", ref.Text)
	case e == nil:
		known := func() []string { return r.namesInSight(from) }
		r.failf(ref.Pos, "unknown name %q%s", ref.Text, r.Suggest(ref.Text, known))
	case d == nil || d.Entry != e:
		return e
	case d.progress == resolving:
		r.failf(ref.Pos, "a cycle: %s", r.cycle(d))
	default:
		r.members(d)
		from.broken = from.broken || d.broken
		return e
	}
	from.broken = true
	return nil
}

// rule returns the set of the grammar's rule that ref names.
func (r *resolver) rule(from *draft, ref Value) *Entry {
	grammar, _, _ := strings.Cut(strings.ToLower(ref.Text), ":")
	if own := r.grammars[grammar]; own != nil && own.rules == nil { // its file has the error already
		from.broken = true
		return nil
	}
	e, err := r.spec.rules.find(ref.Text, &r.Speller)
	if err != nil {
		r.failf(ref.Pos, "%w", err)
		from.broken = true
	}
	return e
}

// lookUp finds an entry by name. It skips the entry from itself, and tables.
func (r *resolver) lookUp(from *draft, name string) *Entry {
	for s := r.spec; s != nil; s = s.parent {
		if e := s.byName[name]; e != nil && e != from.Entry && e.Kind != Table {
			return e
		}
	}
	return nil
}

// cycle describes the path from d back to itself, or both ends of a long path.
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
	case d.Layout.Shape == layout.Class && len(d.Layout.Of) == 1:
		if _, err := byteset.Class(d.Layout.Marked()); err != nil {
			r.failf(d.Pos, "%s: %w", d.Name, err)
		}
	case d.Kind == Encoding:
		r.checkEncoding(d)
	}
}

func (r *resolver) checkEncoding(d *draft) {
	members := d.Members
	if members.Contains('%') && d.Options.Percent != codec.PercentKeep {
		r.refusePercent(d)
		members = members.Minus(percentSign)
	}
	for _, conflict := range conflicts(members, d.Options) {
		r.failf(d.Pos, "%s: %s%s", d.Name, conflict, d.blameLike(members, conflict))
	}
	r.addNotes(d)
}

// namesInSight lists every name that an entry may refer to.
func (r *resolver) namesInSight(from *draft) (names []string) {
	for in := r.spec; in != nil; in = in.parent {
		for _, e := range in.Entries {
			if e != from.Entry {
				names = append(names, e.Name)
			}
		}
	}
	return names
}
