package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/jsontext"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/internal/printable"
	"github.com/percent/percent/internal/scan"
	"github.com/percent/percent/internal/source"
)

// A Scanned is one set that a scan found.
type Scanned struct {
	scan.Found
	Audit *Subject // nil unless it is pinned
	// Edits name the hidden causes by which a set that is near a rule differs from it.
	Edits []source.Edit
	// AlsoExtra and AlsoMissing are the differences of a set that counts as equal to its rule, such as a '%'.
	AlsoExtra, AlsoMissing codec.Set
	pin.Suggestion
}

func (s Scanned) fails() bool { return s.Audit != nil && !s.Audit.OK() }

// IsNear reports whether the set is not pinned, and differs from the rule that it is like.
func (s Scanned) IsNear() bool { return s.Audit == nil && s.Nearest != nil && !s.IsSame() }

// IsEqual reports whether the set is not pinned, and equals a rule.
func (s Scanned) IsEqual() bool { return s.Audit == nil && s.Nearest != nil && s.IsSame() }

// Failing returns the sets whose pins fail.
func Failing(sets []Scanned) []Scanned {
	return slices.DeleteFunc(slices.Clone(sets), func(s Scanned) bool { return !s.fails() })
}

// message says in one line what the set is, or whether its pin holds.
func (s Scanned) message() string {
	subject := strings.TrimSpace(string(s.Form) + " " + s.Name)
	if s.fails() {
		return subject + " is pinned: " + s.Audit.summary() + ": " + strings.Join(s.Audit.failures(), " and ")
	}
	if s.Audit != nil {
		return subject + " is pinned: " + s.Audit.summary()
	}
	if s.Nearest == nil {
		return subject + " has " + spellMembers(s.Members)
	}
	nearest := s.Nearest.Name
	if s.Nearest.Claim != nearest {
		nearest += " (" + s.Nearest.Claim + ")"
	}
	if s.IsInverted {
		subject += ", inverted,"
	}
	if s.Extent != source.AllBytes {
		nearest += " on " + string(s.Extent)
	}
	if s.IsUpToLatin1 {
		nearest += " up to U+00FF only"
	}
	if s.InLowerCase {
		nearest += " in lower case"
	}
	switch {
	case !s.IsSame():
		return subject + " is near " + nearest + ": it " + spellDifferences(s.Extra, s.Missing)
	case s.differs():
		return subject + " is " + nearest + ", except that it " + spellDifferences(s.AlsoExtra, s.AlsoMissing)
	}
	return subject + " is " + nearest
}

// differs reports whether the set's line names a difference from its rule.
func (s Scanned) differs() bool { return s.IsNear() || s.AlsoExtra.Union(s.AlsoMissing).Len() > 0 }

func spellDifferences(extra, missing codec.Set) string {
	var differences []string
	if extra.Len() > 0 {
		differences = append(differences, "adds "+byteset.Spell(extra))
	}
	if missing.Len() > 0 {
		differences = append(differences, "lacks "+byteset.Spell(missing))
	}
	return strings.Join(differences, " and ")
}

// explanation says what the rule of a near set or a failed pin is, and what to change.
func (s Scanned) explanation() (lines []string) {
	var rules []string
	edits := s.Edits
	switch {
	case s.IsNear():
		rules = []string{s.Nearest.About}
	case s.fails():
		rules, edits = s.Audit.failedRules(), s.Audit.Edits
	}
	for _, rule := range rules {
		lines = append(lines, "rule    "+rule)
	}
	for _, edit := range edits {
		if edit.Pos == s.Pos {
			lines = append(lines, "change  "+edit.Advice)
		} else {
			lines = append(lines, "change  "+edit.String())
		}
	}
	if s.Audit != nil && s.Audit.Vectors != "" {
		lines = append(lines, "vectors "+s.Audit.Vectors)
	}
	return lines
}

// ScanText writes a line for each set. Under it come its explanation, and then how to pin it.
func ScanText(sets []Scanned) string {
	var b strings.Builder
	for _, s := range sets {
		b.WriteString(printable.Line(s.Pos.String()+": "+s.message()) + "\n")
		below := s.explanation()
		switch {
		case s.Pin != "" && s.differs():
			below = append(below, fmt.Sprintf("or, if that is intended, above line %d: %s", s.Line, s.Pin))
		case s.Pin != "":
			below = append(below, fmt.Sprintf("above line %d: %s", s.Line, s.Pin))
		case s.WhyNone != "":
			below = append(below, "no pin: "+s.WhyNone)
		}
		if s.Vectors != "" {
			below = append(below, "vectors "+s.Vectors)
		}
		for _, line := range below {
			b.WriteString("  " + printable.Line(line) + "\n")
		}
	}
	return b.String()
}

type jsonScanned struct {
	File     string       `json:"file"`
	Line     int          `json:"line"`
	Column   int          `json:"column"`
	Name     string       `json:"name"`
	Form     source.Form  `json:"form"`
	Members  []int        `json:"members"`
	Nearest  string       `json:"nearest"`
	Inverted bool         `json:"inverted"`
	Extra    string       `json:"extra"`
	Missing  string       `json:"missing"`
	Audit    *jsonSubject `json:"audit,omitempty"`
	pin.Suggestion
}

// ScanJSON writes a scan for a program. ok says that every pin holds.
func ScanJSON(sets []Scanned, ok bool) (string, error) {
	doc := struct {
		OK   bool          `json:"ok"`
		Sets []jsonScanned `json:"sets"`
	}{ok, []jsonScanned{}}
	for _, s := range sets {
		j := jsonScanned{
			File: filepath.ToSlash(s.Pos.File), Line: s.Pos.Line, Column: s.Pos.Column,
			Name: s.Name, Form: s.Form, Members: jsontext.Values(s.Members.String()), Suggestion: s.Suggestion,
		}
		if s.Nearest != nil {
			j.Nearest, j.Inverted = s.Nearest.Name, s.IsInverted
			j.Extra, j.Missing = jsontext.Latin1(s.Extra.String()), jsontext.Latin1(s.Missing.String())
		}
		if s.Audit != nil {
			subject := s.Audit.json()
			j.Audit = &subject
		}
		doc.Sets = append(doc.Sets, j)
	}
	text, err := jsontext.Marshal(doc)
	return string(text), err
}
