package source

import (
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// conditionForm is a test of one variable. Its members are found by trying each byte.
type conditionForm struct{}

func (conditionForm) claim(w *walk, n *syntax.Node) *candidate {
	if !w.isTest(n) && !w.isBodyOfTest(n) || w.Is(n.From-1, "for") {
		return nil
	}
	return &candidate{promise: w.promiseOfTests(n.Span), inner: []*syntax.Node{n}}
}

// isTest reports whether n looks as if it is true or false.
func (w *walk) isTest(n *syntax.Node) bool {
	switch {
	case n == nil:
		return false
	case isComparison(n.Operator), isLogical(n.Operator), n.Operator == "or", n.Operator == "and":
		return true
	case n.Kind == syntax.Group, n.Operator == "!", n.Operator == "|", n.Operator == "&", n.Operator == "^":
		return w.isTest(n.Y) || w.isTest(n.X)
	}
	switch function, arguments := w.LibraryCall(n); function := function.(type) {
	case token.Test, token.Match:
		return true
	case token.Search:
		isFunction := len(arguments) == 0 || arguments[0].From > n.At
		return !function.GivesIndex && (isFunction || arguments[0].Kind == syntax.Group || w.textiness(arguments[0], 0).isText)
	}
	return false
}

// isBodyOfTest knows the calls and the ?: that are a test only as the whole of a function.
func (f *File) isBodyOfTest(n *syntax.Node) bool {
	inner := n.Ungrouped()
	if inner.Kind == syntax.Unary && inner.Operator == "!" {
		inner = inner.X.Ungrouped()
	}
	switch {
	case inner.Kind == syntax.Ternary && inner.Y.Len() == 1 && inner.Z.Len() == 1 && f.Is(inner.Y.From, "0", "1", "true", "false"):
	case inner.Kind == syntax.Call && f.Named(f.LastName(inner)) != nil && f.Is(n.From-1, "return", "{", "=>", "=", ")"):
	default:
		return false
	}
	d := f.DefinitionOf(n)
	return d != nil && d.Function != nil && len(d.Function.Parameters) == 1
}

func (conditionForm) read(e *evaluator, c *candidate) []*Set {
	t := &trial{}
	// A function of one parameter is a test of that, whatever else it names.
	if d := e.DefinitionOf(c.node); d != nil && d.Function != nil && len(d.Function.Parameters) == 1 {
		parameter := d.Function.Parameters[0]
		name := e.ParameterName(parameter)
		typ := e.TypeIn(parameter, name)
		isKnown := typ.Certainty == syntax.Known
		hasMethods := e.Lang.CharsAreStrings || !e.Lang.TypeFirst && !e.Lang.ComparesStrings
		if name > 0 && (isKnown || hasMethods || !e.Is(e.firstUse(c.Span, name)+1, "[", ".")) {
			t.variable, t.inFunction = e.Spelling(name), true
			t.isByte = isKnown && typ.IntType == token.Uint8 && !d.IsMacro
		}
	}
	s := e.tryEachByte(c, t, func() bool { return e.isTrue(c.node) })
	if !t.wasMet {
		e.failf(c.From, "the condition has no variable")
	}
	return []*Set{s}
}

func (f *File) firstUse(s token.Span, name int) int {
	for i := s.From; i < s.To; i++ {
		if f.Spelling(i) == f.Spelling(name) {
			return i
		}
	}
	return 0
}
