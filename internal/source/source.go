// Package source reads a table of bytes out of source code. It runs nothing, and
// refuses what it cannot be sure of.
package source

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

const maxSize = 8 << 20

// A Source is a file in C, C++, Go, Rust, Java, JavaScript, TypeScript or Python.
type Source struct {
	file, text string
	syntax     syntax
	tokens     []token
	uses       map[string][]int32 // the tokens that are each word
	counted    map[int]counter    // by the token of the name
	constants  map[string]*value  // nil while it is being worked out
	depth      int                // of the expression being read
}

// Read reads a file, whose extension gives its language.
func Read(file string, r io.Reader) (*Source, error) {
	if syntaxOf(file) == 0 {
		return nil, fmt.Errorf("%s: the extension is not that of C, C++, Go, Rust, Java, JavaScript, TypeScript or Python", file)
	}
	text, err := textfile.Read(file+":1:1: the file", r, maxSize)
	if err != nil {
		return nil, err
	}
	if slices.Contains(text[:min(2, len(text))], 0) {
		return nil, fmt.Errorf("%s:1:1: a NUL byte: save the file as UTF-8, or as UTF-16 with a byte-order mark", file)
	}
	return Parse(file, text), nil
}

// Parse is [Read] for UTF-8 of any size.
func Parse(file string, text []byte) *Source {
	s := &Source{
		file:      file,
		text:      textfile.WithoutCR(string(text)),
		syntax:    syntaxOf(file),
		uses:      map[string][]int32{},
		counted:   map[int]counter{},
		constants: map[string]*value{},
	}
	s.tokens = make([]token, 0, len(s.text)) // the most there can be; only the pages in use are touched
	s.lex()
	s.findCounted()
	return s
}

func syntaxOf(file string) syntax {
	for s, list := range extensions {
		if slices.Contains(strings.Fields(list), strings.ToLower(filepath.Ext(file))) {
			return s
		}
	}
	return 0
}

// token is the end for any i out of range, so that no look ahead or back needs a check.
func (s *Source) token(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{int32(len(s.text)), int32(len(s.text)), end, true}
	}
	return s.tokens[i]
}

func (s *Source) spelling(i int) string { return s.text[s.token(i).from:s.token(i).to] }

func (s *Source) is(i int, spellings ...string) bool {
	return slices.Contains(spellings, s.spelling(i))
}

func (s *Source) pos(i int) spec.Pos {
	before := s.text[:s.token(i).from]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return spec.Pos{File: s.file, Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line)}
}

// A cursor reads tokens in order. After its first fault it stands at the end.
type cursor struct {
	*Source
	i    int
	iota *uint64 // within a group of Go's constants
	err  error
}

func (c *cursor) failAt(i int, format string, args ...any) {
	if c.err == nil {
		c.fail(c.pos(i).Errorf(format, args...))
	}
}

func (c *cursor) fail(err error) {
	if c.err == nil && err != nil {
		c.err, c.i = err, len(c.tokens)
	}
}

func (c *cursor) take(spellings ...string) bool {
	found := c.is(c.i, spellings...)
	if found {
		c.i++
	}
	return found
}

func (c *cursor) expect(spelling string) {
	if !c.take(spelling) {
		c.unexpected(fmt.Sprintf("%q", spelling))
	}
}

func (c *cursor) unexpected(want string) {
	switch {
	case c.token(c.i).kind == end:
		c.failAt(c.i, "want %s, but the file ends", want)
	case c.is(c.i, "#"):
		c.failAt(c.i, "cannot read a table with a directive in it")
	case c.token(c.i).kind == word && c.is(c.i+1, "(", "!"):
		c.failAt(c.i, "cannot read the macro or call %.40s", c.spelling(c.i))
	case c.is(c.i, "for", ";", "...", "*", "+", "."):
		c.failAt(c.i, "cannot read a computed table: want %s, found %q", want, c.spelling(c.i))
	default:
		c.failAt(c.i, "want %s, found %.40q", want, c.spelling(c.i))
	}
}
