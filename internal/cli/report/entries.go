package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/cli/view"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/spec"
)

func prose(text string) view.Cell { return view.Cell{Text: text} }
func code(text string) view.Cell  { return view.Cell{Text: text, Style: view.Code} }

// mark returns a cell with the label for a member, and with a dot for any other byte.
func mark(label string, isMember bool) view.Cell {
	if isMember {
		return view.Cell{Text: label, Style: view.Member}
	}
	return view.Cell{Text: "·", Style: view.Faint}
}

// A set with more than mostBytes members is described by the bytes that it lacks.
const mostBytes = 192

func modes(e *spec.Entry) string {
	var short []string
	for _, mode := range e.Modes() {
		text := strings.TrimSuffix(mode.String(), " = true")
		if mode.Bytes.Len() > 0 {
			text = fmt.Sprintf("%s %+q", mode.Name, mode.Bytes)
		}
		if mode.Bytes.Len() > mostBytes {
			text = fmt.Sprintf("%s all but %+q", mode.Name, byteset.Complement(mode.Bytes))
		}
		short = append(short, text)
	}
	return strings.Join(short, ", ")
}

// List returns a table with a row for each entry.
func List(entries []*spec.Entry) view.Table {
	t := view.Table{
		Title: "Sets and encodings",
		Notes: []string{
			"The members of an encoding are the bytes that it leaves bare. ALNUM is the ASCII letters and digits.",
		},
		Header: []string{"Name", "Kind", "Count", "Members", "What it does"},
	}
	for _, e := range entries {
		about := strings.Join(append([]string{e.Doc}, details(e)...), " ")
		t.Rows = append(t.Rows, []view.Cell{
			code(e.Name), prose(string(e.Kind)), prose(fmt.Sprint(e.Members.Len())),
			code(spellMembers(e.Members)), prose(strings.TrimSpace(about)),
		})
	}
	return t
}

func spellMembers(s codec.Set) string {
	if alphanumeric := byteset.Alphanumeric; byteset.Within(alphanumeric, s) {
		return strings.TrimSpace("ALNUM " + byteset.Spell(s.Minus(alphanumeric)))
	}
	return byteset.Spell(s)
}

func details(e *spec.Entry) (sentences []string) {
	if m := modes(e); e.Kind == spec.Table {
		sentences = append(sentences, "Layout: "+m+".")
	} else if m != "" {
		sentences = append(sentences, "Modes: "+m+".")
	}
	if e.Source != "" {
		sentences = append(sentences, "Source: "+e.Source+".")
	}
	return sentences
}

// Grid draws the members of one entry.
func Grid(e *spec.Entry) view.Table {
	t := view.Table{Title: heading(e), Header: []string{""}}
	if e.Doc != "" {
		t.Notes = append(t.Notes, e.Name+" "+e.Doc)
	}
	t.Notes = append(t.Notes, details(e)...)
	marked := e.Members
	if e.Layout.Shape == layout.Class {
		marked = e.Layout.Marked()
	}
	if class, err := byteset.Class(marked); err == nil && (e.Kind != spec.Table || e.Layout.Shape == layout.Class) {
		t.Notes = append(t.Notes, "As a class: "+class)
	}
	for low := range 16 {
		t.Header = append(t.Header, fmt.Sprintf("_%X", low))
	}
	rows := 8
	if !byteset.IsASCII(e.Members) {
		rows = 16
	} else {
		t.Notes = append(t.Notes, "No byte above 7F is among them.")
	}
	var flags [256]string // they tell apart the members of a table's sets
	if e.Layout.Shape == layout.Flags {
		for b, word := range e.Layout.Words() {
			flags[b] = fmt.Sprintf(" %#x", word)
		}
	}
	for high := range rows {
		row := []view.Cell{prose(fmt.Sprintf("%X_", high))}
		for low := range 16 {
			b := byte(high<<4 | low)
			row = append(row, mark(byteset.Name(b)+flags[b], e.Members.Contains(b)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func heading(e *spec.Entry) string {
	switch e.Kind {
	case spec.Set:
		return fmt.Sprintf("%s: a set of %d bytes", e.Name, e.Members.Len())
	case spec.Table:
		if e.Layout.Shape == layout.Class {
			return fmt.Sprintf("%s: a class, whose set has %d bytes", e.Name, e.Members.Len())
		}
		return fmt.Sprintf("%s: a table of %d words, whose sets have %d bytes",
			e.Name, len(e.Layout.Words()), e.Members.Len())
	}
	return fmt.Sprintf("%s: an encoding that leaves %d bytes bare", e.Name, e.Members.Len())
}

// Matrix returns a table with a column for each byte on which the entries differ. Consecutive invisible
// bytes share a column if each entry treats them alike.
func Matrix(entries []*spec.Entry) view.Table {
	inAll, inAny := entries[0].Members, codec.Set{}
	for _, e := range entries {
		inAll, inAny = inAll.Intersect(e.Members), inAny.Union(e.Members)
	}
	t := view.Table{
		Title: "Where they differ",
		Notes: []string{
			fmt.Sprintf("A character is bare, or a member; a dot is not. They share %d bytes and all lack %d.",
				inAll.Len(), 256-inAny.Len()),
		},
		Header: []string{""},
	}
	for _, e := range entries {
		t.Rows = append(t.Rows, []view.Cell{code(e.Name)})
	}
	alike := func(a, b byte) bool {
		tellsApart := func(e *spec.Entry) bool { return e.Members.Contains(a) != e.Members.Contains(b) }
		return !slices.ContainsFunc(entries, tellsApart)
	}
	for _, r := range byteset.Runs(inAny.Minus(inAll), alike) {
		t.Header = append(t.Header, r.String())
		for i, e := range entries {
			t.Rows[i] = append(t.Rows[i], mark(r.String(), e.Members.Contains(r.First)))
		}
	}
	t.Header = append(t.Header, "Modes")
	for i, e := range entries {
		t.Rows[i] = append(t.Rows[i], code(modes(e)))
	}
	return t
}
