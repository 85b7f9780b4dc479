package pin

import (
	"cmp"
	"errors"
	"go/format"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// An Insertion is the result of adding pins to the text of a file.
type Insertion struct {
	Text  string
	Added int
	// WhyNot has, for each pin that was asked for, the reason why it was left out, or "".
	WhyNot []string
}

// Insert adds suggested pins to the text of a file, which may have any line ends. It adds only those that
// hold a whole set, that allow no difference, and that it has found to be safe: the file's code is unchanged,
// its first comments stay where they are, each added pin holds, and a Go file that was formatted by gofmt still is.
func (j *Judge) Insert(path, text string, pins []Suggestion) Insertion {
	in := inserter{
		judge:    j,
		path:     path,
		lines:    wholeLine.FindAllString(text, -1),
		lineEnd:  cmp.Or(lineEnd.FindString(text), "\n"),
		original: source.Parse(path, textfile.WithoutCR(text)),
		pins:     pins,
		whyNot:   make([]string, len(pins)),
		trials:   max(fewestTrials, bytesOfTrials/(1+len(text))),
	}
	in.isGofmted = isGofmted(path, in.original.Text)
	var wanted []int
	for i, pin := range pins {
		switch {
		case pin.Pin == "":
			in.whyNot[i] = pin.WhyNone
		case pin.allows: // the difference may be a bug, and a pin would then fail on its fix
			in.whyNot[i] = "it differs from its rule: fix it or, if that is intended, see percent scan --suggest"
		case !pin.isWhole:
			in.whyNot[i] = "a pin would hold only a part of the code here: see percent scan --suggest"
		default:
			wanted = append(wanted, i)
		}
	}
	in.add(wanted)
	text, _ = in.with(in.added)
	return Insertion{Text: text, Added: len(in.added), WhyNot: in.whyNot}
}

// Each trial reads the whole file, so these keep the time linear in a file with many unsafe places.
const fewestTrials, bytesOfTrials = 16, 32 << 20

var (
	wholeLine = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n|$)`)
	lineEnd   = regexp.MustCompile(`\r\n|\r|\n`)
)

// An inserter tries pins on one file. It refers to each pin by its index.
type inserter struct {
	judge     *Judge
	path      string
	lines     []string // each with its line end
	lineEnd   string   // for a pin above a last line that has none
	original  *source.File
	isGofmted bool
	pins      []Suggestion

	added  []int
	whyNot []string
	trials int // how many are left
}

// add tries the pins together, and then each half of them if any is unsafe.
func (in *inserter) add(pins []int) {
	if len(pins) == 0 {
		return
	}
	all := slices.Concat(in.added, pins)
	switch err := in.try(all); {
	case err == nil:
		in.added = all
	case len(pins) == 1:
		in.whyNot[pins[0]] = err.Error()
	default:
		in.add(pins[:len(pins)/2])
		in.add(pins[len(pins)/2:])
	}
}

// try returns why the file would be unsafe with these pins, or nil.
func (in *inserter) try(pins []int) error {
	if in.trials == 0 {
		return errors.New("too many places in its file are unsafe to try them all: see percent scan --suggest")
	}
	in.trials--
	text, isAdded := in.with(pins)
	edited := source.Parse(in.path, textfile.WithoutCR(text))
	switch {
	case len(text) > source.MaxSize:
		return errors.New("its file would become too large to scan")
	case !edited.HasSameCode(in.original):
		return errors.New("a comment there would change the code")
	case !edited.KeepsFirstComments(in.original):
		return errors.New("it would move a comment in the file's first two lines")
	case in.isGofmted && !isGofmted(in.path, edited.Text):
		return errors.New("gofmt would change the lines around a comment there: see percent scan --suggest")
	}
	holding := 0
	for _, pin := range edited.Pins() {
		if isAdded[pin.Pos.Line] {
			if _, verdict, err := in.judge.Check(pin); err == nil && verdict.OK() {
				holding++
			}
		}
	}
	if holding < len(pins) {
		return errors.New("a pin there would not hold: see percent scan --suggest")
	}
	return nil
}

// with returns the file's text with the given pins, and the numbers of the lines that it added.
func (in *inserter) with(pins []int) (text string, isAdded map[int]bool) {
	above := map[int][]Suggestion{}
	for _, i := range pins {
		above[in.pins[i].Line-1] = append(above[in.pins[i].Line-1], in.pins[i])
	}
	var lines []string
	isAdded = map[int]bool{}
	for i, line := range in.lines {
		for _, added := range linesOf(above[i]) {
			lines = append(lines, added+cmp.Or(lineEnd.FindString(line), in.lineEnd))
			isAdded[len(lines)] = true
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ""), isAdded
}

// linesOf returns the lines to insert for the pins that go above one line.
func linesOf(pins []Suggestion) (lines []string) {
	for i, pin := range pins {
		if i == 0 && pin.before != "" {
			lines = append(lines, pin.indentation+pin.before)
		}
		lines = append(lines, pin.indentation+pin.Pin)
		if i == len(pins)-1 && pin.after != "" {
			lines = append(lines, pin.indentation+pin.after)
		}
	}
	return lines
}

// isGofmted reports whether a text with LF line ends is a Go file that gofmt would leave alone.
func isGofmted(path, text string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".go") {
		return false
	}
	formatted, err := format.Source([]byte(text))
	return err == nil && string(formatted) == text
}
