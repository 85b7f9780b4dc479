package view

import (
	"fmt"
	"html"
	"strings"
)

// The picture brings its own background, so it reads on a light or a dark page.
const (
	paper, ink, faintInk, edge = "#ffffff", "#1f2328", "#6e7781", "#d0d7de"
	memberPaper, memberInk     = "#0b6bcb", "#ffffff"

	fontSize, charWidth, rowHeight = 14, 9, 26
	margin, cellPadding            = 16, 8
)

// SVG lays t out as a picture.
func (t Table) SVG() string {
	var body strings.Builder
	right, y := 0, margin
	text := func(x int, s, attributes string) {
		fmt.Fprintf(&body, `<text x="%d" y="%d"%s>%s</text>`+"\n",
			x, y+rowHeight/2+fontSize/3, attributes, html.EscapeString(s))
	}
	for i, line := range append([]string{t.Title}, t.Notes...) {
		style := ` fill="` + faintInk + `"`
		if i == 0 {
			style = ` font-weight="bold"`
		}
		text(margin, oneLine(line), style)
		right, y = max(right, margin+charWidth*columns(oneLine(line))), y+rowHeight
	}

	rows := t.grid()
	widths := columnWidths(rows)
	for i, row := range rows {
		x := margin - cellPadding
		for j, c := range row {
			w := charWidth*max(widths[j], columns(c.Text)) + 2*cellPadding
			const centred = ` text-anchor="middle"`
			switch {
			case c.Text == "":
			case c.Style == Member:
				fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%d" height="%d" rx="3" fill="%s"/>`+"\n",
					x+1, y+1, w-2, rowHeight-2, memberPaper)
				text(x+w/2, c.Text, centred+` font-weight="bold" fill="`+memberInk+`"`)
			case c.Style == Faint:
				text(x+w/2, c.Text, centred+` fill="`+faintInk+`"`)
			case i == 0:
				text(x+cellPadding, c.Text, ` font-weight="bold"`)
			default:
				text(x+cellPadding, c.Text, "")
			}
			x += w
		}
		right, y = max(right, x), y+rowHeight
	}

	w, h := right+margin, y+margin
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"`+
		` font-size="%d" fill="%s">
<title>%s</title>
<rect x="0.5" y="0.5" width="%d" height="%d" rx="6" fill="%s" stroke="%s"/>
%s</svg>
`, w, h, fontSize, ink, html.EscapeString(oneLine(t.Title)), w-1, h-1, paper, edge, body.String())
}
