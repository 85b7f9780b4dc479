package spec

import (
	"fmt"
	"strings"
	"sync"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/internal/rfc"
)

// A ruleBook makes a set of each rule that it is asked for, once. Goroutines may share it.
type ruleBook struct {
	own map[string]*ownGrammar // a spec's, by name; each hides one that ships

	mu      sync.Mutex
	library *abnf.Library     // nil until a rule is asked for
	sets    map[string]*Entry // by GRAMMAR:RULE, in lower case
}

// shippedRules has only the grammars that ship.
var shippedRules = new(ruleBook)

// Rules lists the rules of the grammars that ship as GRAMMAR:RULE, in order.
func Rules() ([]string, error) {
	shippedRules.mu.Lock()
	defer shippedRules.mu.Unlock()
	if err := shippedRules.open(); err != nil {
		return nil, err
	}
	return shippedRules.names(), nil
}

// isRule reports whether a name is that of a grammar's rule. No entry's name has a colon.
func isRule(name string) bool { return strings.Contains(name, ":") }

func (b *ruleBook) open() error {
	if b.library != nil {
		return nil
	}
	shipped, err := rfc.Grammars()
	if err != nil {
		return err
	}
	b.library, b.sets = abnf.NewLibrary(b.parsed(), shipped, rfc.Apart...), map[string]*Entry{}
	return nil
}

// parsed returns the spec's own grammars, apart from any that could not be read.
func (b *ruleBook) parsed() map[string]*abnf.Grammar {
	grammars := map[string]*abnf.Grammar{}
	for name, g := range b.own {
		if g.rules != nil {
			grammars[name] = g.rules
		}
	}
	return grammars
}

func (b *ruleBook) names() (names []string) {
	for _, grammar := range b.library.Names() {
		for _, rule := range b.library.Grammar(grammar).Names() {
			names = append(names, grammar+":"+rule)
		}
	}
	return names
}

// find returns the set of a rule, which the caller must not change.
func (b *ruleBook) find(name string, speller *naming.Speller) (*Entry, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.open(); err != nil {
		return nil, err
	}
	key := strings.ToLower(name)
	if b.sets[key] != nil {
		return b.sets[key], nil
	}
	in, rule, _ := strings.Cut(key, ":")
	g := b.library.Grammar(in)
	if g == nil || !g.Defines(rule) {
		const format = "%q is not a rule of the grammars that ship, or of those in a spec's [grammars]%s"
		return nil, fmt.Errorf(format, name, speller.Suggest(name, b.names))
	}
	result, err := b.library.Set(g, rule)
	if err != nil {
		return nil, err
	}
	if result.Bytes.Len() == 0 {
		return nil, fmt.Errorf("the rule %s has no members: no byte stands for itself in it", name)
	}
	b.sets[key] = b.setOf(in, rule, result)
	return b.sets[key], nil
}

func (b *ruleBook) setOf(grammar, rule string, result abnf.Result) *Entry {
	e := &Entry{Name: nameOfRule(rule), Kind: Set, Members: result.Bytes, FromRule: &result}
	about := rfc.Describe(grammar, rule)
	e.Source = rfc.Source(grammar, rule)
	if own := b.own[grammar]; own != nil {
		about, e.Source, e.Pos = "the characters of the rule "+rule, own.file.Text, own.file.Pos
	}
	e.Doc = "holds " + about + ". The set checks characters, not their order."
	if result.Escapes && !result.Bytes.Contains('%') {
		e.Doc += " It lacks the %, which the rule has only in escapes."
	}
	return e
}

// nameOfRule returns FieldValue for field-value.
func nameOfRule(rule string) (name string) {
	for _, word := range strings.FieldsFunc(rule, func(r rune) bool { return r == '-' }) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}
