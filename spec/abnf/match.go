package abnf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/percent/percent/internal/byteset"
)

// A Syntax is a rule with all those that it uses. It does not change, so goroutines may share it.
type Syntax struct{ root *rule }

// Name returns the name of the rule, as its grammar spells it.
func (s *Syntax) Name() string { return s.root.variants[0].name }

const (
	// maxMatchSteps bounds all the work of one Matcher.
	maxMatchSteps = 50_000_000
	// maxMatchDepth bounds the stack: it is how many parts of rules may be within each other.
	maxMatchDepth = 10_000
)

// A Matcher decides which texts a rule matches. It reads each character as a code point. A rule that
// matches only single characters is taken as one or more of them.
//
// It follows all the ways through the rule at once, as a set of positions in the text, and so never backtracks.
type Matcher struct {
	root    *rule
	start   *node
	steps   int
	depth   int
	err     error // the first; after it, nothing matches
	isClass map[*rule]bool

	// These are about the text that is being matched.
	text      []rune
	variant   int           // which definition to use, of a rule that has several
	restated  *rule         // of those that the text has led to, the rule with the most definitions
	enteredAt map[*rule]int // for each rule that is being matched, 1 + its first position
}

// Matcher returns a new matcher.
func (s *Syntax) Matcher() *Matcher {
	m := &Matcher{root: s.root, isClass: map[*rule]bool{}, enteredAt: map[*rule]int{}}
	m.start = &node{kind: reference, target: s.root}
	if m.isOneCharacter(m.start) {
		m.start = &node{kind: sequence, times: &times{1, unbounded}, children: []*node{m.start}}
	}
	return m
}

// Matches reports whether the rule matches all of a text. It fails if the rule is left-recursive, if two
// definitions of one rule disagree on the text, or if the matcher has used up its steps.
func (m *Matcher) Matches(text string) (bool, error) {
	m.text, m.restated = []rune(text), m.root
	matchesWith := func(variant int) bool {
		m.variant = variant
		return slices.Contains(m.ends(m.start, positions{0}), len(m.text))
	}
	matches := matchesWith(0)
	for variant := 1; variant < len(m.restated.variants); variant++ {
		if matchesWith(variant) != matches {
			m.failf(m.restated, "is defined more than once, and the definitions differ on %+.80q", text)
		}
	}
	return matches, m.err
}

func (m *Matcher) failf(r *rule, format string, args ...any) {
	if r.loan != nil { // its definitions are in the lender's file
		r = r.variants[0].tree.target
	}
	m.err = cmp.Or(m.err, r.in.errorf(r.variants[0].definition, "%s", fmt.Sprintf(format, args...)))
}

// spend counts steps, and reports whether the work may go on.
func (m *Matcher) spend(steps int) bool {
	if m.steps += steps; m.steps > maxMatchSteps && m.err == nil {
		m.failf(m.root, "takes more than the limit of %d steps to match", maxMatchSteps)
	}
	return m.err == nil
}

// positions are offsets in the text, in order and each once.
type positions []int

func (p positions) union(q positions) positions {
	all := slices.Concat(p, q)
	slices.Sort(all)
	return slices.Compact(all)
}

func (p positions) has(position int) bool {
	_, found := slices.BinarySearch(p, position)
	return found
}

// ends returns each position at which n can end, if it starts at one of starts.
func (m *Matcher) ends(n *node, starts positions) (ends positions) {
	if len(starts) == 0 || !m.spend(len(starts)) {
		return nil
	}
	m.depth++
	defer func() { m.depth-- }()
	switch {
	case m.depth > maxMatchDepth:
		m.failf(m.root, "leads through more than the limit of %d levels", maxMatchDepth)
	case n.times != nil:
		return m.endsOfRepeat(n, starts)
	case n.kind == reference:
		return m.endsOfRule(n.target, starts)
	case n.kind == terminal:
		for _, at := range starts {
			if m.spend(len(n.chars)) && n.isAtStartOf(m.text[at:]) {
				ends = append(ends, at+len(n.chars))
			}
		}
	case n.kind == choice:
		for _, child := range n.children {
			if more := m.ends(child, starts); len(more) > 0 && m.spend(len(ends)) {
				ends = ends.union(more)
			}
		}
	default:
		ends = starts
		for i := 0; i < len(n.children) && len(ends) > 0; i++ {
			ends = m.ends(n.children[i], ends)
		}
	}
	return ends
}

func (m *Matcher) endsOfRepeat(n *node, starts positions) (ends positions) {
	for count := 0; len(starts) > 0 && m.spend(len(ends)); count++ {
		if count >= n.times.least {
			// Nothing new can follow a position that fewer repeats have reached.
			starts = slices.DeleteFunc(slices.Clone(starts), ends.has)
			ends = ends.union(starts)
		}
		if count == n.times.most {
			break
		}
		starts = m.ends(n.children[0], starts)
	}
	return ends
}

func (m *Matcher) endsOfRule(r *rule, starts positions) positions {
	outer := m.enteredAt[r]
	if outer == 1+starts[0] { // r has led to itself without reading a character
		m.failf(r, "is left-recursive: write it with a repeat")
		return nil
	}
	if len(r.variants) > len(m.restated.variants) {
		m.restated = r
	}
	m.enteredAt[r] = 1 + starts[0]
	ends := m.ends(r.tree(min(m.variant, len(r.variants)-1)), starts)
	m.enteredAt[r] = outer
	return ends
}

// isAtStartOf reports whether text starts with the terminal n.
func (n *node) isAtStartOf(text []rune) bool {
	if len(text) < len(n.chars) {
		return false
	}
	for i := range n.chars {
		if !n.allows(i, text[i]) {
			return false
		}
	}
	return true
}

// allows reports whether the terminal n may have c at index i.
func (n *node) allows(i int, c rune) bool {
	return n.chars[i].has(c) || n.foldsCase && n.chars[i].has(otherCase(c))
}

func (r Range) has(c rune) bool { return r.First <= uint64(c) && uint64(c) <= r.Last }

// otherCase changes the case of a letter of ASCII. ABNF folds no other (RFC 5234 §2.3).
func otherCase(c rune) rune {
	if c <= 'z' && byteset.IsLetter(byte(c)) {
		return c ^ ('a' - 'A')
	}
	return c
}

// isOneCharacter reports whether all that n matches is single characters.
func (m *Matcher) isOneCharacter(n *node) bool {
	switch {
	case n.kind == terminal:
		return len(n.chars) == 1
	case n.kind == reference:
		if _, isKnown := m.isClass[n.target]; !isKnown {
			m.isClass[n.target] = false // for a rule that recurs
			m.isClass[n.target] = m.isOneCharacter(n.target.tree(0))
		}
		return m.isClass[n.target]
	case n.times != nil && *n.times != times{1, 1}, n.kind != choice && len(n.children) > 1:
		return false
	}
	return !slices.ContainsFunc(n.children, func(child *node) bool { return !m.isOneCharacter(child) })
}
