package lang

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// bitmap has byte b as bit b%8 of byte b/8.
func bitmap(s codec.Set) []byte {
	bits := make([]byte, 32)
	for b := range s.All() {
		bits[b/8] |= 1 << (b % 8)
	}
	return bits
}

// bitmapWords has byte b as bit b%64 of word b/64.
func bitmapWords(s codec.Set) (words []string) {
	for word := range slices.Chunk(bitmap(s), 8) {
		words = append(words, fmt.Sprintf("0x%016x", binary.LittleEndian.Uint64(word)))
	}
	return words
}

// hexRows lists bytes, sixteen to a line.
func hexRows(values []byte) (lines []string) {
	for row := range slices.Chunk(values, 16) {
		lines = append(lines, strings.ReplaceAll(fmt.Sprintf("% #x,", row), " ", ", "))
	}
	return lines
}

// Bitmap is the lines of the members' bitmap.
func (e entry) Bitmap() []string { return hexRows(bitmap(e.Members)) }

// rangesOf gives two neighbours as two ranges, which read better.
func rangesOf(s codec.Set) (ranges []byteset.Range) {
	for _, r := range byteset.Ranges(s) {
		if r.Last-r.First == 1 {
			ranges = append(ranges, byteset.Range{First: r.First, Last: r.First})
			r.First = r.Last
		}
		ranges = append(ranges, r)
	}
	return ranges
}

func hexByte(b byte) string { return fmt.Sprintf("0x%02x", b) }

// charLiteral suits C, Go and Java.
func charLiteral(b byte) string {
	if b < ' ' || b > '~' {
		return hexByte(b)
	}
	return fmt.Sprintf("%q", b)
}

// A tester writes the test that a variable holds a member of a set.
type tester struct {
	equals  string
	literal func(byte) string
}

var likeC = tester{"==", charLiteral}

// test starts each line after the first with indent spaces.
func (t tester) test(variable string, s codec.Set, indent int) string {
	var terms []string
	ranges := rangesOf(s)
	if s.Len() == 256 { // compilers warn of a comparison that is always true
		ranges = []byteset.Range{{Last: 0x7f}, {First: 0x80, Last: 0xff}}
	}
	for _, r := range ranges {
		from, to := variable+" >= "+t.literal(r.First), variable+" <= "+t.literal(r.Last)
		switch {
		case r.First == r.Last:
			terms = append(terms, variable+" "+t.equals+" "+t.literal(r.First))
		case r.First == 0:
			terms = append(terms, to)
		case r.Last == 0xff:
			terms = append(terms, from)
		case len(ranges) == 1:
			terms = append(terms, from+" && "+to)
		default:
			terms = append(terms, "("+from+" && "+to+")")
		}
	}
	return strings.Join(wrap(terms, " || ", 76), " ||\n"+strings.Repeat(" ", indent))
}

// A row is one line of a table.
type row struct {
	Words   []uint64
	Comment string // the bytes that it marks or, for flags, those that it is of
}

func rowsOf(l spec.Layout, wordsInRow int) (rows []row) {
	marks, words := l, l.Words()
	marks.Invert = false
	marked := marks.MembersIn(words, 1)
	for chunk := range slices.Chunk(words, wordsInRow) {
		size := wordsInRow * l.Shape.BytesPerWord()
		first, last := len(rows)*size, (len(rows)+1)*size-1
		listed := byteset.Between(byte(first), byte(last))
		if l.Shape != spec.Flags {
			listed = listed.Intersect(marked)
		}
		rows = append(rows, row{chunk, fmt.Sprintf("%02X-%02X  %s", first, last, spaced(listed))})
	}
	return rows
}

// spaced names the members, and leaves no backslash at the end for C to splice.
func spaced(s codec.Set) string {
	var names []string
	for _, r := range byteset.Runs(s, func(_, _ byte) bool { return true }) {
		names = append(names, strings.ReplaceAll(r.String(), `\`, `'\'`))
	}
	return strings.Join(names, " ")
}

// Rows are the lines of a table. A bool is written as no or yes, and any other
// word in hex, followed by suffix.
func (e entry) Rows(comment, no, yes, suffix string) []string {
	return e.rows(comment, func(word uint64) string {
		switch {
		case e.Layout.Shape != spec.Bool:
			return e.hex(word) + suffix
		case word == 0:
			return no
		}
		return yes
	})
}

func (e entry) rows(comment string, literal func(uint64) string) (lines []string) {
	wordsInRow := max(2, min(8, 128/e.Layout.WordBits()))
	switch {
	case e.Layout.Shape.BytesPerWord() > 1:
		wordsInRow = 1
	case literal(0) == "0":
		wordsInRow = 16
	}
	// Words are padded to the widest there can be, so that a change moves no other line.
	width := max(len(literal(0)), len(literal(1<<e.Layout.WordBits()-1))) + len(", ")
	for _, r := range rowsOf(e.Layout, wordsInRow) {
		line := ""
		for _, word := range r.Words {
			line += fmt.Sprintf("%-*s", width, literal(word)+",")
		}
		lines = append(lines, strings.TrimSpace(line+comment+" "+r.Comment))
	}
	return lines
}

func (e entry) hex(word uint64) string { return fmt.Sprintf("0x%0*x", e.Layout.WordBits()/4, word) }

// IsBool reports whether a table's entries are true and false.
func (e entry) IsBool() bool { return e.Layout.Shape == spec.Bool }

// A flag is the constant for one bit of a table.
type flag struct {
	Name
	Mask string
}

// Flags are the constants of a table of flags.
func (e entry) Flags() (flags []flag) {
	for i, f := range e.Layout.Of {
		if f.Name != "" && e.Layout.Shape == spec.Flags {
			flags = append(flags, flag{Name(f.Name), e.hex(1 << i)})
		}
	}
	return flags
}
