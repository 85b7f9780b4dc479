// Package class finds the classes of a regular expression, and what they match.
//
// Each class is checked to mean the same in its dialect as in RE2, and is then parsed by regexp/syntax.
package class

import (
	"strings"

	"github.com/percent/percent/internal/source/token"
)

// A Pattern is a regular expression, after its language's own escapes.
type Pattern struct {
	token.Dialect
	Units []token.Unit

	MayFold    bool // it may ignore case, in part or by flags that cannot be seen
	IsBytes    bool
	IsPOSIX    bool // a backslash in a class is a member
	MatchesAll bool // it must match the whole subject, as if it had anchors
	// HasStrictDollar says that "$" matches only at the very end, whatever the dialect says.
	HasStrictDollar bool
	// HasKnownEngine says that the function which takes the pattern is known.
	HasKnownEngine bool
	// IsOnlyMatchedWhole says that the file uses it only to match whole strings.
	// No line end then gets past an anchor.
	IsOnlyMatchedWhole bool

	flags       []token.Flag
	unknownFlag string
}

// Classes returns the pattern's classes, and the frame around them.
func (p Pattern) Classes() (classes []Class, _ Frame) {
	var outside []rune
	for i := 0; i < len(p.Units); i++ {
		isVerbose := p.hasFlag(token.Verbose) || p.hasFlag(token.VerboseInAll)
		switch code := p.Units[i].Code; {
		case code == '[':
			classes = append(classes, Class{Span: token.Between(i, p.endOfClass(i))})
			outside = append(outside, classMark)
			i = classes[len(classes)-1].To - 1
		case code == '\\' && i+1 < len(p.Units):
			i++
			outside = append(outside, code, p.Units[i].Code)
			if p.Units[i].Code == 'Q' {
				p.unknownFlag = `\Q`
			}
		case code == '#' && isVerbose:
			for i < len(p.Units) && p.Units[i].Code != '\n' {
				i++
			}
		case code == '(':
			p.readInlineFlags(i)
			outside = append(outside, code)
		case !isVerbose || !strings.ContainsRune(blanks, code):
			outside = append(outside, code)
		}
	}
	for i := range classes {
		classes[i].Err = p.read(&classes[i])
	}
	return classes, p.frame(string(outside))
}

// blanks are the characters that a verbose pattern ignores.
const blanks = " \t\n\r"

// ahead returns enough of the pattern, from unit i on, to hold any one item of a class or a group's flags.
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
	if p.has(i, "]") && (!p.MayBeEmpty || p.IsPOSIX) {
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
