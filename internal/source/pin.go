package source

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/internal/textfile"
)

// maxPins bounds the pins of one file, and so the memory that their verdicts take.
const maxPins = 10_000

// A Pin is a comment that states a claim about the set on the next line of code.
type Pin struct {
	Pos   textfile.Pos
	Flags string
	Err   error // why it is not a pin that can be checked

	finder *finder
	line   syntax.Line
}

// Pins returns a pin for each marker in a comment. It also returns one for a marker elsewhere that is sure
// to be meant as a pin, unless that marker is in a string of one line.
func (f *File) Pins() (pins []Pin) {
	var lines []syntax.Line
	for _, m := range markersIn(f.Text) {
		next := f.At(m.From)
		isInString := m.line.From <= f.Offset(next) && f.Offset(next) < m.From && f.EndOffset(next) <= m.line.To
		if _, isInComment := f.Comments.Around(m.From); isInString || !isInComment && !m.isSure {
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

var (
	// wrappedFlags matches a line that continues the flags of the pin above it.
	wrappedFlags = regexp.MustCompile(`^\n[ \t/*#!]*--[a-z]`)
	// commentStart matches all that may come before a marker in the first line of its comment.
	// commentMargin does the same for a later line.
	commentStart  = regexp.MustCompile(`^(?://[/!]?|#|/\*[*!]?)[ \t]*$`)
	commentMargin = regexp.MustCompile(`^[ \t]*\*?[ \t]*$`)
	// codeInComment matches a line of a block comment that has no margin of stars, and so may be code that
	// is commented out.
	codeInComment = regexp.MustCompile(`\n[ \t]*[^*\s]`)
	oddBlank      = regexp.MustCompile(`[^\P{Z} ]|\p{Cf}`)
)

// flagsOf returns the text after a marker, if the marker is placed as a pin must be. next is the token after it.
func (f *File) flagsOf(m marker, next int) (string, error) {
	comment, isInComment := f.Comments.Around(m.From)
	if !isInComment {
		return "", errors.New("it is not in a comment: move it to one, or put the string that contains it on one line")
	}
	start, end := max(comment.From, m.line.From), min(comment.To, m.line.To)
	before, written, flags := f.Text[start:m.From], f.Text[m.From:m.To], f.Text[m.To:end]
	startsComment := start == comment.From && commentStart.MatchString(before)
	startsLaterLine := start > comment.From && commentMargin.MatchString(before)
	isAfterCode := next > 1 && f.EndOffset(next-1) > m.line.From
	isBeforeCode := strings.TrimLeft(f.Text[end:m.line.To], " \t") != ""
	switch {
	case isAfterCode || isBeforeCode:
		return "", errors.New("it shares its line: give it one of its own, above the set")
	case !startsComment && !startsLaterLine && !oddBlank.MatchString(before):
		return "", errors.New("it follows other words, or is commented out: " +
			"start a comment of its own with it, or delete it")
	case oddBlank.MatchString(f.Text[start:end]):
		return "", fmt.Errorf("it has the blank %+q: write a plain space", oddBlank.FindString(f.Text[start:end]))
	case written != Marker:
		return "", fmt.Errorf("%.40q is misspelt: write %s", written, Marker)
	case wrappedFlags.MatchString(f.Text[m.line.To:]):
		return "", errors.New("its flags continue on the next line: put them all on this one")
	case codeInComment.MatchString(f.Text[end:min(comment.To, end+token.MaxText)]):
		return "", errors.New("its comment continues, and may contain its set: " +
			"end the comment on this line, or delete the pin")
	}
	if strings.HasPrefix(f.Text[comment.From:], "/*") {
		flags = strings.TrimSuffix(flags, "*/")
	}
	return strings.Clone(flags), nil
}

// Set returns the set that the pin holds.
func (p Pin) Set(o Options) (*Set, error) {
	if p.finder.Kind(p.line.From) == token.End {
		return nil, errors.New("no set follows it: put it just above one")
	}
	s, err := p.finder.onLine(p.line, o)
	if r := new(refusal); errors.As(err, &r) && r.next == otherWays {
		return nil, &refusal{file: r.file, offset: r.offset, cause: r.cause, next: movePin}
	}
	return s, err
}
