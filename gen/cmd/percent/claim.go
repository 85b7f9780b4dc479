package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent/gen/cmd/percent/internal/lookup"
	"github.com/percent/percent/gen/cmd/percent/internal/report"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/audit"
)

// claimFlags state a claim on one set. They are all that a pin takes, so none may name a file.
type claimFlags struct {
	Rule      string   `placeholder:"R" help:"Hold the one set to a rule, such as rfc3986:pchar, or to a set or an encoding."`
	Within    string   `placeholder:"R" help:"Hold the one set to be a subset of such a rule."`
	Context   string   `placeholder:"C" predictor:"context" help:"Hold the one set to a context: ${contexts}. Default, without a rule: anywhere."`
	Allow     []string `placeholder:"BYTES" help:"Names and ranges on which the set is known to differ, such as SP,%x2C."`
	Mask      string   `placeholder:"N" help:"With --table: the flag that marks a byte, as a number or a constant's name."`
	Invert    bool     `help:"With --table or --class: it lists the bytes that are escaped, or not members."`
	AsWritten bool     `help:"With --table: read the literal, and ignore the code around it."`
}

func (c *claimFlags) hasClaim() bool { return c.Context+c.Rule+c.Within != "" }

// claim puts the flags' claims in the place of e's own.
func (c *claimFlags) claim(e spec.Entry) *spec.Entry {
	e.Rule, e.Within, e.Context = spec.Value{Text: c.Rule}, spec.Value{Text: c.Within}, spec.Value{Text: c.Context}
	if !c.hasClaim() {
		e.Context.Text = audit.Anywhere
	}
	return &e
}

func (c *claimFlags) terms(j judge) (audit.Terms, error) {
	items := make([]string, len(c.Allow))
	for i, item := range c.Allow {
		items[i] = strings.TrimSpace(item)
	}
	allowed, err := j.scope[0].Bytes(items)
	if err != nil {
		return audit.Terms{}, fmt.Errorf("--allow takes names and ranges, such as SP,%%x2C: %w", err)
	}
	return audit.Terms{Allowed: allowed}, nil
}

// apply picks the flag and the polarity of a set in source code.
func (c *claimFlags) apply(set *source.Set) error {
	if c.Mask != "" {
		if err := set.Choose(c.Mask); err != nil {
			return err
		}
	}
	if c.Invert {
		set.Invert()
	}
	return nil
}

// verdict holds such a set to the claims.
func (c *claimFlags) verdict(j judge, set *source.Set) (report.Subject, error) {
	if err := set.NeedsMask(); err != nil {
		return report.Subject{}, err
	}
	terms, err := c.terms(j)
	if err != nil {
		return report.Subject{}, err
	}
	terms.Unknown, terms.IsEscaped = byteset.Complement(set.Covers), c.Invert
	r, err := j.Entry(c.claim(spec.Entry{Name: set.Title(), Kind: spec.Set, Members: set.Members}), terms)
	if err != nil {
		return report.Subject{}, err
	}
	r.Notes = append(r.Notes, set.Notes...)
	var caveats []string
	if set.Extent != "" {
		caveats = append(caveats, "on "+set.Extent+" only")
	}
	if c.AsWritten {
		caveats = append(caveats, "as written")
	}
	s := report.Subject{Report: r, InFull: true, Caveat: strings.Join(caveats, ", ")}

	alphanumeric := byteset.Alphanumeric.Intersect(set.Covers)
	looksInverted := alphanumeric.Len() > 0 && set.Members.Intersect(alphanumeric).Len() == 0 && (r.Context.Text != "" || !r.OK())
	switch {
	case looksInverted && c.Invert:
		r.Notes = append(r.Notes, "no letter or digit is a member: try it without --invert")
	case looksInverted:
		r.Notes = append(r.Notes, "no letter or digit is a member: if it lists what is escaped, add --invert")
	default:
		s.Edits = set.Edits(r.Mended())
	}
	return s, nil
}

type grammarFlags struct {
	Grammar []string `sep:"none" placeholder:"NAME=FILE" help:"Add or replace a grammar, from ABNF or an RFC's text."`
}

// A judge is an auditor, and the specs in which claims find their names.
type judge struct {
	*audit.Auditor
	scope lookup.Scope
}

func (c *grammarFlags) judge(s lookup.Scope) (judge, error) {
	grammars := map[string]*abnf.Grammar{}
	for _, arg := range c.Grammar {
		name, file, _ := strings.Cut(arg, "=")
		name = strings.ToLower(name)
		if name == "" || file == "" || grammars[name] != nil {
			return judge{}, fmt.Errorf("--grammar %q: want NAME=FILE, such as rfc3986=rfc3986.txt, and each NAME once", arg)
		}
		var err error
		if grammars[name], err = readFile(file, abnf.Read); err != nil {
			return judge{}, err
		}
	}
	auditor, err := audit.New(grammars, s[0])
	return judge{auditor, s}, err
}
