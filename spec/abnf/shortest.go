package abnf

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// maxText is the most bytes that a probe may have. It leaves room for the longest line of a mail (RFC 5322 §2.1.1).
const maxText = 4096

// plainCharacters are what a short text is made of wherever the rule leaves a choice, the plainest first.
const plainCharacters = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ" +
	"-._~!$&*+,/:;=?@#%'()<>[]^`{|}\"\\ "

// ComparePlainness orders texts by length, and then by how plain their characters are.
func ComparePlainness(a, b string) int {
	oddness := func(text string) (sum int) {
		for _, c := range text {
			if rank := strings.IndexRune(plainCharacters, c); rank >= 0 {
				sum += rank
			} else {
				sum += len(plainCharacters) + int(c)
			}
		}
		return sum
	}
	return cmp.Or(len(a)-len(b), oddness(a)-oddness(b))
}

// plainest returns the plainest character that a terminal allows at index i. It fails if the range has only
// values that no text can hold.
func (n *node) plainest(i int) (rune, bool) {
	for _, c := range plainCharacters {
		if n.allows(i, c) {
			return c, true
		}
	}
	first := rune(n.chars[i].First)
	return first, utf8.ValidRune(first)
}

// shortestTexts has the shortest text of each node that matches any of up to maxText bytes.
type shortestTexts map[*node]string

// findShortest goes over the rules until no text improves, because a rule may lead back to itself.
func (m *Matcher) findShortest(trees map[*rule]*node, order []*node) shortestTexts {
	texts := shortestTexts{}
	for hasImproved := true; hasImproved && m.err == nil; {
		hasImproved = false
		for _, n := range order {
			text, exists := texts.derive(n, trees)
			old, isKnown := texts[n]
			if m.spend(1+len(text)) && exists && (!isKnown || ComparePlainness(text, old) < 0) {
				texts[n], hasImproved = text, true
			}
		}
	}
	return texts
}

// derive returns the shortest text of n that can be made from the texts known so far.
func (texts shortestTexts) derive(n *node, trees map[*rule]*node) (text string, exists bool) {
	switch {
	case n.times != nil && n.times.least == 0:
		return "", true
	case n.times != nil:
		return texts.repeated(n.children[0], n.times.least)
	case n.kind == reference:
		text, exists = texts[trees[n.target]]
		return text, exists
	case n.kind == choice:
		for _, child := range n.children {
			if other, ok := texts[child]; ok && (!exists || ComparePlainness(other, text) < 0) {
				text, exists = other, true
			}
		}
		return text, exists
	case n.kind == terminal:
		chars := make([]rune, len(n.chars))
		for i := range chars {
			if chars[i], exists = n.plainest(i); !exists {
				return "", false
			}
		}
		return string(chars), len(chars) <= maxText
	}
	return texts.joined(n.children)
}

// repeated returns the shortest text of n, count times.
func (texts shortestTexts) repeated(n *node, count int) (string, bool) {
	text, exists := texts[n]
	if !exists || len(text) > 0 && count > maxText/len(text) {
		return "", false
	}
	return strings.Repeat(text, count), true
}

// joined returns the shortest texts of the nodes, one after another.
func (texts shortestTexts) joined(nodes []*node) (string, bool) {
	var all strings.Builder
	for _, n := range nodes {
		text, exists := texts[n]
		if !exists || all.Len()+len(text) > maxText {
			return "", false
		}
		all.WriteString(text)
	}
	return all.String(), true
}
