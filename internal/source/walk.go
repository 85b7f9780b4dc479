package source

import (
	"slices"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// A form is one way to write a set.
type form interface {
	// read returns the candidate's sets. It refuses through e.
	read(e *evaluator, c *candidate) []*Set
}

// An expressionForm is a form that is an expression. To add a form, write its file and list it in forms.
type expressionForm interface {
	form
	// claim returns a candidate if n looks as if it has this form, or else nil.
	claim(w *walk, n *syntax.Node) *candidate
}

// forms are asked in this order.
var forms = []expressionForm{labelsForm{}, conditionForm{}, chainForm{}, arrayForm{}, classForm{}, stringForm{}}

// A promise rates how much a candidate looks as if someone meant it as a set.
type promise int

const (
	faint  promise = iota // such as any word in quotes
	weak                  // such as a test for one character
	strong                // worth reading without being asked to
)

// A candidate is what a form has claimed.
type candidate struct {
	token.Span
	// start is where its own text starts, if that is not From: the pattern in a call, or a function's name.
	start    int
	form     form
	node     *syntax.Node
	run      *labelRun          // of labelsForm
	function *syntax.Definition // of functionForm
	promise  promise
	isInTest bool
	// inner are the expressions in it that may be other sets.
	inner []*syntax.Node
}

func (c *candidate) isCondition() bool { return c.form == conditionForm{} }

// A walk goes over a file once, and offers each expression to the forms.
type walk struct {
	*reading
	isWanted   func(*candidate) bool
	candidates []*candidate

	depth       int
	within      *candidate // the condition that the walk is in
	noArmBefore int        // a token up to which no arm of a match starts
	textinesses map[*syntax.Definition]textiness
	evidences   map[*syntax.Definition]int
}

// find lists the candidates that are wanted, in the file's order.
func (r *reading) find(isWanted func(*candidate) bool) []*candidate {
	w := walk{
		reading: r, isWanted: isWanted, textinesses: map[*syntax.Definition]textiness{},
		evidences: map[*syntax.Definition]int{},
	}
	for _, d := range r.Definitions {
		if c := r.asFunction(d); c != nil && r.Body(d).Unread == 0 {
			c.promise = promiseOfEvidence(w.evidenceOfBody(d, 0))
			w.add(c)
		}
	}
	w.over(r.All())
	slices.SortStableFunc(w.candidates, func(a, b *candidate) int { return a.start - b.start })
	return w.candidates
}

// add keeps a candidate. It counts the candidate's size as work, so that the limit of steps bounds memory too.
func (w *walk) add(c *candidate) {
	const stepsPerCandidate = 100
	if w.isWanted(c) && !w.budget.isSpent() {
		w.budget.spend(stepsPerCandidate)
		w.candidates = append(w.candidates, c)
	}
}

// over parses one expression after another, and skips the tokens between them.
func (w *walk) over(s token.Span) {
	if w.depth > token.MaxNesting {
		w.addTooDeep(s)
		return
	}
	w.depth++
	for i := s.From; i < s.To; {
		if w.Kind(i) == token.Directive {
			w.overMacro(i)
			i = w.Skip(i)
			continue
		}
		n := w.Parse(token.Between(i, s.To))
		if n == nil {
			i = w.passOver(i)
			continue
		}
		i = max(i+1, w.visit(n))
	}
	w.depth--
}

// addTooDeep leaves a mark for a pin to find, so that its refusal names the limit.
func (w *walk) addTooDeep(s token.Span) {
	n := &syntax.Node{Span: s, Kind: syntax.TooDeep, At: s.From}
	w.add(&candidate{Span: s, start: s.From, node: n, form: stringForm{}})
}

func (w *walk) overMacro(directive int) {
	if d := w.DefinitionAt(directive + 1); d != nil && d.IsMacro {
		w.over(d.Value)
	}
}

// passOver skips a token that starts no expression, and returns the next. It skips a closure's |x| whole,
// because that would look like an operand between two operators.
func (w *walk) passOver(i int) int {
	const mostTokens = 12
	if w.Lang.HasClosureBars && w.Is(i, "|") && w.Kind(i+1) != token.Char {
		if bar := w.Find(token.Between(i+1, min(i+mostTokens, w.Partner(w.Parent(i)))), "|"); bar > 0 {
			return bar + 1
		}
	}
	return i + 1
}

// visit offers n to the forms, and if none claims it, its parts. It returns the token at which the walk continues.
func (w *walk) visit(n *syntax.Node) (next int) {
	if n == nil {
		return 0
	}
	if n.Kind == syntax.TooDeep {
		w.addTooDeep(n.Span)
	}
	for _, form := range forms {
		if c := form.claim(w, n); c != nil {
			c.form, c.node, c.isInTest = form, n, w.within != nil
			c.start = max(c.start, n.From)
			c.Span = token.Between(n.From, max(c.To, n.To))
			w.keep(c)
			return c.To
		}
	}
	w.visitParts(n)
	return n.To
}

func (w *walk) keep(c *candidate) {
	outer := w.within
	isOperand := c.isCondition() && outer != nil && w.isOperandOf(c, outer)
	if !isOperand {
		w.add(c)
	}
	if c.isCondition() && !isOperand {
		w.within = c
	}
	for _, n := range c.inner {
		w.visitParts(n)
	}
	w.within = outer
}

// isOperandOf reports whether only parentheses separate c from the condition around it.
func (w *walk) isOperandOf(c, outer *candidate) bool {
	for open := w.Parent(c.From); open >= outer.From; open = w.Parent(open) {
		if !w.Is(open, "(") || w.EndsOperand(open-1) && open > outer.From {
			return false
		}
	}
	return true
}

func (w *walk) visitParts(n *syntax.Node) {
	// A form that does not claim a + b + c does not claim a + b either.
	for n.Kind == syntax.Binary && n.X.Kind == syntax.Binary && n.X.Operator == n.Operator {
		w.visit(n.Y)
		n = n.X
	}
	w.visit(n.X)
	w.visit(n.Y)
	w.visit(n.Z)
	if n.HasBrackets() {
		w.over(w.Inside(n.At))
	}
}
