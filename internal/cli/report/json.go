package report

import (
	"github.com/percent/percent/internal/jsontext"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

type jsonAudit struct {
	OK       bool          `json:"ok"`
	Subjects []jsonSubject `json:"subjects"`
}

type jsonSubject struct {
	Name            string        `json:"name"`
	Members         []int         `json:"members"`
	SameAs          []string      `json:"same_as"`
	ReservedBare    string        `json:"reserved_bare"`
	ReservedEscaped string        `json:"reserved_escaped"`
	Findings        []jsonFinding `json:"findings"`
	Caveat          string        `json:"caveat,omitempty"`
	WrongLimits     string        `json:"wrong_limits,omitempty"`
	Nearest         string        `json:"nearest,omitempty"`
	Notes           []string      `json:"notes,omitempty"`
	Changes         []string      `json:"changes,omitempty"`
	Observed        *jsonObserved `json:"observed,omitempty"`
}

type jsonFinding struct {
	Kind    audit.Kind `json:"kind"`
	Chars   string     `json:"chars"`
	Source  string     `json:"source"`
	Example string     `json:"example"`
	Allowed bool       `json:"allowed,omitempty"`
}

type jsonObserved struct {
	Space     string         `json:"space"`
	Hex       string         `json:"hex"`
	Percent   string         `json:"percent"`
	NonASCII  audit.NonASCII `json:"non_ascii"`
	Unseen    []int          `json:"unseen"`
	Printable bool           `json:"printable_only"`
}

// JSON writes audits for a program.
func JSON(subjects []Subject) (string, error) {
	doc := jsonAudit{OK: true}
	for _, r := range subjects {
		doc.OK = doc.OK && r.OK()
		doc.Subjects = append(doc.Subjects, r.json())
	}
	text, err := jsontext.Marshal(doc)
	return string(text), err
}

func (r Subject) json() jsonSubject {
	s := jsonSubject{
		Name:            r.Name,
		Members:         jsontext.Values(r.Members.String()),
		SameAs:          append([]string{}, r.SameAs...),
		ReservedBare:    r.ReservedBare.String(),
		ReservedEscaped: r.ReservedEscaped.String(),
		Findings:        []jsonFinding{},
		Caveat:          r.Caveat,
		WrongLimits:     r.WrongLimits,
		Notes:           r.Notes,
	}
	for _, edit := range r.Edits {
		s.Changes = append(s.Changes, edit.String())
	}
	for _, f := range r.Findings {
		s.Findings = append(s.Findings, jsonFinding{
			Kind:    f.Kind,
			Chars:   jsontext.Latin1(f.Chars.String()),
			Source:  f.Source,
			Example: f.Example,
			Allowed: f.Allowed,
		})
	}
	if r.Observation != nil {
		s.Nearest, s.Observed = r.Nearest, observedFacts(r.Observation)
	}
	return s
}

func observedFacts(o *audit.Observation) *jsonObserved {
	facts := &jsonObserved{
		Space:     "%20",
		Hex:       "upper",
		Percent:   spec.PercentModes[o.Entry.Options.Percent],
		NonASCII:  o.NonASCII,
		Unseen:    jsontext.Values(o.Unseen.String()),
		Printable: o.Printable,
	}
	switch {
	case o.Entry.Options.SpaceAsPlus:
		facts.Space = "+"
	case o.Entry.Members.Contains(' '):
		facts.Space = "bare"
	}
	switch {
	case o.MixedHex:
		facts.Hex = "mixed"
	case o.Entry.Options.LowerHex:
		facts.Hex = "lower"
	}
	return facts
}
