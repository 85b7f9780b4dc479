package scan

import (
	"regexp"
	"slices"
	"strings"
)

// checkingWords are words in a name that suggest that the listed characters are refused.
const checkingWords = "valid validate invalid legal illegal check assert forbidden"

// encodingWords are words in a name that suggest that a set belongs to an encoder.
const encodingWords = "encode encoded encoder encoding escape escaped escaper quote safe"

var (
	// wordStart matches the end of an acronym and the start of the next word, as the ETo of isMIMEToken.
	wordStart  = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	wordOfName = regexp.MustCompile(`[A-Z]?[a-z]+\d*|[A-Z]+\d*`)
)

// A name is the words of identifiers in lower case, with each adjacent pair joined as a further word.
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

// has reports whether the name has one of the given words, or its plural.
func (n name) has(words string) bool {
	return words != "" && slices.ContainsFunc(strings.Fields(words), func(word string) bool {
		return slices.Contains(n, word) || slices.Contains(n, word+"s")
	})
}
