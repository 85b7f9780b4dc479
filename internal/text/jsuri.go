package text

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// Encode is ECMA-262's Encode: enc.Encode for an s that is UTF-8.
// enc must leave only ASCII bare.
func Encode(enc *codec.Encoding, s string) (string, error) {
	out := enc.Encode(s)
	// With nothing escaped, s is ASCII.
	if len(out) != len(s) && !isShortASCII(s) {
		if at := FirstInvalid(s); at >= 0 {
			return "", InvalidAt(at)
		}
	}
	return out, nil
}

// Decode is ECMA-262's Decode: enc.Decode where both s and the result are
// UTF-8. enc must be strict, and preserve only ASCII.
func Decode(enc *codec.Encoding, s string) (string, error) {
	out, err := enc.Decode(s)
	// Every byte of s that is not ASCII is in out too.
	if err == nil && (out == "" || isShortASCII(out) || areText(s, out)) {
		return out, nil
	}
	return "", firstFault(s, validPrefix(enc, s, err))
}

// validPrefix returns the length of a prefix of s that Decode accepts. err is what enc.Decode(s) gave.
func validPrefix(enc *codec.Encoding, s string, err error) int {
	var buf [escape.MaxPiece]byte
	return escape.ValidPrefix(BeforeError(s, err), func(piece string) bool {
		decoded, err := enc.AppendDecodeString(buf[:0], piece)
		return err == nil && areText(piece, View(decoded))
	})
}

// areText reports whether both s and what it decodes to are UTF-8.
func areText(s, decoded string) bool {
	ascii := byteset.ASCII.Span(decoded)
	if ascii == len(decoded) {
		return true
	}
	noEscapes, onlyEscapes := len(s) == len(decoded), len(s) == escape.Len*len(decoded)
	return codec.ValidUTF8(decoded[ascii:]) && (noEscapes || onlyEscapes || codec.ValidUTF8(s))
}

// isShortASCII reports whether s is 8 to 64 bytes of ASCII. It reads words that
// overlap, so unlike a loop it has no branch on the length to mispredict.
func isShortASCII(s string) bool {
	const word, topBits = 8, 0x8080808080808080
	if len(s) < word || len(s) > 8*word {
		return false
	}
	b := []byte(s) // only read, so it is not a copy
	at := func(i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+word]) }

	// Four words, evenly spread, cover up to 32 bytes.
	last := len(b) - word
	step := int(uint8(last+2) / 3)
	bits := at(0) | at(step) | at(last-step) | at(last)
	if len(b) > 4*word {
		bits |= at(word) | at(2*word) | at(3*word) | at(last-word) | at(last-2*word) | at(last-3*word)
	}
	return bits&topBits == 0
}

// firstFault reads s from the offset i as Decode does, one character at a time. A character is
// written wholly bare or wholly escaped.
func firstFault(s string, i int) error {
	for i < len(s) {
		c := escape.ReadChar(s, i)
		before, written := s[i:c.Last], s[i:c.End]
		switch {
		case escape.IsStray(s, c.Last) && byteset.ASCII.ContainsAll(before):
			return MalformedAt(c.Last)
		case !c.Valid, len(written) != utf8.RuneLen(c.Rune) && !byteset.ASCII.ContainsAll(written):
			return InvalidAt(i)
		}
		i = c.End
	}
	return nil
}
