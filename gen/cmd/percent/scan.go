package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/gen/cmd/percent/internal/report"
	"github.com/percent/percent/gen/cmd/percent/internal/scan"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
)

type scanCmd struct {
	Path    []string `arg:"" optional:"" type:"texts" help:"Files and folders. Default: the working folder."`
	All     bool     `xor:"all" help:"Print every set that can be read, in tests too, and not only those like a standard one."`
	Suggest bool     `xor:"suggest" help:"Under each set, print the comment that pins it as it is."`
	Pins    bool     `xor:"all,suggest" help:"Only check the pins, and print those that fail."`
	Exclude []string `sep:"none" placeholder:"GLOB" help:"Leave out the files and folders whose name or path matches."`
	Spec    string   `placeholder:"FILE" help:"For the pins: look names and contexts up in this spec first. Default: percent.toml, if there is one."`
	grammarFlags
	Format string `default:"text" enum:"text,json,sarif" placeholder:"F" help:"text, json or sarif."`
}

func (*scanCmd) Help() string {
	return "Example:\n\n  percent scan\n\nA comment pins the set on the next line to a claim, with the flags of percent audit:\n\n" +
		"  // percent:audit --rule rfc9110:tchar"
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
	files, err := scan.List(c.Path, c.Exclude)
	if err != nil {
		return err
	}
	// Little outlives a file, so at the default rate the collector would run for every few.
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(scanMemory))
	work := &scan.Scan{OnlyPins: c.Pins, InTests: c.All}
	setsIn, brokenIn := make([][]report.Scanned, len(files)), make([][]report.BrokenPin, len(files))
	stop := p.showProgress(func() string { return fmt.Sprintf("%d of %d files", work.Done.Load(), len(files)) })
	work.Run(files, func(i int, contents scan.Contents) { setsIn[i], brokenIn[i] = s.results(contents) })
	stop()

	sets, broken := slices.Concat(setsIn...), slices.Concat(brokenIn...)
	verdict := verdictOn(sets, broken)
	text, err := c.format(sets, broken, verdict == nil)
	if err == nil {
		err = p.print(text)
	}
	if err != nil && !isClosedPipe(err) { // a reader that has gone does not make a failed pin pass
		return err
	}
	p.tell(passedOver(files))
	if c.Pins {
		p.tell(fmt.Sprintf("%d of %d pins hold", len(sets)-len(report.Failing(sets)), len(sets)+len(broken)))
	}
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
func (s *scanner) results(c scan.Contents) (sets []report.Scanned, broken []report.BrokenPin) {
	type identity struct {
		spec.Pos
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
	if s.Suggest && len(kept) > 0 {
		spots = c.Source.Spots(kept)
	}
	for i, set := range kept {
		line := report.Scanned{Found: found[i]}
		if s.Suggest {
			line.Suggestion = s.suggest(set, found[i].Likeness, spots[i], c.Source.Lang.LineComment())
		}
		sets = append(sets, line)
	}
	slices.SortStableFunc(sets, func(a, b report.Scanned) int { return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column) })
	return sets, broken
}

func verdictOn(sets []report.Scanned, broken []report.BrokenPin) error {
	var errs []error
	for _, pin := range broken {
		errs = append(errs, pin.Pos.Errorf("cannot check the pin: %w", pin.Err))
	}
	var failed []string
	for _, s := range report.Failing(sets) {
		failed = append(failed, fmt.Sprintf("%s:%d", s.Pos.File, s.Pos.Line))
	}
	if failed == nil {
		return errors.Join(errs...)
	}
	failure := errors.New("pinned sets fail at " + strings.Join(failed, ", "))
	if errs == nil {
		return wanting{failure}
	}
	return errors.Join(append(errs, failure)...)
}

// passedOver counts the files that were, by reason. It is "" if there is none.
func passedOver(files []scan.File) string {
	paths, total := map[scan.Reason][]string{}, 0
	for _, file := range files {
		if file.PassedOver != "" {
			paths[file.PassedOver] = append(paths[file.PassedOver], file.Path)
			total++
		}
	}
	if total == 0 {
		return ""
	}
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(paths)) {
		example := paths[reason][0]
		if len(paths[reason]) > 1 {
			example += ", …"
		}
		counts = append(counts, fmt.Sprintf("%d %s (%s)", len(paths[reason]), reason, example))
	}
	return fmt.Sprintf("passed over %d of %d files: %s", total, len(files), strings.Join(counts, "; "))
}
