// Package pin parses, checks, suggests and inserts pins: comments that state a claim about a set in source code.
package pin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/shell"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/audit"
)

// A Judge checks sets against claims. Check and Suggest are safe for concurrent use.
type Judge struct {
	*audit.Auditor
	spec  *spec.Spec               // in which claims find their names
	given map[string]*abnf.Grammar // by --grammar
	mu    sync.Mutex               // guards the Auditor, which remembers its answers
}

// NewJudge returns a judge that has the grammars that ship, the given ones, and the names of a spec.
func NewJudge(grammars map[string]*abnf.Grammar, s *spec.Spec) (*Judge, error) {
	auditor, err := audit.New(grammars, s)
	if err != nil {
		return nil, err
	}
	return &Judge{Auditor: auditor, spec: s, given: grammars}, nil
}

// A Verdict is the audit of a set, with what is known of the source code that it was read from.
type Verdict struct {
	*audit.Report
	Edits  []source.Edit // the hidden causes of what fails, with their fixes
	Caveat string        // what the verdict is limited to, such as "on ASCII only"
	// WrongLimits says how to state the limits of the verdict, if they are not as stated.
	WrongLimits string
	// Vectors is the command that writes the rule's test cases, if the verdict is limited.
	Vectors string
}

// OK reports whether the claims hold, within the limits that are stated.
func (v Verdict) OK() bool { return v.Report.OK() && v.WrongLimits == "" }

// bytesOf reads a word in the notation of a spec's lists, or in that of a report.
func (j *Judge) bytesOf(word string) (codec.Set, error) {
	if byteset.Punctuation.ContainsAll(word) {
		return codec.SetOf(word), nil
	}
	members, err := j.spec.Bytes(word)
	if named, isName := byteset.Named(word); err != nil && isName {
		return named, nil
	}
	return members, err
}

// VectorsCommand returns the command that writes the test cases of a rule, a set or an encoding.
// It returns "" for a name that percent gen would not know, such as a rule of a --grammar.
func (j *Judge) VectorsCommand(rule string) string {
	standard, err := spec.Standard()
	grammar, _, isRule := strings.Cut(strings.ToLower(rule), ":")
	if err != nil || isRule && j.given[grammar] != nil {
		return ""
	}
	e, err := spec.Find(rule, j.spec, standard)
	if err != nil {
		return ""
	}
	command := []string{"percent", "gen"}
	isOwnRule := isRule && j.spec.Grammars()[grammar] != nil
	if isOwnRule || !j.spec.IsStandard() && slices.Contains(j.spec.Entries, e) {
		command = append(command, e.Pos.File)
	}
	return shell.Command(append(command, "--only", rule, "--lang", "vectors", "-o", strings.ToLower(e.Name)+".json")...)
}

// WithVectors adds the command for a rule's vectors to an error, if the error says that a set cannot be read.
func (j *Judge) WithVectors(err error, rule string) error {
	if !source.IsRefusal(err) {
		return err
	}
	const forAnyRule = "percent gen --only RULE --lang vectors -o cases.json"
	return fmt.Errorf("%w\n  vectors %s", err, cmp.Or(j.VectorsCommand(rule), forAnyRule))
}
