package spec

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/internal/realpath"
	"github.com/percent/percent/spec/abnf"
)

const (
	grammarSection = "grammars"
	maxGrammars    = 32
)

// grammarName keeps a name usable in a pin and in a list of --only.
var grammarName = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*$`)

// An ownGrammar is a grammar that a spec lists.
type ownGrammar struct {
	file  Value
	rules *abnf.Grammar // nil if it could not be read
}

// Grammars returns the grammars that s lists, by their names in lower case.
func (s *Spec) Grammars() map[string]*abnf.Grammar { return s.rules.parsed() }

func (r *reader) refuseGrammarTable(p path) error {
	return r.refusef(p[len(p)-1].Pos, `write [grammars], and under it a line for each, such as rfc3261 = "sip.abnf"`)
}

// addGrammar reads the file that one key of the section names.
func (r *reader) addGrammar(p path, around int, v assignment) {
	if err := r.define(p, around, byValue); err != nil {
		return
	}
	name := strings.ToLower(v.key.Text)
	switch other := r.grammars[name]; {
	case !grammarName.MatchString(name) || len(name) > naming.MaxLen:
		r.failf(v.key.Pos, "%.200q cannot be a grammar's name: use letters and digits, as in rfc3261", v.key.Text)
	case other != nil:
		r.failf(v.key.Pos, "%q is already defined at line %d, in another case", v.key.Text, other.file.Pos.Line)
	case len(r.grammars) == maxGrammars:
		r.failf(v.key.Pos, "more than the limit of %d grammars", maxGrammars)
	default:
		r.grammars[name] = r.readGrammar(v)
	}
}

func (r *reader) readGrammar(v assignment) *ownGrammar {
	errorsBefore := len(r.list)
	g := &ownGrammar{file: v.localPath()}
	if len(r.list) > errorsBefore {
		return g
	}
	var err error
	if g.rules, err = openGrammar(filepath.Dir(g.file.Pos.File), g.file.Text); err != nil {
		r.failf(g.file.Pos, "%w", err)
	}
	return g
}

func openGrammar(dir, name string) (*abnf.Grammar, error) {
	path, err := realpath.Inside(dir, name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, fmt.Errorf("the grammar %s is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the grammar: %w", err)
	}
	defer f.Close()
	return abnf.Read(path, f)
}
