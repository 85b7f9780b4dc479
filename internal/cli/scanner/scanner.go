// Package scanner does the work of percent scan: it finds the sets in files, and checks or adds their pins.
package scanner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// A Scanner turns the contents of files into results, which keep nothing of the files alive.
type Scanner struct {
	Standard *scan.Standard
	Judge    *pin.Judge
	OnlyPins bool // look for no other set
	All      bool // report every set that can be read, in tests too
	// ShowProgress keeps a line up to date until stop is called.
	ShowProgress func(line func() string) (stop func())
}

// Run scans the files. If suggests is true, it works out a pin for each set that has none.
func (s *Scanner) Run(files []scan.File, suggests bool) Result {
	work := &scan.Scan{OnlyPins: s.OnlyPins, InTests: s.All}
	setsIn, brokenIn := make([][]report.Scanned, len(files)), make([][]report.BrokenPin, len(files))
	stop := s.ShowProgress(func() string { return fmt.Sprintf("%d of %d files", work.Done.Load(), len(files)) })
	work.Run(files, func(i int, contents scan.Contents) { setsIn[i], brokenIn[i] = s.results(contents, suggests) })
	stop()
	return Result{
		files: files, read: int(work.Read.Load()),
		Sets: slices.Concat(setsIn...), Broken: slices.Concat(brokenIn...),
	}
}

// results returns a file's sets. A pinned set replaces the set that the scan found at the same place.
func (s *Scanner) results(c scan.Contents, suggests bool) (sets []report.Scanned, broken []report.BrokenPin) {
	type identity struct {
		textfile.Pos
		name string
	}
	isPinned := map[identity]bool{}
	for _, p := range c.Pins {
		set, verdict, err := s.Judge.Check(p)
		if err != nil {
			broken = append(broken, report.BrokenPin{Pos: p.Pos, Err: errors.New(strings.Clone(err.Error()))})
			continue
		}
		pinned := report.Scanned{
			Found: s.Standard.Describe(set.AsScanned()),
			Audit: &report.Subject{Verdict: verdict, InFull: true},
		}
		sets = append(sets, pinned)
		isPinned[identity{pinned.Pos, pinned.Name}] = true
	}
	unpinned := slices.DeleteFunc(c.Sets, func(set *source.Set) bool { return isPinned[identity{set.Pos, set.Name}] })
	kept, found := s.Standard.WorthALine(unpinned, s.All)
	var spots []source.Spot
	if suggests && len(kept) > 0 {
		spots = c.Source.Spots(kept)
	}
	for i, set := range kept {
		line := report.Scanned{Found: found[i]}
		if suggests {
			line.Suggestion = s.Judge.Suggest(set, found[i].Likeness, spots[i])
		}
		if line.IsNear() {
			line.Edits = s.Standard.Edits(*set, found[i].Likeness)
		}
		if line.IsEqual() {
			// It fails only if --grammar has taken the rule away, and then there is nothing to compare with.
			line.AlsoExtra, line.AlsoMissing, _ = s.Judge.Differences(*set, found[i].Likeness)
		}
		sets = append(sets, line)
	}
	slices.SortStableFunc(sets, func(a, b report.Scanned) int { return a.Pos.Compare(b.Pos) })
	return sets, broken
}
