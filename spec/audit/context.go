package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/spec"
)

// Anywhere is the context that a set is checked against when none is named.
const Anywhere = "anywhere"

// A context is a place where encoded data goes.
type context struct {
	name, source string
	legal        []string // the rules whose bytes are legal there
	alsoLegal    string
	// The delimiters are those listed, or those of a rule.
	delimiters, delimiterRule string
	delimiterSource           string
	plusIsSpace               bool
	claim                     spec.Value // the rule of a user's context
}

var contexts = []context{
	{
		name: Anywhere, source: "RFC 3986 §2", legal: []string{"rfc3986:unreserved", "rfc3986:reserved"},
		delimiterRule: "rfc3986:reserved", delimiterSource: "RFC 3986 §2.2",
	},
	{
		name: "userinfo", source: "RFC 3986 §3.2.1", legal: []string{"rfc3986:userinfo"},
		delimiters: ":", delimiterSource: "RFC 3986 §3.2.1",
	},
	{name: "host", source: "RFC 3986 §3.2.2", legal: []string{"rfc3986:reg-name"}},
	{
		name: "path-segment", source: "RFC 3986 §3.3", legal: []string{"rfc3986:pchar"}, alsoLegal: "/",
		delimiters: "/", delimiterSource: "RFC 3986 §3.3",
	},
	{name: "path", source: "RFC 3986 §3.3", legal: []string{"rfc3986:pchar"}, alsoLegal: "/"},
	{
		name: "query-value", source: "RFC 3986 §3.4", legal: []string{"rfc3986:query"}, plusIsSpace: true,
		delimiters: "&=+;", delimiterSource: "RFC 3986 §2.2, §3.4; WHATWG URL Standard §5.1",
	},
	{name: "fragment", source: "RFC 3986 §3.5", legal: []string{"rfc3986:fragment"}},
	{name: "header-param", source: "RFC 8187 §3.2.1", legal: []string{"rfc8187:attr-char"}},
	{name: "cookie", source: "RFC 6265 §4.1.1", legal: []string{"rfc6265:cookie-octet"}},
}

// Contexts returns the names of the contexts that are built in.
func Contexts() (names []string) {
	for _, c := range contexts {
		names = append(names, c.name)
	}
	return names
}

func contextsWith(others []*spec.Context) map[string]context {
	all := map[string]context{}
	for _, c := range contexts {
		all[naming.Fold(c.name)] = c
	}
	for _, c := range others {
		source := cmp.Or(c.Source, c.Rule.Text)
		all[naming.Fold(c.Name.Text)] = context{
			name: c.Name.Text, source: source, legal: []string{c.Rule.Text}, claim: c.Rule,
			delimiters: c.Delimiters.String(), delimiterSource: source, plusIsSpace: c.PlusIsSpace,
		}
	}
	return all
}

func (a *Auditor) contextNames() (names []string) {
	for _, key := range slices.Sorted(maps.Keys(a.contexts)) {
		names = append(names, a.contexts[key].name)
	}
	return names
}

// legalIn adds c to r's claims, and returns the bytes that are legal there.
func (a *Auditor) legalIn(c context, r *Report) (codec.Set, error) {
	r.Claims = append(r.Claims, "the context "+c.name)
	legal := codec.SetOf(c.alsoLegal)
	for _, claim := range c.legal {
		rule, err := a.rule(claim)
		if err != nil {
			return legal, c.claim.Pos.Wrap(err)
		}
		r.noteLoans(claim, rule)
		legal = legal.Union(rule.Bytes)
		if rule.Wide {
			r.addCutCharacters(Illegal, c.source)
		}
	}
	return legal, nil
}

// harms pairs the best-known delimiters with an input and what happens to it. An example shows the first
// whose delimiter is bare.
var harms = []struct{ delimiter, input, fate string }{
	{"&", "a&b=c", "a query reads as two parameters"},
	{"/", "a/b", "a path reads as two segments"},
	{"#", "a#b", `a URL reads as "a" and a fragment`},
	{"?", "a?b", `a path reads as "a" and a query`},
	{":", "a:b", `userinfo reads as the user "a" and the password "b"`},
	{"@", "a@b", `an authority reads as the user "a" at the host "b"`},
	{"+", "a+b", `a query reads as "a b"`},
	{"=", "a=b", `as a key, a query reads as the key "a" with a value`},
	{";", "a;b", "some servers read as two parameters"},
}

func (a *Auditor) checkContext(r *Report) error {
	name := r.Context.Text
	if name == "" {
		return nil
	}
	c, ok := a.contexts[naming.Fold(name)]
	if !ok {
		return fmt.Errorf("unknown context %q%s (the built-in ones are %s)",
			name, a.speller.Suggest(name, a.contextNames), strings.Join(Contexts(), ", "))
	}
	legal, err := a.legalIn(c, r)
	if err != nil {
		return err
	}
	delimiters := codec.SetOf(c.delimiters)
	if c.delimiterRule != "" {
		rule, err := a.rule(c.delimiterRule)
		if err != nil {
			return err
		}
		delimiters = rule.Bytes
	}

	goesOut := func(input, fate string) string {
		return fmt.Sprintf("%+q is written as %+q, which %s", input, encode(r.Entry, input), fate)
	}
	percent := codec.SetOf("%")
	bare := r.Members.Minus(percent)
	r.add(Illegal, bare.Minus(legal), c.source, func(b string) string {
		return goesOut("a"+b+"b", "is not valid in the context "+c.name)
	})
	delimiters = bare.Intersect(legal).Intersect(delimiters)
	r.add(Delimiter, delimiters, c.delimiterSource, func(b string) string {
		for _, h := range harms {
			if delimiters.Contains(h.delimiter[0]) && c.claim.Text == "" {
				return goesOut(h.input, h.fate)
			}
		}
		return goesOut("a"+b+"b", fmt.Sprintf("a scheme or an application may split at the %+q", b))
	})

	switch o := r.Options; {
	case r.Members.Contains('%') || o.Percent != codec.PercentEscape:
		r.add(Irreversible, percent, "RFC 3986 §2.4", func(string) string {
			return `"%41" keeps its "%", and so decodes as "A"`
		})
	case o.Preserve.Contains('%'):
		r.add(Irreversible, percent, "RFC 3986 §2.4", func(string) string {
			return goesOut("5%", "decoding preserves")
		})
	}
	if r.Options.SpaceAsPlus && !c.plusIsSpace {
		r.add(Irreversible, codec.SetOf(" "), c.source, func(string) string {
			return goesOut("a b", `comes back with a "+": only a query reads that as a space`)
		})
	}
	r.add(Needless, r.UnreservedEscaped, "RFC 3986 §2.3", func(b string) string {
		return goesOut(b, "means the same but compares and signs differently")
	})
	return nil
}
