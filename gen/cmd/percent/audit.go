package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/cmd/percent/internal/lookup"
	"github.com/percent/percent/gen/cmd/percent/internal/report"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/audit"
)

type sampleCmd struct {
	Printable bool `help:"Leave out the controls, for an encoder that cannot take them."`
}

func (*sampleCmd) Help() string {
	return "Example:\n\n  percent sample | jq -Rsr @uri | percent audit --observed - --context query-value"
}

func (c *sampleCmd) Run(p *process) error {
	_, err := p.data().Write([]byte(audit.Sample(c.Printable) + "\n"))
	return err
}

type auditCmd struct {
	Spec     string   `arg:"" optional:"" help:"The spec whose claims to check, or in which to look up --name and --context. Default: the standard spec."`
	Name     *string  `xor:"subject" placeholder:"NAME" help:"Audit this one set or encoding."`
	Bare     *string  `xor:"subject" placeholder:"CHARS" help:"Audit the letters and digits plus CHARS."`
	Observed *string  `xor:"subject" placeholder:"FILE" help:"Audit the encoder that made FILE from percent sample; - is standard input."`
	Table    *string  `xor:"subject" placeholder:"FILE:NAME" help:"Audit the array NAME in a source file."`
	Mask     string   `placeholder:"N" help:"With --table: the flag that marks a byte, as a number or a constant's name."`
	Invert   bool     `help:"With --table: the array marks the bytes that are not members."`
	Context  string   `placeholder:"C" help:"Hold the one set to a context: ${contexts}. Default, without a rule: anywhere."`
	Rule     string   `placeholder:"R" help:"Hold the one set to a rule, such as rfc3986:pchar."`
	Within   string   `placeholder:"R" help:"Hold the one set to be a subset of a rule."`
	Grammar  []string `sep:"none" placeholder:"NAME=FILE" help:"Add or replace a grammar, from ABNF or an RFC's text."`
	Format   string   `default:"text" enum:"text,markdown,json,spec" placeholder:"F" help:"text, markdown or json; for one set also spec."`
}

func (*auditCmd) Help() string {
	return "Examples:\n\n  percent audit\n  percent audit --name go-path-segment --context query-value\n" +
		"  percent audit --bare=-._~ --rule rfc3986:unreserved\n  percent audit --table parser.c:token --rule rfc9110:tchar"
}

func (c *auditCmd) claims() bool { return c.Context+c.Rule+c.Within != "" }

func (c *auditCmd) Run(p *process) error {
	one := c.Name != nil || c.Bare != nil || c.Observed != nil || c.Table != nil
	switch {
	case !one && (c.claims() || c.Format == "spec"):
		return errors.New("--context, --rule, --within and --format spec are for one set: give --name, --bare, --observed or --table")
	case c.Table == nil && (c.Mask != "" || c.Invert):
		return errors.New("--mask and --invert go with --table")
	}
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	auditor, err := c.auditor(s[0].Contexts)
	switch {
	case err != nil:
		return err
	case c.Table != nil:
		return c.auditTable(p, auditor)
	case one:
		r, err := c.auditOne(p, s, auditor)
		if err != nil {
			return err
		}
		return c.report(p, report.Subject{Report: r, InFull: true})
	}
	var subjects []report.Subject
	var errs []error
	for _, e := range s[0].Entries {
		if e.Kind != spec.Table { // its sets have the claims
			r, err := auditor.Entry(e)
			subjects, errs = append(subjects, report.Subject{Report: r}), append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	p.hint(s[0].Entries)
	return c.report(p, subjects...)
}

func (c *auditCmd) auditor(contexts []*spec.Context) (*audit.Auditor, error) {
	grammars := map[string]*abnf.Grammar{}
	for _, arg := range c.Grammar {
		name, file, _ := strings.Cut(arg, "=")
		if name = strings.ToLower(name); name == "" || file == "" || grammars[name] != nil {
			return nil, fmt.Errorf("--grammar %q: want NAME=FILE, such as rfc3986=rfc3986.txt, and each NAME once", arg)
		}
		var err error
		if grammars[name], err = readFile(file, abnf.Read); err != nil {
			return nil, err
		}
	}
	return audit.New(grammars, contexts)
}

// claim puts the flags' claims in the place of e's own.
func (c *auditCmd) claim(e spec.Entry) *spec.Entry {
	e.Rule, e.Within, e.Context = spec.Value{Text: c.Rule}, spec.Value{Text: c.Within}, spec.Value{Text: c.Context}
	if !c.claims() {
		e.Context.Text = audit.Anywhere
	}
	return &e
}

// notLiteral matches a range, which would add a hyphen, or a pasted curly quote.
var notLiteral = regexp.MustCompile(spec.RangeLike.String() + `|[[:^ascii:]]`)

func (c *auditCmd) auditOne(p *process, s lookup.Scope, auditor *audit.Auditor) (*audit.Report, error) {
	switch {
	case c.Name != nil:
		e, _, err := s.Find(*c.Name)
		if err != nil {
			return nil, err
		}
		if e.Kind == spec.Table {
			return nil, fmt.Errorf("%s is a table: name one of its sets", e.Name)
		}
		p.hint([]*spec.Entry{e})
		return auditor.Entry(c.claim(*e))
	case c.Bare != nil:
		if slip := notLiteral.FindString(*c.Bare); slip != "" {
			return nil, fmt.Errorf("--bare takes literal ASCII characters, and has the letters and digits already: remove %q", slip)
		}
		members := byteset.Alphanumeric().Union(codec.SetOf(*c.Bare))
		return auditor.Entry(c.claim(spec.Entry{Name: "Bare", Kind: spec.Set, Members: members}))
	}
	output, err := c.readObserved(p)
	if err != nil {
		return nil, err
	}
	o, err := audit.Observe(string(output))
	if err != nil {
		return nil, wanting{fmt.Errorf("this is no percent-encoding of percent sample: %w", err)}
	}
	o.Entry = c.claim(*o.Entry)
	return auditor.Observed(o)
}

func (c *auditCmd) readObserved(p *process) ([]byte, error) {
	if *c.Observed == "-" {
		return readText("standard input", p.stdin)
	}
	return readFile(*c.Observed, readText)
}

func (c *auditCmd) report(p *process, subjects ...report.Subject) (err error) {
	var text string
	switch c.Format {
	case "json":
		text, err = report.JSON(subjects)
	case "spec":
		text, err = report.Spec(p.standard, subjects[0])
	case "markdown":
		text = report.Markdown(subjects)
	default:
		text = report.Text(subjects, p.colour())
	}
	if err != nil {
		return err
	}
	return conclude(p, text, subjects...)
}

// conclude prints a report and then names what failed, for the report may have
// gone to a file. A reader that has gone does not make a failed audit pass.
func conclude(p *process, text string, subjects ...report.Subject) error {
	if err := p.print(text); err != nil && !isClosedPipe(err) {
		return err
	}
	if failures := report.Failures(subjects); failures != "" {
		return wanting{errors.New("the audit failed: " + failures)}
	}
	return nil
}
