package scan

import (
	"math"
	"slices"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
)

// A Found is a set in a file, and the standard one that is nearest to it.
type Found struct {
	Pos        spec.Pos
	Name, Form string
	Members    codec.Set
	Likeness
}

// A Likeness is how a set stands to the standard one that is nearest to it.
type Likeness struct {
	Nearest        *spec.Entry
	IsNear         bool // or the same
	IsInverted     bool // it is the set's complement that is compared
	Extra, Missing codec.Set
	Extent         string // the bytes that are compared, unless they all are
}

// IsSame reports whether the two agree on all that is compared.
func (l Likeness) IsSame() bool { return l.Extra.Union(l.Missing) == codec.Set{} }

// A Standard is the sets to compare with. docs/auditing.md states the rule.
type Standard struct {
	entries []*spec.Entry
	// everyday sets have nothing to do with URLs or HTTP. A set must be nearer to a
	// standard one than to any of them.
	everyday []codec.Set
}

// indistinct entries are near any identifier's class, or any range.
var indistinct = []string{"PHPForm", "MultipartName", "WHATWGC0Control", "GRPCMessage"}

// NewStandard takes the standard spec.
func NewStandard(standard *spec.Spec) *Standard {
	s := &Standard{everyday: []codec.Set{{}, byteset.Visible, byteset.Between(' ', '~'), byteset.ASCII}}
	// Names, paths, base64, and what a shell needs no quotes for.
	for _, marks := range []string{"", "_", "_-", "_-.", "_-./", "_-.+", "_-.:", "_-.@", "_-./:", "+/", "+/=", "_-+/=", "_-.+/", "_@%+=:,./-"} {
		s.everyday = append(s.everyday, byteset.Alphanumeric.Union(codec.SetOf(marks)))
	}
	// What a regular expression or a shell gives a meaning.
	for _, marks := range []string{`\.+*?()|[]{}^$`, `\.+*?()|[]{}^$-/`, "!\"#$&'()*;<>?[\\]`{|}~", "\"'<>&"} {
		s.everyday = append(s.everyday, codec.SetOf(marks))
	}
	for _, e := range standard.Entries {
		if !slices.Contains(indistinct, e.Name) {
			s.entries = append(s.entries, e)
		}
	}
	return s
}

// distance counts the bytes on which two sets differ. The controls are one choice,
// and so are the bytes above 0x7F.
func distance(a, b, among codec.Set) int {
	differ := byteset.Differences(a, b).Intersect(among)
	return differ.Minus(byteset.Controls).Minus(byteset.High).Len() + min(1, differ.Intersect(byteset.Controls).Len()) + min(1, differ.Intersect(byteset.High).Len())
}

// A set may differ by one byte for so many marks of punctuation, up to a bound.
const marksForEachStep, farthest = 3, 3

// reach is how far a set may be from e and still be near. The more punctuation e
// takes to spell, as members or as exceptions, the less a likeness is chance.
func reach(e *spec.Entry) int {
	marks := min(e.Members.Intersect(byteset.Punctuation).Len(), byteset.Punctuation.Minus(e.Members).Len())
	return min(farthest, (marks+marksForEachStep-1)/marksForEachStep)
}

// Describe finds the standard set that is nearest to a set or to its complement.
func (s *Standard) Describe(set *source.Set) Found {
	best, least := s.nearest(set.Members, set.Covers, set.Extent)
	// Code with a list of marks tests for letters, digits and controls in some other way.
	if set.Members.Minus(byteset.Punctuation).Minus(codec.SetOf(" \t\r\n")) == (codec.Set{}) && set.Form != "array" {
		marks, d := s.nearest(set.Members, byteset.Punctuation.Union(set.Members), "punctuation")
		if marks.IsNear && (!best.IsNear || d+1 < least) {
			best, least = marks, d
		}
		// A few marks are near some set by chance.
		best.IsNear = best.IsNear && marksForEachStep*least < set.Members.Len()
	}
	return Found{Pos: set.Pos, Name: set.Name, Form: set.Form, Members: set.Members, Likeness: best}
}

func (s *Standard) nearest(members, among codec.Set, extent string) (best Likeness, least int) {
	least, toEveryday := math.MaxInt, math.MaxInt
	for _, isInverted := range []bool{false, true} {
		compared := members
		if isInverted {
			compared = among.Minus(members)
		}
		for _, e := range s.entries {
			if d := distance(compared, e.Members, among); d < least {
				least = d
				best = Likeness{
					Nearest: e, IsInverted: isInverted, Extent: extent,
					Extra: compared.Minus(e.Members), Missing: e.Members.Intersect(among).Minus(compared),
				}
			}
		}
		for _, everyday := range s.everyday {
			toEveryday = min(toEveryday, distance(compared, everyday, among.Minus(byteset.Controls).Minus(byteset.High)))
		}
	}
	best.IsNear = least <= reach(best.Nearest) && least < toEveryday
	return best, least
}

// WorthALine returns the sets to report, and what each is like. A table with one flag
// that is like a standard set is about such sets, so its other named flags come along.
func (s *Standard) WorthALine(sets []*source.Set, all bool) (kept []*source.Set, found []Found) {
	described := make([]Found, len(sets))
	isLike := map[spec.Pos]bool{}
	for i, set := range sets {
		described[i] = s.Describe(set)
		isLike[set.Pos] = isLike[set.Pos] || described[i].IsNear
	}
	for i, set := range sets {
		if all || described[i].IsNear || set.IsNamedFlag && isLike[set.Pos] {
			kept, found = append(kept, set), append(found, described[i])
		}
	}
	return kept, found
}
