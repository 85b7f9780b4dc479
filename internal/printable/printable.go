// Package printable makes a user's text safe to show.
package printable

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Line returns s with a Go escape for everything that could end a line, drive a terminal or reorder text:
// controls, format characters and bytes that are not UTF-8.
func Line(s string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if !IsHidden(r) && r != utf8.RuneError {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// Lines is [Line] for each line of s.
func Lines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}
