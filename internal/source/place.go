package source

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/spec"
)

// SetAt returns the one set at a place: NAME, LINE or LINE:COLUMN. If asWritten,
// it reads the literal and ignores what is around it.
func (f *File) SetAt(place string, asWritten bool) (*Set, error) {
	return f.newFinder().find(place, asWritten)
}

func (f *finder) find(place string, asWritten bool) (*Set, error) {
	first, second, hasColumn := strings.Cut(place, ":")
	line, errLine := strconv.Atoi(first)
	column, errColumn := strconv.Atoi(second)
	switch {
	case errLine != nil:
		return f.named(place, asWritten)
	case line < 1 || line > strings.Count(f.Text, "\n")+1 || hasColumn && (errColumn != nil || column < 1):
		return nil, fmt.Errorf("%s: there is no place %.40q: give NAME, LINE or LINE:COLUMN, counted from 1", f.path, place)
	}
	start := 0
	for range line - 1 {
		start += lineLength(f.Text[start:]) + 1
	}
	text := f.Text[start : start+lineLength(f.Text[start:])]
	if !hasColumn {
		return f.onLine(token.Between(start, start+len(text)), asWritten)
	}
	n := 0
	for i := 1; i < column && n < len(text); i++ {
		_, size := utf8.DecodeRuneInString(text[n:])
		n += size
	}
	return f.at(start+n, asWritten)
}

func (f *finder) named(name string, asWritten bool) (*Set, error) {
	definitions := f.Own(name)
	if len(definitions) == 0 {
		definitions = f.Own("$" + name)
	}
	switch {
	case len(definitions) == 1:
		return f.defined(definitions[0], asWritten)
	case len(definitions) > 1:
		var places []*Set
		for _, d := range definitions {
			places = append(places, &Set{offset: f.Offset(max(d.Name, d.Value.From))})
		}
		return nil, f.several(f.Offset(definitions[0].Name), name+" is bound more than once", places)
	case len(f.Uses(name)) > 0:
		return nil, f.refusef(int(f.Uses(name)[0]), "give FILE:LINE, or "+otherWays, "%s is given no value in this file", name)
	}
	var names []string
	for _, d := range f.Definitions {
		names = append(names, f.Spelling(d.Name))
	}
	suggestion := spec.Suggest(name, slices.Values(names))
	return nil, f.pos(0).Errorf("there is no name %.200q%s", name, cmp.Or(suggestion, ": percent scan --all lists the file's sets"))
}

// several lists places, as the next step.
func (f *finder) several(offset int, problem string, sets []*Set) error {
	const mostListed = 20
	next := "give one of these"
	for _, s := range sets[:min(len(sets), mostListed)] {
		p := f.pos(s.offset)
		next += strings.TrimRight(fmt.Sprintf("\n  %s:%d:%d  %s", p.File, p.Line, p.Column, s.Form), " ")
	}
	if len(sets) > mostListed {
		next += fmt.Sprintf("\n  and %d more", len(sets)-mostListed)
	}
	return &refusal{f.File, offset, problem, next}
}

// defined returns the one set that a definition holds.
func (f *finder) defined(d *syntax.Definition, asWritten bool) (*Set, error) {
	name, root := f.Spelling(d.Name), f.Expression(d)
	candidates := f.candidatesIn(f.Extent(d))
	if len(candidates) > 0 && candidates[0].Span == root.Span {
		return f.only(f.read(candidates[0], asWritten), f.Offset(d.Name), name, asWritten)
	}
	if d.Function != nil {
		return f.inFunction(d, candidates, asWritten)
	}
	inner := f.setsOf(candidates, strong, asWritten)
	if len(inner) == 1 && f.macroAround(inner[0].candidate) == root.From {
		return f.only(inner, 0, name, asWritten)
	}
	if len(inner) > 0 {
		return nil, f.several(f.Offset(root.From), fmt.Sprintf("%s is computed, and a set is only a part of it", name), inner)
	}
	// It is no set. The nearest form can best say why.
	c := &candidate{Span: root.Span, node: root, form: stringForm{}}
	switch list, _ := f.listIn(root); {
	case list != nil && !f.textinessOfList(list).isText:
		c.form = arrayForm{}
	case root.Kind == syntax.Binary && (root.X.Kind == syntax.List || root.Y.Kind == syntax.List):
		return nil, f.refusef(root.At, otherWays, "cannot read a computed table")
	}
	return f.only(f.read(c, asWritten), f.Offset(d.Name), name, asWritten)
}

// inFunction returns the one set in a body that is more than that set.
func (f *finder) inFunction(d *syntax.Definition, candidates []*candidate, asWritten bool) (*Set, error) {
	sets := f.setsOf(candidates, weak, asWritten)
	if len(sets) == 1 && sets[0].variable != "" {
		// Any other test of the same variable bears on what the function does.
		for _, c := range candidates {
			if _, isCondition := c.form.(conditionForm); isCondition && c.promise == faint && strings.Contains(" "+f.spaced(c.Span), " "+sets[0].variable) {
				sets = append(sets, &Set{Form: "condition", offset: f.Offset(c.From)})
			}
		}
	}
	s, err := f.only(sets, f.Offset(d.Name), f.Spelling(d.Name), asWritten)
	if err == nil {
		s.Notes = append(s.Notes, fmt.Sprintf("this is the %s at line %d, and not all that %s does", s.Form, s.Pos.Line, f.Spelling(d.Name)))
	}
	return s, err
}

// spaced is some tokens, each followed by a space.
func (f *finder) spaced(s token.Span) string {
	var b strings.Builder
	for i := s.From; i < s.To; i++ {
		b.WriteString(f.Spelling(i) + " ")
	}
	return b.String()
}

// only returns the one set among sets. Its errors speak of what, at offset.
func (f *finder) only(sets []*Set, offset int, what string, asWritten bool) (*Set, error) {
	switch {
	case len(sets) == 0:
		return nil, &refusal{f.File, offset, what + " holds no set that can be read", otherWays}
	case len(sets) > 1:
		return nil, f.several(offset, fmt.Sprintf("%s holds %d sets", what, len(sets)), sets)
	case sets[0].err != nil:
		return nil, sets[0].err
	}
	s := sets[0].located()
	s.Notes = slices.Clone(s.Notes)
	if asWritten {
		s.Notes = append(s.Notes, "read as written: the code around it may change it")
	}
	return s, nil
}

// onLine returns the set that starts among some bytes, or whose definition does.
func (f *finder) onLine(line token.Span, asWritten bool) (*Set, error) {
	tokens := token.Between(f.At(line.From), f.At(line.To))
	if f.Offset(tokens.To) < line.To { // a string that goes on past the line
		tokens.To++
	}
	candidates := f.candidatesIn(tokens)
	sets := f.setsOf(candidates, strong, asWritten)
	if d := f.LastBefore(tokens.To); len(sets) == 0 && d != nil && tokens.Holds(d.Name) && d.IsDeclared {
		s, err := f.defined(d, asWritten)
		if err == nil || len(candidates) == 0 {
			return s, err
		}
	}
	if len(sets) == 0 {
		sets = f.setsOf(candidates, faint, asWritten)
	}
	if len(sets) == 0 {
		return f.at(f.Offset(tokens.From), asWritten)
	}
	return f.only(sets, f.Offset(tokens.From), "the line", asWritten)
}

// at returns the set that starts at an offset, or else the innermost around it.
func (f *finder) at(offset int, asWritten bool) (*Set, error) {
	i := f.At(offset)
	if d := f.LastBefore(i + 1); d != nil && d.Name == i && d.IsDeclared {
		return f.defined(d, asWritten)
	}
	var around []*candidate
	for _, c := range f.candidatesIn(token.Between(0, i+1)) {
		if c.Holds(i) || c.run != nil && c.From == i+1 { // or at its "case"
			around = append(around, c)
		}
	}
	sets := f.setsOf(around, faint, asWritten)
	if n := slices.IndexFunc(sets, func(s *Set) bool { return s.offset == offset && s.err == nil }); n >= 0 {
		sets = sets[n : n+1]
	}
	sets = slices.DeleteFunc(slices.Clone(sets), func(s *Set) bool { return s.candidate != sets[len(sets)-1].candidate })
	if d := f.LastBefore(i); len(sets) == 0 && d != nil && d.Value.From == i {
		return f.defined(d, asWritten)
	}
	return f.only(sets, offset, "this place", asWritten)
}

// A finder looks for the sets at places.
type finder struct {
	*reading
	all []*candidate
}

func (f *File) newFinder() *finder { return &finder{f.newReading(), f.find(faint)} }

// candidatesIn returns those that start within s.
func (f *finder) candidatesIn(s token.Span) []*candidate {
	from := sort.Search(len(f.all), func(i int) bool { return f.all[i].From >= s.From })
	to := sort.Search(len(f.all), func(i int) bool { return f.all[i].From >= s.To })
	return f.all[from:max(from, to)]
}

func lineLength(s string) int {
	line, _, _ := strings.Cut(s, "\n")
	return len(line)
}
