package token

import "strings"

// Words is a list of spellings, separated by blanks.
type Words string

// List returns the spellings one by one.
func (w Words) List() []string { return strings.Fields(string(w)) }

// Has reports whether a spelling, which has no blank, is among the words.
// It searches in place: it is asked at most tokens of a file, and [Words.List] allocates.
func (w Words) Has(spelling string) bool {
	if spelling == "" {
		return false
	}
	isBlankAt := func(i int) bool { return i < 0 || i == len(w) || w[i] <= ' ' }
	for start := 0; ; start++ {
		n := strings.Index(string(w[start:]), spelling)
		if n < 0 {
			return false
		}
		start += n
		if isBlankAt(start-1) && isBlankAt(start+len(spelling)) {
			return true
		}
	}
}

// IsIn reports whether token i is among the given words.
func (f *File) IsIn(i int, words Words) bool { return words.Has(f.Spelling(i)) }

func isAmong(c byte, bytes string) bool { return strings.IndexByte(bytes, c) >= 0 }
