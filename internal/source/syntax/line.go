package syntax

import "github.com/percent/percent/internal/source/token"

// A Line is the statement that starts a line of code, and any others on that line.
type Line struct {
	token.Span // without its block
	// BlockEnd is where the block of a loop or a choice ends. In any other statement it is To.
	BlockEnd int
	// Definitions are those of the statement itself, and not of its block.
	Definitions []*Definition
}

// LineAt returns the line that starts at token first, with its attributes and decorators.
func (f *File) LineAt(first int) Line {
	const mostTokens = 2 * MaxHeight // outside brackets; no expression that can be read has more
	limit := f.Partner(f.Parent(first))
	l := Line{Span: token.Between(first, min(f.Skip(first), limit))}
	isDecorator := f.Is(first, "@")
	for n := 0; n < mostTokens && l.To < limit && !f.startsBlock(l.To); n++ {
		if f.StartsLine(l.To) || f.IsFirstOnLine(l.To) {
			if !isDecorator && f.endsLine(l.To-1) {
				break
			}
			isDecorator = f.Is(l.To, "@")
		}
		l.To = min(f.Skip(l.To), limit)
	}

	l.BlockEnd = l.To
	isControl := f.IsIn(first, f.Lang.LoopWords) || f.IsIn(first, f.Lang.Keywords) || f.IsIn(first, f.Lang.SwitchWords)
	switch {
	case !isControl:
		l.Definitions = f.definitionsIn(l.Span)
	case f.Lang.Indents:
		l.BlockEnd = f.EndOfBlock(first, f.Indentation(first)+1)
	case f.startsBlock(l.To):
		l.BlockEnd = f.Skip(l.To)
	}
	for _, d := range l.Definitions {
		l.To = max(l.To, f.Extent(d).To)
	}
	l.BlockEnd = max(l.BlockEnd, l.To)
	return l
}

// LineOf returns a line that has d alone.
func (f *File) LineOf(d *Definition) Line {
	end := max(d.Name+1, f.Extent(d).To)
	return Line{Span: token.Between(d.Name, end), BlockEnd: end, Definitions: []*Definition{d}}
}

// startsBlock reports whether token i is a brace that opens several lines, after a head.
func (f *File) startsBlock(i int) bool {
	followsHead := f.EndsOperand(i-1) || f.Is(i-1, "else", "do", "for") || f.IsIn(i-1, f.Lang.SwitchWords)
	return f.Is(i, "{") && f.StartsLine(i+1) && followsHead
}

// endsLine reports whether the statement ends with token i, which is the last on its line.
func (f *File) endsLine(i int) bool {
	if f.Is(i, ";", ",", ":", "}") || f.Kind(i) == token.EndDirective || f.Kind(i+1) == token.Directive {
		return true
	}
	goesOn := f.Kind(i) == token.Operator || f.Kind(i+1) == token.Operator && !f.Is(i+1, "@")
	return f.Lang.LineEnd != token.NeverEnds && !goesOn
}

// definitionsIn returns the definitions whose names stand in s, outside any bracket.
func (f *File) definitionsIn(s token.Span) (definitions []*Definition) {
	for _, d := range f.Before(s.To)[len(f.Before(s.From)):] {
		if f.Parent(d.Name) == f.Parent(s.From) || d.IsMacro && d.Name == s.From+1 {
			definitions = append(definitions, d)
		}
	}
	return definitions
}
