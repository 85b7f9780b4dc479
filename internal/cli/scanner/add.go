package scanner

import (
	"errors"
	"slices"

	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// AddPins writes a pin above each set that equals a rule and has none: in all the files, or in none. It
// prints why a set gets no pin, and then how many were added.
func (s *Scanner) AddPins(files []scan.File, tell func(line string)) error {
	found := s.Run(slices.Clone(files), false)
	if unchecked, _ := found.Errors(); unchecked != nil {
		return errors.Join(unchecked, errors.New("added no pins, because of the errors above"))
	}
	hasEqualSet := map[string]bool{}
	for _, set := range found.Sets {
		hasEqualSet[set.Pos.File] = hasEqualSet[set.Pos.File] || set.IsEqual()
	}
	var edits []*disk.Edit
	count := 0
	for _, file := range files {
		if !hasEqualSet[file.Path] || file.LooksLikeTest() {
			continue
		}
		// The pins come from the very bytes that the edit will replace, and not from the scan above.
		edit, err := disk.StartEdit(file.Path, source.MaxSize)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(edits, edit.IsSameFile) {
			continue
		}
		insertion, err := s.pinsFor(file.Path, edit.Text, tell)
		if err != nil {
			return err
		}
		if insertion.Added > 0 {
			edit.Text = insertion.Text
			edits, count = append(edits, edit), count+insertion.Added
		}
	}
	if err := disk.Apply(edits); err != nil {
		return err
	}
	tell("added " + counted(count, "pin") + " to " + counted(len(edits), "file"))
	return nil
}

// pinsFor returns the text of a file with its pins, and prints why a set gets none.
func (s *Scanner) pinsFor(path, text string, tell func(line string)) (pin.Insertion, error) {
	file := source.Parse(path, textfile.WithoutCR(text))
	all, err := file.Sets()
	if err != nil && !errors.Is(err, source.ErrTooManySteps) {
		return pin.Insertion{}, err
	}
	all = slices.DeleteFunc(all, func(set *source.Set) bool { return set.IsInTest })
	sets, _ := s.results(scan.Contents{Source: file, Sets: all, Pins: file.Pins()}, true)
	sets = slices.DeleteFunc(sets, func(set report.Scanned) bool { return !set.IsEqual() })
	pins := make([]pin.Suggestion, len(sets))
	for i, set := range sets {
		pins[i] = set.Suggestion
	}
	insertion := s.Judge.Insert(path, text, pins)
	for i, reason := range insertion.WhyNot {
		if reason != "" {
			tell(sets[i].Pos.String() + ": no pin: " + reason)
		}
	}
	return insertion, nil
}
