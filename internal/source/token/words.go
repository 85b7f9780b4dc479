package token

import (
	"slices"
	"strings"
)

// Words are some spellings, with blanks between them.
type Words string

// List returns the spellings one by one.
func (w Words) List() []string { return strings.Fields(string(w)) }

// Has reports whether a spelling is among the words.
func (w Words) Has(spelling string) bool {
	// Most spellings are not even a part of a word, which is far quicker to tell.
	return strings.Contains(string(w), spelling) && slices.Contains(w.List(), spelling)
}

// IsIn reports whether token i is among some words.
func (f *File) IsIn(i int, words Words) bool { return words.Has(f.Spelling(i)) }

func isAmong(c byte, bytes string) bool { return strings.IndexByte(bytes, c) >= 0 }
