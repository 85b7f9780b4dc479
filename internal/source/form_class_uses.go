package source

import "github.com/percent/percent/internal/source/token"

// isOnlyMatchedWhole reports whether the file uses the pattern at s, and only to match whole strings.
// It follows the pattern through calls such as compile and matcher, and through names.
func (e *evaluator) isOnlyMatchedWhole(s token.Span, depth int) bool {
	const mostSteps = 8
	lang, open := e.Lang, e.Parent(s.From)
	// call is the name of the method that is called on s, or of the function that takes s.
	call := 0
	switch {
	case depth > mostSteps:
		return false
	case e.IsIn(s.To, lang.MemberSigns):
		call = s.To + 1
	case e.IsArgument(s):
		call = open - 1
		s = e.WithQualifiers(call)
	case e.IsIn(s.From-1, lang.WholeMatchers), e.IsIn(s.To, lang.WholeMatchers): // Kotlin's infix call
		return true
	default:
		return e.isNamedAndMatchedWhole(s, depth)
	}
	if e.IsIn(call, lang.MatchSteps) && e.Is(call+1, "(") {
		return e.isOnlyMatchedWhole(token.Between(s.From, e.Skip(call+1)), depth+1)
	}
	return e.IsIn(call, lang.WholeMatchers)
}

// isNamedAndMatchedWhole is for an s that may be the value of a definition.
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
