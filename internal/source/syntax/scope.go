package syntax

import (
	"strings"

	"github.com/percent/percent/internal/source/token"
)

// Scope returns the tokens from which d can be seen without a qualifier. It takes
// time in proportion to them.
func (f *File) Scope(d *Definition) token.Span {
	open := f.blockOf(d)
	if open > 0 && !f.Is(open-1, "namespace") {
		return f.Inside(open)
	}
	if indentation := f.Indentation(f.LineStart(d.Name)); f.Lang.Indents && indentation > 0 {
		return token.Between(0, f.EndOfBlock(d.Name, indentation))
	}
	return f.All()
}

// blockOf returns the bracket of the block that d belongs to, or 0.
func (f *File) blockOf(d *Definition) int {
	open := f.Parent(d.Name)
	if d.Item != nil || f.isGroup(open) {
		return f.Parent(open)
	}
	return open
}

// IsHoisted reports whether d can be used above its definition.
func (f *File) IsHoisted(d *Definition, fromFunction bool) bool {
	hoists, isOuter := f.Lang.Hoists, f.blockOf(d) == 0
	switch {
	case d.Function != nil, fromFunction && isOuter && hoists != token.Nowhere:
		return true
	case hoists == token.OuterConstants:
		return d.IsConstant && isOuter
	}
	return d.IsConstant && hoists == token.ConstantsAnywhere
}

// Reach returns the tokens that may speak of d: those of its function if it is a local, or else all.
func (f *File) Reach(d *Definition) token.Span {
	isShared := strings.IndexByte(f.Lang.SharedSigils, f.Spelling(d.Name)[0]) >= 0
	function := f.FunctionAround(d.Name)
	if function == nil || !d.IsDeclared || d.IsMacro || isShared {
		return f.All()
	}
	return function.Value
}

// Rival returns another definition of d's name in the same block, or nil. Where types are
// not erased, functions of one name differ in those, and are no rivals.
func (f *File) Rival(d *Definition) *Definition {
	reach, indentation := f.Reach(d), f.Indentation(f.LineStart(d.Name))
	for _, other := range f.Own(f.Spelling(d.Name)) {
		isInBlock := other != d && reach.Holds(other.Name) && f.Parent(other.Name) == f.Parent(d.Name)
		isMethodOfAnother := f.Lang.Indents && other.Function != nil && indentation > 0
		if isInBlock && (other.Function == nil || f.Lang.ErasesTypes && !isMethodOfAnother) {
			return other
		}
	}
	return nil
}
