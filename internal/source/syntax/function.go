package syntax

import (
	"cmp"

	"github.com/percent/percent/internal/source/token"
)

// A Function is what only the definition of a function has.
type Function struct {
	Parameters []token.Span

	body *Body // once parsed
}

// OwnParameters returns the parameters of the function d, except for a method's receiver and C's void.
func (f *File) OwnParameters(d *Definition) []token.Span {
	parameters := d.Function.Parameters
	if len(parameters) > 0 && f.IsIn(parameters[0].To-1, f.Lang.NonParameters) {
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

// indexFunction records the function whose parameters may start at a bracket.
func (f *File) indexFunction(open int) {
	lang, name := f.Lang, open-1
	if lang.Indents || !f.IsWord(name) {
		return
	}
	followsKeyword := f.IsIn(name-1, lang.FunctionWords)
	isNamed := followsKeyword || lang.IsFunctionName != nil && lang.IsFunctionName(f.File, name)
	if !isNamed || f.IsKeyword(name) {
		return
	}
	if body := f.bodyAfter(open); body != (token.Span{}) {
		f.defineFunction(token.Between(f.StatementStart(name), name+1), f.Split(open), body)
	}
}

// defineFunction records a function whose head ends with its name.
func (f *File) defineFunction(head token.Span, parameters []token.Span, body token.Span) {
	function := &Function{Parameters: parameters}
	f.define(Definition{Name: head.To - 1, Head: head, Value: body, IsDeclared: true, Function: function})
}

// lambdaAt reads a function that has no name of its own.
func (f *File) lambdaAt(i int) (parameters []token.Span, body token.Span, ok bool) {
	switch {
	case f.IsIn(i, f.Lang.FunctionWords) && f.Is(i+1, "("):
		return f.Split(i + 1), f.bodyAfter(i + 1), true
	case f.IsWord(i) && f.Is(i, f.Lang.LambdaWord) && f.Is(i+2, ":"):
		return []token.Span{token.Between(i+1, i+2)}, f.bodyAt(i + 3), true
	case f.Lang.HasArrows && f.IsWord(i) && f.Is(i+1, "=>"):
		return []token.Span{token.Only(i)}, f.bodyAt(i + 2), true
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

// bodyAfter finds a function's body after its parameters and its result's type.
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

// startsIndentedFunction reports whether token i is the keyword of a function whose indentation shows its body.
func (f *File) startsIndentedFunction(i int) bool {
	return f.Lang.Indents && f.IsIn(i, f.Lang.FunctionWords)
}

// indexIndentedFunction records the function that starts at a keyword. One word, such as async, may come
// before the keyword.
func (f *File) indexIndentedFunction(keyword int) {
	if !f.StartsLine(keyword) && !f.StartsLine(keyword-1) {
		return
	}
	name := keyword + 1
	if f.Is(name+1, ".") { // self.name
		name += 2
	}
	if f.Spelling(name) == "" { // the file ends here
		return
	}
	var parameters []token.Span
	body := name + 1
	if f.Is(body, "(") {
		parameters = f.Split(body)
	}
	end := f.EndOfBlock(keyword, f.Indentation(f.LineStart(keyword))+1)
	for body < end && !f.StartsLine(body) && !f.Is(body-1, ":") {
		body = f.Skip(body)
	}
	f.defineFunction(token.Between(keyword, name+1), parameters, token.Between(min(body, end), end))
}

// EndOfBlock returns the first token after i that starts a line with less than the given indentation.
func (f *File) EndOfBlock(i, indentation int) int {
	for i = f.Skip(i); i < f.All().To; i = f.Skip(i) {
		if f.StartsLine(i) && f.Indentation(i) < indentation {
			return i
		}
	}
	return f.All().To
}

// returned returns the expression of a function that only returns it, or an unknown node.
func (f *File) returned(d *Definition) *Node {
	body := f.Body(d)
	if body.Unread == 0 && len(body.Statements) > 0 {
		if first, ok := body.Statements[0].(Return); ok {
			return first.Result
		}
	}
	return &Node{Span: d.Value, At: cmp.Or(body.Unread, d.Value.From)}
}
