package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/audit"
)

type sampleCmd struct{}

func (*sampleCmd) Help() string {
	return "Example:\n\n  percent sample | jq -Rr @uri | percent audit --observed - --context query-value"
}

func (*sampleCmd) Run(p *process) error { return p.print(audit.Sample() + "\n") }

type auditCmd struct {
	Spec     string   `arg:"" optional:"" help:"The spec whose claims to check, or in which to look up --name. Default: the standard spec."`
	Name     *string  `xor:"subject" placeholder:"NAME" help:"Audit this one set or encoding."`
	Bare     *string  `xor:"subject" placeholder:"CHARS" help:"Audit the letters and digits plus CHARS."`
	Observed *string  `xor:"subject" placeholder:"FILE" help:"Audit the encoder that made FILE from percent sample; - is standard input."`
	Context  string   `placeholder:"C" help:"Hold the one set to a context: ${contexts}. Default, without --rule: anywhere."`
	Rule     string   `placeholder:"R" help:"Hold the one set to a rule, such as rfc3986:pchar."`
	Grammar  []string `sep:"none" placeholder:"NAME=FILE" help:"Add or replace a grammar, from ABNF or an RFC's text."`
	Format   string   `default:"text" enum:"text,markdown,json,spec" placeholder:"F" help:"text, markdown or json; for one set also spec."`
}

func (*auditCmd) Help() string {
	return "Examples:\n\n  percent audit\n  percent audit --name go-path-segment --context query-value\n  percent audit --bare=-._~ --rule rfc3986:unreserved"
}

func (c *auditCmd) Run(p *process) error {
	one := c.Name != nil || c.Bare != nil || c.Observed != nil
	switch {
	case !one && (c.Context != "" || c.Rule != "" || c.Format == "spec"):
		return errors.New("--context, --rule and --format spec are for one set: give --name, --bare or --observed")
	case c.Spec != "" && one && c.Name == nil:
		return errors.New("a spec does not go with --bare or --observed")
	}
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	auditor, err := c.auditor()
	if err != nil {
		return err
	}
	var reports []*audit.Report
	if one {
		reports = make([]*audit.Report, 1)
		reports[0], err = c.auditOne(p, s, auditor)
	} else {
		reports, err = auditAll(s[0], auditor)
	}
	if err != nil {
		return err
	}
	text, err := render(p, reports, c.Format, one)
	if err != nil {
		return err
	}
	if err := p.print(text); err != nil {
		return err
	}
	return verdict(reports)
}

func (c *auditCmd) auditor() (*audit.Auditor, error) {
	grammars := map[string]*abnf.Grammar{}
	for _, arg := range c.Grammar {
		name, file, _ := strings.Cut(arg, "=")
		if name = strings.ToLower(name); name == "" || file == "" || grammars[name] != nil {
			return nil, fmt.Errorf("--grammar %q: want NAME=FILE, such as rfc3986=rfc3986.txt, and each NAME once", arg)
		}
		f, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		grammars[name], err = abnf.Read(file, f)
		if err = errors.Join(err, f.Close()); err != nil {
			return nil, err
		}
	}
	return audit.New(grammars)
}

func auditAll(s *spec.Spec, auditor *audit.Auditor) (reports []*audit.Report, err error) {
	var errs []error
	for _, e := range s.Entries {
		r, err := auditor.Entry(e)
		reports, errs = append(reports, r), append(errs, err)
	}
	return reports, errors.Join(errs...)
}

// notLiteral matches a range, which would add a hyphen, or a pasted curly quote.
var notLiteral = regexp.MustCompile(`[[:alnum:]]-[[:alnum:]]|[[:^ascii:]]`)

func (c *auditCmd) auditOne(p *process, s scope, auditor *audit.Auditor) (*audit.Report, error) {
	claim := func(e spec.Entry) *spec.Entry {
		e.Rule, e.Context = spec.Value{Text: c.Rule}, spec.Value{Text: c.Context}
		if c.Rule == "" && c.Context == "" {
			e.Context.Text = audit.Anywhere
		}
		return &e
	}
	switch {
	case c.Name != nil:
		e, _, err := s.find(*c.Name)
		if err != nil {
			return nil, err
		}
		return auditor.Entry(claim(*e))
	case c.Bare != nil:
		if slip := notLiteral.FindString(*c.Bare); slip != "" {
			return nil, fmt.Errorf("--bare takes literal ASCII characters, and has the letters and digits already: remove %q", slip)
		}
		members := p.standard.Alphanumeric().Union(codec.SetOf(*c.Bare))
		return auditor.Entry(claim(spec.Entry{Name: "Bare", Kind: spec.Set, Members: members}))
	}
	output, err := c.readObserved(p)
	if err != nil {
		return nil, err
	}
	o, err := audit.Observe(output)
	if err != nil {
		return nil, wanting{fmt.Errorf("this is no percent-encoding of percent sample: %w", err)}
	}
	o.Entry = claim(*o.Entry)
	return auditor.Observed(o)
}

func (c *auditCmd) readObserved(p *process) (string, error) {
	if *c.Observed == "-" {
		return readText("standard input", p.stdin)
	}
	return readTextFile(*c.Observed)
}

// verdict names what failed, for the report itself may have gone to a file.
func verdict(reports []*audit.Report) error {
	var failures []string
	for _, r := range reports {
		for _, f := range r.Findings {
			if f.Kind.Fails() {
				failures = append(failures, fmt.Sprintf("%s (%s %s)", r.Name, f.Kind, spell(f.Chars)))
			}
		}
	}
	if len(failures) == 0 {
		return nil
	}
	return wanting{errors.New("the audit failed: " + strings.Join(failures, ", "))}
}
