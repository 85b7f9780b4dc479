// Package abnf reads ABNF (RFC 5234 and RFC 7405), alone or within the text of
// an RFC, and works out which bytes a rule allows and which texts it matches.
// It serves the command, and may change.
package abnf

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/internal/textfile"
)

const (
	maxSize  = 1 << 20
	maxDepth = 100
)

// A Grammar is the rules of one file.
type Grammar struct {
	file  string
	rules map[string][]*definition // by name, in lower case
	bare  bool                     // it is all ABNF, and not a document with some in it
}

// A definition is one statement of a rule. Its text is parsed only when it is
// needed, so that prose and other syntaxes elsewhere in a file do no harm.
type definition struct {
	name        string
	line        int
	incremental bool // written with =/
	text        string
}

//go:embed core.abnf
var coreText string

// core holds the rules that every grammar has unless it states its own.
var core = sync.OnceValue(func() map[string][]*definition {
	rules, _, _ := findRules(coreText, nil)
	return rules
})

// Read reads a grammar. It refuses input over 1 MiB or nested over 100 deep, and
// in plain ABNF a line that is not part of a rule. Any other error shows only when
// [Library.Set] needs the rule that has it.
func Read(file string, r io.Reader) (*Grammar, error) {
	text, err := textfile.Read(file+": the grammar", r, maxSize)
	if err != nil {
		return nil, err
	}
	rules, stray, bare := findRules(string(text), core())
	g := &Grammar{file: file, rules: rules, bare: bare}
	if len(g.rules) == 0 {
		return nil, fmt.Errorf(`%s: no ABNF rule here: expected lines of "name = elements", in UTF-8`, file)
	}
	if bare && stray != nil {
		return nil, fmt.Errorf(`%s:%d: %+.60q is not ABNF: expected "name = elements" or "name =/ elements"`,
			file, stray.number, stray.text)
	}
	for _, name := range g.Names() {
		for _, d := range g.rules[name] {
			if deepest, _ := nesting(d.text); deepest > maxDepth {
				return nil, g.errorf(d, "is nested deeper than the limit of %d", maxDepth)
			}
		}
	}
	return g, nil
}

// Names returns the names of the file's rules, in lower case and in order.
func (g *Grammar) Names() []string { return slices.Sorted(maps.Keys(g.rules)) }

// Defines reports whether name, in any case, is a rule of the file.
func (g *Grammar) Defines(name string) bool { return g.rules[strings.ToLower(name)] != nil }

// Has reports whether name, in any case, is a rule of the file or a core rule.
func (g *Grammar) Has(name string) bool {
	return g.Defines(name) || core()[strings.ToLower(name)] != nil
}

func (g *Grammar) errorf(d *definition, format string, args ...any) error {
	return fmt.Errorf("%s:%d: the rule %q %w", g.file, d.line, d.name, fmt.Errorf(format, args...))
}
