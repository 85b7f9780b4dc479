package text

import (
	"sync"
	"unicode"
)

// misleading has what Unicode counts as letters, symbols or marks, and a URL
// must not show all the same.
var misleading = [...]rune{
	// These have no shape: the empty Braille pattern, the two replacements, Egyptian's
	// full and half blank, Khitan's filler and the null notehead.
	0x2800, 0xfffc, 0xfffd, 0x13441, 0x13442, 0x16fe4, 0x1d159,
	// Padlocks and a shield pass for the browser's own sign of a secure connection.
	0x1f50f, 0x1f510, 0x1f511, 0x1f512, 0x1f513, 0x1f6e1,
}

// A runeSet is a bitmap of Unicode's first four planes. No later one has a
// visible character.
type runeSet [4 << 16 / 64]uint64

func (s *runeSet) has(r rune) bool { return int(r/64) < len(s) && s[r/64]>>(r%64)&1 != 0 }

func (s *runeSet) put(r rune, isMember bool) {
	switch {
	case int(r/64) >= len(s):
	case isMember:
		s[r/64] |= 1 << (r % 64)
	default:
		s[r/64] &^= 1 << (r % 64)
	}
}

func (s *runeSet) putTable(t *unicode.RangeTable, isMember bool) {
	for _, span := range t.R16 {
		for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
			s.put(r, isMember)
		}
	}
	for _, span := range t.R32 {
		for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
			s.put(r, isMember)
		}
	}
}

var visible struct {
	sync.Once
	runeSet
}

// visibleRunes leaves out controls, format and private characters, spaces,
// unassigned code points, and the rest of Unicode's Default_Ignorable_Code_Point.
// A bitmap is many times as quick as searching Unicode's tables for each character.
func visibleRunes() *runeSet {
	visible.Do(func() {
		for _, table := range unicode.PrintRanges {
			visible.putTable(table, true)
		}
		visible.putTable(unicode.Other_Default_Ignorable_Code_Point, false)
		visible.putTable(unicode.Variation_Selector, false)
		for _, r := range misleading {
			visible.put(r, false)
		}
	})
	return &visible.runeSet
}

func isVisible(r rune) bool { return visibleRunes().has(r) }

// isAllVisible is false for bad UTF-8 too, which reads as U+FFFD.
func isAllVisible(text []byte) bool {
	set := visibleRunes()
	for _, r := range string(text) {
		if !set.has(r) {
			return false
		}
	}
	return true
}
