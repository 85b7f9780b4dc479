package source

import (
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// conditionForm is a test of one variable. Its members are found by trying each byte.
type conditionForm struct{}

func (conditionForm) claim(w *walk, n *syntax.Node) *candidate {
	if !w.isTest(n) || w.Is(n.From-1, "for") {
		return nil
	}
	return &candidate{promise: w.promiseOfTests(n.Span), inner: []*syntax.Node{n}}
}

// isTest reports whether n looks as if it is true or false.
func (w *walk) isTest(n *syntax.Node) bool {
	switch {
	case n == nil:
		return false
	case isComparison(n.Operator), isLogical(n.Operator), w.Lang.PatternOperators.Has(n.Operator):
		return true
	case n.Kind == syntax.Group, n.Operator == "!", n.Operator == "|", n.Operator == "&", n.Operator == "^":
		return w.isTest(n.Y) || w.isTest(n.X)
	}
	switch function, arguments := w.LibraryCall(n); function := function.(type) {
	case token.Test, token.Match:
		return true
	case token.Search:
		isFunction := len(arguments) == 0 || arguments[0].From > n.At
		maySearchText := isFunction || arguments[0].Kind == syntax.Group || w.textiness(arguments[0], 0).isText
		return maySearchText && !function.GivesIndex
	}
	return false
}

func (conditionForm) read(e *evaluator, c *candidate) []*Set {
	t := newTrial()
	s := e.tryEachByte(c.From, t, func() bool { return e.isTrue(c.node) })
	if !t.wasMet {
		e.failf(c.From, "the condition has no variable")
	}
	return []*Set{s}
}
