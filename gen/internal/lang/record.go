package lang

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// Each entry's comment ends with its record, from which --check tells what changed:
//
//	percent: Form = { 0-9 A-Z a-z -*._ space_as_plus=true }
//
// A word is a range of letters or digits, all the punctuation, a range as a spec
// writes it, or one item of a mode. A long record takes several such lines, and a
// table has one more for each of its sets, named TABLE.SET. No record holds a quote
// or a backslash, so it reads the same in any comment, and in a JSON string.

// A Record is what a generated file says of an entry, or of one set of a table.
type Record struct {
	Members codec.Set
	Modes   []spec.Mode // or a table's layout
}

// recordLines returns e's record, in lines that keep to a width where they can.
func recordLines(e *spec.Entry, mark string, width int) []string {
	var words []string
	if e.Kind != spec.Table {
		words = memberWords(e.Members)
	}
	for _, mode := range e.Modes() {
		if len(mode.Items) == 0 {
			words = append(words, mode.Name+"=")
		}
		for _, item := range mode.Items {
			words = append(words, mode.Name+"="+item)
		}
	}
	lines := braced(mark+e.Name, words, width)
	for _, flag := range e.Layout.Of {
		if flag.Name != "" {
			lines = append(lines, braced(mark+e.Name+"."+flag.Name, memberWords(flag.Members), width)...)
		}
	}
	return lines
}

func braced(name string, words []string, width int) (lines []string) {
	start, end := name+" = { ", " }"
	for _, line := range wrap(words, width-len(start+end)) {
		lines = append(lines, strings.TrimSuffix(start+line, " ")+end)
	}
	return lines
}

func memberWords(s codec.Set) []string {
	alphanumeric := s.Intersect(byteset.Alphanumeric)
	words := byteset.RangeNames(alphanumeric)
	punctuation := s.Intersect(byteset.Punctuation).Minus(codec.SetOf(`"\`))
	if punctuation.Len() > 0 {
		words = append(words, byteset.Listed(punctuation))
	}
	return append(words, spec.Ranges(s.Minus(alphanumeric).Minus(punctuation))...)
}

const (
	// In Go a record is a directive, which go doc leaves out.
	recordMark, goRecordMark = "percent: ", "percent:record "
	// recordStart matches both forms. No line of a user's text may start with it.
	recordStart = `^\W*percent(:)(?:record)? `
)

var (
	recordLine = regexp.MustCompile(`(?m)` + recordStart + `(\S+) = \{(.*) \}`)
	modeWord   = regexp.MustCompile(`^([a-z]\w+)=(.*)$`)
	hexWord    = regexp.MustCompile(`^%x([0-9A-F]{2})(?:-([0-9A-F]{2}))?$`)
	rangeWord  = regexp.MustCompile(`^[[:alnum:]]-[[:alnum:]]$`)
)

// Recorded reads back the records of a file with LF line ends, by name.
func Recorded(file []byte) map[string]Record {
	records := map[string]Record{}
	for _, match := range recordLine.FindAllSubmatch(file, -1) {
		name := string(match[2])
		r := records[name]
		for _, word := range strings.Fields(string(match[3])) {
			r.add(word)
		}
		records[name] = r
	}
	return records
}

func (r *Record) add(word string) {
	match := modeWord.FindStringSubmatch(word)
	if match == nil {
		r.Members = r.Members.Union(membersOf(word))
		return
	}
	name, item := match[1], match[2]
	if last := len(r.Modes) - 1; last >= 0 && r.Modes[last].Name == name {
		r.Modes[last].Items = append(r.Modes[last].Items, item)
	} else {
		r.Modes = append(r.Modes, spec.ModeOf(name, []string{item}))
	}
}

func membersOf(word string) codec.Set {
	if match := hexWord.FindStringSubmatch(word); match != nil {
		first, _ := strconv.ParseUint(match[1], 16, 8)
		last, _ := strconv.ParseUint(match[2], 16, 8) // 0 if there is none
		return byteset.Between(byte(first), byte(max(first, last)))
	}
	if rangeWord.MatchString(word) {
		return byteset.Between(word[0], word[2])
	}
	return codec.SetOf(word)
}
