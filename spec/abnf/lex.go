package abnf

import (
	"iter"
	"strings"

	"github.com/percent/percent/internal/byteset"
)

type tokenKind int

const (
	endToken    tokenKind = iota
	nameToken             // a rule's name
	repeatToken           // 2, *, 1*4
	stringToken           // "a", %s"a", %i"a"
	numberToken           // %x41, %d13.10, %x30-39
	proseToken            // <words>
	signToken             // one of / ( ) [ ]
	badToken              // anything else
)

type token struct {
	kind tokenKind
	text string
}

// lex returns the first token of s, past any space and comments, and the rest.
func lex(s string) (token, string) {
	for {
		s = strings.TrimLeft(s, " \t\n")
		if !strings.HasPrefix(s, ";") {
			break
		}
		_, s, _ = strings.Cut(s, "\n")
	}
	if s == "" {
		return token{}, ""
	}
	kind, n := badToken, 1
	span := func(in func(c byte) bool) {
		for n < len(s) && in(s[n]) {
			n++
		}
	}
	// until reads text up to the first of stops. The token has kind k only if stops[0] ends it.
	until := func(k tokenKind, from int, stops string) {
		i := strings.IndexAny(s[from:], stops)
		n = len(s)
		if i >= 0 {
			n = from + i + 1
		}
		if i >= 0 && s[n-1] == stops[0] {
			kind = k
		}
	}
	switch c := s[0]; {
	case byteset.IsLetter(c):
		kind = nameToken
		span(isNameByte)
	case byteset.IsDigit(c) || c == '*':
		kind = repeatToken
		span(func(c byte) bool { return byteset.IsDigit(c) || c == '*' })
	case c == '"':
		until(stringToken, 1, "\"\n")
	case c == '%' && len(s) > 2 && s[2] == '"' && strings.ContainsRune("sSiI", rune(s[1])):
		until(stringToken, 3, "\"\n")
	case c == '%':
		kind = numberToken
		span(func(c byte) bool { return isNameByte(c) || c == '.' })
	case c == '<':
		until(proseToken, 1, ">") // RFCs do wrap these, though ABNF forbids it
	case strings.IndexByte("/()[]", c) >= 0:
		kind = signToken
	default:
		span(func(c byte) bool { return c >= 0x80 })
	}
	return token{kind, s[:n]}, s[n:]
}

func tokens(s string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for t, rest := lex(s); t.kind != endToken && yield(t); {
			t, rest = lex(rest)
		}
	}
}

// nesting returns how deep s's brackets go, and how many it leaves open.
func nesting(s string) (deepest, open int) {
	for t := range tokens(s) {
		switch t.text {
		case "(", "[":
			open++
			deepest = max(deepest, open)
		case ")", "]":
			open--
		}
	}
	return deepest, open
}

func isNameByte(c byte) bool { return byteset.IsLetter(c) || byteset.IsDigit(c) || c == '-' }
