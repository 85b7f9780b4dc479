package lang

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/spec"
)

// A Name is an entry's name, which each language spells in its own way.
type Name string

// A word starts at a capital that follows a small letter or a digit, and at the
// last capital of a run: S3|Key, T|Char, URI|Component.
var (
	afterSmall = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	endOfRun   = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
)

func (n Name) words() []string {
	split := endOfRun.ReplaceAllString(afterSmall.ReplaceAllString(string(n), "${1}_$2"), "${1}_$2")
	return strings.FieldsFunc(strings.ToLower(split), func(r rune) bool { return r == '_' })
}

// String returns the name as in S3Key.
func (n Name) String() string { return string(n) }

// Snake returns the name as in s3_key.
func (n Name) Snake() string { return strings.Join(n.words(), "_") }

// Upper returns the name as in S3_KEY.
func (n Name) Upper() string { return strings.ToUpper(n.Snake()) }

// Camel returns the name as in s3Key.
func (n Name) Camel() string {
	words := n.words()
	for i := 1; i < len(words); i++ {
		words[i] = capitalised(words[i])
	}
	return strings.Join(words, "")
}

func capitalised(word string) string {
	runes := []rune(word)
	return strings.ToUpper(string(runes[:1])) + string(runes[1:])
}

// A scope holds the top-level names of one file, to find those that clash or are reserved.
type scope struct {
	language string
	taken    []string       // keywords, and what the code itself needs
	reserved *regexp.Regexp // more such names, or nil
	owners   map[string]*spec.Entry
	errs     []error
}

func newScope(language string, taken []string) *scope {
	return &scope{language: language, taken: taken, owners: map[string]*spec.Entry{}}
}

func (s *scope) failf(e *spec.Entry, format string, args ...any) {
	s.errs = append(s.errs, e.Pos.Errorf(format, args...))
}

// declare adds an entry's names, and reports the first that is already taken.
func (s *scope) declare(e *spec.Entry, names []string) {
	for _, name := range names {
		other := s.owners[name]
		switch {
		case slices.Contains(s.taken, name), s.reserved != nil && s.reserved.MatchString(name):
			s.failf(e, "the name %q cannot be written in %s, where %q is taken", e.Name, s.language, name)
		case other == e:
			s.failf(e, "%q would have %q twice in %s", e.Name, name, s.language)
		case other != nil && other.Pos.File != e.Pos.File:
			e, other = other, e // blame the user's own: standard entries come last
			fallthrough
		case other != nil:
			s.failf(e, "%q and %q would both have %q in %s", other.Name, e.Name, name, s.language)
		default:
			s.owners[name] = e
			continue
		}
		return
	}
}

func (s *scope) err() error { return errors.Join(s.errs...) }
