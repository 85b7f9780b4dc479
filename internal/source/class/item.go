package class

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/token"
)

var (
	posixClass = regexp.MustCompile(`^\[:(alnum|alpha|digit|xdigit|lower|upper|cntrl|graph|print|ascii|blank):\]`)
	otherPOSIX = regexp.MustCompile(`^\[(?::.*:|\..*\.|=.*=)\]`)
	category   = regexp.MustCompile(`^\\p(?:[LN]|\{(?:L|Nd?)\})`) // Unicode's letters or numbers
	property   = regexp.MustCompile(`^\\p\{(Alnum|Alpha|Digit|XDigit|Lower|Upper|Cntrl|Graph|Print|ASCII|Punct)\}`)

	controlEscapes = map[rune]rune{'t': '\t', 'n': '\n', 'r': '\r', 'f': '\f', 'v': '\v'}
)

// numberEscapes are the ways to give a character's number. Each dialect lists the shapes that it has.
// An octal escape with more digits after it, or fewer, means different things in different dialects.
var numberEscapes = []struct {
	shape   string
	base    int
	pattern *regexp.Regexp // its groups are the escape and its digits
}{
	{`\xHH`, 16, regexp.MustCompile(`^(\\x([[:xdigit:]]{2}))`)},
	{`\x{H}`, 16, regexp.MustCompile(`^(\\x\{([[:xdigit:]]{1,6})\})`)},
	{`\uHHHH`, 16, regexp.MustCompile(`^(\\u([[:xdigit:]]{4}))`)},
	{`\u{H}`, 16, regexp.MustCompile(`^(\\u\{([[:xdigit:]]{1,6})\})`)},
	{`\0`, 8, regexp.MustCompile(`^(\\(0))(?:\D|$)`)},
	{`\0oo`, 8, regexp.MustCompile(`^(\\(0[0-7]{2}))(?:\D|$)`)},
	{`\ooo`, 8, regexp.MustCompile(`^(\\([1-3][0-7]{2}))(?:\D|$)`)},
}

// An item is one character of a class, or a shorthand for several, as RE2 spells it.
type item struct {
	re2         string
	text        string // as it is written
	size        int    // in units
	code        rune   // of a character
	isShorthand bool
	reach       token.Reach // of a shorthand
}

func literalItem(r rune, size int) item {
	return item{re2: fmt.Sprintf(`\x{%x}`, r), size: size, code: r}
}

func shorthandItem(re2 string, size int, reach token.Reach) item {
	return item{re2: re2, size: size, isShorthand: true, reach: reach}
}

func (it item) isPlainHyphen() bool { return it.text == "-" }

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
		if name == "[:ascii:]" || name == "[:xdigit:]" && !p.hasFlag(token.Unicode) {
			return shorthandItem(name, len(name), token.OnlyASCII), nil
		}
		return shorthandItem(name, len(name), p.NamedClasses), nil
	case code == '[' && (p.Nests || p.HasPOSIX && otherPOSIX.MatchString(text)):
		return item{}, errors.New("the class holds another")
	case p.Nests && (p.has(i, "&&") || p.has(i, "--") || p.has(i, "~~")), p.Subtracts && p.has(i, "-["):
		return item{}, fmt.Errorf("%.2s may be an operator on classes", text)
	}
	return literalItem(code, 1), nil
}

// numericItem reads an escape that gives a character's number, if the engine accepts it.
func (p *Pattern) numericItem(text string) (it item, ok bool) {
	for _, escape := range numberEscapes {
		match := escape.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		code, _ := strconv.ParseInt(match[2], escape.base, 32)
		isCodePoint := text[1] == 'u'
		switch {
		case escape.shape != `\xHH` && !p.Numbers.Has(escape.shape):
		case p.IsBytes && (isCodePoint || code > unicode.MaxLatin1):
		case p.NeedsBytes && !p.IsBytes && !isCodePoint && code >= utf8.RuneSelf:
		case escape.shape == `\u{H}` && p.lacksFlagU():
		case escape.base == 8 && escape.shape != `\0` && p.hasFlag(token.UnicodeMode):
		default:
			return literalItem(rune(code), len(match[1])), true
		}
	}
	return item{}, false
}

func (p *Pattern) lacksFlagU() bool { return p.NeedsFlagU && !p.hasFlag(token.UnicodeMode) }

// canEscape reports whether a backslash before r gives r itself.
func (p *Pattern) canEscape(r rune) bool {
	if p.hasFlag(token.UnicodeMode) { // ECMA-262's SyntaxCharacter, the slash and the hyphen
		return strings.ContainsRune(`^$\.*+?()[]{}|/-`, r)
	}
	return r < utf8.RuneSelf && !byteset.Alphanumeric.Contains(byte(r)) && !strings.ContainsRune(p.BadEscapes, r)
}

func (p *Pattern) escapedItem(text string) (item, error) {
	if it, ok := p.numericItem(text); ok {
		return it, nil
	}
	const short = len(`\w`)
	hasCategory := p.HasCategories && !p.lacksFlagU() && (!p.NeedsBraces || strings.HasPrefix(text, `\p{`))
	switch letter, _ := utf8.DecodeRuneInString(text[1:]); {
	case p.OnlyNumbers:
	case controlEscapes[letter] != 0 && (letter != 'v' || p.HasVTab):
		return literalItem(controlEscapes[letter], short), nil
	case strings.ContainsRune("wdWD", letter):
		return shorthandItem(text[:short], short, p.Shorthands), nil
	case letter == 's' && p.Spaces != "":
		return shorthandItem(p.Spaces, short, p.Shorthands), nil
	case hasCategory && category.MatchString(text):
		name := category.FindString(text)
		re2 := "[:digit:]"
		if strings.Contains(name, "L") {
			re2 = "[:alpha:]"
		}
		return shorthandItem(re2, len(name), token.AllOfUnicode), nil
	case strings.HasPrefix(text, `\p{Punct}`) && p.hasFlag(token.Unicode): // which then leaves out $+<=>^`|~
	case p.HasProperties && property.MatchString(text):
		match := property.FindStringSubmatch(text)
		return shorthandItem("[:"+strings.ToLower(match[1])+":]", len(match[0]), p.NamedClasses), nil
	case p.canEscape(letter):
		return literalItem(letter, short), nil
	}
	return item{}, fmt.Errorf("cannot read the escape %.2s in a class", text)
}

func (p *Pattern) items(inside token.Span) (items []item, err error) {
	for i := inside.From; i < inside.To; {
		it, err := p.item(i)
		if err != nil {
			return nil, err
		}
		it.text = token.TextOf(p.Units[i:min(i+it.size, len(p.Units))])
		items = append(items, it)
		i += it.size
	}
	return items, nil
}

var errHyphen = errors.New("dialects differ on a hyphen beside a shorthand")

// inRE2 joins the items of c, and makes ranges of them.
func (p *Pattern) inRE2(c *Class, items []item) (string, error) {
	var b strings.Builder
	for len(items) > 0 {
		first := items[0]
		b.WriteString(first.re2)
		items = items[1:]
		if len(items) < 2 || !items[0].isPlainHyphen() {
			continue
		}
		hyphen, last := items[0], items[1]
		startsRange := len(items) > 3 && items[2].isPlainHyphen()
		switch {
		case !first.isShorthand && !last.isShorthand:
			b.WriteString("-" + last.re2)
			c.noteRange(first, last)
			items = items[2:]
		case p.StrictHyphens || p.hasFlag(token.UnicodeMode):
			return "", errHyphen
		case first.isShorthand && p.LooseHyphens:
			b.WriteString(hyphen.re2 + last.re2)
			items = items[2:]
		case first.isShorthand && !last.isPlainHyphen() && !startsRange:
			b.WriteString(hyphen.re2)
			items = items[1:]
		default:
			return "", errHyphen
		}
	}
	return b.String(), nil
}
