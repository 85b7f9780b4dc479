package syntax

import (
	"github.com/percent/percent/internal/source/token"
)

// This file tells whether a use of a collection only reads it. In doubt it says that it does more.

// WithQualifiers returns the name at token i, with the "a.b." before it.
func (f *File) WithQualifiers(i int) token.Span {
	s := token.Between(i, i+1)
	for f.IsIn(s.From-1, f.Lang.MemberSigns) && f.Kind(s.From-2) == token.Word && s.Len() < token.MaxNesting {
		s.From -= 2
	}
	return s
}

func (f *File) isExtern(i int) bool { return f.Lang.HasPointers && f.Is(f.StatementStart(i), "extern") }

const comparisons token.Words = "== != === !== < <= > >="

// onlyReads reports whether the operand at s is read there, and neither written nor handed on.
func (f *File) onlyReads(s token.Span) bool {
	lang := f.Lang
	before, after := f.neighbours(s)
	open := f.Parent(s.From)
	// makesNewValue matches an operator whose result shares nothing with its operands.
	makesNewValue := func(i int) bool { return f.IsIn(i, lang.SetOperators) || f.IsIn(i, comparisons) }
	switch {
	case f.Is(after, "["):
		return f.readsEntry(token.Between(s.From, f.Skip(after)), after)
	case f.IsIn(after, lang.MemberSigns):
		method := "." + f.Spelling(after+1)
		isKnown := lang.Readers.Has(method) || lang.Iterators.Has(method)
		return isKnown && !f.IsTarget(token.Between(s.From, after+2))
	case f.IsIn(before, lang.ReadingWords), before > 0 && f.Is(before, lang.Spread):
		return !f.IsTarget(s)
	case f.IsIn(open-1, lang.LoopWords) && (f.Is(before, ":") || f.Is(after, "as")):
		return !f.Has(f.Inside(open), "&", "&&") // through a reference the loop could write
	case f.IsArgument(s):
		callee := f.Spelling(open - 1)
		return lang.Readers.Has(callee) && f.Named(callee) == nil
	}
	return makesNewValue(before) || makesNewValue(after)
}

// IsArgument reports whether s stands alone between the parentheses and the commas of a call.
func (f *File) IsArgument(s token.Span) bool {
	return f.Is(f.Parent(s.From), "(") && f.Is(s.From-1, "(", ",") && f.Is(s.To, ")", ",")
}

func (f *File) readsEntry(entry token.Span, open int) bool {
	index := f.Inside(open)
	isSlice := f.Has(index, "..") || f.Has(index, ":") && !f.Has(index, "?") // which may share the entries
	switch {
	case isSlice:
		return false
	case f.isExtern(entry.From):
		return true
	case f.IsTarget(entry) || f.IsIn(entry.To, f.Lang.MemberSigns):
		return false
	case !f.Lang.HasPointers:
		return true
	}
	// A macro or a reference may write to it.
	for f.Is(entry.From-1, "(") && f.Is(entry.To, ")") && !f.EndsOperand(entry.From-2) {
		entry = token.Between(entry.From-1, entry.To+1)
	}
	isArgument := f.Is(entry.From-1, "(", ",") && f.Is(entry.To, ")", ",") && f.EndsOperand(f.Parent(entry.From)-1)
	isReferenced := f.Is(entry.From-1, "=") && f.Is(entry.From-3, "&", "&&")
	isAddressed := f.Is(entry.From-1, "&") && f.Is(entry.From-2, ")") && f.Is(entry.From-3, "*") // (char *)&t[0]
	return !isArgument && !isReferenced && !isAddressed
}
