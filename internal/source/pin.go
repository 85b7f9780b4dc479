package source

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/spec"
)

// A Pin is a comment that holds the next set to a claim.
type Pin struct {
	Pos   spec.Pos
	Flags []string
	Err   error // set if it is misspelt

	file    *File
	comment token.Span
}

const pinWord = "percent:audit"

// pinLike matches a line of a comment that starts with two words, and then has
// flags or nothing. The words decide whether it is meant as a pin.
var pinLike = regexp.MustCompile(`(?m)^[ \t/*#!]*(([[:alpha:]]+)[ \t]*([:.\-_ ])[ \t]*([[:alpha:]]+))((?:[ \t:].*?)?)[ \t]*(?:\*/)?$`)

// Pins returns the file's pins, and the comments that are nearly one.
func (f *File) Pins() (pins []Pin) {
	for _, comment := range f.Comments {
		text := f.Text[comment.From:comment.To]
		if !strings.Contains(text, "--") && !strings.Contains(text, ":audit") { // which spares most comments the pattern
			continue
		}
		for _, m := range pinLike.FindAllStringSubmatchIndex(text, -1) {
			group := func(n int) string { return text[m[2*n]:m[2*n+1]] }
			written, tool, separator, command, flags := group(1), group(2), group(3), group(4), strings.Fields(group(5))
			hasFlags := len(flags) > 0 && strings.HasPrefix(flags[0], "-")
			// With a blank, "percent audit --rule" is how a comment quotes the command.
			isMeant := separator != " " && (isNear(tool, "percent") && isNear(command, "audit") || tool == "percent" && separator == ":" && hasFlags)
			if !isMeant {
				continue
			}
			pin := Pin{Pos: f.pos(comment.From + m[2]), Flags: flags, file: f, comment: comment}
			if written != pinWord {
				pin.Err = fmt.Errorf("%.40q is misspelt: write %s", written, pinWord)
			}
			pins = append(pins, pin)
		}
	}
	return pins
}

func isNear(word, want string) bool { return spec.Suggest(word, slices.Values([]string{want})) != "" }

// Set returns the set that starts next after the pin. If a definition starts first,
// it must hold that set.
func (p Pin) Set(asWritten bool) (*Set, error) {
	f := p.file.newFinder()
	from := f.At(p.comment.To)
	var next *candidate
	for _, c := range f.candidatesIn(token.Between(from, f.All().To)) {
		f.steps++
		if c.promise > faint || c.From == from || f.steps > maxSteps {
			next = c
			break
		}
	}
	if n := len(f.Before(from)); n < len(f.Definitions) && (next == nil || f.Definitions[n].Name < next.From) {
		d := f.Definitions[n]
		isAround := next != nil && d.Function == nil && f.Extent(d).Holds(next.From) && f.Expression(d).Kind == syntax.Call
		// In x = quote(s, safe="…") the pin means the argument.
		if !isAround || f.DefinitionOf(next.node) == nil && next.run == nil && !f.isPattern(next) {
			return f.defined(d, asWritten)
		}
	}
	if next == nil {
		return nil, errors.New("no set follows it: put it just above one")
	}
	return f.only(f.read(next, asWritten), f.Offset(next.From), "what follows the pin", asWritten)
}

func (f *finder) isPattern(c *candidate) bool {
	sets := f.read(c, true)
	return len(sets) > 0 && sets[0].Form == "class"
}
