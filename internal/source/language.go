package source

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/byteset"
)

// A language is all that the reader knows of one, as data.
type language struct {
	name       string
	extensions []string
	family     family

	// Tokens.
	lineComments []string
	blockComment [2]string
	nestedBlocks bool // a block comment may hold another
	quotes       []quote
	wordBytes    string // beside letters, digits and '_'
	directives   bool   // lines such as #if
	slashRegexps bool

	// Statements.
	newlineEnds bool // an operator cannot start a line
	indents     bool // indentation, not braces, shows the blocks
	typeFirst   bool // a declaration's type stands before its name
	hoists      bool // a constant may be used above its definition

	// Expressions.
	operators     string            // the binary ones: a line for each precedence, the loosest first
	aliases       map[string]string // other spellings of C's operators
	joinsLiterals bool              // two strings in a row are one
	noCharType    bool              // a character is a string of one
	zeroIsFalse   bool
	leadingZero   bool // it makes a number octal
	intBits       int  // of a literal, to which narrower types widen; 0 if it has no bound
	infersTypes   bool // a literal takes the width of the place where it ends up
	types         map[string]intType

	regexps regexpDialect

	// These are derived from the rest.
	precedence map[string]int
	quotesBy   [256][]int // the quotes that start with a byte, the longest first
	isWordByte [256]bool
}

// A family names a language, for syntax that no other has.
type family int

const (
	cFamily family = iota
	csharp
	golang
	java
	javascript
	kotlin
	php
	python
	ruby
	rust
	swift
	zig
)

// A quote is one way to write a string or a character.
type quote struct {
	open, close string
	escapes     *escapes // nil in a raw string
	isChar      bool
	isBytes     bool      // an escape above 0x7F is a byte, and not a code point
	multiline   bool      // it may hold a line break
	isOpaque    bool      // its value is never read, for indentation or the like changes it
	doubles     bool      // the closing quote, written twice, is itself
	embeds      [2]string // the marks around an expression within it
	embedsNames bool      // $name is such an expression too
}

// escapes say what a backslash does.
type escapes struct {
	letters   string // those of C's that it has, such as n and t
	itself    string // the characters that stand for themselves after it
	octal     bool   // one to three digits
	hexDigits [2]int // the fewest and the most after \x
	unicode   bool   // \uXXXX or \u{X…}
	otherwise unknownEscape
}

// An unknownEscape is what a backslash does before punctuation, or before a
// letter that no language has an escape for.
type unknownEscape int

const (
	isAnError unknownEscape = iota
	keepsBackslash
	dropsBackslash
)

// A regexpDialect is where a language's classes differ from the others'.
type regexpDialect struct {
	nests        bool   // a class may hold another, and operators such as &&
	hasPOSIX     bool   // [:alpha:]
	isASCII      bool   // \w and \d match nothing else, whatever the flags
	spaces       string // what \s matches in ASCII, if no flag changes that
	hasVTab      bool   // \v is one character
	onlyHex      bool   // the library is unknown, and POSIX has no escapes in a class
	hasDelimiter bool   // a pattern in a string is written /…/flags
}

func (l *language) prepare() *language {
	l.precedence = map[string]int{}
	for i, line := range strings.Split(l.operators, "\n") {
		for _, operator := range strings.Fields(line) {
			l.precedence[operator] = i + 1
		}
	}
	slices.SortStableFunc(l.quotes, func(a, b quote) int { return len(b.open) - len(a.open) })
	for i, q := range l.quotes {
		l.quotesBy[q.open[0]] = append(l.quotesBy[q.open[0]], i)
	}
	for b := range l.isWordByte {
		c := byte(b)
		l.isWordByte[b] = byteset.IsLetter(c) || byteset.IsDigit(c) || c == '_' || c >= 0x80 || strings.IndexByte(l.wordBytes, c) >= 0
	}
	return l
}

// A wordSet is words to look one up among.
type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for _, word := range strings.Fields(list) {
		set[word] = true
	}
	return set
}
