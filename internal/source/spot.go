package source

import (
	"cmp"
	"errors"
	"slices"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// A Spot is where a pin would go that holds some set, and what it must say to reach that set.
type Spot struct {
	Line int // above which it goes
	Options
	Err error // why there is none
}

// Spots returns one for each of some sets that [File.Sets] gave.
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
	spots := make([]Spot, len(sets))
	for i, s := range sets {
		spots[i] = finder.spot(lines[i], s)
	}
	return spots
}

// firstOfLine returns the nearest token before c, or before its definition, above which a comment can stand. It may be 0.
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

// spot tries the options in turn, the ones that limit a verdict least first.
func (f *finder) spot(l syntax.Line, s *Set) Spot {
	if l.From == 0 {
		return Spot{Err: errors.New("no line starts near it")}
	}
	isIt := func(other *Set) bool {
		return other.offset == s.offset && (s.table != nil || other.Members == s.Members)
	}
	nth := slices.IndexFunc(f.written(l, true), isIt) + 1
	var refused error
	for _, o := range []Options{{}, {AsWritten: true}, {Nth: nth}, {Nth: nth, AsWritten: true}} {
		found, err := f.onLine(l, o)
		if err == nil && isIt(found) {
			return Spot{Line: f.pos(f.Offset(l.From)).Line, Options: o}
		}
		if r := new(refusal); errors.As(err, &r) {
			refused = r.cause
		}
	}
	return Spot{Err: cmp.Or(refused, errors.New("a pin above its line would hold another set"))}
}
