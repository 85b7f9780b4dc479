package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/cli/lookup"
	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/spec"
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
	Spec string `arg:"" optional:"" help:"The spec with the claims, or with the names. Default: the standard spec."`

	Name     *string `xor:"subject" placeholder:"NAME" predictor:"entry" help:"Audit this one set or encoding."`
	Bare     *string `xor:"subject" placeholder:"CHARS" help:"Audit the letters and digits plus CHARS."`
	Class    *string `xor:"subject" placeholder:"CLASS" help:"Audit a regular expression's class."`
	Observed *string `xor:"subject" placeholder:"FILE" help:"Audit the encoder that made FILE from percent sample."`
	Table    *string `xor:"subject" placeholder:"FILE:PLACE" help:"Audit a set in a source file."`
	pin.Claim
	grammarFlags
	Format string `default:"text" enum:"text,markdown,json,spec" placeholder:"F" help:"One of ${enum}."`
}

func (*auditCmd) Help() string {
	return `Examples:

  percent audit
  percent audit --name go-path-segment --context query-value
  percent audit --class '[A-Za-z0-9._~-]' --rule rfc3986:unreserved
  percent audit --table parser.c:token --rule rfc9110:tchar

A PLACE is NAME, LINE or LINE:COLUMN. For --observed, the FILE - is standard input.
The contexts are ` + strings.Join(audit.Contexts(), ", ") + `.
A set with no claim is checked against the context anywhere. The format spec is for one set.`
}

func (c *auditCmd) Run(p *process) error {
	one := c.Name != nil || c.Bare != nil || c.Class != nil || c.Observed != nil || c.Table != nil
	switch {
	case !one && (c.IsStated() || c.Allow != nil || c.Format == "spec"):
		return errors.New("--context, --rule, --within, --allow and --format spec are for one set: " +
			"give --name, --bare, --class, --observed or --table")
	case c.Table == nil && (c.Mask != "" || c.AsWritten || c.Nth > 0 || c.Limits != nil):
		return errors.New("--nth, --mask, --limits and --as-written go with --table")
	case c.Table == nil && c.Class == nil && c.Invert:
		return errors.New("--invert goes with --table or --class")
	}
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	j, err := c.judge(s[0])
	switch {
	case err != nil:
		return err
	case c.Table != nil || c.Class != nil:
		return c.auditSource(p, j)
	case one:
		r, err := c.auditOne(p, s, j)
		if err != nil {
			return err
		}
		return c.report(p, report.Subject{Verdict: pin.Verdict{Report: r}, InFull: true})
	}
	var subjects []report.Subject
	var errs []error
	for _, e := range s[0].Entries {
		if e.Kind != spec.Table { // its sets have the claims
			r, err := j.Entry(e, audit.Terms{})
			subjects = append(subjects, report.Subject{Verdict: pin.Verdict{Report: r}})
			errs = append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	p.tellNotes(s[0].Entries)
	return c.report(p, subjects...)
}

// notLiteral matches a sign of a pasted class, or a pasted curly quote.
var notLiteral = regexp.MustCompile(spec.RangeLike.String() + `|[[:alnum:]]|[[:^ascii:]]`)

func (c *auditCmd) auditOne(p *process, s lookup.Scope, j *pin.Judge) (*audit.Report, error) {
	terms, err := c.Terms(j)
	if err != nil {
		return nil, err
	}
	switch {
	case c.Name != nil:
		e, _, err := s.Find(*c.Name)
		if err != nil {
			return nil, err
		}
		if e.Kind == spec.Table {
			return nil, fmt.Errorf("%s is a table: name one of its sets", e.Name)
		}
		p.tellNotes([]*spec.Entry{e})
		return j.Entry(c.Entry(*e), terms)
	case c.Bare != nil:
		if extra := notLiteral.FindString(*c.Bare); extra != "" {
			return nil, fmt.Errorf("--bare takes literal ASCII punctuation, and has the letters and digits already: "+
				"remove %q, or give a class to --class", extra)
		}
		members := byteset.Alphanumeric.Union(codec.SetOf(*c.Bare))
		return j.Entry(c.Entry(spec.Entry{Name: "Bare", Kind: spec.Set, Members: members}), terms)
	}
	output, err := c.readObserved(p)
	if err != nil {
		return nil, err
	}
	o, err := audit.Observe(string(output))
	if err != nil {
		return nil, checkError{fmt.Errorf("this is not a percent-encoding of percent sample: %w", err)}
	}
	o.Entry = c.Entry(*o.Entry)
	return j.Observed(o, terms)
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
		text, err = report.Spec(subjects[0])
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

// conclude prints a report and then names what failed, because the report may have gone to a file. A
// failed audit still fails if the output is a closed pipe.
func conclude(p *process, text string, subjects ...report.Subject) error {
	if err := p.print(text); err != nil && !isClosedPipe(err) {
		return err
	}
	if failures := report.Failures(subjects); failures != "" {
		return checkError{errors.New("the audit failed: " + failures)}
	}
	return nil
}
