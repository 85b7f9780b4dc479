package source

import (
	"go/constant"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// conditionForm is a test of one variable. Its members are found by trying each byte.
type conditionForm struct{}

var searchFunctions = words("matches strchr ContainsRune")

func (conditionForm) claim(f *File, n *node) *candidate {
	if !f.isTest(n) && !f.isBodyOfTest(n) || f.is(n.from-1, "for") {
		return nil
	}
	return &candidate{promise: promiseOfTests(f.evidence(n.span, 0)), inner: []*node{n}}
}

func (f *File) isTest(n *node) bool {
	if n == nil {
		return false
	}
	_, compares := comparisons[n.operator]
	switch {
	case compares, n.operator == "in", n.operator == "not in", n.operator == "&&", n.operator == "||", n.operator == "pattern":
		return true
	case n.kind == groupNode, n.operator == "!", n.operator == "|", n.operator == "&", n.operator == "^":
		return f.isTest(n.y) || f.isTest(n.x)
	case n.kind != callNode && n.kind != memberNode:
		return false
	}
	name := f.lastName(n)
	return charTests[name].members != nil || searchFunctions[name] && n.kind == callNode && (name != "matches" || f.family == rust) ||
		n.kind == callNode && searchers[name] && n.x.kind == memberNode && (f.textiness(n.x.x, 0).isText || n.x.x.kind == groupNode)
}

// isBodyOfTest knows the calls and the ?: that are a test only as the whole of a function.
func (f *File) isBodyOfTest(n *node) bool {
	inner := n.ungrouped()
	if inner.kind == unaryNode && inner.operator == "!" {
		inner = inner.x.ungrouped()
	}
	switch {
	case inner.kind == ternaryNode && inner.y.to == inner.y.from+1 && inner.z.to == inner.z.from+1 && f.is(inner.y.from, "0", "1", "true", "false"):
	case inner.kind == callNode && f.byName[f.lastName(inner)] != nil && f.is(n.from-1, "return", "{", "=>", "=", ")"):
	default:
		return false
	}
	d := f.definitionOf(n)
	return d != nil && d.isFunction && len(d.parameters) == 1
}

// The evidence that some tokens test a character is counted in these.
const (
	byNumber    = 1
	byCharacter = 3
	bySet       = 2 * byCharacter
)

func promiseOfTests(evidence int) promise {
	switch {
	case evidence >= bySet:
		return strong
	case evidence >= byCharacter:
		return weak
	}
	return faint
}

func (f *File) evidence(s span, depth int) (sum int) {
	for i := s.from; i < s.to && i < s.from+maxHeight && sum < bySet; i++ {
		switch spelling := f.spelling(i); f.kind(i) {
		case charLiteral:
			sum += byCharacter
		case stringLiteral:
			if f.isOneCharacter(i) {
				sum += byCharacter
			} else if f.promiseOf(i) == strong {
				sum += bySet
			}
		case number:
			if len(spelling) > 1 { // one digit is more often a count
				sum += byNumber + entryOf(len(spelling) == len("0x21") && strings.HasPrefix(spelling, "0x"))
			}
		case opening:
			if spelling == "{" && !f.is(i-1, "in") {
				i = f.partner(i)
			}
		case word:
			sum += f.evidenceOfName(i, depth)
		}
	}
	return sum
}

func (f *File) evidenceOfName(i, depth int) int {
	const mostCalls = 8
	if !f.is(i+1, "(") {
		return 0
	}
	definitions := f.byName[f.spelling(i)]
	if len(definitions) != 1 || !definitions[0].isFunction || depth > mostCalls {
		return byCharacter * entryOf(charTests[f.spelling(i)].members != nil)
	}
	d := definitions[0]
	if d.evidence == nil {
		d.evidence = new(int) // for a function that calls itself
		if f.expression(d).kind != unknownNode {
			*d.evidence = f.evidence(d.value, depth+1)
		}
	}
	return *d.evidence
}

func (conditionForm) read(e *evaluator, c *candidate) []*Set {
	t := &trial{}
	isByte := false
	// A function of one parameter is a test of that, whatever else it names.
	if d := e.definitionOf(c.node); d != nil && d.isFunction && len(d.parameters) == 1 {
		name := e.parameterName(d.parameters[0])
		typ, certainty := e.typeIn(d.parameters[0], name)
		if name > 0 && (certainty == known || !e.is(e.firstUse(c.span, name)+1, "[", ".") || e.family != golang && e.typeFirst == (e.family == php)) {
			t.variable, t.inFunction = e.spelling(name), true
			isByte = certainty == known && typ == uint8Type && !d.isMacro
		}
	}
	s := e.tryEachByte(c, t, isByte, func() bool { return e.isTrue(c.node) })
	if e.err == nil && !t.wasMet {
		e.failf(c.from, "the condition has no variable")
	}
	return []*Set{s}
}

func (f *File) firstUse(s span, name int) int {
	for i := s.from; i < s.to; i++ {
		if f.spelling(i) == f.spelling(name) {
			return i
		}
	}
	return 0
}

// tryEachByte finds the bytes for which a test holds.
//
// Unless the variable is known to be an unsigned byte, it may be signed, or a code
// point. The bytes above 0x7F then count only if every such reading agrees.
func (e *evaluator) tryEachByte(c *candidate, t *trial, isByte bool, holds func() bool) *Set {
	t.verdicts = map[*node]bool{}
	e.trial = t
	try := func(n int) bool {
		t.value = value{kind: numberValue, n: constant.MakeInt64(int64(n)), typ: e.variableType(n), isVariable: true}
		return holds()
	}
	var members []byte
	for b := 0; b < utf8.RuneSelf && e.err == nil; b++ {
		if try(b) {
			members = append(members, byte(b))
		}
	}
	if e.err != nil {
		return &Set{}
	}
	high := byteset.Where(func(b byte) bool { return b >= utf8.RuneSelf && e.err == nil && try(int(b)) })
	isSure := isByte
	if !isByte && (high == codec.Set{} || high == byteset.High) {
		hasHigh := high == byteset.High
		isSure = !t.hasWideConstant && try(0x100) == hasHigh && try(unicode.MaxRune) == hasHigh
		for n := -utf8.RuneSelf; n < 0 && isSure && e.mayBeSigned(); n++ {
			isSure = try(n) == hasHigh
		}
	}
	isSure = isSure && e.err == nil && !t.isASCIIOnly
	if e.steps <= maxSteps { // any other refusal was of a byte above 0x7F
		e.err = nil
	}
	s := newSet("condition", e.offset(c.from), byteset.Of(members...).Union(high), !isSure)
	s.advise = inWords("make the condition hold for %s", "make the condition fail for %s")
	s.variable = t.variable + " "
	return s
}

func (f *File) mayBeSigned() bool {
	return f.family == cFamily || f.family == java || f.family == kotlin
}

// variableType is narrow and unsigned where it may be, so that arithmetic which
// would wrap around in some type of character is refused.
func (f *File) variableType(n int) intType {
	switch {
	case n < 0 || f.family == java || f.family == kotlin:
		return int32Type
	case f.family == cFamily || f.family == csharp || n > 0xff && !f.noCharType:
		return uint32Type
	case !f.noCharType || f.family == swift && n <= 0xff:
		return uint8Type
	}
	return intType{}
}
