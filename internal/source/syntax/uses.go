package syntax

import (
	"github.com/percent/percent/internal/source/token"
)

// This file tells whether a use of a collection only reads it. In doubt it says that it does more.

// withQualifiers returns the name at token i, with the "a.b." before it.
func (f *File) withQualifiers(i int) token.Span {
	s := token.Between(i, i+1)
	for f.Lang.MemberSigns.Has(f.Spelling(s.From-1)) && f.Kind(s.From-2) == token.Word && s.Len() < token.MaxNesting {
		s.From -= 2
	}
	return s
}

func (f *File) isExtern(i int) bool { return f.Lang.HasPointers && f.Is(f.StatementStart(i), "extern") }

func (f *File) onlyReads(s token.Span) bool {
	lang := f.Lang
	before, after := f.neighbours(s)
	open := f.Parent(s.From)
	switch {
	case f.Is(after, "["):
		return f.readsEntry(token.Between(s.From, f.Skip(after)), after)
	case lang.MemberSigns.Has(f.Spelling(after)):
		method := "." + f.Spelling(after+1)
		return (lang.Readers.Has(method) || lang.Iterators.Has(method)) && !f.IsTarget(token.Between(s.From, after+2))
	case f.Is(before, "in", "of", "sizeof", "range"):
		return true
	case f.Is(open-1, "for", "foreach") && (f.Is(before, ":") || f.Is(after, "as")):
		return !f.Has(f.Inside(open), "&", "&&") // through which the loop could write
	case f.Is(before, "(", ",") && f.Is(after, ")", ","):
		return f.Is(open, "(") && lang.Readers.Has(f.Spelling(open-1))
	}
	return lang.SetOperators.Has(f.Spelling(before)) || lang.SetOperators.Has(f.Spelling(after)) // which make a new collection
}

func (f *File) readsEntry(entry token.Span, open int) bool {
	index := f.Inside(open)
	isSlice := f.Has(index, "..") || f.Has(index, ":") && !f.Has(index, "?") // which may share the entries
	switch {
	case isSlice:
		return false
	case f.isExtern(entry.From):
		return true
	case f.IsTarget(entry) || f.Lang.MemberSigns.Has(f.Spelling(entry.To)):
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
