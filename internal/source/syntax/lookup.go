package syntax

import (
	"fmt"
	"slices"

	"github.com/percent/percent/internal/source/token"
)

// This file says what a name means at a place: one definition, or unknown. It asks the
// table of that name (names.go), which is built on the tree of scopes (scope.go).

// A Doubt is why the meaning of a name is unknown.
type Doubt struct {
	At    int // the token that raises it
	Cause string
}

// Lookup returns the one definition that a name means at token at, or else why that is
// unknown. If the name stands at that token, a qualifier before it counts.
func (f *File) Lookup(name string, at int) (*Definition, *Doubt) {
	doubt := func(at int, format string) (*Definition, *Doubt) { return nil, &Doubt{at, fmt.Sprintf(format, name)} }
	t := f.table(name)
	b := t.resolve(at)
	_, isShadowed := t.shadows.Around(at)
	isShadowed = isShadowed && !t.isQualified(at) || f.scopes().at(at).depth == token.MaxNesting
	const (
		outOfSight = "the %s here may not be the one that the file defines"
		notAlone   = "%s is not bound alone, by a statement of its own"
	)
	switch {
	case b.scope == nil && len(b.binders) > 0:
		return doubt(at, notAlone)
	case len(b.definitions) == 0 || isShadowed:
		return doubt(at, outOfSight)
	}
	d := b.definitions[0]
	switch {
	case len(b.definitions) > 1:
		return doubt(b.definitions[1].Name, "%s is bound more than once")
	case !d.IsDeclared:
		return doubt(at, notAlone)
	case f.Rebinding(d) > 0:
		return doubt(f.Rebinding(d), "%s may be bound more than once")
	case !t.isQualified(at) && !f.isInSight(d, b.scope, at):
		return doubt(at, outOfSight)
	}
	return d, nil
}

// isInSight reports whether d, which belongs to the scope home, has already run when token use runs.
func (f *File) isInSight(d *Definition, home *scope, use int) bool {
	if block := f.scopes().at(d.Name); !d.IsMacro && block.kind == blockScope && !block.Holds(use) {
		return false // the block may not run
	}
	if d.Name < use || f.IsInDirective(use) { // a macro's body counts where the macro is used
		return true
	}
	hoists, isOuter := f.Lang.Hoists, home.function == nil
	isFromFunction := f.scopes().at(use).function != nil
	switch {
	case d.IsMacro:
		return false
	case d.Function != nil, isOuter && isFromFunction && hoists != token.Nowhere:
		return true
	}
	return d.IsConstant && (hoists == token.ConstantsAnywhere || hoists == token.OuterConstants && isOuter)
}

// IsFromLibrary reports whether the file imports the name at token i from the standard library,
// and nothing hides it there.
func (f *File) IsFromLibrary(i int) bool {
	t := f.table(f.nameAt(i))
	_, isShadowed := t.shadows.Around(i)
	return t.isImported && !isShadowed && t.resolve(i) == &t.unsure && len(t.unsure.binders) == 0
}

// Rival returns another definition that the uses of d could mean, or nil.
func (f *File) Rival(d *Definition) *Definition {
	for _, other := range f.bindingsOf(d)[0].definitions {
		isOverload := f.Lang.Overloads && (d.Function != nil || other.Function != nil) && !d.IsMacro && !other.IsMacro
		if other != d && !isOverload {
			return other
		}
	}
	return nil
}

// Rebinding returns a token that may bind the name of d again, or 0.
func (f *File) Rebinding(d *Definition) int {
	return f.firstOther(d, func(b *binding) []int { return b.binders })
}

// Touch returns a token at which the file may write to the entries of d's value, or 0.
func (f *File) Touch(d *Definition) int {
	return f.firstOther(d, func(b *binding) []int { return b.touches })
}

// UsesOf returns the tokens that may mean d.
func (f *File) UsesOf(d *Definition) (uses []int) {
	for _, b := range f.bindingsOf(d) {
		uses = append(uses, b.uses...)
	}
	return slices.DeleteFunc(uses, func(i int) bool { return i == d.Name })
}

// firstOther looks at one list of tokens in each binding that may mean d. It returns the first token that
// is not d's own name, or 0.
func (f *File) firstOther(d *Definition, list func(*binding) []int) int {
	for _, b := range f.bindingsOf(d) {
		for _, i := range list(b) {
			if i != d.Name {
				return i
			}
		}
	}
	return 0
}

// bindingsOf returns the binding that d belongs to, and then the bindings whose uses may mean d too.
func (f *File) bindingsOf(d *Definition) []*binding {
	t := f.table(f.nameAt(d.Name))
	own := t.declared[d.Name]
	if own == nil {
		own = t.resolve(d.Name)
	}
	switch {
	case own.scope == nil || own.scope.kind == classScope:
		return slices.Compact([]*binding{own, &t.unsure, &t.ofOthers})
	case own.scope.function == nil:
		return []*binding{own, &t.unsure}
	}
	return []*binding{own}
}
