package portable

import (
	"encoding/binary"

	"github.com/percent/percent/internal/escape"
)

// A word is eight bytes, or lanes, the first of them at the low end.
const (
	eachLane = 0x0101010101010101
	topBits  = 0x80 * eachLane
)

// percentLanes sets the top bit of each lane of w that holds '%', and may set it
// for a '$' that follows one. The lower bits are noise.
func percentLanes(w uint64) uint64 {
	w ^= '%' * eachLane
	return (w - eachLane) &^ w
}

// unplusWord turns each '+' in w into a space.
func unplusWord(w uint64) uint64 {
	x := w ^ '+'*eachLane
	pluses := ^(x&^topBits + 0x7f*eachLane | x) & topBits
	return w ^ pluses>>7*('+'^' ')
}

func unplus(b []byte) {
	for ; len(b) >= 8; b = b[8:] {
		binary.LittleEndian.PutUint64(b, unplusWord(binary.LittleEndian.Uint64(b)))
	}
	for i, c := range b {
		b[i] = byte(unplusWord(uint64(c)))
	}
}

// quarters returns the offsets of four words that cover the last 32 of n bytes, or all of them. They
// overlap where needed, so no branch depends on n, which is at least 8.
func quarters(n int) (a, b, c, d int) {
	// The compiler would turn min and max into branches, because the result is an index.
	over, under := int64(n-32), int64(n-16)
	a = int(over &^ (over >> 63))
	gap := 8 + int(under&(under>>63))
	return a, a + gap, n - 8 - gap, n - 8
}

// lastWord returns the one to eight bytes from src[i] on, padded with zeros.
// src has at least eight.
func lastWord(src []byte, i int) uint64 {
	return binary.LittleEndian.Uint64(src[len(src)-8:]) >> (uint(i+8-len(src)) * 8 & 63)
}

// copyShort decodes a src of 8 to 32 bytes if it has no escape.
func (e *Encoding) copyShort(dst, src []byte) bool {
	if len(src) < 8 || len(src) > 32 || len(dst) < len(src) {
		return false
	}
	_, second, third, last := quarters(len(src))
	le := binary.LittleEndian
	w0, w1 := le.Uint64(src), le.Uint64(src[second:second+8])
	w2, w3 := le.Uint64(src[third:third+8]), le.Uint64(src[last:])
	if (percentLanes(w0)|percentLanes(w1)|percentLanes(w2)|percentLanes(w3))&topBits != 0 {
		return false
	}
	if e.PlusAsSpace {
		w0, w1, w2, w3 = unplusWord(w0), unplusWord(w1), unplusWord(w2), unplusWord(w3)
	}
	le.PutUint64(dst, w0)
	le.PutUint64(dst[second:second+8], w1)
	le.PutUint64(dst[third:third+8], w2)
	le.PutUint64(dst[last:last+8], w3)
	return true
}

// decodeRun decodes blocks of eight escapes in a row, and returns the number
// of bytes it wrote.
func (e *Encoding) decodeRun(dst, src []byte) (o int) {
	if e.Preserve != nil {
		return 0
	}
	for ; 3*o+24 <= len(src) && o+8 <= len(dst); o += 8 {
		b := (*[24]byte)(src[3*o : 3*o+24])
		const percents, thirds = '%' * eachLane, 0x00ff0000ff0000ff
		if (binary.LittleEndian.Uint64(b[0:])^percents)&thirds|
			(binary.LittleEndian.Uint64(b[8:])^percents)&(thirds<<8)|
			(binary.LittleEndian.Uint64(b[16:])^percents)&(thirds>>8) != 0 {
			break
		}
		// Each half of a word takes every other escape, with its flags.
		even := pairAt(b, 1) | pairAt(b, 7)<<16 | pairAt(b, 13)<<32 | pairAt(b, 19)<<48
		odd := pairAt(b, 4) | pairAt(b, 10)<<16 | pairAt(b, 16)<<32 | pairAt(b, 22)<<48
		const valid, values = 0x1100110011001100, 0x00ff00ff00ff00ff
		if even&odd&valid != valid {
			break
		}
		binary.LittleEndian.PutUint64(dst[o:o+8], even&values|odd&values<<8)
	}
	return o
}

func pairAt(b *[24]byte, at int) uint64 {
	return uint64(escape.Digits[b[at]])<<4 + uint64(escape.Digits[b[at+1]])
}

// decodeMixed decodes src from i until stop, a word at a time, whatever mix of escapes it holds. It
// returns how far it got in dst and in src: it stops early if a word has a malformed or a preserved
// escape, or dst has no room for a word.
//
// A word starts outside any escape and takes those that start in its first
// seven lanes, so a step reads seven to nine bytes.
func (e *Encoding) decodeMixed(dst, src []byte, o, i, stop int) (int, int) {
	if len(src) < 8 {
		return o, i
	}
	dst, src = dst[:len(dst):len(dst)], src[:len(src):len(src)]
	for i < stop && o <= len(dst)-8 {
		var w, digits uint64 // the second is one byte further on
		if i < len(src)-8 {
			b := src[i : i+9]
			w, digits = binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[1:])
		} else {
			w = lastWord(src, i)
			digits = w >> 8
		}
		// A '$' that was flagged by mistake is where a digit must be, so it fails the test below.
		percents := percentLanes(w)
		tops := percents & (topBits >> 8)
		starts := tops >> 7
		step := 8 + int(starts>>48) - int(percents>>63)
		digits &= starts * 0xffff

		// Fold letters to lower case and down to follow '9'. A digit is then 0x30
		// plus its value, and is a letter if and only if that is over 9.
		letters := digits & (0x40 * eachLane)
		nibbles := ((digits | letters>>1) - letters>>6*0x27) ^ starts*0x3030
		if nibbles&(0xf0*eachLane)|((nibbles+0x36*eachLane)&(0x40*eachLane)^letters) != 0 {
			break
		}
		values := nibbles * 0x1001 >> 8 & (starts * 0xff)
		if e.Preserve != nil && e.preservesAny(values) {
			break
		}
		if e.PlusAsSpace {
			w = unplusWord(w)
		}
		w = w - starts*'%' + values

		// Close the gaps after the first two escapes; a third ends the word. In
		// place, the last lane may be the next word's first, so it stays.
		w = closeGap(closeGap(w, tops), tops&(tops-1)>>16) | w>>56<<56
		binary.LittleEndian.PutUint64(dst[o:o+8], w)
		o, i = o+step-int(starts*(2*eachLane)>>56), i+step
	}
	// Zeros that padded the last word came out as bytes.
	excess := max(0, i-len(src))
	return o - excess, i - excess
}

// closeGap drops the two lanes after the first whose top bit is set in starts.
func closeGap(w, starts uint64) uint64 {
	keep := starts ^ (starts - 1)
	return w>>16 ^ (w>>16^w)&keep
}

// preservesAny reports whether a word may have an escape to preserve. Any three lanes in a row hold at
// most one decoded byte. Three lanes with none read as NUL, which is at worst a false alarm.
func (e *Encoding) preservesAny(values uint64) bool {
	values |= values>>8 | values>>16
	a, b, c := byte(values), byte(values>>24), byte(values>>48)
	p := e.Preserve
	return (p[a>>6]>>(a&63)|p[b>>6]>>(b&63)|p[c>>6]>>(c&63))&1 != 0
}
