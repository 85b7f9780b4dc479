package source

import (
	"slices"
	"strings"
)

// A definition gives a name to a value, or to a function.
type definition struct {
	name  int
	head  span // what stands before the value, the name included
	value span // its start, and a bound on its end; for a function, the body

	isDeclared bool // it is a statement that makes the name, and names nothing else
	isConstant bool // the language forbids binding it again
	isMacro    bool

	isFunction bool
	parameters []span

	// A member of an enum or of Go's group of constants may leave its value out.
	ordinal  int         // Go's iota
	repeats  *definition // in Go, the one whose type and expression it has
	isMember bool        // of an enum
	follows  *definition // in an enum, the last one with a value; ordinal counts from it

	parsed     *node
	constant   *value
	isChecked  bool // the constant was worked out with its context
	evaluating bool
	textiness  *textiness
	evidence   *int
}

// A branch is the tokens that an #if may leave out.
type branch = span

var (
	constantWords  = words("const constexpr final readonly val let")
	declaringWords = words("const let var val static mut ref")
	functionWords  = words("func fn fun def function")
	containerWords = words("class namespace object enum struct module mod interface impl")
	controlWords   = words("if while for foreach switch catch synchronized using lock fixed with return sizeof function")
)

// index finds the definitions, and the branches of the preprocessor.
func (f *File) index() {
	f.byName, f.containers, f.typeNames = map[string][]*definition{}, map[string]bool{}, map[string]span{}
	for i := 1; i < len(f.tokens); i++ {
		switch f.kind(i) {
		case operator:
			if f.is(i, "=", ":=") || f.family == csharp && f.is(i, "=>") && f.kind(i-1) == word {
				f.indexAssignment(i)
			}
		case word:
			f.indexKeyword(i)
		case opening:
			f.indexFunctionOrBraces(i)
		case directive:
			f.indexMacro(i)
		}
	}
	slices.SortStableFunc(f.definitions, func(a, b *definition) int { return a.name - b.name })
	for _, d := range f.definitions {
		name := f.spelling(d.name)
		f.byName[name] = append(f.byName[name], d)
	}
	f.indexBranches()
}

func (f *File) define(d definition) *definition {
	f.definitions = append(f.definitions, &d)
	return &d
}

// statementStart walks back from token i, but not far.
func (f *File) statementStart(i int) int {
	const mostTokens = 32
	angles := 0 // a comma within a type's <…> does not end it
	for range mostTokens {
		if f.token(i).startsLine && !f.typeFirst && f.kind(i) != operator {
			break
		}
		before := i - 1
		switch kind := f.kind(before); {
		case kind == closing && !f.is(before, "}"):
			before = f.partner(before)
		case f.is(before, ">", ">>"):
			angles += len(f.spelling(before))
		case f.is(before, "<"):
			angles--
		case f.is(before, ",") && angles > 0:
		case kind != word && kind != number && kind != operator && !f.is(before, "'"), f.is(before, ";", ",", "=", "=>"), f.is(before, "php") && f.is(before-1, "?"):
			return i
		}
		i = before
	}
	return i
}

func (f *File) hasAny(s span, among wordSet) bool {
	for i := s.from; i < s.to; i = f.skip(i) {
		if among[f.spelling(i)] {
			return true
		}
	}
	return false
}

// isGoGroup reports whether a bracket is that of const (…) or var (…).
func (f *File) isGoGroup(open int) bool {
	return f.family == golang && f.is(open, "(") && f.is(open-1, "const", "var")
}

func (f *File) isEnum(open int) bool {
	const mostTokens = 6 // enum class E : unsigned char {
	for i := open - 1; f.is(open, "{") && i >= open-mostTokens && (f.kind(i) == word || f.is(i, ":")); i-- {
		if f.is(i, "enum") {
			return f.family == cFamily || f.family == csharp || f.family == javascript
		}
	}
	return false
}

func (f *File) indexAssignment(equals int) {
	around := f.parent(equals)
	if f.isEnum(around) || f.isGoGroup(around) && f.is(around-1, "const") {
		return
	}
	head := span{f.statementStart(equals), equals}
	name := f.nameIn(head)
	if name == 0 || f.family == kotlin && f.hasAny(head, functionWords) {
		return
	}
	d := definition{name: name, head: head, value: span{equals + 1, f.partner(around)}}
	inStatements := around == 0 || f.is(around, "{") || f.isGoGroup(around)
	d.isDeclared = inStatements && f.declares(&d)
	d.isConstant = d.isDeclared && f.isConstantHead(&d)
	f.asLambda(&d)
	f.define(d)
}

// nameIn picks the name out of what stands before a '=', or returns 0.
func (f *File) nameIn(head span) int {
	last := 0 // the last word outside any bracket
	for i := head.from; i < head.to; i = f.skip(i) {
		switch {
		case f.is(i, ":") && !f.typeFirst && (!f.indents || last == head.from), f.is(i, "[") && f.family == cFamily && last > head.from:
			return last
		case f.kind(i) != word:
		case f.family == golang && !f.is(i, "var", "const", "if", "for", "switch") && !f.is(i+1, "."):
			if f.is(i+1, "[") && f.skip(i+1) == head.to { // an entry
				return 0
			}
			return i
		default:
			last = i
		}
	}
	isJavaArray := f.family == java && f.is(last+1, "[") && f.is(last+2, "]")
	if last == head.to-1 || isJavaArray {
		return last
	}
	return 0
}

func (f *File) declares(d *definition) bool {
	before := span{d.head.from, d.name}
	isFirst, afterComma := d.head.from == d.name, f.is(d.head.from-1, ",")
	switch {
	case f.isMemberSign(f.spelling(d.name-1)) && !f.is(d.name-1, "::"):
		return false
	case f.indents:
		return isFirst && f.token(d.name).startsLine && !afterComma
	case f.family == golang:
		return !afterComma && (f.is(d.name-1, "var", "const") || isFirst && (f.is(d.head.to, ":=") || f.isGoGroup(f.parent(d.name))))
	case f.family == php:
		return isFirst || f.hasAny(before, constantWords) || f.is(before.from, "static", "private", "protected", "public")
	case f.typeFirst:
		return !isFirst && f.kind(before.from) != opening && !f.is(before.from, "*", "else", "case", "return", "default") && !controlWords[f.spelling(before.from)]
	}
	return f.hasAny(before, declaringWords) || f.is(d.name-1, "readonly") || f.family == javascript && isFirst && afterComma && f.continuesDeclaration(d.name)
}

// continuesDeclaration reports whether the name is the b of "var a = 1, b = 2".
func (f *File) continuesDeclaration(name int) bool {
	const mostTokens = 512
	i := name - 1
	for n := 0; n < mostTokens && i > f.parent(name) && !f.is(i, ";", "var", "let", "const"); n++ {
		if f.kind(i) == closing {
			i = f.partner(i)
		}
		i--
	}
	return f.is(i, "var", "let", "const")
}

func (f *File) isConstantHead(d *definition) bool {
	before := span{d.head.from, d.name}
	switch {
	case f.family == cFamily && f.is(d.name-1, "*"): // it is what the pointer points to that is constant
		return f.hasAny(before, words("constexpr"))
	case f.family == rust:
		return !f.is(d.name-1, "mut")
	case f.family == javascript && f.is(d.name-1, "let"), f.family == csharp && f.hasAny(before, words("readonly")):
		return false
	}
	return f.hasAny(before, constantWords) || f.is(d.head.to, "=>")
}

// asLambda makes d a function if its value is one.
func (f *File) asLambda(d *definition) {
	at := d.value.from
	switch {
	case f.is(at, "function", "func") && f.is(at+1, "("):
		d.isFunction, d.parameters, d.value = true, f.split(at+1), f.bodyAfter(at+1)
	case f.is(at, "lambda") && f.is(at+2, ":"):
		d.isFunction, d.parameters, d.value = true, []span{{at + 1, at + 2}}, f.expressionAt(at+3)
	case f.family == javascript && f.kind(at) == word && f.is(at+1, "=>"):
		d.isFunction, d.parameters, d.value = true, []span{{at, at + 1}}, f.expressionAt(at+2)
	case f.family == javascript && f.is(at, "(") && f.is(f.skip(at), "=>", ":") && f.bodyAfter(at) != span{}:
		d.isFunction, d.parameters, d.value = true, f.split(at), f.bodyAfter(at)
	}
}

// expressionAt returns a function's body that is a block, or else an expression.
func (f *File) expressionAt(i int) span {
	if f.is(i, "{") {
		return f.inside(i)
	}
	if n := f.parse(span{i, f.partner(f.parent(i))}); n != nil && f.endsStatement(n.to) {
		return n.span
	}
	return span{}
}

// bodyAfter passes a function's parameters and its result's type.
func (f *File) bodyAfter(parameters int) span {
	const mostTokens = 16
	i := f.skip(parameters)
	for range mostTokens {
		switch {
		case f.is(i, "{"):
			return f.inside(i)
		case f.is(i, "=>") && f.family != php, f.is(i, "=") && f.family == kotlin:
			return f.expressionAt(i + 1)
		case f.is(i, ";", ",", "=", "?") || f.kind(i) != word && f.kind(i) != operator && f.kind(i) != opening:
			return span{}
		case f.typeFirst && f.kind(i) == operator && !f.is(i, ":", "->"):
			return span{}
		}
		i = f.skip(i)
	}
	return span{}
}

// indentation is the column of the first token in the line of token i.
func (f *File) indentation(i int) int {
	for !f.token(i).startsLine && i > 0 {
		i--
	}
	before := f.text[:f.offset(i)]
	return len(before) - 1 - strings.LastIndexByte(before, '\n')
}

// endOfBlock returns the first token after i that starts a line with less than that indentation.
func (f *File) endOfBlock(i, indentation int) int {
	for i = f.skip(i); i < len(f.tokens)-1; i = f.skip(i) {
		if f.token(i).startsLine && f.indentation(i) < indentation {
			return i
		}
	}
	return len(f.tokens) - 1
}

func (f *File) indexKeyword(i int) {
	switch spelling := f.spelling(i); {
	case len(spelling) > len("namespace"):
	case spelling == "def" && f.indents:
		f.indexDef(i)
	case spelling == "type" && f.kind(i+1) == word && !f.typeFirst:
		stop := i + 2
		for !f.token(stop).startsLine && !f.is(stop, ";", "{") && stop < i+maxNesting {
			stop = f.skip(stop)
		}
		f.typeNames[f.spelling(i+1)] = span{i + 2, min(stop, len(f.tokens)-1)}
	case spelling == "typedef":
		stop := i + 1
		for f.kind(stop) == word && stop < i+maxNesting {
			stop++
		}
		if name := f.spelling(stop - 1); f.is(stop, ";") {
			_, isTwice := f.typeNames[name]
			f.typeNames[name] = span{i + 1, stop - 1}
			if isTwice {
				f.typeNames[name] = span{i, i + 1} // which is no type
			}
		}
	case containerWords[spelling] && f.kind(i+1) == word:
		f.containers[f.spelling(i+1)] = true
	}
}

// indexDef takes a function of Python or Ruby.
func (f *File) indexDef(def int) {
	if !f.token(def).startsLine && !f.token(def-1).startsLine {
		return
	}
	name := def + 1
	if f.is(name+1, ".") { // self.name
		name += 2
	}
	d := definition{name: name, head: span{def, name + 1}, isDeclared: true, isFunction: true}
	body := name + 1
	if f.is(body, "(") {
		d.parameters = f.split(body)
	}
	stop := f.endOfBlock(def, f.indentation(def)+1)
	for body < stop && !f.token(body).startsLine && !f.is(body-1, ":") {
		body = f.skip(body)
	}
	d.value = span{min(body, stop), stop}
	f.define(d)
}

func (f *File) indexFunctionOrBraces(open int) {
	name := open - 1
	switch {
	case f.isGoGroup(open) && f.is(name, "const"):
		f.indexGoConstants(open)
	case f.isEnum(open):
		f.indexEnum(open)
	case f.is(open, "{") && f.family == cFamily && (f.is(name, "]") || f.kind(name) == word && f.is(name-1, ">")): // C++: T t[N]{…}
		head := span{f.statementStart(open), open}
		if name := f.nameIn(head); name > head.from && !f.is(head.from, "new", "template") {
			d := definition{name: name, head: head, value: span{open, f.skip(open)}, isDeclared: true}
			d.isConstant = f.isConstantHead(&d)
			f.define(d)
		}
	case f.is(open, "(") && f.kind(name) == word && !f.indents && !controlWords[f.spelling(name)] && f.startsFunction(name):
		if body := f.bodyAfter(open); body != (span{}) {
			head := span{f.statementStart(name), name + 1}
			f.define(definition{name: name, head: head, value: body, isDeclared: true, isFunction: true, parameters: f.split(open)})
		}
	}
}

// startsFunction reports whether a name before parentheses could be a function's own.
func (f *File) startsFunction(name int) bool {
	switch {
	case functionWords[f.spelling(name-1)]:
		return true
	case f.family == golang: // a method
		return f.is(name-1, ")") && f.is(f.partner(name-1)-1, "func") && f.token(f.partner(name-1)-1).startsLine
	case f.family == kotlin: // an extension
		return f.is(name-1, ".") && f.is(name-3, "fun")
	case f.family == javascript: // a method
		return f.is(f.skip(name+1), "{", ":") && (f.token(name).startsLine || f.is(name-1, "static", "private", "public"))
	}
	return f.typeFirst && (f.kind(name-1) == word && !f.is(name-1, "new") || f.is(name-1, "*", "&", ">", "]", "::"))
}

func (f *File) indexEnum(open int) {
	var follows *definition
	ordinal := 0
	for _, item := range f.split(open) {
		if f.kind(item.from) != word || item.to > item.from+1 && !f.is(item.from+1, "=") || f.hasDirective(item) {
			return // the values of the rest are unknown
		}
		d := f.define(definition{name: item.from, head: span{item.from, item.from + 1}, isDeclared: true, isConstant: true, isMember: true})
		if item.to > item.from+1 {
			d.value = span{item.from + 2, item.to}
			follows, ordinal = d, 0
		} else {
			d.follows, d.ordinal = follows, ordinal
		}
		ordinal++
	}
}

func (f *File) hasDirective(s span) bool {
	for i := s.from; i < s.to; i = f.skip(i) {
		if f.kind(i) == directive {
			return true
		}
	}
	return false
}

func (f *File) indexGoConstants(open int) {
	var repeated *definition
	inside := f.inside(open)
	for from, ordinal := inside.from, 0; from < inside.to; ordinal++ {
		to, equals, isAlone := from, 0, true
		for to < inside.to && !f.is(to, ";") && (to == from || !f.token(to).startsLine || f.kind(to-1) == operator) {
			if f.is(to, "=") {
				equals = to
			}
			isAlone = isAlone && !f.is(to, ",")
			to = f.skip(to)
		}
		d := f.define(definition{name: from, head: span{from, to}, isDeclared: isAlone, isConstant: true, ordinal: ordinal})
		if equals > 0 {
			d.head.to, d.value = equals, span{equals + 1, to}
			repeated = d
		} else {
			d.repeats = repeated
			d.isDeclared = isAlone && repeated != nil && repeated.isDeclared
		}
		from = to
		if f.is(from, ";") {
			from++
		}
	}
}

func (f *File) directiveName(i int) string { return strings.TrimLeft(f.spelling(i), "# \t") }

func (f *File) indexMacro(at int) {
	name := at + 1
	if f.directiveName(at) != "define" || f.kind(name) != word {
		return
	}
	d := definition{name: name, head: span{name, name + 1}, value: span{name + 1, f.partner(at)}, isDeclared: true, isMacro: true}
	if f.is(name+1, "(") && f.token(name+1).start == f.token(name).end {
		d.isFunction, d.parameters, d.value.from = true, f.split(name+1), f.skip(name+1)
	}
	f.define(d)
}

// indexBranches lists the outermost #if blocks, but for include guards.
func (f *File) indexBranches() {
	type block struct {
		from    int
		isGuard bool
	}
	var open []block
	for i := 1; i < len(f.tokens) && f.directives; i++ {
		if f.kind(i) != directive {
			continue
		}
		switch name, last := f.directiveName(i), len(open)-1; {
		case strings.HasPrefix(name, "if"):
			open = append(open, block{i, f.isGuard(i)})
		case last < 0:
		case strings.HasPrefix(name, "el"):
			open[last].isGuard = false
		case name == "endif":
			if !open[last].isGuard {
				f.addBranch(span{open[last].from, i})
			}
			open = open[:last]
		}
	}
	for _, b := range slices.Backward(open) {
		f.addBranch(span{b.from, len(f.tokens)})
	}
}

func (f *File) addBranch(s span) {
	for len(f.branches) > 0 && s.holds(f.branches[len(f.branches)-1].from) {
		f.branches = f.branches[:len(f.branches)-1]
	}
	f.branches = append(f.branches, s)
}

// isGuard knows "#ifndef X", with "#define X" next, where X stands for nothing.
func (f *File) isGuard(at int) bool {
	next := f.skip(at)
	if f.directiveName(at) != "ifndef" || f.directiveName(next) != "define" || f.spelling(at+1) != f.spelling(next+1) {
		return false
	}
	isFirst := at == 1
	return f.partner(next) == next+2 || isFirst && f.is(next+2, "1") && f.directiveName(f.skip(next)) != "endif"
}

// branchAround returns the #if around token i, or 0.
func (f *File) branchAround(i int) int {
	n, _ := slices.BinarySearchFunc(f.branches, i, func(b branch, i int) int { return b.to - 1 - i })
	if n < len(f.branches) && f.branches[n].holds(i) {
		return f.branches[n].from
	}
	return 0
}

// endsStatement reports whether an expression that stops at token i is all of its statement.
func (f *File) endsStatement(i int) bool {
	switch kind := f.kind(i); {
	case f.is(i, ";"), kind == endDirective:
		return true
	case kind == end:
		return !f.isCut
	case f.is(i, ","):
		return !f.newlineEnds
	case kind == closing:
		return true
	}
	return f.token(i).startsLine && !f.typeFirst && f.family != rust && f.family != zig
}

// expression returns d's value, or all that a function of one expression does.
func (f *File) expression(d *definition) *node {
	if d.parsed != nil {
		return d.parsed
	}
	if d.isFunction {
		d.parsed = f.parseAll(f.returned(d.value))
		return d.parsed
	}
	n := f.parse(d.value)
	switch {
	case n == nil:
		n = &node{span: span{d.value.from, d.value.from + 1}, at: d.value.from}
	case n.to < d.value.to && (d.isMacro || d.isDeclared && !f.endsStatement(n.to)), f.kind(n.to) == end && f.isCut:
		n = &node{span: n.span, at: n.to}
	}
	d.parsed = n
	return n
}

// returned trims a body of its docstring, its "return" and its semicolon.
func (f *File) returned(body span) span {
	if f.family == python && f.kind(body.from) == stringLiteral && f.token(body.from+1).startsLine {
		body.from++
	}
	if f.is(body.from, "return") && (f.typeFirst || !f.token(body.from+1).startsLine) {
		body.from++
	}
	if f.is(body.to-1, ";") {
		body.to--
	}
	return span{min(body.from, body.to), body.to}
}
