package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/internal/view"
	"github.com/percent/percent/spec/audit"
)

// render writes the reports. One set is described in full; of a spec's entries,
// only those that claim nothing.
func render(p *process, reports []*audit.Report, format string, one bool) (string, error) {
	switch format {
	case "json":
		return reportJSON(reports)
	case "spec":
		return reportSpec(p, reports[0])
	}
	var b strings.Builder
	for i, r := range reports {
		t := reportTable(r, one)
		if format == "text" {
			b.WriteString(t.Text(p.colour()))
			continue
		}
		if i > 0 {
			b.WriteString("\n")
		}
		b.WriteString(t.Markdown(2))
	}
	return b.String(), nil
}

func reportTable(r *audit.Report, inFull bool) view.Table {
	var claims []string
	if r.Rule.Text != "" {
		claims = append(claims, "the rule "+r.Rule.Text)
	}
	if r.Context.Text != "" {
		claims = append(claims, "the context "+r.Context.Text)
	}
	t := view.Table{Title: r.Name + ": ok for " + strings.Join(claims, " and ")}
	switch {
	case claims == nil:
		t.Title = strings.TrimSuffix(r.Name+": claims nothing; "+r.Doc, "; ")
	case !r.OK():
		t.Title = r.Name + ": FAILS " + strings.Join(claims, " and ")
	}
	row := func(label string, value view.Cell) {
		if value.Text != "" {
			t.Rows = append(t.Rows, []view.Cell{prose("  " + label), value})
		}
	}
	for _, f := range r.Findings {
		row(string(f.Kind), code(spell(f.Chars)))
		row("", prose(f.Example))
		row("", prose("see "+f.Source))
	}
	if o := r.Observation; o != nil {
		facts := observedFacts(o)
		row("bare", code(spell(r.Members)))
		row("space", code(facts.Space))
		row("hex digits", prose(facts.Hex))
		row("percent sign", prose(percentFates[o.Entry.Options.Percent]))
		row("non-ASCII", prose(fmt.Sprintf("%s: %s", o.NonASCII, cmp.Or(o.Written, "dropped"))))
		row("not in the sample", prose("the controls, taken to be escaped, and most bytes above 7F, taken to go as the others do"))
		row("", code(spell(o.Unseen)))
	}
	if r.IsAllowList && (inFull || claims == nil) {
		row("reserved, bare", code(spell(r.ReservedBare)))
		row("reserved, escaped", code(spell(r.ReservedEscaped)))
		row("unreserved, escaped", code(spell(r.UnreservedEscaped)))
	}
	if inFull {
		row("same as", prose(strings.Join(r.SameAs, ", ")))
		row("nearest", prose(r.Nearest))
	}
	for _, note := range r.Notes {
		row("note", prose(note))
	}
	return t
}

var percentFates = map[codec.PercentMode]string{
	codec.PercentEscape:    "always escaped, so existing escapes are escaped again",
	codec.PercentKeepValid: "escaped, but existing escapes are left alone",
	codec.PercentKeep:      "left alone, as are existing escapes",
}

func reportSpec(p *process, r *audit.Report) (string, error) {
	if err := r.Reproducible(); err != nil {
		return "", err
	}
	text := p.standard.Format(r.Entry)
	if o := r.Observation; o != nil {
		text = "# The sample cannot show these bytes, so they are a guess:\n# " + spell(o.Unseen) + "\n" + text
	}
	return text, nil
}
