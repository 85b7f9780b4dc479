package view

import (
	"fmt"
	"regexp"
	"strings"
)

// Markdown lays t out as GitHub's Markdown, under a heading of the given level.
func (t Table) Markdown(level int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s\n", strings.Repeat("#", level), escape(oneLine(t.Title)))
	for _, note := range t.Notes {
		fmt.Fprintf(&b, "\n%s\n", escape(strings.TrimSpace(oneLine(note))))
	}
	if len(t.Rows) > 0 && t.Header == nil {
		t.Header = make([]string, len(t.Rows[0]))
	}
	for i, row := range t.grid() {
		if i == 0 {
			b.WriteString("\n")
		}
		for _, c := range row {
			if c.Style == Code || c.Style == Member {
				fmt.Fprintf(&b, "| %s ", code(c.Text))
			} else {
				fmt.Fprintf(&b, "| %s ", escape(c.Text))
			}
		}
		b.WriteString("|\n")
		if i == 0 {
			b.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return b.String()
}

// markup matches what could start markup or an automatic link, anywhere in a line or
// at its start.
var markup = regexp.MustCompile("[\\\\`*_~\\[\\]<>&|#$@]|://|www\\.|^[-+=]|^\\d+[.)]")

var entities = map[byte]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}

func escape(s string) string {
	return markup.ReplaceAllStringFunc(s, func(m string) string {
		last := len(m) - 1
		if entity, ok := entities[m[last]]; ok {
			return entity
		}
		return m[:last] + `\` + m[last:]
	})
}

// code returns text as a code span for a table's cell.
func code(s string) string {
	// Renderers disagree on a backslash before a pipe in a span.
	if s == "" || strings.Contains(s, `\|`) {
		return escape(s)
	}
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + strings.ReplaceAll(s, "|", `\|`) + fence
}
