package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
)

// A row is one line of a table.
type row struct {
	Words   []uint64
	Comment string // the bytes that it marks or, for several flags, those that it is of
}

func rowsOf(l layout.Layout, wordsInRow int) (rows []row) {
	marked := l.Marked()
	for chunk := range slices.Chunk(l.Words(), wordsInRow) {
		size := wordsInRow * l.Shape.BytesPerWord()
		first, last := len(rows)*size, (len(rows)+1)*size-1
		all := byteset.Between(byte(first), byte(last))
		names := spaced(all.Intersect(marked))
		switch {
		case len(l.Of) > 1:
			names = spaced(byteset.Of(byte(first))) + " to " + spaced(byteset.Of(byte(last)))
		case l.Shape == layout.Bits64:
			names = compact(all.Intersect(marked))
		}
		rows = append(rows, row{chunk, fmt.Sprintf("%02X-%02X  %s", first, last, names)})
	}
	return rows
}

// spaced names the members. It leaves no backslash at the end, because C would join the next line to it.
func spaced(s codec.Set) string {
	return strings.ReplaceAll(strings.Join(byteset.Names(s), " "), `\`, `'\'`)
}

// Rows returns the lines of a table. A bool is written as no or yes, the one flag of a
// table as 0 or 1, and any other word in hex, followed by suffix.
func (e entry) Rows(comment, no, yes, suffix string) []string {
	if e.Layout.Shape == layout.Flags && len(e.Layout.Of) == 1 {
		return e.rows(comment, func(word uint64) string { return strconv.FormatUint(min(word, 1), 10) })
	}
	return e.rows(comment, func(word uint64) string {
		switch {
		case !e.IsBool():
			return e.hex(word) + suffix
		case word == 0:
			return no
		}
		return yes
	})
}

func (e entry) rows(comment string, literal func(uint64) string) (lines []string) {
	const roomForWords = 56
	// Words are padded to the widest there can be, so that a change moves no other line.
	width := max(len(literal(0)), len(literal(1<<e.Layout.WordBits()-1))) + len(", ")
	wordsInRow := 16
	for wordsInRow > 1 && (wordsInRow*width > roomForWords || e.Layout.Shape.BytesPerWord() > 1) {
		wordsInRow /= 2
	}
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
func (e entry) IsBool() bool { return e.Layout.Shape == layout.Bool }

// Type returns the elements' type: the project's own, or else the usual one.
func (e entry) Type(usual string) string { return cmp.Or(e.Layout.Type, usual) }

// Class returns the table as a string literal if its shape is a class, and otherwise "".
func (e entry) Class() string {
	if e.Layout.Shape != layout.Class {
		return ""
	}
	return classLiteral(e.Layout)
}

func classLiteral(l layout.Layout) string {
	class, _ := byteset.Class(l.Marked()) // the spec has checked it
	return strconv.Quote(class)
}

// A flag is the constant for one bit of a table.
type flag struct{ Name, Mask string }

// flags returns the constants of a table. Unless the spec names them, join builds each name from the names
// of the table and of the flag's set.
func (e entry) flags(join func(table, set Name) string) (flags []flag) {
	l := e.Layout
	for i, f := range l.Of {
		name := ""
		switch {
		case f.Name == "" || l.Shape != layout.Flags:
		case l.Constants == nil:
			name = join(e.Name, Name(f.Name))
		case len(l.Constants) > 0:
			name = l.Constants[i]
		}
		if name != "" {
			flags = append(flags, flag{name, e.hex(1 << i)})
		}
	}
	return flags
}

// UpperFlags returns the flags with names such as CHAR_CLASS_T_CHAR.
func (e entry) UpperFlags() []flag {
	return e.flags(func(table, set Name) string { return table.Upper() + "_" + set.Upper() })
}

// CamelFlags returns the flags with names such as charClassTChar.
func (e entry) CamelFlags() []flag {
	return e.flags(func(table, set Name) string { return (table + "_" + set).Camel() })
}
