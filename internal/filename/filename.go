// Package filename has the rule for the name of a file that a URL's path leads to.
package filename

import (
	"strings"
	"unicode"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/text"
)

// RefuseRune returns why a segment of a name cannot hold r, or nil. It is the rule. The sets below only save
// calls to it, and a test holds them to it on every rune.
func RefuseRune(r rune) error {
	switch {
	case r == '/':
		return text.Refusal("escaped slash")
	case r == '\\':
		return text.Refusal("backslash")
	case unicode.IsControl(r):
		return text.Refusal("control character")
	}
	return nil
}

// These are the words of a bitmap with the first byte, in UTF-8, of each refused rune but the slash.
const (
	suspect00To3F = 1<<' ' - 1
	suspect40To7F = 1<<('\\'-0x40) | 1<<(0x7f-0x40)
	suspectC0ToFF = 1 << (0xc2 - 0xc0) // it starts the C1 controls, and other characters too
)

// The sets are bitmaps, so that they are static data.
var (
	suspect = codec.WordsV1(suspect00To3F, suspect40To7F, 0, suspectC0ToFF)
	plain   = codec.WordsV1(^uint64(suspect00To3F|1<<'%'), ^uint64(suspect40To7F), 0, 0)
)

// IsPlain reports whether a path is ASCII with no escape and no refused rune, and so needs no decoding.
func IsPlain(written string) bool { return plain.ContainsAll(written) }

// HasRefusedRune reports whether a segment of a path holds a refused rune, given the path as it is written
// and decoded.
func HasRefusedRune(written, name string) bool {
	if strings.Count(name, "/") > strings.Count(written, "/") {
		return true
	}
	i := suspect.Index(name)
	return i >= 0 && strings.ContainsFunc(name[i:], func(r rune) bool { return r != '/' && RefuseRune(r) != nil })
}
