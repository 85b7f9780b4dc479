package lang

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/internal/printable"
	"github.com/percent/percent/spec"
)

// A commenter writes line comments. It is the only way by which a user's text
// gets into source code.
type commenter struct {
	start string
	// live matches text that a tool would act on even in a comment. It captures the character to escape to
	// prevent that.
	live *regexp.Regexp
	// spell is applied last, for a language whose source cannot hold every character. It may be nil.
	spell func(comment string) string
	// sectionSign replaces the "§" in an entry's source, if spell would make that unreadable.
	sectionSign string
	// recordMark is the text between start and a record's name.
	recordMark string
	docs       docStyle
	// startsWithName says that the comment of a declaration starts with its name, as in Go.
	startsWithName bool
	// showsMembers says that the language's documentation hides the record, so the prose must list the members.
	showsMembers bool
}

// A docStyle is how a language writes the doc comment of a function.
type docStyle struct {
	oneLine, several string // formats, for the text
	each             string // starts each of several lines
	paragraph        string // starts each paragraph after the first
	fault            string // a format, for what makes the function fail
	escape           func(line string) string
}

// starredDocs returns the style of Java's and JavaScript's doc comments.
func starredDocs(paragraph, fault string, escapes ...string) docStyle {
	return docStyle{
		oneLine:   "/** %s */",
		several:   "/**\n%s\n */",
		each:      " * ",
		paragraph: paragraph,
		fault:     fault,
		escape:    strings.NewReplacer(escapes...).Replace,
	}
}

// newCommenter returns a commenter that escapes a language's own directives, and those that every language
// escapes: a build constraint, a Go directive, a line splice in C, its trigraph, and a record.
func newCommenter(start string, traps ...string) commenter {
	traps = append(traps, `(\+)build`, `\bgo(:)[a-z]`, `(\\)$`, `\?\?(/)`,
		recordStart, `(?i:percent\s*([:._-])\s*audit|(:)audit|percent(:)\w)`)
	return commenter{start: start, recordMark: " " + recordMark, live: regexp.MustCompile(strings.Join(traps, "|"))}
}

func (c commenter) line(text string) string {
	return c.spelled(strings.TrimSpace(c.start + " " + c.disarmed(text)))
}

func (c commenter) spelled(comment string) string {
	if c.spell == nil {
		return comment
	}
	return c.spell(comment)
}

func (c commenter) disarmed(text string) string {
	text = printable.Line(strings.TrimRightFunc(strings.ReplaceAll(text, "\t", "    "), unicode.IsSpace))
	var b strings.Builder
	done := 0
	for _, match := range c.live.FindAllStringSubmatchIndex(text, -1) {
		at := -1
		for i := 2; i < len(match); i += 2 {
			at = max(at, match[i])
		}
		fmt.Fprintf(&b, `%s\x%02x`, text[done:at], text[at])
		done = at + 1
	}
	return b.String() + text[done:]
}

// file returns the header and then the marker.
func (c commenter) file(f File) string {
	var lines []string
	if header := strings.TrimRight(strings.TrimLeft(f.Header, "\n"), " \t\n"); header != "" {
		for _, line := range strings.Split(header, "\n") {
			lines = append(lines, c.line(line))
		}
		lines = append(lines, "")
	}
	return strings.Join(append(lines, c.line(f.marker())), "\n")
}

// commentWidth leaves room, within 100 columns, for an indent and a comment's start. Prose is wrapped
// narrower, to leave room for escapes.
const commentWidth, proseWidth = 92, 82

func prose(text string) (lines []string) {
	for _, line := range strings.Split(text, "\n") {
		lines = append(lines, wrap(strings.Fields(line), proseWidth)...)
	}
	return lines
}

// about returns the lines of e's own doc. For a table it adds lines that say how to read the table.
func (c commenter) about(e *spec.Entry) (lines []string) {
	if e.Doc != "" {
		start := when(!c.startsWithName, "The "+string(e.Kind)+" ") + e.Name + " "
		lines = prose(start + strings.TrimPrefix(e.Doc, e.Name+" "))
	}
	if e.Kind == spec.Table {
		lines = append(lines, prose(howToRead(e.Layout))...)
	}
	return lines
}

// entry returns the given lines about e, then its source, and last its record.
func (c commenter) entry(e *spec.Entry, about []string) string {
	if e.Source != "" {
		source := strings.ReplaceAll(e.Source, "§", cmp.Or(c.sectionSign, "§"))
		about = append(about, prose("Source: "+source)...)
	}
	if c.showsMembers {
		for _, paragraph := range describeMembers(e) {
			if len(about) > 0 {
				about = append(about, "")
			}
			about = append(about, prose(paragraph)...)
		}
	}
	var lines []string
	for _, line := range about {
		lines = append(lines, c.line(line))
	}
	for _, line := range recordLines(e, c.recordMark, commentWidth) {
		lines = append(lines, c.start+line)
	}
	return strings.Join(lines, "\n")
}

// doc returns a doc comment of up to three paragraphs: our summary, a user's lines, and what makes a function fail.
func (c commenter) doc(summary string, about []string, fault string) string {
	d := c.docs
	var lines, escaped []string
	add := func(start, paragraph string) {
		switch {
		case paragraph == "":
		case lines == nil:
			lines = strings.Split(paragraph, "\n")
		default:
			lines = append(lines, strings.Split("\n"+start+paragraph, "\n")...)
		}
	}
	for _, line := range about {
		escaped = append(escaped, d.escape(c.disarmed(line)))
	}
	add("", summary)
	add(d.paragraph, strings.Join(escaped, "\n"))
	add("", when(fault != "", fmt.Sprintf(d.fault, fault)))
	if len(lines) == 1 {
		return c.spelled(fmt.Sprintf(d.oneLine, lines[0]))
	}
	for i := range lines {
		lines[i] = strings.TrimRight(d.each+lines[i], " ")
	}
	return c.spelled(fmt.Sprintf(d.several, strings.Join(lines, "\n")))
}

// describeMembers returns a paragraph with e's characters and modes. A table gets one for each of its sets.
func describeMembers(e *spec.Entry) (paragraphs []string) {
	spell := func(s codec.Set) string { return cmp.Or(compact(s), "none") }
	switch e.Kind {
	case spec.Set:
		return []string{"Members: " + spell(e.Members)}
	case spec.Table:
		for _, flag := range e.Layout.Of {
			if flag.Name != "" {
				paragraphs = append(paragraphs, "Members of "+flag.Name+": "+spell(flag.Members))
			}
		}
		return paragraphs
	}
	var modes []string
	for _, m := range e.Modes() {
		if m.Type == spec.Bytes {
			modes = append(modes, m.Name+" = "+spell(m.Bytes))
		} else {
			modes = append(modes, m.String())
		}
	}
	return []string{"Left bare: " + spell(e.Members) + when(modes != nil, " with "+strings.Join(modes, " and "))}
}

func howToRead(l layout.Layout) string {
	is := "is"
	if l.Invert {
		is = "is not"
	}
	switch per := l.Shape.BytesPerWord(); {
	case l.Shape == layout.Class:
		return fmt.Sprintf("It matches a byte that %s in %s.", is, l.Of[0].Name)
	case l.Shape == layout.Flags:
		return fmt.Sprintf("Entry b has the flag of each set that the byte b %s in.", is)
	case per > 1:
		return fmt.Sprintf("Bit b %% %d of word b / %[1]d is set if the byte b %s in %s.", per, is, l.Of[0].Name)
	}
	return fmt.Sprintf("Entry b is set if the byte b %s in %s.", is, l.Of[0].Name)
}

// wrap joins items, with spaces, into lines that keep to a width where they can.
func wrap(items []string, width int) []string {
	lines := []string{""}
	for _, item := range items {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = item
		case utf8.RuneCountInString(*last+" "+item) > width, strings.Contains(*last+item, "\n"):
			lines = append(lines, item)
		default:
			*last += " " + item
		}
	}
	return lines
}
