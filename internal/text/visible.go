package text

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
)

// misleading has the characters that a URL must not show, although Unicode counts them as letters, symbols
// or marks.
var misleading = [...]rune{
	// These have no shape: the empty Braille pattern, the two replacements, Egyptian's
	// full and half blank, Khitan's filler and the null notehead.
	0x2800, 0xfffc, 0xfffd, 0x13441, 0x13442, 0x16fe4, 0x1d159,
	// Padlocks and a shield can be mistaken for the browser's own sign of a secure connection.
	0x1f50f, 0x1f510, 0x1f511, 0x1f512, 0x1f513, 0x1f6e1,
}

// A runeSet is a bitmap of Unicode's first four planes. No later one has a
// visible character.
type runeSet [4 << 16 / 64]uint64

func (s *runeSet) has(r rune) bool {
	word, bit := uint32(r)/64, uint32(r)%64
	return word < uint32(len(s)) && s[word]&(1<<bit) != 0
}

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

// isAllVisible reports whether text is UTF-8 whose characters are all visible.
func isAllVisible(text string) bool {
	if !codec.ValidUTF8(text) {
		return false
	}
	// Valid UTF-8 needs no checks, so decoding its common lengths here is quicker than a range loop.
	const lowFour, lowFive, lowSix = 0x0f, 0x1f, 0x3f
	set := visibleRunes()
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		switch {
		case r >= 0xf0:
			r, size = utf8.DecodeRuneInString(text[i:])
		case r >= 0xe0:
			r, size = r&lowFour<<12|rune(text[i+1]&lowSix)<<6|rune(text[i+2]&lowSix), 3
		case r >= utf8.RuneSelf:
			r, size = r&lowFive<<6|rune(text[i+1]&lowSix), 2
		}
		if !set.has(r) {
			return false
		}
		i += size
	}
	return true
}
