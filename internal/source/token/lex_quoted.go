package token

import "strings"

// A Quote is one way to write a string or a character.
type Quote struct {
	// Char is the type of a character in such quotes. It is nil if they hold a string.
	Char *IntType

	open, close  string   // a language leaves close out if it is the last byte of open
	escapes      *escapes // nil in a raw string
	isBytes      bool     // an escape above 0x7F is a byte, and not a code point
	holdsNumbers bool     // its items are numbers, as in Python's bytes
	multiline    bool     // it may hold a line break
	isOpaque     bool     // its value is never read, for indentation or the like changes it
	doubles      bool     // the closing quote, written twice, is itself
	nests        byte     // a bracket within it that takes a closing quote of its own

	// embeds are the marks around code within it. Where they are plain braces, two
	// braces stand for one, and a colon ends the code and starts its format.
	embeds marks
	// isComputed reports whether some text starts with another kind of computed part, such as $name.
	isComputed func(text string) bool
}

func (q *Quote) embedsInBraces() bool { return q.embeds[0] == "{" }

// Quote returns the quotes of the string or the character at token i.
func (f *File) Quote(i int) *Quote { return &f.Lang.quotes[f.token(i).quote] }

// Quoted returns what stands between the quotes of token i.
func (f *File) Quoted(i int) string {
	q := f.Quote(i)
	return f.Text[f.Offset(i)+len(q.open) : f.EndOffset(i)-len(q.close)]
}

func (l *lexer) takeQuoted() bool {
	for _, index := range l.Lang.quotesBy[l.Text[l.at]] {
		q := &l.Lang.quotes[index]
		if !l.sees(q.open) {
			continue
		}
		kind := String
		switch {
		case q.isOpaque:
			kind = Opaque
		case q.Char != nil:
			kind = Char
		}
		l.emitQuoted(kind, q)
		l.tokens[l.last()].quote = uint8(index)
		return true
	}
	return false
}

// emitQuoted makes one token of a literal. It is opaque if nothing closes it.
func (l *lexer) emitQuoted(kind Kind, q *Quote) {
	l.emit(kind, len(q.open))
	i := l.last()
	if !l.skipQuoted(q) {
		l.tokens[i].kind = Opaque
		l.lose()
	}
	l.at = min(l.at, len(l.Text))
	l.tokens[i].end = int32(l.at)
}

// skipQuoted skips the rest of a literal, and reports whether it is closed.
func (l *lexer) skipQuoted(q *Quote) bool {
	depth := 0
	for l.at < len(l.Text) {
		switch c := l.Text[l.at]; {
		case c == q.close[0] && q.doubles && l.ahead(1) == c:
			l.at += 2
		case c == q.close[0] && depth > 0:
			depth--
			l.at++
		case c == q.close[0] && l.sees(q.close):
			l.at += len(q.close)
			return true
		case c == q.nests:
			depth++
			l.at++
		case c == '\n' && !q.multiline:
			return false
		case c == '{' && q.embedsInBraces() && l.ahead(1) == '{':
			l.at += 2
		case q.embeds[0] != "" && c == q.embeds[0][0] && l.sees(q.embeds[0]):
			l.skipEmbedded(q)
		case c == '\\' && q.escapes != nil && (!q.embedsInBraces() || l.ahead(1) != '{'):
			l.at += 2
		default:
			l.at++
		}
	}
	return false
}

// skipEmbedded skips code within a string. It may hold strings and comments of its own, so it is lexed,
// and then its tokens are dropped.
func (l *lexer) skipEmbedded(q *Quote) {
	tokens, comments, open := len(l.tokens), len(l.Comments), len(l.open)
	l.at += strings.IndexAny(q.embeds[0], "{(")
	l.lexBrackets(q.embedsInBraces())
	l.tokens, l.Comments = l.tokens[:tokens], l.Comments[:comments]
	l.open = l.open[:min(open, len(l.open))]
	l.startsLine = false
}

// lexBrackets lexes from an opening bracket to its partner, or perhaps to a colon.
func (l *lexer) lexBrackets(stopsAtColon bool) {
	if l.depth > MaxNesting {
		l.IsCut = true
		l.at = len(l.Text)
		return
	}
	l.depth++
	l.push(Opening, 1)
	inside := len(l.open)
	for l.at < len(l.Text) && len(l.open) >= inside {
		if stopsAtColon && len(l.open) == inside && l.sees(":") {
			break
		}
		l.next()
	}
	l.depth--
}

// A heredoc is a string whose body is the lines after this one, up to its name.
type heredoc struct {
	name       string
	isIndented bool // blanks may stand before the name that ends it
}

// skipHeredocs skips the bodies of the heredocs that the last line began.
func (l *lexer) skipHeredocs() {
	for _, h := range l.heredocs {
		for isLast := false; !isLast && l.at < len(l.Text); {
			line := l.rest()[:lineLength(l.rest())]
			l.at = min(l.at+len(line)+1, len(l.Text))
			isLast = line == h.name || h.isIndented && strings.TrimLeft(line, " \t") == h.name
		}
	}
	l.heredocs = nil
}

// isClosedLater reports whether a name ends something further on, such as a heredoc.
// At the first call, index notes the last offset of each name that could.
func (l *lexer) isClosedLater(name string, index func(text string, closers map[string]int)) bool {
	if l.closers == nil {
		l.closers = map[string]int{}
		index(l.Text, l.closers)
	}
	return l.closers[name] > l.at
}

// takeFlags makes the letters after a regular expression a part of its token.
func (l *lexer) takeFlags() {
	l.at += l.wordLength(l.rest())
	l.tokens[l.last()].end = int32(l.at)
}

// takeQuoteRun reads a raw string that starts with three or more quotes after a prefix of the given
// length, and ends with a run of at least fewest quotes.
func (l *lexer) takeQuoteRun(prefix, fewest int) {
	body := prefix + fewest
	end := strings.Index(l.rest()[body:], strings.Repeat(`"`, fewest))
	if end < 0 {
		l.IsCut = true
		end = len(l.rest()) - body
	}
	after := strings.TrimLeft(l.rest()[body+end:], `"`)
	l.emit(Opaque, len(l.rest())-len(after))
}

// hashed returns the quotes of a raw string, with each number of '#' up to four around them.
func hashed(prefix, mark string, q Quote) (quotes []Quote) {
	for n := 1; n <= 4; n++ {
		hashes := strings.Repeat("#", n)
		q.open, q.close = prefix+hashes+mark, mark+hashes
		quotes = append(quotes, q)
	}
	return quotes
}
