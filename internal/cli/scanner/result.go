package scanner

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/scan"
)

// A Result is all that one scan has found.
type Result struct {
	files  []scan.File
	read   int // how many of them are source code that was searched
	Sets   []report.Scanned
	Broken []report.BrokenPin
}

// Errors returns an error for what could not be checked, and one for the pins that fail. Either may be nil.
func (r Result) Errors() (unchecked, failing error) {
	var errs []error
	for _, file := range r.files {
		if file.Err != nil {
			errs = append(errs, fmt.Errorf("%w: it may hold pins, so make it readable or give --exclude", file.Err))
		}
	}
	for _, pin := range r.Broken {
		errs = append(errs, pin.Pos.Errorf("cannot check the pin: %w", pin.Err))
	}
	var failed []string
	for _, s := range report.Failing(r.Sets) {
		failed = append(failed, fmt.Sprintf("%s:%d", s.Pos.File, s.Pos.Line))
	}
	if failed != nil {
		failing = errors.New("pinned sets fail at " + strings.Join(failed, ", "))
	}
	return errors.Join(errs...), failing
}

// Counts returns a summary, so that a clean scan can be told from a scan that read nothing.
func (r Result) Counts() string {
	var equal, near, pinned int
	for _, s := range r.Sets {
		switch {
		case s.IsEqual():
			equal++
		case s.IsNear():
			near++
		case s.Audit != nil:
			pinned++
		}
	}
	return fmt.Sprintf("read %s; sets: %d equal to a rule, %d near one, %d pinned",
		counted(r.read, "file"), equal, near, pinned)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// firstOf lists up to most items.
func firstOf(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], "…")
	}
	return strings.Join(items, ", ")
}

// WhereItDidNotLook says which files were skipped, for a scan that found no pin at all.
func (r Result) WhereItDidNotLook(leftOut []string) string {
	const mostPaths = 10
	places := slices.Concat([]string{"prose such as *.md"}, leftOut)
	return fmt.Sprintf("found no pin in %s of source code, and did not look in %s; a link, a hidden folder, "+
		"vendor or node_modules is read only if it is named", counted(r.read, "file"), firstOf(places, mostPaths))
}

// PassedOver counts the skipped files by reason. It returns "" if none was skipped.
func (r Result) PassedOver() string {
	paths, total := map[scan.Reason][]string{}, 0
	for _, file := range r.files {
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
		counts = append(counts, fmt.Sprintf("%d %s (%s)", len(paths[reason]), reason, firstOf(paths[reason], 1)))
	}
	return fmt.Sprintf("passed over %d of %d files: %s", total, len(r.files), strings.Join(counts, "; "))
}
