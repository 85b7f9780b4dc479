package scan

import (
	"math"
	"slices"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// This file finds the rule that a set is meant to follow. docs/audit-reference.md describes the method in
// a few lines.

// A Found is a set in a file, and the rule that it is like.
type Found struct {
	Pos, End textfile.Pos
	Name     string
	Form     source.Form
	Members  codec.Set
	Likeness
}

// A Likeness describes how a set compares with a rule.
type Likeness struct {
	Nearest        *Rule // nil if none is near
	IsInverted     bool  // it is the set's inverse that is compared
	InLowerCase    bool  // the set has no capitals, and they are not compared
	IsUpToLatin1   bool  // the set also takes characters past U+00FF, which are not compared
	Extra, Missing codec.Set
	Extent         source.Extent // the bytes that are compared, unless they all are
}

// IsSame reports whether the set and its rule agree on all that is compared.
func (l Likeness) IsSame() bool { return l.Extra.Union(l.Missing) == codec.Set{} }

// Edits names the hidden causes by which a set differs from its rule, on all that is compared.
func (s *Standard) Edits(set source.Set, l Likeness) []source.Edit {
	if l.IsInverted {
		set.Invert()
	}
	return set.Edits(set.Members.Minus(l.Extra).Union(l.Missing), s.delimiters)
}

const (
	// A set may be one change away from a rule for each fixed number of its punctuation marks, up to a limit.
	marksForEachChange, maxDistance = 3, 3
	// distanceForAWord is how many more changes are allowed if the set's name has one of the rule's words.
	distanceForAWord = 2
	// fewestMarks is how many punctuation marks a list needs for a likeness to any rule to be more than chance.
	fewestMarks = 4
)

var (
	percentSign = codec.SetOf("%")
	alwaysSafe  = codec.SetOf("-._~")
	listItems   = byteset.Punctuation.Union(codec.SetOf(" \t\n\v\f\r"))
	// accidents are the marks that the ranges .-_ and A-z include by accident.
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
	// forbidsMarks says that the set accepts all but some marks and blanks. Validators of every kind look
	// like that, so a word in its name allows no greater distance.
	forbidsMarks bool
	// isList says that only marks are compared, because the code tests the rest in some other way.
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

// against compares a view with a set, and counts the changes between them.
// Validators keep '%' and encoders do not, so it is not a difference.
func (v view) against(members, optional codec.Set) (l Likeness, distance int) {
	among := v.among.Minus(percentSign)
	if v.isList && !v.isInverted && v.members.Intersect(among).Minus(alwaysSafe).Len() >= fewestMarks {
		optional = optional.Union(alwaysSafe)
	}
	l = Likeness{IsInverted: v.isInverted, InLowerCase: v.inLowerCase, Extent: v.extent}
	l.Extra = v.members.Intersect(among).Minus(members)
	l.Missing = members.Intersect(among).Minus(v.members).Minus(optional)

	// Each of these is one choice, and so counts as one change.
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
		distance += min(1, rest.Intersect(choice).Len())
		rest = rest.Minus(choice)
	}
	return l, distance + rest.Len()
}

// reach returns how many changes away from r a view may be. The more marks it takes to describe r, as
// members or as exceptions, the less likely a likeness is to be chance.
func (r *Rule) reach(v view, isNamed bool) int {
	marks := min(r.members.Intersect(byteset.Punctuation).Len(), byteset.Punctuation.Minus(r.members).Len())
	reach := min(maxDistance, (marks+marksForEachChange-1)/marksForEachChange)
	if v.isList {
		listed := min(v.members.Intersect(v.among).Len(), v.among.Minus(v.members).Len())
		reach = min(reach, (listed-fewestMarks+marksForEachChange-1)/marksForEachChange)
	}
	switch {
	case isNamed && !v.forbidsMarks:
		// Most of the members must still be the rule's.
		return min(reach+distanceForAWord, v.members.Intersect(r.members).Len()/2)
	case isNamed || r.isCommon:
		return reach
	}
	return 0
}

// A match is a rule that differs little from the scanned set.
type match struct {
	Likeness
	distance  int
	ignored   int  // differences that do not count
	isNamed   bool // the set's name has one of the rule's words
	isSubject bool // the set's name says plainly that it means the rule
}

// rank returns a number that is lowest for the best match: a subject, then an equal rule, then a named
// rule, and then the nearest.
func (m match) rank() []int {
	switch {
	case m.isSubject:
		return []int{0, m.distance, m.ignored}
	case m.distance == 0 && m.isNamed:
		return []int{1, 0, m.ignored}
	case m.distance == 0:
		return []int{2, 0, m.ignored}
	case m.isNamed:
		return []int{3, m.distance, m.ignored}
	}
	return []int{4, m.distance, m.ignored}
}

// Describe finds the rule that a set or its inverse is like.
func (s *Standard) Describe(set *source.Set) Found {
	found := Found{Pos: set.Pos, End: set.End, Name: set.Name, Form: set.Form, Members: set.Members}
	name, views := nameOf(set.Name, set.Function), viewsOf(set)
	var near []match
	for _, v := range views {
		near = append(near, s.near(v, name)...)
	}
	if name.has(otherSubjects) {
		near = slices.DeleteFunc(near, func(m match) bool { return m.distance > 0 })
	}
	if len(near) > 0 {
		byRank := func(a, b match) int { return slices.Compare(a.rank(), b.rank()) }
		if best := slices.MinFunc(near, byRank); !s.isStricterEncoder(views, name, best.distance) {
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

// isStricterEncoder reports whether a set belongs to an encoder that differs from some rule only by
// escaping a few more delimiters. That is on purpose, as when a segment's encoder escapes the slash of a
// path.
func (s *Standard) isStricterEncoder(views []view, n name, most int) bool {
	for _, v := range views {
		if isEncoder := n.has(encodingWords) || v.isInverted && !n.has(checkingWords); !isEncoder {
			continue
		}
		for _, r := range s.rules {
			l, distance := v.against(r.members, r.optional)
			if 0 < distance && distance <= most && l.Extra.Len() == 0 && byteset.Within(l.Missing, s.delimiters) {
				return true
			}
		}
	}
	return false
}

// mayValidate reports whether v could be all that a validator accepts. A view that accepts whatever is not
// listed is just as often one step of a parser, so its name must say that it checks.
func (v view) mayValidate(n name) bool {
	const anyControl = 0x01
	hasWords := byteset.Within(byteset.Alphanumeric, v.members)
	takesTheRest := v.isInverted || v.members.Contains(anyControl)
	return hasWords && !v.isList && (!takesTheRest || n.has(checkingWords) && !v.isPart)
}

// near returns the rules that are within reach of a view. A rule that the set's name does not mention must
// be the nearest of all, and nearer than any everyday set.
func (s *Standard) near(v view, n name) (matches []match) {
	fewest := math.MaxInt
	toReserved := math.MaxInt
	for i := range s.rules {
		r := &s.rules[i]
		l, distance := v.against(r.members, r.optional)
		l.Nearest = r
		fewest = min(fewest, distance)
		if r.Name == "Reserved" && v.isList {
			toReserved = distance
		}
		isSubject := n.has(r.subjects) && v.mayValidate(n)
		if !isSubject && distance > maxDistance+distanceForAWord || v.inLowerCase && !r.hasLowerCase {
			continue
		}
		ignored := byteset.Differences(v.members, r.members).Intersect(v.among).Len()
		m := match{Likeness: l, distance: distance, ignored: ignored, isNamed: n.has(r.words), isSubject: isSubject}
		if isSubject || distance <= r.reach(v, m.isNamed) {
			matches = append(matches, m)
		}
	}
	return slices.DeleteFunc(matches, func(m match) bool {
		isDelimiters := m.distance > 0 && m.distance >= toReserved // a list of what to escape, and not of what is bare
		if m.isSubject || m.isNamed {
			return false
		}
		return isDelimiters || m.distance > fewest || m.distance >= s.toEveryday(v, m.distance == 0)
	})
}

// toEveryday returns the distance to the nearest everyday set. Unless v equals a rule, only printable
// characters count.
func (s *Standard) toEveryday(v view, equalsRule bool) int {
	if !equalsRule {
		v.among = v.among.Intersect(byteset.Printable)
	}
	fewest := math.MaxInt
	for _, everyday := range s.everyday {
		_, distance := v.against(everyday, codec.Set{})
		fewest = min(fewest, distance)
	}
	return fewest
}

// WorthALine returns the sets to report, and the rule that each is like. If one flag of a table is like a
// standard set, the table's other named flags are reported too.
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
