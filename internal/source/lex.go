package source

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
)

type tokenKind uint8

const (
	end tokenKind = iota // a sentinel
	word
	number
	stringLiteral
	charLiteral
	regexpLiteral
	opaque // a string that is never read, or a quote that nothing closes
	operator
	opening
	closing
	directive    // "#define" and the like, whose partner is the end of its line
	endDirective // has no text
)

type token struct {
	kind            tokenKind
	startsLine      bool
	quote           uint8 // the index of a string's quote
	start, end      int32
	partner, parent int32
}

type lexer struct {
	*File
	at         int
	startsLine bool
	open       []int32 // the brackets that are open
	heredocs   []string
	noQuoteTo  [256]int // by its index: a quote is known not to close before here
	noSlashTo  int      // and likewise a regular expression
}

func (f *File) lex() {
	const usualTokenLength = 6
	f.tokens = make([]token, 1, len(f.text)/usualTokenLength+2)
	l := lexer{File: f, startsLine: true, open: []int32{0}}
	if f.family == php {
		l.at = max(0, strings.Index(f.text, "<?"))
	}
	for l.at < len(f.text) {
		l.next()
	}
	l.endLine()
	for _, i := range l.open[1:] {
		f.tokens[i].partner = int32(len(f.tokens))
	}
	// The branches of an #if may each open a bracket, which is then closed once.
	hasDeadBranch := f.directives && (strings.Contains(f.text, "#el") || strings.Contains(f.text, "#if 0"))
	f.isCut = f.isCut || len(l.open) > 1 && !hasDeadBranch
	f.tokens = append(f.tokens, token{start: int32(len(f.text)), end: int32(len(f.text)), startsLine: true})
	f.tokens[0].partner = int32(len(f.tokens) - 1)
}

func (l *lexer) rest() string { return l.text[l.at:] }

func (l *lexer) innermost() int { return int(l.open[len(l.open)-1]) }

func (l *lexer) last() int { return len(l.tokens) - 1 }

func (l *lexer) emit(kind tokenKind, length int) {
	l.tokens = append(l.tokens, token{
		kind: kind, startsLine: l.startsLine, start: int32(l.at), end: int32(l.at + length), parent: int32(l.innermost()),
	})
	l.at += length
	l.startsLine = false
}

func (l *lexer) next() {
	rest := l.rest()
	switch c := rest[0]; {
	case c == '\n':
		l.endLine()
		l.at++
		l.skipHeredocs()
	case c <= ' ':
		l.at++
	case strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, "\u00a0"): // a joined line, and a pasted blank
		l.at += 2
	case byteset.IsDigit(c):
		l.emit(number, l.numberLength())
	default:
		for _, take := range takers[l.takerFor(c):] {
			if take(l) {
				return
			}
		}
	}
}

// takers are tried in order. Each takes what it knows, or reports that it does not.
var takers = []func(*lexer) bool{
	(*lexer).takeComment, (*lexer).takeOddity, (*lexer).takeQuoted, (*lexer).takeWord, (*lexer).takeBracket, (*lexer).takeOperator,
}

// takerFor passes over the takers that cannot want a letter.
func (l *lexer) takerFor(c byte) int {
	const fromQuoted = 2
	if byteset.IsLetter(c) && c != 'R' {
		return fromQuoted
	}
	return 0
}

func (l *lexer) endLine() {
	if l.family != python || len(l.open) == 1 { // Python joins the lines within brackets
		l.startsLine = true
	}
	if !l.directives {
		return
	}
	// A directive ends with its line, and so do the brackets that it left open.
	for depth := len(l.open) - 1; depth > 0 && len(l.open)-depth < maxNesting; depth-- {
		if l.tokens[l.open[depth]].kind == directive {
			for _, i := range l.open[depth+1:] {
				l.tokens[i].kind = operator
			}
			l.open = l.open[:depth+1]
			l.close(endDirective, 0)
			l.startsLine = true
			return
		}
	}
}

func (l *lexer) push(kind tokenKind, length int) {
	l.emit(kind, length)
	l.open = append(l.open, int32(l.last()))
}

func (l *lexer) close(kind tokenKind, length int) {
	open := l.innermost()
	l.open = l.open[:len(l.open)-1]
	l.emit(kind, length)
	l.tokens[open].partner, l.tokens[l.last()].partner = int32(l.last()), int32(open)
}

func (l *lexer) takeBracket() bool {
	c := l.text[l.at]
	if c == '(' || c == '[' || c == '{' {
		l.push(opening, 1)
		return true
	}
	if i := strings.IndexByte(")]}", c); i >= 0 && l.spelling(l.innermost()) == "([{"[i:i+1] {
		l.close(closing, 1)
		return true
	}
	return false
}

var longOperators = words(`>>>= === !== <<= >>= >>> **= &&= ||= ??= &^= //= ... ..= ..< <=>
	== != <= >= && || << >> ++ -- += -= *= /= %= &= |= ^= .= := -> => :: .. ** ?? ?. ?: &^ // =~ !~ ~= <>`)

func (l *lexer) takeOperator() bool {
	const longest, canFollow = 4, "=<>&|+-*/.:?^~"
	rest := l.rest()
	n := 1
	for n < min(longest, len(rest)) && strings.IndexByte(canFollow, rest[n]) >= 0 {
		n++
	}
	for n > 1 && !l.isOperator(rest[:n]) {
		n--
	}
	l.emit(operator, n)
	return true
}

func (l *lexer) isOperator(text string) bool {
	if text == "=~" || text == "!~" { // elsewhere these are two operators
		return l.family == ruby
	}
	return longOperators[text]
}

func (l *lexer) wordLength(s string) (n int) {
	for n < len(s) && l.isWordByte[s[n]] && !strings.HasPrefix(s[n:], "\u00a0") {
		n++
	}
	return n
}

func (l *lexer) takeWord() bool {
	rest := l.rest()
	n := l.wordLength(rest)
	if n == 0 {
		return false
	}
	if l.family == ruby && (strings.HasPrefix(rest[n:], "?") || strings.HasPrefix(rest[n:], "!") && !strings.HasPrefix(rest[n:], "!=")) {
		n++
	}
	l.emit(word, n)
	return true
}

// numberLength takes a fraction too, so that no part of one passes for an integer.
func (l *lexer) numberLength() (n int) {
	rest := l.rest()
	for {
		n += l.wordLength(rest[n:])
		if n+1 >= len(rest) {
			return n
		}
		isFraction := rest[n] == '.' && byteset.IsDigit(rest[n+1])
		isSeparator := rest[n] == '\'' && l.family == cFamily && l.isWordByte[rest[n+1]]
		if !isFraction && !isSeparator {
			return n
		}
		n++
	}
}

func (l *lexer) takeComment() bool {
	rest, length := l.rest(), 0
	isAttribute := l.family == php && strings.HasPrefix(rest, "#[")
	for _, start := range l.lineComments {
		if strings.HasPrefix(rest, start) && !isAttribute {
			length = l.lineCommentLength()
		}
	}
	if start := l.blockComment[0]; start != "" && strings.HasPrefix(rest, start) && (l.family != ruby || l.startsLine) {
		length = l.blockCommentLength()
	}
	if length > 0 {
		l.comments = append(l.comments, span{l.at, l.at + length})
		l.at += length
	}
	return length > 0
}

func lineLength(s string) int {
	if n := strings.IndexByte(s, '\n'); n >= 0 {
		return n
	}
	return len(s)
}

func (l *lexer) lineCommentLength() int {
	rest := l.rest()
	n := lineLength(rest)
	for l.family == cFamily && n < len(rest) && rest[n-1] == '\\' { // which joins the next line to it
		n += 1 + lineLength(rest[n+1:])
	}
	return n
}

func (l *lexer) blockCommentLength() int {
	rest, start, stop := l.rest(), l.blockComment[0], l.blockComment[1]
	depth := 1
	for n := len(start); n < len(rest); {
		switch {
		case rest[n] == stop[0] && strings.HasPrefix(rest[n:], stop):
			n += len(stop)
			depth--
		case l.nestedBlocks && strings.HasPrefix(rest[n:], start):
			n += len(start)
			depth++
		default:
			n++
		}
		if depth == 0 {
			return n
		}
	}
	l.isCut = true
	return len(rest)
}

func (l *lexer) takeQuoted() bool {
	rest := l.rest()
	for _, index := range l.quotesBy[rest[0]] {
		q := &l.quotes[index]
		if !strings.HasPrefix(rest, q.open) {
			continue
		}
		if l.at < l.noQuoteTo[index] || l.family == rust && q.open == "'" && isLifetime(rest) {
			l.emit(opaque, len(q.open))
			return true
		}
		length, isClosed := quotedLength(rest, q)
		switch {
		case !isClosed && !q.multiline: // such as an apostrophe in JSX or in an #error
			l.noQuoteTo[index] = l.at + length
			l.emit(opaque, len(q.open))
		case !isClosed:
			l.isCut = l.isCut || q.open != "?>"
			l.emit(opaque, length)
		case q.isOpaque:
			l.emit(opaque, length)
		case q.isChar:
			l.emit(charLiteral, length)
		default:
			l.emit(stringLiteral, length)
		}
		l.tokens[l.last()].quote = uint8(index)
		return true
	}
	return false
}

func isLifetime(s string) bool {
	_, size := utf8.DecodeRuneInString(s[1:])
	return !strings.HasPrefix(s, `'\`) && !strings.HasPrefix(s[1+size:], "'")
}

// quotedLength measures the literal at the start of s, or as much as there is of it.
func quotedLength(s string, q *quote) (n int, isClosed bool) {
	for n = len(q.open); n < len(s); {
		rest := s[n:]
		switch {
		case rest[0] == q.close[0] && strings.HasPrefix(rest, q.close):
			if !q.doubles || !strings.HasPrefix(rest[1:], q.close) {
				return n + len(q.close), true
			}
			n += 2
		case rest[0] == '\n' && !q.multiline:
			return n, false
		case q.embeds[0] != "" && q.embeds[0] != "{" && strings.HasPrefix(rest, q.embeds[0]):
			n += embeddedLength(rest, q.embeds[1][0])
		case rest[0] == '\\' && q.escapes != nil:
			n += 2
		default:
			n++
		}
	}
	return len(s), false
}

// embeddedLength measures an expression within a string, which may hold quotes of
// its own, by its brackets alone.
func embeddedLength(s string, closer byte) int {
	opener := byte('{')
	if closer == ')' {
		opener = '('
	}
	depth := 0
	for n, c := range []byte(s) {
		if c == opener {
			depth++
		}
		if c == closer {
			depth--
		}
		if c == closer && depth == 0 {
			return n + 1
		}
	}
	return len(s)
}

var (
	directiveStart = regexp.MustCompile(`^#[ \t]*(?:if|ifdef|ifndef|el[a-z]+|endif|define|undef|include|import|error|warning|pragma|line|region|endregion)\b`)
	rawStringStart = regexp.MustCompile(`^R"([^\s()\\"]{1,16})\(`)
	heredocStart   = regexp.MustCompile(`^<<(?:<[ ]?|[~-])?["']?([A-Z_][A-Z_0-9]*|[a-z_]+["'])["']?`)
)

// takeOddity takes the literals that no quote describes, and the start of a directive.
func (l *lexer) takeOddity() bool {
	rest := l.rest()
	head := rest[:min(len(rest), 64)]
	switch c := rest[0]; {
	case c == '#' && l.directives && l.startsLine && directiveStart.MatchString(head):
		l.push(directive, len(directiveStart.FindString(head)))
	case c == 'R' && l.family == cFamily && rawStringStart.MatchString(head):
		before, _, _ := strings.Cut(rest, ")"+rawStringStart.FindStringSubmatch(head)[1]+`"`)
		l.emit(opaque, min(len(rest), len(before)+len(rawStringStart.FindString(head))-1))
	case c == '<' && (l.family == ruby || l.family == php && strings.HasPrefix(rest, "<<<")) && heredocStart.MatchString(head):
		match := heredocStart.FindStringSubmatch(head)
		l.heredocs = append(l.heredocs, strings.TrimRight(match[1], `"'`))
		l.emit(opaque, len(match[0]))
	case c == '/' && l.slashRegexps && l.wantsOperand():
		return l.takeRegexp()
	case c == '%' && l.family == ruby && l.wantsOperand():
		return l.takePercentLiteral()
	case (c == '$' || c == '?' && l.wantsOperand()) && l.family == ruby && len(rest) > 1 && rest[1] > ' ': // $' and ?'
		l.emit(opaque, 2)
	default:
		return false
	}
	return true
}

// wantsOperand tells a regular expression from a division.
func (l *lexer) wantsOperand() bool {
	switch last := l.last(); l.kind(last) {
	case end, operator, opening:
		closesTag := l.is(last, "<") && l.family == javascript // in JSX
		return !l.is(last, "++", "--") && !closesTag
	case word:
		isArgument := l.family == ruby && l.text[l.at-1] == ' ' && !strings.HasPrefix(l.text[l.at+1:], " ") // split /,/
		return keywords[l.spelling(last)] || l.precedence[l.spelling(last)] > 0 || isArgument
	}
	return l.startsLine && l.newlineEnds
}

func (l *lexer) takeRegexp() bool {
	if l.at < l.noSlashTo {
		return false
	}
	rest, inClass := l.rest(), false
	n := 1
	isMultiline := l.family == ruby && l.is(l.last(), "=")
	for ; n < len(rest) && (rest[n] != '\n' || isMultiline); n++ {
		switch c := rest[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '[' && l.family == javascript
		case c == '/' && !inClass:
			l.emit(regexpLiteral, n+1+l.wordLength(rest[n+1:]))
			return true
		}
	}
	l.noSlashTo = l.at + n
	return false
}

// takePercentLiteral takes Ruby's %r{…}, %w[…] and the like.
func (l *lexer) takePercentLiteral() bool {
	const openers, closers = "([{<|!/", ")]}>|!/"
	rest, kind, n := l.rest(), opaque, 1
	if len(rest) > 2 && strings.IndexByte("qQwWiIrsx", rest[1]) >= 0 {
		n++
	}
	if strings.HasPrefix(rest, "%r") {
		kind = regexpLiteral
	}
	if n == len(rest) || strings.IndexByte(openers, rest[n]) < 0 {
		return false
	}
	opener, closer := rest[n], closers[strings.IndexByte(openers, rest[n])]
	depth := 1
	for n++; n < len(rest) && depth > 0; n++ {
		switch rest[n] {
		case '\\':
			n++
		case closer:
			depth--
		case opener:
			depth++
		}
	}
	if depth > 0 {
		l.isCut = true
		l.emit(opaque, len(rest))
	} else {
		l.emit(kind, n+l.wordLength(rest[n:]))
	}
	return true
}

// skipHeredocs passes the bodies of those that the last line began.
func (l *lexer) skipHeredocs() {
	for _, name := range l.heredocs {
		for l.at < len(l.text) {
			line := l.rest()[:lineLength(l.rest())]
			trimmed := strings.TrimLeft(line, " \t")
			if trimmed[:l.wordLength(trimmed)] == name {
				l.at += len(line) - len(trimmed) + len(name)
				break
			}
			l.at = min(len(l.text), l.at+len(line)+1)
		}
	}
	l.heredocs = nil
}
