package filename

import (
	"net/url"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestTheQuickTestsAgreeWithTheRuleOnEveryRune(t *testing.T) {
	for r := range unicode.MaxRune + 1 {
		char, isRefused := string(r), RefuseRune(r) != nil
		if HasRefusedRune(url.QueryEscape(char), char) != isRefused {
			t.Fatalf("%U: HasRefusedRune disagrees with RefuseRune", r)
		}
		isSeparator := r == '/'
		if IsPlain(char) != (isSeparator || !isRefused && r < utf8.RuneSelf && r != '%') {
			t.Fatalf("%U: IsPlain disagrees with RefuseRune", r)
		}
	}
}
