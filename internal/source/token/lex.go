package token

import (
	"strings"

	"github.com/percent/percent/internal/byteset"
)

// A lexicon is what the lexer needs to know of a language.
type lexicon struct {
	lineComments       []string
	directive          string // the format of a comment that is addressed to a tool, unless it is "// %s"
	directiveComesLast bool   // such a comment goes at the end of a doc comment
	docsOff, docsOn    string // the comment lines between which a generator of documentation sees nothing
	blockComment       marks
	nestedBlocks       bool // a block comment may hold another
	quotes             []Quote
	regexpQuote        Quote  // how the text of a /…/ is read
	wordBytes          string // beside letters, digits and '_'
	separator          byte   // between the digits of a number, beside '_'
	operators          Words  // of several characters, beside commonOperators
	directives         bool   // lines such as #if
	joinsLines         bool   // a line break within brackets starts no line

	// takeOwn reads a token that no other field describes, or reports that there is no such token here. It
	// is called first, at the bytes in ownStarts.
	takeOwn   func(l *lexer) bool
	ownStarts string
	// skipPreamble skips any text before the code.
	skipPreamble func(l *lexer)
}

// marks are the texts that start and end something.
type marks [2]string

const commonOperators Words = `>>>= === !== <<= >>= >>> **= &&= ||= ??= ...
	== != <= >= && || << >> ++ -- += -= *= /= %= &= |= ^= -> => :: .. ** ??`

// pastedBlank is the no-break space, which code picks up from web pages.
const pastedBlank = "\u00a0"

type lexer struct {
	*File
	at         int
	startsLine bool
	open       []int32 // the brackets that are open
	depth      int     // of code within strings or markup
	isLost     bool    // it has met a quote or a bracket that has no partner

	heredocs  []heredoc      // the heredocs that this line began
	noSlashTo int            // no regular expression closes before here
	closers   map[string]int // see isClosedLater
}

// Lex cuts text into tokens. Its lines must end in LF alone.
func Lex(lang *Language, text string) *File {
	const usualTokenLength = 6
	f := &File{Lang: lang, Text: text, tokens: make([]token, 1, len(text)/usualTokenLength+2)}
	l := lexer{File: f, startsLine: true, open: []int32{0}}
	if lang.skipPreamble != nil {
		lang.skipPreamble(&l)
		f.CodeStart = l.at
	}
	for l.at < len(text) {
		l.next()
	}
	l.endLine()
	for _, i := range l.open {
		f.tokens[i].partner = int32(len(f.tokens))
	}
	f.tokens = append(f.tokens, token{start: int32(len(text)), end: int32(len(text)), startsLine: true})

	// The branches of an #if may each open a bracket, and one that is left out may hold any text.
	hasDeadBranch := lang.directives && (strings.Contains(text, "#el") || strings.Contains(text, "#if 0"))
	if (l.isLost || len(l.open) > 1) && !hasDeadBranch {
		f.IsCut = true
	}
	return f
}

func (l *lexer) rest() string { return l.Text[l.at:] }

func (l *lexer) sees(prefix string) bool { return strings.HasPrefix(l.rest(), prefix) }

// ahead returns the byte at the given distance from here, or 0 past either end.
func (l *lexer) ahead(distance int) byte {
	if i := l.at + distance; 0 <= i && i < len(l.Text) {
		return l.Text[i]
	}
	return 0
}

func (l *lexer) innermost() int { return int(l.open[len(l.open)-1]) }

func (l *lexer) last() int { return len(l.tokens) - 1 }

func (l *lexer) emit(kind Kind, length int) {
	end := min(l.at+length, len(l.Text))
	l.tokens = append(l.tokens, token{
		kind: kind, startsLine: l.startsLine, start: int32(l.at), end: int32(end), parent: int32(l.innermost()),
	})
	l.at = end
	l.startsLine = false
}

func (l *lexer) next() {
	lang := l.Lang
	switch c := l.Text[l.at]; {
	case c == '\n':
		l.endLine()
		l.at++
		l.skipHeredocs()
	case c <= ' ':
		l.at++
	case c == '\\' && l.sees("\\\n"), c == pastedBlank[0] && l.sees(pastedBlank):
		l.at += 2
	case byteset.IsDigit(c):
		l.emit(Number, l.numberLength())
	case lang.startsOwn[c] && lang.takeOwn(l):
	case lang.startsComment[c] && l.takeComment():
	case lang.quotesBy[c] != nil && l.takeQuoted():
	case lang.directives && c == '#' && l.takeDirective():
	case lang.isWordByte[c]:
		l.emit(Word, l.wordLength(l.rest()))
	case c == '(' || c == '[' || c == '{':
		l.push(Opening, 1)
	case c == ')' || c == ']' || c == '}':
		l.takeClosing(c)
	default:
		l.emit(Operator, l.operatorLength())
	}
}

func (l *lexer) endLine() {
	if !l.Lang.joinsLines || len(l.open) == 1 {
		l.startsLine = true
	}
	// A directive ends with its line, and so do the brackets that it left open.
	if depth := l.depthOfDirective(); depth > 0 {
		l.dropBrackets(depth + 1)
		l.pop(EndDirective, 0)
		l.startsLine = true
	}
}

// dropBrackets turns the open brackets from the given depth on into plain operators. Their contents then
// belong to the bracket or the directive around them.
func (l *lexer) dropBrackets(depth int) {
	if depth == len(l.open) {
		return
	}
	for _, i := range l.open[depth:] {
		l.tokens[i].kind = Operator
	}
	for i := int(l.open[depth]) + 1; i <= l.last(); i++ {
		if l.Kind(l.Parent(i)) == Operator {
			l.tokens[i].parent = l.open[depth-1]
		}
	}
	l.open = l.open[:depth]
}

// depthOfDirective returns the place of the current directive among what is open, or 0.
func (l *lexer) depthOfDirective() int {
	for depth := len(l.open) - 1; l.Lang.directives && depth > max(0, len(l.open)-MaxNesting); depth-- {
		if l.tokens[l.open[depth]].kind == Directive {
			return depth
		}
	}
	return 0
}

// lose notes a quote or a bracket that has no partner. A directive may have one: #error don't.
func (l *lexer) lose() {
	if l.depthOfDirective() == 0 {
		l.isLost = true
	}
}

const directives Words = `if ifdef ifndef else elif elifdef elifndef elseif endif
	define undef include import error warning pragma line region endregion`

func (l *lexer) takeDirective() bool {
	name := strings.TrimLeft(l.rest()[1:], " \t")
	length := l.wordLength(name)
	if !l.startsLine || !directives.Has(name[:length]) {
		return false
	}
	l.push(Directive, len(l.rest())-len(name)+length)
	return true
}

func (l *lexer) push(kind Kind, length int) {
	l.emit(kind, length)
	l.open = append(l.open, int32(l.last()))
}

func (l *lexer) pop(kind Kind, length int) {
	open := l.innermost()
	l.open = l.open[:len(l.open)-1]
	l.emit(kind, length)
	l.tokens[open].partner = int32(l.last())
	l.tokens[l.last()].partner = int32(open)
}

// Closer returns the bracket that closes opener. Any other byte closes itself.
func Closer(opener byte) byte {
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		return ")]}>"[i]
	}
	return opener
}

func (l *lexer) takeClosing(c byte) {
	if open := l.innermost(); l.Kind(open) == Opening && Closer(l.Text[l.Offset(open)]) == c {
		l.pop(Closing, 1)
		return
	}
	l.lose()
	l.emit(Operator, 1)
}

func (l *lexer) operatorLength() int {
	for _, operator := range l.Lang.operatorsBy[l.Text[l.at]] {
		if l.sees(operator) {
			return len(operator)
		}
	}
	return 1
}

func (l *lexer) wordLength(s string) (n int) {
	for n < len(s) && l.Lang.isWordByte[s[n]] {
		if s[n] == pastedBlank[0] && strings.HasPrefix(s[n:], pastedBlank) {
			break
		}
		n++
	}
	return n
}

// numberLength returns the length of a number. It includes a fraction, so that no part of a fraction is
// mistaken for an integer.
func (l *lexer) numberLength() (n int) {
	for {
		n += l.wordLength(l.rest()[n:])
		isFraction := l.ahead(n) == '.' && byteset.IsDigit(l.ahead(n+1))
		isSeparator := l.ahead(n) == l.Lang.separator && l.Lang.isWordByte[l.ahead(n+1)]
		if !isFraction && !isSeparator {
			return n
		}
		n++
	}
}

func lineLength(s string) int {
	if n := strings.IndexByte(s, '\n'); n >= 0 {
		return n
	}
	return len(s)
}

func (l *lexer) skipComment(length int) {
	l.Comments = append(l.Comments, Span{l.at, l.at + length})
	l.at += length
}

func (l *lexer) takeComment() bool {
	for _, start := range l.Lang.lineComments {
		if l.sees(start) {
			l.skipComment(lineLength(l.rest()))
			return true
		}
	}
	start, stop := l.Lang.blockComment[0], l.Lang.blockComment[1]
	if start == "" || !l.sees(start) {
		return false
	}
	l.skipComment(l.blockLength(start, stop))
	return true
}

func (l *lexer) blockLength(start, stop string) int {
	rest := l.rest()
	depth := 1
	for n := len(start); n < len(rest); {
		switch {
		case rest[n] == stop[0] && strings.HasPrefix(rest[n:], stop):
			n += len(stop)
			depth--
		case l.Lang.nestedBlocks && strings.HasPrefix(rest[n:], start):
			n += len(start)
			depth++
		default:
			n++
		}
		if depth == 0 {
			return n
		}
	}
	l.IsCut = true
	return len(rest)
}
