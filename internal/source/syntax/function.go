package syntax

import (
	"cmp"

	"github.com/percent/percent/internal/source/token"
)

// A Function is what the definition of one has beyond that of a value.
type Function struct {
	Parameters []token.Span

	body *Body // once parsed
}

// OwnParameters are those of the function d, but for a method's receiver and C's void.
func (f *File) OwnParameters(d *Definition) []token.Span {
	parameters := d.Function.Parameters
	if len(parameters) > 0 && f.Is(parameters[0].To-1, "self", "cls", "void") {
		return parameters[1:]
	}
	return parameters
}

// ParameterName returns the token of the name in a plain parameter, or 0.
func (f *File) ParameterName(parameter token.Span) int {
	pattern := parameter
	if colon := f.Find(parameter, ":"); colon > 0 {
		pattern.To = colon
	}
	if f.Has(pattern, "=", "...", "*", "[", "{", "(") {
		return 0
	}
	return f.Lang.Name(f.File, pattern)
}

// indexFunction takes the one whose parameters may start at a bracket.
func (f *File) indexFunction(open int) {
	lang, name := f.Lang, open-1
	if lang.Indents || f.Kind(name) != token.Word {
		return
	}
	isNamed := f.IsIn(name-1, lang.FunctionWords) || lang.IsFunctionName != nil && lang.IsFunctionName(f.File, name)
	if !isNamed || f.IsKeyword(name) {
		return
	}
	if body := f.bodyAfter(open); body != (token.Span{}) {
		head := token.Between(f.StatementStart(name), name+1)
		f.define(Definition{Name: name, Head: head, Value: body, IsDeclared: true, Function: &Function{Parameters: f.Split(open)}})
	}
}

// lambdaAt reads a function that has no name of its own.
func (f *File) lambdaAt(i int) (parameters []token.Span, body token.Span, ok bool) {
	switch {
	case f.IsIn(i, f.Lang.FunctionWords) && f.Is(i+1, "("):
		return f.Split(i + 1), f.bodyAfter(i + 1), true
	case f.Kind(i) == token.Word && f.Is(i, f.Lang.LambdaWord) && f.Is(i+2, ":"):
		return []token.Span{token.Between(i+1, i+2)}, f.bodyAt(i + 3), true
	case f.Lang.HasArrows && f.Kind(i) == token.Word && f.Is(i+1, "=>"):
		return []token.Span{token.Between(i, i+1)}, f.bodyAt(i + 2), true
	case f.Lang.HasArrows && f.Is(i, "(") && f.Is(f.Skip(i), "=>", ":"):
		body = f.bodyAfter(i)
		return f.Split(i), body, body != token.Span{}
	}
	return nil, body, false
}

// bodyAt returns a function's body that is a block, or else an expression.
func (f *File) bodyAt(i int) token.Span {
	if f.Is(i, "{") {
		return f.Inside(i)
	}
	p := f.newBodyParser(token.Between(i, f.Partner(f.Parent(i))))
	p.givesValue = true
	p.statement()
	if p.Unread > 0 || !f.Is(p.at-1, ";") && !f.EndsStatement(p.at) {
		return token.Span{}
	}
	return token.Between(i, p.at)
}

// bodyAfter passes a function's parameters and its result's type.
func (f *File) bodyAfter(parameters int) token.Span {
	const mostTokens = 16
	i := f.Skip(parameters)
	for range mostTokens {
		switch kind := f.Kind(i); {
		case f.StartsLine(i) && f.Lang.LineEnd == token.AlwaysEnds:
			return token.Span{}
		case f.Is(i, "{"):
			return f.Inside(i)
		case f.IsIn(i, f.Lang.BodySigns):
			return f.bodyAt(i + 1)
		case f.Is(i, ";", ",", "=", "?"), kind != token.Word && kind != token.Operator && kind != token.Opening:
			return token.Span{}
		case f.Lang.TypeFirst && kind == token.Operator && !f.Is(i, ":", "->"):
			return token.Span{}
		}
		i = f.Skip(i)
	}
	return token.Span{}
}

// indexDef takes a function whose indentation shows its body.
func (f *File) indexDef(def int) {
	if !f.Lang.Indents || !f.StartsLine(def) && !f.StartsLine(def-1) {
		return
	}
	name := def + 1
	if f.Is(name+1, ".") { // self.name
		name += 2
	}
	if f.Spelling(name) == "" { // the file ends here
		return
	}
	function := &Function{}
	body := name + 1
	if f.Is(body, "(") {
		function.Parameters = f.Split(body)
	}
	end := f.EndOfBlock(def, f.Indentation(f.LineStart(def))+1)
	for body < end && !f.StartsLine(body) && !f.Is(body-1, ":") {
		body = f.Skip(body)
	}
	f.define(Definition{Name: name, Head: token.Between(def, name+1), Value: token.Between(min(body, end), end), IsDeclared: true, Function: function})
}

// EndOfBlock returns the first token after i that starts a line with less than some indentation.
func (f *File) EndOfBlock(i, indentation int) int {
	for i = f.Skip(i); i < f.All().To; i = f.Skip(i) {
		if f.StartsLine(i) && f.Indentation(i) < indentation {
			return i
		}
	}
	return f.All().To
}

// returned is the result of a function that does nothing else, or an unknown node.
func (f *File) returned(d *Definition) *Node {
	body := f.Body(d)
	if body.Unread == 0 && len(body.Statements) > 0 {
		if first, ok := body.Statements[0].(Return); ok {
			return first.Result
		}
	}
	return &Node{Span: d.Value, At: cmp.Or(body.Unread, d.Value.From)}
}
