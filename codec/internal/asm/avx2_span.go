package main

import "github.com/mmcloughlin/avo/attr"

// span classifies from the bitmap itself: a byte's top five bits pick a byte of
// it, and the low three a bit of that.
func (a *assembler) span() {
	const signature = "func(set *[4]uint64, src string) int"
	a.declare("spanAVX2", signature, "is spanBlocksAVX2, but quicker on short input that is all members.")
	a.Attributes(attr.NOSPLIT)
	other := a.label("other")
	short := a.loadShort(other)
	a.jumpIfAny(a.anyOf(a.loadNotASCIIMember(), short.whole), other)
	a.leave(short.size)
	a.mark(other)
	a.passOn("spanBlocksAVX2")

	a.begin("spanBlocksAVX2", signature, "returns the length of the longest prefix of members.")
	src, found, strangers := a.loadSource(), a.label("found"), a.GP64()
	first := a.label("blocks")
	ascii, upper, columns := a.loadHalf(0), a.loadHalf(1), a.loadColumns()
	a.Comment("Most scans stop early, so try one block before four at a time.")
	a.CMPQ(src.size, imm(block))
	a.JLT(first)
	notMembers := func(v vec) {
		index, row, high, column := a.bitmapIndex(v), a.YMM(), a.YMM(), a.YMM()
		a.VPSHUFB(index, ascii, row)
		a.VPSHUFB(index, upper, high)
		a.VPBLENDVB(v, high, row, row)
		a.VPAND(a.all(0x0f), v, column)
		a.VPSHUFB(column, columns, column)
		a.VPMOVMSKB(a.lacks(row, column), strangers.As32())
		a.jumpIfAny(strangers, found)
	}
	notMembers(a.load(mem{Base: src.at}))
	a.skipClean(src, nil, a.loadNotASCIIMember)
	a.mark(first)
	a.eachBlock(src, nil, func() {}, func(b input) { notMembers(b.bytes) })
	a.leave(src.size)

	a.mark(found)
	a.offsetOf(src, strangers)
	a.Comment("The zeros that pad the tail do not count.")
	a.CMPQ(strangers, src.size)
	a.CMOVQGT(src.size, strangers)
	a.leave(strangers)
}

// loadHalf loads 16 bytes of the parameter set into both lanes. It loads words,
// as the caller has just stored them.
func (a *assembler) loadHalf(half int) vec {
	set, low, high := a.GP64(), a.YMM(), a.YMM()
	a.Load(a.Param("set"), set)
	a.VPBROADCASTQ(mem{Base: set, Disp: 16 * half}, low)
	a.VPBROADCASTQ(mem{Base: set, Disp: 16*half + 8}, high)
	a.VPBLENDD(imm(0b11001100), high, low, low)
	return low
}

func (a *assembler) bitmapIndex(v vec) vec {
	index := a.YMM()
	a.VPSRLW(imm(3), v, index)
	a.VPAND(a.all(0x0f), index, index)
	return index
}

// lacks flags the bytes where row does not have the bit that is in column, or where column has no bit.
func (a *assembler) lacks(row, column vec) vec {
	a.VPAND(column, row, row)
	a.VPCMPEQB(a.all(0), row, row)
	return row
}

// loadNotASCIIMember returns the test for the shortcuts, which leaves all bytes
// above 0x7F to the main loop: VPSHUFB gives them no column.
func (a *assembler) loadNotASCIIMember() test {
	ascii, columns := a.loadHalf(0), a.loadColumns()
	return func(v vec) vec {
		row, column := a.bitmapIndex(v), a.YMM()
		a.VPSHUFB(row, ascii, row)
		a.VPSHUFB(v, columns, column)
		return a.lacks(row, column)
	}
}
