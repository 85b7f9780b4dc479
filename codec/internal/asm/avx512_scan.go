package main

import "fmt"

func (w wide) span() {
	outside, found, strangers := w.loadOutside(w.loadSetParam()), w.label("found"), w.GP64()
	w.eachBlock(nil, func(b wideInput) {
		w.KMOVQ(outside(b.bytes, b.real), strangers)
		w.TESTQ(strangers, strangers)
		w.JNE(found)
	})
	w.leave(w.src.size)
	w.mark(found)
	w.leave(w.offsetOf(w.src, strangers))
}

func (w wide) loadSetParam() vec {
	bitmap := w.ZMM()
	w.VINSERTI128(imm(1), w.loadHalf(1).AsX(), w.loadHalf(0), bitmap.AsY())
	w.VINSERTI64X4(imm(1), bitmap.AsY(), bitmap, bitmap)
	return bitmap
}

// validUTF8 works as it does for AVX2. It skips a block of ASCII that follows another.
func (w wide) validUTF8() {
	var tables [3]held[vec]
	for i, table := range pairTables() {
		tables[i] = w.table(fmt.Sprint("badPairs", i), func(lane byte) byte { return table[lane%16] })
	}
	isThird, isFourth, top := w.all(0xe0-0x80), w.all(0xf0-0x80), w.all(0x80)
	zeros := func() vec {
		v := w.ZMM()
		w.VPXORQ(v, v, v)
		return v
	}
	previous, faults := zeros(), zeros()
	check := func(v vec) {
		either, high := w.ZMM(), w.K()
		w.VPORQ(v, previous, either)
		w.VPMOVB2M(either, high)
		w.KORTESTQ(high, high)
		w.rarely("notASCII", w.JNE, func() {
			before := w.ZMM()
			w.VALIGNQ(imm(6), previous, v, before)
			back := func(n imm) vec {
				shifted := w.ZMM()
				w.VPALIGNR(16-n, before, v, shifted)
				return shifted
			}
			first := back(1)
			bad := w.lookUp(tables[0](), w.shifted(first, 4))
			w.VPTERNLOGQ(imm(ternA&ternB&ternC), w.lookUp(tables[1](), first),
				w.lookUp(tables[2](), w.shifted(v, 4)), bad)
			w.Comment("The top bit must be set just where a third or a fourth byte is due.")
			third, due := back(2), back(3)
			w.VPSUBUSB(isThird(), third, third)
			w.VPSUBUSB(isFourth(), due, due)
			w.VPTERNLOGQ(imm((ternA|ternB)&ternC), top(), third, due)
			w.VPTERNLOGQ(imm(ternA|(ternB^ternC)), bad, due, faults)
			w.VMOVDQA64(v, previous)
		})
	}
	w.eachBlock(nil, func(b wideInput) { check(b.bytes) })
	w.Comment("A block of zeros shows a character that the end cuts short.")
	check(zeros())
	k := w.K()
	w.VPTESTMB(faults, faults, k)
	w.KORTESTQ(k, k)
	w.leaveIfZero()
}

// These stand for the operands of VPTERNLOGQ, last first. Its truth table is written as an expression in them.
const ternA, ternB, ternC = 0xf0, 0xcc, 0xaa
