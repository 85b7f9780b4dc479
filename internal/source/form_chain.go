package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// chainForm is an AsciiSet of Rust's percent-encoding. Its members are the bytes
// that it escapes, which every byte above 0x7F is.
type chainForm struct{}

var (
	chainStarts = map[string]func() codec.Set{
		"CONTROLS":         controls,
		"NON_ALPHANUMERIC": func() codec.Set { return byteset.ASCII.Minus(byteset.Alphanumeric) },
		"AsciiSet::EMPTY":  func() codec.Set { return codec.Set{} },
	}
	chainMethods = words("add remove union complement")
)

// withoutReference returns the x of &x.
func withoutReference(n *node) *node {
	n = n.ungrouped()
	if n.kind == unaryNode && (n.operator == "&" || n.operator == "*") {
		return n.x.ungrouped()
	}
	return n
}

func (chainForm) claim(f *File, n *node) *candidate {
	if f.family != rust {
		return nil
	}
	link := withoutReference(n)
	if link.kind == callNode && chainMethods[f.lastName(link)] && (f.kind(link.at+1) == charLiteral || f.is(link.at+1, ")")) {
		return &candidate{promise: strong}
	}
	if d := f.definitionBefore(n.from); d != nil && d.value.from == n.from && f.hasAny(d.head, asciiSetType) {
		return &candidate{promise: strong}
	}
	return nil
}

var asciiSetType = words("AsciiSet")

func (chainForm) read(e *evaluator, c *candidate) []*Set {
	s := newSet("chain", e.offset(c.from), e.chain(c.node).Union(byteset.High), false)
	s.advise = func(add, remove codec.Set) (advice []string) {
		calls := ""
		for b := range add.Union(remove).Intersect(byteset.ASCII).All() {
			method := "remove"
			if add.Contains(b) {
				method = "add"
			}
			calls += fmt.Sprintf(".%s(%s)", method, rustByte(b))
		}
		if calls != "" {
			advice = append(advice, "end the chain with "+calls)
		}
		if remove.Intersect(byteset.High).Len() > 0 {
			advice = append(advice, "an AsciiSet always escapes the bytes above 0x7F: give --allow %x80-FF")
		}
		return advice
	}
	return []*Set{s}
}

func rustByte(b byte) string {
	if printable().Contains(b) {
		return fmt.Sprintf("b%q", b)
	}
	return fmt.Sprintf("%#02x", b)
}

// chain returns the bytes of ASCII that an AsciiSet has.
func (e *evaluator) chain(n *node) codec.Set {
	n = withoutReference(n)
	e.spend(n.from, 1)
	if e.err != nil {
		return codec.Set{}
	}
	if n.kind == nameNode || n.kind == memberNode {
		return e.namedChain(n)
	}
	if n.kind != callNode || n.x.kind != memberNode {
		e.unreadable(n)
		return codec.Set{}
	}
	members, arguments := e.chain(n.x.x), e.arguments(n)
	switch method := e.lastName(n); {
	case method == "complement" && len(arguments) == 0:
		return byteset.ASCII.Minus(members)
	case method == "union" && len(arguments) == 1:
		return members.Union(e.chain(arguments[0]))
	case (method == "add" || method == "remove") && len(arguments) == 1:
		b := e.eval(arguments[0]).small()
		if b < 0 || b >= utf8.RuneSelf {
			e.failf(n.at, "want a byte of ASCII here")
		}
		if method == "add" {
			return members.Union(byteset.Of(byte(b)))
		}
		return members.Minus(byteset.Of(byte(b)))
	}
	e.failf(n.x.at, "cannot read the method %s", e.quoted(n.x.at))
	return codec.Set{}
}

func (e *evaluator) namedChain(n *node) codec.Set {
	name, isQualified := e.ownName(n)
	if e.byName[name] == nil {
		start := chainStarts[strings.TrimPrefix(e.written(n.span), "percent_encoding::")]
		if start == nil || !strings.Contains(e.text, "percent_encoding") && !strings.Contains(e.text, "AsciiSet") || strings.Contains(e.text, " as "+e.spelling(n.at)) {
			e.failf(n.from, "%.40s is not a constant of this file", e.written(n.span))
			return codec.Set{}
		}
		return start()
	}
	d := e.definition(name, n.at, isQualified)
	if d == nil || d.isFunction || e.depth > maxNesting {
		e.unreadable(n)
		return codec.Set{}
	}
	e.depth++
	defer func() { e.depth-- }()
	return e.chain(e.expression(d))
}
