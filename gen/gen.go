// Package gen turns the entries of a spec into source text. It touches no
// file. It serves the command, and may change.
package gen

import (
	"errors"
	"fmt"

	"github.com/percent/percent/spec"
)

// A Lang is a language to write.
type Lang string

// The languages.
const (
	Go   Lang = "go"
	C    Lang = "c"
	Rust Lang = "rust"
	JS   Lang = "js"
	JSON Lang = "json"
)

// Options say what to write.
type Options struct {
	Lang    Lang
	Header  string // plain text to put on top, such as a licence notice
	Package string // Go only
	Runtime bool   // Go only: import package codec rather than stand alone
}

// Generate returns one file that holds the entries, in their order. The same
// arguments always give the same bytes.
func Generate(entries []*spec.Entry, opts Options) ([]byte, error) {
	if len(entries) == 0 {
		return nil, errors.New("there are no entries to write")
	}
	switch opts.Lang {
	case Go:
		return goFile(entries, opts)
	case C:
		return cDialect.file(entries, opts.Header)
	case Rust:
		return rustDialect.file(entries, opts.Header)
	case JS:
		return jsDialect.file(entries, opts.Header)
	case JSON:
		return jsonFile(entries, opts.Header)
	}
	return nil, fmt.Errorf("unknown language %q: write go, c, rust, js or json", opts.Lang)
}
