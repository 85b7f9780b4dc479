// Package audit holds character sets against grammars and against the places
// where they are used, and returns its findings as data. It serves the command,
// and may change.
package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

// A Kind is a kind of finding.
type Kind string

// The kinds of finding.
const (
	Extra        Kind = "extra"        // in the set, but not in its rule
	Missing      Kind = "missing"      // in the rule, but not in the set
	Illegal      Kind = "illegal"      // bare, but the context forbids it
	Delimiter    Kind = "delimiter"    // legal there, but it changes the meaning
	Irreversible Kind = "irreversible" // decoding does not give it back
	Needless     Kind = "needless"     // escaped, though unreserved
)

// Fails reports whether a finding of this kind fails an audit.
func (k Kind) Fails() bool { return k != Needless }

// A Finding is one way in which some bytes are wrong.
type Finding struct {
	Kind    Kind
	Chars   codec.Set
	Source  string // the section or rule that says so
	Example string // an input, and what goes wrong with it
}

// A Report is the audit of one set or encoding.
type Report struct {
	*spec.Entry
	Findings []Finding
	Notes    []string
	// SameAs names the other standard entries that encode alike. If there is
	// none, Nearest says how the nearest encoding differs.
	SameAs  []string
	Nearest string
	// How the members stand to RFC 3986, whatever they claim.
	ReservedBare, ReservedEscaped, UnreservedEscaped codec.Set
	// IsAllowList says that the entry reads as what an encoder leaves bare,
	// rather than as a class of characters such as the delimiters.
	IsAllowList bool
	// Observation is set if the entry describes someone else's encoder.
	Observation *Observation
}

// OK reports whether no finding fails the audit.
func (r *Report) OK() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind.Fails() })
}

func (r *Report) add(kind Kind, chars codec.Set, source string, example func(first string) string) {
	if chars.Len() > 0 {
		r.Findings = append(r.Findings, Finding{kind, chars, source, example(telling(chars))})
	}
}

// telling picks a member for an example: a visible one, if there is any.
func telling(s codec.Set) string {
	members := s.String()
	i := max(0, strings.IndexFunc(members, func(r rune) bool { return ' ' < r && r <= '~' }))
	return members[i : i+1]
}

// An Auditor holds the grammars that claims refer to.
type Auditor struct {
	standard             *spec.Spec
	grammars             map[string]*abnf.Grammar // by name, in lower case
	rules                map[string]abnf.Result   // the answers so far
	reserved, unreserved codec.Set
}

// New returns an Auditor with the shipped grammars, and others that add to or
// replace them.
func New(others map[string]*abnf.Grammar) (*Auditor, error) {
	a := &Auditor{rules: map[string]abnf.Result{}}
	var err error
	if a.standard, err = spec.Standard(); err != nil {
		return nil, err
	}
	if a.grammars, err = shippedGrammars(); err != nil {
		return nil, err
	}
	// Every report needs these two, so they come from the shipped grammar: one
	// that replaces it need only have the rules that are claimed.
	if a.reserved, err = a.union("rfc3986:reserved"); err != nil {
		return nil, err
	}
	if a.unreserved, err = a.union("rfc3986:unreserved"); err != nil {
		return nil, err
	}
	clear(a.rules)
	for name, g := range others {
		a.grammars[strings.ToLower(name)] = g
	}
	return a, nil
}

// Entry holds e to the rule and the context that it claims. An error means
// that a claim could not be checked.
func (a *Auditor) Entry(e *spec.Entry) (*Report, error) {
	r := &Report{
		Entry:             e,
		ReservedBare:      a.reserved.Intersect(e.Members),
		ReservedEscaped:   a.reserved.Minus(e.Members),
		UnreservedEscaped: a.unreserved.Minus(e.Members),
		IsAllowList:       e.Kind == spec.Encoding || a.standard.Alphanumeric().Minus(e.Members).Len() == 0,
	}
	r.SameAs, r.Nearest = a.compare(e)
	// Only an encoder of whole URLs leaves these bare, and so meets a host.
	if wholeURL := codec.SetOf(":/?#"); e.Members.Intersect(wholeURL) == wholeURL &&
		r.IsAllowList && r.ReservedEscaped.Contains('[') && r.ReservedEscaped.Contains(']') {
		const url = "http://[::1]/"
		r.Notes = append(r.Notes, fmt.Sprintf(`escapes "[]", which breaks IPv6 hosts (RFC 3986 §3.2.2): %s becomes %s`, url, encode(e, url)))
	}
	if err := errors.Join(at(e.Rule, a.checkRule(r)), at(e.Context, a.checkContext(r))); err != nil {
		return nil, err
	}
	return r, nil
}

// at gives err the position of a claim, if that comes from a file.
func at(claim spec.Value, err error) error {
	if err == nil || claim.Pos.Line == 0 {
		return err
	}
	return claim.Pos.Errorf("%w", err)
}

func (a *Auditor) checkRule(r *Report) error {
	claim := r.Rule.Text
	if claim == "" {
		return nil
	}
	rule, err := a.rule(claim)
	if err != nil {
		return err
	}
	if rule.Wide {
		r.Notes = append(r.Notes, claim+" also allows code points above 0xFF, which are left out")
	}
	r.add(Extra, r.Members.Minus(rule.Bytes), claim, func(c string) string {
		return fmt.Sprintf("%+q passes %s, but cannot stand for itself in %s", c, r.Name, claim)
	})
	r.add(Missing, rule.Bytes.Minus(r.Members), claim, func(c string) string {
		return fmt.Sprintf("%+q can stand for itself in %s, but does not pass %s", c, claim, r.Name)
	})
	return nil
}

// encode is what e does to s, for examples. It takes even an e that loses data,
// which codec.New would refuse.
func encode(e *spec.Entry, s string) string {
	opts := codec.Options{LowerHex: e.Options.LowerHex}
	if e.Members.Contains('%') {
		opts.Percent = codec.PercentKeep
	}
	enc, err := codec.New(e.Members, opts)
	if err != nil {
		panic(err) // these options suit any set
	}
	if e.Options.SpaceAsPlus {
		return strings.ReplaceAll(enc.Encode(s), "%20", "+")
	}
	return enc.Encode(s)
}
