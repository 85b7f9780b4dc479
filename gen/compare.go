package gen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/spec"
)

// MarkerStart is the start of the line that marks a file as generated.
const MarkerStart = lang.MarkerStart

// IsGenerated reports whether a file with LF line ends came from [Generate].
func IsGenerated(file []byte) bool {
	_, isMarked := lang.ReadMarker(file)
	return isMarked
}

// An Origin is the name of a spec and the path of one of its outputs, as that output's marker has them.
type Origin = lang.Origin

// OriginOf returns the origin of the output at a path, which starts at the spec's folder and has forward slashes.
func OriginOf(spec, output string) Origin { return lang.OriginOf(spec, output) }

// ReadOrigin returns the origin in the marker of a file with LF line ends, or "" if there is none.
func ReadOrigin(file []byte) Origin {
	origin, _ := lang.ReadMarker(file)
	return origin
}

// Changes are the differences between the entries of two generated files.
type Changes struct {
	Added, Removed []string // the names of entries
	Altered        []string // a line for each entry, such as "S3Key: + '*'  - '~'"
}

// Changes compares f's entries with those of an earlier output that has LF line ends.
// It finds no changes if the earlier file has no records.
func (f File) Changes(earlier []byte) (c Changes) {
	was, now := lang.Recorded(earlier), lang.Recorded(f.Text)
	if len(was) == 0 {
		return c
	}
	for _, e := range f.Entries {
		if _, isWritten := now[e.Name]; !isWritten {
			continue
		}
		if _, isOld := was[e.Name]; !isOld {
			c.Added = append(c.Added, e.Name)
		} else if changes := entryChanges(e, was, now); changes != nil {
			c.Altered = append(c.Altered, e.Name+": "+strings.Join(changes, "  "))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(was)) {
		_, isKept := now[name]
		if isOfTable := strings.Contains(name, "."); !isKept && !isOfTable {
			c.Removed = append(c.Removed, name)
		}
	}
	return c
}

func entryChanges(e *spec.Entry, was, now map[string]lang.Record) []string {
	old, current := was[e.Name], now[e.Name]
	changes := slices.Concat(
		memberChanges(old.Members, current.Members),
		lacking("+ ", current.Modes, old.Modes),
		lacking("- ", old.Modes, current.Modes),
	)
	for _, flag := range e.Layout.Of {
		oldSet, isOld := was[e.Name+"."+flag.Name]
		if members := memberChanges(oldSet.Members, flag.Members); isOld && members != nil {
			changes = append(changes, flag.Name+" "+strings.Join(members, "  "))
		}
	}
	return changes
}

func memberChanges(old, current codec.Set) []string {
	return slices.Concat(listed("+", current.Minus(old)), listed("-", old.Minus(current)))
}

func listed(text string, s codec.Set) []string {
	if s.Len() == 0 {
		return nil
	}
	for b := range s.All() {
		if b < 0x80 {
			text += fmt.Sprintf(" %q", b)
		} else {
			text += fmt.Sprintf(` '\x%02x'`, b)
		}
	}
	return []string{text}
}

// lacking returns the modes that are not in others, each with a sign before it.
func lacking(sign string, modes, others []spec.Mode) (changes []string) {
	for _, mode := range modes {
		if !slices.ContainsFunc(others, func(other spec.Mode) bool { return other.String() == mode.String() }) {
			changes = append(changes, sign+mode.String())
		}
	}
	return changes
}
