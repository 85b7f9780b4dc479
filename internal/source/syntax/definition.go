package syntax

import "github.com/percent/percent/internal/source/token"

// A Definition gives a name to a value, or to a function.
type Definition struct {
	Name  int
	Head  token.Span // what stands before the value, the name included
	Value token.Span // its start, and a bound on its end; for a function, the body

	IsDeclared bool // it is a statement that makes the name, and names nothing else
	IsConstant bool // the language forbids binding it again
	IsMacro    bool

	Function *Function // nil unless it defines a function
	Item     *Item     // nil unless it is in an enum or a group

	parsed *Node
}

// An Item is a constant in an enum or a group, where it may leave its value out.
type Item struct {
	IsInEnum bool
	// Last is the last item before it that has a value, or nil. An item with no value repeats
	// Last's type and expression in a group, and counts on from Last in an enum.
	Last *Definition
	// Ordinal is its place in a group, or how far it counts on in an enum.
	Ordinal int
}

func (f *File) define(d Definition) *Definition {
	f.Definitions = append(f.Definitions, &d)
	return &d
}

// StatementStart returns the first token of the statement that holds token i. It looks only a few tokens back.
func (f *File) StatementStart(i int) int {
	const mostTokens = 32
	angles := 0 // a comma within a type's <…> does not end it
	for range mostTokens {
		// A type that comes first may be on the line above its name.
		if f.StartsLine(i) && !f.Lang.TypeFirst && f.Kind(i) != token.Operator {
			break
		}
		before := i - 1
		switch kind := f.Kind(before); {
		case kind == token.Closing && !f.Is(before, "}"):
			before = f.Partner(before)
		case f.Is(before, ">", ">>"):
			angles += len(f.Spelling(before))
		case f.Is(before, "<"):
			angles--
		case f.Is(before, ",") && angles > 0:
		case kind == token.String && f.Is(before-1, ":") && f.Is(i, "="): // a type in quotes, as Python allows
		case kind != token.Word && kind != token.Number && kind != token.Operator, f.Is(before, ";", ",", "=", "=>"):
			return i
		}
		i = before
	}
	return i
}

// isGroup reports whether a bracket opens Go's const (…) or var (…).
func (f *File) isGroup(open int) bool {
	return f.IsIn(open-1, f.Lang.GroupWords) && f.Is(open, "(")
}

func (f *File) isConstantGroup(open int) bool {
	return f.isGroup(open) && f.Lang.IsConstant(f.File, token.Between(open-1, open), open)
}

func (f *File) isEnum(open int) bool {
	const mostTokens = 6 // enum class E : unsigned char {
	if !f.Lang.HasEnums || !f.Is(open, "{") {
		return false
	}
	for i := open - 1; i >= open-mostTokens && (f.IsWord(i) || f.Is(i, ":")); i-- {
		if f.Is(i, "enum") {
			return true
		}
	}
	return false
}

func (f *File) indexAssignment(sign int) {
	lang, spelling := f.Lang, f.Spelling(sign)
	if spelling != "=" && !lang.Signs.Has(spelling) {
		return
	}
	around := f.Parent(sign)
	if f.isEnum(around) || f.isConstantGroup(around) {
		return
	}
	head := token.Between(f.StatementStart(sign), sign)
	name := lang.Name(f.File, head)
	startsBody := lang.BodySigns.Has(spelling) && f.Has(head, lang.FunctionWords.List()...)
	if name == 0 || startsBody {
		return
	}
	d := Definition{Name: name, Head: head, Value: token.Between(sign+1, f.Partner(around))}
	isStatement := around == 0 || f.Is(around, "{") || f.isGroup(around)
	isMember := f.IsMember(name) && !f.Is(name-1, "::")
	// In "if let x = …", x is seen only in the block.
	isInHeader := f.IsIn(head.From, lang.Keywords)
	d.IsDeclared = isStatement && !isMember && !isInHeader && lang.Declares(f.File, head, name)
	d.IsConstant = d.IsDeclared && lang.IsConstant(f.File, head, name)
	if parameters, body, ok := f.lambdaAt(sign + 1); ok {
		d.Function, d.Value = &Function{Parameters: parameters}, body
	}
	f.define(d)
}

func (f *File) indexKeyword(i int) {
	switch {
	case f.startsIndentedFunction(i):
		f.indexIndentedFunction(i)
	case f.IsIn(i, f.Lang.TypeWord):
		f.indexType(i)
	case f.startsClass(i) && f.IsWord(i+1):
		f.classNames[f.Spelling(i+1)] = true
	}
}

func (f *File) indexBracket(open int) {
	switch {
	case f.isConstantGroup(open):
		f.indexGroup(open)
	case f.Is(open, "("):
		f.indexFunction(open)
	case f.isEnum(open):
		f.indexEnum(open)
	case f.Lang.HasBraceValues && f.Is(open, "{"):
		f.indexBraceValue(open)
	}
}

// indexBraceValue records the definitions T t[N]{…} and T<U> t{…}.
func (f *File) indexBraceValue(open int) {
	followsLength := f.Is(open-1, "]")
	followsGenericType := f.IsWord(open-1) && f.Is(open-2, ">")
	if !followsLength && !followsGenericType {
		return
	}
	head := token.Between(f.StatementStart(open), open)
	name := f.Lang.Name(f.File, head)
	if name > head.From && !f.Is(head.From, "new") && !f.IsIn(head.From, f.Lang.TemplateWord) {
		f.define(Definition{
			Name: name, Head: head, Value: token.Between(open, f.Skip(open)),
			IsDeclared: true, IsConstant: f.Lang.IsConstant(f.File, head, name),
		})
	}
}

func (f *File) indexEnum(open int) {
	item := Item{IsInEnum: true}
	for _, s := range f.Split(open) {
		hasValue := s.Len() > 1
		if !f.IsWord(s.From) || hasValue && !f.Is(s.From+1, "=") || f.HasDirective(s) {
			return // the values of the rest are unknown
		}
		d := f.define(Definition{Name: s.From, Head: token.Only(s.From), IsDeclared: true, IsConstant: true})
		if hasValue {
			d.Value = token.Between(s.From+2, s.To)
			item.Last, item.Ordinal = d, 0
		}
		own := item
		d.Item = &own
		item.Ordinal++
	}
}

func (f *File) indexGroup(open int) {
	var last *Definition
	rest := f.Inside(open)
	for ordinal := 0; rest.Len() > 0; ordinal++ {
		s := token.Between(rest.From, f.Skip(rest.From))
		for s.To < rest.To && !f.Is(s.To, ";") && (!f.StartsLine(s.To) || f.Kind(s.To-1) == token.Operator) {
			s.To = f.Skip(s.To)
		}
		d := f.define(Definition{Name: s.From, Head: s, IsConstant: true})
		if sign := f.Find(s, "="); sign > 0 {
			d.Head.To, d.Value = sign, token.Between(sign+1, s.To)
			last = d
		}
		d.Item = &Item{Last: last, Ordinal: ordinal}
		d.IsDeclared = !f.Has(s, ",") && last != nil && (last == d || last.IsDeclared)
		rest.From = s.To
		if f.Is(rest.From, ";") {
			rest.From++
		}
	}
}

// EndsStatement reports whether an expression that stops at token i is all of its statement.
func (f *File) EndsStatement(i int) bool {
	switch kind := f.Kind(i); {
	case f.Is(i, ";"), kind == token.EndDirective, kind == token.Closing:
		return true
	case kind == token.End:
		return !f.IsCut
	case kind == token.Word && f.Is(i, f.Lang.Getter) && f.Is(i+1, "("):
		return false
	case f.Is(i, ","):
		return !f.Lang.HasBareLists
	}
	return f.StartsLine(i) && f.Lang.LineEnd != token.NeverEnds
}

// Expression returns d's value, or the body of a function that is one expression.
func (f *File) Expression(d *Definition) *Node {
	if d.parsed != nil {
		return d.parsed
	}
	if d.Function != nil {
		d.parsed = f.returned(d)
		return d.parsed
	}
	n := f.Parse(d.Value)
	switch {
	case n == nil:
		n = &Node{Span: token.Only(d.Value.From), At: d.Value.From}
	case n.To < d.Value.To && (d.IsMacro || d.IsDeclared && !f.EndsStatement(n.To)), // the value goes on
		f.Kind(n.To) == token.End && f.IsCut:
		n = &Node{Span: n.Span, At: n.To}
	}
	d.parsed = n
	return n
}

// Extent returns all the tokens of d's value or body.
func (f *File) Extent(d *Definition) token.Span {
	if d.Function != nil || d.IsMacro || d.Value.Len() == 0 {
		return d.Value
	}
	return f.Expression(d).Span
}
