package scan

import (
	"math"
	"slices"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// This file finds the rule that a set means. docs/auditing.md says how, in a few lines.

// A Found is a set in a file, and the rule that it is like.
type Found struct {
	Pos, End textfile.Pos
	Name     string
	Form     source.Form
	Members  codec.Set
	Likeness
}

// A Likeness is how a set stands to a rule.
type Likeness struct {
	Nearest        *Rule // nil if none is near
	IsInverted     bool  // it is the set's inverse that is compared
	InLowerCase    bool  // the set has no capitals, and they are not compared
	IsUpToLatin1   bool  // the set also takes characters past U+00FF, which are not compared
	Extra, Missing codec.Set
	Extent         source.Extent // the bytes that are compared, unless they all are
}

// IsSame reports whether the two agree on all that is compared.
func (l Likeness) IsSame() bool { return l.Extra.Union(l.Missing) == codec.Set{} }

// Edits says what to change in a set, for it to agree with its rule on all that is compared.
func (s *Standard) Edits(set source.Set, l Likeness) []source.Edit {
	if l.IsInverted {
		set.Invert()
	}
	return set.Edits(set.Members.Minus(l.Extra).Union(l.Missing), s.delimiters)
}

const (
	// A set may be one slip from a rule for so many of its marks, up to a bound.
	marksForEachSlip, mostSlips = 3, 3
	// slipsForAWord is how much further a rule reaches if the set's name has one of its words.
	slipsForAWord = 2
	// fewestMarks is how many a list of them needs, to be like any rule by more than chance.
	fewestMarks = 4
)

var (
	percentSign = codec.SetOf("%")
	alwaysSafe  = codec.SetOf("-._~")
	listItems   = byteset.Punctuation.Union(codec.SetOf(" \t\n\v\f\r"))
	// accidents are the marks that the ranges .-_ and A-z bring along.
	accidents = []codec.Set{codec.SetOf(`/:;<=>?@[\]^`), codec.SetOf("[\\]^_`")}
	capitals  = byteset.Between('A', 'Z')
)

// A view is one way to compare a set.
type view struct {
	members, among codec.Set
	extent         source.Extent
	isInverted     bool
	inLowerCase    bool // it has been given the capitals that it lacked
	isClass        bool
	isPart         bool // of a pattern
	// forbidsMarks says that it takes all but some marks and blanks. Validators of every
	// kind look like that, so a word in its name allows no more slips.
	forbidsMarks bool
	// isList says that only marks are compared, for the code tests the rest in some other way.
	isList bool
}

func viewsOf(set *source.Set) []view {
	plain := view{members: set.Members, among: set.Covers, extent: set.Extent, isClass: set.Form == source.ClassForm}
	plain.isPart = set.IsPart
	inverse := plain
	inverse.members, inverse.isInverted = set.Inverse, true
	listsMarks := byteset.Within(set.Members, listItems) && set.Form != source.ArrayForm
	inverse.forbidsMarks = set.Extent == source.OnlyPunctuation || listsMarks
	views := []view{plain, inverse}
	for _, v := range views {
		if byteset.Letters.Minus(v.members) == capitals {
			v.members, v.inLowerCase = v.members.Union(capitals), true
			views = append(views, v)
		}
	}
	if !inverse.forbidsMarks {
		return views
	}
	if set.Extent == source.OnlyPunctuation {
		views = nil
	}
	for _, v := range []view{plain, inverse} {
		v.among, v.extent, v.isList = byteset.Punctuation.Union(set.Members), source.OnlyPunctuation, true
		if set.Members.Intersect(byteset.Punctuation).Len() >= fewestMarks {
			views = append(views, v)
		}
	}
	return views
}

// against compares a view with some members. Validators keep '%' and encoders do not, so it is no difference.
func (v view) against(members, optional codec.Set) (l Likeness, slips int) {
	among := v.among.Minus(percentSign)
	if v.isList && !v.isInverted && v.members.Intersect(among).Minus(alwaysSafe).Len() >= fewestMarks {
		optional = optional.Union(alwaysSafe)
	}
	l = Likeness{IsInverted: v.isInverted, InLowerCase: v.inLowerCase, Extent: v.extent}
	l.Extra = v.members.Intersect(among).Minus(members)
	l.Missing = members.Intersect(among).Minus(v.members).Minus(optional)

	// Each of these is one choice, and so one slip.
	choices := []codec.Set{byteset.Controls, byteset.High}
	for _, accident := range accidents {
		hasRange := v.isClass && byteset.Within(accident, v.members)
		hasMostMarks := v.members.Intersect(byteset.Punctuation).Minus(accident).Len() >= byteset.Punctuation.Len()/2
		if hasRange && !hasMostMarks { // in a class of most marks, those are meant
			choices = append(choices, accident)
		}
	}
	rest := l.Extra.Union(l.Missing)
	for _, choice := range choices {
		slips += min(1, rest.Intersect(choice).Len())
		rest = rest.Minus(choice)
	}
	return l, slips + rest.Len()
}

// reach is how many slips from r a view may be. The more marks r takes to spell, as
// members or as exceptions, the less a likeness is chance.
func (r *Rule) reach(v view, isNamed bool) int {
	marks := min(r.members.Intersect(byteset.Punctuation).Len(), byteset.Punctuation.Minus(r.members).Len())
	reach := min(mostSlips, (marks+marksForEachSlip-1)/marksForEachSlip)
	if v.isList {
		listed := min(v.members.Intersect(v.among).Len(), v.among.Minus(v.members).Len())
		reach = min(reach, (listed-fewestMarks+marksForEachSlip-1)/marksForEachSlip)
	}
	switch {
	case isNamed && !v.forbidsMarks:
		return min(reach+slipsForAWord, v.members.Intersect(r.members).Len()/2) // most of it must still be the rule's
	case isNamed || r.isCommon:
		return reach
	}
	return 0
}

// A match is a rule that a view is not far from.
type match struct {
	Likeness
	slips     int
	ignored   int  // differences that are no slips
	isNamed   bool // the set's name has one of the rule's words
	isSubject bool // the set's name says plainly that it means the rule
}

// rank is lowest for the best match: a subject, then an equal rule, then a named one, and then the nearest.
func (m match) rank() []int {
	switch {
	case m.isSubject:
		return []int{0, m.slips, m.ignored}
	case m.slips == 0 && m.isNamed:
		return []int{1, 0, m.ignored}
	case m.slips == 0:
		return []int{2, 0, m.ignored}
	case m.isNamed:
		return []int{3, m.slips, m.ignored}
	}
	return []int{4, m.slips, m.ignored}
}

// Describe finds the rule that a set or its inverse is like.
func (s *Standard) Describe(set *source.Set) Found {
	found := Found{Pos: set.Pos, End: set.End, Name: set.Name, Form: set.Form, Members: set.Members}
	name := nameOf(set.Name, set.Function)
	var near []match
	for _, v := range viewsOf(set) {
		near = append(near, s.near(v, name)...)
	}
	if name.has(otherSubjects) {
		near = slices.DeleteFunc(near, func(m match) bool { return m.slips > 0 })
	}
	if len(near) > 0 {
		byRank := func(a, b match) int { return slices.Compare(a.rank(), b.rank()) }
		if best := slices.MinFunc(near, byRank); !s.isStricterEncoder(set, name, best.slips) {
			found.Likeness = best.Likeness
		}
	}
	compared := *set
	if found.IsInverted {
		compared.Invert()
	}
	found.IsUpToLatin1 = found.Extent == source.AllBytes && slices.Contains(compared.Limits(), source.UpToLatin1)
	return found
}

// isStricterEncoder reports whether a set is an encoder's that only escapes up to so many more delimiters
// than some rule. That is on purpose, as when a segment's encoder escapes the slash of a path.
func (s *Standard) isStricterEncoder(set *source.Set, n name, most int) bool {
	for _, v := range viewsOf(set) {
		if isEncoder := n.has(encodingWords) || v.isInverted && !n.has(checkingWords); !isEncoder {
			continue
		}
		for _, r := range s.rules {
			l, slips := v.against(r.members, r.optional)
			if 0 < slips && slips <= most && l.Extra.Len() == 0 && byteset.Within(l.Missing, s.delimiters) {
				return true
			}
		}
	}
	return false
}

// mayValidate reports whether v could be all that a validator takes. A view that takes
// whatever is not listed is as often one step of a parser, so its name must say that it checks.
func (v view) mayValidate(n name) bool {
	const anyControl = 0x01
	hasWords := byteset.Within(byteset.Alphanumeric, v.members)
	takesTheRest := v.isInverted || v.members.Contains(anyControl)
	return hasWords && !v.isList && (!takesTheRest || n.has(checkingWords) && !v.isPart)
}

// near returns the rules within whose reach a view is. A rule that the name does not speak
// of must be the nearest of all, and nearer than any everyday set.
func (s *Standard) near(v view, n name) (matches []match) {
	fewest := math.MaxInt
	toReserved := math.MaxInt
	for i := range s.rules {
		r := &s.rules[i]
		l, slips := v.against(r.members, r.optional)
		l.Nearest = r
		fewest = min(fewest, slips)
		if r.Name == "Reserved" && v.isList {
			toReserved = slips
		}
		isSubject := n.has(r.subjects) && v.mayValidate(n)
		if !isSubject && slips > mostSlips+slipsForAWord || v.inLowerCase && !r.hasLowerCase {
			continue
		}
		ignored := byteset.Differences(v.members, r.members).Intersect(v.among).Len()
		if m := (match{
			Likeness:  l,
			slips:     slips,
			ignored:   ignored,
			isNamed:   n.has(r.words),
			isSubject: isSubject,
		}); isSubject || slips <= r.reach(v, m.isNamed) {
			matches = append(matches, m)
		}
	}
	return slices.DeleteFunc(matches, func(m match) bool {
		isDelimiters := m.slips > 0 && m.slips >= toReserved // a list of what to escape, and not of what is bare
		if m.isSubject || m.isNamed {
			return false
		}
		return isDelimiters || m.slips > fewest || m.slips >= s.toEveryday(v, m.slips == 0)
	})
}

// toEveryday counts the slips to the nearest everyday set. Unless v equals a rule, only what is printable counts.
func (s *Standard) toEveryday(v view, equalsRule bool) int {
	if !equalsRule {
		v.among = v.among.Intersect(byteset.Printable)
	}
	fewest := math.MaxInt
	for _, everyday := range s.everyday {
		_, slips := v.against(everyday, codec.Set{})
		fewest = min(fewest, slips)
	}
	return fewest
}

// WorthALine returns the sets to report, and what each is like. A table with one flag
// that is like a standard set is about such sets, so its other named flags come along.
func (s *Standard) WorthALine(sets []*source.Set, all bool) (kept []*source.Set, found []Found) {
	described := make([]Found, len(sets))
	isLike := map[textfile.Pos]bool{}
	for i, set := range sets {
		described[i] = s.Describe(set)
		isLike[set.Pos] = isLike[set.Pos] || described[i].Nearest != nil
	}
	for i, set := range sets {
		if all || described[i].Nearest != nil || set.IsNamedFlag && isLike[set.Pos] {
			kept, found = append(kept, set), append(found, described[i])
		}
	}
	return kept, found
}
