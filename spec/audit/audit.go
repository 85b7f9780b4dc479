// Package audit checks character sets against grammars and against the places where they are used, and
// returns its findings as data. It serves the command, and may change.
package audit

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/internal/unroll"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/internal/rfc"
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
	Stale        Kind = "stale"        // allowed to differ, and yet it does not
)

// A Finding is one way in which some bytes are wrong.
type Finding struct {
	Kind    Kind
	Chars   codec.Set
	Claim   string // what it goes against, as in Report.Claims
	Source  string // the section or rule that says so
	Example string // an input, and what goes wrong with it
	Allowed bool   // the set is known to differ on these bytes
}

// Fails reports whether the finding fails an audit.
func (f Finding) Fails() bool { return f.Kind != Needless && !f.Allowed }

// Terms are what an audit knows of a set beyond its entry. The zero Terms add nothing.
type Terms struct {
	Unknown codec.Set // the bytes of which the set says nothing
	Allowed codec.Set // the bytes on which it is known to differ
	// IsEscaped says that the source lists what an encoder escapes, and the members are the rest.
	IsEscaped bool
}

// A Report is the audit of one set or encoding.
type Report struct {
	*spec.Entry
	Terms
	Claims   []string // such as "the rule rfc3986:pchar"
	Findings []Finding
	About    map[string]string // each rule that is claimed, in plain words
	Notes    []string
	// SameAs names the other standard entries that encode alike. If there is
	// none, Nearest says how the nearest encoding differs.
	SameAs  []string
	Nearest string
	// These fields say how the members compare with RFC 3986, whatever the entry claims.
	ReservedBare, ReservedEscaped, UnreservedEscaped codec.Set
	// IsAllowList says that the entry reads as what an encoder leaves bare,
	// rather than as a class of characters such as the delimiters.
	IsAllowList bool
	// ruleHasPercent says that a rule which it claims has '%' as a member, as tchar does.
	ruleHasPercent bool
	// Observation is set if the entry describes someone else's encoder.
	Observation *Observation
}

// OK reports whether no finding fails the audit.
func (r *Report) OK() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Fails() })
}

// Failed returns the claims that fail.
func (r *Report) Failed() []string {
	return slices.DeleteFunc(slices.Clone(r.Claims), func(claim string) bool {
		return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Claim == claim && f.Fails() })
	})
}

// Corrected returns the members that would leave no finding to fail.
func (r *Report) Corrected() codec.Set {
	var missing, wrong codec.Set
	for _, f := range r.Findings {
		switch {
		case !f.Fails() || f.Kind == Stale:
		case f.Kind == Missing:
			missing = missing.Union(f.Chars)
		default:
			wrong = wrong.Union(f.Chars)
		}
	}
	return r.Members.Union(missing).Minus(wrong)
}

// add records a finding against the last of the claims.
func (r *Report) add(kind Kind, chars codec.Set, source string, example func(first string) string) {
	chars = chars.Minus(r.Unknown)
	for _, allowed := range []bool{false, true} {
		part := chars.Minus(r.Allowed)
		if allowed {
			part = chars.Intersect(r.Allowed)
		}
		if part.Len() > 0 {
			r.Findings = append(r.Findings, Finding{
				Kind: kind, Chars: part, Claim: r.Claims[len(r.Claims)-1],
				Source: source, Example: example(telling(part)), Allowed: allowed,
			})
		}
	}
}

// addStale finds the bytes that are allowed to differ and do not, so that the list stays true.
func (r *Report) addStale() {
	stale := r.Allowed
	for _, f := range r.Findings {
		stale = stale.Minus(f.Chars)
	}
	if stale.Len() > 0 {
		example := fmt.Sprintf("there is no finding on %+q: remove it from --allow", telling(stale))
		r.Findings = append(r.Findings, Finding{
			Kind: Stale, Chars: stale, Claim: r.Claims[len(r.Claims)-1], Source: "--allow", Example: example,
		})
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
	standard, own *spec.Spec               // own is the standard one if no other is given
	added         map[string]*abnf.Grammar // the grammars that do not ship
	library       *abnf.Library
	contexts      map[string]context // by name, folded
	speller       naming.Speller

	reserved, unreserved codec.Set // RFC 3986's
}

// New returns an Auditor with the shipped grammars and contexts, and with those
// that are given or in a spec. A given grammar hides the spec's. The names of grammars are in lower case.
func New(given map[string]*abnf.Grammar, own *spec.Spec) (*Auditor, error) {
	added := own.Grammars()
	maps.Copy(added, given)
	standard, err := spec.Standard()
	if err != nil {
		return nil, err
	}
	shipped, err := rfc.Grammars()
	if err != nil {
		return nil, err
	}
	library := abnf.NewLibrary(added, shipped, rfc.Apart...)
	// Every report needs these two rules. They come from the shipped grammar, and not from the spec that is
	// under audit. A grammar that replaces the shipped one then needs only the rules that are claimed.
	reserved, errReserved := library.Set(shipped["rfc3986"], "reserved")
	unreserved, errUnreserved := library.Set(shipped["rfc3986"], "unreserved")
	if err := errors.Join(errReserved, errUnreserved); err != nil {
		return nil, err
	}
	return &Auditor{
		standard:   standard,
		own:        own,
		added:      added,
		library:    library,
		contexts:   contextsWith(own.Contexts),
		reserved:   reserved.Bytes,
		unreserved: unreserved.Bytes,
	}, nil
}

// Delimiters returns the bytes that can change the meaning of a URI if an encoder leaves them bare.
func (a *Auditor) Delimiters() codec.Set { return a.reserved.Union(codec.SetOf("%")) }

// Entry checks e against the rules and the context that it claims. An error means that a claim could not
// be checked.
func (a *Auditor) Entry(e *spec.Entry, terms Terms) (*Report, error) {
	r, err := a.check(e, terms)
	if err == nil {
		r.addStale()
	}
	return r, err
}

func (a *Auditor) check(e *spec.Entry, terms Terms) (*Report, error) {
	hasWords := byteset.Within(byteset.Alphanumeric, e.Members.Union(terms.Unknown))
	r := &Report{
		Entry:             e,
		Terms:             terms,
		About:             map[string]string{},
		ReservedBare:      a.reserved.Intersect(e.Members),
		ReservedEscaped:   a.reserved.Minus(e.Members).Minus(terms.Unknown),
		UnreservedEscaped: a.unreserved.Minus(e.Members).Minus(terms.Unknown),
		IsAllowList:       e.Kind == spec.Encoding || hasWords,
	}
	r.SameAs, r.Nearest = a.compare(e, terms.Unknown)
	// Only an encoder of whole URLs leaves these bare, and so only such an encoder sees a host.
	if wholeURL := codec.SetOf(":/?#"); e.Members.Intersect(wholeURL) == wholeURL &&
		r.IsAllowList && r.ReservedEscaped.Contains('[') && r.ReservedEscaped.Contains(']') {
		const url = "http://[::1]/"
		const format = `escapes "[]", which breaks IPv6 hosts (RFC 3986 §3.2.2): %s becomes %s`
		r.Notes = append(r.Notes, fmt.Sprintf(format, url, encode(e, url)))
	}
	r.noteDecoding()
	errRule := e.Rule.Pos.Wrap(a.checkRule(r, e.Rule.Text, true))
	errWithin := e.Within.Pos.Wrap(a.checkRule(r, e.Within.Text, false))
	errContext := e.Context.Pos.Wrap(a.checkContext(r))
	if err := errors.Join(errRule, errWithin, errContext); err != nil {
		return nil, err
	}
	r.addForgottenPercent()
	return r, nil
}

// addForgottenPercent adds a finding if a list of what is escaped lacks '%', unless '%' is a member of its rule.
func (r *Report) addForgottenPercent() {
	isFound := slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Chars.Contains('%') })
	if r.IsEscaped && r.Members.Contains('%') && !isFound && !r.ruleHasPercent {
		r.add(Irreversible, codec.SetOf("%"), "RFC 3986 §2.4", func(string) string {
			return `an encoder that leaves "%" bare writes "%41" for "%41", which decodes as "A"`
		})
	}
}

// noteDecoding adds a note on the modes under which not all that was encoded comes back.
func (r *Report) noteDecoding() {
	if refused := r.Options.Reject.Minus(r.Members); refused.Len() > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("decoding refuses what it writes for %+q", byteset.Listed(refused)))
	}
	switch r.Options.UTF8 {
	case codec.UTF8Reject:
		r.Notes = append(r.Notes, "decoding refuses bytes that are not UTF-8")
	case codec.UTF8Replace:
		r.Notes = append(r.Notes, "bytes that are not UTF-8 become U+FFFD")
	}
}

// encode returns what e makes of s, for examples. It accepts even an e that loses data,
// which codec.New would refuse.
func encode(e *spec.Entry, s string) string {
	cells := unroll.Cells(byteset.Bitmap(e.Members), e.Options.SpaceAsPlus, e.Options.LowerHex)
	var out []byte
	for _, b := range []byte(s) {
		size := int(cells[b] >> unroll.CellCountShift)
		out = binary.LittleEndian.AppendUint32(out, cells[b])[:len(out)+size]
	}
	return string(out)
}
