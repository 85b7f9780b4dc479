package pairs

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
)

// A Filter picks pairs by their keys, in a query as it is written.
type Filter struct {
	Keep func(key string) bool
	// Readers are the ways in which a server may decode a key. Keep must accept each distinct key that
	// they give. A reader that fails gives no key.
	Readers []*codec.Encoding
}

// Refuses reports whether piece is a pair whose key the filter does not keep.
// An empty piece, which stands between two separators in a row, is not a pair.
func (f Filter) Refuses(piece string) bool {
	if piece == "" {
		return false
	}
	end := 0
	for end < len(piece) && isPlainInKey(piece[end]) {
		end++
	}
	if end == len(piece) || piece[end] == '=' { // every reader gives such a key as it is
		return !f.Keep(piece[:end])
	}
	written, _, _ := strings.Cut(piece, "=")
	accepted, hasAccepted := "", false
	for _, reader := range f.Readers {
		key, err := reader.Decode(written)
		if err != nil || hasAccepted && key == accepted {
			continue
		}
		if !f.Keep(key) {
			return true
		}
		accepted, hasAccepted = key, true
	}
	return false
}

func isPlainInKey(b byte) bool { return b != '=' && b != '%' && b != '+' && b < utf8.RuneSelf }

// Apply splits query at each '&', and appends the pieces that are not refused to kept, which is empty. gap
// is the index in kept at which the first refused piece was, or -1.
func (f Filter) Apply(kept []string, query string) (_ []string, gap int) {
	needsDisarming := strings.Contains(query, "#") || strings.Contains(query, ";")
	gap = -1
	for hasMore := true; hasMore; {
		var piece string
		piece, query, hasMore = strings.Cut(query, "&")
		var isKept bool
		if needsDisarming && strings.ContainsAny(piece, "#;") {
			piece, isKept = f.keepDisarmed(piece)
		} else {
			isKept = !f.Refuses(piece)
		}
		if isKept {
			kept = append(kept, piece)
		} else if gap < 0 {
			gap = len(kept)
		}
	}
	return kept, gap
}

// keepDisarmed returns a pair disarmed, and whether it is kept. Disarming looks at a key several times, and
// Keep may have a state, so each of its answers stands for the rest of the pair.
func (f Filter) keepDisarmed(pair string) (string, bool) {
	answers := map[string]bool{}
	remembering := Filter{Readers: f.Readers, Keep: func(key string) bool {
		if _, isKnown := answers[key]; !isKnown {
			answers[key] = f.Keep(key)
		}
		return answers[key]
	}}
	if remembering.Refuses(pair) {
		return "", false
	}
	return remembering.disarm(pair), true
}

// disarm escapes the bytes by which a kept pair could get round the filter: a '#',
// which ends the query, and a ';' that sets a refused key apart for a server which
// splits there. That is the ';' before the key, or the one after it in "key;x=1".
func (f Filter) disarm(pair string) string {
	pair = strings.ReplaceAll(pair, "#", "%23")
	if !strings.Contains(pair, ";") {
		return pair
	}
	pieces := strings.Split(pair, ";")
	var b strings.Builder
	b.WriteString(pieces[0])
	for i, piece := range pieces[1:] {
		separator := ";"
		if f.Refuses(piece) || i == 0 && f.Refuses(pieces[0]) {
			separator = "%3B"
		}
		b.WriteString(separator)
		b.WriteString(piece)
	}
	// Escaping a ';' can make a new key: "a=1;b%3Bc=2" has "b;c". In that case every ';' is escaped.
	if slices.ContainsFunc(strings.Split(b.String(), ";"), f.Refuses) {
		return strings.ReplaceAll(pair, ";", "%3B")
	}
	return b.String()
}
