package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/spec"
)

// This file finds the markers of pins in bytes alone, so that no fault of the lexer can lose one.

// Marker is the word that starts a pin.
const Marker = "percent:audit"

// A marker is that word, or nearly that word, where it is meant as a pin.
type marker struct {
	token.Span // in bytes
	line       token.Span
}

var (
	// halves find the lines that are worth a closer look. A misspelt marker still has one of them.
	halves = []string{"percent", "Percent", "PERCENT", ":audit"}
	// markerLike matches two words, and then a flag or the end of a comment. A word processor's dash counts too.
	markerLike = regexp.MustCompile(`(([[:alpha:]]+)[ \t]*([:._-])[ \t]*([[:alpha:]]+):?)(?:[ \t]+([-–—]+[[:alpha:]])|[ \t]*(?:$|\*/|-->))`)
	// startsComment matches what stands before a marker that is alone in its comment, in any language.
	startsComment = regexp.MustCompile(`(?:^|[/*#!;%'-])[ \t]*$`)
)

func markersIn(text string) (markers []marker) {
	for _, line := range linesWith(text, halves) {
		content := text[line.From:line.To]
		for _, m := range markerLike.FindAllStringSubmatchIndex(content, -1) {
			group := func(n int) string { return content[m[2*n]:m[2*n+1]] }
			const lookBack = 80
			hasFlag := m[10] >= 0
			isAlone := group(3) == ":" && startsComment.MatchString(content[max(0, m[0]-lookBack):m[0]])
			isNearly := isNear(group(2), "percent") && isNear(group(4), "audit")
			if isNearly && (hasFlag || isAlone) || hasFlag && group(2)+group(3) == "percent:" && isAlone {
				markers = append(markers, marker{token.Between(line.From+m[2], line.From+m[3]), line})
			}
		}
	}
	return markers
}

func isNear(word, want string) bool { return spec.Suggest(word, slices.Values([]string{want})) != "" }

// linesWith returns those that have one of some words, in order.
func linesWith(text string, words []string) (lines []token.Span) {
	for _, word := range words {
		for at := 0; ; at = lines[len(lines)-1].To {
			n := strings.Index(text[at:], word)
			if n < 0 {
				break
			}
			rest, _, _ := strings.Cut(text[at+n:], "\n")
			lines = append(lines, token.Between(strings.LastIndexByte(text[:at+n], '\n')+1, at+n+len(rest)))
		}
	}
	slices.SortFunc(lines, func(a, b token.Span) int { return a.From - b.From })
	return slices.Compact(lines)
}

// HasMarker reports whether a text may have a pin.
func HasMarker(text string) bool { return markersIn(text) != nil }

// oneLineString matches a string as most languages write it.
var oneLineString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'` + "|`[^`]*`")

// StrayPins returns the pins in a text whose language is unknown, each with that error.
func StrayPins(path, text string) (pins []Pin) {
	cursor := spec.NewCursor(path, text)
	var line token.Span
	var quoted [][]int // the strings of that line which do not end before this marker
	for _, m := range markersIn(text) {
		if len(pins) == maxPins {
			break
		}
		if m.line != line {
			line, quoted = m.line, oneLineString.FindAllStringIndex(text[m.line.From:m.line.To], -1)
		}
		for len(quoted) > 0 && line.From+quoted[0][1] <= m.From {
			quoted = quoted[1:]
		}
		if len(quoted) == 0 || line.From+quoted[0][0] > m.From {
			pins = append(pins, Pin{Pos: cursor.At(m.From), Err: errors.New("its file is in no known language: move the set to one that is, or leave the file out with --exclude")})
		}
	}
	return pins
}

// FirstMarker returns the line of the first in a file that cannot be read, or 0. It
// passes over NUL bytes, and so sees into UTF-16 and UTF-32 too.
func FirstMarker(r io.Reader) int {
	const size, overlap = 1 << 16, 4 * len(Marker)
	chunks := bufio.NewReaderSize(r, size)
	for line := 1; ; {
		chunk, err := chunks.Peek(size)
		if before, _, found := bytes.Cut(bytes.ReplaceAll(chunk, []byte{0}, nil), []byte(Marker)); found {
			return line + bytes.Count(before, []byte("\n"))
		}
		if err != nil {
			return 0
		}
		line += bytes.Count(chunk[:size-overlap], []byte("\n"))
		_, _ = chunks.Discard(size - overlap) // which Peek has buffered
	}
}
