package source

import (
	"go/constant"
	gotoken "go/token"
)

type valueKind uint8

const (
	noValue valueKind = iota // after a refusal
	numberValue
	truthValue
	textValue
	rangeValue
)

// A value is what an expression comes to.
type value struct {
	kind valueKind

	n      constant.Value // a number, or the first of a range
	last   constant.Value // of a range
	typ    intType
	peak   int  // the bits of the largest number on the way to n, while typ is not yet known
	isChar bool // it was written as a character
	// isVariable marks the byte that a condition is tried on, as it stands.
	isVariable bool

	truth bool

	units        []unit
	isCollection bool // a set or a list of characters, in which order and repeats mean nothing
	isWritable   bool
}

func integer(n int) value  { return value{kind: numberValue, n: constant.MakeInt64(int64(n))} }
func truth(yes bool) value { return value{kind: truthValue, truth: yes} }

// small returns a number that must fit an int, or -1.
func (v value) small() int {
	if v.kind != numberValue || !int32Type.holds(v.n) {
		return -1
	}
	n, _ := constant.Int64Val(v.n)
	return int(n)
}

// An evaluator works out expressions exactly. After a refusal it gives only noValue.
type evaluator struct {
	*File
	asWritten bool
	err       error
	depth     int
	site      int         // where the outermost macro is used; 0 outside any
	current   *definition // whose value is being worked out
	trial     *trial      // set while a condition is tried on a byte
	locals    map[string]value
}

func (e *evaluator) failf(at int, format string, args ...any) value {
	if e.err == nil {
		e.err = e.refusef(at, otherWays, format, args...)
	}
	return value{}
}

func (e *evaluator) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// spend counts work against the file's limit.
func (e *evaluator) spend(at, steps int) {
	e.steps += steps
	if e.steps > maxSteps {
		e.failf(at, "the file takes more than the limit of %d steps to work out", maxSteps)
	}
}

func (e *evaluator) eval(n *node) value {
	e.spend(n.from, 1)
	if e.err != nil {
		return value{}
	}
	if n.constant != nil {
		return *n.constant
	}
	if e.trial != nil && e.isVariable(n) {
		e.trial.wasMet = true
		return e.trial.value
	}
	switch n.kind {
	case literalNode:
		return e.remember(n, e.literal(n.at))
	case stringNode:
		return e.remember(n, e.string(n))
	case nameNode, memberNode:
		return e.name(n)
	case groupNode:
		return e.eval(n.x)
	case unaryNode:
		return e.unary(n)
	case binaryNode:
		return e.binary(n)
	case ternaryNode:
		return e.ternary(n)
	case castNode:
		return e.cast(n)
	case callNode:
		return e.nested(n, e.call)
	case listNode:
		return e.nested(n, e.list)
	}
	return e.unreadable(n)
}

func (e *evaluator) unreadable(n *node) value {
	switch {
	case e.kind(n.at) == directive:
		return e.failf(n.at, "a directive stands within the set")
	case n.kind == callNode:
		return e.failf(n.from, "cannot read the macro or call %.40s", e.written(n.x.span))
	case n.height >= maxHeight:
		return e.failf(n.from, "the expression has more than the limit of %d operators", maxHeight)
	}
	return e.failf(n.at, "cannot read %s here", e.quoted(n.at))
}

func (e *evaluator) remember(n *node, v value) value {
	if e.err == nil {
		n.constant = &v
	}
	return v
}

// nested bounds the recursion through brackets and names.
func (e *evaluator) nested(n *node, eval func(*node) value) value {
	if e.depth > maxNesting {
		return e.failf(n.from, "the expression is nested deeper than the limit of %d", maxNesting)
	}
	e.depth++
	defer func() { e.depth-- }()
	return eval(n)
}

var ownQualifiers = words("self this cls static Self")

// ownName returns the name that n is, if that could be one of the file's.
func (f *File) ownName(n *node) (name string, isQualified bool) {
	switch {
	case n.kind == nameNode:
		return f.spelling(n.at), false
	case n.kind == memberNode && n.x.kind == nameNode && (ownQualifiers[f.lastName(n.x)] || f.containers[f.lastName(n.x)]):
		return f.spelling(n.at), true
	}
	return "", false
}

func (e *evaluator) name(n *node) value {
	name, isQualified := e.ownName(n)
	if v, ok := e.locals[name]; ok && !isQualified {
		return v
	}
	if e.byName[name] != nil {
		return e.constant(name, n.at, isQualified)
	}
	switch written := e.written(n.span); {
	case written == "true" || written == "True" && e.family == python:
		return truth(true)
	case written == "false" || written == "False" && e.family == python:
		return truth(false)
	case written == "iota" && e.family == golang && e.current != nil:
		return integer(e.current.ordinal)
	case written == "utf8.RuneSelf" && e.family == golang:
		return integer(0x80)
	case written == "NULL" || written == "nullptr":
		return integer(0)
	}
	if v, ok := e.pythonConstant(n); ok {
		return v
	}
	if n.kind == memberNode && e.mayBeValue(n.x) {
		return e.method(n, e.eval(n.x), nil)
	}
	return e.failf(n.from, "%.40s is not a constant of this file", e.written(n.span))
}

// mayBeValue tells a receiver from the name of a package or a class.
func (e *evaluator) mayBeValue(n *node) bool {
	name, _ := e.ownName(n)
	_, isLocal := e.locals[name]
	return n.kind != nameNode && n.kind != memberNode || isLocal || e.byName[name] != nil ||
		e.trial != nil && e.isVariable(n) || n.kind == memberNode && e.mayBeValue(n.x)
}

// definition returns the one binding of a name, as token use sees it.
func (e *evaluator) definition(name string, use int, isQualified bool) *definition {
	var d *definition
	for _, other := range e.byName[name] {
		if e.isExported(other.name) {
			continue
		}
		if d != nil {
			e.failf(other.name, "%s is bound more than once", name)
			return nil
		}
		d = other
	}
	if d == nil || !d.isDeclared {
		e.failf(use, "%s is not bound alone, by a statement of its own", name)
		return nil
	}
	if at := e.rebinding(d); at > 0 {
		e.failf(at, "%s may be bound more than once", name)
		return nil
	}
	if !isQualified && !e.sees(use, d) {
		e.failf(use, "the %s here may not be the one that the file defines", name)
		return nil
	}
	if !e.asWritten {
		if err := e.checkBranch(d); err != nil {
			e.fail(err)
			return nil
		}
	}
	return d
}

// sees reports whether d is in scope at token use.
func (e *evaluator) sees(use int, d *definition) bool {
	inMacro := e.isInDirective(use)
	if inMacro && e.site > 0 {
		use, inMacro = e.site, false
	}
	scope := e.parent(d.name)
	if d.isMacro {
		return d.name < use || inMacro
	}
	if d.isMember || e.isGoGroup(scope) {
		scope = e.parent(scope)
	}
	if scope > 0 && !e.inside(scope).holds(use) && !e.isNamespace(scope) {
		return false
	}
	if indentation := e.indentsOf(d); indentation > 0 {
		stop := e.endOfBlock(d.name, indentation)
		e.spend(use, (stop-d.name)/stepsPerWalk)
		if use >= stop {
			return false
		}
	}
	isHoisted := e.hoists && d.isConstant && (scope == 0 || e.family != golang)
	return d.name < use || isHoisted || d.isFunction || inMacro || e.trial != nil && e.trial.inFunction && scope == 0 && e.family != cFamily
}

// stepsPerWalk is how many tokens can be passed for the cost of one step.
const stepsPerWalk = 8

func (f *File) indentsOf(d *definition) int {
	if !f.indents {
		return 0
	}
	return f.indentation(d.name)
}

func (f *File) isNamespace(open int) bool { return f.is(open-1, "namespace") }

func (f *File) isInDirective(i int) bool {
	for n := 0; f.directives && i > 0 && n < maxNesting; n++ {
		i = f.parent(i)
		if f.kind(i) == directive {
			return true
		}
	}
	return false
}

// constant returns the value of a name, as token use sees it.
func (e *evaluator) constant(name string, use int, isQualified bool) value {
	d := e.definition(name, use, isQualified)
	if d == nil {
		return value{}
	}
	v := e.valueOf(d, use)
	if e.err == nil && !e.asWritten && e.isWritable(d, v) {
		e.fail(e.checkTouch(d))
	}
	return v
}

func (e *evaluator) valueOf(d *definition, use int) value {
	switch {
	case d.constant != nil && (d.isChecked || e.asWritten):
		return *d.constant
	case d.isFunction:
		return e.failf(use, "%s is a function", e.spelling(d.name))
	case d.evaluating:
		return e.failf(use, "%s is defined by itself", e.spelling(d.name))
	case e.depth > maxNesting:
		return e.failf(use, "names lead to names deeper than the limit of %d", maxNesting)
	}
	inner := evaluator{File: e.File, asWritten: e.asWritten, depth: e.depth + 1, current: d, site: e.siteOf(d, use)}
	d.evaluating = true
	v := inner.define(d)
	d.evaluating = false
	if inner.err == nil && !d.isMacro { // a macro's value hangs on where it is used
		d.constant, d.isChecked = &v, !e.asWritten
	}
	e.fail(inner.err)
	return v
}

// siteOf returns the site for the body of d, when it is used at token use.
func (e *evaluator) siteOf(d *definition, use int) int {
	switch {
	case !d.isMacro:
		return 0
	case e.isInDirective(use):
		return e.site
	}
	return use
}

func (e *evaluator) define(d *definition) value {
	if d.isMember && d.value == (span{}) {
		first := integer(0)
		if d.follows != nil {
			first = e.valueOf(d.follows, d.name)
		}
		return e.arithmetic(d.name, "+", first, integer(d.ordinal))
	}
	if d.repeats != nil {
		d = d.repeats
	}
	n := e.expression(d)
	if d.isMacro && (n.kind == binaryNode || n.kind == ternaryNode) {
		return e.failf(d.name, "the macro %s has no parentheses around it, so its value hangs on its neighbours", e.spelling(d.name))
	}
	v := e.eval(n)
	if v.kind != numberValue && v.kind != truthValue {
		return v
	}
	return e.convert(d.name, v, d.head, d.name)
}

func (e *evaluator) ternary(n *node) value {
	test, yes, no := e.isTrue(n.x), e.eval(n.y), e.eval(n.z)
	if e.trial == nil || yes.kind != no.kind || yes.typ != no.typ {
		return e.unreadable(n)
	}
	if test {
		return yes
	}
	return no
}

func (e *evaluator) isTrue(n *node) bool {
	v := e.eval(n)
	switch {
	case v.kind == truthValue:
		return v.truth
	case v.kind == numberValue && e.zeroIsFalse && (!v.isVariable || e.family == cFamily) && v.typ.holds(v.n):
		return constant.Sign(v.n) != 0
	}
	e.failf(n.from, "this is neither true nor false")
	return false
}

var comparisons = map[string]gotoken.Token{
	"==": gotoken.EQL, "===": gotoken.EQL, "!=": gotoken.NEQ, "!==": gotoken.NEQ,
	"<": gotoken.LSS, "<=": gotoken.LEQ, ">": gotoken.GTR, ">=": gotoken.GEQ,
}

func isComparison(n *node) bool {
	_, ok := comparisons[n.operator]
	return n.kind == binaryNode && (ok || n.operator == "in" || n.operator == "not in")
}

func isLogical(n *node) bool {
	return n.kind == binaryNode && (n.operator == "&&" || n.operator == "||")
}

func (e *evaluator) binary(n *node) value {
	switch {
	case e.trial == nil && (isLogical(n) || isComparison(n)):
		return e.unreadable(n)
	case isLogical(n):
		// Both sides are always worked out, so that nothing unknown can hide in one.
		x, y := e.isTrue(n.x), e.isTrue(n.y)
		return truth(x && y || n.operator == "||" && (x || y))
	case isComparison(n) && isComparison(n.x) && e.family == python: // a <= b <= c
		earlier := e.isTrue(n.x)
		return truth(e.compare(n, e.eval(n.x.y), e.eval(n.y)) && earlier)
	}
	x, y := e.eval(n.x), e.eval(n.y)
	switch {
	case isComparison(n):
		return truth(e.compare(n, x, y))
	case n.operator == "..=" || n.operator == "..":
		return e.rangeOf(n, x, y)
	case x.kind == textValue && y.kind == textValue:
		return e.combine(n.at, n.operator, x, y)
	case x.kind == truthValue && y.kind == truthValue && (n.operator == "|" || n.operator == "&") && e.family != cFamily:
		return truth(x.truth && y.truth || n.operator == "|" && (x.truth || y.truth))
	}
	return e.arithmetic(n.at, n.operator, x, y)
}

func (e *evaluator) unary(n *node) value {
	switch {
	case n.operator == "new", n.operator == "&" && e.family == rust, n.operator == "*" && e.family == rust:
		return e.eval(n.x)
	case n.operator == "!" && e.family != rust:
		return truth(!e.isTrue(n.x))
	}
	x := e.eval(n.x)
	switch {
	case n.operator == "!" && x.kind == truthValue:
		return truth(!x.truth)
	case n.operator == "-" || n.operator == "+":
		zero := integer(0)
		zero.typ = x.typ
		return e.arithmetic(n.at, n.operator, zero, x)
	case n.operator == "~" || n.operator == "!" || n.operator == "^":
		return e.complement(n.at, x)
	}
	return e.unreadable(n)
}
