package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// classForm is each class in a regular expression: a literal, or a string that a function takes as a pattern.
type classForm struct{}

// patternIn returns the regular expression that n is or makes, or nil, and the call that takes it.
func (f *File) patternIn(n *syntax.Node) (pattern, call *syntax.Node) {
	switch {
	case n.Kind == syntax.Regexp:
		return n, nil
	case n.Kind == syntax.Unary && n.Operator == "new":
		return f.patternIn(n.X)
	}
	function, arguments := f.LibraryCall(n)
	if len(arguments) == 0 {
		return nil, nil
	}
	switch function := function.(type) {
	case token.Pattern:
		if function.At < len(arguments) {
			return arguments[function.At], n
		}
	case token.Unwrap, token.Wrapper:
		if arguments[0].From < n.At {
			return f.patternIn(arguments[0])
		}
	}
	return nil, nil
}

func (classForm) claim(w *walk, n *syntax.Node) *candidate {
	pattern, call := w.patternIn(n)
	if pattern == nil {
		return nil
	}
	c := &candidate{start: pattern.From}
	hasBracket := pattern.Len() > 0 && strings.Contains(w.Text[w.Offset(pattern.From):w.EndOffset(pattern.To-1)], "[")
	if hasBracket || pattern.Kind == syntax.Binary {
		c.promise = strong
	}
	if call == n {
		for _, argument := range w.Arguments(call) {
			if argument != pattern {
				c.inner = append(c.inner, &syntax.Node{Span: argument.Span, Kind: syntax.Group, X: argument})
			}
		}
	}
	return c
}

func (classForm) read(e *evaluator, c *candidate) []*Set {
	n, call := e.patternIn(c.node)
	var p class.Pattern
	if n.Kind == syntax.Regexp {
		p = e.regexpLiteral(n.At)
	} else {
		p = e.patternOf(c, e.evalText(n))
		if p.HasDelimiters && e.err == nil && !p.CutDelimiters() {
			e.failf(n.From, "cannot read the delimiters of this pattern")
		}
	}
	if call != nil {
		e.readCall(&p, call)
	}
	return e.classesOf(c, p)
}

func (e *evaluator) regexpLiteral(i int) class.Pattern {
	units, flags, err := e.UnquoteRegexp(i, e.embedded(i))
	if err != nil {
		e.failf(i, "%v", err)
	}
	p := class.Pattern{Dialect: e.Lang.Regexps, Units: units}
	p.SetFlags(flags)
	return p
}

// patternOf reads a string as a regular expression.
func (e *evaluator) patternOf(c *candidate, t text) class.Pattern {
	if t.isCollection || len(t.units) == 0 {
		e.failf(c.From, "expected a regular expression here")
	}
	return class.Pattern{Dialect: e.Lang.Regexps, Units: t.units, IsBytes: t.holdsNumbers()}
}

// readPatternString returns the classes of a string that is a regular expression or a class's inside.
func (e *evaluator) readPatternString(c *candidate, t text, shape class.Shape) []*Set {
	p := e.patternOf(c, t)
	if shape == class.Whole {
		p.MayFold = e.mayHaveFlags(c)
		if p.HasDelimiters {
			p.CutDelimiters() // without them it is a part of a pattern
		}
		return e.classesOf(c, p)
	}
	p.Units = slices.Concat([]token.Unit{{Code: '[', At: int32(e.Offset(c.From))}}, t.units, []token.Unit{{Code: ']'}})
	sets := e.classesOf(c, p)
	if len(sets) != 1 || sets[0].IsPart {
		e.failf(c.From, "the string is not the inside of one class")
		return nil
	}
	sets[0].limit = AsInside
	return sets
}

// classesOf returns a set for each class of p. A set that is refused has its error.
func (e *evaluator) classesOf(c *candidate, p class.Pattern) (sets []*Set) {
	const stepsPerClass = 200
	e.spend(c.From, stepsPerClass*strings.Count(token.TextOf(p.Units), "["))
	if e.err != nil {
		return nil
	}
	hasWholeMatchers := e.Lang.WholeMatchers != "" || e.Lang.WholeAnnotations != ""
	p.IsOnlyMatchedWhole = hasWholeMatchers && e.isOnlyMatchedWhole(c.Span, 0)
	classes, frame := p.Classes()
	if classes == nil {
		e.failf(c.From, "the regular expression has no class")
	}
	written := token.Between(e.Offset(c.From), e.EndOffset(c.To-1))
	for _, found := range classes {
		offset := int(p.Units[found.From].At)
		isBorrowed := !written.Holds(offset)
		if isBorrowed {
			offset = e.Offset(c.start)
		}
		s := setOfClass(found, offset, frame)
		s.isBorrowed = isBorrowed
		if found.Err != nil {
			s = &Set{offset: offset, err: &refusal{file: e.File, offset: offset, cause: found.Err, next: otherWays}}
		}
		sets = append(sets, s)
	}
	return sets
}

func setOfClass(c class.Class, offset int, frame class.Frame) *Set {
	s := newSet(ClassForm, offset, c.Members)
	s.widen(c.TakesWide, c.LeavesWide)
	if c.IsASCIIOnly {
		s.narrow(byteset.ASCII, OnlyASCII)
	}
	s.IsPart = !frame.IsAlone
	if frame.IsAlone && !frame.IsAnchored {
		s.limit = Unanchored
	}
	if frame.DependsOnEngine {
		s.limit = UnknownEngine
	}
	// An anchor comes first among the causes, because a line end may lie within a range too.
	lineEnds := frame.LineEnds
	lineEnds.Members = lineEnds.Members.Minus(s.Members)
	s.hidden = append([]class.Hidden{lineEnds}, c.Hidden...)
	s.Members, s.Inverse = s.Members.Union(lineEnds.Members), s.Inverse.Minus(lineEnds.Members)
	return s
}

// Class reads a pasted class, such as [a-z] or /^[a-z]+$/i, as far as the usual dialects agree on it.
func Class(text string) (*Set, error) {
	p := class.Pattern{Dialect: token.Dialect{
		HasPOSIX: true, HasCategories: true, HasPossessive: true, Anchors: `\A \Z \z`,
		Numbers: `\x{H} \uHHHH \u{H} \0 \0oo \ooo`,
		Flags:   token.Flags{token.Folds: "i", token.Harmless: "g s u y D S U A n o"},
	}}
	for _, r := range text {
		p.Units = append(p.Units, token.Unit{Code: r})
	}
	if strings.HasPrefix(text, "/") {
		p.CutDelimiters()
	}
	classes, frame := p.Classes()
	switch {
	case len(classes) == 1 && classes[0].Err != nil:
		return nil, fmt.Errorf("%w: spell out its characters", classes[0].Err)
	case len(classes) != 1 || !frame.IsAlone || strings.Contains(text, "&&"):
		return nil, errors.New("expected one class in brackets, such as [A-Za-z0-9._~-]")
	}
	s := setOfClass(classes[0], 0, class.Frame{IsAlone: true, IsAnchored: true})
	s.Name = "Class"
	return s, nil
}
