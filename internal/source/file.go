// Package source finds and reads the sets of bytes that are written in source
// code. It runs nothing. It accepts what it understands, and refuses the rest.
//
// A file goes through these steps:
//
//	lex.go         text to tokens, by the data in languages.go
//	definition.go  the names that the file gives to values and functions
//	find.go        expressions (parse.go) that a form claims, as candidates
//	form_*.go      a candidate to a Set, by way of the evaluator (eval*.go)
//	place.go       the one set that a name, a line or a pin means
//	context.go     whether the code around a set may change it
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

// The limits, which keep time and memory linear.
const (
	MaxSize    = 8 << 20
	maxNesting = 200        // of brackets, and of names that lead to names
	maxHeight  = 2000       // of an expression, which each operator of a chain adds to
	maxText    = 4096       // the characters of a string
	maxSteps   = 20_000_000 // of evaluation, for one file
)

// ErrNotText is a file with a NUL byte.
var ErrNotText = errors.New("a NUL byte: save the file as UTF-8, or as UTF-16 with a byte-order mark")

// A File is source code, cut into tokens. It is not safe for concurrent use.
type File struct {
	*language
	path     string
	text     string
	tokens   []token // the first and the last are sentinels
	comments []span
	isCut    bool // it ends within a comment, a string or a bracket

	definitions []*definition // in the file's order
	byName      map[string][]*definition
	branches    []branch
	containers  map[string]bool // the names of its classes, namespaces and the like
	typeNames   map[string]span // what its own types stand for

	// These are worked out when they are first needed.
	uses        map[string][]int32
	rebound     map[*definition]int // a token that binds the name again, or 0
	touched     map[*definition]int // a token that may write to the value, or 0
	candidates  []*candidate
	leastFound  promise // of the candidates
	noArmBefore int     // a token up to which no arm of a match starts
	lastRun     span    // of names with commas between them
	cursor      *spec.Cursor
	steps       int
}

// A span is the tokens, or for a comment the bytes, from one up to another.
type span struct{ from, to int }

func (s span) holds(i int) bool { return s.from <= i && i < s.to }

// IsSource reports whether a file's extension is that of a language which [Read] knows.
func IsSource(path string) bool { return languageOf(path) != nil }

func languageOf(path string) *language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, l := range languages() {
		if slices.Contains(l.extensions, extension) {
			return l
		}
	}
	return nil
}

// Read reads a file in the language of its extension.
func Read(path string, r io.Reader) (*File, error) {
	start := spec.Pos{File: path, Line: 1, Column: 1}
	l := languageOf(path)
	if l == nil {
		var names []string
		for _, l := range languages() {
			names = append(names, l.name)
		}
		return nil, fmt.Errorf("%s: the extension is not that of %s: %s", path, strings.Join(names, ", "), otherWays)
	}
	text, err := textfile.Read(path+":1:1: the file", r, MaxSize)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, start.Wrap(ErrNotText)
	}
	f := &File{language: l, path: path, text: textfile.WithoutCR(string(text)), rebound: map[*definition]int{}, touched: map[*definition]int{}}
	f.cursor = spec.NewCursor(path, f.text)
	f.lex()
	f.index()
	return f, nil
}

// IsCut reports whether the file ends within a comment, a string or a bracket.
func (f *File) IsCut() bool { return f.isCut }

// token gives a sentinel for an index that is out of range.
func (f *File) token(i int) *token { return &f.tokens[max(0, min(i, len(f.tokens)-1))] }

func (f *File) kind(i int) tokenKind { return f.token(i).kind }

func (f *File) spelling(i int) string {
	t := f.token(i)
	return f.text[t.start:t.end]
}

func (f *File) is(i int, spellings ...string) bool { return slices.Contains(spellings, f.spelling(i)) }

// partner is the bracket that closes token i, or that it closes.
func (f *File) partner(i int) int { return int(f.token(i).partner) }

// parent is the opening bracket around token i, or 0.
func (f *File) parent(i int) int { return int(f.token(i).parent) }

// inside is what stands between an opening bracket and its partner.
func (f *File) inside(open int) span { return span{open + 1, f.partner(open)} }

// skip returns the token after i, or after its partner if it opens a bracket.
func (f *File) skip(i int) int {
	if f.kind(i) == opening || f.kind(i) == directive {
		return f.partner(i) + 1
	}
	return i + 1
}

// split cuts what a bracket holds at its commas. A comma at the end starts no item.
func (f *File) split(open int) (items []span) {
	inside := f.inside(open)
	from := inside.from
	for i := from; i < inside.to; i = f.skip(i) {
		if f.is(i, ",") {
			items = append(items, span{from, i})
			from = i + 1
		}
	}
	if from < inside.to {
		items = append(items, span{from, inside.to})
	}
	return items
}

// written is the text of some tokens, without what stands between them.
func (f *File) written(s span) string {
	if s.to == s.from+1 {
		return f.spelling(s.from)
	}
	var b strings.Builder
	for i := s.from; i < s.to; i++ {
		b.WriteString(f.spelling(i))
	}
	return b.String()
}

func (f *File) offset(i int) int { return int(f.token(i).start) }

func (f *File) pos(offset int) spec.Pos { return f.cursor.At(offset) }

// The next steps that a refusal can name.
const (
	otherWays = "paste the set with --class, or run the code on percent sample for --observed"
	asWritten = "give --as-written to read the literal alone"
)

// A refusal says where and why a set cannot be read, and what to do next. Most are
// never shown, so it finds its line only when asked.
type refusal struct {
	file        *File
	offset      int
	cause, next string
}

func (r *refusal) Error() string {
	return r.file.pos(r.offset).Errorf("%s: %s", r.cause, r.next).Error()
}

// refusef refuses at a token.
func (f *File) refusef(at int, next, format string, args ...any) error {
	return &refusal{f, f.offset(at), fmt.Sprintf(format, args...), next}
}

// quoted is a token as a message shows it.
func (f *File) quoted(i int) string {
	if f.kind(i) == end {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", f.spelling(i))
}
