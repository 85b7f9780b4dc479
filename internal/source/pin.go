package source

import (
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strings"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/spec"
)

// maxPins bounds those of one file, and so the memory that their verdicts take.
const maxPins = 10_000

// A Pin is a comment that holds the next line of code to a claim.
type Pin struct {
	Pos   spec.Pos
	Flags string
	Err   error // why it is no pin that can be checked

	finder *finder
	line   syntax.Line
}

// Pins returns one for each marker in the file, but for those in a string of one line.
func (f *File) Pins() (pins []Pin) {
	var lines []syntax.Line
	for _, m := range markersIn(f.Text) {
		next := f.At(m.From)
		isInString := m.line.From <= f.Offset(next) && f.Offset(next) < m.From && f.EndOffset(next) <= m.line.To
		if isInString {
			continue
		}
		pin := Pin{Pos: f.pos(m.From)}
		if len(pins) == maxPins {
			pin.Err = fmt.Errorf("its file has more than the limit of %d pins: split the file", maxPins)
			return []Pin{pin}
		}
		if pin.Flags, pin.Err = f.flagsOf(m, next); pin.Err == nil {
			if len(lines) == 0 || lines[len(lines)-1].From != next {
				lines = append(lines, f.LineAt(next))
			}
			pin.line = lines[len(lines)-1]
		}
		pins = append(pins, pin)
	}
	if lines != nil {
		shared := f.newFinder(lines...)
		for i := range pins {
			pins[i].finder = shared
		}
	}
	return pins
}

// wrappedFlags matches a next line that goes on with a pin's flags.
var wrappedFlags = regexp.MustCompile(`^\n[ \t/*#!]*--[a-z]`)

// flagsOf returns what follows a marker, if that stands as a pin must. next is the token after it.
func (f *File) flagsOf(m marker, next int) (string, error) {
	n := sort.Search(len(f.Comments), func(n int) bool { return f.Comments[n].To > m.From })
	if n == len(f.Comments) || !f.Comments[n].Holds(m.From) {
		return "", errors.New("it is in no comment: move it to one, or keep the string that has it to one line")
	}
	end := min(f.Comments[n].To, m.line.To)
	isAfterCode := next > 1 && f.EndOffset(next-1) > m.line.From
	switch written := f.Text[m.From:m.To]; {
	case written != Marker:
		return "", fmt.Errorf("%.40q is misspelt: write %s", written, Marker)
	case isAfterCode || strings.TrimLeft(f.Text[end:m.line.To], " \t") != "":
		return "", errors.New("it shares its line: give it one of its own, above the set")
	case strings.TrimLeft(f.Text[m.line.From:m.From], " \t/*#!") != "":
		return "", errors.New("it follows other words: start a comment of its own with it")
	case wrappedFlags.MatchString(f.Text[m.line.To:]):
		return "", errors.New("its flags go on in the next line: put them all on this one")
	}
	flags := f.Text[m.To:end]
	if isBlock := strings.HasPrefix(f.Text[f.Comments[n].From:], "/*"); isBlock {
		flags = strings.TrimSuffix(flags, "*/")
	}
	return strings.Clone(flags), nil
}

// Set returns the one that the pin holds.
func (p Pin) Set(o Options) (*Set, error) {
	if p.finder.Kind(p.line.From) == token.End {
		return nil, errors.New("no set follows it: put it just above one")
	}
	s, err := p.finder.onLine(p.line, o)
	if r := new(refusal); errors.As(err, &r) && r.next == otherWays {
		return nil, &refusal{r.file, r.offset, r.cause, "put the pin just above a set that percent scan --all lists, or " + testVectors}
	}
	return s, err
}
