package gen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/internal/array"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/spec"
)

// IsGenerated reports whether a file with LF line ends came from [Generate].
func IsGenerated(file []byte) bool { return len(lang.Recorded(file)) > 0 }

// Changes says in words how f's entries differ from those of an earlier output
// with LF line ends, such as "S3Key: + '*'  - '~'".
func (f File) Changes(earlier []byte) (lines []string) {
	was, now := lang.Recorded(earlier), lang.Recorded(f.Text)
	var source *array.Source
	for _, e := range f.Entries {
		old, isOld := was[e.Name]
		current, isWritten := now[e.Name]
		delete(was, e.Name)
		var changes []string
		switch {
		case !isWritten:
		case !isOld:
			changes = []string{"added"}
		case e.Kind == spec.Table && slices.Equal(old.Modes, current.Modes):
			if l, err := f.language(); err == nil && !l.IsData {
				if source == nil {
					source = array.Parse("earlier"+l.Extensions[0], earlier)
				}
				old.Words = wordsIn(source, l.TableName(lang.Name(e.Name)))
			}
			changes = tableChanges(e.Layout, old.Words)
		default:
			changes = slices.Concat(memberChanges(old.Members, current.Members), lacking("+ ", current.Modes, old.Modes), lacking("- ", old.Modes, current.Modes))
		}
		if changes != nil {
			lines = append(lines, e.Name+": "+strings.Join(changes, "  "))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(was)) {
		lines = append(lines, name+": removed")
	}
	return lines
}

// wordsIn returns nil for an array that was edited past reading.
func wordsIn(source *array.Source, name string) []uint64 {
	if a, err := source.Array(name); err == nil {
		return a.Words
	}
	return nil
}

func tableChanges(l spec.Layout, old []uint64) (changes []string) {
	if len(old) != len(l.Words()) {
		return []string{"edited"}
	}
	for i, flag := range l.Of {
		if members := memberChanges(l.MembersIn(old, 1<<i), flag.Members); members != nil && flag.Name != "" {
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
func lacking(sign string, modes, others []string) (changes []string) {
	for _, mode := range modes {
		if !slices.Contains(others, mode) {
			changes = append(changes, sign+mode)
		}
	}
	return changes
}
