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

// IsGenerated reports whether a file with LF line ends came from [Generate].
func IsGenerated(file []byte) bool { return lang.IsMarked(file) }

// Changes says in words how f's entries differ from those of an earlier output
// with LF line ends, such as "S3Key: + '*'  - '~'". Of one without records it says nothing.
func (f File) Changes(earlier []byte) (lines []string) {
	was, now := lang.Recorded(earlier), lang.Recorded(f.Text)
	if len(was) == 0 {
		return nil
	}
	for _, e := range f.Entries {
		if _, isWritten := now[e.Name]; !isWritten {
			continue
		}
		if changes := entryChanges(e, was, now); changes != nil {
			lines = append(lines, e.Name+": "+strings.Join(changes, "  "))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(was)) {
		_, isKept := now[name]
		if isOfTable := strings.Contains(name, "."); !isKept && !isOfTable {
			lines = append(lines, name+": removed")
		}
	}
	return lines
}

func entryChanges(e *spec.Entry, was, now map[string]lang.Record) []string {
	old, isOld := was[e.Name]
	if !isOld {
		return []string{"added"}
	}
	current := now[e.Name]
	changes := slices.Concat(memberChanges(old.Members, current.Members), lacking("+ ",
		current.Modes, old.Modes), lacking("- ", old.Modes, current.Modes))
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

// lacking returns the modes that others lacks, each after a sign.
func lacking(sign string, modes, others []spec.Mode) (changes []string) {
	for _, mode := range modes {
		if !slices.ContainsFunc(others, func(other spec.Mode) bool { return other.String() == mode.String() }) {
			changes = append(changes, sign+mode.String())
		}
	}
	return changes
}
