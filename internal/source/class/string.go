package class

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A Shape is what a string looks like, when nothing says how it is used.
type Shape int

// The shapes of a string.
const (
	List   Shape = iota // of characters
	Whole               // a regular expression
	Inside              // what stands between a class's brackets
)

const bareMarks = `[^[:alnum:]\\[\]]*`

var (
	alphanumericRange = regexp.MustCompile(`[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z]`)
	// signOfAClass matches the signs by which a class without such a range differs from plain brackets.
	signOfAClass = regexp.MustCompile(`\[.*(?:\\[wdx]|\[:[a-z]+:\]).*\]|^\^\[.+\][+*]?\$$|^\[.{2,}\][+*]$`)
	// escapedInside matches a string of only punctuation and escapes, with at least two escapes and no
	// unescaped bracket.
	escapedInside = regexp.MustCompile(`^(?:` + bareMarks + `\\(?:x[[:xdigit:]]{2}|[[:punct:]])){2,}` + bareMarks + `$`)
	// specialInside matches what a class would not take as members.
	specialInside = regexp.MustCompile(`(?s)^\^|.-.|\\`)
	// alternatives matches (?:a|b|c) and the like, with no class among them.
	alternatives = regexp.MustCompile(`^(?:(?:\\.|[^\\[])*?\|){2}(?:\\.|[^\\[])*$`)
	wordLike     = regexp.MustCompile(`[[:alpha:]]{3}`)
)

func hasAlphanumericRange(text string) bool {
	return slices.ContainsFunc(alphanumericRange.FindAllString(text, -1), func(r string) bool { return r[0] < r[2] })
}

// DiffersAsInside reports whether a list would have other members between a class's brackets.
func DiffersAsInside(list string) bool { return specialInside.MatchString(list) }

// ShapeOf returns the shape of a string. It refuses a string that could have two shapes.
func ShapeOf(text string) (Shape, error) {
	if alternatives.MatchString(text) {
		return 0, errors.New("the string repeats '|', as a group of alternatives does, so it is not a set")
	}
	if !hasAlphanumericRange(text) && !signOfAClass.MatchString(text) {
		switch {
		case escapedInside.MatchString(text):
			return Inside, nil
		case len(text) > len("[]") && text[0] == '[' && strings.Index(text, "]") == len(text)-1:
			return 0, errors.New("cannot tell whether the string is a class, or has the brackets as members")
		case strings.Contains(text, `\-`):
			return 0, errors.New("cannot tell whether the string is a class's inside, or has the backslash as a member")
		}
		return List, nil
	}
	before, after, _ := strings.Cut(text, "[")
	if strings.Contains(after, "]") && !strings.HasSuffix(before, `\`) && !hasAlphanumericRange(before) {
		return Whole, nil
	}
	// Words such as "e-mail" have a range by chance.
	rest := alphanumericRange.ReplaceAllString(text, " ")
	if wordLike.MatchString(rest) && !strings.Contains(rest, `\`) {
		return 0, errors.New("cannot tell whether the string is a class's inside, or a list of characters")
	}
	return Inside, nil
}
