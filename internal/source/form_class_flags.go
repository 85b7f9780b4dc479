package source

import (
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// flagLabels are the names that a call may give the argument with its flags.
const flagLabels token.Words = "flags options option"

// readCall sets in p what is known from the call that takes it.
func (e *evaluator) readCall(p *class.Pattern, call *syntax.Node) {
	function, arguments := e.LibraryCall(call)
	takes := function.(token.Pattern)
	p.HasKnownEngine, p.IsPOSIX, p.HasStrictDollar = true, takes.IsPOSIX, takes.HasStrictDollar
	p.MatchesAll = takes.MatchesAll && !e.mayBeOwnFunction(call.At-1)
	pattern := arguments[takes.At]
	for i, argument := range arguments {
		label := ""
		if argument.From > call.At { // and so is not a receiver
			label = e.Label(argument)
		}
		areFlags := flagLabels.Has(label) || label == "" && i == takes.FlagsAt && i > 0
		isSpread := e.Is(argument.From, e.Lang.Spread, "**") && takes.FlagsAt > 0
		switch {
		case isSpread, argument == pattern && label != "" && label != "pattern":
			e.failf(argument.From, "cannot tell which argument has the flags")
		case areFlags && pattern.Kind == syntax.Regexp:
			e.failf(argument.From, "these flags may replace those of the literal")
		case areFlags:
			e.readFlags(p, argument)
		}
	}
}

// readFlags reads letters in a string, the library's constants, sums and lists of flags, and the file's
// constants that stand for flags.
func (e *evaluator) readFlags(p *class.Pattern, n *syntax.Node) {
	e.spend(n.From, 1)
	n = n.Ungrouped()
	name := e.OwnName(n)
	function, _ := e.LibraryCall(n)
	_, isListCall := function.(token.List)
	lacksType := n.Len() == 2 && e.Is(n.From, ".") // as in .caseInsensitive
	isLibraryName := n.Kind == syntax.Member || n.Kind == syntax.Name && len(name) > 1 || lacksType
	switch {
	case e.err != nil, n.Len() == 1 && e.Is(n.From, "0"):
	case n.Kind == syntax.Binary && (n.Operator == "|" || n.Operator == "+"):
		e.readFlags(p, n.X)
		e.readFlags(p, n.Y)
	case n.Kind == syntax.List || isListCall:
		for _, item := range e.Arguments(n) {
			e.readInnerFlags(p, item)
		}
	case e.Named(name) != nil:
		if d := e.definition(name, n.At); d != nil {
			e.readInnerFlags(p, e.Expression(d))
		}
	case n.Kind == syntax.String:
		p.SetFlags(token.TextOf(e.evalText(n).units))
	case isLibraryName:
		p.SetFlag(e.Spelling(n.To - 1))
	default:
		e.failf(n.From, "cannot read these flags")
	}
}

// readInnerFlags bounds the recursion through brackets and names.
func (e *evaluator) readInnerFlags(p *class.Pattern, n *syntax.Node) {
	nested(e, n, func(n *syntax.Node) value {
		e.readFlags(p, n)
		return nil
	})
}

// mayHaveFlags reports whether more than a string follows a pattern, in or after the call of an unknown function.
func (f *File) mayHaveFlags(c *candidate) bool {
	open := f.Parent(c.From)
	if !f.Is(open, "(") || !f.EndsOperand(open-1) {
		return f.Is(c.To, ".")
	}
	hasMore := f.Is(c.To, ",") && c.To+1 < f.Partner(open)
	isOnlyText := f.Kind(c.To+1) == token.String && c.To+2 == f.Partner(open) && !f.Is(c.To+1, `"i"`, `'i'`)
	return hasMore && !isOnlyText || f.Is(f.Skip(open), ".")
}
