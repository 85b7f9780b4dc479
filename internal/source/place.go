package source

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/internal/source/syntax"
)

// SetAt returns the one set at a place: NAME, LINE or LINE:COLUMN.
// A line gives the set that a pin above that line would hold.
func (f *File) SetAt(place string, o Options) (*Set, error) {
	first, second, hasColumn := strings.Cut(place, ":")
	line, errLine := strconv.Atoi(first)
	column, errColumn := strconv.Atoi(second)
	switch {
	case errLine != nil:
		return f.named(place, o)
	case line < 1 || line > strings.Count(f.Text, "\n")+1 || hasColumn && (errColumn != nil || column < 1):
		const next = "give NAME, LINE or LINE:COLUMN, counted from 1"
		return nil, fmt.Errorf("%s: there is no place %.40q: %s", f.path, place, next)
	case hasColumn && o.Nth > 0:
		return nil, fmt.Errorf("%s: a column and --nth each choose a set: give one of them", f.path)
	}
	offset := 0
	for range line - 1 {
		offset += strings.IndexByte(f.Text[offset:], '\n') + 1
	}
	if !hasColumn {
		return f.on(f.LineAt(f.At(offset)), o)
	}
	for i := 1; i < column && offset < len(f.Text) && f.Text[offset] != '\n'; i++ {
		_, size := utf8.DecodeRuneInString(f.Text[offset:])
		offset += size
	}
	return f.at(offset, o)
}

func (f *File) on(l syntax.Line, o Options) (*Set, error) { return f.newFinder(l).onLine(l, o) }

func (f *File) named(name string, o Options) (*Set, error) {
	definitions := f.Own(name)
	if len(definitions) == 0 {
		definitions = f.Own(f.Lang.VariableSigil + name)
	}
	switch {
	case len(definitions) == 1:
		return f.on(f.LineOf(definitions[0]), o)
	case len(definitions) > 1:
		next := "give one of these"
		for _, d := range definitions[:min(len(definitions), mostListed)] {
			next += "\n  " + f.pos(f.Offset(d.Name)).String()
		}
		cause := fmt.Errorf("%s is bound %d times", name, len(definitions))
		return nil, f.refuseWithAdvice(f.Offset(definitions[0].Name), cause, next)
	case len(f.Spelled(name)) > 0:
		use := int(f.Spelled(name)[0])
		cause := fmt.Errorf("%s is given no value in this file", name)
		return nil, f.refuseWithAdvice(f.Offset(use), cause, "give FILE:LINE, or "+otherWays.String())
	}
	var defined []string
	for _, d := range f.Definitions {
		defined = append(defined, f.Spelling(d.Name))
	}
	next := cmp.Or(naming.Suggest(name, defined), ": percent scan --all lists the file's sets")
	return nil, f.pos(0).Errorf("there is no name %.200q%s", name, next)
}

// at returns the set that a scan reports at an offset, or the set of the name there,
// or else the innermost set around the offset.
func (f *File) at(offset int, o Options) (*Set, error) {
	i := f.At(offset)
	if d := f.DefinitionAt(i); d != nil {
		return f.on(f.LineOf(d), o)
	}
	r := f.newReading()
	around := r.find(func(c *candidate) bool {
		if c.function != nil {
			return c.Holds(i) && r.read(c, true)[0].offset == offset && r.read(c, true)[0].err == nil
		}
		return c.Holds(i) || c.run != nil && c.From == i+1 // or at its "case"
	})
	sets := r.setsOf(around, o.AsWritten)
	if n := slices.IndexFunc(sets, func(s *Set) bool { return s.offset == offset && s.Form != noForm }); n >= 0 {
		sets = filter(sets[n:], func(s *Set) bool { return s.offset == offset && s.candidate == sets[n].candidate })
	}
	sets = filter(sets, func(s *Set) bool { return s.candidate == sets[len(sets)-1].candidate })
	switch d := f.LastBefore(i); {
	case len(sets) == 1:
		return r.chosen(sets[0], o)
	case len(sets) == 0 && d != nil && d.Value.From == i:
		return f.on(f.LineOf(d), o)
	}
	cause := fmt.Errorf("%d sets are written at this place", len(sets))
	return nil, f.refuseWithAdvice(offset, cause, "give FILE:LINE, with --nth if it has several")
}
