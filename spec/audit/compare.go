package audit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

// compare names the other standard entries that encode as e does, or else says
// how the nearest encoding differs. An encoding is compared only with encodings.
func (a *Auditor) compare(e *spec.Entry, unknown codec.Set) (sameAs []string, nearest string) {
	var best *spec.Entry
	fewest := math.MaxInt
	for _, std := range a.standard.Entries {
		if std.Pos == e.Pos || std.Kind == spec.Set && e.Kind == spec.Encoding {
			continue
		}
		differ := byteset.Differences(e.Members, std.Members).Minus(unknown)
		// The bytes above 0x7F are one choice, so they count as one difference.
		n := differ.Minus(byteset.High).Len() + min(1, differ.Intersect(byteset.High).Len()) +
			len(modeDifferences(e, std))
		if n == 0 {
			sameAs = append(sameAs, std.Name)
		}
		if n < fewest && std.Kind == spec.Encoding {
			best, fewest = std, n
		}
	}
	if len(sameAs) > 0 || best == nil {
		return sameAs, ""
	}
	var differences []string
	if s := e.Members.Minus(best.Members); s.Len() > 0 {
		differences = append(differences, "leaves "+quoted(s)+" bare")
	}
	if s := best.Members.Minus(e.Members).Minus(unknown); s.Len() > 0 {
		differences = append(differences, "escapes "+quoted(s))
	}
	return nil, best.Name + ", but it " + strings.Join(append(differences, modeDifferences(e, best)...), " and ")
}

// quoted puts the printable members in quotes, and names the others by their runs.
func quoted(s codec.Set) string {
	words := byteset.Names(s.Minus(byteset.Printable))
	if printable := s.Intersect(byteset.Printable); printable.Len() > 0 {
		words = slices.Insert(words, 0, strconv.Quote(byteset.Listed(printable)))
	}
	return strings.Join(words, " ")
}

// modeDifferences lists how e's encoding differs from other's, apart from their members.
func modeDifferences(e, other *spec.Entry) (list []string) {
	differ := func(mine, theirs bool, does, doesNot string) {
		switch {
		case mine && !theirs:
			list = append(list, does)
		case theirs && !mine:
			list = append(list, doesNot)
		}
	}
	o, p := e.Options, other.Options
	differ(o.SpaceAsPlus, p.SpaceAsPlus, `writes a space as "+"`, `does not write a space as "+"`)
	differ(o.LowerHex, p.LowerHex, "writes lower-case hex", "writes upper-case hex")
	differ(o.Percent == codec.PercentKeepValid, p.Percent == codec.PercentKeepValid,
		"keeps existing escapes", `treats every "%" alike`)
	if e.Pos != (textfile.Pos{}) { // of an entry from no spec, that is not known
		differ(o.UTF8 == codec.UTF8Replace, p.UTF8 == codec.UTF8Replace,
			"replaces what is not UTF-8", "takes any bytes")
	}
	return list
}
