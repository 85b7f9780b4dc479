package token_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/source/token"
)

func TestWordsHaveOnlyWholeWords(t *testing.T) {
	const words token.Words = "<<= <= in\n\tinstanceof = of"
	for start := range len(words) + 1 {
		for end := start; end <= min(len(words), start+len("instanceof")); end++ {
			part := string(words[start:end])
			if strings.ContainsAny(part, " \n\t") { // no word or operator has a blank
				continue
			}
			if got := words.Has(part); got != slices.Contains(words.List(), part) {
				t.Errorf("%q: got %t", part, got)
			}
		}
	}
}
