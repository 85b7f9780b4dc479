package source

import (
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// stringForm is characters in quotes or in a list, and what is joined from those.
// By its value, such a string may turn out to be a class or an array.
type stringForm struct{}

func (stringForm) claim(w *walk, n *syntax.Node) *candidate {
	// A string that has a name is found where it is defined.
	if name := n.Ungrouped(); name.Kind == syntax.Name || name.Kind == syntax.Member && name.X.Kind == syntax.Name {
		return nil
	}
	t := w.textiness(n, 0)
	if !t.isText {
		return nil
	}
	return &candidate{promise: t.promise, inner: w.callsIn(n, nil)}
}

// callsIn lists the calls and similar nodes among n's operands that are not part of the string's value.
func (w *walk) callsIn(n *syntax.Node, calls []*syntax.Node) []*syntax.Node {
	switch {
	case n == nil:
	case n.Kind == syntax.Binary || n.Kind == syntax.Group || n.Kind == syntax.Unary:
		return w.callsIn(n.Y, w.callsIn(n.X, calls))
	case n.Kind == syntax.Call && w.Lang.Functions[w.MethodName(n)] == token.Join{} && w.textiness(n, 0).isText:
	case n.Kind == syntax.Call && n.X.Kind == syntax.Member && w.textiness(n.X.X, 0).isText:
		arguments := &syntax.Node{Span: n.Span, Kind: syntax.List, At: n.At}
		return append(w.callsIn(n.X.X, calls), arguments)
	case !w.textiness(n, 0).isText:
		return append(calls, n)
	}
	return calls
}

func (stringForm) read(e *evaluator, c *candidate) []*Set {
	t := e.evalText(c.node)
	if e.err != nil {
		return nil
	}
	if len(t.units) == 0 {
		e.failf(c.From, "the string is empty")
	}
	if t.isCollection || t.isJoined || e.isGivenAsList(c) {
		return []*Set{e.listed(c, t)}
	}
	repeated := firstRepeat(t.units)
	if hasEachByte(len(t.units)) && t.index(0) >= 0 && repeated >= 0 {
		return e.readStringArray(c, t)
	}
	shape, err := class.ShapeOf(token.TextOf(t.units))
	switch {
	case err != nil:
		e.failf(c.From, "%v", err)
	case shape != class.List:
		return e.readPatternString(c, t, shape)
	case repeated >= 0:
		e.failf(c.From, "the string repeats %q, so it is not a set", repeated)
	}
	s := e.listed(c, t)
	if class.DiffersAsInside(token.TextOf(t.units)) {
		s.limit = AsList
	}
	return []*Set{s}
}

// isGivenAsList reports whether c is a whole argument of a function such as strspn.
func (f *File) isGivenAsList(c *candidate) bool {
	open := f.Parent(c.From)
	isArgument := f.Is(open, "(") && f.Is(c.From-1, "(", ",", "=") && f.Is(c.To, ",", ")")
	return isArgument && f.IsIn(open-1, f.Lang.ListTakers)
}

// listed returns the set of t's characters.
func (e *evaluator) listed(c *candidate, t text) *Set {
	var bytes []byte
	for _, u := range t.units {
		if !u.IsCodePoint() {
			bytes = append(bytes, byte(u.Code))
		}
	}
	s := newSet(StringForm, e.Offset(c.From), byteset.Of(bytes...))
	hasWide := len(bytes) < len(t.units)
	s.widen(hasWide, hasWide)
	s.NarrowToPunctuation()
	s.isWritable = t.isWritable
	return s
}

// firstRepeat returns a character that comes twice, or -1.
func firstRepeat(units []token.Unit) rune {
	seen := map[rune]bool{}
	for _, u := range units {
		if seen[u.Code] {
			return u.Code
		}
		seen[u.Code] = true
	}
	return -1
}
