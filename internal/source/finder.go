package source

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// Options say which set of a place is meant, and how to read it.
type Options struct {
	Nth       int  // which of the sets that are written there, from 1; 0 for the whole
	AsWritten bool // ignore the code around it
}

// A finder finds the set that a line of code means. Pins and places both use it, so they agree.
type finder struct {
	*reading
	candidates []*candidate
	// isPartial says that the limit of steps has left some candidates out.
	isPartial bool
}

// newFinder returns a finder for the given lines. It keeps only their candidates.
func (f *File) newFinder(lines ...syntax.Line) *finder {
	var spans token.Spans
	for _, l := range slices.SortedFunc(slices.Values(lines), func(a, b syntax.Line) int { return a.From - b.From }) {
		spans.Add(token.Between(l.From, l.BlockEnd))
	}
	r := f.newReading()
	candidates := r.find(func(c *candidate) bool {
		_, isOnALine := spans.Around(c.start)
		return c.function == nil && isOnALine
	})
	return &finder{reading: r, candidates: candidates, isPartial: r.budget.isSpent()}
}

// candidatesIn returns the candidates that start within s.
func (f *finder) candidatesIn(s token.Span) []*candidate {
	from := sort.Search(len(f.candidates), func(i int) bool { return f.candidates[i].start >= s.From })
	to := sort.Search(len(f.candidates), func(i int) bool { return f.candidates[i].start >= s.To })
	f.budget.spend(to - from)
	return f.candidates[from:to]
}

// written returns the sets that are written on a line, or else in its block. It takes
// only the most promising candidates.
func (f *finder) written(l syntax.Line, asWritten bool) []*Set {
	withBlock := token.Between(l.From, l.BlockEnd)
	for _, try := range []struct {
		token.Span
		least promise
	}{{l.Span, strong}, {l.Span, weak}, {withBlock, strong}, {withBlock, weak}, {withBlock, faint}} {
		candidates := filter(f.candidatesIn(try.Span), func(c *candidate) bool { return c.promise >= try.least })
		if len(candidates) > 0 {
			return f.setsOf(f.withoutSettings(candidates), asWritten)
		}
	}
	return nil
}

// filter returns the items that keep accepts, in a new slice.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// withoutSettings leaves out each test that cannot be read, because it is then only the code around a set
// within it.
func (f *finder) withoutSettings(candidates []*candidate) (kept []*candidate) {
	for i, c := range candidates {
		holdsNext := i+1 < len(candidates) && c.Holds(candidates[i+1].start)
		if !c.isCondition() || !holdsNext || f.read(c, true)[0].err == nil {
			kept = append(kept, c)
		}
	}
	return kept
}

// onLine returns the set that a line means.
//
// A line first spends its own steps, and then those that the file has left. Its own steps never go to
// other lines. So a costly pin can neither make a cheap pin fail nor use that pin's steps.
func (f *finder) onLine(l syntax.Line, o Options) (*Set, error) {
	ofFile := f.budget
	f.budget = &budget{left: stepsPerLine, reserve: ofFile}
	defer func() { f.budget = ofFile }()

	candidates := f.candidatesIn(token.Between(l.From, l.BlockEnd))
	isTooDeep := func(c *candidate) bool { return c.node.Kind == syntax.TooDeep }
	switch {
	case f.budget.isSpent() || f.isPartial:
		return nil, f.refusef(l.From, otherWays, "%w", ErrTooManySteps)
	case o.Nth == 0 && slices.ContainsFunc(candidates, isTooDeep):
		return nil, f.refusef(l.From, otherWays, "%w", errTooDeep)
	}
	sets := f.written(l, o.AsWritten)
	var s *Set
	var err error
	switch {
	case o.Nth > len(sets):
		const cause = "--nth is %d, but the number of sets here is %d"
		err = f.refusef(l.From, otherWays, cause, o.Nth, len(sets))
	case o.Nth > 0:
		return f.chosen(sets[o.Nth-1], o)
	case len(l.Definitions) == 1:
		s, err = f.defined(l.Definitions[0], sets, o.AsWritten)
	case len(sets) == 1:
		return f.chosen(sets[0], o)
	case len(sets) == 0:
		err = f.refusef(l.From, otherWays, "no set is written here")
	default:
		err = f.refusef(l.From, otherWays, "%d sets are written here", len(sets))
	}
	if err != nil {
		return nil, f.withChoices(err, sets)
	}
	return f.chosen(s, o)
}

// defined returns the set that d defines. sets are the sets that are written within d.
func (f *finder) defined(d *syntax.Definition, sets []*Set, asWritten bool) (*Set, error) {
	name, root := f.Spelling(d.Name), f.Expression(d)
	if c := f.asFunction(d); c != nil {
		s := f.read(c, asWritten)[0]
		return s, s.err
	}
	if d.Function != nil && (len(f.OwnParameters(d)) > 0 || root.Kind == syntax.Unknown) {
		return nil, f.refusef(d.Name, otherWays, "%s is not a function of one character", name)
	}
	candidates := f.candidatesIn(root.Span)
	i := slices.IndexFunc(candidates, func(c *candidate) bool { return root.Wraps(c.Span) })
	switch {
	case i >= 0 && f.isWholeValue(d):
		return f.wholeOf(d, candidates[i], asWritten)
	case len(sets) == 1 && f.isWholeValue(d) && f.isArgument(sets[0], root.Ungrouped()):
		return sets[0], sets[0].err
	case len(candidates) > 0:
		return nil, f.refusef(root.From, otherWays, "%s is computed, and a set is only a part of it", name)
	}
	// It is not a set. The nearest form can best say why.
	c := &candidate{Span: root.Span, node: root, form: stringForm{}}
	switch list, _ := f.listIn(root); {
	case root.Kind == syntax.Unknown:
	case list != nil && !f.textinessOfList(list).isText:
		c.form = arrayForm{}
	case root.Kind == syntax.Binary && (root.X.Kind == syntax.List || root.Y.Kind == syntax.List), !f.isWholeValue(d):
		return nil, f.refusef(root.At, otherWays, "cannot read %s in the value of %s", f.quoted(root.At), name)
	}
	return f.wholeOf(d, c, asWritten)
}

// isWholeValue reports whether d's expression goes on to the end of its statement.
func (f *File) isWholeValue(d *syntax.Definition) bool {
	root := f.Expression(d)
	isArgument := f.Is(f.Parent(d.Name), "(") && f.Is(root.To, ",")
	return root.Kind != syntax.Unknown && (d.Function != nil || isArgument || f.EndsStatement(root.To))
}

// wholeOf returns the one set of c, which is all of d's value.
func (f *finder) wholeOf(d *syntax.Definition, c *candidate, asWritten bool) (*Set, error) {
	sets := f.read(c, asWritten)
	if len(sets) > 1 || sets[0].IsPart {
		return nil, f.refusef(c.start, otherWays, "the pattern of %s is more than one class", f.Spelling(d.Name))
	}
	return sets[0], sets[0].err
}

// isArgument reports whether root is a call that plainly takes s as a set, as in quote(path, safe="/").
func (f *finder) isArgument(s *Set, root *syntax.Node) bool {
	c := s.candidate
	isNamed := c.From > root.From && f.Is(c.From-1, "=", ":") && f.Is(f.Parent(c.From), "(")
	isPlain := s.Form == ClassForm && !s.IsPart || isNamed || f.isGivenAsList(c) || f.macroAround(c) == root.From
	return root.Kind == syntax.Call && isPlain
}

// chosen returns a copy of s that knows its place and its limits.
func (f *File) chosen(s *Set, o Options) (*Set, error) {
	if s.err != nil {
		return nil, s.err
	}
	c, d := s.candidate, f.definitionOf(s.candidate)
	isWhole := c.function != nil || d != nil && f.isWholeValue(d) && (d.Function == nil || len(f.OwnParameters(d)) == 0)
	s = s.located()
	s.isExcerpt = !isWhole || s.IsPart || o.Nth > 0
	s.options = o
	return s, nil
}

// withChoices makes a refusal list the sets that --nth could choose. It leaves a refusal alone
// if that has a better next step, or if no set can be read.
func (f *finder) withChoices(err error, sets []*Set) error {
	var r *refusal
	canBeRead := func(s *Set) bool { return s.Form != noForm }
	if !errors.As(err, &r) || r.next != otherWays || !slices.ContainsFunc(sets, canBeRead) {
		return err
	}
	next := "to check only a part, give one of these"
	for i, s := range sets[:min(len(sets), mostListed)] {
		if p := f.pos(s.offset); canBeRead(s) {
			next += fmt.Sprintf("\n  --nth %d  %v  %s", i+1, p, s.Form)
		}
	}
	if len(sets) > mostListed {
		next += fmt.Sprintf("\n  and %d more", len(sets)-mostListed)
	}
	return f.refuseWithAdvice(r.offset, r.cause, next)
}
