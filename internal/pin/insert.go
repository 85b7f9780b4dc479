package pin

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/percent/percent/internal/source"
)

var (
	wholeLine = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n|$)`)
	lineEnd   = regexp.MustCompile(`\r\n|\r|\n`)
	// speaksOfNextLine matches another tool's comment that must stay just above its line.
	speaksOfNextLine = regexp.MustCompile(
		`(?i)^\s*(?://|#).*(?:next-?line|disable[:-]next|-ignore|@ts-expect|noinspection)`)
)

// Insert puts each pin above its line, with the indentation and the line end of that line.
func Insert(text string, pins []Suggestion) string {
	lines := wholeLine.FindAllString(text, -1)
	above := make([]string, len(lines))
	usualEnd := cmp.Or(lineEnd.FindString(text), "\n")
	for _, pin := range pins {
		i := min(pin.Line, len(lines)) - 1
		indentation := lines[i][:len(lines[i])-len(strings.TrimLeft(lines[i], " \t"))]
		end := cmp.Or(lineEnd.FindString(lines[i]), usualEnd)
		for i > 0 && speaksOfNextLine.MatchString(lines[i-1]) {
			i--
		}
		followsDoc := i > 0 && above[i] == "" && indentation == "" && strings.HasPrefix(lines[i-1], "// ")
		if followsDoc && strings.HasPrefix(pin.Pin, "//"+source.Marker) { // gofmt wants a line between the two
			above[i] = "//" + end
		}
		above[i] += indentation + pin.Pin + end
	}
	var b strings.Builder
	for i, line := range lines {
		b.WriteString(above[i] + line)
	}
	return b.String()
}
