package vectors

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/percent/percent/spec/abnf"
)

// ForRule returns the cases of a grammar's rule. Its characters are those of its set, but a text is valid
// exactly if the rule matches all of it.
func ForRule(rule abnf.Result) (SetSuite, error) {
	s := ruleCases{matcher: rule.Syntax.Matcher(), last: lastCodePoint(rule.Bytes), isTried: map[string]bool{"": true}}
	if rule.Wide {
		s.last = unicode.MaxRune
	}
	probes, err := s.matcher.Probes()
	if err != nil {
		return SetSuite{}, err
	}
	for _, p := range probes {
		s.add(p.Text, p.What, p.Rule)
	}
	sample, hasSample := s.sample()
	if !hasSample {
		return SetSuite{}, cmp.Or(s.err, errors.New("it matches no text that a case can hold"))
	}
	s.addCharacters(sample, rule.Syntax.Name())
	return SetSuite{Contains: ForSet(rule.Bytes).Contains, ContainsAll: s.cases}, s.err
}

type ruleCases struct {
	matcher *abnf.Matcher
	last    rune // the last code point about which the rule says anything
	isTried map[string]bool
	cases   []TextCase
	err     error
}

// add makes a case of a text. The matcher decides each one, so any text will do.
func (s *ruleCases) add(text, what, rule string) {
	if s.err != nil || s.isTried[text] || strings.ContainsFunc(text, func(r rune) bool { return r > s.last }) {
		return
	}
	s.isTried[text] = true
	var isValid bool
	isValid, s.err = s.matcher.Matches(text)
	s.cases = append(s.cases, newTextCase(text, isValid, what+", in the rule "+rule+","))
}

// sample returns the plainest valid text so far. If it can, it takes one of three bytes or more, so that
// the first, second and last places of a text in ASCII are not the same place.
func (s *ruleCases) sample() (chars []rune, exists bool) {
	valid := slices.DeleteFunc(slices.Clone(s.cases), func(c TextCase) bool { return !c.Valid })
	if len(valid) == 0 {
		return nil, false
	}
	const enough = 3
	best := slices.MinFunc(valid, func(a, b TextCase) int {
		return cmp.Or(min(enough, len(b.Text))-min(enough, len(a.Text)), abnf.ComparePlainness(a.Text, b.Text))
	})
	return []rune(best.Text), true
}

// addCharacters tries each character alone and in three places of a valid text, and each edge around that text.
func (s *ruleCases) addCharacters(sample []rune, rule string) {
	for _, edge := range edges {
		s.add(edge.text+string(sample), "a first "+edge.name+" "+quoted(edge.text), rule)
		s.add(string(sample)+edge.text, "a final "+edge.name+" "+quoted(edge.text), rule)
	}
	last := len(sample) - 1
	places := []struct {
		index int
		name  string
	}{{0, "first"}, {min(1, last), "second"}, {last, "last"}}
	for _, r := range characters() {
		char := fmt.Sprintf("%s (%U)", quoted(string(r)), r)
		s.add(string(r), char+" alone", rule)
		for _, place := range places {
			chars := slices.Clone(sample)
			chars[place.index] = r
			s.add(string(chars), char+" as the "+place.name+" character", rule)
		}
	}
}
