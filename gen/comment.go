package gen

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/gen/internal/plain"
	"github.com/percent/percent/spec"
)

// Every language here has // comments, so they all get the same ones. In Rust
// they must not be ///, whose text rustdoc would run as tests.

// fileComment is the header and then the marker.
func fileComment(header string) (lines []string) {
	if header = strings.TrimRight(strings.TrimLeft(header, "\n"), " \t\n"); header != "" {
		for _, line := range strings.Split(header, "\n") {
			lines = append(lines, comment(line))
		}
		lines = append(lines, "")
	}
	return append(lines, comment(Marker))
}

// entryComment ends with the members, which [Changes] reads back.
func entryComment(e *spec.Entry) (lines []string) {
	paragraph := func(text string) {
		for _, line := range strings.Split(text, "\n") {
			for _, wrapped := range wrap(line) {
				lines = append(lines, comment(wrapped))
			}
		}
		lines = append(lines, "//")
	}
	switch {
	case strings.HasPrefix(e.Doc, e.Name+" "):
		paragraph(e.Doc)
	case e.Doc != "":
		paragraph(e.Name + " " + e.Doc)
	case e.Kind == spec.Set:
		paragraph(e.Name + " is a set of bytes.")
	default:
		paragraph(e.Name + " is a percent-encoding.")
	}
	if e.Source != "" {
		paragraph("Source: " + e.Source)
	}
	if modes := e.Modes(); len(modes) > 0 {
		paragraph("Modes: " + strings.Join(modes, "; "))
	}
	what := "Members of"
	if e.Kind == spec.Encoding {
		what = "Left bare by"
	}
	return append(lines, fmt.Sprintf("// %s %s (%d):", what, e.Name, e.Members.Len()), "//", fmt.Sprintf("//\t%+q", e.Members))
}

func wrap(text string) []string {
	const width = 76
	lines := []string{""}
	for _, word := range strings.Fields(text) {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case utf8.RuneCountInString(*last)+1+utf8.RuneCountInString(word) > width:
			lines = append(lines, word)
		default:
			*last += " " + word
		}
	}
	return lines
}

// live matches what a tool would act on even in a comment, and captures the
// character whose escape disarms it: a build constraint, which gofmt and vet
// look for; a Go directive, which linters offer to "mend"; a line splice in C,
// and its trigraph.
var live = regexp.MustCompile(`(\+)build|\bgo(:)[a-z]|(\\)$|\?\?(/)`)

// comment is the only way by which a user's text gets into source code.
func comment(text string) string {
	text = plain.Line(strings.TrimRight(strings.ReplaceAll(text, "\t", "    "), " "))
	var b strings.Builder
	done := 0
	for _, match := range live.FindAllStringSubmatchIndex(text, -1) {
		at := max(match[2], match[4], match[6], match[8])
		fmt.Fprintf(&b, `%s\x%02x`, text[done:at], text[at])
		done = at + 1
	}
	return strings.TrimSpace("// " + b.String() + text[done:])
}
