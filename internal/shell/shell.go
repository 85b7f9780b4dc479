// Package shell writes commands for a user to copy into a terminal.
package shell

import (
	"regexp"
	"runtime"
	"strings"
)

// Command returns a command line whose arguments the system's shell reads back as the words.
func Command(words ...string) string {
	quote := quoteForPOSIX
	if runtime.GOOS == "windows" {
		quote = quoteForWindows
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

var (
	plainInPOSIX   = regexp.MustCompile(`^[\w./,=:@+-]+$`)
	plainInWindows = regexp.MustCompile(`^[\w./\\,=:+-]+$`)
	// beforeQuote matches the backslashes that Windows would take for the escape of a quote.
	beforeQuote = regexp.MustCompile(`(\\+)("|$)`)
)

func quoteForPOSIX(word string) string {
	if plainInPOSIX.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// quoteForWindows uses double quotes, which are the only ones that cmd.exe knows.
func quoteForWindows(word string) string {
	if plainInWindows.MatchString(word) {
		return word
	}
	return `"` + strings.ReplaceAll(beforeQuote.ReplaceAllString(word, "$1$1$2"), `"`, `""`) + `"`
}
