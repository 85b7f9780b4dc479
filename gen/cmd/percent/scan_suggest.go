package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
)

// suggest writes the shortest pin that holds a set to its rule as it is today. comment is what starts a pin.
func (s *scanner) suggest(set *source.Set, like scan.Likeness, spot source.Spot, comment string) report.Suggestion {
	switch {
	case like.Nearest == nil:
		return report.Suggestion{WhyNone: "it is like no rule, so the claim is yours to choose"}
	case spot.Err != nil:
		return report.Suggestion{WhyNone: spot.Err.Error()}
	}
	flags := claimFlags{Rule: like.Nearest.Claim, Invert: like.IsInverted, Nth: ordinal(spot.Nth), Mask: set.Mask}
	held := *spot.Set
	if err := flags.choose(&held); err != nil {
		return report.Suggestion{WhyNone: err.Error()}
	}
	subject, err := s.verdict(flags, &held)
	if err == nil && like.Extent == "punctuation" && !byteset.Within(differences(subject), byteset.Punctuation) {
		held.NarrowToPunctuation() // a limit says more plainly than --allow that the rest is tested elsewhere
		subject, err = s.verdict(flags, &held)
	}
	if err != nil {
		return report.Suggestion{WhyNone: err.Error()}
	}
	if flags.Invert {
		held.Invert()
	}
	limits, allowed := flags.toState(held.Limits()), differences(subject)
	pin := comment + source.Marker + " --rule " + flags.Rule
	add := func(isNeeded bool, flag string) {
		if isNeeded {
			pin += " " + flag
		}
	}
	add(flags.Invert, "--invert")
	add(spot.Nth > 0, fmt.Sprint("--nth ", spot.Nth))
	add(set.Mask != "", "--mask "+set.Mask)
	add(spot.AsWritten, "--as-written")
	add(limits != "", "--limits "+limits)
	add(allowed.Len() > 0, "--allow "+spellAllowed(allowed))
	return report.Suggestion{Pin: pin, Line: spot.Line}
}

func differences(s report.Subject) (chars codec.Set) {
	for _, finding := range s.Findings {
		chars = chars.Union(finding.Chars)
	}
	return chars
}

// spellAllowed writes the marks in quotes, and the other members by name.
func spellAllowed(members codec.Set) string {
	marks := members.Intersect(byteset.Punctuation).Minus(codec.SetOf(",")) // a comma would end the item
	quote := "'"
	if marks.Contains('\'') && !marks.Contains('"') {
		quote = `"`
	}
	marks = marks.Minus(codec.SetOf(quote))
	if marks.String() == "-" { // it would start a flag
		marks = codec.Set{}
	}
	var items []string
	if marks.Len() > 0 { // a hyphen comes last, where it neither starts a flag nor looks like a range
		listed, hasHyphen := strings.CutPrefix(byteset.Listed(marks), "-")
		if hasHyphen {
			listed += "-"
		}
		items = append(items, quote+listed+quote)
	}
	items = append(items, spec.Ranges(members.Intersect(byteset.Punctuation).Minus(marks))...)
	items = append(items, byteset.RangeNames(members.Minus(byteset.Punctuation))...)
	return strings.Join(items, ",")
}
