package source

import (
	"slices"
	"sort"
)

// A form is one way to write a set. To add one, write its file and list it in forms.
type form interface {
	// claim returns a candidate if n looks as if it has this form, or else nil.
	claim(f *File, n *node) *candidate
	// read returns the candidate's sets. It refuses through e.
	read(e *evaluator, c *candidate) []*Set
}

// forms are asked in this order.
var forms = []form{labelsForm{}, conditionForm{}, chainForm{}, arrayForm{}, classForm{}, stringForm{}}

// A promise is how much a candidate looks like a set that someone meant as one.
type promise int

const (
	faint  promise = iota // such as any word in quotes
	weak                  // such as a test for one character
	strong                // worth reading without being asked to
)

// A candidate is an expression that a form has claimed.
type candidate struct {
	span
	form    form
	node    *node
	labels  []*node // of labelsForm
	promise promise
	// within is a condition that this is a part of. If that can be read, this is no set of its own.
	within *candidate
	// inner are the expressions in it that may be other sets.
	inner []*node

	sets [2][]*Set // once read: with its context, and as written
}

type walker struct {
	*File
	least  promise
	depth  int
	within *candidate
}

// find lists the candidates of at least some promise, in the file's order.
func (f *File) find(least promise) []*candidate {
	if f.candidates == nil || least < f.leastFound {
		f.candidates, f.leastFound = []*candidate{}, least
		w := walker{File: f, least: least}
		w.walk(f.inside(0))
		slices.SortStableFunc(f.candidates, func(a, b *candidate) int { return a.from - b.from })
	}
	return f.candidates
}

// candidatesIn returns those that start within s.
func (f *File) candidatesIn(s span) []*candidate {
	all := f.find(faint)
	from := sort.Search(len(all), func(i int) bool { return all[i].from >= s.from })
	to := sort.Search(len(all), func(i int) bool { return all[i].from >= s.to })
	return all[from:max(from, to)]
}

// walk parses one expression after another, and passes over what is none.
func (w *walker) walk(s span) {
	if w.depth > maxNesting {
		return
	}
	w.depth++
	for i := s.from; i < s.to; {
		if w.kind(i) == directive {
			w.walkDirective(i)
			i = w.skip(i)
			continue
		}
		n := w.parse(span{i, s.to})
		if n == nil {
			i = w.passOver(i)
			continue
		}
		i = max(i+1, w.visit(n))
	}
	w.depth--
}

func (w *walker) walkDirective(at int) {
	if d := w.definitionBefore(at + 2); d != nil && d.isMacro && d.name == at+1 {
		w.walk(d.value)
	}
}

// passOver returns the token after one that starts no expression. It takes a
// closure's |x| whole, for that would read as an operand between two operators.
func (w *walker) passOver(i int) int {
	const mostTokens = 12
	if w.is(i, "|") && w.hasClosureBars() && w.kind(i+1) != charLiteral {
		for j := i + 1; j < i+mostTokens && w.kind(j) != closing; j = w.skip(j) {
			if w.is(j, "|") {
				return j + 1
			}
		}
	}
	return i + 1
}

func (f *File) hasClosureBars() bool { return f.family == rust || f.family == ruby || f.family == zig }

// visit offers n to the forms, and else what it is made of. It returns where the walk goes on.
func (w *walker) visit(n *node) (next int) {
	if n == nil {
		return 0
	}
	for _, form := range forms {
		if c := form.claim(w.File, n); c != nil {
			c.form, c.node, c.within = form, n, w.within
			c.span = span{n.from, max(c.to, n.to)}
			w.keep(c)
			return c.to
		}
	}
	w.visitParts(n)
	return n.to
}

func (w *walker) keep(c *candidate) {
	outer := w.within
	_, isCondition := c.form.(conditionForm)
	isPart := isCondition && outer != nil && w.isOperandOf(c, outer)
	if c.promise >= w.least && !isPart {
		w.candidates = append(w.candidates, c)
	}
	if isCondition && !isPart {
		w.within = c
	}
	for _, n := range c.inner {
		w.visitParts(n)
	}
	w.within = outer
}

// isOperandOf reports whether only parentheses part c from the condition around it.
func (w *walker) isOperandOf(c, outer *candidate) bool {
	for open := w.parent(c.from); open >= outer.from; open = w.parent(open) {
		if !w.is(open, "(") || w.endsOperand(open-1) && open > outer.from {
			return false
		}
	}
	return true
}

func (w *walker) visitParts(n *node) {
	// A form that wants none of a + b + c wants none of a + b.
	for n.kind == binaryNode && n.x.kind == binaryNode && n.x.operator == n.operator {
		w.visit(n.y)
		n = n.x
	}
	w.visit(n.x)
	w.visit(n.y)
	w.visit(n.z)
	if n.kind == callNode || n.kind == indexNode || n.kind == listNode {
		w.walk(w.inside(n.at))
	}
}

// definitionBefore returns the last definition whose name stands before token i, or nil.
func (f *File) definitionBefore(i int) *definition {
	if n := f.definitionsBefore(i); n > 0 {
		return f.definitions[n-1]
	}
	return nil
}

func (f *File) definitionsBefore(i int) int {
	return sort.Search(len(f.definitions), func(n int) bool { return f.definitions[n].name >= i })
}

// definitionOf returns the definition whose whole value is n, or nil.
func (f *File) definitionOf(n *node) *definition {
	d := f.definitionBefore(n.from)
	if d == nil || n.from < d.value.from || n.from > d.value.from+len("doc return") {
		return nil
	}
	if f.expression(d).span != n.span {
		return nil
	}
	return d
}

// extent is all the tokens of d's value or body.
func (f *File) extent(d *definition) span {
	if d.isFunction || d.isMacro || d.value == (span{}) {
		return d.value
	}
	return f.expression(d).span
}

// nameAround names the innermost definition that holds token i, or gives "".
func (f *File) nameAround(i int) string {
	const mostDefinitions = 64
	before := f.definitions[:f.definitionsBefore(i)]
	for _, d := range slices.Backward(before[max(0, len(before)-mostDefinitions):]) {
		if d.value.holds(i) && f.extent(d).holds(i) {
			return f.spelling(d.name)
		}
	}
	return ""
}

// read returns c's sets. One that is refused has its error.
func (f *File) read(c *candidate, asWritten bool) []*Set {
	cache := &c.sets[entryOf(asWritten)]
	if *cache != nil {
		return *cache
	}
	e := &evaluator{File: f, asWritten: asWritten}
	e.fail(f.checkIsWhole(c))
	var sets []*Set
	if e.err == nil {
		sets = c.form.read(e, c)
	}
	if e.err != nil {
		sets = []*Set{{offset: f.offset(c.from), err: e.err}}
	}
	for _, s := range sets {
		s.file, s.candidate = f, c
		if s.err == nil && !asWritten {
			s.err = f.checkContext(c, s)
		}
	}
	*cache = append([]*Set{}, sets...)
	return sets
}

// setsOf returns those of the candidates that are no part of a condition which can be read.
func (f *File) setsOf(candidates []*candidate, least promise, asWritten bool) (sets []*Set) {
	for _, c := range candidates {
		isPart := c.within != nil && c.within.promise >= least && f.read(c.within, true)[0].err == nil
		if c.promise >= least && !isPart {
			sets = append(sets, f.read(c, asWritten)...)
		}
	}
	return sets
}
