package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/cli/scanner"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
)

type scanCmd struct {
	Path    []string `arg:"" optional:"" type:"texts" help:"Files and folders. Default: the working folder."`
	All     bool     `xor:"all" help:"Print every set that can be read, in tests too."`
	Suggest bool     `xor:"suggest" help:"Under each set, print the comment that pins its members as they are."`
	AddPins bool     `xor:"add" help:"Write a pin above each set that equals a rule and has none."`
	Pins    bool     `xor:"all,suggest,add" help:"Only check the pins, and print those that fail."`
	Exclude []string `sep:"none" placeholder:"GLOB" help:"Leave out the files and folders whose name or path matches."`
	Spec    string   `placeholder:"FILE" help:"Look the pins' names up in this spec first. Default: percent.toml."`
	grammarFlags
	Format string `default:"text" enum:"text,json,sarif" placeholder:"F" help:"text, json or sarif."`
}

func (*scanCmd) Help() string {
	return `Examples:

  percent scan
  percent scan --add-pins

A pin is a comment that checks which characters are in the set on the next line. It does not check the
pattern around a class, nor what the code does with a match: test vectors do. It has percent audit's flags:

  // ` + source.Marker + ` --rule rfc9110:tchar`
}

// scanMemory is a little more than the densest file of the largest size needs.
const scanMemory = 560 << 20

func (c *scanCmd) Run(p *process) error {
	s, err := c.newScanner(p)
	if err != nil {
		return err
	}
	if c.Path == nil {
		c.Path = []string{"."}
	}
	tree, err := scan.List(c.Path, c.Exclude)
	if err != nil {
		return err
	}
	// Almost nothing is kept after a file has been read, so at the default rate the collector would run
	// every few files.
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(scanMemory))
	if c.AddPins {
		if err := s.AddPins(tree.Files, p.tell); err != nil {
			return err
		}
	}
	r := s.Run(tree.Files, c.Suggest)
	verdict := verdict(r)
	text, err := c.format(r.Sets, r.Broken, verdict == nil)
	if err == nil {
		err = p.print(text)
	}
	if err != nil && !isClosedPipe(err) { // a reader that has gone does not make a failed pin pass
		return err
	}
	p.tell(r.PassedOver())
	if !c.Pins {
		p.lastLine = r.Counts()
		return verdict
	}
	pins := len(r.Sets) + len(r.Broken)
	if pins == 0 {
		p.tell(r.WhereItDidNotLook(tree.LeftOut))
	}
	p.tell(fmt.Sprintf("%d of %d pins hold", len(r.Sets)-len(report.Failing(r.Sets)), pins))
	return verdict
}

func (c *scanCmd) format(sets []report.Scanned, broken []report.BrokenPin, ok bool) (string, error) {
	switch c.Format {
	case "json":
		return report.ScanJSON(sets, ok)
	case "sarif":
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		return report.SARIF(sets, broken, here)
	}
	if c.Pins {
		sets = report.Failing(sets)
	}
	return report.ScanText(sets), nil
}

func (c *scanCmd) newScanner(p *process) (*scanner.Scanner, error) {
	s, err := p.scope(cmp.Or(c.Spec, localSpec()))
	if err != nil {
		return nil, err
	}
	judge, err := c.judge(s[0])
	if err != nil {
		return nil, err
	}
	standard, err := scan.NewStandard(p.standard)
	return &scanner.Scanner{
		Standard: standard, Judge: judge, OnlyPins: c.Pins, All: c.All, ShowProgress: p.showProgress,
	}, err
}

// verdict returns nil if every pin could be checked and holds.
func verdict(r scanner.Result) error {
	unchecked, failed := r.Errors()
	if unchecked == nil && failed != nil {
		return checkError{failed}
	}
	return errors.Join(unchecked, failed)
}
