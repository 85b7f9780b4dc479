package scanner

import (
	"slices"

	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/internal/scan"
)

// AddPins writes a pin above each set that equals a rule and has none: in all the files, or in none.
func (s *Scanner) AddPins(files []scan.File, tell func(line string)) error {
	pinsIn, count := map[string][]pin.Suggestion{}, 0
	for _, set := range s.Run(slices.Clone(files), true).Sets {
		switch {
		case set.IsEqual() && set.Pin == "":
			tell(set.Pos.String() + ": no pin: " + set.WhyNone)
		case set.IsEqual():
			pinsIn[set.Pos.File] = append(pinsIn[set.Pos.File], set.Suggestion)
			count++
		}
	}
	var targets []*disk.Target
	for name, pins := range pinsIn {
		t, err := disk.Edit(name, func(text string) string { return pin.Insert(text, pins) })
		if err != nil {
			return err
		}
		targets = append(targets, t)
	}
	if err := disk.Write(targets...); err != nil {
		return err
	}
	tell("added " + counted(count, "pin") + " to " + counted(len(targets), "file"))
	return nil
}
