package scan

import (
	"regexp"
	"slices"
	"strings"
)

// checkingWords say that what a set lists is refused.
const checkingWords = "valid validate invalid legal illegal check assert forbidden"

// encodingWords say that a set is an encoder's.
const encodingWords = "encode encoded encoder encoding escape escaped escaper quote safe"

var (
	// wordStart matches the end of an acronym and the start of the next word, as the ETo of isMIMEToken.
	wordStart  = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	wordOfName = regexp.MustCompile(`[A-Z]?[a-z]+\d*|[A-Z]+\d*`)
)

// A name is the words of some identifiers in lower case, and each two in a row as one word more.
type name []string

func nameOf(identifiers ...string) (n name) {
	for _, identifier := range identifiers {
		last := ""
		for _, word := range wordOfName.FindAllString(wordStart.ReplaceAllString(identifier, "$1 $2"), -1) {
			word = strings.ToLower(word)
			n = append(n, word, last+word)
			last = word
		}
	}
	return n
}

// has reports whether the name has one of some words, or its plural.
func (n name) has(words string) bool {
	return words != "" && slices.ContainsFunc(strings.Fields(words), func(word string) bool {
		return slices.Contains(n, word) || slices.Contains(n, word+"s")
	})
}
