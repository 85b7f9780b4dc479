package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

type scanCmd struct {
	Path    []string `arg:"" optional:"" type:"texts" help:"Files and folders. Default: the working folder."`
	All     bool     `xor:"all" help:"Print every set that can be read, in tests too."`
	Suggest bool     `xor:"suggest" help:"Under each set, print the comment that pins it as it is."`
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

A comment pins the set on the next line to a claim, with the flags of percent audit:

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
	// Little outlives a file, so at the default rate the collector would run for every few.
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(scanMemory))
	if c.AddPins {
		if err := s.addPins(p, tree.Files); err != nil {
			return err
		}
	}
	r := s.run(p, tree.Files, c.Suggest)
	verdict := r.verdict()
	text, err := c.format(r.sets, r.broken, verdict == nil)
	if err == nil {
		err = p.print(text)
	}
	if err != nil && !isClosedPipe(err) { // a reader that has gone does not make a failed pin pass
		return err
	}
	p.tell(r.passedOver())
	if !c.Pins {
		p.lastLine = r.counts()
		return verdict
	}
	pins := len(r.sets) + len(r.broken)
	if pins == 0 {
		p.tell(r.whereItDidNotLook(tree.LeftOut))
	}
	p.tell(fmt.Sprintf("%d of %d pins hold", len(r.sets)-len(report.Failing(r.sets)), pins))
	return verdict
}

// run scans some files. With suggests, it works out a pin for each set that has none.
func (s *scanner) run(p *process, files []scan.File, suggests bool) scanResult {
	work := &scan.Scan{OnlyPins: s.Pins, InTests: s.All}
	setsIn, brokenIn := make([][]report.Scanned, len(files)), make([][]report.BrokenPin, len(files))
	stop := p.showProgress(func() string { return fmt.Sprintf("%d of %d files", work.Done.Load(), len(files)) })
	work.Run(files, func(i int, contents scan.Contents) { setsIn[i], brokenIn[i] = s.results(contents, suggests) })
	stop()
	return scanResult{files, int(work.Read.Load()), slices.Concat(setsIn...), slices.Concat(brokenIn...)}
}

func (c *scanCmd) format(sets []report.Scanned, broken []report.BrokenPin, ok bool) (string, error) {
	switch c.Format {
	case "json":
		return report.ScanJSON(sets, ok), nil
	case "sarif":
		here, err := os.Getwd()
		return report.SARIF(sets, broken, here), err
	}
	if c.Pins {
		sets = report.Failing(sets)
	}
	return report.ScanText(sets), nil
}

// A scanner turns a file's contents into results, which keep nothing of the file alive.
type scanner struct {
	*scanCmd
	standard *scan.Standard
	judge    judge
	judging  sync.Mutex
}

func (c *scanCmd) newScanner(p *process) (*scanner, error) {
	s, err := p.scope(cmp.Or(c.Spec, localSpec()))
	if err != nil {
		return nil, err
	}
	j, err := c.judge(s)
	if err != nil {
		return nil, err
	}
	standard, err := scan.NewStandard(p.standard)
	return &scanner{scanCmd: c, standard: standard, judge: j}, err
}

// results returns a file's sets, in which a pinned one stands for what was found at its place.
func (s *scanner) results(c scan.Contents, suggests bool) (sets []report.Scanned, broken []report.BrokenPin) {
	type identity struct {
		textfile.Pos
		name string
	}
	isPinned := map[identity]bool{}
	for _, pin := range c.Pins {
		pinned, err := s.checkPin(pin)
		if err != nil {
			broken = append(broken, report.BrokenPin{Pos: pin.Pos, Err: errors.New(strings.Clone(err.Error()))})
			continue
		}
		sets = append(sets, pinned)
		isPinned[identity{pinned.Pos, pinned.Name}] = true
	}
	unpinned := slices.DeleteFunc(c.Sets, func(set *source.Set) bool { return isPinned[identity{set.Pos, set.Name}] })
	kept, found := s.standard.WorthALine(unpinned, s.All)
	var spots []source.Spot
	if suggests && len(kept) > 0 {
		spots = c.Source.Spots(kept)
	}
	for i, set := range kept {
		line := report.Scanned{Found: found[i]}
		if suggests {
			line.Suggestion = s.suggest(set, found[i].Likeness, spots[i], c.Source.Lang.BeforeDirective())
		}
		if line.IsNear() {
			line.Edits = found[i].Edits(*set)
		}
		sets = append(sets, line)
	}
	slices.SortStableFunc(sets, func(a, b report.Scanned) int { return a.Pos.Compare(b.Pos) })
	return sets, broken
}
