// Package view lays out a table as text, Markdown or SVG. Whatever its strings
// hold, they stay text.
package view

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/percent/percent/internal/printable"
)

// A Table has a title, paragraphs below that, and rows under a header.
type Table struct {
	Title  string
	Notes  []string
	Header []string
	Rows   [][]Cell
}

// A Cell is text with a style.
type Cell struct {
	Text  string
	Style Style
}

// A Style never carries meaning that the text lacks.
type Style int

// The styles.
const (
	Prose Style = iota
	Code
	Member // code, highlighted
	Faint
)

// grid returns the header, if any, and the rows, with their control characters escaped.
func (t Table) grid() (rows [][]Cell) {
	if t.Header != nil {
		rows = append(rows, nil)
		for _, h := range t.Header {
			rows[0] = append(rows[0], Cell{Text: h})
		}
	}
	for _, row := range t.Rows {
		rows = append(rows, slices.Clone(row))
	}
	for _, row := range rows {
		for i := range row {
			row[i].Text = oneLine(row[i].Text)
		}
	}
	return rows
}

func oneLine(s string) string { return printable.Line(strings.ReplaceAll(s, "\n", " ")) }

// maxWidth keeps one long cell from padding every row to its length.
const maxWidth = 100

func columnWidths(rows [][]Cell) (widths []int) {
	for _, row := range rows {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(maxWidth, columns(c.Text)))
		}
	}
	return widths
}

// columns returns how wide s is in a fixed-width font.
func columns(s string) (n int) {
	for _, r := range s {
		n++
		if k := width.LookupRune(r).Kind(); k == width.EastAsianWide || k == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

var colours = map[Style]string{Member: "\x1b[1;32m", Faint: "\x1b[2m"}

// Text lays t out for a terminal.
func (t Table) Text(colour bool) string {
	var b strings.Builder
	for _, line := range append([]string{t.Title}, t.Notes...) {
		b.WriteString(oneLine(line) + "\n")
	}
	rows := t.grid()
	widths := columnWidths(rows)
	if t.Header != nil {
		b.WriteString("\n")
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			padding := strings.Repeat(" ", max(0, widths[i]-columns(c.Text))+2)
			if colour && colours[c.Style] != "" {
				c.Text = colours[c.Style] + c.Text + "\x1b[0m"
			}
			line.WriteString(c.Text + padding)
		}
		b.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return b.String()
}
