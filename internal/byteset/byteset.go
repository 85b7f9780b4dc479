// Package byteset has the helpers for sets of bytes that several packages need and users do not.
package byteset

import "github.com/percent/percent/codec"

// The parts of a bitmap's word that the sets below are made of.
const (
	wholeWord  = 1<<64 - 1
	toSpace    = 1<<(' '+1) - 1 // the controls and the space, in the first word
	delete7F   = 1 << (0x7f - 64)
	space      = 1 << ' '
	digits     = (1<<10 - 1) << '0'
	hexLetters = (1<<6-1)<<('A'-64) | (1<<6-1)<<('a'-64)
	letters    = (1<<26-1)<<('A'-64) | (1<<26-1)<<('a'-64)
)

// These are written as bitmaps so that they are static data: an importer of the
// root package runs no code to build them.
var (
	All     = codec.WordsV1(wholeWord, wholeWord, wholeWord, wholeWord)
	ASCII   = codec.WordsV1(wholeWord, wholeWord, 0, 0)
	High    = codec.WordsV1(0, 0, wholeWord, wholeWord)
	Visible = codec.WordsV1(wholeWord&^toSpace, wholeWord&^delete7F, 0, 0) // '!' to '~'

	Printable    = codec.WordsV1(wholeWord&^toSpace|space, wholeWord&^delete7F, 0, 0) // ' ' to '~'
	Controls     = codec.WordsV1(toSpace&^space, delete7F, 0, 0)
	Digits       = codec.WordsV1(digits, 0, 0, 0)
	HexDigits    = codec.WordsV1(digits, hexLetters, 0, 0)
	Letters      = codec.WordsV1(0, letters, 0, 0)
	Alphanumeric = codec.WordsV1(digits, letters, 0, 0)
	Punctuation  = codec.WordsV1(wholeWord&^toSpace&^digits, wholeWord&^delete7F&^letters, 0, 0)

	// VisibleButPercent is Visible without '%'.
	VisibleButPercent = codec.WordsV1(wholeWord&^toSpace&^(1<<'%'), wholeWord&^delete7F, 0, 0)

	// PlainInHost has what most host names are made of.
	PlainInHost = codec.WordsV1(digits|1<<'-'|1<<'.', letters, 0, 0)

	// Literal has the bytes that decoding never changes: all but '%' and '+'.
	Literal = codec.WordsV1(wholeWord&^(1<<'%'|1<<'+'), wholeWord, wholeWord, wholeWord)
)

// IsLetter reports whether b is a letter of ASCII.
func IsLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }

// IsDigit reports whether b is a decimal digit.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// Where returns the bytes that pass a test.
func Where(test func(b byte) bool) codec.Set {
	var members []byte
	for b := range 256 {
		if test(byte(b)) {
			members = append(members, byte(b))
		}
	}
	return codec.SetOf(string(members))
}

// Of returns the set of the given bytes.
func Of(members ...byte) codec.Set { return codec.SetOf(string(members)) }

// Between returns the bytes from first to last.
func Between(first, last byte) codec.Set {
	return Where(func(b byte) bool { return first <= b && b <= last })
}

// Complement returns the bytes that are not in s.
func Complement(s codec.Set) codec.Set { return All.Minus(s) }

// Within reports whether each member of s is in other too.
func Within(s, other codec.Set) bool { return s.Minus(other) == codec.Set{} }

// Overlap reports whether two sets have a member in common.
func Overlap(a, b codec.Set) bool { return a.Intersect(b) != codec.Set{} }

// IsASCII reports whether no member of s is above 0x7F.
func IsASCII(s codec.Set) bool { return Within(s, ASCII) }

// Differences returns the bytes that are in one of two sets, and not in both.
func Differences(a, b codec.Set) codec.Set { return a.Minus(b).Union(b.Minus(a)) }

// A Range is the bytes from First to Last.
type Range struct{ First, Last byte }

// Ranges returns the fewest ranges that make up s, in order.
func Ranges(s codec.Set) []Range { return group(s, always) }

func always(_, _ byte) bool { return true }

// group makes ranges of the members. Two in a row share a range if joins says so.
func group(s codec.Set, joins func(a, b byte) bool) (ranges []Range) {
	for b := range s.All() {
		if n := len(ranges) - 1; n >= 0 && ranges[n].Last == b-1 && joins(b-1, b) {
			ranges[n].Last = b
		} else {
			ranges = append(ranges, Range{b, b})
		}
	}
	return ranges
}

// Bitmap returns the words of s, with byte b as bit b%64 of word b/64.
func Bitmap(s codec.Set) (words [4]uint64) {
	for b := range s.All() {
		words[b/64] |= 1 << (b % 64)
	}
	return words
}
