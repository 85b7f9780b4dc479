package lang

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

// alternatives are patterns for some bytes as they stand, and for the escapes of others.
func alternatives(literal, escaped codec.Set) (patterns []string) {
	if literal.Len() > 0 {
		patterns = append(patterns, class(literal))
	}
	var lows [16]string
	for b := range escaped.All() {
		lows[b>>4] += fmt.Sprintf("%X", b&15)
	}
	for high, low := range lows {
		switch {
		case len(low) == 1:
			patterns = append(patterns, fmt.Sprintf("%%%X%s", high, low))
		case len(low) == 16:
			patterns = append(patterns, fmt.Sprintf("%%%X[0-9A-F]", high))
		case low != "":
			patterns = append(patterns, fmt.Sprintf("%%%X[%s]", high, low))
		}
	}
	return patterns
}

// class is a character class, in any language's regular expressions.
func class(s codec.Set) string {
	char := func(b byte) string {
		if b <= ' ' || b > '~' || strings.ContainsRune(`"-/[\]^`, rune(b)) {
			return fmt.Sprintf(`\x%02x`, b)
		}
		return string(rune(b))
	}
	text := "["
	for _, r := range rangesOf(s) {
		if text += char(r.First); r.Last != r.First {
			text += "-" + char(r.Last)
		}
	}
	return text + "]"
}
