// Package source finds and reads the sets of bytes that are written in source
// code. It runs nothing. It accepts what it understands, and refuses the rest.
//
// It stands on the packages token, syntax and class, and takes these steps:
//
//	walk.go     expressions that a form claims, as candidates
//	form_*.go   a candidate to a Set, by way of the evaluator (eval*.go, trial.go)
//	context.go  whether the code around a set may change it
//	place.go    the one set that a name, a line or a pin means
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

// MaxSize is the most bytes that a file may have.
const MaxSize = 8 << 20

// ErrNotText is a file with a NUL byte.
var ErrNotText = errors.New("a NUL byte: save the file as UTF-8, or as UTF-16 with a byte-order mark")

// A File is source code. It is not safe for concurrent use.
type File struct {
	*syntax.File
	path   string
	cursor *spec.Cursor
}

// IsSource reports whether a file's extension is that of a language which [Read] knows.
func IsSource(path string) bool { return token.LanguageOf(path) != nil }

// Read reads a file in the language of its extension.
func Read(path string, r io.Reader) (*File, error) {
	lang := token.LanguageOf(path)
	if lang == nil {
		var names []string
		for _, l := range token.Languages() {
			names = append(names, l.Names...)
		}
		return nil, fmt.Errorf("%s: the extension is not that of %s: %s", path, strings.Join(names, ", "), otherWays)
	}
	data, err := textfile.Read(path+":1:1: the file", r, MaxSize)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, spec.Pos{File: path, Line: 1, Column: 1}.Wrap(ErrNotText)
	}
	text := textfile.WithoutCR(string(data))
	return &File{syntax.Index(token.Lex(lang, text)), path, spec.NewCursor(path, text)}, nil
}

func (f *File) pos(offset int) spec.Pos { return f.cursor.At(offset) }

// Sets returns every set that can be read as it is written, in the file's order.
// A table of flags gives one for each flag.
func (f *File) Sets() (sets []*Set) {
	r := f.newReading()
	for _, s := range r.setsOf(f.find(strong), strong, true) {
		if s.err == nil {
			sets = append(sets, s.located().eachFlag()...)
		}
	}
	return sets
}
