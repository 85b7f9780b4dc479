package abnf

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// A Library is grammars that may use each other's rules. It works each rule out
// once, however many others lead to it.
type Library struct {
	given, shipped map[string]*Grammar
	apart          []string
	names          map[*Grammar]string
	rules          map[ruleKey]*rule
	loading        []*rule
	steps          int
}

type ruleKey struct {
	in       *Grammar
	name     string
	borrowed bool
}

// NewLibrary returns a library of grammars by name, in lower case. A given grammar hides a shipped one of
// the same name. No other grammar may use the rules of the shipped grammars that are listed in apart.
func NewLibrary(given, shipped map[string]*Grammar, apart ...string) *Library {
	l := &Library{
		given: given, shipped: shipped, apart: apart, names: map[*Grammar]string{}, rules: map[ruleKey]*rule{},
	}
	for _, grammars := range []map[string]*Grammar{given, shipped} {
		for name, g := range grammars {
			l.names[g] = name
		}
	}
	return l
}

// Grammar returns the grammar of that name, or nil.
func (l *Library) Grammar(name string) *Grammar {
	return cmp.Or(l.given[strings.ToLower(name)], l.shipped[strings.ToLower(name)])
}

// Names returns the names of the grammars, in order.
func (l *Library) Names() []string { return slices.Compact(slices.Sorted(maps.Values(l.names))) }

// A Result is what a rule allows.
type Result struct {
	// Bytes can stand for themselves in some string that the rule matches.
	Bytes codec.Set
	// Wide says that the rule reaches past 0xFF, and so is about code points.
	// Bytes then has all above 0x7F, of which UTF-8 makes them.
	Wide bool
	// Escapes says that the rule matches percent escapes too.
	Escapes bool
	// Loans has one rule of each other grammar that was used.
	Loans []Loan
	// Syntax has the order of the characters too.
	Syntax *Syntax
}

// A Loan is a rule that one grammar names and another defines.
type Loan struct{ Rule, From string }

// Set returns what a rule of g, named in any case, allows. Rather than give too
// small a set, it fails if the answer depends on a prose value, on a rule that
// is undefined or not ABNF, or on definitions that disagree.
func (l *Library) Set(g *Grammar, name string) (Result, error) {
	if !g.Has(name) {
		return Result{}, fmt.Errorf("%s: the rule %q is not defined", g.file, name)
	}
	root := l.own(g, name)
	for i := 0; i < len(l.loading); i++ {
		l.link(l.loading[i])
	}
	l.settle(l.loading)
	l.loading = nil
	if root.err != nil {
		return Result{}, root.err
	}
	result := Result{Bytes: root.bytes, Wide: root.wide, Escapes: root.escapes, Loans: root.loans}
	result.Syntax = &Syntax{root}
	if result.Wide {
		result.Bytes = result.Bytes.Union(byteset.High)
	}
	return result, nil
}

func (l *Library) own(g *Grammar, name string) *rule {
	key := ruleKey{in: g, name: strings.ToLower(name)}
	if l.rules[key] == nil {
		r := &rule{in: g}
		r.variants, r.increments, r.err = g.definitionsOf(key.name)
		l.rules[key] = r
		l.loading = append(l.loading, r)
	}
	return l.rules[key]
}

// namesARule matches the way RFCs import: <host, see [URI], Section 3.2.2>.
var namesARule = regexp.MustCompile(`^<([A-Za-z][A-Za-z0-9-]*)\s*(?:>|[,:]?\s(?:see|from|(?:as )?defined)\b)`)

func proseName(text string) string {
	if m := namesARule.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}

// link points r's references at their rules, and loads those.
func (l *Library) link(r *rule) {
	for _, p := range slices.Concat(r.variants, r.increments) {
		p.tree.walk(func(n *node) {
			switch {
			case r.err != nil || n.kind != reference && n.kind != prose:
				return
			case n.target != nil:
			case n.kind == prose:
				n.kind = reference
				n.target = l.borrow(r.in, proseName(n.text))
				if n.target == nil {
					r.err = r.in.errorf(p.definition, "depends on the prose value %.80s",
						strings.Join(strings.Fields(n.text), " "))
				}
			case r.in.Has(n.text) || strings.EqualFold(n.text, escapeRule):
				n.target = l.own(r.in, n.text)
			default:
				n.target = l.borrow(r.in, n.text)
				if n.target == nil {
					const format = "depends on %.80q, which is not defined: give its grammar too"
					r.err = r.in.errorf(p.definition, format, n.text)
				}
			}
			if n.target != nil {
				n.target.users = append(n.target.users, r)
			}
		})
	}
}

// borrow returns a rule whose variants are what other grammars than g mean by
// name, or nil.
func (l *Library) borrow(g *Grammar, name string) *rule {
	key := ruleKey{in: g, name: name, borrowed: true}
	if r, ok := l.rules[key]; ok {
		return r
	}
	var r *rule
	for _, lender := range l.lenders(g, name) {
		if r == nil {
			r = &rule{in: g, loan: &Loan{name, l.names[lender]}}
			if l.shipped[l.names[lender]] == lender {
				r.loan.From = "the shipped " + r.loan.From
			}
		}
		target := l.own(lender, name)
		r.variants = append(r.variants, parsed{
			lender.rules[strings.ToLower(name)][0], &node{kind: reference, target: target},
		})
	}
	l.rules[key] = r
	if r != nil {
		l.loading = append(l.loading, r)
	}
	return r
}

// lenders returns the grammars to borrow a rule from. It prefers a name with the same spelling, because
// RFC 9110's Host is not RFC 3986's host, and then a given grammar. Shipped grammars mean the same
// whatever is given.
func (l *Library) lenders(g *Grammar, name string) (lenders []*Grammar) {
	isShipped := l.shipped[l.names[g]] == g
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		defines := func(d *definition) bool {
			return same(d.name, name) && !strings.EqualFold(proseName(strings.TrimSpace(d.text)), name)
		}
		for i, grammars := range []map[string]*Grammar{l.given, l.shipped} {
			for _, key := range slices.Sorted(maps.Keys(grammars)) {
				other := grammars[key]
				amongShipped := i == 1
				visible := isShipped && amongShipped || !isShipped && l.Grammar(key) == other
				isApart := amongShipped && slices.Contains(l.apart, key)
				mayLend := visible && !isApart && other != g
				if mayLend && slices.ContainsFunc(other.rules[strings.ToLower(name)], defines) {
					lenders = append(lenders, other)
				}
			}
			if lenders != nil {
				return lenders
			}
		}
	}
	return nil
}
