package percent_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/testenv"
)

func TestDisplay(t *testing.T) {
	for input, want := range map[string]string{
		"http://www.example.org/D%C3%BCrst": "http://www.example.org/Dürst", // these three: RFC 3987 §3.2.1
		"http://www.example.org/D%FCrst":    "http://www.example.org/D%FCrst",
		"http://example.org/%e2%80%ae":      "http://example.org/%e2%80%ae",
		"%7e%41%2F%25%20+":                  "~A%2F%25%20+",
		"a b\n\u202e\u200b\xff\u00a0":       "a%20b%0A%E2%80%AE%E2%80%8B%FF%C2%A0",
		"5% %%41%42 %4%31":                  "5%%20%25AB%20%2541",
	} {
		if got := percent.Display(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func checkDisplay(t *testing.T, s string) {
	shown := percent.Display(s)
	got, _ := percent.Normalize(percent.Link.Encode(shown))
	want, err := percent.Normalize(percent.Link.Encode(s))
	hidden := strings.ContainsFunc(shown, func(r rune) bool { return unicode.In(r, unicode.C, unicode.Z) })
	if got != want || err != nil || hidden || !utf8.ValidString(shown) || percent.Display(shown) != shown {
		t.Fatalf("%q is shown as %q, which means %q and not %q", s, shown, got, want)
	}
}

var displayPieces = []string{"%", "4", "%41", "%32", "%25", "/", "%2f", "é", "%C3", "%a9", "\xc3", "\xa9", " ", "\u202e", "%E2%80", "%AE", "\x1b", "<"}

func TestDisplayKeepsTheMeaning(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 30000 {
		checkDisplay(t, randomText(rng, displayPieces))
	}
}

func FuzzDisplay(f *testing.F) {
	f.Add(strings.Join(displayPieces, ""))
	f.Fuzz(checkDisplay)
}

// Node's Unicode may be newer than Go's, which only makes Display escape more.
func TestDisplayHidesNothingAgainstNode(t *testing.T) {
	const script = `for (let c = 0; c < 0x110000; c++) if (/[\p{Cc}\p{Cf}\p{Co}\p{Z}\p{DI}\p{Bidi_C}\p{NChar}]/u.test(String.fromCodePoint(c))) s += String.fromCodePoint(c)`
	hidden := testenv.Run(t, "", "node", "-e", `let s = ""; `+script+`; process.stdout.write(s)`)
	escaped := percent.RFC3986.Encode(hidden)
	if len(hidden) < 100_000 || percent.Display(hidden) != escaped || percent.Display(escaped) != escaped {
		t.Error("a hidden character came out bare")
	}
}
