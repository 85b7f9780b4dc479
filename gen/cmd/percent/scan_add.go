package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
)

// addPins writes a pin above each set that equals a rule and has none: in all the files, or in none.
func (s *scanner) addPins(p *process, files []scan.File) error {
	pinsIn, count := map[string][]report.Suggestion{}, 0
	for _, set := range s.run(p, slices.Clone(files), true).sets {
		switch {
		case set.IsEqual() && set.Pin == "":
			p.tell(set.Pos.Errorf("no pin: %s", set.WhyNone).Error())
		case set.IsEqual():
			pinsIn[set.Pos.File] = append(pinsIn[set.Pos.File], set.Suggestion)
			count++
		}
	}
	var targets []*disk.Target
	for name, pins := range pinsIn {
		t, err := disk.Edit(name, func(text string) string { return withPins(text, pins) })
		if err != nil {
			return err
		}
		targets = append(targets, t)
	}
	if err := disk.Write(targets...); err != nil {
		return err
	}
	p.tell("added " + counted(count, "pin") + " to " + counted(len(targets), "file"))
	return nil
}

var (
	wholeLine = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n|$)`)
	lineEnd   = regexp.MustCompile(`\r\n|\r|\n`)
	// speaksOfNextLine matches another tool's comment that must stay just above its line.
	speaksOfNextLine = regexp.MustCompile(
		`(?i)^\s*(?://|#).*(?:next-?line|disable[:-]next|-ignore|@ts-expect|noinspection)`)
)

// withPins puts each pin above its line, with the indentation and the line end of that line.
func withPins(text string, pins []report.Suggestion) string {
	lines := wholeLine.FindAllString(text, -1)
	above := make([]string, len(lines))
	usualEnd := cmp.Or(lineEnd.FindString(text), "\n")
	for _, pin := range pins {
		i := min(pin.Line, len(lines)) - 1
		indentation := lines[i][:len(lines[i])-len(strings.TrimLeft(lines[i], " \t"))]
		end := cmp.Or(lineEnd.FindString(lines[i]), usualEnd)
		for i > 0 && speaksOfNextLine.MatchString(lines[i-1]) {
			i--
		}
		followsDoc := i > 0 && above[i] == "" && indentation == "" && strings.HasPrefix(lines[i-1], "// ")
		if followsDoc && strings.HasPrefix(pin.Pin, "//"+source.Marker) { // gofmt wants a line between the two
			above[i] = "//" + end
		}
		above[i] += indentation + pin.Pin + end
	}
	var b strings.Builder
	for i, line := range lines {
		b.WriteString(above[i] + line)
	}
	return b.String()
}
