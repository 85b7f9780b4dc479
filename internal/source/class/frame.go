package class

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source/token"
)

// A Frame is the part of a pattern around its classes.
type Frame struct {
	IsAlone    bool   // there is one class, and no more than anchors, groups and counts
	IsAnchored bool   // the one class says what the whole subject is made of
	LineEnds   Hidden // the line ends that the anchors let through
	// DependsOnEngine says that the engine is unknown, and that some engines would let a line feed past its "$".
	DependsOnEngine bool
}

// classMark stands for a class in the rest of its pattern.
const classMark = '•'

const count = `(?:(?:[*+?]|\{\d+\}|\{\d*,\d*\})[?+]?)?`

var (
	// aroundOneClass matches the frame of a class that is alone. Its groups are the two anchors.
	aroundOneClass = regexp.MustCompile(
		`^(?:\(\?[a-zA-Z]+\)|\(\?:|\(|(\^|\\A))*•` + count + `(?:\)` + count + `|(\$|\\[zZ]))*$`)
	possessiveCount = regexp.MustCompile(`[*+?}]\+`)
	bounds          = regexp.MustCompile(`\{(\d+),(\d+)\}`)
	// countedAnchor matches an anchor within a group that has a count, as in (^•+$)?, where it may not apply.
	countedAnchor = regexp.MustCompile(`(?:\((?:\?:)?(?:\^|\\A).*|\$|\\[zZ])\)+[*+?{]`)
)

// frame reads a pattern in which each class is a classMark.
func (p *Pattern) frame(outside string) Frame {
	match := aroundOneClass.FindStringSubmatch(outside)
	if match == nil || !p.compiles(outside, match[1], match[2]) {
		return Frame{}
	}
	start, end := match[1], match[2]
	f := Frame{IsAlone: true, IsAnchored: p.MatchesAll}
	if p.MatchesAll || countedAnchor.MatchString(outside) {
		return f
	}
	atEachLine := (p.HasLineAnchors || p.hasFlag(token.Multiline)) && (end == "$" || start == "^" && end != "")
	isLoose := p.LooseEnds.Has(end) && (end != "$" || !p.hasFlag(token.StrictDollar) && !p.HasStrictDollar)
	f.IsAnchored = start != "" && end != "" && !atEachLine
	f.DependsOnEngine = f.IsAnchored && end == "$" && p.HasNoEngine && !p.HasKnownEngine
	if !p.IsOnlyMatchedWhole && (atEachLine || isLoose) {
		f.LineEnds = p.lineEnds(end, atEachLine)
	}
	return f
}

// compiles reports whether the engine accepts a pattern of one class with these anchors.
func (p *Pattern) compiles(outside string, anchors ...string) bool {
	for _, anchor := range anchors {
		if strings.HasPrefix(anchor, `\`) && !p.Anchors.Has(anchor) {
			return false
		}
	}
	for _, match := range bounds.FindAllStringSubmatch(outside, -1) {
		fewest, _ := strconv.Atoi(match[1])
		most, _ := strconv.Atoi(match[2])
		if fewest > most {
			return false
		}
	}
	isBalanced := strings.Count(outside, "(") == strings.Count(outside, ")")
	return isBalanced && (p.HasPossessive || !possessiveCount.MatchString(outside))
}

// lineEnds returns the line ends that get past the anchor end, or past the anchors of each line.
func (p *Pattern) lineEnds(end string, atEachLine bool) Hidden {
	members, name := "\n", "line feed"
	if p.MoreLineEnds != "" && !p.hasFlag(token.OnlyLineFeeds) {
		members, name = members+p.MoreLineEnds, "line end"
	}
	const toTheEnd = "use the anchor that matches only at the very end of the text"
	advice := fmt.Sprintf(`"%s" also matches before a final %s: %s`, end, name, toTheEnd)
	switch {
	case atEachLine && p.HasLineAnchors:
		advice = `"^" and "$" match at each line: use the anchors that match only at the two ends of the text`
	case atEachLine:
		advice = `in multiline mode, "^" and "$" match at each line: turn that mode off`
	}
	return Hidden{codec.SetOf(members), advice}
}
