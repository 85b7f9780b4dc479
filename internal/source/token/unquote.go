package token

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
)

// MaxText bounds the characters of a string.
const MaxText = 4096

// ErrTooLong is a string of more than [MaxText] characters.
var ErrTooLong = fmt.Errorf("the string is longer than the limit of %d characters", MaxText)

// ErrComputed is a string with code in it.
var ErrComputed = errors.New("the string has a part that is computed")

// A Unit is one character of a string.
type Unit struct {
	Code     rune
	IsByte   bool  // if it is above 0x7F, it is that byte in any encoding
	IsNumber bool  // code compares it with numbers
	At       int32 // its offset in the file
}

// IsCodePoint reports whether u is beyond ASCII, and not a byte.
func (u Unit) IsCodePoint() bool { return u.Code >= utf8.RuneSelf && !u.IsByte }

// TextOf returns the units as a string.
func TextOf(units []Unit) string {
	var b strings.Builder
	for _, u := range units {
		b.WriteRune(u.Code)
	}
	return b.String()
}

// escapes say what a backslash does.
type escapes struct {
	letters   string // the letters that mean what they do in C, such as n and t
	itself    string // the characters that stand for themselves after a backslash
	refused   string // letters that have a meaning which is not read
	otherwise otherEscape

	octal      bool // one to three digits
	x, u, bigU digitCount
	braces     bool // \u{…}
	isUEarly   bool // the compiler reads \u before it looks for strings

	joinsLines       bool // a backslash and a line break after it are both dropped
	dropsIndentation bool // so are the blanks that start the next line
}

// A digitCount is how many hex digits an escape takes. Zero says that there is no such escape.
type digitCount struct{ fewest, most int }

func exactly(n int) digitCount { return digitCount{n, n} }

// An otherEscape is what a backslash does before any other character.
type otherEscape int

const (
	isAnError otherEscape = iota
	keepsBackslash
	dropsBackslash
)

var (
	// noEscapes only keeps a quote from closing the string.
	noEscapes = &escapes{otherwise: keepsBackslash}
	// barelyEscaped are the escapes of single quotes in PHP and Ruby.
	barelyEscaped = &escapes{itself: `\'`, otherwise: keepsBackslash}

	escapeLetters = map[byte]rune{
		'0': 0, 'a': '\a', 'b': '\b', 'e': 0x1b, 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
	}
)

// A Lookup gives the value of a name that is embedded in a string.
type Lookup func(name string) ([]Unit, error)

// Unquote reads the string or the character at token i.
func (f *File) Unquote(i int, lookUp Lookup) ([]Unit, error) {
	q := f.Quote(i)
	return q.read(f.Quoted(i), f.Offset(i)+len(q.open), lookUp)
}

// UnquoteRegexp reads the regular expression at token i, and leaves its escapes as they are.
func (f *File) UnquoteRegexp(i int, lookUp Lookup) (units []Unit, flags string, err error) {
	text := f.Spelling(i)
	start := len("/")
	if text[0] != '/' {
		start = len("%r{")
	}
	end := strings.LastIndexByte(text, Closer(text[start-1]))
	units, err = f.Lang.regexpQuote.read(text[start:end], f.Offset(i)+start, lookUp)
	return units, text[end+1:], err
}

// read takes the text between the quotes, which stands at offset.
func (q *Quote) read(text string, offset int, lookUp Lookup) (units []Unit, err error) {
	for at := 0; at < len(text); {
		rest := text[at:]
		r, size := utf8.DecodeRuneInString(rest)
		u := Unit{Code: r, IsNumber: q.holdsNumbers, At: int32(offset + at)}
		isDoubleBrace := strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")
		switch {
		case len(units) > MaxText:
			return nil, ErrTooLong
		case q.doubles && r == '"', q.embedsInBraces() && isDoubleBrace:
			units = append(units, u)
			size = 2
		case q.embeds[0] != "" && strings.HasPrefix(rest, q.embeds[0]):
			name, _, _ := strings.Cut(rest[len(q.embeds[0]):], q.embeds[1])
			var embedded []Unit
			embedded, err = lookUp(name)
			units = append(units, embedded...)
			size = len(q.embeds[0] + name + q.embeds[1])
		case q.isComputed != nil && q.isComputed(rest):
			return nil, ErrComputed
		case r == '\\' && q.escapes != nil && len(rest) > 1:
			units, size, err = q.appendEscape(units, u, rest)
		default:
			units = append(units, u)
		}
		if err != nil {
			return nil, err
		}
		at += size
	}
	return units, nil
}

// appendEscape reads the escape at the start of s. backslash is its first character.
func (q *Quote) appendEscape(units []Unit, backslash Unit, s string) (_ []Unit, size int, err error) {
	rules, u := q.escapes, backslash
	letter := s[1]
	u.Code, size = utf8.DecodeRuneInString(s[1:])
	size++
	switch {
	case letter == '\n' && rules.dropsIndentation:
		return units, len(s) - len(strings.TrimLeft(s[1:], " \t\n")), nil
	case letter == '\n' && rules.joinsLines:
		return units, size, nil
	case isAmong(letter, rules.letters):
		u.Code = escapeLetters[letter]
	case isAmong(letter, rules.itself):
	case rules.octal && '0' <= letter && letter <= '7':
		u.Code, size, err = readDigits(s, len(`\`), 8, digitCount{1, 3})
		u.IsByte = true // languages differ on what a larger number means
	case letter == 'x' && rules.x.most > 0:
		u.Code, size, err = readDigits(s, len(`\x`), 16, rules.x)
		u.IsByte = q.isBytes
	case rules.braces && strings.HasPrefix(s, `\u{`):
		u.Code, size, err = readDigits(s, len(`\u{`), 16, digitCount{1, 6})
		if !strings.HasPrefix(s[size:], "}") {
			err = unreadableEscape(s)
		}
		size++
	case letter == 'u' && rules.u.most > 0:
		u.Code, size, err = readDigits(s, len(`\u`), 16, rules.u)
		if rules.isUEarly && strings.ContainsRune(`\"'`, u.Code) {
			err = unreadableEscape(s)
		}
	case letter == 'U' && rules.bigU.most > 0:
		u.Code, size, err = readDigits(s, len(`\U`), 16, rules.bigU)
	case rules.otherwise == isAnError || isAmong(letter, rules.refused):
		err = unreadableEscape(s[:size])
	case rules.otherwise == keepsBackslash && letter == '{' && q.embedsInBraces():
		return append(units, backslash), 1, nil
	case rules.otherwise == keepsBackslash:
		units = append(units, backslash)
	}
	if u.IsByte && u.Code > 0xff {
		err = fmt.Errorf("the escape %s does not fit in a byte", s[:size])
	}
	u.IsByte = u.IsByte && q.isBytes
	return append(units, u), size, err
}

// readDigits reads the number that starts at s[from].
func readDigits(s string, from, base int, count digitCount) (code rune, end int, err error) {
	digits := "0123456789abcdefABCDEF"
	if base == 8 {
		digits = "01234567"
	}
	rest := s[from:min(len(s), from+count.most)]
	end = from + len(rest) - len(strings.TrimLeft(rest, digits))
	n, err := strconv.ParseInt(s[from:end], base, 32)
	if err != nil || end-from < count.fewest {
		return 0, end, unreadableEscape(s)
	}
	return rune(n), end, nil
}

func unreadableEscape(s string) error { return fmt.Errorf("cannot read the escape %.12q", s) }

// startsVariable reports whether text starts with $name or ${.
func startsVariable(text string) bool {
	return len(text) > 1 && text[0] == '$' && (startsName(text[1]) || text[1] == '{')
}

// startsName reports whether a name can start with a byte, in every language.
func startsName(c byte) bool { return byteset.IsLetter(c) || c == '_' || c >= utf8.RuneSelf }
