package pairs

import (
	"strings"

	"github.com/percent/percent/codec"
)

// HasKey reports whether a pair, as it is written, has a key that decodes to key.
// What stands between two '&' in a row is no pair.
func HasKey(enc *codec.Encoding, pair, key string) bool {
	written, _, _ := strings.Cut(pair, "=")
	decoded, err := enc.Decode(written)
	return pair != "" && err == nil && decoded == key
}

// Replace puts pair in the place of the first with key, and drops the others with
// it. An empty pair drops them all. It leaves every other byte of the query alone,
// and reports whether there was any with key.
func Replace(enc *codec.Encoding, query, key, pair string) (edited string, found bool) {
	out := make([]byte, 0, len(query)+len(pair)+len("&"))
	for more := true; more; {
		var old string
		old, query, more = strings.Cut(query, "&")
		if !HasKey(enc, old, key) {
			out = append(append(out, old...), '&')
			continue
		}
		if !found && pair != "" {
			out = append(append(out, pair...), '&')
		}
		found = true
	}
	return strings.TrimSuffix(string(out), "&"), found
}
