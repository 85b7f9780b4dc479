package spec

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

// PercentMode returns the value of the key percent.
func (e *Entry) PercentMode() string { return percentModes[e.Options.Percent] }

// Modes returns the modes that are not at their default, as a spec writes them.
func (e *Entry) Modes() (lines []string) {
	add := func(set bool, line string) {
		if set {
			lines = append(lines, line)
		}
	}
	o := e.Options
	add(o.SpaceAsPlus, "space_as_plus = true")
	add(o.PlusAsSpace, "plus_as_space = true")
	add(o.LowerHex, "lower_hex = true")
	add(o.Percent != codec.PercentEscape, fmt.Sprintf("percent = %q", e.PercentMode()))
	add(o.Lenient, "lenient = true")
	add(o.Preserve.Len() > 0, "preserve = "+list(ranges(o.Preserve)))
	return lines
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

	lines := []string{fmt.Sprintf("[%ss.%s]", e.Kind, e.Name)}
	if len(include) > 0 {
		lines = append(lines, "include = "+list(include))
	}
	if chars.Len() > 0 {
		lines = append(lines, fmt.Sprintf("chars = %q", chars))
	}
	return strings.Join(append(lines, e.Modes()...), "\n") + "\n"
}

func list(items []string) string { return `["` + strings.Join(items, `", "`) + `"]` }

func ranges(s codec.Set) (items []string) {
	for members := s.String(); members != ""; {
		n := 1
		for n < len(members) && members[n] == members[n-1]+1 {
			n++
		}
		item := fmt.Sprintf("%%x%02X", members[0])
		if n > 1 {
			item += fmt.Sprintf("-%02X", members[n-1])
		}
		items, members = append(items, item), members[n:]
	}
	return items
}
