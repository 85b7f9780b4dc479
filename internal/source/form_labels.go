package source

// labelsForm is a condition that is written as a run of case labels, or as the
// pattern of one arm of a match.
type labelsForm struct{}

func (labelsForm) claim(f *File, n *node) *candidate {
	isCase := f.is(n.from-1, "case") || f.family == ruby && f.is(n.from-1, "when")
	if !isCase && !f.mayStartArm(n) || f.family == ruby && f.is(n.from-1, "case") {
		return nil
	}
	c := &candidate{}
	limit := f.partner(f.parent(n.from))
	for at := n.from; ; {
		if f.is(at, "in") && f.family == kotlin {
			at++
		}
		label := f.parse(span{at, limit})
		if label == nil {
			label = &node{span: span{at, at + 1}, at: at}
		}
		c.labels, c.to = append(c.labels, label), label.to
		switch {
		case f.is(c.to, ",") && len(c.labels) <= 2*maxEntries && !f.is(c.to+1, "=>", "->") && (isCase || f.family != rust):
			at = c.to + 1
			continue
		case f.is(c.to, ":") && f.is(c.to+1, "case") && f.fallsThrough():
			at = c.to + 2
			continue
		}
		break
	}
	if !isCase && !f.endsArm(c.to) && !f.isAllOfMacro(n) {
		f.noArmBefore = c.to
		return nil
	}
	c.promise = promiseOfTests(f.evidence(span{n.from, c.to}, 0))
	return c
}

func (f *File) fallsThrough() bool { return f.typeFirst || f.family == javascript }

// mayStartArm is for the languages whose arms have no keyword.
func (f *File) mayStartArm(n *node) bool {
	hasArms := f.family == rust || f.family == zig || f.family == kotlin
	startsPattern := f.kind(n.from) == charLiteral || f.kind(n.from) == number || f.is(n.from, "in")
	return hasArms && startsPattern && n.from >= f.noArmBefore && !f.isTest(n) && (f.token(n.from).startsLine || f.is(n.from-1, "{", "}", ",", "(", "|", "@"))
}

func (f *File) endsArm(i int) bool {
	return f.is(i, "=>", "->") || f.is(i, ",") && f.is(i+1, "=>", "->") || f.is(i, "if") && f.family == rust
}

// isAllOfMacro knows the pattern in a macro such as byte_map!(b'a'..=b'z' | b'-').
func (f *File) isAllOfMacro(n *node) bool {
	open := f.parent(n.from)
	return f.family == rust && f.is(open-1, "!") && f.inside(open) == n.span && (n.operator == "|" || n.operator == "..=")
}

func (labelsForm) read(e *evaluator, c *candidate) []*Set {
	// Where labels fall through, the run is all of them, and none may be in doubt.
	before, after := c.from-2, c.to+1
	for e.kind(before) == endDirective {
		before = e.partner(before) - 1
	}
	for e.kind(after) == directive {
		after = e.skip(after)
	}
	switch {
	case e.fallsThrough() && e.is(c.to, ":") && (e.is(before, ":") || e.is(after, "case", "default")):
		e.failf(c.from, "the run of labels goes on in a default, or past a directive")
	case e.is(c.to, "if") || !e.is(c.to, ":", "then", ",", ")") && !e.endsArm(c.to) && (!e.indents || !e.token(c.to).startsLine):
		e.failf(c.to, "cannot read %s after the labels", e.quoted(c.to))
	}
	t := &trial{}
	// A byte literal of Rust matches nothing but a byte.
	isByte := e.family == rust && e.kind(c.from) == charLiteral && e.spelling(c.from)[0] == 'b'
	s := e.tryEachByte(c, t, isByte, func() (holds bool) {
		for _, label := range c.labels {
			var matches bool
			if e.isTest(label) && e.isTest(c.labels[0]) { // in a switch with no subject
				matches = e.isTrue(label)
			} else {
				matches = e.matches(label, t.value)
			}
			holds = holds || matches
		}
		return holds
	})
	if !e.isTest(c.labels[0]) {
		s.advise = inWords("add a label for %s", "take out the label for %s")
		subject := e.parent(c.from) - 1
		if e.is(subject, ")") {
			subject--
		}
		s.variable = e.spelling(subject) + " "
	}
	return []*Set{s}
}
