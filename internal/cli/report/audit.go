// Package report lays out what the command has to say of entries and audits.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/cli/view"
	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

// A Subject is one audited set.
type Subject struct {
	pin.Verdict
	InFull bool // describe it, even if it has claims
}

// failedRules describes in plain words each rule that a finding fails.
func (r Subject) failedRules() (rules []string) {
	for _, f := range r.Findings {
		if about := r.About[f.Source]; f.Fails() && about != "" {
			rules = append(rules, about)
		}
	}
	return slices.Compact(rules)
}

// failures lists each finding that fails, by its kind and its characters.
func (r Subject) failures() (list []string) {
	for _, f := range r.Findings {
		if f.Fails() {
			list = append(list, string(f.Kind)+" "+byteset.Spell(f.Chars))
		}
	}
	if r.WrongLimits != "" {
		list = append(list, r.WrongLimits)
	}
	return list
}

// Text writes audits for a terminal.
func Text(subjects []Subject, colour bool) string {
	var b strings.Builder
	for _, s := range subjects {
		b.WriteString(s.table().Text(colour))
	}
	return b.String()
}

// Markdown writes audits for a page.
func Markdown(subjects []Subject) string {
	var sections []string
	for _, s := range subjects {
		sections = append(sections, s.table().Markdown(2))
	}
	return strings.Join(sections, "\n")
}

// Failures names what failed, or is "" if nothing did.
func Failures(subjects []Subject) string {
	var failures []string
	for _, s := range subjects {
		for _, failure := range s.failures() {
			failures = append(failures, s.Name+" ("+failure+")")
		}
	}
	return strings.Join(failures, ", ")
}

// summary says in one line whether the claims hold.
func (r Subject) summary() string {
	if r.Claims == nil {
		return strings.TrimSuffix("claims nothing; "+r.Doc, "; ")
	}
	verdict := "ok for " + strings.Join(r.Claims, " and ")
	if !r.OK() {
		verdict = "FAILS " + cmp.Or(strings.Join(r.Failed(), " and "), "its limits")
	}
	if r.OK() && r.Allowed.Len() > 0 {
		verdict += ", but for " + byteset.Spell(r.Allowed)
	}
	if r.OK() && r.Observation != nil && r.Observation.Printable {
		verdict += ", on printable characters only"
	}
	if r.Caveat != "" {
		verdict += ", " + r.Caveat
	}
	return verdict
}

func label(f audit.Finding) string {
	if f.Allowed {
		return string(f.Kind) + ", allowed"
	}
	return string(f.Kind)
}

func (r Subject) table() view.Table {
	t := view.Table{Title: r.Name + ": " + r.summary()}
	row := func(name string, value view.Cell) {
		if value.Text != "" {
			t.Rows = append(t.Rows, []view.Cell{prose("  " + name), value})
		}
	}
	say := func(name, text string) { row(name, prose(text)) }
	list := func(name string, chars codec.Set) { row(name, code(byteset.Spell(chars))) }
	for _, f := range r.Findings {
		list(label(f), f.Chars)
		say("", f.Example)
		if r.About[f.Source] == "" {
			say("", "see "+f.Source)
		}
	}
	for _, about := range r.failedRules() {
		say("rule", about)
	}
	for _, edit := range r.Edits {
		say("change", edit.String())
	}
	say("limits", r.WrongLimits)
	row("vectors", code(r.Vectors))
	if o := r.Observation; o != nil {
		facts := observedFacts(o)
		list("bare", r.Members)
		row("space", code(facts.Space))
		say("hex digits", facts.Hex)
		say("percent sign", percentFates[o.Entry.Options.Percent])
		say("non-ASCII", fmt.Sprintf("%s: %s", o.NonASCII, cmp.Or(o.Written, "dropped")))
		unseen := "most bytes above 7F, assumed to be treated like the others"
		if o.Printable {
			unseen = "the controls, assumed to be escaped, and " + unseen
		}
		say("not in the sample", unseen)
		list("", o.Unseen)
	}
	if r.IsAllowList && (r.InFull || r.Claims == nil) {
		list("reserved, bare", r.ReservedBare)
		list("reserved, escaped", r.ReservedEscaped)
		list("unreserved, escaped", r.UnreservedEscaped)
	}
	if r.InFull {
		say("same as", strings.Join(r.SameAs, ", "))
		say("nearest", r.Nearest)
	}
	for _, note := range r.Notes {
		say("note", note)
	}
	return t
}

var percentFates = map[codec.PercentMode]string{
	codec.PercentEscape:    "always escaped, so existing escapes are escaped again",
	codec.PercentKeepValid: "escaped, but existing escapes are left alone",
	codec.PercentKeep:      "left alone, as are existing escapes",
}

// Spec writes a spec that reproduces an audited set or encoder.
func Spec(r Subject) (string, error) {
	if err := r.Reproducible(); err != nil {
		return "", err
	}
	text := spec.Format(r.Entry)
	if o := r.Observation; o != nil {
		text = "# The sample cannot show these bytes, so they are a guess:\n# " + byteset.Spell(o.Unseen) + "\n" + text
	}
	return text, nil
}
