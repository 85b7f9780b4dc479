package source

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// A Spot is where a pin would go that holds some set, and what it must say to reach that set.
type Spot struct {
	Line int // above which it goes
	Options
	Set *Set  // as the pin would hold it
	Err error // why no pin can hold the set
}

var generatedMark = regexp.MustCompile(`DO NOT EDIT|@generated`)

// Spots returns a spot for each of the sets that [File.Sets] gave.
func (f *File) Spots(sets []*Set) []Spot {
	lines := make([]syntax.Line, len(sets))
	for i, s := range sets {
		if first := f.firstOfLine(s.candidate); i > 0 && first == lines[i-1].From {
			lines[i] = lines[i-1]
		} else if first > 0 {
			lines[i] = f.LineAt(first)
		}
	}
	finder := f.newFinder(lines...)
	isGenerated := generatedMark.MatchString(f.Text[:f.Offset(1)])
	spots := make([]Spot, len(sets))
	for i, s := range sets {
		spots[i].Err = errors.New("its file is generated, so a pin would not last")
		if !isGenerated {
			spots[i] = finder.spot(lines[i], s)
		}
	}
	return spots
}

// firstOfLine returns the nearest token before c, or before its definition, above which a comment can stand.
// It returns 0 if no such token is near.
func (f *File) firstOfLine(c *candidate) int {
	from := c.start
	if d := f.definitionOf(c); d != nil {
		from = d.Head.From
	}
	for i := from; i > max(0, from-syntax.MaxHeight); i-- {
		mayFollowMarkup := f.Is(i, "{") || f.Kind(i) == token.Opaque
		if f.IsFirstOnLine(i) && !mayFollowMarkup {
			return i
		}
	}
	return 0
}

// spot tries the options in turn. It starts with the options that limit a verdict least.
func (f *finder) spot(l syntax.Line, s *Set) Spot {
	if l.From == 0 {
		return Spot{Err: errors.New("no line starts near it")}
	}
	isIt := func(other *Set) bool {
		return other.offset == s.offset && (s.table != nil || other.Members == s.Members)
	}
	nth := slices.IndexFunc(f.written(l, true), isIt) + 1
	refused := errors.New("a pin above its line would hold another set")
	mayBeWritten := false // then the literal says little, and a pin on it as written would mislead
	for _, o := range []Options{{}, {AsWritten: true}, {Nth: nth}, {Nth: nth, AsWritten: true}} {
		if o.AsWritten && mayBeWritten {
			continue
		}
		found, err := f.onLine(l, o)
		if err == nil && isIt(found) {
			return Spot{Line: f.pos(f.Offset(l.From)).Line, Options: o, Set: found}
		}
		if r := new(refusal); errors.As(err, &r) {
			refused = fmt.Errorf("%w: %s", r.cause, testVectors)
			mayBeWritten = mayBeWritten || r.next == mayChange
		}
	}
	return Spot{Err: refused}
}
