package main

import "strings"

// lookUp replaces each byte of index with the entry of table that its low six bits pick.
func (w wide) lookUp(table, index vec) vec {
	entries := w.ZMM()
	w.VPERMB(table, index, entries)
	return entries
}

// shifted shifts each byte right. Bits from the neighbouring byte come in at the top, so a table that the
// result indexes must repeat itself.
func (w wide) shifted(v vec, n imm) vec {
	s := w.ZMM()
	w.VPSRLW(n, v, s)
	return s
}

func (w wide) equal(v vec, to held[vec]) mask {
	k := w.K()
	w.VPCMPEQB(to(), v, k)
	return k
}

func (w wide) loadBitmap(m mem) vec {
	bitmap := w.ZMM()
	w.VBROADCASTI64X4(m, bitmap)
	return bitmap
}

// loadOutside returns a test for the bytes that are not in a bitmap, among
// those of a mask, if there is one. A byte's top five bits pick a byte of the
// bitmap, and the low three a bit of that.
func (w wide) loadOutside(bitmap vec) func(v vec, among mask) mask {
	columns := hold(w, func() vec {
		v := w.ZMM()
		w.VPBROADCASTQ(w.constant("columns", lanes(func(i byte) byte { return 1 << (i % 8) })[:8]), v)
		return v
	})
	return func(v vec, among mask) mask {
		row, column, k := w.lookUp(bitmap, w.shifted(v, 3)), w.lookUp(columns(), v), w.K()
		if among == nil {
			w.VPTESTNMB(row, column, k)
		} else {
			w.VPTESTNMB(row, column, among, k)
		}
		return k
	}
}

// digitAt returns the hex digit with these low six bits, which no two share.
func digitAt(lane byte) (digit, value byte, ok bool) {
	const digits = "0123456789abcdefABCDEF"
	i := strings.IndexFunc(digits, func(c rune) bool { return byte(c)%wideBlock == lane })
	if i < 0 {
		return 0, 0, false
	}
	return digits[i], byte(i - i/16*6), true
}

// loadEscapes returns a function that narrows percents to those that two hex
// digits follow. A digit is a byte that finds itself in a table.
func (w wide) loadEscapes() func(percents mask, ahead [2]vec) mask {
	digits := w.table("hexDigits", func(lane byte) byte {
		if digit, _, ok := digitAt(lane); ok {
			return digit
		}
		return ^lane
	})
	return func(k mask, ahead [2]vec) mask {
		table := digits()
		for _, v := range ahead {
			narrowed := w.K()
			w.VPCMPEQB(w.lookUp(table, v), v, k, narrowed)
			k = narrowed
		}
		return k
	}
}
