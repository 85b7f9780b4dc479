// Package syntax reads tokens as expressions, statements, definitions and their uses.
//
// It has no whole grammar of any language. It parses what a set can be made of,
// and marks the rest as unknown.
package syntax

import (
	"slices"
	"sort"
	"strings"

	"github.com/percent/percent/internal/source/token"
)

// A File is tokens, and the names that they define. It is not safe for concurrent
// use, for it remembers its answers.
type File struct {
	*token.File
	Definitions []*Definition // in the file's order

	byName     map[string][]*Definition
	containers map[string]bool       // the names of its classes, namespaces and the like
	typeNames  map[string]token.Span // what its own types stand for
	branches   []token.Span          // the tokens that an #if may leave out

	uses    map[string][]int32
	rebound map[*Definition]int
	touched map[*Definition]int
}

// Index finds the definitions among some tokens.
func Index(tokens *token.File) *File {
	f := &File{
		File:   tokens,
		byName: map[string][]*Definition{}, containers: map[string]bool{}, typeNames: map[string]token.Span{},
		rebound: map[*Definition]int{}, touched: map[*Definition]int{},
	}
	for i := 1; i < f.All().To; i++ {
		switch f.Kind(i) {
		case token.Operator:
			f.indexAssignment(i)
		case token.Word:
			f.indexKeyword(i)
		case token.Opening:
			f.indexBracket(i)
		case token.Directive:
			f.indexMacro(i)
		}
	}
	slices.SortStableFunc(f.Definitions, func(a, b *Definition) int { return a.Name - b.Name })
	for _, d := range f.Definitions {
		name := f.Spelling(d.Name)
		f.byName[name] = append(f.byName[name], d)
	}
	f.indexBranches()
	return f
}

// Named returns the definitions of a name.
func (f *File) Named(name string) []*Definition { return f.byName[name] }

// Own returns those that do more than export the name.
func (f *File) Own(name string) []*Definition {
	return slices.DeleteFunc(slices.Clone(f.byName[name]), func(d *Definition) bool { return f.isExport(d.Name) })
}

func (f *File) isExport(name int) bool {
	return f.Lang.IsExport != nil && f.Lang.IsExport(f.File, name)
}

// Before returns the definitions whose names stand before token i.
func (f *File) Before(i int) []*Definition {
	return f.Definitions[:sort.Search(len(f.Definitions), func(n int) bool { return f.Definitions[n].Name >= i })]
}

// LastBefore returns the last of those, or nil.
func (f *File) LastBefore(i int) *Definition {
	if before := f.Before(i); len(before) > 0 {
		return before[len(before)-1]
	}
	return nil
}

// DefinitionOf returns the definition whose whole value is n, or nil.
func (f *File) DefinitionOf(n *Node) *Definition {
	const mostBefore = 2 // a function's docstring, and its "return"
	d := f.LastBefore(n.From)
	if d == nil || n.From < d.Value.From || n.From > d.Value.From+mostBefore || f.Expression(d).Span != n.Span {
		return nil
	}
	return d
}

// Around returns the innermost definition whose value holds token i, or nil.
func (f *File) Around(i int) *Definition {
	return f.innermost(i, func(d *Definition) bool { return f.Extent(d).Holds(i) })
}

// FunctionAround returns the innermost function whose body holds token i, or nil.
func (f *File) FunctionAround(i int) *Definition {
	return f.innermost(i, func(d *Definition) bool { return d.Function != nil })
}

func (f *File) innermost(i int, counts func(*Definition) bool) *Definition {
	const mostDefinitions = 64
	before := f.Before(i)
	for _, d := range slices.Backward(before[max(0, len(before)-mostDefinitions):]) {
		if d.Value.Holds(i) && counts(d) {
			return d
		}
	}
	return nil
}

// Uses returns the tokens that spell a name. PHP's $this->x and self::$x are one variable.
func (f *File) Uses(name string) []int32 {
	if f.uses == nil {
		f.uses = map[string][]int32{}
		for i := 1; i < f.All().To; i++ {
			if f.Kind(i) == token.Word {
				key := strings.TrimPrefix(f.Spelling(i), "$")
				f.uses[key] = append(f.uses[key], int32(i))
			}
		}
	}
	return f.uses[strings.TrimPrefix(name, "$")]
}

// Tokens returns the stage before this one.
func (f *File) Tokens() *token.File { return f.File }
