package abnf

import (
	"fmt"
	"unicode/utf8"
)

// A Probe is a text that tries one choice or one limit in a rule. It may be valid or not: only
// [Matcher.Matches] says.
type Probe struct {
	Text string
	What string // such as "the last value of %x30-39"
	Rule string // the rule that it is in
}

// maxProbes keeps a rule's test cases to a few megabytes.
const maxProbes = 20_000

// Probes returns texts that try each part of the rule, within the shortest text that can stand around that
// part. None is empty, and none comes twice.
func (m *Matcher) Probes() ([]Probe, error) {
	p := prober{Matcher: m, trees: map[*rule]*node{}, isEntered: map[*rule]bool{}, isTried: map[string]bool{"": true}}
	p.collect(m.start)
	p.shortest = m.findShortest(p.trees, p.order)
	p.walk(m.start, place{rule: m.root})
	return p.probes, m.err
}

type prober struct {
	*Matcher
	trees     map[*rule]*node
	order     []*node // each after its parts, except where a rule recurs
	shortest  shortestTexts
	isEntered map[*rule]bool
	isTried   map[string]bool
	probes    []Probe
}

// A place is where a node stands in a valid text.
type place struct {
	before, after string
	rule          *rule
}

func (p *prober) collect(n *node) {
	if n.kind == reference && p.trees[n.target] == nil {
		p.trees[n.target] = n.target.tree(0)
		p.collect(p.trees[n.target])
	}
	for _, child := range n.children {
		p.collect(child)
	}
	p.order = append(p.order, n)
}

func (p *prober) try(at place, text, what string) {
	text = at.before + text + at.after
	switch {
	case !p.spend(len(text)) || p.isTried[text]:
	case len(text) > maxText:
		p.refuseLength(at)
	case len(p.probes) == maxProbes:
		p.failf(p.root, "needs more than the limit of %d test cases", maxProbes)
	default:
		p.isTried[text] = true
		p.probes = append(p.probes, Probe{Text: text, What: what, Rule: at.rule.variants[0].name})
	}
}

func (p *prober) refuseLength(at place) {
	p.failf(at.rule, "has a part that matches no text within the limit of %d bytes", maxText)
}

func (p *prober) walk(n *node, at place) {
	text, exists := p.shortest[n]
	switch {
	case !p.spend(1):
	case !exists:
		p.refuseLength(at)
	case n.times != nil:
		p.walkRepeat(n, at)
	case n.kind == reference:
		p.try(at, text, "a short "+n.target.variants[0].name)
		p.try(at, "", "no "+n.target.variants[0].name)
		p.enter(n, at)
	case n.kind == terminal:
		p.tryTerminal(n, at)
	case n.kind == choice:
		for _, child := range n.children {
			p.walk(child, at)
		}
	default:
		done := 0 // how much of text the children so far make up
		for _, child := range n.children {
			end := done + len(p.shortest[child])
			p.walk(child, place{at.before + text[:done], text[end:] + at.after, at.rule})
			done = end
		}
	}
}

// enter walks a rule the first time that it is used. A rule of single characters is like a range, which a
// validator may get wrong in one place and right in another, so it is walked wherever it is used.
func (p *prober) enter(n *node, at place) {
	switch {
	case p.isOneCharacter(n):
		p.walk(p.trees[n.target], at)
	case !p.isEntered[n.target]:
		p.isEntered[n.target] = true
		p.walk(p.trees[n.target], place{at.before, at.after, n.target})
	}
}

func (p *prober) walkRepeat(n *node, at place) {
	child, least, most := n.children[0], n.times.least, n.times.most
	tryCount := func(count int, which string) {
		if text, exists := p.shortest.repeated(child, count); exists {
			p.try(at, text, fmt.Sprintf("a count of %d in a repeat (%s)", count, which))
		} else {
			p.refuseLength(at)
		}
	}
	tryCount(least, "the least")
	if least > 0 {
		tryCount(least-1, "one too few")
	}
	if most == unbounded {
		for more := range 3 {
			tryCount(least+1+more, "it has no limit")
		}
	} else {
		tryCount(most, "the most")
		tryCount(most+1, "one too many")
	}
	// The child is tried as the first of its copies, and as the last.
	others, _ := p.shortest.repeated(child, max(0, least-1))
	p.walk(child, place{at.before, others + at.after, at.rule})
	if others != "" {
		p.walk(child, place{at.before + others, at.after, at.rule})
	}
}

func (p *prober) tryTerminal(n *node, at place) {
	chars := []rune(p.shortest[n])
	p.try(at, string(chars), "the value "+n.text)
	p.try(at, "", "nothing for "+n.text)
	for i, values := range n.chars {
		tryValue := func(c rune, what string) {
			if utf8.ValidRune(c) {
				p.try(at, string(chars[:i])+string(c)+string(chars[i+1:]), what+" "+n.text)
			}
		}
		tryValue(rune(values.First), "the first value of")
		tryValue(rune(min(values.Last, utf8.MaxRune)), "the last value of")
		tryValue(rune(values.First)-1, "the value just below")
		tryValue(rune(values.Last)+1, "the value just above")
		tryValue(otherCase(chars[i]), "the other case of")
	}
}
