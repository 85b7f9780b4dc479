package syntax

import "github.com/percent/percent/internal/source/token"

// findScopes lists the file's functions, its classes, and those blocks that may hold a definition.
func (f *File) findScopes() (scopes []*scope) {
	bodies := map[int]*scope{} // by their opening brackets
	isOfDefinition := map[int]bool{}
	for _, d := range f.Definitions {
		if d.Function != nil {
			scopes = append(scopes, newFunctionScope(d.Name+1, d.Function.Parameters, d.Value, d))
			isOfDefinition[d.Head.To+1] = true
		}
	}
	for i := 1; i < f.All().To; i++ {
		if f.startsClass(i) && !f.Lang.Indents {
			if s := f.bracedClass(i); s != nil {
				bodies[s.From-1] = s
				scopes = append(scopes, s)
			}
		}
		if parameters, body, ok := f.lambdaAt(i); ok && !isOfDefinition[i] && !f.Is(f.Skip(i), ":") {
			scopes = append(scopes, newFunctionScope(i, parameters, body, nil))
		}
	}
	for _, d := range f.Definitions {
		open := f.Parent(d.Name)
		if !d.IsDeclared || !f.Is(open, "{") || bodies[open] != nil {
			continue
		}
		bodies[open] = &scope{Span: f.Inside(open)}
		if f.isMethod(d) { // of an object that has no class
			bodies[open].kind = classScope
		}
		scopes = append(scopes, bodies[open])
	}
	if f.Lang.Indents {
		scopes = append(scopes, f.indentedBlocks()...)
	}
	return scopes
}

func newFunctionScope(from int, parameters []token.Span, body token.Span, d *Definition) *scope {
	s := token.Between(from, body.To)
	return &scope{Span: s, kind: functionScope, definition: d, parameters: parameters, body: body.From}
}

// isMethod matches the f of "{ f(x) {…} }", in a language where no unqualified name can mean it.
func (f *File) isMethod(d *Definition) bool {
	hasKeyword := f.Has(d.Head, f.Lang.FunctionWords.List()...)
	return f.Lang.Members == token.NeverBare && d.Function != nil && !hasKeyword && f.Is(d.Name+1, "(")
}

// startsClass reports whether token i is the keyword of a class or a namespace.
func (f *File) startsClass(i int) bool {
	word := f.Spelling(i)
	return f.IsWord(i) && (f.Lang.ClassWords.Has(word) || f.Lang.NamespaceWords.Has(word))
}

// newClassScope makes the scope of the class or the namespace that starts at a keyword.
func (f *File) newClassScope(keyword int, body token.Span) *scope {
	s := &scope{Span: body, kind: classScope}
	if f.IsIn(keyword, f.Lang.NamespaceWords) {
		s.kind = namespaceScope
	}
	name := keyword + 1
	for f.Is(name+1, "::") && name < keyword+token.MaxNesting {
		name += 2
	}
	implementsTrait := f.Has(token.Between(keyword, body.From-1), "for") // as many types may
	if f.IsWord(name) && !implementsTrait {
		s.name = f.Spelling(name)
	}
	return s
}

// bracedClass returns the scope of the class that starts at a keyword, or nil if it has no body.
func (f *File) bracedClass(keyword int) *scope {
	const mostTokens = 64
	open := keyword + 1
	for n := 0; !f.Is(open, "{"); n++ {
		startsAnother := f.startsClass(open) || f.IsKeyword(open) && !f.Is(open, "for")
		if n == mostTokens || startsAnother || f.Is(open, ";", "=") || f.Kind(open) == token.Closing {
			return nil
		}
		open = f.Skip(open)
	}
	s := f.newClassScope(keyword, f.Inside(open))
	if f.isEnum(open) || s.kind == namespaceScope && s.name == "" {
		s.kind = openScope
	}
	return s
}

// indentedBlocks returns a scope for each run of lines that is indented under another.
func (f *File) indentedBlocks() (blocks []*scope) {
	var open []*scope
	lastLine := 0
	for i := 1; i < f.All().To; i = f.Skip(i) {
		if !f.StartsLine(i) {
			continue
		}
		indentation := f.Indentation(i)
		for len(open) > 0 && indentation < f.Indentation(open[len(open)-1].From) {
			open[len(open)-1].To = i
			open = open[:len(open)-1]
		}
		if lastLine > 0 && indentation > f.Indentation(lastLine) {
			block := &scope{Span: token.Between(i, f.All().To)}
			if f.startsClass(lastLine) {
				block = f.newClassScope(lastLine, block.Span)
			}
			open = append(open, block)
			blocks = append(blocks, block)
		}
		lastLine = i
	}
	return blocks
}
