package lang

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// A Record is what a generated file says of an entry.
type Record struct {
	Members codec.Set // but not of a table
	Modes   []string  // or a table's layout, as a spec writes them
	Words   []uint64  // of a table in JSON; in source code they are the array itself
}

// recordOf returns what a file written now would say.
func recordOf(e *spec.Entry) (r Record) {
	for _, mode := range e.Modes() {
		r.Modes = append(r.Modes, mode.String())
	}
	if e.Kind != spec.Table {
		r.Members = e.Members
	}
	return r
}

var (
	// marked wants the marker where we put it: in the first comments, or as the
	// first key. A spec that only quotes it is not output.
	marked = regexp.MustCompile(`\A(?:(?:(?://|#).*\n|\n)*(?://|#) |\s*\{\s*"generated"\s*:\s*")` + regexp.QuoteMeta(Marker))

	// A comment's start is taken off, and then facts matches the end of an
	// entry's comment. No user's text can, for it never holds a tab.
	commentStart = regexp.MustCompile(`(?m)^ *(?://|#) ?`)
	facts        = regexp.MustCompile(`(?m)(?:^Modes: ((?:.+\n){1,40})\n)?^(?:Members of|Left bare by|Layout of) (\S+?)(?: \(\d+\))?(, all but)?:\n\n\t(.+)$`)
)

// Recorded reads back, by name, the entries of our output with LF line ends.
// Any other file has none.
func Recorded(file []byte) map[string]Record {
	records := map[string]Record{}
	if !marked.Match(file) {
		return records
	}
	var doc jsonDocument
	if json.Unmarshal(file, &doc) == nil {
		for _, e := range doc.Entries {
			records[e.Name] = e.record()
		}
	}
	for _, match := range facts.FindAllStringSubmatch(commentStart.ReplaceAllString(string(file), ""), -1) {
		var r Record
		modes := strings.Join(strings.Fields(match[1]), " ")
		if chars, err := strconv.Unquote(match[4]); err != nil {
			modes = match[4]
		} else if r.Members = codec.SetOf(chars); match[3] != "" {
			r.Members = byteset.Complement(r.Members)
		}
		if modes != "" {
			r.Modes = strings.Split(modes, "; ")
		}
		records[match[2]] = r
	}
	return records
}
