package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/spec"
)

// Find returns the one set at a place: NAME, LINE or LINE:COLUMN. If asWritten,
// it reads the literal and ignores what is around it.
func (f *File) Find(place string, asWritten bool) (*Set, error) {
	first, second, hasColumn := strings.Cut(place, ":")
	line, errLine := strconv.Atoi(first)
	column, errColumn := strconv.Atoi(second)
	switch {
	case errLine != nil:
		return f.named(place, asWritten)
	case line < 1 || line > strings.Count(f.text, "\n")+1 || hasColumn && (errColumn != nil || column < 1):
		return nil, fmt.Errorf("%s: there is no place %.40q: give NAME, LINE or LINE:COLUMN, counted from 1", f.path, place)
	}
	start := 0
	for range line - 1 {
		start += lineLength(f.text[start:]) + 1
	}
	text := f.text[start : start+lineLength(f.text[start:])]
	if !hasColumn {
		return f.onLine(span{start, start + len(text)}, asWritten)
	}
	n := 0
	for i := 1; i < column && n < len(text); i++ {
		_, size := utf8.DecodeRuneInString(text[n:])
		n += size
	}
	return f.at(start+n, asWritten)
}

func (f *File) named(name string, asWritten bool) (*Set, error) {
	definitions := f.byName[name]
	if definitions == nil && f.family == php {
		definitions = f.byName["$"+name]
	}
	if own := slices.DeleteFunc(slices.Clone(definitions), func(d *definition) bool { return f.isExported(d.name) }); len(own) > 0 {
		definitions = own
	}
	switch {
	case len(definitions) == 1:
		return f.defined(definitions[0], asWritten)
	case len(definitions) > 1:
		var places []*Set
		for _, d := range definitions {
			places = append(places, &Set{offset: f.offset(max(d.name, d.value.from))})
		}
		return nil, f.several(f.offset(definitions[0].name), name+" is bound more than once", places)
	case len(f.usesOf(name)) > 0:
		return nil, f.refusef(int(f.usesOf(name)[0]), "give FILE:LINE, or "+otherWays, "%s is given no value in this file", name)
	}
	suggestion := spec.Suggest(name, slices.Values(slices.Sorted(maps.Keys(f.byName))))
	return nil, f.pos(0).Errorf("there is no name %.200q%s", name, cmp.Or(suggestion, ": percent scan --all lists the file's sets"))
}

// several lists places, as the next step.
func (f *File) several(offset int, problem string, sets []*Set) error {
	const mostListed = 20
	next := "give one of these"
	for _, s := range sets[:min(len(sets), mostListed)] {
		p := f.pos(s.offset)
		next += strings.TrimRight(fmt.Sprintf("\n  %s:%d:%d  %s", p.File, p.Line, p.Column, s.Form), " ")
	}
	if len(sets) > mostListed {
		next += fmt.Sprintf("\n  and %d more", len(sets)-mostListed)
	}
	return &refusal{f, offset, problem, next}
}

// defined returns the one set that a definition holds.
func (f *File) defined(d *definition, asWritten bool) (*Set, error) {
	name, root := f.spelling(d.name), f.expression(d)
	candidates := f.candidatesIn(f.extent(d))
	if len(candidates) > 0 && candidates[0].span == root.span {
		return f.only(f.read(candidates[0], asWritten), f.offset(d.name), name, asWritten)
	}
	if d.isFunction {
		return f.inFunction(d, candidates, asWritten)
	}
	inner := f.setsOf(candidates, strong, asWritten)
	if len(inner) == 1 && f.macroAround(inner[0].candidate) == root.from {
		return f.only(inner, 0, name, asWritten)
	}
	if len(inner) > 0 {
		return nil, f.several(f.offset(root.from), fmt.Sprintf("%s is computed, and a set is only a part of it", name), inner)
	}
	// It is no set. The nearest form can best say why.
	c := &candidate{span: root.span, node: root, form: stringForm{}}
	switch {
	case f.listIn(root) != nil && !f.textiness(root, 0).isText:
		c.form = arrayForm{}
	case root.kind == binaryNode && (root.x.kind == listNode || root.y.kind == listNode):
		return nil, f.refusef(root.at, otherWays, "cannot read a computed table")
	}
	return f.only(f.read(c, asWritten), f.offset(d.name), name, asWritten)
}

// inFunction returns the one set in a body that is more than that set.
func (f *File) inFunction(d *definition, candidates []*candidate, asWritten bool) (*Set, error) {
	sets := f.setsOf(candidates, weak, asWritten)
	if len(sets) == 1 && sets[0].variable != "" {
		// Any other test of the same variable bears on what the function does.
		for _, c := range candidates {
			if _, isCondition := c.form.(conditionForm); isCondition && c.promise == faint && strings.Contains(" "+f.spaced(c.span), " "+sets[0].variable) {
				sets = append(sets, &Set{Form: "condition", offset: f.offset(c.from)})
			}
		}
	}
	s, err := f.only(sets, f.offset(d.name), f.spelling(d.name), asWritten)
	if err == nil {
		s.Notes = append(s.Notes, fmt.Sprintf("this is the %s at line %d, and not all that %s does", s.Form, s.Pos.Line, f.spelling(d.name)))
	}
	return s, err
}

// spaced is some tokens, each followed by a space.
func (f *File) spaced(s span) string {
	var b strings.Builder
	for i := s.from; i < s.to; i++ {
		b.WriteString(f.spelling(i) + " ")
	}
	return b.String()
}

// only returns the one set among sets. Its errors speak of what, at offset.
func (f *File) only(sets []*Set, offset int, what string, asWritten bool) (*Set, error) {
	switch {
	case len(sets) == 0:
		return nil, &refusal{f, offset, what + " holds no set that can be read", otherWays}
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
func (f *File) onLine(line span, asWritten bool) (*Set, error) {
	tokens := span{f.tokenAt(line.from), f.tokenAt(line.to)}
	if f.offset(tokens.to) < line.to { // a string that goes on past the line
		tokens.to++
	}
	candidates := f.candidatesIn(tokens)
	sets := f.setsOf(candidates, strong, asWritten)
	if d := f.definitionBefore(tokens.to); len(sets) == 0 && d != nil && tokens.holds(d.name) && d.isDeclared {
		s, err := f.defined(d, asWritten)
		if err == nil || len(candidates) == 0 {
			return s, err
		}
	}
	if len(sets) == 0 {
		sets = f.setsOf(candidates, faint, asWritten)
	}
	if len(sets) == 0 {
		return f.at(f.offset(tokens.from), asWritten)
	}
	return f.only(sets, f.offset(tokens.from), "the line", asWritten)
}

// at returns the set that starts at an offset, or else the innermost around it.
func (f *File) at(offset int, asWritten bool) (*Set, error) {
	i := f.tokenAt(offset)
	if d := f.definitionBefore(i + 1); d != nil && d.name == i && d.isDeclared {
		return f.defined(d, asWritten)
	}
	var around []*candidate
	for _, c := range f.candidatesIn(span{0, i + 1}) {
		if c.holds(i) || c.labels != nil && c.from == i+1 { // or at its "case"
			around = append(around, c)
		}
	}
	sets := f.setsOf(around, faint, asWritten)
	if n := slices.IndexFunc(sets, func(s *Set) bool { return s.offset == offset && s.err == nil }); n >= 0 {
		sets = sets[n : n+1]
	}
	sets = slices.DeleteFunc(slices.Clone(sets), func(s *Set) bool { return s.candidate != sets[len(sets)-1].candidate })
	if d := f.definitionBefore(i); len(sets) == 0 && d != nil && d.value.from == i {
		return f.defined(d, asWritten)
	}
	return f.only(sets, offset, "this place", asWritten)
}
