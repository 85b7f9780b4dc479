// Package spec reads and checks spec files, whose format is in docs/spec.md.
package spec

import (
	_ "embed"
	"fmt"
	"io"
	"sync"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec/abnf"
)

const (
	maxSize    = 4 << 20
	maxEntries = 4096
	maxOutputs = 100
)

// A Spec is the contents of a spec file, each list in the file's order.
type Spec struct {
	Entries  []*Entry
	Contexts []*Context
	Outputs  []*Output
	byName   map[string]*Entry
	rules    *ruleBook
	parent   *Spec // where a name that is not here is looked up
}

// A Kind says what an entry is.
type Kind string

// The kinds of entry.
const (
	Set      Kind = "set"
	Encoding Kind = "encoding"
	Table    Kind = "table"
)

// An Entry is a set, an encoding or a table, with its members worked out.
type Entry struct {
	Name        string
	Kind        Kind
	Pos         textfile.Pos
	Doc, Source string
	Members     codec.Set     // of an encoding, the bytes it leaves bare
	Options     codec.Options // of an encoding
	Layout      layout.Layout // of a table
	FromRule    *abnf.Result  // of the set that a grammar's rule gives
	// The claims that an audit checks. Text is empty if there is none.
	Rule, Within, Context Value
	// Notes are the likely mistakes that are not errors, each with its position.
	Notes []string
}

// A Context is a place, of the user's own, where encoded data goes.
type Context struct {
	Name        Value
	Source      string
	Rule        Value // the bytes that are legal there
	Delimiters  codec.Set
	PlusIsSpace bool
}

// A Value is a string and where it stands in its file.
type Value struct {
	Text string
	Pos  textfile.Pos
}

var (
	//go:embed core.toml
	coreText []byte
	//go:embed standard.toml
	standardText []byte

	standard = sync.OnceValues(func() (*Spec, error) {
		core, err := parse("spec/core.toml", coreText, nil)
		if err != nil {
			return nil, err
		}
		return parse("spec/standard.toml", standardText, core)
	})
)

// Standard returns the standard spec, which the caller must not change. It
// fails only after a wrong edit to standard.toml.
func Standard() (*Spec, error) { return standard() }

// IsStandard reports whether s is the standard spec.
func (s *Spec) IsStandard() bool {
	std, err := standard()
	return err == nil && s == std
}

// StandardEntry returns the entry of the standard spec that has exactly this name.
func StandardEntry(name string) (*Entry, error) {
	s, err := standard()
	if err != nil {
		return nil, err
	}
	if s.byName[name] == nil {
		return nil, fmt.Errorf("the standard spec has no entry %q", name)
	}
	return s.byName[name], nil
}

// Codec returns the encoding that has e's members and modes.
func (e *Entry) Codec() (*codec.Encoding, error) { return codec.New(e.Members, e.Options) }

// Read reads a spec that builds on the standard one, and from the file's folder the grammars that it lists.
// Its error has a line "file:line:column: cause" for each error.
func Read(file string, r io.Reader) (*Spec, error) {
	text, err := textfile.Read(file+":1:1: the spec", r, maxSize)
	if err != nil {
		return nil, err
	}
	std, err := Standard()
	if err != nil {
		return nil, err
	}
	return parse(file, text, std)
}

func parse(file string, text []byte, parent *Spec) (*Spec, error) {
	// go-toml would keep the CR of a CRLF within a multi-line string.
	r := newReader(file, textfile.WithLF(text))
	if !r.readDocument() {
		return nil, r.err()
	}
	s := r.resolve(parent)
	if err := r.err(); err != nil {
		return nil, err
	}
	return s, nil
}

// InUTF8 returns the bytes above 0x7F that UTF-8 uses.
func InUTF8() codec.Set {
	return byteset.Between(0x80, 0xf4).Minus(codec.SetOf("\xc0\xc1"))
}

// CutsCharacters reports whether e has some of the bytes of [InUTF8], but not all.
func (e *Entry) CutsCharacters() bool {
	bare := e.Members.Intersect(InUTF8())
	return bare != codec.Set{} && bare != InUTF8()
}
