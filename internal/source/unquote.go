package source

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
)

// A unit is one character of a string.
type unit struct {
	code   rune
	isByte bool  // if it is above 0x7F, it is that byte in any encoding
	at     int32 // where it stands in the file
}

func (u unit) isCodePoint() bool { return u.code >= utf8.RuneSelf && !u.isByte }

var escapeLetters = map[byte]rune{'0': 0, 'a': '\a', 'b': '\b', 'e': 0x1b, 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

// unquote reads the string or the character at token i.
func (e *evaluator) unquote(i int) []unit {
	t := e.token(i)
	q := &e.quotes[t.quote]
	return e.unquoteBetween(i, q, int(t.start)+len(q.open), int(t.end)-len(q.close))
}

func (e *evaluator) unquoteBetween(i int, q *quote, from, to int) (units []unit) {
	for at := from; at < to && e.err == nil; {
		rest := e.text[at:to]
		add := func(code rune, isByte bool) { units = append(units, unit{code, isByte, int32(at)}) }
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case len(units) > maxText:
			e.failf(i, "the string is longer than the limit of %d characters", maxText)
		case q.doubles && r == '"', q.embeds[0] == "{" && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			add(r, false)
			size = 2
		case e.startsEmbedded(q, rest):
			var embedded []unit
			embedded, size = e.embedded(i, q, rest)
			units = append(units, embedded...)
		case r == '\\' && q.escapes != nil && len(rest) > 1:
			var codes []rune
			codes, size = e.escape(i, q.escapes, rest)
			isUnicode := rest[1] == 'u' || rest[1] == 'U'
			for _, code := range codes {
				add(code, q.isBytes && !isUnicode && code <= 0xff && rest[1] < utf8.RuneSelf)
			}
			if q.isBytes && !isUnicode && len(codes) == 1 && codes[0] > 0xff {
				e.failf(i, "the escape %s does not fit in a byte", rest[:size])
			}
		default:
			add(r, false)
		}
		at += size
	}
	return units
}

func (e *evaluator) startsEmbedded(q *quote, s string) bool {
	isName := len(s) > 1 && s[0] == '$' && (byteset.IsLetter(s[1]) || s[1] == '_' || s[1] == '{')
	isRubyVariable := e.family == ruby && (strings.HasPrefix(s, "#$") || strings.HasPrefix(s, "#@")) && len(s) > 2 && e.isWordByte[s[2]]
	isSwiftRaw := e.family == swift && q.escapes == nil && strings.HasPrefix(s, `\#`)
	return isSwiftRaw || q.embeds[0] != "" && (strings.HasPrefix(s, q.embeds[0]) || q.embedsNames && isName || isRubyVariable)
}

// embedded reads an expression within a string, which must be the name of another.
func (e *evaluator) embedded(i int, q *quote, s string) (units []unit, size int) {
	inner, isMarked := strings.CutPrefix(s, q.embeds[0])
	name, _, isClosed := strings.Cut(inner, q.embeds[1])
	if !isMarked || !isClosed || q.embeds[0] == "" || e.byName[name] == nil {
		e.failf(i, "the string has a part that is computed")
		return nil, len(s)
	}
	v := e.constant(name, i, false)
	if v.kind != textValue || v.isCollection {
		e.failf(i, "%s is not a string", name)
	}
	return v.units, len(q.embeds[0] + name + q.embeds[1])
}

// escape reads the one at the start of s.
func (e *evaluator) escape(i int, rules *escapes, s string) (codes []rune, size int) {
	c := s[1]
	digits := func(from, base, fewest, most int) ([]rune, int) {
		to := from
		for to < min(len(s), from+most) && digitValue(s[to]) < base {
			to++
		}
		code, _ := strconv.ParseUint(s[from:to], base, 31)
		if to-from < fewest || most == mostHexDigits && to-from == most && c == 'x' {
			e.failf(i, "cannot read the escape %.12q", s)
		}
		return []rune{rune(code)}, to
	}
	switch {
	case c == '\n' && (rules.letters != "" && e.family != php):
		if e.family == rust { // which also drops the next line's indentation
			return nil, len(s) - len(strings.TrimLeft(s[1:], " \t\n"))
		}
		return nil, 2
	case strings.IndexByte(rules.letters, c) >= 0:
		return []rune{escapeLetters[c]}, 2
	case strings.IndexByte(rules.itself, c) >= 0:
		return []rune{rune(c)}, 2
	case rules.octal && digitValue(c) < 8:
		if c > '3' && e.family != cFamily { // languages differ on how many digits that takes
			return digits(1, 8, 4, 3)
		}
		return digits(1, 8, 1, 3)
	case c == 'x' && rules.hexDigits[0] > 0:
		return digits(2, 16, rules.hexDigits[0], rules.hexDigits[1])
	case rules.unicode && strings.HasPrefix(s, `\u{`):
		codes, size = digits(3, 16, 1, 6)
		if !strings.HasPrefix(s[size:], "}") {
			e.failf(i, "cannot read the escape %.12q", s)
		}
		return codes, size + 1
	case rules.unicode && c == 'u' && e.family != php:
		codes, size = digits(2, 16, 4, 4)
		if e.family == java && strings.ContainsRune("\\\"'", codes[0]) { // Java reads it before the string
			e.failf(i, "cannot read the escape %.6q", s)
		}
		return codes, size
	case rules.unicode && c == 'U' && rules.otherwise != dropsBackslash && e.family != php:
		return digits(2, 16, mostHexDigits, mostHexDigits)
	}
	r, size := utf8.DecodeRuneInString(s[1:])
	hasMeaning := rules.letters != "" && (c == 'N' && e.family == python || strings.IndexByte("cCMs", c) >= 0 && e.family == ruby)
	switch {
	case hasMeaning || rules.otherwise == isAnError:
		e.failf(i, "cannot read the escape %.2q", s)
	case rules.otherwise == keepsBackslash && e.family == python && c == '{':
		return []rune{'\\'}, 1
	case rules.otherwise == keepsBackslash:
		return []rune{'\\', r}, 1 + size
	}
	return []rune{r}, 1 + size
}

// mostHexDigits is those of \U, and a bound on C's \x, which takes all that there are.
const mostHexDigits = 8

// digitValue is 16 or more for what is no hex digit.
func digitValue(c byte) int {
	if n, err := strconv.ParseUint(string(rune(c)), 16, 8); err == nil {
		return int(n)
	}
	return 16
}
