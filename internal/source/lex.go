package source

import (
	"regexp"
	"strings"
)

// A syntax is a family of languages, as far as reading a table goes.
type syntax int

const (
	cLike syntax = iota + 1
	golang
	rust
	java
	script
	python
)

var extensions = map[syntax]string{
	cLike:  ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inc .inl .ipp",
	golang: ".go",
	rust:   ".rs",
	java:   ".java",
	script: ".js .mjs .cjs .jsx .ts .mts .cts .tsx",
	python: ".py .pyi",
}

type kind uint8

const (
	end kind = iota
	word
	number
	quoted // a character or a string
	mark
)

// A token is small, for a file may have millions.
type token struct {
	from, to int32
	kind     kind
	first    bool // on its line
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '$' || c >= 0x80
}

// lex takes any text: what surrounds a table need only be told from its
// comments and strings.
func (s *Source) lex() {
	first := true
	for i := 0; i < len(s.text); {
		rest := s.text[i:]
		if n := s.blank(rest); n > 0 {
			first, i = first || rest[0] != '\\' && strings.Contains(rest[:n], "\n"), i+n
			continue
		}
		k, n := s.next(rest)
		if k == word {
			s.uses[rest[:n]] = append(s.uses[rest[:n]], int32(len(s.tokens)))
		}
		s.tokens = append(s.tokens, token{int32(i), int32(i + n), k, first})
		first, i = false, i+n
	}
}

// through returns the length up to and including the first closer after from.
func through(text string, from int, closer string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

// blank returns the length of the space or the comment that starts text.
func (s *Source) blank(text string) int {
	switch {
	case text[0] <= ' ':
		return 1
	case strings.HasPrefix(text, "\\\n"), strings.HasPrefix(text, "\u00a0"): // as pasted from a page
		return 2
	case s.syntax == python && text[0] == '#':
		return through(text, 0, "\n")
	case s.syntax == python:
	case strings.HasPrefix(text, "//"):
		n := through(text, 0, "\n")
		for s.syntax == cLike && n < len(text) && strings.HasSuffix(strings.TrimRight(text[:n-1], " \t"), `\`) {
			n = through(text, n, "\n")
		}
		return n
	case strings.HasPrefix(text, "/*") && s.syntax == rust:
		return nested(text)
	case strings.HasPrefix(text, "/*"):
		return through(text, 2, "*/")
	}
	return 0
}

func nested(text string) (n int) {
	for depth := 0; n < len(text); n++ {
		if strings.HasPrefix(text[n:], "/*") {
			depth, n = depth+1, n+1
		} else if strings.HasPrefix(text[n:], "*/") {
			if depth, n = depth-1, n+1; depth == 0 {
				return n + 1
			}
		}
	}
	return len(text)
}

var (
	rawInRust = regexp.MustCompile(`^b?r(#{0,255})"`)
	rawInC    = regexp.MustCompile(`^(?:u8|[uUL])?R"([^\s()\\]{0,16})\(`)
	operators = strings.Fields("... <<= >>= << >> := == != <= >= => -> |= &= ^= += -= *= || && ++ -- ** :: &^")
)

func (s *Source) next(text string) (kind, int) {
	c, n := text[0], 1
	switch {
	case isDigit(c):
		for n < len(text) && (isWordByte(text[n]) || text[n] == '\'' && s.syntax == cLike) {
			n++
		}
		return number, n
	case isWordByte(c):
		return s.wordOrPrefixed(text)
	case c == '`' && s.syntax == golang:
		return quoted, through(text, 1, "`")
	case c == '\'' && s.syntax == rust && len(text) > 2 && text[1] != '\\' && text[1] < 0x80 && text[2] != '\'':
		return mark, 1 // of a lifetime
	case c == '"' || c == '\'' || c == '`' && s.syntax == script:
		return quoted, s.quotedLen(text)
	case c == '/' && s.syntax == script && s.expectsValue():
		return quoted, regexpLen(text)
	}
	for _, op := range operators {
		if op[0] == c && strings.HasPrefix(text, op) {
			return mark, len(op)
		}
	}
	return mark, 1
}

func (s *Source) wordOrPrefixed(text string) (kind, int) {
	n := 1
	for n < len(text) && isWordByte(text[n]) && !strings.HasPrefix(text[n:], "\u00a0") {
		n++
	}
	if n > 3 || n == len(text) || !strings.ContainsRune(`"'#`, rune(text[n])) {
		return word, n
	}
	if m := rawInRust.FindStringSubmatch(text); m != nil && s.syntax == rust {
		return quoted, through(text, len(m[0]), `"`+m[1])
	}
	if m := rawInC.FindStringSubmatch(text); m != nil && s.syntax == cLike {
		return quoted, through(text, len(m[0]), ")"+m[1]+`"`)
	}
	if text[n] != '#' && strings.Trim(text[:n], "bBrRuUL8") == "" {
		return quoted, n + s.quotedLen(text[n:])
	}
	return word, n
}

// quotedLen ends at the line's end what its language would not let run on.
func (s *Source) quotedLen(text string) int {
	closer := text[:1]
	if triple := strings.Repeat(closer, 3); (s.syntax == python || s.syntax == java) && strings.HasPrefix(text, triple) {
		closer = triple
	}
	runsOn := len(closer) == 3 || closer == "`" || closer == `"` && s.syntax == rust
	for n := len(closer); n < len(text); n++ {
		switch {
		case text[n] == '\\':
			n++
		case strings.HasPrefix(text[n:], closer):
			return n + len(closer)
		case text[n] == '\n' && !runsOn:
			return n
		}
	}
	return len(text)
}

// expectsValue reports whether a slash would start a regular expression.
func (s *Source) expectsValue() bool {
	last := len(s.tokens) - 1
	return s.is(last, "return") || s.token(last).kind == mark && !s.is(last, ")", "]", "}", "<", "++", "--")
}

func regexpLen(text string) int {
	inClass := false
	for n := 1; n < len(text); n++ {
		switch c := text[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '\n':
			return n
		case c == '/' && !inClass:
			return n + 1
		}
	}
	return len(text)
}
