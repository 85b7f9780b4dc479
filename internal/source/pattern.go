package source

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// A pattern is a regular expression, after its language's own escapes. Each class
// is checked to mean in its dialect what it does in RE2, and then left to regexp/syntax.
type pattern struct {
	regexpDialect
	family      family
	units       []unit
	folds       bool // it ignores case
	mayFold     bool // it has flags that cannot be read
	isBytes     bool
	isUnicode   bool
	unknownFlag string
}

func (p *pattern) setFlags(letters string) {
	for _, letter := range letters {
		switch {
		case letter == 'i':
			p.folds = true
		case letter == 'u':
			p.isUnicode, p.isBytes = true, false
		case letter == 'a' && p.family == python:
			p.isASCII = true
		case !strings.ContainsRune("gmsydDSUAno", letter):
			p.unknownFlag = string(letter)
		}
	}
}

// cutDelimiters takes off the /…/flags around a pattern.
func (p *pattern) cutDelimiters() {
	delimiter := p.units[0].code
	last := len(p.units) - 1
	for last > 0 && p.units[last].code < utf8.RuneSelf && byteset.IsLetter(byte(p.units[last].code)) {
		last--
	}
	closer := map[rune]rune{'{': '}', '(': ')'}[delimiter]
	if last == 0 || !strings.ContainsRune("/#~!@%`;,|{(", delimiter) || p.units[last].code != max(delimiter, closer) {
		return
	}
	p.isBytes = p.family == php
	p.setFlags(textOfUnits(p.units[last+1:]))
	p.units = p.units[1:last]
}

// A class is one pair of brackets in a pattern.
type class struct {
	span
	members                codec.Set
	isNegated, isASCIIOnly bool
	err                    error
}

var (
	inlineFlags = regexp.MustCompile(`^\(\?([a-zA-Z^-]+)([:)])`)
	// aroundOneClass matches what leaves a class to say which characters match: anchors, groups and a count.
	aroundOneClass = regexp.MustCompile(`^(?:\^|\\A|\(\?[a-z]+\)|\(\?:|\()*•(?:[*+?)$]|\{[\d,]+\}|\\[zZ])*$`)
)

// classes returns those of the pattern, and whether there is one and little else.
func (p pattern) classes() (classes []class, isAlone bool) {
	var outside []rune
	for i := 0; i < len(p.units); i++ {
		switch code := p.units[i].code; {
		case code == '[':
			classes = append(classes, class{span: span{i, p.endOfClass(i)}})
			outside = append(outside, '•')
			i = classes[len(classes)-1].to - 1
			continue
		case code == '\\' && i+1 < len(p.units):
			outside = append(outside, code)
			i++
			if p.units[i].code == 'Q' {
				p.unknownFlag = `\Q`
			}
		case code == '(':
			p.readInlineFlags(i)
		}
		outside = append(outside, p.units[i].code)
	}
	for i := range classes {
		classes[i].err = p.readClass(&classes[i])
	}
	return classes, aroundOneClass.MatchString(string(outside))
}

func (p *pattern) readInlineFlags(i int) {
	const longest = 12
	switch match := inlineFlags.FindStringSubmatch(textOfUnits(p.units[i:min(i+longest, len(p.units))])); {
	case match == nil:
	case i == 0 && match[2] == ")":
		p.setFlags(match[1])
	case strings.Contains(match[1], "x"):
		p.unknownFlag = "x"
	default: // it holds for only a part
		p.mayFold, p.folds = p.mayFold || p.folds || strings.Contains(match[1], "i"), false
	}
}

func (p *pattern) has(i int, text string) bool {
	return i+len(text) <= len(p.units) && textOfUnits(p.units[i:i+len(text)]) == text
}

// endOfClass returns the unit after the class that opens at i, or after the pattern.
func (p *pattern) endOfClass(i int) int {
	i++
	if p.has(i, "^") {
		i++
	}
	if p.has(i, "]") && p.family != javascript { // where [] is empty
		i++
	}
	for depth := 1; i < len(p.units); i++ {
		switch code := p.units[i].code; {
		case code == '\\':
			i++
		case code == '[' && (p.nests || p.hasPOSIX && posixClass.MatchString(p.ahead(i))):
			depth++
		case code == ']' && depth == 1:
			return i + 1
		case code == ']':
			depth--
		}
	}
	return len(p.units) + 1
}

// ahead is enough of the pattern from unit i on for any one item of a class.
func (p *pattern) ahead(i int) string {
	const longestItem = len("[:^xdigit:]")
	return textOfUnits(p.units[i:min(i+longestItem, len(p.units))])
}

var (
	posixClass = regexp.MustCompile(`^\[:(alnum|alpha|digit|xdigit|lower|upper|cntrl|graph|print|ascii|blank):\]`)
	category   = regexp.MustCompile(`^\\p(?:[LN]|\{(?:L|Nd?)\})`) // Unicode's letters or numbers
	javaClass  = regexp.MustCompile(`^\\p\{(Alnum|Alpha|Digit|XDigit|Lower|Upper|Cntrl|Graph|Print|ASCII|Punct)\}`)
	// An octal escape with more digits after it, or fewer, means different things in different dialects.
	numericEscape = regexp.MustCompile(`^\\(?:x([[:xdigit:]]{2})|[xu]\{([[:xdigit:]]{1,6})\}|u([[:xdigit:]]{4})|([0-3][0-7]{2}|0)(?:\D|$))`)
)

// An item is one character of a class, or a shorthand for several, as RE2 spells it.
type item struct {
	re2           string
	size          int // in units
	isShorthand   bool
	mayBeUnicode  bool
	isPlainHyphen bool
}

func literalItem(r rune, size int) item { return item{re2: fmt.Sprintf(`\x{%x}`, r), size: size} }

func (p *pattern) item(i int) (item, error) {
	code, text := p.units[i].code, p.ahead(i)
	switch {
	case code == '\\':
		return p.escapedItem(text)
	case p.hasPOSIX && posixClass.MatchString(text):
		name := posixClass.FindString(text)
		return item{re2: name, size: len(name), isShorthand: true, mayBeUnicode: !p.isASCII && !p.isBytes}, nil
	case code == '[' && (p.nests || p.hasPOSIX && len(text) > 1 && strings.ContainsRune(":.=", rune(text[1])) && strings.Contains(text[2:], text[1:2]+"]")):
		return item{}, errors.New("the class holds another")
	case p.nests && (p.has(i, "&&") || p.has(i, "--") || p.has(i, "~~")), p.family == csharp && p.has(i, "-["):
		return item{}, fmt.Errorf("%.2s may be an operator on classes", text)
	}
	it := literalItem(code, 1)
	it.isPlainHyphen = code == '-'
	return it, nil
}

func (p *pattern) escapedItem(text string) (item, error) {
	letter, _ := utf8.DecodeRuneInString(text[1:])
	unreadable := fmt.Errorf("cannot read the escape %.2s in a class", text)
	if match := numericEscape.FindStringSubmatch(text); match != nil {
		// JavaScript has braces only in \u{…} under the u flag.
		if p.family == javascript && match[2] != "" && (letter == 'x' || !p.isUnicode) || p.onlyHex && letter != 'x' {
			return item{}, unreadable
		}
		if match[4] != "" {
			code, _ := strconv.ParseInt(match[4], 8, 32)
			return literalItem(rune(code), 1+len(match[4])), nil
		}
		code, _ := strconv.ParseInt(match[1]+match[2]+match[3], 16, 32)
		return literalItem(rune(code), len(match[0])), nil
	}
	switch {
	case p.onlyHex:
	case strings.ContainsRune("tnrf", letter), letter == 'v' && p.hasVTab:
		return literalItem(escapeLetters[byte(letter)], 2), nil
	case strings.ContainsRune("wdWD", letter):
		return item{re2: text[:2], size: 2, isShorthand: true, mayBeUnicode: !p.isASCII && !p.isBytes}, nil
	case letter == 's' && p.spaces != "":
		return item{re2: p.spaces, size: 2, isShorthand: true, mayBeUnicode: true}, nil
	case category.MatchString(text) && p.family != python && (p.family != javascript || p.isUnicode):
		name := category.FindString(text)
		re2 := "[:digit:]"
		if strings.Contains(name, "L") {
			re2 = "[:alpha:]"
		}
		return item{re2: re2, size: len(name), isShorthand: true, mayBeUnicode: true}, nil
	case (p.family == java || p.family == kotlin) && javaClass.MatchString(text):
		name := javaClass.FindStringSubmatch(text)[1]
		return item{re2: "[:" + strings.ToLower(name) + ":]", size: len(name) + len(`\p{}`), isShorthand: true, mayBeUnicode: true}, nil
	case letter < utf8.RuneSelf && !byteset.IsLetter(byte(letter)) && !byteset.IsDigit(byte(letter)):
		return literalItem(letter, 2), nil
	}
	return item{}, unreadable
}

// translate returns the inside of a class in RE2, and whether its shorthands may match beyond ASCII.
func (p *pattern) translate(inside span) (re2 string, mayBeUnicode bool, err error) {
	var items []item
	for i := inside.from; i < inside.to; {
		it, err := p.item(i)
		if err != nil {
			return "", false, err
		}
		items = append(items, it)
		mayBeUnicode = mayBeUnicode || it.mayBeUnicode
		i += it.size
	}
	var b strings.Builder
	for i := 0; i < len(items); i++ {
		b.WriteString(items[i].re2)
		hasHyphen := i+2 < len(items) && items[i+1].isPlainHyphen
		switch {
		case !hasHyphen:
		case items[i].isShorthand && p.family == javascript: // the three stand side by side, and start no range
			b.WriteString(items[i+1].re2 + items[i+2].re2)
			i += 2
		case items[i].isShorthand && i+4 < len(items) && items[i+3].isPlainHyphen, items[i].isShorthand && items[i+2].isPlainHyphen, !items[i].isShorthand && items[i+2].isShorthand:
			return "", false, errors.New("dialects differ on a hyphen beside a shorthand")
		case items[i].isShorthand:
			b.WriteString(items[i+1].re2)
			i++
		default:
			b.WriteString("-" + items[i+2].re2)
			i += 2
		}
	}
	return b.String(), mayBeUnicode, nil
}

// The only letters beyond ASCII that fold to letters within it.
var foldsToASCII = map[rune]string{'\u212a': "kK", '\u017f': "sS", '\u0130': "iI", '\u0131': "iI"}

func (p *pattern) readClass(c *class) error {
	c.isNegated = p.has(c.from+1, "^")
	inside := span{c.from + 1 + entryOf(c.isNegated), c.to - 1}
	switch {
	case p.unknownFlag != "":
		return fmt.Errorf("the flag %s may change what a class means", p.unknownFlag)
	case c.to > len(p.units):
		return errors.New("the class is not closed")
	case inside.from >= inside.to:
		return errors.New("the class is empty")
	}
	re2, mayBeUnicode, err := p.translate(inside)
	if err != nil {
		return err
	}
	ranges, err := rangesOf("[" + re2 + "]")
	if err != nil {
		return errors.New("the class has a range that is reversed")
	}
	matches := func(r rune) bool {
		return slices.ContainsFunc(ranges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
	}
	c.members = byteset.Where(func(b byte) bool { return matches(rune(b)) })

	last := ranges[len(ranges)-1]
	hasNoneAbove, hasAllAbove := last[1] < utf8.RuneSelf, last[0] <= utf8.RuneSelf && last[1] == unicode.MaxRune
	hasText := slices.ContainsFunc(p.units[c.from:c.to], unit.isCodePoint)
	c.isASCIIOnly = mayBeUnicode || !hasNoneAbove && !hasAllAbove && (!p.isBytes || hasText)

	if p.folds || p.mayFold {
		folded := c.members.Union(codec.SetOf(swapCase(c.members.Intersect(letters()).String())))
		for r, ascii := range foldsToASCII {
			if matches(r) && !folded.ContainsAll(ascii) {
				return fmt.Errorf("dialects differ on whether %U is %s without regard to case", r, ascii[:1])
			}
		}
		if !p.folds && folded != c.members {
			return errors.New("cannot tell whether the flags ignore case")
		}
		foldsOnlyASCII := p.isBytes || p.family == javascript && !p.isUnicode || p.family == python && p.isASCII
		c.members, c.isASCIIOnly = folded, c.isASCIIOnly || !foldsOnlyASCII
	}
	if c.isNegated {
		c.members = byteset.Complement(c.members)
	}
	return nil
}

// rangesOf returns the code points that a class of RE2 matches, in order.
func rangesOf(class string) (ranges [][2]rune, err error) {
	// With a rune that Unicode does not use, the parser makes no literal or "any" of it.
	const filler = 0xd800
	re, err := syntax.Parse(fmt.Sprintf(`%s\x{%x}\x{%x}]`, strings.TrimSuffix(class, "]"), filler, filler+2), syntax.Perl)
	switch {
	case err != nil:
		return nil, err
	case re.Op == syntax.OpAnyChar:
		return [][2]rune{{0, unicode.MaxRune}}, nil
	case re.Op == syntax.OpAnyCharNotNL:
		return [][2]rune{{0, '\n' - 1}, {'\n' + 1, unicode.MaxRune}}, nil
	}
	for pair := range slices.Chunk(re.Rune, 2) {
		if pair[0] != pair[1] || pair[0] != filler && pair[0] != filler+2 || len(ranges) == 0 {
			ranges = append(ranges, [2]rune(pair))
		}
	}
	return ranges, nil
}

func swapCase(letters string) string {
	return strings.Map(func(r rune) rune { return r ^ ('a' - 'A') }, letters)
}
