package syntax

// ifElse parses what follows an "if".
func (p *bodyParser) ifElse() (c Choice) {
	for isFirst := true; isFirst || p.takesAny(p.Lang.ElseIfWord); isFirst = false {
		test := p.operand()
		c.Arms = append(c.Arms, Arm{Labels: []*Node{test}, Statements: p.branch()})
	}
	if p.takes("else") {
		c.Arms = append(c.Arms, Arm{Statements: p.branch()})
	}
	if p.Lang.BlockEnd != "" {
		p.expect(p.Lang.BlockEnd)
	}
	return c
}

// branch parses what follows a test or an "else".
func (p *bodyParser) branch() (statements []Statement) {
	switch {
	case p.Lang.BlockEnd != "":
		p.takes(string(p.Lang.ThenWord), ";")
		return p.sequence(string(p.Lang.ElseIfWord), "else", p.Lang.LabelWord, p.Lang.BlockEnd)
	case p.Lang.Indents:
		p.inside(func() { statements = p.sequence() })
		return statements
	}
	return p.statement()
}

// subject parses the expression that a switch tests, or returns nil if there is none.
func (p *bodyParser) subject() *Node {
	if p.sees("{", p.Lang.LabelWord) {
		return nil
	}
	return p.operand()
}

// switchOn parses the arms of a switch.
func (p *bodyParser) switchOn(subject *Node) Choice {
	c := Choice{Subject: subject, IsSwitch: true}
	parseArms := func() {
		for p.at < p.limit && !p.sees(p.Lang.BlockEnd) {
			c.Arms = append(c.Arms, p.arm(subject))
		}
	}
	if p.Lang.BlockEnd == "" {
		p.inside(parseArms)
		return c
	}
	parseArms()
	p.expect(p.Lang.BlockEnd)
	return c
}

func (p *bodyParser) arm(subject *Node) (a Arm) {
	p.takes(p.Lang.LabelWord)
	a.IsLastResort = p.takes("default", "else")
	isNamed := subject != nil && subject.Len() == 1
	// The c of "match c { c if … }" takes any value.
	rebindsSubject := isNamed && p.IsIn(p.at+1, p.Lang.GuardWord) && p.takes(p.Spelling(subject.From))
	if !a.IsLastResort && !rebindsSubject && !p.takesAny(p.Lang.AnyLabel) {
		a.Labels = p.Labels(p.at)
		p.Expressions = append(p.Expressions, a.Labels...)
		p.at = min(a.Labels[len(a.Labels)-1].To, p.limit)
		p.takes(",")
	}
	if p.takesAny(p.Lang.GuardWord) {
		a.Guard = p.operand()
	}
	switch {
	case p.Lang.Indents:
		a.Statements = p.branch()
	case p.takes("=>", "->"):
		a.Statements = p.statement()
		p.takes(",")
	default:
		p.expect(":")
		a.Statements = p.sequence(p.Lang.LabelWord, "default", string(p.Lang.FallWord))
		a.FallsThrough = p.Lang.FallsThrough || p.takesAny(p.Lang.FallWord)
	}
	return a
}
