package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/cmd/percent/internal/report"
	"github.com/percent/percent/gen/cmd/percent/internal/scan"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
)

// suggest writes the pin that holds a set to its rule as it is today. comment is what starts one.
func (s *scanner) suggest(set *source.Set, like scan.Likeness, spot source.Spot, comment string) report.Suggestion {
	switch {
	case like.Nearest == nil:
		return report.Suggestion{WhyNone: "it is like no rule, so the claim is yours to choose"}
	case spot.Err != nil:
		return report.Suggestion{WhyNone: spot.Err.Error()}
	}
	subject, err := s.verdict(claimFlags{Rule: like.Nearest.Claim, Invert: like.IsInverted}, set)
	if err != nil {
		return report.Suggestion{WhyNone: err.Error()}
	}
	var differences codec.Set
	for _, finding := range subject.Findings {
		differences = differences.Union(finding.Chars)
	}
	words := []string{comment, source.Marker, "--rule", like.Nearest.Claim}
	for _, flag := range []struct {
		isNeeded bool
		text     string
	}{
		{like.IsInverted, "--invert"},
		{spot.Nth > 0, fmt.Sprint("--nth ", spot.Nth)},
		{set.Mask != "", "--mask " + set.Mask},
		{spot.AsWritten, "--as-written"},
		{differences.Len() > 0, "--allow " + spellAllowed(differences)},
	} {
		if flag.isNeeded {
			words = append(words, flag.text)
		}
	}
	return report.Suggestion{Pin: strings.Join(words, " "), Line: spot.Line}
}

// plainMarks can stand in a pin as they are. The others could end its quotes, its list or
// its comment, as PHP's ?> does, or start an escape or a flag.
var plainMarks = byteset.Punctuation.Minus(codec.SetOf(`',\>-`))

func spellAllowed(members codec.Set) string {
	var items []string
	if marks := members.Intersect(plainMarks); marks.Len() > 0 {
		items = append(items, "'"+marks.String()+"'")
	}
	for _, r := range byteset.Ranges(members.Minus(plainMarks)) {
		item := fmt.Sprintf("%%x%02X", r.First)
		if r.Last > r.First {
			item += fmt.Sprintf("-%02X", r.Last)
		}
		items = append(items, item)
	}
	return strings.Join(items, ",")
}
