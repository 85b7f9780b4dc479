package syntax

import (
	"github.com/percent/percent/internal/source/token"
)

// This file decides whether a use of a collection only reads it. When in doubt, it says that the use may write.

// WithQualifiers returns the name at token i, with the "a.b." before it.
func (f *File) WithQualifiers(i int) token.Span {
	s := token.Only(i)
	for f.IsMember(s.From) && f.IsWord(s.From-2) && s.Len() < token.MaxNesting {
		s.From -= 2
	}
	return s
}

// IsMember reports whether a sign such as "." stands before token i.
func (f *File) IsMember(i int) bool { return f.IsIn(i-1, f.Lang.MemberSigns) }

func (f *File) isExtern(i int) bool {
	return f.Lang.ExternWord != "" && f.IsIn(f.StatementStart(i), f.Lang.ExternWord)
}

const comparisons token.Words = "== != === !== < <= > >="

// onlyReads reports whether the operand at s is read there, and neither written nor passed elsewhere.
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
	return f.Is(f.Parent(s.From), "(") && f.isBetweenCommas(s)
}

func (f *File) isBetweenCommas(s token.Span) bool {
	return f.Is(s.From-1, "(", ",") && f.Is(s.To, ")", ",")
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
	for f.isInOwnParentheses(entry) {
		entry = token.Between(entry.From-1, entry.To+1)
	}
	// A macro, or a function that takes a reference, may write to its argument.
	isArgument := f.isBetweenCommas(entry) && f.EndsOperand(f.Parent(entry.From)-1)
	return !isArgument && !f.isBoundToReference(entry.From) && !f.isAddressAfterCast(entry.From)
}

// isInOwnParentheses matches the x of "(x)", but not that of the call "f(x)".
func (f *File) isInOwnParentheses(s token.Span) bool {
	open := s.From - 1
	return f.Is(open, "(") && f.Is(s.To, ")") && !f.EndsOperand(open-1)
}

// isBoundToReference matches the t of "auto &r = t[0]".
func (f *File) isBoundToReference(i int) bool {
	name := i - 2
	return f.Is(name+1, "=") && f.Is(name-1, "&", "&&")
}

// isAddressAfterCast matches the t of "(char *)&t[0]", where the & looks like a binary operator.
func (f *File) isAddressAfterCast(i int) bool { return f.Follows(i, "*", ")", "&") }
