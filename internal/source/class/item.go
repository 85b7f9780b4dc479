package class

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/token"
)

var (
	posixClass = regexp.MustCompile(`^\[:(alnum|alpha|digit|xdigit|lower|upper|cntrl|graph|print|ascii|blank):\]`)
	otherPOSIX = regexp.MustCompile(`^\[(?::.*:|\..*\.|=.*=)\]`)
	category   = regexp.MustCompile(`^\\p(?:[LN]|\{(?:L|Nd?)\})`) // Unicode's letters or numbers
	property   = regexp.MustCompile(`^\\p\{(Alnum|Alpha|Digit|XDigit|Lower|Upper|Cntrl|Graph|Print|ASCII|Punct)\}`)

	hexEscape    = regexp.MustCompile(`^\\x([[:xdigit:]]{2})`)
	bracedEscape = regexp.MustCompile(`^\\[xu]\{([[:xdigit:]]{1,6})\}`)
	uEscape      = regexp.MustCompile(`^\\u([[:xdigit:]]{4})`)
	// An octal escape with more digits after it, or fewer, means different things in different dialects.
	octalEscape = regexp.MustCompile(`^\\([0-3][0-7]{2}|0)(?:\D|$)`)

	controlEscapes = map[rune]rune{'t': '\t', 'n': '\n', 'r': '\r', 'f': '\f', 'v': '\v'}
)

// An item is one character of a class, or a shorthand for several, as RE2 spells it.
type item struct {
	re2           string
	size          int // in units
	isShorthand   bool
	reach         token.Reach // of a shorthand
	isPlainHyphen bool
}

func literalItem(r rune, size int) item { return item{re2: fmt.Sprintf(`\x{%x}`, r), size: size} }

func (p *Pattern) item(i int) (item, error) {
	code, text := p.Units[i].Code, p.ahead(i)
	switch {
	case code == '\\' && p.IsPOSIX:
		return item{}, errors.New("POSIX has no escapes in a class, so the backslash is a member")
	case p.hasFlag(token.VerboseInAll) && strings.ContainsRune(blanks+"#", code):
		return item{}, fmt.Errorf("the flag x drops %q from a class in this dialect", code)
	case code == '\\':
		return p.escapedItem(text)
	case code == '[' && p.HasPOSIX && posixClass.MatchString(text):
		name := posixClass.FindString(text)
		return item{re2: name, size: len(name), isShorthand: true, reach: p.NamedClasses}, nil
	case code == '[' && (p.Nests || p.HasPOSIX && otherPOSIX.MatchString(text)):
		return item{}, errors.New("the class holds another")
	case p.Nests && (p.has(i, "&&") || p.has(i, "--") || p.has(i, "~~")), p.Subtracts && p.has(i, "-["):
		return item{}, fmt.Errorf("%.2s may be an operator on classes", text)
	}
	it := literalItem(code, 1)
	it.isPlainHyphen = code == '-'
	return it, nil
}

// numericItem reads an escape that gives a character's number, if the dialect has it.
func (p *Pattern) numericItem(text string) (it item, ok bool) {
	read := func(escape *regexp.Regexp, base int) bool {
		match := escape.FindStringSubmatchIndex(text)
		if match == nil {
			return false
		}
		code, _ := strconv.ParseInt(text[match[2]:match[3]], base, 32)
		it = literalItem(rune(code), match[3])
		return true
	}
	hasBraces := !p.NeedsFlagU || p.hasFlag(token.UnicodeMode) && strings.HasPrefix(text, `\u`)
	if hasBraces && (!p.OnlyHex || strings.HasPrefix(text, `\x`)) && read(bracedEscape, 16) {
		it.size += len("}")
		return it, true
	}
	ok = read(hexEscape, 16) || !p.OnlyHex && (read(uEscape, 16) || read(octalEscape, 8))
	return it, ok
}

func (p *Pattern) escapedItem(text string) (item, error) {
	if it, ok := p.numericItem(text); ok {
		return it, nil
	}
	hasCategories := p.HasCategories && (!p.NeedsFlagU || p.hasFlag(token.UnicodeMode))
	switch letter, _ := utf8.DecodeRuneInString(text[1:]); {
	case p.OnlyHex:
	case controlEscapes[letter] != 0 && (letter != 'v' || p.HasVTab):
		return literalItem(controlEscapes[letter], 2), nil
	case strings.ContainsRune("wdWD", letter):
		return item{re2: text[:2], size: 2, isShorthand: true, reach: p.Shorthands}, nil
	case letter == 's' && p.Spaces != "":
		return item{re2: p.Spaces, size: 2, isShorthand: true, reach: p.Shorthands}, nil
	case category.MatchString(text) && hasCategories && (!p.NeedsBraces || text[2] == '{'):
		name := category.FindString(text)
		re2 := "[:digit:]"
		if strings.Contains(name, "L") {
			re2 = "[:alpha:]"
		}
		return item{re2: re2, size: len(name), isShorthand: true, reach: token.AllOfUnicode}, nil
	case strings.HasPrefix(text, `\p{Punct}`) && p.hasFlag(token.Unicode): // which then leaves out $+<=>^`|~
	case p.HasProperties && property.MatchString(text):
		match := property.FindStringSubmatch(text)
		return item{re2: "[:" + strings.ToLower(match[1]) + ":]", size: len(match[0]), isShorthand: true, reach: p.NamedClasses}, nil
	case letter < utf8.RuneSelf && !byteset.Alphanumeric.Contains(byte(letter)):
		return literalItem(letter, 2), nil
	}
	return item{}, fmt.Errorf("cannot read the escape %.2s in a class", text)
}

func (p *Pattern) items(inside token.Span) (items []item, err error) {
	for i := inside.From; i < inside.To; {
		it, err := p.item(i)
		if err != nil {
			return nil, err
		}
		items = append(items, it)
		i += it.size
	}
	return items, nil
}

var errHyphen = errors.New("dialects differ on a hyphen beside a shorthand")

// inRE2 joins the items, and makes ranges of them.
func (p *Pattern) inRE2(items []item) (string, error) {
	var b strings.Builder
	for len(items) > 0 {
		first := items[0]
		b.WriteString(first.re2)
		items = items[1:]
		if len(items) < 2 || !items[0].isPlainHyphen {
			continue
		}
		hyphen, last := items[0], items[1]
		startsRange := len(items) > 3 && items[2].isPlainHyphen
		switch {
		case !first.isShorthand && !last.isShorthand:
			b.WriteString("-" + last.re2)
			items = items[2:]
		case first.isShorthand && p.LooseHyphens:
			b.WriteString(hyphen.re2 + last.re2)
			items = items[2:]
		case first.isShorthand && !last.isPlainHyphen && !startsRange:
			b.WriteString(hyphen.re2)
			items = items[1:]
		default:
			return "", errHyphen
		}
	}
	return b.String(), nil
}
