package source

import (
	"go/constant"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// A trial is a condition being tried on one byte after another.
type trial struct {
	variable   string // as it is written; "" until it is met
	value      value
	wasMet     bool
	inFunction bool
	verdicts   map[*node]bool // which nodes are the variable

	// Where a character is a string of one, the variable cannot be both.
	isText, isNumber bool
	isASCIIOnly      bool // what it does above 0x7F hangs on a locale or an encoding
	hasWideConstant  bool // it tells apart code points that are no byte
}

// isVariable reports whether n is what the condition is about: the first operand
// met that the file gives no value, such as c, *p or s[i].
func (e *evaluator) isVariable(n *node) bool {
	t := e.trial
	if e.locals != nil || !e.isOperandLike(n) {
		return false
	}
	verdict, isKnown := t.verdicts[n]
	if isKnown {
		return verdict
	}
	written := e.written(n.span)
	if t.variable == "" && !e.hasValue(n) {
		t.variable = written
	}
	t.verdicts[n] = written == t.variable
	return t.verdicts[n]
}

var characterMethods = words("charAt charCodeAt codePointAt")

// isOperandLike allows only what gives the same value each time.
func (f *File) isOperandLike(n *node) bool {
	const mostTokens = 16
	switch {
	case n.to-n.from > mostTokens:
		return false
	case n.kind == unaryNode:
		return n.operator == "*" && f.isOperandLike(n.x.ungrouped())
	case n.kind == memberNode:
		return f.isOperandLike(n.x) && charTests[f.lastName(n)].members == nil && !f.is(n.at, "code", "ord")
	case n.kind == indexNode, n.kind == callNode && characterMethods[f.lastName(n)] && !f.is(n.at+1, "0", ")"):
		for i := n.at + 1; i < n.to-1; i++ {
			if f.kind(i) == opening || assignments[f.spelling(i)] {
				return false
			}
		}
		return f.isOperandLike(n.x)
	}
	return n.kind == nameNode
}

func (e *evaluator) hasValue(n *node) bool {
	probe := evaluator{File: e.File, asWritten: true, depth: e.depth, site: e.site}
	probe.eval(n)
	return probe.err == nil
}

func (e *evaluator) usedAsNumber(at int, v value) {
	if v.isVariable {
		e.trial.isNumber = true
		e.checkUse(at)
	}
}

func (e *evaluator) usedAsText(at int, v value) {
	if v.isVariable {
		e.trial.isText = true
		e.checkUse(at)
	}
}

func (e *evaluator) checkUse(at int) {
	if e.noCharType && e.trial.isText && e.trial.isNumber {
		e.failf(at, "the variable is used both as a string and as a number")
	}
}

// comparedWith notes what v is compared with.
func (e *evaluator) comparedWith(at int, v, other value) {
	if constant.BitLen(other.n) > 8 && !other.isVariable && !e.trial.isWide() {
		e.trial.hasWideConstant = true
	}
	switch {
	case v.isVariable && other.isVariable:
	case v.isVariable && other.isChar:
		e.usedAsText(at, v)
	case v.isVariable:
		e.usedAsNumber(at, v)
	case e.noCharType && !other.isVariable && v.isChar != other.isChar:
		e.failf(at, "a string is compared with a number")
	}
}

func (t *trial) isWide() bool { return constant.BitLen(t.value.n) > 8 }

func lowerCase() codec.Set   { return byteset.Between('a', 'z') }
func upperCase() codec.Set   { return byteset.Between('A', 'Z') }
func digits() codec.Set      { return byteset.Between('0', '9') }
func letters() codec.Set     { return lowerCase().Union(upperCase()) }
func hexDigits() codec.Set   { return digits().Union(codec.SetOf("ABCDEFabcdef")) }
func spaces() codec.Set      { return codec.SetOf(asciiSpaces) }
func visible() codec.Set     { return byteset.Visible }
func printable() codec.Set   { return byteset.Between(' ', '~') }
func controls() codec.Set    { return byteset.ASCII.Minus(printable()) }
func ascii() codec.Set       { return byteset.ASCII }
func punctuation() codec.Set { return byteset.Visible.Minus(byteset.Alphanumeric) }

// A charTest is a function of a standard library that asks what a character is.
type charTest struct {
	members *codec.Set // in ASCII
	isASCII bool       // it holds for nothing else, in any locale
}

var charTests = func() map[string]charTest {
	tests := map[string]charTest{}
	for names, members := range map[string]func() codec.Set{
		"isalnum ctype_alnum isLetterOrDigit IsLetterOrDigit is_alphanumeric is_ascii_alphanumeric IsAsciiLetterOrDigit isAlphanumeric": func() codec.Set { return byteset.Alphanumeric },
		"isalpha ctype_alpha isLetter IsLetter is_alphabetic is_ascii_alphabetic IsAsciiLetter isAlphabetic":                            letters,
		"isdigit ctype_digit isDigit IsDigit is_ascii_digit IsAsciiDigit":                                                               digits,
		"isxdigit is_ascii_hexdigit IsAsciiHexDigit":                                                                                    hexDigits,
		"islower is_ascii_lowercase":            lowerCase,
		"isupper is_ascii_uppercase":            upperCase,
		"ispunct is_ascii_punctuation":          punctuation,
		"isgraph is_ascii_graphic":              visible,
		"isprint":                               printable,
		"iscntrl is_ascii_control isISOControl": controls,
		"isascii is_ascii isASCII IsAscii":      ascii,
	} {
		set := members()
		for _, name := range strings.Fields(names) {
			tests[name] = charTest{&set, strings.Contains(strings.ToLower(name), "ascii")}
		}
	}
	return tests
}()

// Only under these qualifiers is such a name the standard library's.
var standardQualifiers = words("std:: :: Character. char. Char. unicode. std.ascii. ascii. u8:: char::")

func (e *evaluator) testChar(at int, test charTest, char value) value {
	if e.family == python {
		e.usedAsText(at, char)
	}
	c := e.scalar(at, char).small()
	if c < 0 || c >= utf8.RuneSelf {
		e.trial.isASCIIOnly = e.trial.isASCIIOnly || !test.isASCII
		return truth(false)
	}
	return truth(test.members.Contains(byte(c)))
}

// test works out the calls that only a condition makes.
func (e *evaluator) test(n *node, callee string, arguments []*node) (v value, ok bool) {
	name := e.lastName(n)
	qualifier := strings.TrimSuffix(callee, name)
	if own, isQualified := e.ownName(n.x); e.byName[own] != nil {
		return e.callOwn(n, e.definition(own, n.x.at, isQualified), arguments), true
	}
	isStandard := standardQualifiers[qualifier] || callee == name && (e.family == cFamily || e.family == php) && name == strings.ToLower(name)
	switch {
	case len(arguments) == 1 && charTests[name].members != nil && isStandard:
		return e.testChar(n.from, charTests[name], e.eval(arguments[0])), true
	case len(arguments) != 2:
		return value{}, false
	case callee == "matches" && e.family == rust:
		return truth(e.matches(arguments[1], e.eval(arguments[0]))), true
	case callee == "strchr" || callee == "std::strchr":
		// It finds the NUL at the end too, and nothing after the first.
		haystack, c := e.evalText(arguments[0]), e.eval(arguments[1])
		at, nul := e.search(n.from, haystack, c), e.search(n.from, haystack, integer(0))
		return truth(c.small() == 0 || at >= 0 && (nul < 0 || at < nul)), true
	case callee == "strings.ContainsRune" || callee == "bytes.ContainsRune":
		return truth(e.search(n.from, e.evalText(arguments[0]), e.eval(arguments[1])) >= 0), true
	case callee == "strings.IndexByte" || callee == "strings.IndexRune" || callee == "bytes.IndexByte":
		return integer(e.search(n.from, e.evalText(arguments[0]), e.eval(arguments[1]))), true
	}
	return value{}, false
}

// matches tries a pattern or a label: characters and ranges, with | between them in Rust.
func (e *evaluator) matches(pattern *node, char value) bool {
	pattern = pattern.ungrouped()
	if pattern.kind == binaryNode && pattern.operator == "|" && e.family == rust {
		x, y := e.matches(pattern.x, char), e.matches(pattern.y, char)
		return x || y
	}
	if e.trial.variable == "" { // a name in a pattern is a constant, or else it takes anything
		e.trial.variable = "_"
	}
	if pattern.kind == nameNode && e.isVariable(pattern) {
		e.unreadable(pattern)
	}
	label := e.eval(pattern)
	if label.kind == rangeValue {
		return e.search(pattern.at, label, char) >= 0
	}
	label, char = e.alike(pattern.at, label, char)
	return e.err == nil && label.small() == char.small()
}

// parameterName returns the token of the name in one parameter, or 0.
func (f *File) parameterName(parameter span) int {
	name := 0
	for i := parameter.from; i < parameter.to; i++ {
		switch {
		case f.is(i, "=", "...", "[", "{", "(") || f.is(i, "*") && f.family != rust:
			return 0
		case f.is(i, ":"):
			return name
		case f.kind(i) == word && (name == 0 || f.family != golang):
			name = i
		}
	}
	return name
}

// callOwn works out a call of one of the file's functions or macros.
func (e *evaluator) callOwn(call *node, d *definition, arguments []*node) value {
	if d == nil || !d.isFunction || len(d.parameters) != len(arguments) || d.evaluating {
		return e.unreadable(call)
	}
	body := e.expression(d)
	// A macro is pasted in, so its operators could mix with their neighbours.
	isOpen := func(n *node) bool { return d.isMacro && (n.kind == binaryNode || n.kind == ternaryNode) }
	if isOpen(body) {
		return e.failf(d.name, "the macro %s has no parentheses around it, so its value hangs on its neighbours", e.spelling(d.name))
	}
	locals := map[string]value{}
	for i, parameter := range d.parameters {
		name := e.parameterName(parameter)
		if name == 0 || isOpen(arguments[i]) {
			return e.unreadable(call)
		}
		v := e.eval(arguments[i])
		// Every type of character holds ASCII.
		if isASCII := 0 <= v.small() && v.small() < utf8.RuneSelf; !d.isMacro && v.kind == numberValue {
			if _, certainty := e.typeIn(parameter, name); !isASCII || certainty == known {
				v = e.convert(call.at, v, parameter, name)
			}
		}
		locals[e.spelling(name)] = v
	}
	inner := evaluator{File: e.File, asWritten: e.asWritten, depth: e.depth, site: e.siteOf(d, call.from), trial: e.trial, locals: locals}
	d.evaluating = true
	result := inner.eval(body)
	d.evaluating = false
	e.fail(inner.err)
	if result.kind == numberValue && !d.isMacro && result.small() != 0 && result.small() != 1 { // the result's type may change it
		return e.unreadable(call)
	}
	return result
}
