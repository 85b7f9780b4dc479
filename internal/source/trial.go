package source

import (
	"go/constant"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// A trial is a condition being tried on one byte after another.
type trial struct {
	variable   string // as it is written; "" until it is met
	isByte     bool   // it is known to be an unsigned byte
	inFunction bool
	value      value
	wasMet     bool

	variables map[*syntax.Node]bool // which nodes are the variable
	literals  map[*syntax.Node]value

	// Where a character is a string of one, the variable cannot be both.
	isText, isNumber bool
	isWide           bool // the value is no byte
	isASCIIOnly      bool // what it does above 0x7F hangs on a locale or an encoding
	hasWideConstant  bool // it tells apart code points that are no byte
}

// inTrial returns the value of the variable or of a literal, and nil for any other node.
func (e *evaluator) inTrial(n *syntax.Node) value {
	t := e.trial
	switch n.Kind {
	case syntax.Literal, syntax.String:
		if t.literals[n] == nil {
			outside := *e
			outside.trial = nil
			t.literals[n] = outside.eval(n)
			e.fail(outside.err)
		}
		return t.literals[n]
	case syntax.Name, syntax.Member, syntax.Entry, syntax.Unary, syntax.Call:
		if e.isVariable(n) {
			t.wasMet = true
			return t.value
		}
	}
	return nil
}

// isVariable reports whether n is what the condition is about: the first operand
// met that the file gives no value, such as c, *p or s[i].
func (e *evaluator) isVariable(n *syntax.Node) bool {
	t := e.trial
	if e.locals != nil {
		return false
	}
	is, isKnown := t.variables[n]
	if !isKnown && e.isOperandLike(n) {
		if t.variable == "" && !e.hasValue(n) {
			t.variable = e.Written(n.Span)
		}
		is = e.Written(n.Span) == t.variable
	}
	if !isKnown {
		t.variables[n] = is
	}
	return is
}

// isOperandLike allows only what gives the same value each time.
func (f *File) isOperandLike(n *syntax.Node) bool {
	const mostTokens = 16
	isCharAt := n.Kind == syntax.Call && f.Lang.CharAt.Has(f.LastName(n)) && !f.Is(n.At+1, "0", ")")
	switch {
	case n.Len() > mostTokens:
		return false
	case n.Kind == syntax.Unary:
		return n.Operator == "*" && f.isOperandLike(n.X.Ungrouped())
	case n.Kind == syntax.Member:
		return f.isOperandLike(n.X) && !f.Lang.Properties.Has(f.MethodName(n))
	case n.Kind == syntax.Entry || isCharAt:
		for i := n.At + 1; i < n.To-1; i++ {
			if f.Kind(i) == token.Opening || f.Assigns(i) {
				return false
			}
		}
		return f.isOperandLike(n.X)
	}
	return n.Kind == syntax.Name
}

func (e *evaluator) hasValue(n *syntax.Node) bool {
	probe := evaluator{reading: e.reading, asWritten: true, depth: e.depth, site: e.site}
	probe.eval(n)
	return probe.err == nil
}

func (e *evaluator) usedAsNumber(at int, v number) {
	if v.isVariable {
		e.trial.isNumber = true
		e.checkUse(at)
	}
}

func (e *evaluator) usedAsText(at int, v number) {
	if v.isVariable {
		e.trial.isText = true
		e.checkUse(at)
	}
}

func (e *evaluator) checkUse(at int) {
	if e.Lang.CharsAreStrings && e.trial.isText && e.trial.isNumber {
		e.failf(at, "the variable is used both as a string and as a number")
	}
}

// comparedWith notes what v is compared with.
func (e *evaluator) comparedWith(at int, v, other number) {
	if constant.BitLen(other.n) > 8 && !other.isVariable && !e.trial.isWide {
		e.trial.hasWideConstant = true
	}
	switch {
	case other.isVariable:
	case v.isVariable && other.isChar:
		e.usedAsText(at, v)
	case v.isVariable:
		e.usedAsNumber(at, v)
	case e.Lang.CharsAreStrings && v.isChar != other.isChar:
		e.failf(at, "a string is compared with a number")
	}
}

// variableType is the language's, if that holds n.
func (f *File) variableType(n constant.Value) token.IntType {
	switch {
	case f.Lang.Variable.Holds(n):
		return f.Lang.Variable
	case constant.Sign(n) < 0:
		return token.Int32
	}
	return token.Uint32
}

// tryEachByte finds the bytes for which a test holds.
//
// Unless the variable is known to be an unsigned byte, it may be signed, or a code
// point. The bytes above 0x7F then count only if every such reading agrees.
func (e *evaluator) tryEachByte(c *candidate, t *trial, holds func() bool) *Set {
	t.variables, t.literals = map[*syntax.Node]bool{}, map[*syntax.Node]value{}
	e.trial = t
	try := func(n int) bool {
		v := integer(n)
		v.typ, v.isVariable = e.variableType(v.n), true
		t.value, t.isWide = v, n > 0xff
		return e.err == nil && holds()
	}
	members := byteset.Where(func(b byte) bool { return b < utf8.RuneSelf && try(int(b)) })
	if e.err != nil {
		return &Set{}
	}
	high := byteset.Where(func(b byte) bool { return b >= utf8.RuneSelf && try(int(b)) })
	isSure := t.isByte
	if !t.isByte && (high == codec.Set{} || high == byteset.High) {
		hasHigh := high == byteset.High
		isSure = !t.hasWideConstant && try(0x100) == hasHigh && try(unicode.MaxRune) == hasHigh
		for n := -utf8.RuneSelf; n < 0 && isSure && e.Lang.BytesMayBeSigned; n++ {
			isSure = try(n) == hasHigh
		}
	}
	isSure = isSure && e.err == nil && !t.isASCIIOnly
	if e.steps <= maxSteps { // any other refusal was of a byte above 0x7F
		e.err = nil
	}
	s := newSet("condition", e.Offset(c.From), members.Union(high), !isSure)
	s.advise = inWords("make the condition hold for %s", "make the condition fail for %s")
	s.variable = t.variable + " "
	return s
}
