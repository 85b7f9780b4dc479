package printable

import "unicode"

// IsHidden reports whether r has no glyph, or could end a line, drive a terminal or reorder text.
//
// The list is fixed, and not taken from package unicode, whose tables change with Go's version:
// a generated file must be the same whichever Go built the command. So a character that Unicode
// has yet to assign is not hidden, unless it is reserved as invisible.
func IsHidden(r rune) bool {
	const lastTwoOfAPlane = 0xfffe // which are noncharacters
	return unicode.Is(hidden, r) || r&lastTwoOfAPlane == lastTwoOfAPlane
}

// hidden has the categories Cc, Cf, Cs, Co, Zl and Zp of Unicode 15.0, and the ranges that are
// reserved for more of Cf.
var hidden = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x0000, Hi: 0x001f, Stride: 1}, // C0 controls
		{Lo: 0x007f, Hi: 0x009f, Stride: 1}, // DEL and C1 controls
		{Lo: 0x00ad, Hi: 0x00ad, Stride: 1}, // soft hyphen
		{Lo: 0x0600, Hi: 0x0605, Stride: 1}, // Arabic number signs
		{Lo: 0x061c, Hi: 0x061c, Stride: 1}, // Arabic letter mark
		{Lo: 0x06dd, Hi: 0x06dd, Stride: 1}, // Arabic end of ayah
		{Lo: 0x070f, Hi: 0x070f, Stride: 1}, // Syriac abbreviation mark
		{Lo: 0x0890, Hi: 0x0891, Stride: 1}, // Arabic currency marks
		{Lo: 0x08e2, Hi: 0x08e2, Stride: 1}, // Arabic disputed end of ayah
		{Lo: 0x180e, Hi: 0x180e, Stride: 1}, // Mongolian vowel separator
		{Lo: 0x200b, Hi: 0x200f, Stride: 1}, // zero-width characters and direction marks
		{Lo: 0x2028, Hi: 0x202e, Stride: 1}, // line and paragraph separators, embeddings and overrides
		{Lo: 0x2060, Hi: 0x206f, Stride: 1}, // word joiner, invisible operators and isolates
		{Lo: 0xd800, Hi: 0xf8ff, Stride: 1}, // surrogates and private use
		{Lo: 0xfdd0, Hi: 0xfdef, Stride: 1}, // noncharacters
		{Lo: 0xfeff, Hi: 0xfeff, Stride: 1}, // byte-order mark
		{Lo: 0xfff0, Hi: 0xfffb, Stride: 1}, // reserved, and interlinear annotation
	},
	R32: []unicode.Range32{
		{Lo: 0x110bd, Hi: 0x110bd, Stride: 1},  // Kaithi number sign
		{Lo: 0x110cd, Hi: 0x110cd, Stride: 1},  // Kaithi number sign above
		{Lo: 0x13430, Hi: 0x1343f, Stride: 1},  // Egyptian hieroglyph format controls
		{Lo: 0x1bca0, Hi: 0x1bca3, Stride: 1},  // shorthand format controls
		{Lo: 0x1d173, Hi: 0x1d17a, Stride: 1},  // musical beams, ties, slurs and phrases
		{Lo: 0xe0000, Hi: 0xe00ff, Stride: 1},  // tags
		{Lo: 0xe01f0, Hi: 0xe0fff, Stride: 1},  // reserved
		{Lo: 0xf0000, Hi: 0x10ffff, Stride: 1}, // private use
	},
	LatinOffset: 3,
}
