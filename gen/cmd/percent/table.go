package main

import "github.com/percent/percent/internal/cli/report"

type tableCmd struct {
	Charset string `default:"windows-1252" help:"The charset of the bytes above 7F."`
	Spec    string `placeholder:"FILE" help:"Look names up in this spec first."`

	Name []string `arg:"" optional:"" predictor:"entry" help:"Add a column that says which bytes it leaves bare."`
}

func (*tableCmd) Help() string { return "Example:\n\n  percent table rfc3986 form" }

func (c *tableCmd) Run(p *process) error {
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	entries, err := s.FindAll(c.Name)
	if err != nil {
		return err
	}
	t, err := report.Escapes(c.Charset, entries)
	if err != nil {
		return err
	}
	return p.print(t.Text(p.colour()))
}
