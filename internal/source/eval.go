package source

import (
	"go/constant"
	gotoken "go/token"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// An evaluator evaluates expressions exactly. It keeps its first refusal in err. Its results after that
// are meaningless.
type evaluator struct {
	*reading
	asWritten bool
	err       error
	depth     int
	site      int                // where the outermost macro is used; 0 outside any
	current   *syntax.Definition // whose value is being worked out
	trial     *trial             // set while a condition is tried on a byte
	locals    map[string]value
}

// inner returns an evaluator for the value or the body of d, which is used at token use.
func (e *evaluator) inner(d *syntax.Definition, use int) *evaluator {
	inner := &evaluator{reading: e.reading, asWritten: e.asWritten, depth: e.depth + 1, current: d}
	if d.IsMacro {
		inner.site = use
		if e.IsInDirective(use) {
			inner.site = e.site
		}
	}
	return inner
}

func (e *evaluator) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *evaluator) failf(at int, format string, args ...any) value {
	if e.err == nil {
		e.err = e.refusef(at, otherWays, format, args...)
	}
	return nil
}

// spend counts work against the limit.
func (e *evaluator) spend(at, steps int) {
	e.budget.spend(steps)
	if e.budget.isSpent() {
		e.failf(at, "%w", ErrTooManySteps)
	}
}

func (e *evaluator) eval(n *syntax.Node) value {
	e.spend(n.From, 1)
	if e.err != nil {
		return nil
	}
	if e.trial != nil {
		if v := e.inTrial(n); v != nil {
			return v
		}
	}
	switch n.Kind {
	case syntax.Literal:
		return e.literal(n.At)
	case syntax.String:
		return e.string(n)
	case syntax.Name, syntax.Member:
		return e.name(n)
	case syntax.Group:
		return e.eval(n.X)
	case syntax.Unary:
		return e.unary(n)
	case syntax.Binary:
		return e.binary(n)
	case syntax.Ternary:
		return e.ternary(n)
	case syntax.Cast:
		return e.cast(n)
	case syntax.Call:
		return nested(e, n, e.call)
	case syntax.List:
		return nested(e, n, e.list)
	}
	if e.isComprehension(n) {
		return nested(e, n, e.comprehension)
	}
	return e.unreadable(n)
}

func (e *evaluator) unreadable(n *syntax.Node) value {
	switch {
	case n.Kind == syntax.TooDeep:
		return e.failf(n.At, "%w", errTooDeep)
	case e.Kind(n.At) == token.Directive:
		return e.failf(n.At, "there is a preprocessor directive inside the set")
	case n.Kind == syntax.Call:
		return e.failf(n.From, "cannot read the macro or call %.40s", e.Written(n.X.Span))
	case n.Height >= syntax.MaxHeight:
		return e.failf(n.From, "the expression has more than the limit of %d operators", syntax.MaxHeight)
	}
	return e.failOn(n.At)
}

// failOn refuses a token that has no meaning in its place.
func (e *evaluator) failOn(i int) value { return e.failf(i, "cannot read %s here", e.quoted(i)) }

// nested calls eval one level deeper, and so bounds the recursion through brackets and names.
func nested[T any](e *evaluator, n *syntax.Node, eval func(*syntax.Node) T) (v T) {
	if e.depth > token.MaxNesting {
		e.failf(n.From, "%w", errTooDeep)
		return v
	}
	e.depth++
	v = eval(n)
	e.depth--
	return v
}

func (e *evaluator) ternary(n *syntax.Node) value {
	test, yes, no := e.isTrue(n.X), e.eval(n.Y), e.eval(n.Z)
	_, yesIsTruth := yes.(truth)
	_, noIsTruth := no.(truth)
	yesNumber, yesIsNumber := yes.(number)
	noNumber, noIsNumber := no.(number)
	areAlike := yesIsTruth && noIsTruth || yesIsNumber && noIsNumber && yesNumber.typ == noNumber.typ
	if e.trial == nil || !areAlike {
		return e.unreadable(n)
	}
	if test {
		return yes
	}
	return no
}

func (e *evaluator) isTrue(n *syntax.Node) bool { return e.asTruth(n.From, e.eval(n)) }

func (e *evaluator) asTruth(at int, v value) bool {
	switch v := v.(type) {
	case truth:
		return bool(v)
	case number:
		mayBeString := v.isVariable && e.Lang.CharsAreStrings
		if e.Lang.ZeroIsFalse && !mayBeString && v.typ.Holds(v.n) {
			return constant.Sign(v.n) != 0
		}
	}
	e.failf(at, "this is neither true nor false")
	return false
}

func comparison(operator string) (op gotoken.Token, ok bool) {
	switch operator {
	case "==":
		return gotoken.EQL, true
	case "!=":
		return gotoken.NEQ, true
	case "<":
		return gotoken.LSS, true
	case "<=":
		return gotoken.LEQ, true
	case ">":
		return gotoken.GTR, true
	case ">=":
		return gotoken.GEQ, true
	}
	return gotoken.ILLEGAL, false
}

func isComparison(operator string) bool {
	_, ok := comparison(operator)
	return ok || operator == "in" || operator == "not in"
}

func isLogical(operator string) bool { return operator == "&&" || operator == "||" }

func (e *evaluator) binary(n *syntax.Node) value {
	switch compares := isComparison(n.Operator); {
	case e.trial == nil && (compares || isLogical(n.Operator)):
		return e.unreadable(n)
	case isLogical(n.Operator):
		// Both sides are always evaluated, so that nothing unknown can hide in either.
		x, y := e.isTrue(n.X), e.isTrue(n.Y)
		return either(n.Operator == "||", truth(x), truth(y))
	case compares && e.Lang.ChainsComparisons && n.X.Kind == syntax.Binary && isComparison(n.X.Operator):
		earlier := e.isTrue(n.X)
		return truth(e.compare(n, e.eval(n.X.Y), e.eval(n.Y)) && earlier)
	case compares:
		return truth(e.compare(n, e.eval(n.X), e.eval(n.Y)))
	case n.Operator == "..=" || n.Operator == "..":
		return e.interval(n)
	}
	x, y := e.asCollection(e.eval(n.X)), e.asCollection(e.eval(n.Y))
	switch x := x.(type) {
	case text:
		if _, isNumber := y.(number); isNumber && x.isCollection && e.Lang.AddsRanges { // one more character
			y = text{units: []token.Unit{e.item(n.Y)}, isCollection: true}
		}
		if y, ok := y.(text); ok {
			return e.combine(n.At, n.Operator, x, y)
		}
	case truth:
		if y, ok := y.(truth); ok && (n.Operator == "|" || n.Operator == "&") && !e.Lang.TruthsAreNumbers {
			return either(n.Operator == "|", x, y)
		}
	case number:
		if y, ok := y.(number); ok {
			return e.arithmetic(n.At, n.Operator, x, y)
		}
	}
	return e.unreadable(n)
}

// either evaluates x || y if oneIsEnough is true, and otherwise x && y.
func either(oneIsEnough bool, x, y truth) truth {
	if oneIsEnough {
		return x || y
	}
	return x && y
}

func (e *evaluator) unary(n *syntax.Node) value {
	switch {
	case n.Operator == "new", e.Lang.HasBorrows && (n.Operator == "&" || n.Operator == "*"):
		return e.eval(n.X)
	case n.Operator == "!" && !e.Lang.NotIsComplement:
		return truth(!e.isTrue(n.X))
	}
	switch x := e.eval(n.X).(type) {
	case truth:
		if n.Operator == "!" {
			return !x
		}
	case number:
		switch n.Operator {
		case "-", "+":
			zero := integer(0)
			zero.typ = x.typ
			return e.arithmetic(n.At, n.Operator, zero, x)
		case "~", "!", "^":
			return e.complement(n.At, x)
		}
	}
	return e.unreadable(n)
}

func (e *evaluator) compare(n *syntax.Node, x, y value) bool {
	op, isPlain := comparison(n.Operator)
	if !isPlain {
		isIn := e.search(n.At, y, x) >= 0
		return isIn == (n.Operator == "in")
	}
	if x, ok := x.(truth); ok && (op == gotoken.EQL || op == gotoken.NEQ) {
		other, isTruth := y.(truth)
		// A test that may return any number other than 0 can only be compared with 0.
		if zero, isNumber := y.(number); !isTruth && (!isNumber || zero.small() != 0 || !e.Lang.TruthsAreNumbers) {
			e.unreadable(n)
		}
		return (x == other) == (op == gotoken.EQL)
	}
	return e.compareNumbers(n.At, e.scalar(n.At, x), op, e.scalar(n.At, y))
}

func (e *evaluator) compareNumbers(at int, x number, op gotoken.Token, y number) bool {
	if common := e.commonType(x.typ, y.typ); e.Lang.IntBits > 0 && (!common.Holds(x.n) || !common.Holds(y.n)) {
		e.failOnWidth(at)
	}
	e.comparedWith(at, x, y)
	e.comparedWith(at, y, x)
	return constant.Compare(x.n, op, y.n)
}

func (e *evaluator) interval(n *syntax.Node) value {
	first, last := e.scalar(n.At, e.eval(n.X)), e.scalar(n.At, e.eval(n.Y))
	if n.Operator == ".." {
		last.n = constant.BinaryOp(last.n, gotoken.SUB, constant.MakeInt64(1))
	}
	return interval{first, last}
}

// scalar returns v's number, or the code of its only character.
func (e *evaluator) scalar(at int, v value) number {
	t, isText := v.(text)
	if !isText {
		return e.asNumber(at, v)
	}
	if len(t.units) != 1 || t.isCollection || !e.Lang.CharsAreStrings && !e.Lang.ComparesStrings {
		e.failf(at, "expected one character here")
		return integer(0)
	}
	char := integer(int(t.units[0].Code))
	char.isChar = true
	return char
}
