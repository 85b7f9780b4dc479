package lang

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// bitmap returns a set as 32 bytes, with byte b as bit b%8 of byte b/8.
func bitmap(s codec.Set) (bytes []byte) {
	for _, word := range byteset.Bitmap(s) {
		bytes = binary.LittleEndian.AppendUint64(bytes, word)
	}
	return bytes
}

// wordList returns the words of a bitmap on one line, each with a suffix. A word that is zero is written short.
func wordList(s codec.Set, suffix string) string {
	var words []string
	for _, word := range byteset.Bitmap(s) {
		if word == 0 {
			words = append(words, "0")
		} else {
			words = append(words, fmt.Sprintf("%#x%s", word, suffix))
		}
	}
	return strings.Join(words, ", ")
}

// hexRows lists bytes in hex, with a fixed number on each line.
func hexRows(values []byte, inRow int) (lines []string) {
	for row := range slices.Chunk(values, inRow) {
		lines = append(lines, strings.ReplaceAll(fmt.Sprintf("% #x,", row), " ", ", "))
	}
	return lines
}

// byteRows returns the 32 bytes of a bitmap, with each row's members beside it.
func byteRows(s codec.Set) []string { return beside(hexRows(bitmap(s), 8), "//", s) }

// wordRows returns the words of a bitmap, with each word's members beside it. Byte b is bit b%64 of
// word b/64. For a set in ASCII there are only two rows.
func wordRows(s codec.Set, suffix, comment string) []string {
	var rows []string
	for _, word := range byteset.Bitmap(s) {
		rows = append(rows, fmt.Sprintf("0x%016x%s,", word, suffix))
	}
	if byteset.IsASCII(s) {
		rows = rows[:len(rows)/2]
	}
	return beside(rows, comment, s)
}

// beside ends each row, which stands for 64 bytes, with a comment that names its members.
func beside(rows []string, comment string, s codec.Set) []string {
	const bytesInRow, deepestIndent = 64, 3 * len(oneIndent)
	for i := range rows {
		first, last := byte(i*bytesInRow), byte((i+1)*bytesInRow-1)
		names := compact(s.Intersect(byteset.Between(first, last)))
		if deepestIndent+len(rows[i]+comment+names)+len("  ") > maxColumns {
			names = fmt.Sprintf("some of %02X-%02X", first, last)
		}
		if names != "" {
			rows[i] += " " + comment + " " + names
		}
	}
	return rows
}

// compact names letters and digits by range, and then the rest as a report does.
func compact(s codec.Set) string {
	names := byteset.RangeNames(s.Intersect(byteset.Alphanumeric))
	text := strings.TrimSpace(strings.Join(append(names, byteset.Spell(s.Minus(byteset.Alphanumeric))), " "))
	if before, endsLine := strings.CutSuffix(text, `\`); endsLine { // C would join the next to it
		return before + "x5C"
	}
	return text
}
