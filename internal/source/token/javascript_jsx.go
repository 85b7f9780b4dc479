package token

import (
	"regexp"
	"strings"
)

var (
	// openingTag matches a tag's name, and the next token, which shows that it is a tag.
	openingTag = regexp.MustCompile(`^<([\pL_$][\pL\d_$.:-]*)?\s*(/>|>|<|\{|/[/*]|\s[\pL_$][\w$:-]*)`)
	closingTag = regexp.MustCompile(`</\s*([\pL\d_$.:-]*)\s*>`)
)

// startsElement tells an element from TypeScript's <T>x and <T extends U>(x) => …,
// and from Flow's <T: U>(x) => ….
func startsElement(l *lexer) bool {
	const longestStart = 256
	match := openingTag.FindStringSubmatch(l.rest()[:min(len(l.rest()), longestStart)])
	if match == nil {
		return false
	}
	name, next := match[1], strings.TrimSpace(match[2])
	if next != ">" && next != "<" {
		hasBound := strings.HasSuffix(name, ":") || next == "extends"
		return name != "" && name != "const" && !hasBound
	}
	return l.isClosedLater(name, func(text string, closers map[string]int) {
		for _, tag := range closingTag.FindAllStringSubmatchIndex(text, -1) {
			closers[text[tag[2]:tag[3]]] = tag[0]
		}
	})
}

// takeElement reads an element with all that it holds. Only the code in its braces gives tokens.
func takeElement(l *lexer) {
	l.emit(Opaque, 0)
	open := 0 // elements
	for l.at < len(l.Text) {
		switch {
		case l.sees("{"):
			l.lexBrackets(false)
			continue
		case l.sees("</"):
			open--
			skipTag(l)
		case l.sees("<"):
			if isEmpty := skipTag(l); !isEmpty {
				open++
			}
		default:
			l.at++
			continue
		}
		if open == 0 {
			l.emit(Opaque, 0)
			return
		}
	}
	l.IsCut = true
}

// skipTag skips a tag, and reports whether it closes itself.
func skipTag(l *lexer) (isEmpty bool) {
	angles := 0 // a component may have type arguments
	for l.at < len(l.Text) {
		switch c := l.Text[l.at]; {
		case c == '{':
			l.lexBrackets(false)
		case c == '"' || c == '\'':
			l.emitQuoted(Opaque, &Quote{open: string(c), close: string(c), multiline: true})
		case c == '/' && l.takeComment():
		case c == '<':
			angles++
			l.at++
		case c == '>' && angles == 1:
			l.at++
			return l.ahead(-2) == '/'
		case c == '>':
			angles--
			l.at++
		default:
			l.at++
		}
	}
	return false
}
