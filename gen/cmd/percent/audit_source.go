package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
)

// filePlace separates FILE from NAME, LINE or LINE:COLUMN. The file's name may have colons too, and a
// place that is copied from a scan ends with one.
var filePlace = regexp.MustCompile(`(?s)^(.+?):(\d+:\d+|[^:]+):?$`)

func (c *auditCmd) readSet() (*source.Set, error) {
	if c.Class != nil {
		set, err := source.Class(*c.Class)
		if err != nil {
			return nil, fmt.Errorf("--class: %w", err)
		}
		return set, nil
	}
	volume := filepath.VolumeName(*c.Table) // the colon of a drive starts no place
	match := filePlace.FindStringSubmatch((*c.Table)[len(volume):])
	if match == nil {
		const format = "--table %q: expected FILE:NAME, FILE:LINE or FILE:LINE:COLUMN, such as parser.c:token"
		return nil, fmt.Errorf(format, *c.Table)
	}
	file, err := readFile(volume+match[1], source.Read)
	if err != nil {
		return nil, err
	}
	return file.SetAt(match[2], c.Options())
}

func (c *auditCmd) auditSource(p *process, j *pin.Judge) error {
	set, err := c.readSet()
	if err != nil {
		return j.WithVectors(err, c.Rule)
	}
	if err := c.Choose(set); err != nil {
		return err
	}
	asSpec := c.specOf(*set)
	if c.Format == "spec" && !c.IsStated() {
		return p.print(asSpec)
	}
	verdict, err := c.Verdict(j, *set)
	subject := report.Subject{Verdict: verdict, InFull: true}
	switch {
	case err != nil:
		return err
	case c.Format == "spec":
		return conclude(p, asSpec, subject)
	}
	return c.report(p, subject)
}

func (c *auditCmd) specOf(set source.Set) (text string) {
	if c.Invert {
		set.Invert()
	}
	if limits := set.Caveats(); limits != nil {
		text = "# Limits: " + strings.Join(limits, ", ") + ".\n"
	}
	if set.Extent != source.AllBytes {
		text += "# The source says nothing of these bytes, so they are left out:\n# " +
			byteset.Spell(byteset.Complement(set.Covers)) + "\n"
	}
	e := &spec.Entry{Name: set.ExportName(), Kind: spec.Set, Members: set.Members}
	if l, isArray := set.Layout(); isArray {
		e = &spec.Entry{Name: e.Name, Kind: spec.Table, Layout: l}
	}
	return text + spec.Format(e)
}
