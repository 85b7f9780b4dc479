package syntax

import "github.com/percent/percent/internal/source/token"

// A Body is the body of a function that only chooses what to return.
type Body struct {
	Statements []Statement
	// Expressions are all its tests, labels and results.
	Expressions []*Node
	// Unread is the first token that is not part of such a body, or 0.
	Unread int
	// IsTooDeep says that the token at Unread lies past the limit of nesting.
	IsTooDeep bool
}

// A Statement is a [Return], a [Choice] or a [Break].
type Statement interface{ isStatement() }

type (
	// A Return ends the function. Its Result is nil if a choice should have given a result and did not.
	Return struct{ Result *Node }
	// A Choice is an "if" with its "else", or a switch.
	Choice struct {
		Subject  *Node // nil if the labels are tests
		Arms     []Arm
		IsSwitch bool
	}
	// A Break leaves the switch around it.
	Break struct{}
)

func (Return) isStatement() {}
func (Choice) isStatement() {}
func (Break) isStatement()  {}

// An Arm is one way that a choice can go.
type Arm struct {
	Labels       []*Node // none in an "else" or a default
	Guard        *Node   // a test that must hold too, or nil
	Statements   []Statement
	FallsThrough bool
	IsLastResort bool // it is tried after the others, wherever it stands
}

// Body parses the body of the function d.
func (f *File) Body(d *Definition) *Body {
	if d.Function.body != nil {
		return d.Function.body
	}
	isIndented := f.startsIndentedFunction(d.Head.From)
	p := f.newBodyParser(d.Value)
	p.givesValue = f.Lang.HasTailValues || !isIndented && !f.Is(d.Value.From-1, "{")
	if isIndented && f.Lang.HasDocstrings && f.Kind(p.at) == token.String && f.StartsLine(p.at+1) {
		p.at++
	}
	p.Statements = p.sequence()
	if isIndented && f.Lang.BlockEnd != "" && !f.Is(p.at, f.Lang.BlockEnd) { // its indentation misled
		p.fail()
	}
	d.Function.body = p.Body
	return p.Body
}

// A bodyParser stops at its first failure, by moving to its limit.
type bodyParser struct {
	parser
	*Body
	givesValue bool // an expression that stands alone is the result
	values     int  // how many such expressions it has met
	head       int  // the last keyword that started a line
}

func (f *File) newBodyParser(s token.Span) *bodyParser {
	return &bodyParser{parser: parser{File: f, at: s.From, limit: s.To}, Body: &Body{}}
}

func (p *bodyParser) fail() {
	if p.Unread == 0 {
		p.Unread = max(1, p.at)
	}
	p.at = p.limit
}

func (p *bodyParser) sees(spellings ...string) bool {
	return p.at < p.limit && p.Is(p.at, spellings...)
}

func (p *bodyParser) takes(spellings ...string) bool {
	if !p.sees(spellings...) {
		return false
	}
	if p.StartsLine(p.at) {
		p.head = p.at
	}
	p.at++
	return true
}

func (p *bodyParser) seesAny(words token.Words) bool { return p.at < p.limit && p.IsIn(p.at, words) }

func (p *bodyParser) takesAny(words token.Words) bool {
	return p.seesAny(words) && p.takes(p.Spelling(p.at))
}

func (p *bodyParser) expect(spellings ...string) {
	if !p.takes(spellings...) {
		p.fail()
	}
}

func (p *bodyParser) operand() *Node {
	n := p.expression()
	if n == nil {
		p.fail()
		return &Node{At: p.Unread}
	}
	p.Expressions = append(p.Expressions, n)
	return n
}

// upTo parses everything before token end.
func (p *bodyParser) upTo(end int, parse func()) {
	outer := p.limit
	p.limit = min(end, outer)
	parse()
	if p.at < p.limit {
		p.fail()
	}
	p.limit = outer
	if p.Unread > 0 {
		p.at = outer
	}
}

// inside parses the block that starts here, which has braces or is indented.
func (p *bodyParser) inside(parse func()) {
	if !p.Lang.Indents {
		end := p.Partner(p.at)
		p.expect("{")
		p.upTo(end, parse)
		p.expect("}")
		return
	}
	p.expect(":")
	p.upTo(p.EndOfBlock(p.head, p.Indentation(p.head)+1), parse)
}

// sequence parses statements, up to the limit or one of the given words.
func (p *bodyParser) sequence(ends ...string) (statements []Statement) {
	for values := p.values; p.at < p.limit && !p.sees(ends...); {
		if p.values > values { // a statement follows a value, so that value was not the result
			p.fail()
		}
		statements = append(statements, p.statement()...)
	}
	return statements
}

func (p *bodyParser) statement() (statements []Statement) {
	if p.depth >= token.MaxNesting { // an expression in it would take one more level
		p.IsTooDeep = true
		p.fail()
		return nil
	}
	p.depth++
	switch {
	case p.sees("{") && !p.Lang.Indents:
		p.inside(func() { statements = p.sequence() })
	case p.takes("if"):
		statements = []Statement{p.ifElse()}
	case p.takesAny(p.Lang.SwitchWords):
		statements = []Statement{p.switchOn(p.subject())}
	default:
		statements = p.withTrailingTest(p.simple())
	}
	p.takes(";")
	p.depth--
	return statements
}

// simple parses a statement that does not start with a choice.
func (p *bodyParser) simple() []Statement {
	switch {
	case p.takes("break"):
		return []Statement{Break{}}
	case p.takes("return"):
		return p.result()
	case !p.givesValue:
		p.fail()
	}
	p.values++
	n := p.operand()
	if p.Is(p.at+1, "{") && p.takesAny(p.Lang.SwitchWords) { // C#'s "x switch {…}"
		return []Statement{p.switchOn(n)}
	}
	if !p.EndsStatement(p.at) && !p.sees(",", "else", "if", p.Lang.BlockEnd) && !p.seesAny(p.Lang.TrailingUnless) {
		p.fail()
	}
	return []Statement{Return{n}}
}

// result parses what follows "return", which may be a choice.
func (p *bodyParser) result() (statements []Statement) {
	isChoice := p.sees("if") || p.seesAny(p.Lang.SwitchWords)
	isOnNextLine := p.StartsLine(p.at) && p.Lang.LineEnd != token.NeverEnds
	if isOnNextLine || isChoice && p.Lang.TrailingIf != "" { // so the "return" has no value
		p.fail()
	}
	givesValue, values := p.givesValue, p.values
	p.givesValue = true
	if isChoice {
		statements = p.statement()
	} else {
		statements = p.simple()
	}
	p.givesValue, p.values = givesValue, values
	return append(statements, Return{})
}

// withTrailingTest parses the "if" or the "unless" that may follow statements on their line.
func (p *bodyParser) withTrailingTest(statements []Statement) []Statement {
	switch {
	case p.StartsLine(p.at):
	case p.takesAny(p.Lang.TrailingIf):
		return []Statement{Choice{Arms: []Arm{{Labels: []*Node{p.operand()}, Statements: statements}}}}
	case p.takesAny(p.Lang.TrailingUnless):
		return []Statement{Choice{Arms: []Arm{{Labels: []*Node{p.operand()}}, {Statements: statements}}}}
	}
	return statements
}
