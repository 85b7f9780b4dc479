// Package rfc has the grammars that ship with percent, and says what their rules are.
package rfc

import (
	"bytes"
	"embed"
	"strings"

	"github.com/percent/percent/spec/abnf"
)

//go:embed grammars/*.abnf
var shipped embed.FS

// Apart are the grammars whose token, unreserved or key is not what another RFC means by that name.
var Apart = []string{"rfc2045", "rfc2396", "rfc9651"}

// Grammars reads the grammars, and returns them by name.
func Grammars() (map[string]*abnf.Grammar, error) {
	files, err := shipped.ReadDir("grammars")
	if err != nil {
		return nil, err
	}
	grammars := map[string]*abnf.Grammar{}
	for _, f := range files {
		text, err := shipped.ReadFile("grammars/" + f.Name())
		if err != nil {
			return nil, err
		}
		g, err := abnf.Read(f.Name(), bytes.NewReader(text))
		if err != nil {
			return nil, err
		}
		grammars[strings.TrimSuffix(f.Name(), ".abnf")] = g
	}
	return grammars, nil
}
