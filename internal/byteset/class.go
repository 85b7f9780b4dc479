package byteset

import (
	"errors"
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

// Class returns s as a regular expression's class that RE2, PCRE, JavaScript, Python
// and Java all read alike, whether they work on bytes or on characters.
func Class(s codec.Set) (string, error) {
	start := "["
	if s.Intersect(High) == High {
		start, s = "[^", Complement(s)
	}
	switch {
	case s.Intersect(High).Len() > 0:
		return "", errors.New("a class must have all the bytes above 0x7F, or none")
	case s.Len() == 0:
		return "", errors.New("a class must have some bytes, and lack some")
	}
	inside := classInside(s, special+specialUnderV)
	// An escape or a range of letters tells a reader that this is a class, and not a list.
	hasRange := len(inside) >= len("a-z") && inside[1] == '-' && Alphanumeric.Contains(inside[0])
	if !hasRange && !strings.Contains(inside, `\x`) {
		inside = fmt.Sprintf(`\x%02x`, inside[0]) + inside[1:]
	}
	return start + inside + "]", nil
}

// These are special in some dialect or in a literal, and under JavaScript's flag v.
const special, specialUnderV = `"-/[\]^`, "(){|}"

// ClassInside returns the text between the brackets of a class, for a pattern without JavaScript's flag v.
func ClassInside(s codec.Set) string { return classInside(s, special) }

func classInside(s codec.Set, inHex string) string {
	char := func(b byte) string {
		if !Visible.Contains(b) || strings.IndexByte(inHex, b) >= 0 {
			return fmt.Sprintf(`\x%02x`, b)
		}
		return string(rune(b))
	}
	// Letters and digits get ranges of their own, which read better.
	var inside string
	for _, part := range []codec.Set{s.Intersect(Alphanumeric), s.Minus(Alphanumeric)} {
		for _, r := range Ranges(part) {
			switch r.Last - r.First {
			case 0:
				inside += char(r.First)
			case 1:
				inside += char(r.First) + char(r.Last)
			default:
				inside += char(r.First) + "-" + char(r.Last)
			}
		}
	}
	return inside
}
