package source

import (
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// A textiness says whether an expression is made of strings, and how promising they are. The expression
// need not be readable, so "abc".upper() is refused rather than read as "abc".
type textiness struct {
	isText bool
	promise
}

func (t textiness) or(u textiness) textiness {
	return textiness{t.isText || u.isText, max(t.promise, u.promise)}
}

const textOperators token.Words = "+ . ++ | - & ^ * % <<"

func (w *walk) textiness(n *syntax.Node, depth int) (t textiness) {
	if n == nil || depth > token.MaxNesting {
		return t
	}
	switch n.Kind {
	case syntax.String:
		for i := n.From; i < n.To; i++ {
			if w.Kind(i) == token.String {
				t = t.or(textiness{true, w.promiseOfString(i)})
			}
		}
	case syntax.Binary, syntax.Unknown:
		if w.isComprehension(n) && w.Lang.Functions[w.Spelling(n.From)] == (token.Chr{}) || w.isSumOfRanges(n) {
			return textiness{true, strong}
		}
		if textOperators.Has(n.Operator) {
			return w.textiness(n.X, depth).or(w.textiness(n.Y, depth))
		}
	case syntax.Group, syntax.Cast:
		return w.textiness(n.X, depth)
	case syntax.Unary:
		if isNewOrAddress(n) {
			return w.textiness(n.X, depth)
		}
	case syntax.List:
		return w.textinessOfList(n)
	case syntax.Name, syntax.Member:
		return w.textinessOfName(n, depth)
	case syntax.Call:
		return w.textinessOfCall(n, depth)
	}
	return t
}

func (w *walk) textinessOfName(n *syntax.Node, depth int) textiness {
	if _, ok := w.libraryString(n); ok {
		return textiness{true, strong}
	}
	if n.Kind == syntax.Member && n.X.Kind != syntax.Name && !w.onlyLooks(n) {
		return w.textiness(n.X, depth)
	}
	d := w.meaningOf(w.OwnName(n), n.At)
	if d == nil || d.Function != nil || d.Name == n.At {
		return textiness{}
	}
	if _, isKnown := w.textinesses[d]; !isKnown {
		w.textinesses[d] = textiness{} // for a name that leads back to itself
		w.textinesses[d] = w.textiness(w.Expression(d), depth+1)
	}
	return w.textinesses[d]
}

// onlyLooks reports whether n is a member, or a call of one, that does not derive another string from its receiver.
func (f *File) onlyLooks(n *syntax.Node) bool {
	name := f.MethodName(n)
	return f.Lang.Readers.Has(name) || f.Lang.Iterators.Has(name) || f.Lang.CharAt.Has(f.LastName(n))
}

func (w *walk) textinessOfCall(n *syntax.Node, depth int) textiness {
	function, arguments := w.LibraryCall(n)
	switch function.(type) {
	case token.List:
		return w.textinessOfList(n)
	case token.Chr:
		return textiness{isText: true}
	case token.Join:
		return w.textiness(arguments[len(arguments)-1], depth+1)
	case token.Wrapper, token.SetOperator:
		if isMethod := len(arguments) > 0 && arguments[0].From < n.At; isMethod || len(arguments) == 1 {
			return w.textiness(arguments[0], depth+1)
		}
	case nil:
		// Any other method of a literal may derive another string from it.
		if n.X.Kind == syntax.Member && n.X.X.Kind != syntax.Name && n.X.X.Kind != syntax.Member && !w.onlyLooks(n) {
			return w.textiness(n.X.X, depth)
		}
	}
	return textiness{}
}

func (f *File) textinessOfList(n *syntax.Node) textiness {
	first := n.At + 1
	isTuple := n.Kind == syntax.List && f.Is(n.At, "(")
	isListed := f.isCharacter(first) && f.Is(first+1, ",") && f.isCharacter(first+2)
	switch f.Lang.Functions[f.Spelling(first)].(type) {
	case token.Chr, token.Code:
		isListed = f.Is(first+1, "(") && f.Is(f.Skip(first+1), ",", "for")
	}
	if isListed && (!isTuple || f.Lang.HasTuples) && !f.holdsArms(n.At) {
		return textiness{true, strong}
	}
	return textiness{}
}

// isSumOfRanges matches ('a'..'z') + x and x + ('a'..'z').
func (f *File) isSumOfRanges(n *syntax.Node) bool {
	isSum := f.Lang.AddsRanges && n.Kind == syntax.Binary && n.Operator == "+"
	return isSum && (f.isRangeOfCharacters(n.X) || f.isRangeOfCharacters(n.Y))
}

// isRangeOfCharacters matches ('a'..'z').
func (f *File) isRangeOfCharacters(n *syntax.Node) bool {
	n = n.Ungrouped()
	return n.Operator == "..=" && f.Kind(n.From) == token.Char
}
