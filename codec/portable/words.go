package portable

import "encoding/binary"

// A word is eight bytes, or lanes, the first of them at the low end.
const (
	eachLane = 0x0101010101010101
	topBits  = 0x80 * eachLane
)

// lanesEqual sets the top bit of each lane of w that holds c.
func lanesEqual(w uint64, c byte) uint64 {
	w ^= uint64(c) * eachLane
	return ^(w&^topBits + 0x7f*eachLane | w) & topBits
}

// unplusWord turns each '+' in w into a space.
func unplusWord(w uint64) uint64 { return w ^ lanesEqual(w, '+')>>7*('+'^' ') }

func unplus(b []byte) {
	for ; len(b) >= 8; b = b[8:] {
		binary.LittleEndian.PutUint64(b, unplusWord(binary.LittleEndian.Uint64(b)))
	}
	for i, c := range b {
		b[i] = byte(unplusWord(uint64(c)))
	}
}

// decodeWords returns the numbers of bytes it wrote and read. It stops near
// the end of dst or src, before a word with a malformed or preserved escape,
// and after a long stretch with no escape, which is quicker to copy.
func (e *Encoding) decodeWords(dst, src []byte) (o, i int) {
	for {
		n := e.decodeRun(dst[o:], src[i:])
		o, i = o+n, i+3*n
		const stretch = 128
		n, read := e.decodeMixed(dst[o:], src[i:min(i+stretch+8, len(src))])
		o, i = o+n, i+read
		if read < stretch || n == read {
			return o, i
		}
	}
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
		// Each half of a word takes every other escape, flags and all.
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
	return uint64(hexValues[b[at]])<<4 + uint64(hexValues[b[at+1]])
}

// decodeMixed decodes a word at a time, whatever mix of escapes it holds. A
// word starts outside any escape and takes those that start in its first seven
// lanes, so a step reads seven to nine bytes.
func (e *Encoding) decodeMixed(dst, src []byte) (o, i int) {
	for i+9 <= len(src) && o+8 <= len(dst) {
		b := (*[9]byte)(src[i : i+9])
		w := binary.LittleEndian.Uint64(b[:])
		starts := lanesEqual(w, '%')
		step := 8 + starts>>55&1 - starts>>63
		starts &^= 1 << 63
		first := starts >> 7 * 0xff

		// One byte on, an escape's digits lie in its own lane and the next.
		both := first | first<<8
		digits := binary.LittleEndian.Uint64(b[1:]) & both
		folded := digits | 0x20*eachLane
		numeral := (digits + (0x80-'0')*eachLane) &^ (digits + (0x7f-'9')*eachLane)
		letter := (folded + (0x80-'a')*eachLane) &^ (folded + (0x7f-'f')*eachLane)
		if (^(numeral|letter)|digits)&both&topBits != 0 {
			break
		}
		nibbles := digits&(0x0f*eachLane) + letter&topBits>>7*9
		values := (nibbles<<4 | nibbles>>8) & first
		if e.Preserve != nil && e.preservesAny(values) {
			break
		}
		if e.PlusAsSpace {
			w = unplusWord(w)
		}
		w = w&^first | values

		// Close the gaps after the first two escapes. A third ends the word.
		count, last := starts>>7*eachLane>>56, w&(0xff<<56)
		upTo := starts ^ (starts - 1)
		w = w&upTo | w>>16&^upTo
		starts = starts &^ upTo >> 16
		upTo = starts ^ (starts - 1)
		w = w&upTo | w>>16&^upTo

		// In place, the last lane may be the next word's first: put it back.
		binary.LittleEndian.PutUint64(dst[o:o+8], w|last)
		o, i = o+int(step-2*count), i+int(step)
	}
	return o, i
}

// preservesAny looks up the decoded bytes of a word, of which three lanes in a
// row hold at most one. Lanes with none read as NUL: at worst a false alarm.
func (e *Encoding) preservesAny(values uint64) bool {
	values |= values>>8 | values>>16
	a, b, c := byte(values), byte(values>>24), byte(values>>48)
	p := e.Preserve
	return (p[a>>6]>>(a&63)|p[b>>6]>>(b&63)|p[c>>6]>>(c&63))&1 != 0
}
