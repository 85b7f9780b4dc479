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
	"github.com/percent/percent/internal/textfile"
)

// This file finds the markers of pins without the lexer, so that a mistake of the lexer cannot lose a pin.

// Marker is the word that starts a pin.
const Marker = "percent:audit"

// A marker is the word [Marker] in a text, or a near miss of it.
type marker struct {
	token.Span // in bytes
	line       token.Span
	// isSure says that the marker is meant as a pin wherever it is, because a claim follows it or because
	// it is the whole comment.
	isSure bool
}

const (
	// markerWords matches the two words in any case, with any blanks and colons between them.
	markerWords = `percent[\s\pZ\p{Cf}]*[:：∶꞉]+[\s\pZ\p{Cf}]*audit\b`
	// halfMarker matches a marker with a mistake in one word, or in the sign between them.
	halfMarker = `percent:\pL+|\pL+:audit|percent[._-]audit`
)

var (
	// halves are the words that make a line worth a closer look.
	halves     = []string{"percent", "Percent", "PERCENT", ":audit"}
	markerLike = regexp.MustCompile(`(?i)(` + Marker + `|` + markerWords + `)|` + halfMarker)
	claimFlag  = regexp.MustCompile(`[-–—](?:rule|within|context)\b`)
	// startsAnyComment matches the sign of a comment in most languages, at the end of a text.
	startsAnyComment = regexp.MustCompile(`(?://|/\*|--|[#;%!*])\s*$`)
	// generatedRecord matches what follows the name in the record of an entry that is called Audit.
	generatedRecord = regexp.MustCompile(`^(?:\.\w+)? = \{`)
)

// markersIn returns the markers of a text. A half marker counts only before a claim.
func markersIn(text string) (markers []marker) {
	for _, line := range linesWith(text, halves) {
		content := text[line.From:line.To]
		lastClaim := 0
		for _, claim := range claimFlag.FindAllStringIndex(content, -1) {
			lastClaim = claim[1]
		}
		for _, match := range markerLike.FindAllStringSubmatchIndex(content, -1) {
			rest, isWhole := content[match[1]:], match[2] >= 0
			hasClaim := lastClaim > match[1]
			if hasClaim || isWhole && !generatedRecord.MatchString(rest) {
				isAlone := rest == "" && startsAnyComment.MatchString(content[:match[0]])
				at := token.Between(line.From+match[0], line.From+match[1])
				markers = append(markers, marker{Span: at, line: line, isSure: hasClaim || isAlone})
			}
		}
	}
	return markers
}

// linesWith returns the lines that have any of the given words, in order.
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

var errNoLanguage = errors.New("the language of its file is not supported: " + testVectors + ", or give --exclude")

// StrayPins returns the pins in a text whose language is unknown, each with errNoLanguage.
func StrayPins(path, text string) (pins []Pin) {
	cursor := textfile.NewCursor(path, text)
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
		isInString := len(quoted) > 0 && line.From+quoted[0][0] < m.From
		if m.isSure && !isInString {
			pins = append(pins, Pin{Pos: cursor.At(m.From), Flags: text[m.To:line.To], Err: errNoLanguage})
		}
	}
	return pins
}

// FirstMarker returns the line of the first marker in a file that cannot be read, or 0. It skips NUL
// bytes, so it also works on UTF-16 and UTF-32.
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
