package printable

import (
	"testing"
	"unicode"
)

func TestIsHiddenAgainstUnicode(t *testing.T) {
	for r := range rune(unicode.MaxRune + 1) {
		isListed := unicode.In(r, unicode.Cc, unicode.Cs, unicode.Co, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) ||
			unicode.Is(unicode.Cf, r) && unicode.Version == "15.0.0"
		if isListed && !IsHidden(r) || unicode.IsGraphic(r) && IsHidden(r) {
			t.Fatalf("IsHidden(%U) is %t", r, IsHidden(r))
		}
	}
}
