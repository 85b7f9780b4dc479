package source

import "cmp"

type nodeKind uint8

const (
	unknownNode nodeKind = iota // something that is not understood
	nameNode
	literalNode // a number or a character
	stringNode  // one string, or several in a row
	regexpNode
	unaryNode
	binaryNode
	ternaryNode
	castNode
	groupNode  // x in parentheses
	callNode   // of x; also of a macro
	indexNode  // into x
	memberNode // of x
	listNode   // in any brackets, perhaps after a type
)

// A node is an expression. What stands in the brackets of a call, an index or a
// list is parsed only when it is needed.
type node struct {
	span
	kind     nodeKind
	height   int32
	at       int    // the operator, the member's name or the opening bracket
	operator string // as C spells it
	x, y, z  *node

	items    []*node // in the brackets, once parsed
	constant *value  // of a literal, once read
}

// keywords start a statement or a part of one, and are no operand.
var keywords = words(`return if else elif elsif unless while until for foreach do switch match case when then default
	yield await throw raise assert range of typeof void delete del goto guard let var val const def fn func fun function lambda`)

type parser struct {
	*File
	at, limit int
	depth     int
}

// parse reads the longest expression at the start of s, or returns nil if there is none.
func (f *File) parse(s span) *node {
	p := parser{File: f, at: s.from, limit: s.to}
	return p.expression()
}

// parseAll reads all of s as one expression.
func (f *File) parseAll(s span) *node {
	n := f.parse(s)
	switch {
	case n == nil:
		return &node{span: s, at: s.from}
	case n.to < s.to:
		return &node{span: s, at: n.to}
	}
	return n
}

// arguments returns the items in a node's brackets. A label such as "name:" or
// "name=" is no part of one.
func (f *File) arguments(n *node) []*node {
	if n.items == nil {
		for _, item := range f.split(n.at) {
			if n.kind == callNode && f.kind(item.from) == word && f.is(item.from+1, ":", "=") {
				item.from += 2
			}
			n.items = append(n.items, f.parseAll(item))
		}
	}
	return n.items
}

// ungrouped returns n without the parentheses around it.
func (n *node) ungrouped() *node {
	for n.kind == groupNode {
		n = n.x
	}
	return n
}

// lastName returns the name that a name, a member or a call of one ends with.
func (f *File) lastName(n *node) string {
	if n.kind == callNode {
		n = n.x
	}
	if n.kind == nameNode || n.kind == memberNode {
		return f.spelling(n.at)
	}
	return ""
}

// node makes one that ends where the parser stands.
func (p *parser) node(kind nodeKind, from, at int, children ...*node) *node {
	n := &node{span: span{from, p.at}, kind: kind, at: at}
	for i, field := range []**node{&n.x, &n.y, &n.z}[:len(children)] {
		if children[i] == nil {
			n.kind = unknownNode
			continue
		}
		*field = children[i]
		n.height = max(n.height, children[i].height+1)
	}
	if n.height > maxHeight {
		return &node{span: n.span, at: at, height: maxHeight}
	}
	return n
}

// peek returns the next token's text, or "" if that cannot go on with the expression.
func (p *parser) peek() string {
	if p.at >= p.limit {
		return ""
	}
	next := p.spelling(p.at)
	if !p.token(p.at).startsLine || next == "." || p.typeFirst {
		return next
	}
	if p.newlineEnds || next == "in" || (p.family == kotlin || p.family == swift) && p.kind(p.at) == opening {
		return ""
	}
	return next
}

func (p *parser) expression() *node {
	x := p.binary(1)
	hasTernary := p.typeFirst || p.family == javascript || p.family == ruby || p.family == swift
	if x == nil || !hasTernary || p.peek() != "?" || p.depth > maxNesting {
		return x
	}
	at := p.at
	p.at++
	p.depth++
	defer func() { p.depth-- }()
	yes := p.expression()
	if yes == nil || !p.is(p.at, ":") {
		return p.node(unknownNode, x.from, at, x, yes)
	}
	p.at++
	no := p.expression()
	return p.node(ternaryNode, x.from, at, x, yes, no)
}

func (p *parser) binary(loosest int) *node {
	x := p.unary()
	for x != nil {
		at, spelling := p.at, p.peek()
		negates := (spelling == "not" || spelling == "!") && p.is(at+1, "in")
		if negates {
			spelling = "in"
		}
		precedence := p.precedence[spelling]
		isCapture := p.family == zig && spelling == "|" && p.is(at-1, ")") && p.is(at+2, "|", ",") // for (s) |c|
		if precedence < loosest || isCapture {
			break
		}
		operator := cmp.Or(p.aliases[spelling], spelling)
		p.at++
		if negates {
			operator = "not in"
			p.at++
		}
		y := p.binary(precedence + 1)
		x = p.node(binaryNode, x.from, at, x, y)
		x.operator = operator
	}
	return x
}

var prefixes = words("! - + ~ ^ & * ++ -- ... not new")

// unary is a prefixed operand, and then any casts by "as".
func (p *parser) unary() *node {
	x := p.prefixed()
	for x != nil && !p.typeFirst && p.family != python && (p.peek() == "as" || p.peek() == "satisfies") {
		at := p.at
		for p.at += 2; p.peek() == "[" && p.is(p.at+1, "]"); {
			p.at += 2
		}
		p.at = min(p.at, p.limit)
		x = p.node(castNode, x.from, at, x)
	}
	return x
}

func (p *parser) prefixed() *node {
	if p.at >= p.limit || p.depth > maxNesting {
		return nil
	}
	p.depth++
	defer func() { p.depth-- }()
	at, spelling := p.at, p.spelling(p.at)
	switch {
	case spelling == "not" && (p.family == python || p.family == ruby):
		p.at++
		x := p.binary(p.precedence["and"] + 1)
		n := p.node(unaryNode, at, at, x)
		n.operator = "!"
		return n
	case spelling == "new" && p.newArray() > 0:
		return p.postfixes(p.list(at, p.newArray()))
	case prefixes[spelling]:
		p.at++
		x := p.prefixed()
		n := p.node(unaryNode, at, at, x)
		n.operator = spelling
		return n
	case p.isCast():
		p.at = p.skip(at)
		x := p.prefixed()
		return p.node(castNode, at, at, x)
	}
	return p.postfixes(p.operand())
}

// isCast tells (type) x from (x) and (x) - y.
func (p *parser) isCast() bool {
	if !p.typeFirst || !p.is(p.at, "(") {
		return false
	}
	inside := p.inside(p.at)
	for i := inside.from; i < inside.to; i++ {
		if p.kind(i) != word && !p.is(i, "::") && (!p.is(i, "*") || i != inside.to-1) {
			return false
		}
	}
	switch next := inside.to + 1; p.kind(next) {
	case word:
		return inside.from < inside.to && !keywords[p.spelling(next)] && p.precedence[p.spelling(next)] == 0
	case number, charLiteral, stringLiteral:
		return inside.from < inside.to
	default:
		_, certainty := p.typeIn(inside, 0)
		return certainty == known && p.is(next, "(", "~", "!", "-", "+", "*", "&")
	}
}

// newArray returns the brace of "new T[] {", or 0.
func (p *parser) newArray() int {
	i := p.at + 1
	if p.kind(i) == word {
		i++
	}
	if p.is(i, "[") && p.is(p.skip(i), "{") && p.skip(i) < p.limit {
		return p.skip(i)
	}
	return 0
}

// typedList returns the brace after a type of Go or Zig, such as [256]bool, or 0.
func (p *parser) typedList() int {
	i := p.at
	switch {
	case p.family == zig && p.is(i, "."):
		i++
	case p.family == golang && p.is(i+1, "{") && p.typeNames[p.spelling(i)] != span{} && p.is(i-1, "=", ":=", "&"):
		i++
	case (p.family == golang || p.family == zig) && p.is(i, "[", "map"):
		if p.is(i, "map") {
			i++
		}
		i = p.skip(i) + 1
		if p.is(i-1, "struct") {
			i = p.skip(i)
		}
	default:
		return 0
	}
	if i < p.limit && p.is(i, "{") {
		return i
	}
	return 0
}

func (p *parser) list(from, open int) *node {
	p.at = min(p.skip(open), len(p.tokens)-1)
	return p.node(listNode, from, open)
}

func (p *parser) operand() *node {
	at := p.at
	if open := p.typedList(); open > 0 {
		return p.list(at, open)
	}
	switch p.kind(at) {
	case word:
		if keywords[p.spelling(at)] && !p.is(at, "val", "of", "match", "range", "def", "fn", "default") || p.isKeywordHere(at) {
			return nil
		}
		p.at++
		return p.node(nameNode, at, at)
	case number, charLiteral:
		p.at++
		return p.node(literalNode, at, at)
	case stringLiteral:
		for p.at++; p.joinsLiterals && p.peek() != "" && p.kind(p.at) == stringLiteral; {
			p.at++
		}
		return p.stringAndSuffix(at)
	case regexpLiteral:
		p.at++
		return p.node(regexpNode, at, at)
	case opaque:
		p.at++
		return p.node(unknownNode, at, at)
	case opening:
		return p.bracketed()
	}
	return nil
}

// isKeywordHere is for the keywords of some languages that are names in others.
func (p *parser) isKeywordHere(at int) bool {
	return keywords[p.spelling(at)] && p.kind(at+1) == word && p.precedence[p.spelling(at+1)] == 0
}

// stringAndSuffix takes what is glued to a string, such as C#'s u8 and C++'s sv. A
// name that stands beside one in C is a macro, whose text is unknown.
func (p *parser) stringAndSuffix(from int) *node {
	if p.at >= p.limit || p.kind(p.at) != word || !p.typeFirst || p.family == php {
		return p.node(stringNode, from, from)
	}
	if p.is(p.at, "u8", "s", "sv") && p.token(p.at).start == p.token(p.at-1).end {
		p.at++
		return p.node(stringNode, from, from)
	}
	if p.family != cFamily {
		return p.node(stringNode, from, from)
	}
	at := p.at
	for p.at < p.limit && (p.kind(p.at) == word || p.kind(p.at) == stringLiteral) {
		p.at++
	}
	return p.node(stringNode, from, at)
}

func (p *parser) bracketed() *node {
	open := p.at
	switch {
	case p.is(open, "(") && p.partner(open) < p.limit:
		inner := parser{File: p.File, at: open + 1, limit: p.partner(open), depth: p.depth}
		x := inner.expression()
		if x != nil && x.to == inner.limit {
			p.at = p.skip(open)
			return p.node(groupNode, open, open, x)
		}
	case p.is(open, "[") && p.family == golang && p.is(open+1, "]") && p.is(open+3, "("): // []byte("…")
		p.at += len("[]T")
		return p.node(nameNode, open, p.at-1)
	}
	return p.list(open, open)
}

func (p *parser) postfixes(x *node) *node {
	for x != nil {
		at := p.at
		switch next := p.peek(); {
		case next == "(":
			x = p.bracketsAfter(callNode, x)
		case next == "[":
			x = p.bracketsAfter(indexNode, x)
		case next == "!" && p.family == rust && p.kind(at+1) == opening && (x.kind == nameNode || x.kind == memberNode):
			p.at++
			x = p.bracketsAfter(callNode, x)
		case next == "<" && p.endOfTypeArguments(x) > 0:
			p.at = p.endOfTypeArguments(x)
			x.to = p.at
		case p.isMemberSign(next) && p.kind(at+1) == word && at+1 < p.limit:
			p.at += 2
			x = p.node(memberNode, x.from, at+1, x)
		case next == "++" && p.family != zig, next == "--":
			p.at++
			x = p.node(unknownNode, x.from, at, x)
		default:
			return x
		}
	}
	return nil
}

func (p *parser) bracketsAfter(kind nodeKind, x *node) *node {
	open := p.at
	p.at = min(p.skip(open), len(p.tokens)-1)
	return p.node(kind, x.from, open, x)
}

func (f *File) isMemberSign(sign string) bool {
	if sign == "->" {
		return f.family == cFamily || f.family == php
	}
	return sign == "::" || sign == "?." || sign == "." && f.family != php
}

// endOfTypeArguments finds the call in name<type>(…), or returns 0.
func (p *parser) endOfTypeArguments(x *node) int {
	const mostWords = 4
	i := p.at + 1
	for i < p.at+mostWords && (p.kind(i) == word || p.is(i, "::")) {
		i++
	}
	if (x.kind == nameNode || x.kind == memberNode) && p.is(i, ">") && p.is(i+1, "(") && i+1 < p.limit && p.family != python {
		return i + 1
	}
	return 0
}
