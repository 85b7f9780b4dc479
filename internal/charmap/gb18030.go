package charmap

import (
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/percent/percent/internal/byteset"
)

// The pointers of four-byte sequences (§5, "index gb18030 ranges code point").
const (
	lastBasic   = 39419
	firstAstral = 189000
	lastAstral  = 1237575
)

// privateRuns says where the numbering of gb18030's remaining gaps starts anew.
var privateRuns = map[string]rune{
	"\xa2\xab": 0xE766, "\xa2\xe4": 0xE76D, "\xa8\xc1": 0xE7C9, "\xa9\x97": 0xE7F4, "\xfe\x51": 0xE816,
	"\xfe\x59": 0xE81E, "\xfe\x61": 0xE826, "\xfe\x66": 0xE82B, "\xfe\x6c": 0xE831, "\xfe\x76": 0xE83B,
	"\xfe\x7e": 0xE843, "\xfe\x90": 0xE854, "\xfe\xa0": 0xE864,
}

// assignedIn2022 are the characters that had private-use code points until 2022. The encoder still accepts
// their old code points.
var assignedIn2022 = map[string]rune{
	"\xa6\xd9": 0xFE10, "\xa6\xda": 0xFE12, "\xa6\xdb": 0xFE11, "\xa6\xdc": 0xFE13, "\xa6\xdd": 0xFE14,
	"\xa6\xde": 0xFE15, "\xa6\xdf": 0xFE16, "\xa6\xec": 0xFE17, "\xa6\xed": 0xFE18, "\xa6\xf3": 0xFE19,
	"\xfe\x59": 0x9FB4, "\xfe\x61": 0x9FB5, "\xfe\x66": 0x9FB6, "\xfe\x67": 0x9FB7, "\xfe\x6d": 0x9FB8,
	"\xfe\x7e": 0x9FB9, "\xfe\x90": 0x9FBA, "\xfe\xa0": 0x9FBB,
}

// gb18030 adds the private-use characters, which x/text lacks. gbk reads the
// same, but writes no four-byte sequence (§10).
func (b builder) gb18030() {
	b.decoder = simplifiedchinese.GB18030.NewDecoder()
	b.readOnly("\x80", "€")
	if b.Name == "gbk" {
		b.bytes['€'] = "\x80"
	}
	b.bothWays("\xa8\xbc", "\u1E3F")
	b.pairs(0x81, 0xFE, 0x40, 0xFE, b.bothWays)

	private := '\uE000'
	fill := func(sequence, _ string) {
		if b.text[sequence] == "" {
			b.bothWays(sequence, string(private))
		}
		private++
	}
	b.pairs(0xAA, 0xAF, 0xA1, 0xFE, fill)
	b.pairs(0xF8, 0xFE, 0xA1, 0xFE, fill)
	b.pairs(0xA1, 0xA7, 0x40, 0xA0, fill)
	b.pairs(0x81, 0xFE, 0x40, 0xFE, func(sequence, _ string) {
		if r, ok := privateRuns[sequence]; ok {
			private = r
		}
		if b.text[sequence] == "" {
			fill(sequence, "")
		}
	})
	for sequence, r := range assignedIn2022 {
		b.bothWays(sequence, string(r))
	}

	add := b.bothWays
	if b.Name == "gbk" {
		add = b.readOnly
	}
	for pointer := range lastBasic + 1 {
		sequence := string(fourBytes(pointer))
		text, _ := b.decoder.String(sequence) // all are defined, U+FFFD among them
		if pointer == 7457 {
			text = "\uE7C7"
		}
		add(sequence, text)
	}
}

func fourBytes(pointer int) []byte {
	return []byte{
		byte(0x81 + pointer/12600), byte('0' + pointer/1260%10),
		byte(0x81 + pointer/10%126), byte('0' + pointer%10),
	}
}

// readFour does the work of read for a sequence whose second byte is a digit (§10.2.1).
func (c *Charset) readFour(b []byte) (text string, n int) {
	switch {
	case len(b) > 2 && !c.leads[b[2]], len(b) > 3 && !byteset.IsDigit(b[3]):
		return "", 1
	case len(b) < 4:
		return "", 0
	}
	pointer := int(b[0]-0x81)*12600 + int(b[1]-'0')*1260 + int(b[2]-0x81)*10 + int(b[3]-'0')
	if firstAstral <= pointer && pointer <= lastAstral {
		return string(rune(pointer - firstAstral + 0x10000)), 4
	}
	return c.text[string(b)], 4
}
