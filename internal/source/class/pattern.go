// Package class finds the classes of a regular expression, and what they match.
//
// Each class is checked to mean in its dialect what it does in RE2, and then left to regexp/syntax.
package class

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/token"
)

// A Pattern is a regular expression, after its language's own escapes.
type Pattern struct {
	token.Dialect
	Units []token.Unit

	Folds       bool // it ignores case
	MayFold     bool // it has flags that cannot be read
	IsBytes     bool
	UnknownFlag string
	isUnicode   bool
}

// SetFlags takes the letters of some.
func (p *Pattern) SetFlags(letters string) {
	for _, letter := range letters {
		switch {
		case letter == 'i':
			p.Folds = true
		case letter == 'u':
			p.isUnicode, p.IsBytes = true, false
		case letter == 'a' && p.HasFlagA:
			p.IsASCII = true
		case !strings.ContainsRune("gmsydDSUAno", letter):
			p.UnknownFlag = string(letter)
		}
	}
}

// CutDelimiters takes off the /…/flags around a pattern.
func (p *Pattern) CutDelimiters() {
	delimiter := p.Units[0].Code
	last := len(p.Units) - 1
	for last > 0 && p.Units[last].Code < utf8.RuneSelf && byteset.IsLetter(byte(p.Units[last].Code)) {
		last--
	}
	if last == 0 || !strings.ContainsRune("/#~!@%`;,|{(", delimiter) || p.Units[last].Code != rune(token.Closer(byte(delimiter))) {
		return
	}
	p.IsBytes = p.HasDelimiters
	p.SetFlags(token.TextOf(p.Units[last+1:]))
	p.Units = p.Units[1:last]
}

var (
	inlineFlags = regexp.MustCompile(`^\(\?([a-zA-Z^-]+)([:)])`)
	// aroundOneClass matches what leaves a class to say which characters match: anchors, groups and a count.
	aroundOneClass = regexp.MustCompile(`^(?:\^|\\A|\(\?[a-z]+\)|\(\?:|\()*•(?:[*+?)$]|\{[\d,]+\}|\\[zZ])*$`)
)

// Classes returns those of the pattern, and whether there is one and little else.
func (p Pattern) Classes() (classes []Class, isAlone bool) {
	var outside []rune
	for i := 0; i < len(p.Units); i++ {
		switch code := p.Units[i].Code; {
		case code == '[':
			classes = append(classes, Class{Span: token.Between(i, p.endOfClass(i))})
			outside = append(outside, '•')
			i = classes[len(classes)-1].To - 1
			continue
		case code == '\\' && i+1 < len(p.Units):
			outside = append(outside, code)
			i++
			if p.Units[i].Code == 'Q' {
				p.UnknownFlag = `\Q`
			}
		case code == '(':
			p.readInlineFlags(i)
		}
		outside = append(outside, p.Units[i].Code)
	}
	for i := range classes {
		classes[i].Err = p.read(&classes[i])
	}
	return classes, aroundOneClass.MatchString(string(outside))
}

func (p *Pattern) readInlineFlags(i int) {
	switch match := inlineFlags.FindStringSubmatch(p.ahead(i)); {
	case match == nil:
	case i == 0 && match[2] == ")":
		p.SetFlags(match[1])
	case strings.Contains(match[1], "x"):
		p.UnknownFlag = "x"
	default: // it holds for only a part
		p.MayFold = p.MayFold || p.Folds || strings.Contains(match[1], "i")
		p.Folds = false
	}
}

// ahead is enough of the pattern from unit i on for any one item of a class, or a group's flags.
func (p *Pattern) ahead(i int) string {
	const longest = len("[:^xdigit:]") + 1
	return token.TextOf(p.Units[min(i, len(p.Units)):min(i+longest, len(p.Units))])
}

func (p *Pattern) has(i int, text string) bool { return strings.HasPrefix(p.ahead(i), text) }

// endOfClass returns the unit after the class that opens at i, or one past the pattern's end.
func (p *Pattern) endOfClass(i int) int {
	i++
	if p.has(i, "^") {
		i++
	}
	if p.has(i, "]") && !p.MayBeEmpty {
		i++
	}
	for depth := 1; i < len(p.Units); i++ {
		switch code := p.Units[i].Code; {
		case code == '\\':
			i++
		case code == '[' && (p.Nests || p.HasPOSIX && posixClass.MatchString(p.ahead(i))):
			depth++
		case code == ']' && depth == 1:
			return i + 1
		case code == ']':
			depth--
		}
	}
	return len(p.Units) + 1
}
