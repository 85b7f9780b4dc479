package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// stringForm is characters in quotes or in a list, and what is joined from those.
// By its value, such a string may turn out to be a class or an array.
type stringForm struct{}

// A textiness says whether an expression is made of strings, and with what promise.
type textiness struct {
	isText bool
	promise
}

func (t textiness) or(u textiness) textiness {
	return textiness{t.isText || u.isText, max(t.promise, u.promise)}
}

var textOperators = words("+ . ++ | - & ^ * % <<")

func (stringForm) claim(f *File, n *node) *candidate {
	if n.kind == nameNode || n.kind == memberNode && n.x.kind == nameNode { // it is found where it is defined
		return nil
	}
	t := f.textiness(n, 0)
	if !t.isText {
		return nil
	}
	return &candidate{promise: t.promise, inner: f.callsIn(n, nil)}
}

// callsIn lists the calls and the like among n's operands that the string does not account for.
func (f *File) callsIn(n *node, calls []*node) []*node {
	switch {
	case n == nil:
	case n.kind == binaryNode || n.kind == groupNode || n.kind == unaryNode:
		return f.callsIn(n.y, f.callsIn(n.x, calls))
	case n.kind == callNode && n.x.kind == memberNode && f.textiness(n.x.x, 0).isText:
		return append(f.callsIn(n.x.x, calls), &node{span: n.span, kind: listNode, at: n.at})
	case !f.textiness(n, 0).isText:
		return append(calls, n)
	}
	return calls
}

func (f *File) textiness(n *node, depth int) textiness {
	if n == nil || depth > maxNesting {
		return textiness{}
	}
	switch n.kind {
	case stringNode:
		t := textiness{isText: true}
		for i := n.from; i < n.to; i++ {
			t.promise = max(t.promise, f.promiseOf(i))
		}
		return t
	case binaryNode, unknownNode:
		if textOperators[n.operator] {
			return f.textiness(n.x, depth).or(f.textiness(n.y, depth))
		}
	case groupNode, castNode:
		return f.textiness(n.x, depth)
	case unaryNode:
		if n.operator == "new" || n.operator == "&" {
			return f.textiness(n.x, depth)
		}
	case listNode:
		return f.textinessOfList(n)
	case nameNode, memberNode:
		return f.textinessOfName(n, depth)
	case callNode:
		return f.textinessOfCall(n, depth)
	}
	return textiness{}
}

func (f *File) textinessOfName(n *node, depth int) textiness {
	if f.family == python && pythonStrings[f.spelling(n.at)] != nil && (n.kind == nameNode || f.is(n.from, "string")) {
		return textiness{true, strong}
	}
	name, _ := f.ownName(n)
	definitions := f.byName[name]
	if n.kind == memberNode && definitions == nil && f.family != golang && !readingMembers[f.spelling(n.at)] && n.x.kind != nameNode {
		return f.textiness(n.x, depth)
	}
	if len(definitions) != 1 || definitions[0].isFunction || !definitions[0].isDeclared {
		return textiness{}
	}
	d := definitions[0]
	if d.textiness == nil {
		d.textiness = new(textiness) // for a name that leads back to itself
		*d.textiness = f.textiness(f.expression(d), depth+1)
	}
	return *d.textiness
}

func (f *File) textinessOfCall(n *node, depth int) textiness {
	callee := f.callee(n)
	if _, ok := wrappingFunctions[callee]; ok && len(f.arguments(n)) == 1 {
		return f.textiness(f.arguments(n)[0], depth+1)
	}
	if listFunctions[callee] {
		return f.textinessOfList(n)
	}
	if n.x.kind != memberNode {
		return textiness{}
	}
	// Any other method of a literal may make another string of it.
	name := f.spelling(n.x.at)
	_, wraps := wrappingMethods[name]
	isLiteral := n.x.x.kind != nameNode && n.x.x.kind != memberNode
	if wraps || name == "union" || name == "split" || isLiteral && !readingMembers[name] && !finders[name] && !patternMethods[name] && !iterators[name] {
		return f.textiness(n.x.x, depth)
	}
	return textiness{}
}

var iterators = words("bytes iter each_char each_byte forEach charAt")

func (f *File) textinessOfList(n *node) textiness {
	first := n.at + 1
	if !f.is(first+1, ",") || f.kind(first) != charLiteral && !f.isOneCharacter(first) || f.is(n.at, "(") && n.kind == listNode && f.family != python {
		return textiness{}
	}
	if f.kind(first+2) != charLiteral && !f.isOneCharacter(first+2) {
		return textiness{}
	}
	return textiness{true, strong}
}

// body is what stands between a string's quotes.
func (f *File) body(i int) string {
	q := &f.quotes[f.token(i).quote]
	return f.spelling(i)[len(q.open) : len(f.spelling(i))-len(q.close)]
}

func (f *File) isOneCharacter(i int) bool {
	if f.kind(i) != stringLiteral {
		return false
	}
	body := f.body(i)
	return len(body) == 1 || len(body) > 0 && body[0] == '\\' && (len(body) == 2 || len(body) == len(`\xHH`) && body[1] == 'x')
}

var signsOfASet = []string{"a-z", "A-Z", "0-9", "a-f", "A-F", `\w`, `[:al`, `[\x`, `[^\x`, `[\\x`, `[^\\x`, "123456789", "abcdefgh", "ABCDEFGH", `\0\0\0`}

// promiseOf looks at a literal as it is written, which is quicker than reading it.
func (f *File) promiseOf(i int) promise {
	if f.kind(i) != stringLiteral {
		return faint
	}
	body := f.body(i)
	if len(body) > 4*maxText {
		return faint
	}
	marks, alphanumerics := 0, 0
	for j := 0; j < len(body); j++ {
		switch c := body[j]; {
		case strings.HasPrefix(body[j:], `\x`):
			j += len("xHH")
			marks++
		case c == '\\':
			j++
			marks++
		case byteset.IsLetter(c) || byteset.IsDigit(c) || c >= utf8.RuneSelf:
			alphanumerics++
		case c != ' ':
			marks++
		}
	}
	const fewestMarks = 3
	if alphanumerics == 0 && marks >= fewestMarks || slices.ContainsFunc(signsOfASet, func(sign string) bool { return strings.Contains(body, sign) }) {
		return strong
	}
	return faint
}

func (stringForm) read(e *evaluator, c *candidate) []*Set {
	v := e.evalText(c.node)
	if e.err != nil {
		return nil
	}
	hasNUL := slices.ContainsFunc(v.units, func(u unit) bool { return u.code == 0 })
	repeated := firstRepeat(v.units)
	if !v.isCollection {
		if n := len(v.units); (n == maxEntries || n == maxEntries/2) && hasNUL && repeated >= 0 {
			return e.readStringArray(c, v)
		}
		if sets := e.readPatternString(c, v); sets != nil || e.err != nil {
			return sets
		}
		if repeated >= 0 {
			e.failf(c.from, "the string repeats %q, so it is no set", repeated)
		}
	}
	if len(v.units) == 0 {
		e.failf(c.from, "the string is empty")
	}
	var bytes []byte
	for _, u := range v.units {
		if !u.isCodePoint() {
			bytes = append(bytes, byte(u.code))
		}
	}
	members := byteset.Of(bytes...)
	s := newSet("string", e.offset(c.from), members, len(bytes) < len(v.units))
	// Code that has such a string tests for letters and digits in some other way.
	if members.Intersect(byteset.Alphanumeric) == (codec.Set{}) {
		s.Covers, s.Extent = punctuation().Union(s.Members), "punctuation"
	}
	s.literal, s.advise = v, inWords("add %s to the string", "take %s out of the string")
	return []*Set{s}
}

// firstRepeat returns a character that comes twice, or -1.
func firstRepeat(units []unit) rune {
	seen := map[rune]bool{}
	for _, u := range units {
		if seen[u.code] {
			return u.code
		}
		seen[u.code] = true
	}
	return -1
}
