package abnf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent/spec/abnf"
)

func matcherOf(t *testing.T, grammar string) *abnf.Matcher {
	t.Helper()
	result, err := among(map[string]string{"g": grammar}, "a")
	if err != nil {
		t.Fatal(err)
	}
	return result.Syntax.Matcher()
}

// Each case lists texts that RFC 5234 and RFC 7405 say the rule a matches, and after a bar some that it does not.
func TestMatches(t *testing.T) {
	for grammar, texts := range map[string]string{
		`a = "k["`:                                    "k[ K[ | k k{ \u212a[ k[k[",
		`a = %s"Ab" %x63.64`:                          "Abcd | abcd AbCd",
		`a = 2*3"xy"`:                                 "xyxy xyxyxy | xy xyxyxyxy xyx",
		`a = *"x" "xy"`:                               "xy xxxy | y xx",
		`a = *( *"x" [ "y" ] ) "z"`:                   "z xyyxz | zz",
		`a = 3( [ "x" ] ) 0"y" "z"`:                   "z xxxz | xxxxz yz",
		`a = "(" *( a / "x" ) ")"`:                    "() (x(()x)) | (() x",
		"a = \"xx\"\na =/ \"y\"":                      "xx y | x yy",
		"a = b / %x30\nb = 1\"x\"":                    "x x0X | 1",
		`a = %x10000-10FFFF / %xE9`:                   "😀é | è \uffff",
		`a = "x" / pct-encoded`:                       "x %4a | xx %4 %4g",
		`a = "%2" 2HEXDIG`:                            "%2ab | %2a %3ab",
		"a = pct-encoded\npct-encoded = \"%\" 2DIGIT": "%41 | %4a",
	} {
		m := matcherOf(t, grammar)
		valid, invalid, _ := strings.Cut(texts, " | ")
		for want, list := range map[bool]string{true: valid, false: invalid} {
			for _, text := range strings.Fields(list) {
				if got, err := m.Matches(text); got != want || err != nil {
					t.Errorf("%s on %q: got %t, %v", grammar, text, got, err)
				}
			}
		}
	}
}

func TestARuleThatCannotBeMatchedIsRefused(t *testing.T) {
	var doubling, chain, words strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, "r%d = r%d / r%[2]d\n", i, i+1)
	}
	for i := range 20_000 {
		fmt.Fprintf(&chain, "r%d = r%d\n", i, i+1)
		fmt.Fprintf(&words, ` / "w%d"`, i)
	}
	for grammar, want := range map[string]string{
		`a = a "x" / "y"`: "left-recursive",
		"a = \"z\" b\nb = [ \"x\" ] c\nc = b \"y\" / \"y\"": "left-recursive",
		`a = 1*5000"x"`:                               "limit of 4096 bytes",
		`a = 99999999999( 9999"x" )`:                  "limit of 4096 bytes",
		`a = 999999999( [ "x" ] ) "y"`:                "steps",
		"a = r0\n" + doubling.String() + `r60 = "xy"`: "steps",
		"a = r0\n" + chain.String() + `r20000 = "xy"`: "levels",
		`a = "w"` + words.String():                    "limit of 20000 test cases",
		"a = 1*\"xy\"\na = \"xy\"":                    `the definitions differ on "xyxy"`,
	} {
		m := matcherOf(t, grammar)
		probes, err := m.Probes()
		for i := 0; err == nil && i < len(probes); i++ {
			_, err = m.Matches(probes[i].Text)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: got %v", grammar, err)
		}
	}
}

// The set of a rule and its matcher are worked out apart, so each checks the other.
func FuzzMatch(f *testing.F) {
	f.Add("a = 2*3( b / %x30-39 ) [ \"x\" a ]\nb = %s\"Y\" / pct-encoded\nb =/ 0a %d65.66")
	f.Add("a = host / <path>\nhost = *a \"%\" 2HEXDIG\nhost = \"x\"")
	f.Fuzz(func(t *testing.T, grammar string) {
		result, err := among(map[string]string{"g": grammar}, "a")
		if err != nil {
			return
		}
		m := result.Syntax.Matcher()
		probes, _ := m.Probes() // those before a refusal are still texts
		for _, p := range probes {
			isOutside := func(r rune) bool { return r <= 0xff && !result.Bytes.Contains(byte(r)) }
			if matches, err := m.Matches(p.Text); matches && err == nil && !result.Escapes && strings.ContainsFunc(p.Text, isOutside) {
				t.Fatalf("a matches %q, but its set is %q", p.Text, result.Bytes)
			}
		}
	})
}
