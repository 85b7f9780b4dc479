package source

import (
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// chainForm is an AsciiSet of the crate percent-encoding. Its members are the bytes that it escapes, which
// include every byte above 0x7F.
type chainForm struct{}

const chainMethods token.Words = "add remove union complement"

// withoutReference returns the x of &x.
func withoutReference(n *syntax.Node) *syntax.Node {
	n = n.Ungrouped()
	if n.Kind == syntax.Unary && (n.Operator == "&" || n.Operator == "*") {
		return n.X.Ungrouped()
	}
	return n
}

func (chainForm) claim(w *walk, n *syntax.Node) *candidate {
	if w.Lang.Chains == nil {
		return nil
	}
	link := withoutReference(n)
	takesCharOrNothing := w.Kind(link.At+1) == token.Char || w.Is(link.At+1, ")")
	endsInLink := link.Kind == syntax.Call && chainMethods.Has(w.LastName(link)) && takesCharOrNothing
	d := w.LastBefore(n.From)
	if endsInLink || d != nil && d.Value.From == n.From && w.Has(d.Head, w.Lang.ChainType) {
		return &candidate{promise: strong}
	}
	return nil
}

func (chainForm) read(e *evaluator, c *candidate) []*Set {
	s := newSet(ChainForm, e.Offset(c.From), e.chain(c.node).Union(byteset.High))
	const always = "an AsciiSet always escapes the bytes above 0x7F: give --allow %x80-FF"
	s.hidden = []class.Hidden{{Members: byteset.High, Advice: always}}
	return []*Set{s}
}

// chain returns the bytes of ASCII that an AsciiSet has.
func (e *evaluator) chain(n *syntax.Node) (members codec.Set) {
	n = withoutReference(n)
	e.spend(n.From, 1)
	switch {
	case e.err != nil:
		return members
	case n.IsNamed():
		return e.namedChain(n)
	case n.Kind != syntax.Call || n.X.Kind != syntax.Member:
		e.unreadable(n)
		return members
	}
	members, arguments := e.chain(n.X.X), e.Arguments(n)
	switch method := e.LastName(n); {
	case method == "complement" && len(arguments) == 0:
		return byteset.ASCII.Minus(members)
	case method == "union" && len(arguments) == 1:
		return members.Union(nested(e, arguments[0], e.chain))
	case method == "add" && len(arguments) == 1:
		return members.Union(e.asciiByte(arguments[0]))
	case method == "remove" && len(arguments) == 1:
		return members.Minus(e.asciiByte(arguments[0]))
	}
	e.failf(n.X.At, "cannot read the method %s", e.quoted(n.X.At))
	return members
}

func (e *evaluator) asciiByte(n *syntax.Node) codec.Set {
	b := e.asNumber(n.From, e.eval(n))
	if !b.isASCII() {
		e.failf(n.From, "expected a byte of ASCII here")
	}
	return byteset.Of(byte(b.small()))
}

func (e *evaluator) namedChain(n *syntax.Node) (members codec.Set) {
	name := e.OwnName(n)
	if e.Named(name) != nil {
		d := e.definition(name, n.At)
		if d == nil || d.Function != nil {
			e.unreadable(n)
			return members
		}
		return nested(e, e.Expression(d), e.chain)
	}
	members, isKnown := e.Lang.Chains[strings.TrimPrefix(e.Written(n.Span), e.Lang.ChainCrate+"::")]
	usesCrate := e.Spelled(e.Lang.ChainCrate) != nil || e.Spelled(e.Lang.ChainType) != nil
	uses := e.Spelled(e.Spelling(n.At))
	e.spend(n.From, len(uses))
	isRenamed := slices.ContainsFunc(uses, func(use int32) bool { return e.Is(int(use)-1, "as") })
	if !isKnown || !usesCrate || isRenamed {
		e.failf(n.From, "%.40s is not a constant of this file", e.Written(n.Span))
	}
	return members
}
