package main

import (
	"io"
	"os"

	"github.com/percent/percent/internal/cli/lookup"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

// maxText is the size limit for a header, and for an encoder's output for the sample.
const maxText = 1 << 20

func readFile[T any](name string, read func(string, io.Reader) (T, error)) (result T, err error) {
	f, err := os.Open(name)
	if err != nil {
		return result, err
	}
	defer f.Close()
	return read(name, f)
}

func readText(name string, r io.Reader) ([]byte, error) { return textfile.Read(name, r, maxText) }

func (p *process) scope(file string) (lookup.Scope, error) {
	if file == "" {
		return lookup.Scope{p.standard}, nil
	}
	s, err := readFile(file, spec.Read)
	return lookup.Scope{s, p.standard}, err
}

// localSpec returns the name of the working folder's own spec, or "" if it has none.
func localSpec() string {
	const name = "percent.toml"
	if _, err := os.Lstat(name); err != nil {
		return ""
	}
	return name
}
