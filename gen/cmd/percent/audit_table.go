package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent/gen/cmd/percent/internal/report"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec/audit"
)

func (c *auditCmd) readTable() (*source.Table, error) {
	colon := strings.LastIndexByte(*c.Table, ':')
	if colon < 1 || colon == len(*c.Table)-1 {
		return nil, fmt.Errorf("--table %q: want FILE:NAME, such as parser.c:token", *c.Table)
	}
	file, err := readFile((*c.Table)[:colon], source.Read)
	if err != nil {
		return nil, err
	}
	a, err := file.Array((*c.Table)[colon+1:])
	if err != nil {
		return nil, err
	}
	return a.Table(c.Mask, c.Invert)
}

func (c *auditCmd) auditTable(p *process, auditor *audit.Auditor) error {
	t, err := c.readTable()
	if err != nil {
		return err
	}
	if c.Format == "spec" && !c.claims() {
		return p.print(p.standard.Format(t.Entry()))
	}
	set, err := t.Set()
	if err != nil {
		return err
	}
	r, err := auditor.Entry(c.claim(*set))
	if err != nil {
		return err
	}
	s := report.Subject{Report: r, InFull: true}
	if set.Members.Intersect(byteset.Alphanumeric()).Len() == 0 && (r.Context.Text != "" || !r.OK()) {
		advice := map[bool]string{false: "if the table marks what is escaped, add --invert", true: "try it without --invert"}
		r.Notes = append(r.Notes, "no letter or digit is a member: "+advice[c.Invert])
	} else {
		s.Edits = t.Edits(r.Mended())
	}
	if c.Format == "spec" {
		return conclude(p, p.standard.Format(t.Entry()), s)
	}
	return c.report(p, s)
}
