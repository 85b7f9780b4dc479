// Package source finds and reads the sets of bytes that are written in source
// code. It runs nothing. It accepts what it understands, and refuses the rest.
//
// It builds on the packages token, syntax and class, and takes these steps:
//
//	walk.go     expressions that a form claims, as candidates
//	form_*.go   a candidate to a Set, by way of the evaluator (eval*.go, trial.go)
//	context.go  whether the code around a set may change it
//	finder.go   the one set that a line means, for a place (place.go) or a pin (pin.go)
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/internal/textfile"
)

// MaxSize is the most bytes that a file may have.
const MaxSize = 8 << 20

// ErrNotText is a file with a NUL byte.
var ErrNotText = errors.New("a NUL byte: save the file as UTF-8, or as UTF-16 with a byte-order mark")

// ErrTooManySteps is a file that reaches the limit on work.
var ErrTooManySteps = fmt.Errorf("the file takes more than the limit of %d steps to evaluate", maxSteps)

// A File is source code. It is not safe for concurrent use.
type File struct {
	*syntax.File
	path   string
	cursor *textfile.Cursor
}

// IsSource reports whether a file's extension is that of a language which [Read] knows.
func IsSource(path string) bool { return token.LanguageOf(path) != nil }

// IsProse reports whether a file's extension is that of a document, in which a pin is only an example.
func IsProse(path string) bool {
	const documents token.Words = ".md .rst .txt .adoc"
	return documents.Has(strings.ToLower(filepath.Ext(path)))
}

// ReadText returns the text of a file, with LF to end its lines.
func ReadText(path string, r io.Reader) (string, error) {
	data, err := textfile.Read(path+":1:1: the file", r, MaxSize)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", textfile.Pos{File: path, Line: 1, Column: 1}.Wrap(ErrNotText)
	}
	return textfile.WithoutCR(string(data)), nil
}

// Read reads a file in the language of its extension.
func Read(path string, r io.Reader) (*File, error) {
	if !IsSource(path) {
		var names []string
		for _, l := range token.Languages() {
			names = append(names, l.Names.List()...)
		}
		cause := fmt.Errorf("the extension is not that of %s", strings.Join(names, ", "))
		return nil, &refusal{file: &File{cursor: textfile.NewCursor(path, "")}, cause: cause, next: otherWays}
	}
	text, err := ReadText(path, r)
	if err != nil {
		return nil, err
	}
	return Parse(path, text), nil
}

// Parse reads the text of a file for which [IsSource] is true.
func Parse(path, text string) *File {
	return &File{
		File:   syntax.Index(token.Lex(token.LanguageOf(path), text)),
		path:   path,
		cursor: textfile.NewCursor(path, text),
	}
}

func (f *File) pos(offset int) textfile.Pos { return f.cursor.At(offset) }

// Sets returns every set that can be read as it is written, in the file's order.
// A table of flags gives one for each flag. With [ErrTooManySteps] there may be more.
func (f *File) Sets() (sets []*Set, err error) {
	r := f.newReading()
	for _, s := range r.setsOf(r.find(func(c *candidate) bool { return c.promise == strong }), true) {
		isFoundElsewhere := s.isBorrowed && s.IsPart // in the constant that has it
		if s.err == nil && !isFoundElsewhere {
			sets = append(sets, s.located().eachFlag()...)
		}
	}
	if r.budget.isSpent() {
		return sets, ErrTooManySteps
	}
	return sets, nil
}
