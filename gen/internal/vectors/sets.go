package vectors

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/printable"
)

// A SetSuite has the cases of one set, for a validator of characters and one of whole texts.
type SetSuite struct {
	Contains    []CharCase `json:"contains,omitempty"`
	ContainsAll []TextCase `json:"contains_all,omitempty"`
}

// A CharCase says whether a code point is a member.
type CharCase struct {
	Char   rune `json:"char"`
	Member bool `json:"member"`
}

// A TextCase says whether a text is valid: for a set, whether each of its characters is a member.
type TextCase struct {
	Text  string `json:"text"`
	Valid bool   `json:"valid"`
	Why   string `json:"why"`
}

const (
	// lastInARow is the end of the run of code points that are all tested. Each low byte comes twice in
	// it, which catches a validator that masks or casts.
	lastInARow = 0x1ff
	// deceivers are characters that fool a validator which uses Unicode's classes or folds case: a
	// Cyrillic, a Chinese and a full-width letter, an Arabic and a full-width digit, the Kelvin sign, and
	// a letter beyond U+FFFF.
	deceivers = "\u0430\u4e2d\uff21\u0661\uff11\u212a\U0001d41a"
)

// edges are what a careless validator lets through at either end of a text.
var edges = []struct{ text, name string }{
	{"\n", "line feed"}, {"\r", "carriage return"}, {"\r\n", "CRLF"}, {"\v", "vertical tab"}, {"\f", "form feed"},
	{"\u0085", "next-line control"}, {"\u2028", "line separator"}, {"\u2029", "paragraph separator"},
	{"\x00", "NUL"}, {" ", "space"},
}

// characters returns the characters that the cases try one by one.
func characters() (chars []rune) {
	for r := range rune(lastInARow + 1) {
		chars = append(chars, r)
	}
	return append(chars, []rune(deceivers)...)
}

// ForSet returns the cases of a set.
func ForSet(members codec.Set) (s SetSuite) {
	last := lastCodePoint(members)
	isMember := func(r rune) bool { return r <= unicode.MaxLatin1 && members.Contains(byte(r)) }
	filler := firstOf(
		members.Intersect(byteset.Between('a', 'z')),
		members.Intersect(byteset.Letters),
		members.Intersect(byteset.Visible),
		members.Intersect(byteset.Between(0, byte(min(last, unicode.MaxLatin1)))),
	)
	for _, r := range characters() {
		if r <= last {
			s.Contains = append(s.Contains, CharCase{r, isMember(r)})
			what := fmt.Sprintf("%s (%U) between two members", quoted(string(r)), r)
			s.ContainsAll = append(s.ContainsAll, newTextCase(filler+string(r)+filler, isMember(r), what))
		}
	}
	addEdge := func(text, name string) {
		if r, _ := utf8.DecodeRuneInString(text); r <= last && r != utf8.RuneError && !isMember(r) {
			first := newTextCase(text+filler, false, "a first "+name+" "+quoted(text))
			final := newTextCase(filler+text, false, "a final "+name+" "+quoted(text))
			s.ContainsAll = append(s.ContainsAll, first, final)
		}
	}
	for _, edge := range edges {
		addEdge(edge.text, edge.name)
	}
	addEdge(firstOf(byteset.Punctuation.Minus(members)), "mark")
	return s
}

// newTextCase returns a case whose Why says what the text has, and what a validator must do with it.
func newTextCase(text string, isValid bool, what string) TextCase {
	if isValid {
		return TextCase{Text: text, Valid: true, Why: what + " must be accepted"}
	}
	return TextCase{Text: text, Valid: false, Why: what + " must be refused"}
}

func quoted(text string) string { return "'" + printable.Line(text) + "'" }

// lastCodePoint returns the last code point whose membership a set of bytes decides. To decide any past
// ASCII, the set must have either all the bytes above 0x7F, which then stand for Latin-1, or none of them.
func lastCodePoint(members codec.Set) rune {
	switch members.Intersect(byteset.High) {
	case codec.Set{}:
		return unicode.MaxRune
	case byteset.High:
		return unicode.MaxLatin1
	}
	return unicode.MaxASCII
}

// firstOf returns the first member of the first set that has one, as a character, or "".
func firstOf(sets ...codec.Set) string {
	for _, s := range sets {
		if s.Len() > 0 {
			return string(rune(s.String()[0]))
		}
	}
	return ""
}
