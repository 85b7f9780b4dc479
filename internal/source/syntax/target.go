package syntax

import "github.com/percent/percent/internal/source/token"

// This file decides whether an operand is bound or written at its place. It looks at the operand's
// neighbours, and when in doubt says that the operand is written.

const assignments token.Words = "= := += -= *= /= %= &= |= ^= <<= >>= >>>= &^= **= //= &&= ||= ??= .= ++ --"

// Assigns reports whether token i is an operator that writes to its operand.
func (f *File) Assigns(i int) bool { return f.IsIn(i, assignments) && !f.Is(i, f.Lang.Join) }

// isOperatorWord reports whether token i is a keyword or an operator after which a name is
// read. After any other word, a name is declared, imported or deleted.
func (f *File) isOperatorWord(i int) bool {
	word := f.Spelling(i)
	return f.Lang.Keywords.Has(word) || f.Lang.Precedence(word) > 0 || f.Lang.Aliases[word] != ""
}

// isTypeAfter reports whether token i is a word that can only be the type of the name before it.
func (f *File) isTypeAfter(i int) bool {
	return f.IsWord(i) && !f.isOperatorWord(i) && !f.Is(i, "as", "for") && !f.IsIn(i, f.Lang.CastWords)
}

// neighbours returns the tokens before and after s, or 0 for one in another statement.
func (f *File) neighbours(s token.Span) (before, after int) {
	before, after = s.From-1, s.To
	if f.Lang.TypeFirst { // a type may stand on the line above its name
		return before, after
	}
	if f.StartsLine(s.From) && f.Kind(before) != token.Operator && f.Kind(before) != token.Opening {
		before = 0
	}
	if f.StartsLine(after) && f.Kind(after) != token.Operator && f.Kind(after) != token.Closing {
		after = 0
	}
	return before, after
}

// IsTarget reports whether the operand at s may be bound or written there.
func (f *File) IsTarget(s token.Span) bool {
	for range token.MaxNesting {
		before, after := f.neighbours(s)
		hasPrefix := f.Is(before, "*", "**", "&", "...") && !f.EndsOperand(before-1)
		if hasPrefix || f.isDeclarator(before) {
			if f.Is(before, "&") && !f.Lang.HasBorrows { // its address may be written through
				return true
			}
			s.From--
			before, after = f.neighbours(s)
		}
		switch {
		case f.Assigns(after), f.Is(before, "++", "--") && f.Assigns(before):
			return true
		case f.Lang.Binds != nil && f.Lang.Binds(f.File, s, before, after):
			return true
		case f.IsWord(before):
			return !f.isOperatorWord(before)
		case f.isParameter(s, before, after):
			return true
		case !f.isItem(before, after):
			return false
		case f.isInListOfTargets(s):
			return true
		}
		open := f.Parent(s.From)
		followsOperand := f.EndsOperand(open-1) && !f.StartsLine(open)
		isBound := f.Is(f.Skip(open), "=") || f.IsIn(f.Skip(open), f.Lang.ImportSource)
		switch {
		case open == 0:
			return false
		case f.Is(open, "[") && (followsOperand || f.Lang.HasDesignators): // an index, or the key of "[k] = v"
			return false
		case f.Is(open, "(") && followsOperand:
			return f.areParameters(open)
		case f.Is(open, "{") && f.EndsOperand(open-1) && !isBound: // a literal after its type, or a block
			return false
		}
		s = token.Between(open, f.Skip(open)) // the brackets may be a pattern
	}
	return true
}

// isDeclarator tells the star of "char *x" from that of "n * x".
func (f *File) isDeclarator(star int) bool {
	if !f.Lang.HasPointers || !f.Is(star, "*", "&") || !f.IsWord(star-1) {
		return false
	}
	return f.TypeIn(token.Between(star-1, star), 0).Certainty != Foreign
}

// isParameter recognises "x T", "|x|", "T[] x", "T<U> x" and "(x: T)".
func (f *File) isParameter(s token.Span, before, after int) bool {
	switch {
	case f.isTypeAfter(after):
		return true
	case f.Is(before, "|"):
		return f.Is(after, "|", ",", ":") && !f.EndsOperand(before-1)
	case f.Lang.TypeFirst:
		return f.endsCompoundType(before) && f.Is(after, ",", ")", ";", ":")
	}
	return f.Is(after, ":") && f.Is(before, "(", ",") && f.Is(f.Parent(s.From), "(")
}

// endsCompoundType matches the last token of "T[]" and of "T<U>".
func (f *File) endsCompoundType(i int) bool {
	return f.Is(i, ">", "]") && (f.Is(i-1, "[") || f.Is(i-2, "<"))
}

// isItem reports whether an operand stands alone between commas or brackets.
func (f *File) isItem(before, after int) bool {
	starts := before == 0 || f.Is(before, ",", ";", ":") || f.Kind(before) == token.Opening
	ends := after == 0 || f.Is(after, ",", ";") || f.Kind(after) == token.Closing
	return starts && ends
}

// isInListOfTargets looks at both ends of a run such as "a, b[1], c".
func (f *File) isInListOfTargets(s token.Span) bool {
	const mostTokens = 64
	if !f.Is(s.From-1, ",") && !f.Is(s.To, ",") {
		return false
	}
	run := s
	for f.Is(run.From-1, ",") && f.IsWord(run.From-2) && run.Len() < mostTokens {
		run.From -= 2
	}
	for f.Is(run.To, ",") && (f.IsWord(run.To+1) || f.Is(run.To+1, "*")) && run.Len() < mostTokens {
		run.To += 2
		for f.Is(run.To, "[", ".") || f.Is(run.To-1, ".", "*") {
			run.To = f.Skip(run.To)
		}
	}
	if run.Len() >= mostTokens { // so many names in brackets are a list of values
		return f.Parent(s.From) == 0
	}
	before, after := f.neighbours(run)
	if f.Is(after, ",") { // x, = …
		after++
	}
	switch {
	case f.Is(after, "=", ":=", "in", "->"), f.isTypeAfter(after):
		return true
	case f.IsWord(before):
		return !f.isOperatorWord(before)
	}
	return f.Is(after, ";") || f.Is(before, "|") && f.Is(after, "|") && f.Lang.HasClosureBars
}

// areParameters reports whether parentheses after a name bind what they hold, and are not a call.
func (f *File) areParameters(open int) bool {
	return f.NamesFunction(open-1) || f.Lang.BindsArguments != nil && f.Lang.BindsArguments(f.File, open)
}
