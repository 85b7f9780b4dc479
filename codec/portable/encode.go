package portable

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Encode returns s encoded: s itself if nothing changes.
func (e *Encoding) Encode(s string) string {
	size := encodedLen(e, s)
	changes := size != len(s)
	if e.SpaceAsPlus && !changes {
		changes = Holds(s, ' ')
	}
	if !changes {
		return s
	}
	// A Builder is the safe way to a string in one allocation.
	var b strings.Builder
	b.Grow(size)
	var in [128]byte
	var out [3*len(in) + 1]byte
	for s != "" {
		n := copy(in[:Piece(s, len(in))], s)
		b.Write(out[:e.encode(out[:], in[:n])])
		s = s[n:]
	}
	return b.String()
}

// AppendEncode appends src, encoded, to dst. It may use dst's spare capacity
// as scratch space, which src must not overlap.
func (e *Encoding) AppendEncode(dst, src []byte) []byte {
	n := e.encode(dst[len(dst):cap(dst)], src)
	if n < 0 {
		dst = slices.Grow(dst, encodedLen(e, src))
		n = e.encode(dst[len(dst):cap(dst)], src)
	}
	return dst[:len(dst)+n]
}

func encodedLen[T string | []byte](e *Encoding, s T) int {
	table, n, i := e.Cells, 0, 0
	for ; i+4 <= len(s); i += 4 {
		b := s[i : i+4]
		n += int(table[b[0]]>>CellCountShift + table[b[1]]>>CellCountShift +
			table[b[2]]>>CellCountShift + table[b[3]]>>CellCountShift)
	}
	for ; i < len(s); i++ {
		n += int(table[s[i]] >> CellCountShift)
	}
	if e.KeepValid {
		for i = 0; i+2 < len(s); i++ {
			n -= 2 * int(startsEscape(s[i], s[i+1], s[i+2]))
		}
	}
	return n
}

// encode returns the number of bytes it wrote, or -1 if dst is too short.
func (e *Encoding) encode(dst, src []byte) int {
	if len(dst) < len(src) {
		return -1
	}
	i := copyBare(e.Cells, dst, src)
	if i == len(src) {
		return i
	}
	if e.KeepValid {
		return e.encodeBytes(dst, src, i, i)
	}
	o, i := encodeBlocks(e.Cells, dst, src, i)
	return e.encodeBytes(dst, src, o, i)
}

// copyBare copies blocks of eight bytes until one needs a change, and returns
// how many bytes it copied. The last block overlaps the one before it.
func copyBare(table *[256]uint32, dst, src []byte) (i int) {
	_, dst, src = table[0], dst[:len(src):len(src)], src[:len(src):len(src)]
	for last := len(src) - 8; last >= 0 && i < len(src); {
		at := min(i, last)
		b := (*[8]byte)(src[at : at+8])
		if (table[b[0]]|table[b[1]]|table[b[2]]|table[b[3]]|table[b[4]]|table[b[5]]|table[b[6]]|table[b[7]])&CellChanged != 0 {
			break
		}
		*(*[8]byte)(dst[at : at+8]) = *b
		i = at + 8
	}
	return i
}

// encodeBlocks goes on from start, and returns how far it got in dst and in src.
// It stores each cell whole and steps by its count: the next store covers the
// excess. Loads come in fours before their stores, which may hold them up.
func encodeBlocks(table *[256]uint32, dst, src []byte, start int) (int, int) {
	_, dst, src = table[0], dst[:len(dst):len(dst)], src[:len(src):len(src)]
	o, i := uint(start), uint(start)
	for ; i+8 <= uint(len(src)) && o+28 <= uint(len(dst)); i += 8 {
		b, out := (*[8]byte)(src[i:i+8]), (*[28]byte)(dst[o:o+28])
		c0, c1, c2, c3 := table[b[0]], table[b[1]], table[b[2]], table[b[3]]
		n := putCell(out, putCell(out, putCell(out, putCell(out, 0, c0), c1), c2), c3)
		c0, c1, c2, c3 = table[b[4]], table[b[5]], table[b[6]], table[b[7]]
		o += putCell(out, putCell(out, putCell(out, putCell(out, n, c0), c1), c2), c3)
	}
	return int(o), int(i)
}

func putCell(out *[28]byte, at uint, cell uint32) uint {
	binary.LittleEndian.PutUint32(out[at:at+4], cell)
	return at + uint(cell>>CellCountShift)
}

// encodeBytes finishes encode from dst[o] and src[i], a byte at a time.
func (e *Encoding) encodeBytes(dst, src []byte, o, i int) int {
	for ; i < len(src); i++ {
		cell := e.Cells[src[i]]
		if e.KeepValid && i+2 < len(src) {
			// The cell of '%' starts with '%', so a count of 1 keeps it.
			cell -= 2 << CellCountShift * startsEscape(src[i], src[i+1], src[i+2])
		}
		end := o + int(cell>>CellCountShift)
		switch {
		case o+4 <= len(dst):
			binary.LittleEndian.PutUint32(dst[o:o+4], cell)
		case end <= len(dst):
			mid := (end - o) / 2
			dst[end-1], dst[o+mid], dst[o] = byte(cell>>16), byte(cell>>8), byte(cell)
		default:
			return -1
		}
		o = end
	}
	return o
}

// startsEscape is 1 for '%' and two hex digits, and otherwise 0.
func startsEscape(c, hi, lo byte) uint32 {
	return (uint32(c^'%') - 1) >> 31 & uint32(hexValues[hi]&hexValues[lo]>>8)
}
