package spec

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

func (e *Entry) modeKeys() (keys []string) {
	for _, m := range e.Modes() {
		keys = append(keys, m.Name)
	}
	return keys
}

// Format returns a spec file that has e's name, members and modes.
func Format(e *Entry) string {
	if e.Kind == Table {
		return formatTable(e)
	}
	var include []string
	rest := e.Members.Minus(byteset.Punctuation)
	useName := func(name string, members codec.Set) {
		if byteset.Within(members, rest) {
			include = append(include, name)
			rest = rest.Minus(members)
		}
	}
	useName("ALPHA", byteset.Letters)
	useName("DIGIT", byteset.Digits)
	include = append(include, Ranges(rest)...)
	chars := e.Members.Intersect(byteset.Punctuation)

	lines := []string{header(e)}
	if len(include) > 0 {
		lines = append(lines, "include = "+list(include))
	}
	if chars.Len() > 0 {
		lines = append(lines, fmt.Sprintf("chars = %q", byteset.Listed(chars)))
	}
	for _, mode := range e.Modes() {
		lines = append(lines, mode.String())
	}
	return strings.Join(lines, "\n") + "\n"
}

// formatTable writes the table's sets too. One with no members must be an encoding.
func formatTable(e *Entry) (text string) {
	for _, flag := range e.Layout.Of {
		kind := Set
		if flag.Members.Len() == 0 {
			kind = Encoding
		}
		if flag.Name != "" {
			text += Format(&Entry{Name: flag.Name, Kind: kind, Members: flag.Members}) + "\n"
		}
	}
	text += header(e) + "\n"
	for _, mode := range e.Modes() {
		text += mode.String() + "\n"
	}
	return text
}

// header returns a table's header. It quotes a name that TOML does not allow without quotes.
func header(e *Entry) string {
	name := e.Name
	if strconv.QuoteToASCII(name) != strconv.Quote(name) {
		name = strconv.Quote(name)
	}
	return fmt.Sprintf("[%ss.%s]", e.Kind, name)
}

func list(items []string) string {
	if len(items) == 0 {
		return "[]"
	}
	return `["` + strings.Join(items, `", "`) + `"]`
}

// Ranges returns a set as a spec lists it: "%x21", "%x23-2B".
func Ranges(s codec.Set) (items []string) {
	for _, r := range byteset.Ranges(s) {
		item := fmt.Sprintf("%%x%02X", r.First)
		if r.Last != r.First {
			item += fmt.Sprintf("-%02X", r.Last)
		}
		items = append(items, item)
	}
	return items
}
