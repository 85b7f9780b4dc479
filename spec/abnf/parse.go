package abnf

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
)

type nodeKind uint8

const (
	terminal  nodeKind = iota // matches something, and adds its bytes
	sequence                  // needs every child
	choice                    // needs one child
	optional                  // needs nothing
	reference                 // stands for the rule in text
	prose                     // is described in words
	escaped                   // is a sequence that spells a percent escape, whose bytes do not stand for themselves
)

// A node is a part of a rule.
type node struct {
	kind     nodeKind
	text     string // a terminal as it is written, or the name in a reference
	children []*node
	target   *rule // of a reference

	// These say exactly what the node matches.
	chars     []Range // of a terminal: the values that each of its characters may have
	foldsCase bool    // a terminal's letters match in either case
	times     *times  // set if the node repeats its one child

	// These summarise that, for the rule's set.
	bytes codec.Set
	wide  bool // it can match a code point above 0xFF
	count int  // a terminal's characters, or how often a sequence comes; -1 if that varies
}

// A times says how often something repeats.
type times struct{ least, most int }

// unbounded is the most of a repeat that has no end. No text that we match is nearly so long.
const unbounded = 1 << 30

type parser struct {
	next token
	rest string
}

// parse reads a definition's elements. Read has already bounded their depth.
func parse(text string) (*node, error) {
	p := parser{rest: text}
	p.take()
	n, err := p.alternation()
	if err == nil && p.next.kind != endToken {
		return nil, p.unexpected()
	}
	return n, err
}

func (p *parser) take() (t token) {
	t = p.next
	p.next, p.rest = lex(p.rest)
	return t
}

func (p *parser) unexpected() error {
	if p.next.kind == endToken {
		return errors.New("it ends too soon")
	}
	return fmt.Errorf("unexpected %.40q", p.next.text)
}

func group(kind nodeKind, children []*node) *node {
	if len(children) == 1 {
		return children[0]
	}
	return &node{kind: kind, count: 1, children: children}
}

func (p *parser) alternation() (*node, error) {
	var choices []*node
	for {
		n, err := p.concatenation()
		if err != nil {
			return nil, err
		}
		choices = append(choices, n)
		if p.next.text != "/" {
			return group(choice, choices), nil
		}
		p.take()
	}
}

func (p *parser) concatenation() (*node, error) {
	var parts []*node
	for len(parts) == 0 || p.next.kind != endToken && p.next.text != "/" && p.next.text != ")" && p.next.text != "]" {
		n, err := p.repetition()
		if err != nil {
			return nil, err
		}
		if n.kind == sequence && n.count == 1 { // so that an escape's parts are siblings
			parts = append(parts, n.children...)
		} else {
			parts = append(parts, n)
		}
	}
	return group(sequence, parts), nil
}

func (p *parser) repetition() (*node, error) {
	if p.next.kind != repeatToken {
		return p.element()
	}
	repeat := p.take().text
	from, to, isRange := strings.Cut(repeat, "*")
	if !isRange {
		to = from
	}
	least, errLeast := strconv.ParseUint(cmp.Or(from, "0"), 10, 63)
	most, errMost := strconv.ParseUint(cmp.Or(to, strconv.FormatUint(least+1, 10)), 10, 64)
	if errLeast != nil || errMost != nil || least > most {
		return nil, fmt.Errorf("%.40q is not a repetition", repeat)
	}
	t := &times{int(min(least, unbounded)), int(min(most, unbounded))}
	if to == "" {
		t.most = unbounded
	}
	n, err := p.element()
	switch {
	case err != nil:
		return nil, err
	case most == 0:
		return &node{}, nil
	case least == 0:
		return &node{kind: optional, times: t, children: []*node{n}}, nil
	case least != most || least > maxSize:
		return &node{kind: sequence, times: t, count: -1, children: []*node{n}}, nil
	}
	return &node{kind: sequence, times: t, count: int(least), children: []*node{n}}, nil
}

func (p *parser) element() (*node, error) {
	switch {
	case p.next.kind == nameToken:
		return &node{kind: reference, text: p.take().text}, nil
	case p.next.kind == proseToken:
		return &node{kind: prose, text: p.take().text}, nil
	case p.next.kind == stringToken:
		return stringValue(p.take().text)
	case p.next.kind == numberToken:
		return numberValue(p.take().text)
	case p.next.text == "(":
		return p.bracketed(")")
	case p.next.text == "[":
		n, err := p.bracketed("]")
		return &node{kind: optional, times: &times{0, 1}, children: []*node{n}}, err
	}
	return nil, p.unexpected()
}

func (p *parser) bracketed(closing string) (*node, error) {
	p.take()
	n, err := p.alternation()
	if err != nil {
		return nil, err
	}
	if p.next.text != closing {
		return nil, p.unexpected()
	}
	p.take()
	return n, nil
}

// stringValue matches in either case unless it is marked %s (RFC 7405).
func stringValue(text string) (*node, error) {
	prefix, chars, _ := strings.Cut(strings.TrimSuffix(text, `"`), `"`)
	if strings.ContainsFunc(chars, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, fmt.Errorf("the string %.40q is not printable ASCII", chars)
	}
	literal := func(s string) *node {
		n := &node{text: prefix + `"` + s + `"`, foldsCase: !strings.EqualFold(prefix, "%s"), count: len(s)}
		for _, c := range []byte(s) {
			n.chars = append(n.chars, Range{uint64(c), uint64(c)})
		}
		n.bytes = codec.SetOf(s)
		if n.foldsCase {
			n.bytes = codec.SetOf(strings.ToLower(s) + strings.ToUpper(s))
		}
		return n
	}
	if !strings.Contains(chars, "%") {
		return literal(chars), nil
	}
	var parts []*node // any three may be an escape
	for i := range chars {
		parts = append(parts, literal(chars[i:i+1]))
	}
	return group(sequence, parts), nil
}

func numberValue(text string) (*node, error) {
	var parts []*node
	for i, part := range strings.Split(text, ".") {
		if i > 0 {
			part = text[:min(2, len(text))] + part
		}
		r, err := ParseRange(part)
		if err != nil || strings.Contains(part, "-") && part != text {
			return nil, fmt.Errorf("%.40q is not a value or range", text)
		}
		parts = append(parts, &node{text: part, chars: []Range{r}, bytes: r.Bytes(), wide: r.Last > 0xff, count: 1})
	}
	return group(sequence, parts), nil
}
