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
)

// A node keeps only what bears on a rule's set: order and counts do not.
type node struct {
	kind     nodeKind
	wide     bool // it can match a code point above 0xFF
	text     string
	bytes    codec.Set
	children []*node
}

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
	return &node{kind: kind, children: children}
}

func (p *parser) alternation() (*node, error) {
	var choices []*node
	for {
		n, err := p.concatenation()
		if err != nil {
			return nil, err
		}
		if choices = append(choices, n); p.next.text != "/" {
			return group(choice, choices), nil
		}
		p.take()
	}
}

func (p *parser) concatenation() (*node, error) {
	var parts []*node
	for len(parts) == 0 || p.next.kind != endToken && p.next.text != "/" && p.next.text != ")" && p.next.text != "]" {
		if p.skipEscape() {
			parts = append(parts, &node{})
			continue
		}
		n, err := p.repetition()
		if err != nil {
			return nil, err
		}
		parts = append(parts, n)
	}
	return group(sequence, parts), nil
}

// skipEscape passes over pct-encoded spelled out, whose bytes do not stand for
// themselves.
func (p *parser) skipEscape() bool {
	if p.next.text != `"%"` && !strings.EqualFold(p.next.text, "%x25") {
		return false
	}
	ahead := *p
	ahead.take()
	first, second := ahead.take().text, ahead.take().text
	if !strings.EqualFold(second, "HEXDIG") || first != "2" && !strings.EqualFold(first, "HEXDIG") {
		return false
	}
	*p = ahead
	return true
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
		return nil, fmt.Errorf("%.40q is no repetition", repeat)
	}
	n, err := p.element()
	switch {
	case err != nil:
		return nil, err
	case most == 0:
		return &node{}, nil
	case least == 0:
		return &node{kind: optional, children: []*node{n}}, nil
	}
	return n, nil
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
		return &node{kind: optional, children: []*node{n}}, err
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
	if !strings.EqualFold(prefix, "%s") {
		chars = strings.ToLower(chars) + strings.ToUpper(chars)
	}
	return &node{bytes: codec.SetOf(chars)}, nil
}

var bases = map[string]int{"%b": 2, "%d": 10, "%x": 16}

func numberValue(text string) (*node, error) {
	prefix := text[:min(2, len(text))]
	base, digits := bases[strings.ToLower(prefix)], text[len(prefix):]
	var members []byte
	n := &node{}
	for _, part := range strings.Split(digits, ".") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(from, base, 32)
		last, errLast := strconv.ParseUint(to, base, 32)
		if base == 0 || errFirst != nil || errLast != nil || first > last || isRange && part != digits {
			return nil, fmt.Errorf("%.40q is no value or range", text)
		}
		for b := first; b <= min(last, 0xff); b++ {
			members = append(members, byte(b))
		}
		n.wide = n.wide || last > 0xff
	}
	n.bytes = codec.SetOf(string(members))
	return n, nil
}
