package source

import (
	"slices"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// isOnlyMatchedWhole reports whether the file uses the pattern at s, and only to match whole strings.
// It follows the pattern through calls such as compile and matcher, and through names.
func (e *evaluator) isOnlyMatchedWhole(s token.Span, depth int) bool {
	const mostSteps = 8
	lang, open := e.Lang, e.Parent(s.From)
	// call returns the name of the method that is called on s, or of the function that takes s.
	call := 0
	switch {
	case depth > mostSteps:
		return false
	case e.IsIn(s.To, lang.MemberSigns):
		call = s.To + 1
	case e.isInWholeAnnotation(s):
		return true
	case open == s.From-1 && e.Is(open, "(") && e.Partner(open) == s.To && !e.EndsOperand(open-1):
		return e.isOnlyMatchedWhole(token.Between(open, s.To+1), depth+1)
	case e.IsArgument(s):
		call = open - 1
		if e.mayBeOwnFunction(call) {
			return false
		}
		s = e.WithQualifiers(call)
	case e.IsIn(s.From-1, lang.WholeMatchers): // Kotlin's infix call
		return !e.definesFunction(s.From - 1)
	case e.IsIn(s.To, lang.WholeMatchers):
		return true
	default:
		return e.isNamedAndMatchedWhole(s, depth)
	}
	if e.IsIn(call, lang.MatchSteps) && e.Is(call+1, "(") {
		return e.isOnlyMatchedWhole(token.Between(s.From, e.Skip(call+1)), depth+1)
	}
	return e.IsIn(call, lang.WholeMatchers)
}

// isInWholeAnnotation reports whether s is all of an argument of an annotation that matches a whole field.
func (f *File) isInWholeAnnotation(s token.Span) bool {
	open := f.Parent(s.From)
	isWholeArgument := f.Is(s.From-1, "(", "=") && f.Is(s.To, ")", ",")
	return isWholeArgument && f.IsIn(open-1, f.Lang.WholeAnnotations) && f.Named(f.Spelling(open-1)) == nil
}

// mayBeOwnFunction reports whether the call whose name is token i may be of the program's
// own function, and not of the library's function of that name.
func (f *File) mayBeOwnFunction(i int) bool {
	if !f.IsIn(i-1, f.Lang.MemberSigns) {
		return f.definesFunction(i) || f.IsIn(i, f.Lang.WholeMatchers) && !f.IsFromLibrary(i)
	}
	isLibrarys := f.Lang.Functions[f.Written(token.Between(i-2, i+1))] != nil
	return !isLibrarys && f.definesFunction(i)
}

// definesFunction reports whether the file has a function with the name at token i.
func (f *File) definesFunction(i int) bool {
	return slices.ContainsFunc(f.Named(f.Spelling(i)), func(d *syntax.Definition) bool { return d.Function != nil })
}

// isNamedAndMatchedWhole does the work of isOnlyMatchedWhole for an s that may be the value of a definition.
func (e *evaluator) isNamedAndMatchedWhole(s token.Span, depth int) (isMatched bool) {
	d := e.LastBefore(s.From)
	if d == nil || d.Function != nil || e.Expression(d).Span != s {
		return false
	}
	uses := e.UsesOf(d)
	e.spend(s.From, len(uses))
	for _, use := range uses {
		if e.Is(use+1, ".") && e.IsIn(use+2, e.Lang.MatchReaders) {
			continue
		}
		if e.err != nil || !e.isOnlyMatchedWhole(e.WithQualifiers(use), depth+1) {
			return false
		}
		isMatched = true
	}
	return isMatched
}
