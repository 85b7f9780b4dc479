package source_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

var (
	piece = regexp.MustCompile(`\w+|\s+|.`)
	// strays are what a typo, or a macro, leaves without its partner.
	strays = []string{"(", ")", "[", "]", "{", "}", `"`, "'", "\\\n", "\n", ",", ".", "=", "\n#define A(x) do { \\\n", "\nclass "}
)

// mutated returns a few lines of text, with a few pieces dropped, doubled or put in.
func mutated(rng *rand.Rand, text string) string {
	lines := strings.SplitAfter(text, "\n")
	first := rng.IntN(len(lines))
	pieces := piece.FindAllString(strings.Join(lines[first:min(first+12, len(lines))], "")+"\n", -1)
	for range 1 + rng.IntN(3) {
		i := rng.IntN(len(pieces))
		pieces[i] = []string{"", pieces[i] + pieces[i], pieces[i] + strays[rng.IntN(len(strays))]}[rng.IntN(3)]
	}
	return strings.Join(pieces, "")
}

// askAtEveryLine wants a set, or a refusal with a place and a next step.
func askAtEveryLine(t *testing.T, name, text string) {
	defer func() {
		if r := recover(); r != nil {
			t.Errorf("%s panics on\n%s", name, text)
			panic(r)
		}
	}()
	f, errs := mustRead(t, name, text), exercise(name, text)
	for line := range strings.Count(text, "\n") {
		for _, place := range []string{fmt.Sprint(line + 1), fmt.Sprint(line+1, ":9")} {
			_, err := f.SetAt(place, source.Options{})
			errs = append(errs, err)
		}
	}
	for _, err := range errs {
		if err != nil && !nextStep.MatchString(err.Error()) {
			t.Fatalf("no place or no next step in %v, for\n%s", err, text)
		}
	}
}

func TestMutatedFixtures(t *testing.T) {
	askAtEveryLine(t, "a.h", "#define B(s) do { \\\n  n = strspn(s, \"-._~\"); \\\n  m = 1;\n#define E } while (0)\n")
	rounds := 30
	if testenv.Wide() {
		rounds = 300
	}
	texts, rng := fixtures(t), rand.New(rand.NewPCG(37, 37))
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		for range rounds {
			askAtEveryLine(t, name, mutated(rng, texts[name]))
		}
	}
}
