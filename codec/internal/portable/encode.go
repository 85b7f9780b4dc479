package portable

import (
	"encoding/binary"

	"github.com/percent/percent/internal/escape"
)

// Encode appends src, encoded, to dst, and returns its new length, or -1 if it
// has no room.
func (e *Encoding) Encode(dst, src []byte) int {
	room := dst[len(dst):cap(dst)]
	o := copyBare(e.Cells, room, src)
	if i := o; i < len(src) {
		o, i = e.encodeBlocks(room, src, i)
		if i < len(src) {
			o, i = e.encodeBytes(room, src, o, i)
		}
		if i < len(src) {
			return -1
		}
	}
	return len(dst) + o
}

// EncodedLen returns the length of the encoding of s.
func (e *Encoding) EncodedLen(s []byte) int {
	table, i := e.Cells, 0
	for i+16 <= len(s) && (merged(table, s[i:i+8])|merged(table, s[i+8:i+16]))&cellChanged == 0 {
		i += 16
	}
	n, bare := i, i
	for ; i+4 <= len(s); i += 4 {
		b := s[i : i+4]
		n += int(table[b[0]]>>cellCountShift + table[b[1]]>>cellCountShift +
			table[b[2]]>>cellCountShift + table[b[3]]>>cellCountShift)
	}
	for ; i < len(s); i++ {
		n += int(table[s[i]] >> cellCountShift)
	}
	if e.KeepValid {
		for i = bare; i+2 < len(s); i++ {
			n -= 2 * int(startsEscape(s[i], s[i+1], s[i+2]))
		}
	}
	return n
}

// copyBare copies a prefix that needs no change, and returns its length. It
// takes 32 bytes at a time, and then the rest as overlapping quarters.
func copyBare(t *[256]uint32, dst, src []byte) (i int) {
	if len(src) < 8 || len(dst) < len(src) {
		return 0
	}
	dst, src = dst[:len(src):len(src)], src[:len(src):len(src)]
	for ; i < len(src)-32; i += 32 {
		b, out := src[i:i+32], dst[i:i+32]
		if (merged(t, b)|merged(t, b[8:]))&cellChanged != 0 || (merged(t, b[16:])|merged(t, b[24:]))&cellChanged != 0 {
			return i
		}
		*(*[16]byte)(out) = [16]byte(b)
		*(*[16]byte)(out[16:]) = [16]byte(b[16:])
	}
	q0, q1, q2, q3 := quarters(len(src))
	b0, b1, b2, b3 := src[q0:q0+8], src[q1:q1+8], src[q2:q2+8], src[q3:q3+8]
	if (merged(t, b0)|merged(t, b3))&cellChanged != 0 || (merged(t, b1)|merged(t, b2))&cellChanged != 0 {
		return i
	}
	*(*[8]byte)(dst[q0 : q0+8]) = [8]byte(b0)
	*(*[8]byte)(dst[q1 : q1+8]) = [8]byte(b1)
	*(*[8]byte)(dst[q2 : q2+8]) = [8]byte(b2)
	*(*[8]byte)(dst[q3 : q3+8]) = [8]byte(b3)
	return len(src)
}

// IsShortAndBare reports whether s has 8 to 32 bytes, all bare.
func (e *Encoding) IsShortAndBare(s []byte) bool {
	if len(s) < 8 || len(s) > 32 {
		return false
	}
	t := e.Cells
	_, second, third, last := quarters(len(s))
	return (merged(t, s[:8])|merged(t, s[last:last+8]))&cellChanged == 0 &&
		(merged(t, s[second:second+8])|merged(t, s[third:third+8]))&cellChanged == 0
}

// merged returns the cells of eight bytes, ORed together.
func merged(t *[256]uint32, b []byte) uint32 {
	return t[b[0]] | t[b[1]] | t[b[2]] | t[b[3]] | t[b[4]] | t[b[5]] | t[b[6]] | t[b[7]]
}

// blockRoom is the room that a block needs: the encoding of eight bytes and the rest of the last cell, rounded up.
const blockRoom = 28

// encodeBlocks continues from start, and returns how far it got in dst and in src. It stores each cell
// whole and steps by its count: the next store covers the excess. Loads come in pairs: singly the stores
// hold them up, and in fours they run out of registers.
func (e *Encoding) encodeBlocks(dst, src []byte, start int) (int, int) {
	if e.KeepValid || len(src) < 8 {
		return start, start
	}
	// This lets the compiler make its checks once, before the loop.
	table := e.Cells
	_, dst, src = table[0], dst[:len(dst):len(dst)], src[:len(src):len(src)]
	o, i := uint(start), uint(start)
	var padded [8]byte
	for ; i < uint(len(src)) && o+blockRoom <= uint(len(dst)); i += 8 {
		b, out := &padded, (*[blockRoom]byte)(dst[o:o+blockRoom])
		if i+8 <= uint(len(src)) {
			b = (*[8]byte)(src[i : i+8])
		} else {
			binary.LittleEndian.PutUint64(b[:], lastWord(src, int(i)))
		}
		n := putCells(out, 0, table[b[0]], table[b[1]])
		n = putCells(out, n, table[b[2]], table[b[3]])
		n = putCells(out, n, table[b[4]], table[b[5]])
		o += putCells(out, n, table[b[6]], table[b[7]])
	}
	// Zeros that padded the last block were encoded too.
	excess := max(0, int(i)-len(src))
	return int(o) - excess*int(table[0]>>cellCountShift), int(i) - excess
}

func putCells(out *[blockRoom]byte, at uint, a, b uint32) uint {
	binary.LittleEndian.PutUint32(out[at:], a)
	at += uint(a >> cellCountShift)
	binary.LittleEndian.PutUint32(out[at:], b)
	return at + uint(b>>cellCountShift)
}

// encodeBytes continues from dst[o] and src[i] a byte at a time, until dst is full, and returns how far it
// got in each.
func (e *Encoding) encodeBytes(dst, src []byte, o, i int) (int, int) {
	for ; i < len(src); i++ {
		c := src[i]
		cell := e.Cells[c]
		if e.KeepValid && i+2 < len(src) {
			// The cell of '%' starts with '%', so a count of 1 keeps it.
			cell -= 2 << cellCountShift * startsEscape(c, src[i+1], src[i+2])
		}
		end := o + int(cell>>cellCountShift)
		switch {
		case o+4 <= len(dst):
			binary.LittleEndian.PutUint32(dst[o:o+4], cell)
		case end <= len(dst):
			// For a single byte all three land on dst[o], and the last one counts.
			mid := (end - o) / 2
			dst[end-1], dst[o+mid], dst[o] = byte(cell>>16), byte(cell>>8), byte(cell)
		default:
			return o, i
		}
		o = end
	}
	return o, i
}

// startsEscape returns 1 for '%' and two hex digits, and otherwise 0.
func startsEscape(c, hi, lo byte) uint32 {
	return (uint32(c^'%') - 1) >> 31 & uint32(escape.Digits[hi]&escape.Digits[lo]>>8)
}
