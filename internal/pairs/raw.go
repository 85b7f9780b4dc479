package pairs

import (
	"slices"
	"strings"

	"github.com/percent/percent/codec"
)

// A Key finds the pairs that have one key, in a query as it is written.
type Key struct {
	Name string
	// Readers are the ways in which a key may be decoded. It is enough that one gives Name.
	Readers []*codec.Encoding
}

// IsIn reports whether a pair has the key. What stands between two '&' in a row is no pair.
func (k Key) IsIn(pair string) bool {
	written, _, _ := strings.Cut(pair, "=")
	return pair != "" && slices.ContainsFunc(k.Readers, func(reader *codec.Encoding) bool {
		decoded, err := reader.Decode(written)
		return err == nil && decoded == k.Name
	})
}

// Replace puts pair in the place of the first that has the key, and drops the others
// that have it. An empty pair drops them all. It reports whether there was any.
func (k Key) Replace(query, pair string) (edited string, found bool) {
	var kept []string
	for _, old := range strings.Split(query, "&") {
		if !k.IsIn(old) {
			kept = append(kept, k.disarm(old))
			continue
		}
		if !found && pair != "" {
			kept = append(kept, pair)
		}
		found = true
	}
	return strings.Join(kept, "&"), found
}

// disarm escapes the bytes by which another pair could undo an edit of the key: a
// '#', which ends the query, and a ';' that sets the key apart for a server which
// splits there. That is the ';' before the key, or the one after it in "key;x=1".
func (k Key) disarm(pair string) string {
	pieces := strings.Split(strings.ReplaceAll(pair, "#", "%23"), ";")
	var b strings.Builder
	b.WriteString(pieces[0])
	for i, piece := range pieces[1:] {
		separator := ";"
		if k.IsIn(piece) || i == 0 && k.IsIn(pieces[0]) {
			separator = "%3B"
		}
		b.WriteString(separator)
		b.WriteString(piece)
	}
	return b.String()
}
