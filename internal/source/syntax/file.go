// Package syntax reads tokens as expressions, statements, definitions and their uses.
//
// It does not have a whole grammar of any language. It parses the constructs that a set can be made of,
// and marks the rest as unknown.
package syntax

import (
	"slices"
	"sort"

	"github.com/percent/percent/internal/source/token"
)

// A File is tokens, and the names that they define. It is not safe for concurrent
// use, because it remembers its answers.
type File struct {
	*token.File
	Definitions []*Definition // in the file's order

	byName     map[string][]*Definition
	classNames map[string]bool       // the names of classes and of namespaces
	typeNames  map[string]token.Span // what its own types stand for
	branches   token.Spans           // the tokens that an #if may leave out

	// The indexes below are built when they are first needed.
	spelled map[string][]int32
	tree    *scopeTree
	classes map[string]*scope // by name; nil where two have one name
	values  *scopeTree        // a scope for the value of each definition
	tables  map[string]*nameTable
}

// Index finds the definitions among the given tokens.
func Index(tokens *token.File) *File {
	f := &File{
		File:   tokens,
		byName: map[string][]*Definition{}, classNames: map[string]bool{}, typeNames: map[string]token.Span{},
		classes: map[string]*scope{}, tables: map[string]*nameTable{},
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
		name := f.nameAt(d.Name)
		f.byName[name] = append(f.byName[name], d)
	}
	f.indexBranches()
	return f
}

// Named returns the definitions of a name.
func (f *File) Named(name string) []*Definition { return f.byName[name] }

// Before returns the definitions whose names stand before token i.
func (f *File) Before(i int) []*Definition {
	return f.Definitions[:sort.Search(len(f.Definitions), func(n int) bool { return f.Definitions[n].Name >= i })]
}

// LastBefore returns the last definition whose name stands before token i, or nil.
func (f *File) LastBefore(i int) *Definition {
	if before := f.Before(i); len(before) > 0 {
		return before[len(before)-1]
	}
	return nil
}

// DefinitionOf returns the definition whose whole value is n, or nil.
func (f *File) DefinitionOf(n *Node) *Definition {
	const mostBefore = 6 // a function's docstring, its "return", and some parentheses
	d := f.LastBefore(n.From)
	if d == nil || n.From < d.Value.From || n.From > d.Value.From+mostBefore || !f.Expression(d).Wraps(n.Span) {
		return nil
	}
	return d
}

// DefinitionAt returns the definition whose name is token i, or nil.
func (f *File) DefinitionAt(i int) *Definition {
	if d := f.LastBefore(i + 1); d != nil && d.Name == i {
		return d
	}
	return nil
}

// nameAt returns the name that token i spells. PHP's $this->x spells $x.
func (f *File) nameAt(i int) string {
	if f.Lang.VariableSigil != "" && f.Is(i-1, "->") && !f.Is(i+1, "(") {
		return f.Lang.VariableSigil + f.Spelling(i)
	}
	return f.Spelling(i)
}

// Spelled returns the tokens that spell a name.
func (f *File) Spelled(name string) []int32 {
	if f.spelled == nil {
		f.spelled = map[string][]int32{}
		for i := 1; i < f.All().To; i++ {
			if f.IsWord(i) {
				name := f.nameAt(i)
				f.spelled[name] = append(f.spelled[name], int32(i))
			}
		}
	}
	return f.spelled[name]
}

// Tokens returns the file as the package token has it.
func (f *File) Tokens() *token.File { return f.File }
