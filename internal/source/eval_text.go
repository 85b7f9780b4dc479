package source

import (
	"go/constant"
	gotoken "go/token"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

func (e *evaluator) string(n *node) value {
	v := value{kind: textValue, isWritable: e.family == ruby && !e.hasFrozenStrings()}
	for i := n.from; i < n.to && e.err == nil; i++ {
		part := value{kind: textValue}
		switch {
		case e.kind(i) == stringLiteral:
			part.units = e.unquote(i)
		case e.token(i).start != e.token(i-1).end || !e.is(i, "u8", "s", "sv"): // a macro, and no suffix
			part = e.name(&node{span: span{i, i + 1}, kind: nameNode, at: i})
		}
		if part.kind != textValue {
			return e.failf(i, "%s is not a string", e.quoted(i))
		}
		v.units = e.joined(i, v.units, part.units)
	}
	return v
}

// hasFrozenStrings looks for Ruby's magic comment, which stands at the top.
func (f *File) hasFrozenStrings() bool {
	return strings.Contains(f.text[:f.offset(1)], "frozen_string_literal: true")
}

func (e *evaluator) joined(at int, x, y []unit) []unit {
	e.spend(at, (len(x)+len(y))/stepsPerWalk)
	if len(x)+len(y) > maxText {
		e.failf(at, "the string is longer than the limit of %d characters", maxText)
		return nil
	}
	return slices.Concat(x, y)
}

func textOf(s codec.Set) value {
	v := value{kind: textValue}
	for b := range s.All() {
		v.units = append(v.units, unit{code: rune(b), isByte: true})
	}
	return v
}

// combine joins two strings, or works on two collections.
func (e *evaluator) combine(at int, operator string, x, y value) value {
	joins := map[family]string{php: ".", zig: "++", cFamily: "none"}[e.family]
	isJoin := operator == joins || joins == "" && operator == "+"
	areCollections := x.isCollection && y.isCollection && e.family != javascript
	inY := func(u unit) bool { return slices.ContainsFunc(y.units, func(v unit) bool { return u.code == v.code }) }
	result := value{kind: textValue, isCollection: areCollections, isWritable: x.isWritable}
	switch {
	case isJoin && !x.isCollection && !y.isCollection, areCollections && (operator == "|" || operator == "+"):
		result.units = e.joined(at, x.units, y.units)
	case areCollections && (operator == "-" || operator == "&"):
		e.spend(at, len(x.units)*len(y.units)/stepsPerWalk)
		result.units = slices.DeleteFunc(slices.Clone(x.units), func(u unit) bool { return inY(u) == (operator == "-") })
	default:
		return e.failf(at, "cannot read %s on strings", e.quoted(at))
	}
	return result
}

// list reads a list of characters.
func (e *evaluator) list(n *node) value {
	isTuple := e.is(n.at, "(")
	if isTuple && e.family != python && n.kind == listNode {
		return e.unreadable(n)
	}
	if e.partner(n.at)-n.at > maxText {
		return e.failf(n.at, "the list is longer than the limit of %d tokens", maxText)
	}
	v := value{kind: textValue, isCollection: true, isWritable: !isTuple || n.kind == callNode}
	for _, item := range e.arguments(n) {
		if item.kind == unaryNode && (item.operator == "..." || item.operator == "*" && e.family == python) {
			v.units = e.joined(item.from, v.units, e.evalText(item.x).units)
			continue
		}
		char := e.eval(item)
		switch {
		case char.kind == textValue && len(char.units) == 1 && !char.isCollection:
			v.units = append(v.units, char.units[0])
		case char.kind == numberValue && char.isChar && char.small() >= 0:
			v.units = append(v.units, unit{code: rune(char.small()), isByte: char.typ == uint8Type, at: int32(e.offset(item.from))})
		default:
			return e.failf(item.from, "want one character here")
		}
	}
	return v
}

// evalText works out what must be a string or a collection.
func (e *evaluator) evalText(n *node) value {
	v := e.eval(n)
	if v.kind != textValue {
		return e.failf(n.from, "want a string here")
	}
	return v
}

// A wrapper is a function or a method that gives the same characters in another container.
type wrapper struct{ makesCollection, isWritable bool }

var (
	wrappingFunctions = map[string]wrapper{
		"set": {true, true}, "frozenset": {true, false}, "list": {true, true}, "tuple": {true, false}, "bytes": {}, "bytearray": {false, true},
		"Set": {true, true}, "HashSet": {true, true}, "[]byte": {false, true}, "[]rune": {false, true}, "Array.from": {true, true},
		"Object.freeze": {}, "SearchValues.Create": {true, false}, "CharacterSet": {true, false}, "CharMatcher.anyOf": {true, false},
		"std::string": {}, "std::string_view": {}, "str_split": {true, true},
	}
	wrappingMethods = map[string]wrapper{
		"toCharArray": {true, true}, "ToCharArray": {true, true}, "getBytes": {false, true}, "toSet": {true, false}, "chars": {true, true},
		"encode": {}, "decode": {}, "freeze": {}, "as_bytes": {}, "utf8": {},
	}
	listFunctions = words("setOf listOf arrayOf charArrayOf hashSetOf Set.of List.of Arrays.asList array")
	// In these encodings ASCII is itself.
	asciiEncodings = words(`"ascii" 'ascii' "utf-8" 'utf-8' "utf8" "latin1" "latin-1" 'latin-1' UTF_8 US_ASCII ISO_8859_1
		StandardCharsets.UTF_8 StandardCharsets.US_ASCII StandardCharsets.ISO_8859_1`)
)

// callee is what a call names, without any type arguments, or "" if the file has its own of that name.
func (f *File) callee(call *node) string {
	const mostTokens = 8
	if call.x.kind != nameNode && call.x.kind != memberNode || call.x.at-call.x.from > mostTokens {
		return ""
	}
	name := f.written(span{call.x.from, call.x.at + 1})
	if f.byName[name] != nil {
		return ""
	}
	return name
}

func (w wrapper) apply(v value) value {
	v.isCollection, v.isWritable = v.isCollection || w.makesCollection, w.isWritable
	return v
}

func (e *evaluator) call(n *node) value {
	callee, arguments := e.callee(n), e.arguments(n)
	if w, ok := wrappingFunctions[callee]; ok && len(arguments) == 1 {
		return w.apply(e.evalText(arguments[0]))
	}
	if listFunctions[callee] {
		return e.list(n)
	}
	if _, certainty := e.typeIn(n.x.span, 0); certainty == known && len(arguments) == 1 && !e.noCharType {
		return e.convert(n.from, e.eval(arguments[0]), n.x.span, 0)
	}
	if callee == "ord" && len(arguments) == 1 {
		return e.codeOf(n.from, e.eval(arguments[0]))
	}
	if e.trial != nil {
		if v, ok := e.test(n, callee, arguments); ok {
			return v
		}
	}
	if n.x.kind == memberNode && e.mayBeValue(n.x.x) {
		return e.method(n.x, e.eval(n.x.x), arguments)
	}
	return e.unreadable(n)
}

// codeOf returns the number of a character.
func (e *evaluator) codeOf(at int, char value) value {
	if char.isVariable {
		e.usedAsText(at, char)
	}
	v := e.scalar(at, char)
	v.isChar, v.isVariable = false, false
	return v
}

var (
	finders   = words("indexOf IndexOf find")
	searchers = words("contains Contains includes include? has cover?")
)

// method works out a member of a value, with or without a call.
func (e *evaluator) method(member *node, receiver value, arguments []*node) value {
	name, only := e.spelling(member.at), ""
	if len(arguments) == 1 && arguments[0].to-arguments[0].from <= len("a.b") {
		only = e.written(arguments[0].span)
	}
	w, isWrapper := wrappingMethods[name]
	switch {
	case e.err != nil:
	case receiver.kind == textValue && isWrapper && (len(arguments) == 0 || asciiEncodings[only]):
		if len(arguments) > 0 && slices.ContainsFunc(receiver.units, func(u unit) bool { return u.code > 0x7f }) {
			break
		}
		return w.apply(receiver)
	case receiver.kind == textValue && name == "split" && (only == `""` || only == "''") && e.family == javascript:
		return wrapper{true, true}.apply(receiver)
	case receiver.isCollection && len(arguments) == 1 && (name == "union" || name == "difference"):
		operator := map[string]string{"union": "|", "difference": "-"}[name]
		return e.combine(member.at, operator, receiver, wrapper{makesCollection: true}.apply(e.evalText(arguments[0])))
	case (name == "charCodeAt" || name == "codePointAt") && (only == "0" || len(arguments) == 0), name == "ord" || name == "code":
		return e.codeOf(member.at, receiver)
	case e.trial == nil:
	case len(arguments) == 0 && charTests[name].members != nil:
		return e.testChar(member.at, charTests[name], receiver)
	case len(arguments) == 1 && searchers[name]:
		return truth(e.search(member.at, receiver, e.eval(arguments[0])) >= 0)
	case len(arguments) == 1 && finders[name] && e.family != cFamily && e.family != rust && receiver.kind == textValue:
		return integer(e.search(member.at, receiver, e.eval(arguments[0])))
	}
	return e.failf(member.at, "cannot read the method %s", e.quoted(member.at))
}

// search returns the place of a character in a string, a collection or a range, or -1.
func (e *evaluator) search(at int, haystack, needle value) int {
	needle = e.scalar(at, needle)
	switch {
	case e.err != nil:
		return -1
	case haystack.kind == rangeValue:
		e.comparedWith(at, needle, haystack)
		e.comparedWith(at, needle, value{n: haystack.last, isChar: haystack.isChar})
		if constant.Compare(haystack.n, gotoken.LEQ, needle.n) && constant.Compare(needle.n, gotoken.LEQ, haystack.last) {
			return 0
		}
		return -1
	case haystack.kind != textValue:
		e.failf(at, "want a string here")
		return -1
	}
	e.spend(at, len(haystack.units)/stepsPerWalk)
	if slices.ContainsFunc(haystack.units, func(u unit) bool { return u.code > 0x7f }) {
		e.trial.isASCIIOnly = true
	}
	// An item of Python's bytes is a number, and yet a string of one is in them too.
	isBytes := e.family == python && len(haystack.units) > 0 && e.isInBytesLiteral(haystack.units[0])
	if !isBytes {
		e.comparedWith(at, needle, value{n: constant.MakeInt64(0), isChar: true})
	}
	return slices.IndexFunc(haystack.units, func(u unit) bool { return int(u.code) == needle.small() })
}

func (f *File) isInBytesLiteral(u unit) bool {
	i := f.tokenAt(int(u.at))
	return f.kind(i) == stringLiteral && f.quotes[f.token(i).quote].isBytes
}

// tokenAt returns the first token that ends after an offset.
func (f *File) tokenAt(offset int) int {
	i, _ := slices.BinarySearchFunc(f.tokens, offset+1, func(t token, end int) int { return int(t.end) - end })
	return min(i, len(f.tokens)-1)
}

// pythonStrings are the constants of Python's module string.
var pythonStrings = map[string]func() codec.Set{
	"ascii_letters": letters, "ascii_lowercase": lowerCase, "ascii_uppercase": upperCase, "digits": digits,
	"hexdigits": hexDigits, "punctuation": punctuation, "whitespace": spaces,
	"printable": func() codec.Set { return byteset.Visible.Union(spaces()) },
}

// pythonConstant reads string.digits, or digits after "from string import digits".
func (e *evaluator) pythonConstant(n *node) (value, bool) {
	members := pythonStrings[e.spelling(n.at)]
	imported := e.spelling(n.from)
	if e.family != python || members == nil || n.kind == memberNode && (imported != "string" || n.x.kind != nameNode) {
		return value{}, false
	}
	isImported := false
	uses := e.usesOf(imported)
	e.spend(n.from, len(uses))
	for _, use := range uses {
		i := int(use)
		start := i
		for !e.token(start).startsLine && i-start < maxNesting {
			start--
		}
		if e.is(start, "import") && n.kind == memberNode && !e.is(i-1, "as", ".") || n.kind == nameNode && e.is(start, "from") && e.is(start+1, "string") && !e.is(i-1, "as") {
			isImported = true
		} else if e.indentation(start) == 0 && !e.is(start, "def", "from") && e.isTarget(span{i, i + 1}) && !strings.HasSuffix(e.spelling(i-1), ".") {
			return value{}, false
		}
	}
	return textOf(members()), isImported
}
