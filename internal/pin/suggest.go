package pin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
)

// A Suggestion is a pin and the line above which it goes, or the reason why there is no pin. It is zero if
// none was asked for.
type Suggestion struct {
	Pin     string `json:"pin,omitempty"`
	Line    int    `json:"pin_line,omitempty"`
	WhyNone string `json:"no_pin,omitempty"`
	// Vectors is the command that writes the rule's test cases, if a pin cannot judge all of the set.
	Vectors string `json:"-"`

	indentation   string
	before, after string // as in source.Spot
	isWhole       bool   // the pin holds a whole definition or a whole function
	allows        bool   // the pin has --allow
}

// Suggest returns the shortest pin that ties a set to its rule, and allows today's differences.
func (j *Judge) Suggest(set *source.Set, like scan.Likeness, spot source.Spot) Suggestion {
	switch {
	case like.Nearest == nil:
		return Suggestion{WhyNone: "it is not like any rule, so you must choose the claim"}
	case spot.Err != nil:
		return Suggestion{WhyNone: spot.Err.Error(), Vectors: j.VectorsCommand(like.Nearest.Claim)}
	}
	flags := Claim{Rule: like.Nearest.Claim, Invert: like.IsInverted, Nth: ordinal(spot.Nth), Mask: set.Mask}
	held := *spot.Set
	if err := flags.Choose(&held); err != nil {
		return Suggestion{WhyNone: err.Error()}
	}
	subject, err := j.tie(flags, &held, like)
	if err != nil {
		return Suggestion{WhyNone: err.Error()}
	}
	if flags.Invert {
		held.Invert()
	}
	limits, allowed := flags.toState(held.Limits()), differences(subject)
	pin := source.Marker + " --rule " + flags.Rule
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
	return Suggestion{
		Pin:         spot.Comment(pin),
		Line:        spot.Line,
		Vectors:     subject.Vectors,
		indentation: spot.Indentation,
		before:      spot.Before,
		after:       spot.After,
		isWhole:     spot.Options == source.Options{} && !slices.Contains(held.Limits(), source.Part),
		allows:      allowed.Len() > 0,
	}
}

// tie judges a set by the rule that it is like. It narrows a list of punctuation that differs only beyond that.
func (j *Judge) tie(flags Claim, set *source.Set, like scan.Likeness) (Verdict, error) {
	verdict, err := j.verdict(flags, set)
	isList := like.Extent == source.OnlyPunctuation
	if err == nil && isList && !byteset.Within(differences(verdict), byteset.Punctuation) {
		set.NarrowToPunctuation() // a limit says more plainly than --allow that the rest is tested elsewhere
		return j.verdict(flags, set)
	}
	return verdict, err
}

// Differences returns what a set adds to the rule that it is like, and what it lacks, as a pin would find
// them. A pin is stricter than the search for a likeness, which lets a '%' and a few other marks pass.
func (j *Judge) Differences(set source.Set, like scan.Likeness) (extra, missing codec.Set, _ error) {
	verdict, err := j.tie(Claim{Rule: like.Nearest.Claim, Invert: like.IsInverted}, &set, like)
	if err != nil {
		return extra, missing, err
	}
	all := differences(verdict)
	return all.Intersect(verdict.Members), all.Minus(verdict.Members), nil
}

func differences(s Verdict) (chars codec.Set) {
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
	if marks.Contains('*') { // "*/" would end a comment
		marks = marks.Minus(codec.SetOf("/"))
	}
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
