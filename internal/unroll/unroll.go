// Package unroll works out the tables of layout V1, which codec/v1.go describes.
// The codec builds them at run time, and the generator ahead of time.
package unroll

// The parts of a cell, above its bytes.
const (
	CellChanged    = 1 << 24
	CellCountShift = 30
)

func has(bitmap [4]uint64, b int) bool { return bitmap[b/64]>>(b%64)&1 != 0 }

// Cells returns what each byte encodes to.
func Cells(bare [4]uint64, spaceAsPlus, lowerHex bool) *[256]uint32 {
	const one, three = 1 << CellCountShift, 3 << CellCountShift
	digits := "0123456789ABCDEF"
	if lowerHex {
		digits = "0123456789abcdef"
	}
	var cells [256]uint32
	for b := range cells {
		switch {
		case has(bare, b):
			cells[b] = one | uint32(b)
		case b == ' ' && spaceAsPlus:
			cells[b] = one | CellChanged | '+'
		default:
			cells[b] = three | CellChanged | '%' | uint32(digits[b>>4])<<8 | uint32(digits[b&15])<<16
		}
	}
	return &cells
}

// Rows transposes a bitmap for vector lookups.
func Rows(bitmap [4]uint64) (rows [32]byte) {
	for b := range 256 {
		if has(bitmap, b) {
			rows[b%16+b/128*16] |= 1 << (b / 16 % 8)
		}
	}
	return rows
}

// RejectedLiterals returns the bytes at which decoding fails even when they are not escaped: the rejected
// bytes that are not bare. A '+' that is read as a space counts as the escape of one, and not as itself.
func RejectedLiterals(bare, reject [4]uint64, readsPlus bool) (literals [4]uint64) {
	for i := range literals {
		literals[i] = reject[i] &^ bare[i]
	}
	if readsPlus {
		literals[0] &^= 1 << '+'
		if has(reject, ' ') {
			literals[0] |= 1 << '+'
		}
	}
	return literals
}
