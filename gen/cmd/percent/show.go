package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/view"
	"github.com/percent/percent/spec"
)

type showCmd struct {
	Spec   string   `placeholder:"FILE" help:"List this spec, and look names up in it first."`
	Format string   `default:"" enum:",text,markdown,json,svg" placeholder:"F" help:"text, markdown, json or svg. Default: by FILE's extension, or text."`
	Output string   `short:"o" placeholder:"FILE" help:"Write to FILE. Default: standard output."`
	Name   []string `arg:"" optional:"" help:"None: the list. One: its members as a grid. Several: where they differ."`
}

func (*showCmd) Help() string { return "Example:\n\n  percent show rfc3986 uri-component form" }

var showFormats = map[string]string{".md": "markdown", ".json": "json", ".svg": "svg"}

func (c *showCmd) Run(p *process) error {
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	entries, err := s.findAll(c.Name)
	if err != nil {
		return err
	}
	out, err := openOutput(c.Output)
	if err != nil {
		return err
	}
	var t view.Table
	switch len(entries) {
	case 0:
		entries = s[0].Entries
		t = list(entries, p.standard.Alphanumeric())
	case 1:
		t = grid(entries[0])
	default:
		t = matrix(entries)
	}

	// A file gets the marker, by which the next run may replace it.
	var marker, text string
	switch cmp.Or(c.Format, showFormats[strings.ToLower(filepath.Ext(c.Output))]) {
	case "json":
		doc, err := gen.Generate(entries, gen.Options{Lang: gen.JSON})
		if err != nil {
			return err
		}
		return out.write(p, doc)
	case "markdown":
		marker, text = "<!-- "+gen.Marker+" -->\n\n", t.Markdown(1)
	case "svg":
		marker, text = "<!-- "+gen.Marker+" -->\n", t.SVG()
	default:
		marker, text = "// "+gen.Marker+"\n\n", t.Text(isStdout(c.Output) && p.colour())
	}
	if !isStdout(c.Output) {
		text = marker + text
	}
	return out.write(p, []byte(text))
}

func prose(text string) view.Cell { return view.Cell{Text: text} }
func code(text string) view.Cell  { return view.Cell{Text: text, Style: view.Code} }

// mark is the label if it stands for a member, and a dot if not.
func mark(label string, isMember bool) view.Cell {
	if isMember {
		return view.Cell{Text: label, Style: view.Member}
	}
	return view.Cell{Text: "·", Style: view.Faint}
}

func modes(e *spec.Entry) string {
	var short []string
	for _, mode := range e.Modes() {
		if strings.HasPrefix(mode, "preserve") {
			mode = fmt.Sprintf("preserve %+q", e.Options.Preserve)
		}
		short = append(short, strings.TrimSuffix(mode, " = true"))
	}
	return strings.Join(short, ", ")
}

func list(entries []*spec.Entry, alphanumeric codec.Set) view.Table {
	t := view.Table{
		Title:  "Sets and encodings",
		Notes:  []string{"The members of an encoding are the bytes that it leaves bare. ALNUM is the ASCII letters and digits."},
		Header: []string{"Name", "Kind", "Count", "Members", "What it does"},
	}
	for _, e := range entries {
		members := spell(e.Members)
		if alphanumeric.Minus(e.Members).Len() == 0 {
			members = strings.TrimSpace("ALNUM " + spell(e.Members.Minus(alphanumeric)))
		}
		about := strings.Join(append([]string{e.Doc}, details(e)...), " ")
		t.Rows = append(t.Rows, []view.Cell{code(e.Name), prose(string(e.Kind)), prose(fmt.Sprint(e.Members.Len())), code(members), prose(strings.TrimSpace(about))})
	}
	return t
}

func details(e *spec.Entry) (sentences []string) {
	if m := modes(e); m != "" {
		sentences = append(sentences, "Modes: "+m+".")
	}
	if e.Source != "" {
		sentences = append(sentences, "Source: "+e.Source+".")
	}
	return sentences
}

func grid(e *spec.Entry) view.Table {
	t := view.Table{Title: heading(e), Header: []string{""}}
	if e.Doc != "" {
		t.Notes = append(t.Notes, e.Name+" "+e.Doc)
	}
	t.Notes = append(t.Notes, details(e)...)
	for low := range 16 {
		t.Header = append(t.Header, fmt.Sprintf("_%X", low))
	}
	rows := 8
	if members := e.Members.String(); members != "" && members[len(members)-1] >= 0x80 {
		rows = 16
	} else {
		t.Notes = append(t.Notes, "No byte above 7F is among them.")
	}
	for high := range rows {
		row := []view.Cell{prose(fmt.Sprintf("%X_", high))}
		for low := range 16 {
			b := byte(high<<4 | low)
			row = append(row, mark(byteName(b), e.Members.Contains(b)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func heading(e *spec.Entry) string {
	if e.Kind == spec.Set {
		return fmt.Sprintf("%s: a set of %d bytes", e.Name, e.Members.Len())
	}
	return fmt.Sprintf("%s: an encoding that leaves %d bytes bare", e.Name, e.Members.Len())
}

// matrix has a column for each byte on which the entries differ. Invisible
// bytes in a row that they all treat alike share one.
func matrix(entries []*spec.Entry) view.Table {
	inAll, inAny := entries[0].Members, codec.Set{}
	for _, e := range entries {
		inAll, inAny = inAll.Intersect(e.Members), inAny.Union(e.Members)
	}
	t := view.Table{
		Title:  "Where they differ",
		Notes:  []string{fmt.Sprintf("A character is bare, or a member; a dot is not. They share %d bytes and all lack %d.", inAll.Len(), 256-inAny.Len())},
		Header: []string{""},
	}
	for _, e := range entries {
		t.Rows = append(t.Rows, []view.Cell{code(e.Name)})
	}
	alike := func(a, b byte) bool {
		return !slices.ContainsFunc(entries, func(e *spec.Entry) bool { return e.Members.Contains(a) != e.Members.Contains(b) })
	}
	for _, r := range runs(inAny.Minus(inAll), alike) {
		t.Header = append(t.Header, r.label())
		for i, e := range entries {
			t.Rows[i] = append(t.Rows[i], mark(r.label(), e.Members.Contains(r.first)))
		}
	}
	t.Header = append(t.Header, "Modes")
	for i, e := range entries {
		t.Rows[i] = append(t.Rows[i], code(modes(e)))
	}
	return t
}
