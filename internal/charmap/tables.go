package charmap

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// The decoders of x/text give nearly all of the standard's indexes. Its encoders
// do not follow the standard's choice among duplicates, so ours are the indexes
// inverted.
type builder struct {
	*Charset
	decoder *encoding.Decoder
}

func build(name string, decoder *encoding.Decoder) *Charset {
	b := builder{&Charset{Name: name, text: map[string]string{}, bytes: map[rune]string{}}, decoder}
	switch name {
	case "gbk", "gb18030":
		b.gb18030()
	case "big5":
		b.big5()
	case "euc-jp":
		b.eucJP()
	case "shift_jis":
		b.shiftJIS()
	case "euc-kr": // §13.1
		b.pairs(0x81, 0xFE, 0x41, 0xFE, b.bothWays)
	default:
		b.singleByte()
	}
	b.flatten()
	return b.Charset
}

// lookUp returns the text that x/text has for one whole sequence, or "".
func (b builder) lookUp(sequence string) string {
	text, err := b.decoder.String(sequence)
	if err != nil || strings.ContainsRune(text, utf8.RuneError) {
		return ""
	}
	return text
}

func (b builder) readOnly(sequence, text string) {
	if text != "" {
		b.text[sequence] = text
	}
}

// bothWays keeps the first sequence of a character, as "index pointer" does (§5).
func (b builder) bothWays(sequence, text string) {
	b.readOnly(sequence, text)
	if r, size := utf8.DecodeRuneInString(text); text != "" && size == len(text) && b.bytes[r] == "" {
		b.bytes[r] = sequence
	}
}

// pairs gives each two-byte sequence in order, with its text if x/text has any.
func (b builder) pairs(firstLead, lastLead, firstTrail, lastTrail byte, each func(sequence, text string)) {
	for lead := firstLead; lead <= lastLead; lead++ {
		b.leads[lead] = true
		for trail := firstTrail; trail <= lastTrail; trail++ {
			if sequence := string([]byte{lead, trail}); trail != 0x7F {
				each(sequence, b.lookUp(sequence))
			}
		}
	}
}

// singleByte fills the gaps below 0xA0 with the C1 controls (§9).
func (b builder) singleByte() {
	for c := 0x80; c <= 0xFF; c++ {
		sequence := string([]byte{byte(c)})
		text := b.lookUp(sequence)
		if text == "" && c < 0xA0 {
			text = string(rune(c))
		}
		b.bothWays(sequence, text)
	}
}

// big5 builds Big5. Its encoder writes none of the Hong Kong extensions, and for six characters it writes
// the last sequence rather than the first (§5, "index Big5 pointer").
func (b builder) big5() {
	b.pairs(0x81, 0xA0, 0x40, 0xFE, b.readOnly)
	b.pairs(0xA1, 0xFE, 0x40, 0xFE, func(sequence, text string) {
		if r, _ := utf8.DecodeRuneInString(text); strings.ContainsRune("═╞╡╪十卅", r) {
			delete(b.bytes, r)
		}
		b.bothWays(sequence, text)
	})
}

// eucJP reads JIS X 0212 but does not write it (§12.1).
func (b builder) eucJP() {
	b.pairs(0x8E, 0x8F, 0xA1, 0xDF, b.bothWays)
	b.pairs(0xA1, 0xFE, 0xA1, 0xFE, func(sequence, text string) {
		b.bothWays(sequence, text)
		b.readOnly("\x8f"+sequence, b.lookUp("\x8f"+sequence))
	})
	b.japaneseStandIns()
}

// shiftJIS writes neither NEC's copy of the IBM extensions, nor Windows'
// user-defined characters (§5, §12.3).
func (b builder) shiftJIS() {
	b.bothWays("\x80", "\u0080")
	for c := byte(0xA1); c <= 0xDF; c++ {
		b.bothWays(string([]byte{c}), b.lookUp(string([]byte{c})))
	}
	b.pairs(0x81, 0x9F, 0x40, 0xFC, b.bothWays)
	b.pairs(0xE0, 0xEC, 0x40, 0xFC, b.bothWays)
	b.pairs(0xED, 0xEF, 0x40, 0xFC, b.readOnly)
	private := '\uE000'
	b.pairs(0xF0, 0xF9, 0x40, 0xFC, func(sequence, _ string) {
		b.readOnly(sequence, string(private))
		private++
	})
	b.pairs(0xFA, 0xFC, 0x40, 0xFC, b.bothWays)
	b.japaneseStandIns()
}

func (b builder) japaneseStandIns() {
	b.bytes['¥'], b.bytes['‾'], b.bytes['−'] = `\`, "~", b.bytes['－']
}
