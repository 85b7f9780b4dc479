// Package spec reads and checks spec files, whose format is in docs/spec.md.
// It serves the command, and may change.
package spec

import (
	"bytes"
	_ "embed"
	"io"
	"sync"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/textfile"
)

const (
	maxSize    = 4 << 20
	maxEntries = 4096
)

// A Spec is a list of entries, in the order of their file.
type Spec struct {
	Entries []*Entry
	byName  map[string]*Entry
	parent  *Spec // where a name that is not here is looked up
}

// A Kind says what an entry is.
type Kind string

// The kinds of entry.
const (
	Set      Kind = "set"
	Encoding Kind = "encoding"
)

// An Entry is a set or an encoding, with its members worked out.
type Entry struct {
	Name        string
	Kind        Kind
	Pos         Pos
	Doc, Source string
	Members     codec.Set     // of an encoding, the bytes it leaves bare
	Options     codec.Options // zero for a set
	// The claims that an audit checks. Text is empty if there is none.
	Rule, Context Value
}

// A Value is a string and where it stands in its file.
type Value struct {
	Text string
	Pos  Pos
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
// fails only after a faulty edit to standard.toml.
func Standard() (*Spec, error) { return standard() }

// Read reads a spec that builds on the standard one. Its error has a line
// "file:line:column: cause" for each fault.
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
	r := newReader(file, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	if !r.readDocument() {
		return nil, r.err()
	}
	s := r.resolve(parent)
	if err := r.err(); err != nil {
		return nil, err
	}
	return s, nil
}
