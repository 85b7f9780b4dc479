package text

import (
	"bytes"
	"math"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// Escape is escape() of ECMA-262 Annex B, which works on UTF-16 code units.
// enc converts the runs of ASCII.
func Escape(enc *codec.Encoding, s string) (string, error) {
	if byteset.ASCII.ContainsAll(s) {
		return enc.Encode(s), nil
	}
	const mostGrowth = 3 // as for a byte of ASCII, or a character of two bytes
	if mostGrowth*len(s) <= onStack {
		out, err := appendEscape(make([]byte, 0, onStack), enc, s)
		return string(out), err
	}
	out, err := appendEscape(make([]byte, 0, mostGrowth*len(s)), enc, s)
	if len(out) < cap(out)/2 { // a copy costs less than holding so much unused room
		return string(out), err
	}
	return View(out), err // nothing else has out
}

func appendEscape(out []byte, enc *codec.Encoding, s string) ([]byte, error) {
	bare := enc.Bare()
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case size > 1 && unicode.MaxLatin1 < r && r <= math.MaxUint16:
			out = appendUnit(out, r)
		case r < utf8.RuneSelf && i+shortRun < len(s) && s[i+1]|s[i+shortRun] < utf8.RuneSelf:
			size = byteset.ASCII.Span(s[i:])
			out = enc.AppendEncodeString(out, s[i:i+size])
		case r < utf8.RuneSelf && bare.Contains(byte(r)):
			out = append(out, byte(r))
		case r == utf8.RuneError && size == 1:
			return nil, InvalidAt(i)
		case r <= unicode.MaxLatin1:
			out = escape.Append(out, byte(r))
		default:
			high, low := utf16.EncodeRune(r)
			out = appendUnit(appendUnit(out, high), low)
		}
		i += size
	}
	return out, nil
}

// shortRun is the length up to which a run of ASCII is quicker to convert without the kernels.
const shortRun = 6

func appendUnit(out []byte, unit rune) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '%', 'u', digits[unit>>12&15], digits[unit>>8&15], digits[unit>>4&15], digits[unit&15])
}

// Unescape is unescape() of ECMA-262 Annex B. It copies a malformed escape,
// and refuses a lone surrogate, which UTF-8 cannot hold. enc must have no modes.
func Unescape(enc *codec.Encoding, s string) (string, error) {
	if byteset.VisibleButPercent.ContainsAll(s) {
		return s, nil
	}
	// No escape reaches into bad UTF-8, so an error before it is found first.
	text, fault := s, FirstInvalid(s)
	if fault >= 0 {
		text = s[:fault]
	}
	out, err := unescapeText(enc, text)
	if err == nil && fault >= 0 {
		return "", InvalidAt(fault)
	}
	return out, err
}

func unescapeText(enc *codec.Encoding, s string) (string, error) {
	i := nextPercent(s, 0)
	if i == len(s) {
		return s, nil
	}
	out := room(make([]byte, 0, onStack), len(s))
	// While everything is ASCII, unescape is plain percent-decoding.
	if decoded, err := enc.AppendDecodeString(out, s); err == nil && byteset.ASCII.SpanBytes(decoded) == len(decoded) {
		return string(decoded), nil
	}
	out = append(out, s[:i]...)
	for i < len(s) {
		r, size := readUnits(s[i:])
		if utf16.IsSurrogate(r) {
			return "", InvalidAt(i)
		}
		out = utf8.AppendRune(out, r)
		next := nextPercent(s, i+size)
		out = appendRun(out, s[i+size:next])
		i = next
	}
	return result(s, out), nil
}

// readUnits reads the %XX, the %uXXXX or the pair of them that s starts with, or
// else the '%' alone.
func readUnits(s string) (r rune, size int) {
	unit, isUnit := readUnit(s)
	if !isUnit {
		b, size := escape.Next(s, 0)
		return rune(b), size
	}
	if isHighSurrogate(unit) {
		low, _ := readUnit(s[unitLen:])
		if pair := utf16.DecodeRune(unit, low); pair != utf8.RuneError {
			return pair, 2 * unitLen
		}
	}
	return unit, unitLen
}

func isHighSurrogate(unit rune) bool { return 0xd800 <= unit && unit <= 0xdbff }

// WholeUnits returns the length of a prefix of s that [Unescape] treats the same
// way whatever follows.
func WholeUnits(s []byte) int {
	n := escape.WholeRunes(s)
	if i := bytes.LastIndexByte(s[:n], '%'); i >= 0 && n-i < unitLen {
		n = i
	}
	if unit, _ := readUnit(string(s[max(0, n-unitLen):n])); isHighSurrogate(unit) {
		n -= unitLen
	}
	return n
}

const unitLen = len("%uXXXX")

func readUnit(s string) (unit rune, isUnit bool) {
	if len(s) < unitLen || s[:2] != "%u" {
		return 0, false
	}
	hi, hiOK := escape.Unhex(s[2], s[3])
	lo, loOK := escape.Unhex(s[4], s[5])
	if !hiOK || !loOK {
		return 0, false
	}
	return rune(hi)<<8 | rune(lo), true
}
