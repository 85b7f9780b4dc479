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

	"github.com/alecthomas/kong"

	"github.com/percent/percent/gen/cmd/percent/internal/report"
	"github.com/percent/percent/gen/cmd/percent/internal/scan"
	"github.com/percent/percent/internal/source"
)

type scanCmd struct {
	Path []string `arg:"" optional:"" type:"texts" help:"Files and folders. Default: the working folder."`
	All  bool     `help:"Print every set that can be read, and not only those like a standard one."`
	Spec string   `placeholder:"FILE" help:"For the pins: look names and contexts up in this spec first."`
	grammarFlags
	Format string `default:"text" enum:"text,json,sarif" placeholder:"F" help:"text, json or sarif."`
}

func (*scanCmd) Help() string {
	return "Example:\n\n  percent scan\n\nA comment pins the set after it to a claim, with the flags of percent audit:\n\n" +
		"  // percent:audit --rule rfc9110:tchar"
}

func (c *scanCmd) Run(p *process) error {
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	j, err := c.judge(s)
	if err != nil {
		return err
	}
	if c.Path == nil {
		c.Path = []string{"."}
	}
	files, err := scan.List(c.Path)
	if err != nil {
		return err
	}
	// Little outlives a file, so at the default rate the collector would run for every few.
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	work := &scan.Scan{Standard: scan.NewStandard(p.standard), All: c.All}
	stop := p.showProgress(func() string { return fmt.Sprintf("%d of %d files", work.Done.Load(), len(files)) })
	work.Run(files)
	stop()

	var sets []report.Scanned
	var broken []report.BrokenPin
	for _, file := range files {
		inFile, brokenInFile := withPins(file, j, work.Standard)
		sets = append(sets, inFile...)
		broken = append(broken, brokenInFile...)
	}
	verdict := verdictOn(sets, broken)
	text, err := c.format(sets, broken, verdict == nil)
	if err == nil {
		err = p.print(text)
	}
	if err != nil && !isClosedPipe(err) { // a reader that has gone does not make a failed pin pass
		return err
	}
	p.tell(passedOver(files))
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
	return report.ScanText(sets), nil
}

// withPins returns a file's sets, in which a pinned one stands for what was found at its place.
func withPins(file scan.File, j judge, standard *scan.Standard) (sets []report.Scanned, broken []report.BrokenPin) {
	type identity struct {
		line, column int
		name         string
	}
	isPinned := map[identity]bool{}
	for _, pin := range file.Pins {
		s, err := checkPin(pin, j, standard)
		if err != nil {
			broken = append(broken, report.BrokenPin{Pos: pin.Pos, Err: err})
			continue
		}
		sets = append(sets, s)
		isPinned[identity{s.Pos.Line, s.Pos.Column, s.Name}] = true
	}
	for _, found := range file.Found {
		if !isPinned[identity{found.Pos.Line, found.Pos.Column, found.Name}] {
			sets = append(sets, report.Scanned{Found: found})
		}
	}
	slices.SortStableFunc(sets, func(a, b report.Scanned) int { return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column) })
	return sets, broken
}

func checkPin(pin source.Pin, j judge, standard *scan.Standard) (report.Scanned, error) {
	if pin.Err != nil {
		return report.Scanned{}, pin.Err
	}
	var flags claimFlags
	parser, err := kong.New(&flags, kong.NoDefaultHelp(), kong.Vars{"contexts": ""})
	if err != nil {
		return report.Scanned{}, err
	}
	ctx, err := parser.Parse(pin.Flags)
	if err == nil {
		err = refuseRepeats(ctx)
	}
	if err != nil {
		return report.Scanned{}, fmt.Errorf("%w (a pin takes --rule, --within, --context, --allow, --mask, --invert and --as-written)", err)
	}
	set, err := pin.Set(flags.AsWritten)
	if err == nil && flags.Mask != "" {
		err = set.Choose(flags.Mask)
	}
	if err != nil {
		return report.Scanned{}, err
	}
	found := standard.Describe(set.AsScanned())
	if flags.Invert {
		set.Invert()
	}
	subject, err := flags.verdict(j, set)
	return report.Scanned{Found: found, Audit: &subject}, err
}

func verdictOn(sets []report.Scanned, broken []report.BrokenPin) error {
	var errs []error
	for _, pin := range broken {
		errs = append(errs, pin.Pos.Errorf("cannot check the pin: %w", pin.Err))
	}
	var failed []string
	for _, s := range sets {
		if s.Audit != nil && !s.Audit.OK() {
			failed = append(failed, fmt.Sprintf("%s:%d", s.Pos.File, s.Pos.Line))
		}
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
