package syntax

import (
	"cmp"

	"github.com/percent/percent/internal/source/token"
)

type parser struct {
	*File
	at, limit int
	depth     int
}

// Parse reads the longest expression at the start of s, or returns nil if there is none.
func (f *File) Parse(s token.Span) *Node {
	p := parser{File: f, at: s.From, limit: s.To}
	return p.expression()
}

// ParseAll reads all of s as one expression.
func (f *File) ParseAll(s token.Span) *Node {
	n := f.Parse(s)
	switch {
	case n == nil:
		return &Node{Span: s, At: s.From}
	case n.To < s.To:
		return &Node{Span: s, At: n.To}
	}
	return n
}

// node makes a node that ends at the parser's position. The node is unknown if a child is missing.
func (p *parser) node(kind Kind, from, at int, children ...*Node) *Node {
	n := &Node{Span: token.Between(from, p.at), Kind: kind, At: at}
	fields := [...]**Node{&n.X, &n.Y, &n.Z}
	for i, child := range children {
		if child == nil {
			n.Kind = Unknown
			continue
		}
		*fields[i] = child
		n.Height = max(n.Height, child.Height+1)
	}
	if n.Height > MaxHeight {
		return &Node{Span: n.Span, At: at, Height: MaxHeight}
	}
	return n
}

// peek returns the next token's text, or "" if that cannot continue the expression.
func (p *parser) peek() string {
	if p.at >= p.limit {
		return ""
	}
	next, lineEnd := p.Spelling(p.at), p.Lang.LineEnd
	switch {
	case !p.StartsLine(p.at) || next == "." || lineEnd == token.NeverEnds:
		return next
	case lineEnd == token.AlwaysEnds, p.IsIn(p.at, p.Lang.RangeLabelWord):
		return ""
	case lineEnd == token.EndsBeforeBracket && p.Kind(p.at) == token.Opening:
		return ""
	}
	return next
}

func (p *parser) hasWordAt(i int) bool { return i < p.limit && p.IsWord(i) }

func (p *parser) expression() *Node {
	x := p.binary(1)
	if x == nil || !p.Lang.HasTernary || p.peek() != "?" {
		return x
	}
	at := p.at
	p.at++
	p.depth++
	defer func() { p.depth-- }()
	yes := p.expression()
	if yes == nil || !p.Is(p.at, ":") {
		return p.node(Unknown, x.From, at, x, yes)
	}
	p.at++
	no := p.expression()
	return p.node(Ternary, x.From, at, x, yes, no)
}

func (p *parser) binary(loosest int) *Node {
	x := p.cast()
	for x != nil {
		at, spelling := p.at, p.peek()
		isNotIn := (spelling == "not" || spelling == "!") && p.Is(at+1, "in")
		if isNotIn {
			spelling = "in"
		}
		precedence := p.Lang.Precedence(spelling)
		isCapture := spelling == "|" && p.Lang.IsCapture != nil && p.Lang.IsCapture(p.Tokens(), at)
		if precedence < loosest || isCapture {
			break
		}
		operator := cmp.Or(p.Lang.Aliases[spelling], spelling)
		p.at++
		if isNotIn {
			operator = "not in"
			p.at++
		}
		y := p.binary(precedence + 1)
		x = p.node(Binary, x.From, at, x, y)
		x.Operator = operator
	}
	return x
}

// cast parses an operand with its prefixes, and then any casts such as "as T[]".
func (p *parser) cast() *Node {
	x := p.prefixed()
	for x != nil && p.Lang.CastWords.Has(p.peek()) {
		at := p.at
		p.at += 2
		for p.peek() == "[" && p.Is(p.at+1, "]") {
			p.at += 2
		}
		p.at = min(p.at, p.limit)
		x = p.node(Cast, x.From, at, x)
	}
	return x
}

func (p *parser) prefixed() *Node {
	if p.at >= p.limit {
		return nil
	}
	if p.depth > token.MaxNesting {
		return p.tooDeep()
	}
	p.depth++
	n := p.prefixedWithin()
	p.depth--
	return n
}

// tooDeep skips the rest of an expression, or of its line.
func (p *parser) tooDeep() *Node {
	from := p.at
	p.at = p.Skip(from)
	for p.at < p.limit && !p.StartsLine(p.at) && !p.Is(p.at, ",", ";") {
		p.at = p.Skip(p.at)
	}
	p.at = min(p.at, p.limit)
	return p.node(TooDeep, from, from)
}

func (p *parser) prefixedWithin() *Node {
	at := p.at
	switch spelling := p.Spelling(at); spelling {
	case "not": // which binds looser than a comparison
		if p.Lang.Aliases[spelling] != "" {
			p.at++
			return p.unary(at, "!", p.binary(p.Lang.Precedence("and")+1))
		}
	case "new":
		if open := p.newArray(); open > 0 {
			return p.postfixes(p.list(at, open))
		}
		if name := p.impliedType(); name > 0 {
			return p.withBrackets(Call, at, at+1, &Node{Span: token.Only(name), Kind: Name, At: name})
		}
		fallthrough
	case "!", "-", "+", "~", "^", "&", "*", "++", "--", "...":
		p.at++
		return p.unary(at, spelling, p.prefixed())
	case "(":
		if p.isCast() {
			p.at = p.Skip(at)
			return p.node(Cast, at, at, p.prefixed())
		}
	}
	return p.postfixes(p.operand())
}

func (p *parser) unary(at int, operator string, x *Node) *Node {
	n := p.node(Unary, at, at, x)
	n.Operator = operator
	return n
}

// isCast tells (type) x from (x) and (x) - y.
func (p *parser) isCast() bool {
	inside := p.Inside(p.at)
	if !p.Lang.HasPrefixCasts || inside.Len() <= 0 {
		return false
	}
	for i := inside.From; i < inside.To; i++ {
		isPointer := p.Is(i, "*") && i == inside.To-1
		if !p.IsWord(i) && !p.Is(i, "::") && !isPointer {
			return false
		}
	}
	switch next := inside.To + 1; p.Kind(next) {
	case token.Word:
		return p.EndsOperand(next)
	case token.Number, token.Char, token.String:
		return true
	default:
		return p.TypeIn(inside, 0).Certainty == Known && p.Is(next, "(", "~", "!", "-", "+", "*", "&")
	}
}

// newArray returns the brace of "new T[] {", or 0.
func (p *parser) newArray() int {
	i := p.at + 1
	if p.IsWord(i) {
		i++
	}
	if p.Is(i, "[") && p.Is(p.Skip(i), "{") && p.Skip(i) < p.limit {
		return p.Skip(i)
	}
	return 0
}

// impliedType returns the name of the type that a "new(…)" here makes, or 0.
func (p *parser) impliedType() int {
	if p.Lang.ImpliedType == nil || !p.Is(p.at+1, "(") {
		return 0
	}
	return p.Lang.ImpliedType(p.Tokens(), p.at)
}

// endOfType returns the token after a type that starts here, such as [256]bool, or 0.
func (p *parser) endOfType() int {
	if p.Lang.EndOfType == nil {
		return 0
	}
	startsValue := p.Is(p.at-1, "=", ":=", "&")
	if startsValue && p.Is(p.at+1, "{") && p.IsOwnType(p.Spelling(p.at)) { // x = T{…}
		return p.at + 1
	}
	return p.Lang.EndOfType(p.Tokens(), p.at)
}

func (p *parser) list(from, open int) *Node { return p.withBrackets(List, from, open) }

func (p *parser) withBrackets(kind Kind, from, open int, children ...*Node) *Node {
	p.at = min(p.Skip(open), p.All().To)
	return p.node(kind, from, open, children...)
}

func (p *parser) single(kind Kind) *Node {
	p.at++
	return p.node(kind, p.at-1, p.at-1)
}

func (p *parser) operand() *Node {
	at := p.at
	switch end := p.endOfType(); {
	case end == 0 || end >= p.limit:
	case p.Is(end, "{"):
		return p.list(at, end)
	case p.Is(end, "("): // a conversion
		p.at = end
		return p.node(Name, at, end-1)
	}
	switch p.Kind(at) {
	case token.Word:
		if !p.IsKeyword(at) {
			return p.single(Name)
		}
	case token.Number, token.Char:
		return p.single(Literal)
	case token.String:
		return p.strings()
	case token.Regexp:
		return p.single(Regexp)
	case token.Opaque:
		return p.single(Unknown)
	case token.Opening:
		return p.bracketed()
	case token.Operator:
		if p.Is(at, "::") && p.hasWordAt(at+1) { // a name of the outermost scope
			p.at += 2
			return p.node(Name, at, at+1)
		}
	}
	return nil
}

// strings parses a string, with its suffix and with the strings and macros that are joined to it.
func (p *parser) strings() *Node {
	from := p.at
	for p.at++; p.peek() != ""; p.at++ {
		kind := p.Kind(p.at)
		isJoined := kind == token.String && p.Lang.JoinsLiterals || kind == token.Word && p.Lang.HasMacros
		if !isJoined && !p.IsStringSuffix(p.at) {
			break
		}
	}
	return p.node(String, from, from)
}

// IsStringSuffix reports whether token i is the suffix of a string, such as C#'s u8.
func (f *File) IsStringSuffix(i int) bool {
	return f.IsGlued(i) && f.IsIn(i, f.Lang.StringSuffixes)
}

func (p *parser) bracketed() *Node {
	open := p.at
	if p.Is(open, "(") && p.Partner(open) < p.limit {
		inner := parser{File: p.File, at: open + 1, limit: p.Partner(open), depth: p.depth}
		if x := inner.expression(); x != nil && x.To == inner.limit {
			return p.withBrackets(Group, open, open, x)
		}
	}
	return p.list(open, open)
}

func (p *parser) postfixes(x *Node) *Node {
	for x != nil {
		at, next := p.at, p.peek()
		switch {
		case next == "":
			return x
		case next == "(":
			x = p.withBrackets(Call, x.From, at, x)
		case next == "[":
			x = p.withBrackets(Entry, x.From, at, x)
		case p.Lang.MacroSign.Has(next) && x.IsNamed() && p.Kind(at+1) == token.Opening:
			x = p.withBrackets(Call, x.From, at+1, x)
		case next == "<" && x.IsNamed() && p.endOfTypeArguments() > 0:
			p.at = p.endOfTypeArguments()
			x.To = p.at
		case p.Lang.MemberSigns.Has(next) && p.hasWordAt(at+1):
			p.at += 2
			x = p.node(Member, x.From, at+1, x)
		case (next == "++" || next == "--") && next != p.Lang.Join:
			p.at++
			x = p.node(Unknown, x.From, at, x)
		default:
			return x
		}
	}
	return nil
}

// endOfTypeArguments finds the call in name<type>(…), or returns 0.
func (p *parser) endOfTypeArguments() int {
	const mostWords = 4
	i := p.at + 1
	for i < p.at+mostWords && (p.IsWord(i) || p.Is(i, "::")) {
		i++
	}
	if p.Starts(i, ">", "(") && i+1 < p.limit && p.Lang.HasTypeArguments {
		return i + 1
	}
	return 0
}
