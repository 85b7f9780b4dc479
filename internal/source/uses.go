package source

import "strings"

// This file tells what the uses of a name do to it. It has no grammar of
// statements, so it looks at a use's neighbours, and in doubt takes it to write.

var (
	assignments = words("= := += -= *= /= %= &= |= ^= <<= >>= >>>= &^= **= //= &&= ||= ??= .= ++ --")
	// After these words a name is read. After any other it is declared, imported or deleted.
	beforeOperand = words(`return in not and or xor if elif elsif else unless while until switch match is when then yield await
		typeof sizeof assert range of throw raise case shl shr do`)
	afterOperand = words("in not and or xor if else unless for is as then do instanceof satisfies shl shr until to")
)

func (f *File) usesOf(name string) []int32 {
	if f.uses == nil {
		f.uses = map[string][]int32{}
		for i := range f.tokens {
			if f.kind(i) == word {
				// PHP's $this->x and self::$x are one variable.
				key := strings.TrimPrefix(f.spelling(i), "$")
				f.uses[key] = append(f.uses[key], int32(i))
			}
		}
	}
	return f.uses[strings.TrimPrefix(name, "$")]
}

// neighbours returns the tokens before and after s, or 0 for one in another statement.
func (f *File) neighbours(s span) (before, after int) {
	before, after = s.from-1, s.to
	if f.token(s.from).startsLine && !f.typeFirst && f.kind(before) != operator && f.kind(before) != opening {
		before = 0
	}
	if f.token(after).startsLine && !f.typeFirst && f.kind(after) != operator && f.kind(after) != closing {
		after = 0
	}
	return before, after
}

// qualified takes in the a.b. before the name at i.
func (f *File) qualified(i int) span {
	s := span{i, i + 1}
	for f.isMemberSign(f.spelling(s.from-1)) && f.kind(s.from-2) == word && i-s.from < maxNesting {
		s.from -= 2
	}
	return s
}

// isTarget reports whether the operand at s may be bound or written there.
func (f *File) isTarget(s span) bool {
	for range maxNesting {
		before, after := f.neighbours(s)
		if f.is(before, "*", "**", "&", "...") && !f.endsOperand(before-1) || f.is(before, "*", "&") && f.isDeclarator(before) {
			if f.is(before, "&") && f.family != rust { // its address may be written through
				return true
			}
			s.from--
			before, _ = f.neighbours(s)
		}
		switch {
		case f.family == zig && (f.is(after, "++") || f.is(before, "++")): // which joins two arrays
			return false
		case assignments[f.spelling(after)], f.is(before, "++", "--"):
			return true
		case f.kind(before) == word:
			return !beforeOperand[f.spelling(before)] || f.is(before, "case") && f.family == python
		case f.kind(after) == word && !afterOperand[f.spelling(after)]: // Go's x int
			return true
		case f.is(after, "=>", "->") && (f.family == javascript || f.family == csharp || f.family == java || f.family == kotlin):
			return true
		case f.is(before, "|") && f.is(after, "|", ",", ":") && !f.endsOperand(before-1): // a closure's |x|
			return true
		case f.is(before, ">", "]") && f.typeFirst && f.is(after, ",", ")", ";", ":") && (f.is(before-1, "[") || f.is(before-2, "<")): // T[] x, T<U> x
			return true
		case f.is(after, ":") && f.is(before, "(", ",") && f.is(f.parent(s.from), "(") && !f.typeFirst: // x: int
			return true
		}
		isItem := (before == 0 || f.is(before, ",", ";", ":") || f.kind(before) == opening) && (after == 0 || f.is(after, ",", ";") || f.kind(after) == closing)
		if !isItem {
			return false
		}
		if f.isInListOfTargets(s) {
			return true
		}
		open := f.parent(s.from)
		if open == 0 || f.is(open, "[") && f.endsOperand(open-1) && !f.token(open).startsLine { // an index
			return false
		}
		if f.is(open, "(") && f.endsOperand(open-1) && !f.token(open).startsLine {
			return f.areParameters(open) || f.family == rust && f.is(f.skip(open), "=", "=>") || f.is(open-1, "list", "tie")
		}
		if f.is(open, "{") && f.endsOperand(open-1) && !f.is(f.skip(open), "=", "from") { // a literal after its type, or a block
			return false
		}
		s = span{open, f.skip(open)} // the brackets may be a pattern
	}
	return true
}

func (f *File) endsOperand(i int) bool {
	switch f.kind(i) {
	case word:
		return !keywords[f.spelling(i)] && !beforeOperand[f.spelling(i)] && !f.is(i, "import", "export", "use")
	case number, stringLiteral, charLiteral, closing:
		return true
	}
	return false
}

// isDeclarator tells the star of "char *x" from that of "n * x".
func (f *File) isDeclarator(star int) bool {
	if f.family != cFamily || f.kind(star-1) != word {
		return false
	}
	_, certainty := f.typeIn(span{star - 1, star}, 0)
	return certainty != unknown
}

// isInListOfTargets looks at both ends of a run such as "a, b[1], c".
func (f *File) isInListOfTargets(s span) bool {
	if !f.lastRun.holds(s.from) || f.parent(f.lastRun.from) != f.parent(s.from) {
		run := s
		for f.is(run.from-1, ",") && f.kind(run.from-2) == word {
			run.from -= 2
		}
		for f.is(run.to, ",") && (f.kind(run.to+1) == word || f.is(run.to+1, "*")) {
			run.to += 2
			for f.is(run.to, "[", ".") || f.is(run.to-1, ".", "*") {
				run.to = f.skip(run.to)
			}
		}
		f.lastRun = run
	}
	run := f.lastRun
	if run == s && !f.is(s.from-1, ",") && !f.is(s.to, ",") {
		return false
	}
	before, after := f.neighbours(run)
	if f.is(after, ",") { // x, = …
		after++
	}
	return f.is(after, "=", ":=", "in", "->") || f.is(after, "|") && f.is(before, "|") && f.hasClosureBars() || f.is(after, ";") && f.kind(before) != word ||
		f.kind(after) == word && !afterOperand[f.spelling(after)] || f.kind(before) == word && !beforeOperand[f.spelling(before)]
}

// areParameters reports whether parentheses after a name belong to a definition, and not a call.
func (f *File) areParameters(open int) bool {
	return f.is(open-1, "catch") || functionWords[f.spelling(open-2)] || f.is(open-4, "def") && f.is(open-2, ".") ||
		f.family == javascript && f.is(f.skip(open), "{", "=>")
}

// rebinding returns a token, other than d's own, that may bind d's name, or 0.
func (f *File) rebinding(d *definition) int {
	at, isKnown := f.rebound[d]
	if isKnown {
		return at
	}
	for _, use := range f.usesOf(f.spelling(d.name)) {
		i := int(use)
		isCalled := d.isFunction && f.is(i+1, "(") // or declared ahead
		isExtern := f.family == cFamily && f.is(f.statementStart(i), "extern")
		if i != d.name && !isCalled && !isExtern && !f.isExported(i) && f.isTarget(f.qualified(i)) {
			at = i
			break
		}
	}
	f.rebound[d] = at
	return at
}

// isExported knows JavaScript's "export { x }" and "exports.x = x".
func (f *File) isExported(i int) bool {
	return f.family == javascript && (f.is(f.parent(i)-1, "export") && f.is(f.parent(i), "{") || f.is(i-1, ".") && f.is(i-2, "exports"))
}

var (
	// These members and functions look at a collection, and neither change it nor keep it.
	readingMembers = words(`length Length len size count Count has includes include? indexOf IndexOf contains Contains
		__contains__ issuperset isdisjoint union difference`)
	readingFunctions = words("len sizeof count strlen strchr strspn strcspn strpbrk in_array frozenset set bytes tuple")
)

// touch returns a token at which the file does more with d than read an entry or its length, or 0.
func (f *File) touch(d *definition) int {
	at, isKnown := f.touched[d]
	if isKnown {
		return at
	}
	for _, use := range f.usesOf(f.spelling(d.name)) {
		if i := int(use); i != d.name && !f.onlyReads(f.qualified(i)) {
			at = i
			break
		}
	}
	f.touched[d] = at
	return at
}

func (f *File) onlyReads(s span) bool {
	before, after := f.neighbours(s)
	open := f.parent(s.from)
	switch {
	case f.is(after, "["):
		return f.readsEntry(span{s.from, f.skip(after)}, after)
	case f.is(after, ".") && f.family != php:
		return readingMembers[f.spelling(after+1)] && !f.isTarget(span{s.from, after + 2})
	case f.is(before, "in", "sizeof", "range"):
		return f.family != php
	case f.is(before, "(", ",") && f.is(after, ")", ","):
		return f.is(open, "(") && readingFunctions[f.spelling(open-1)]
	}
	// These make a new collection in Python and Ruby. In C they make a pointer.
	return f.indents && (f.is(before, "+", "|", "-", "&") || f.is(after, "+", "|", "-", "&"))
}

func (f *File) readsEntry(entry span, open int) bool {
	for i := open + 1; i < f.partner(open); i = f.skip(i) {
		if f.is(i, ":", "..") && f.family != javascript { // a slice, which may share the entries
			return false
		}
	}
	if f.family == cFamily && f.is(f.statementStart(entry.from), "extern") {
		return true
	}
	if f.isTarget(entry) || f.is(entry.to, ".") && f.family != php {
		return false
	}
	if f.family != cFamily {
		return true
	}
	// A macro or a reference may write to it.
	for f.is(entry.from-1, "(") && f.is(entry.to, ")") && !f.endsOperand(entry.from-2) {
		entry = span{entry.from - 1, entry.to + 1}
	}
	isArgument := f.is(entry.from-1, "(", ",") && f.is(entry.to, ")", ",") && f.endsOperand(f.parent(entry.from)-1)
	isReferenced := f.is(entry.from-1, "=") && f.is(entry.from-3, "&", "&&")
	isAddressed := f.is(entry.from-1, "&") && f.is(entry.from-2, ")") && f.is(entry.from-3, "*") // (char *)&t[0]
	return !isArgument && !isReferenced && !isAddressed
}
