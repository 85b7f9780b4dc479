package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// classForm is each class in a regular expression: a literal, or a string that is given to a function of them.
type classForm struct{}

var (
	foldingFlags = words("I IGNORECASE CASE_INSENSITIVE IgnoreCase IGNORE_CASE icase REG_ICASE caseInsensitive case_insensitive")
	verboseFlags = words("X VERBOSE COMMENTS IgnorePatternWhitespace EXTENDED LITERAL allowCommentsAndWhitespace ignore_whitespace L LOCALE")
	// These change nothing within a class, or only above 0x7F.
	otherFlags = words(`re regex Pattern RegexOptions RegexOption Regexp std regex_constants flags options A ASCII S DOTALL M MULTILINE U UNICODE
		Compiled CultureInvariant ExplicitCapture Singleline Multiline None optimize ECMAScript UNICODE_CASE`)
)

func words(list string) token.Words { return strings.Fields(list) }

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
	switch function.(type) {
	case token.Pattern:
		return arguments[0], n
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
	c := &candidate{}
	if strings.Contains(w.Text[w.Offset(pattern.From):w.EndOffset(pattern.To-1)], "[") || pattern.Kind == syntax.Binary {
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
	}
	if call != nil {
		function, _ := e.LibraryCall(call)
		e.readFlags(&p, token.Between(max(n.To, call.At+1), call.To), function.(token.Pattern).HasOnlyFlags)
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

// patternOf takes a string as a regular expression.
func (e *evaluator) patternOf(c *candidate, t text) class.Pattern {
	p := class.Pattern{Dialect: e.Lang.Regexps, Units: t.units, IsBytes: t.holdsNumbers()}
	if t.isCollection || len(t.units) == 0 {
		e.failf(c.From, "want a regular expression here")
	} else if p.HasDelimiters {
		p.CutDelimiters()
	}
	return p
}

// readFlags looks at what follows a pattern in a call. If areAllFlags, nothing else stands there.
func (e *evaluator) readFlags(p *class.Pattern, s token.Span, areAllFlags bool) {
	for i := s.From; i < s.To; i++ {
		switch spelling := e.Spelling(i); {
		case e.Kind(i) == token.String && p.NeedsFlagU && areAllFlags:
			p.SetFlags(e.Body(i))
		case e.Kind(i) == token.String && areAllFlags:
			p.MayFold = true
		case e.Kind(i) != token.Word && e.Kind(i) != token.Number:
		case foldingFlags.Has(spelling) && !e.Is(i+2, "false"):
			p.Folds = true
		case verboseFlags.Has(spelling) && e.Is(i-1, ".", "::"):
			p.UnknownFlag = spelling
		case (spelling == "A" || spelling == "ASCII") && e.Is(i-1, "."):
			p.IsASCII = true
		case areAllFlags && !otherFlags.Has(spelling), spelling == "flags" && !e.Is(i+2, "re"):
			p.MayFold = true
		}
	}
}

// readPatternString returns the classes of a string that is a regular expression or a class's inside.
func (e *evaluator) readPatternString(c *candidate, t text, shape class.Shape) []*Set {
	p := e.patternOf(c, t)
	if shape == class.Whole {
		e.readFlags(&p, e.restOfCall(c), false)
		return e.classesOf(c, p)
	}
	p.Units = slices.Concat([]token.Unit{{Code: '[', At: int32(e.Offset(c.From))}}, t.units, []token.Unit{{Code: ']'}})
	sets := e.classesOf(c, p)
	if len(sets) != 1 || sets[0].Notes != nil {
		e.failf(c.From, "the string is not the inside of one class")
	}
	return sets
}

// restOfCall is the arguments after c, and the calls that are chained to theirs.
func (f *File) restOfCall(c *candidate) token.Span {
	const mostTokens = 32
	open := f.Parent(c.From)
	if !f.Is(open, "(") {
		return token.Between(c.To, min(c.To+truth(f.Is(c.To, ".")).number().small()*mostTokens, f.All().To))
	}
	to := f.Skip(open)
	for f.Is(to, ".") && f.Is(to+2, "(") && to < c.To+mostTokens {
		to = f.Skip(to + 2)
	}
	return token.Between(c.To, min(to, c.To+mostTokens))
}

// classesOf returns a set for each class of p. One that is refused has its error.
func (e *evaluator) classesOf(c *candidate, p class.Pattern) (sets []*Set) {
	const stepsPerClass = 200
	e.spend(c.From, stepsPerClass*strings.Count(token.TextOf(p.Units), "["))
	if e.err != nil {
		return nil
	}
	classes, isAlone := p.Classes()
	if classes == nil {
		e.failf(c.From, "the regular expression has no class")
	}
	written := token.Between(e.Offset(c.From), e.EndOffset(c.To-1))
	for _, found := range classes {
		offset := int(p.Units[found.From].At)
		if !written.Holds(offset) { // it comes from a constant
			offset = written.From
		}
		s := setOfClass(found, offset, isAlone)
		if found.Err != nil {
			s.err = &refusal{e.File, offset, found.Err.Error(), otherWays}
		}
		sets = append(sets, s)
	}
	return sets
}

func setOfClass(c class.Class, offset int, isAlone bool) *Set {
	s := newSet("class", offset, c.Members, c.IsASCIIOnly)
	s.advise = inWords("add %s to the class", "take %s out of the class")
	if c.IsNegated {
		s.advise = inWords("take %s out of the negated class", "add %s to the negated class")
	}
	if !isAlone {
		s.Notes = []string{"this is one class, and not all of its regular expression"}
	}
	return s
}

// Class reads a pasted class, such as [a-z] or /^[a-z]+$/i, as far as the usual dialects agree on it.
func Class(text string) (*Set, error) {
	p := class.Pattern{Dialect: token.Dialect{HasPOSIX: true, HasCategories: true}}
	for _, r := range text {
		p.Units = append(p.Units, token.Unit{Code: r})
	}
	if strings.HasPrefix(text, "/") {
		p.CutDelimiters()
	}
	classes, isAlone := p.Classes()
	switch {
	case len(classes) == 1 && classes[0].Err != nil:
		return nil, fmt.Errorf("%w: spell out its characters", classes[0].Err)
	case len(classes) != 1 || !isAlone || strings.Contains(text, "&&"):
		return nil, errors.New("want one class in brackets, such as [A-Za-z0-9._~-]")
	}
	s := setOfClass(classes[0], 0, true)
	s.Name = "Class"
	return s, nil
}
