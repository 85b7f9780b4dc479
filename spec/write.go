package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// PercentMode returns the value of the key percent.
func (e *Entry) PercentMode() string { return percentModes[e.Options.Percent] }

// UTF8Mode returns the value of the key utf8.
func (e *Entry) UTF8Mode() string { return utf8Modes[e.Options.UTF8] }

// SetModes sets the keys percent and utf8. It takes an unknown value as the default.
func (e *Entry) SetModes(percent, utf8 string) {
	e.Options.Percent = codec.PercentMode(max(0, slices.Index(percentModes, percent)))
	e.Options.UTF8 = codec.UTF8Mode(max(0, slices.Index(utf8Modes, utf8)))
}

// A Mode is a key that is not at its default, and its value as a spec writes it.
type Mode struct {
	Key, Value string
	Bytes      codec.Set // what the value comes to, if it is a list
}

func (m Mode) String() string { return m.Key + " = " + m.Value }

// Modes returns the modes, or the keys of a table, that are not at their default.
func (e *Entry) Modes() (modes []Mode) {
	add := func(set bool, m Mode) {
		if set {
			modes = append(modes, m)
		}
	}
	o := e.Options
	add(o.SpaceAsPlus, Mode{Key: "space_as_plus", Value: "true"})
	add(o.PlusAsSpace, Mode{Key: "plus_as_space", Value: "true"})
	add(o.LowerHex, Mode{Key: "lower_hex", Value: "true"})
	add(o.Percent != codec.PercentEscape, Mode{Key: "percent", Value: strconv.Quote(e.PercentMode())})
	add(o.Lenient, Mode{Key: "lenient", Value: "true"})
	add(o.Preserve.Len() > 0, Mode{"preserve", list(ranges(o.Preserve)), o.Preserve})
	add(o.Reject.Len() > 0, Mode{"reject", list(ranges(o.Reject)), o.Reject})
	add(o.UTF8 != codec.UTF8Any, Mode{Key: "utf8", Value: strconv.Quote(e.UTF8Mode())})
	if l := e.Layout; e.Kind == Table {
		var names []string
		for _, flag := range l.Of {
			names = append(names, flag.Name)
		}
		modes = append(modes, Mode{Key: "shape", Value: strconv.Quote(string(l.Shape))}, Mode{Key: "of", Value: list(names)})
		add(l.Invert, Mode{Key: "invert", Value: "true"})
		add(l.Size != 256, Mode{Key: "size", Value: strconv.Itoa(l.Size)})
	}
	return modes
}

func (e *Entry) modeKeys() (keys []string) {
	for _, m := range e.Modes() {
		keys = append(keys, m.Key)
	}
	return keys
}

// Alphanumeric returns the letters and digits of ASCII.
func (s *Spec) Alphanumeric() codec.Set {
	core := s.core()
	return core.byName["ALPHA"].Members.Union(core.byName["DIGIT"].Members)
}

func (s *Spec) core() *Spec {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// Format returns a spec file, to be read on top of s, that has e's name,
// members and modes.
func (s *Spec) Format(e *Entry) string {
	if e.Kind == Table {
		return s.formatTable(e)
	}
	var include []string
	rest, core := e.Members, s.core()
	for _, name := range []string{"ALPHA", "DIGIT"} {
		if class := core.byName[name].Members; rest.Intersect(class) == class {
			include, rest = append(include, name), rest.Minus(class)
		}
	}
	// Without letters and digits, no hyphen can look like a range.
	chars := rest.Intersect(core.byName["VCHAR"].Members).Minus(s.Alphanumeric())
	include = append(include, ranges(rest.Minus(chars))...)

	lines := []string{header(e)}
	if len(include) > 0 {
		lines = append(lines, "include = "+list(include))
	}
	if chars.Len() > 0 {
		lines = append(lines, fmt.Sprintf("chars = %q", chars))
	}
	for _, mode := range e.Modes() {
		lines = append(lines, mode.String())
	}
	return strings.Join(lines, "\n") + "\n"
}

// formatTable writes the table's sets too. One with no members must be an encoding.
func (s *Spec) formatTable(e *Entry) (text string) {
	for _, flag := range e.Layout.Of {
		kind := Set
		if flag.Members.Len() == 0 {
			kind = Encoding
		}
		if flag.Name != "" {
			text += s.Format(&Entry{Name: flag.Name, Kind: kind, Members: flag.Members}) + "\n"
		}
	}
	text += header(e) + "\n"
	for _, mode := range e.Modes() {
		text += mode.String() + "\n"
	}
	return text
}

// header quotes a name that TOML does not take bare.
func header(e *Entry) string {
	name := e.Name
	if strconv.QuoteToASCII(name) != strconv.Quote(name) {
		name = strconv.Quote(name)
	}
	return fmt.Sprintf("[%ss.%s]", e.Kind, name)
}

func list(items []string) string { return `["` + strings.Join(items, `", "`) + `"]` }

func ranges(s codec.Set) (items []string) {
	for _, r := range byteset.Ranges(s) {
		item := fmt.Sprintf("%%x%02X", r.First)
		if r.Last != r.First {
			item += fmt.Sprintf("-%02X", r.Last)
		}
		items = append(items, item)
	}
	return items
}
