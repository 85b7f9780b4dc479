package source

import (
	"unicode"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// A trial is a condition being tried on one byte after another.
type trial struct {
	variable string        // as it is written; "" until it is met
	typ      token.IntType // of the variable, if that is known
	value    value
	wasMet   bool

	variables map[*syntax.Node]bool // which nodes are the variable
	literals  map[*syntax.Node]value

	// findsNUL and knowsUnicode are the tokens of calls that take characters which the code does not show, or 0.
	findsNUL, knowsUnicode int

	// Where a character is a string of one, the variable cannot be both.
	isText, isNumber bool

	// The fields below serve the characters beyond ASCII.
	wideConstants     map[int]bool // the code points past 0xFF that the code names
	computes          bool         // the code does more with numbers than compare them
	listsWide         bool         // the code searches a string that has such characters
	guesses, wasAsked bool         // see guess
}

func newTrial() *trial {
	return &trial{
		variables: map[*syntax.Node]bool{}, literals: map[*syntax.Node]value{},
		wideConstants: map[int]bool{},
	}
}

// guess answers a question that depends on a locale or an encoding.
// The value is then tried again, with the other answer.
func (t *trial) guess() bool {
	t.wasAsked = true
	return t.guesses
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

func (e *evaluator) noteComputing() {
	if e.trial != nil {
		e.trial.computes = true
	}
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
	if other.small() > unicode.MaxLatin1 && !other.isVariable && e.trial.wideConstants != nil {
		e.trial.wideConstants[other.small()] = true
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
