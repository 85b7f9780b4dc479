package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

// Chinese, Russian or Arabic text is long runs of escapes. In a run every byte's
// place is known, so fixed shuffles do the work of the main loop's tables.

// stretch is how much the main loop takes before it looks for a run again, which
// it does only if the whole stretch was escapes. In text with some ASCII in it,
// runs end too soon to pay for the mispredicted branches at their ends.
const stretch = 16 * block

// A run is a kernel's shortcut for runs of escapes.
type run struct {
	// likely emits a jump that is taken unless the first byte of the input could start a run.
	likely func(first mem, otherwise operand.LabelRef)
	// take emits the loop over a run, which may consume nothing.
	take func()
	// A stretch of escapes gives at least this much output, and at most one byte more.
	output int
}

// eachBlockOrRun is eachBlock for a kernel that writes to dst, and has a loop for runs.
func (a *assembler) eachBlockOrRun(s source, dst sink, r run, body func(input)) {
	try, blocks, tail := a.label("run"), a.label("stretch"), a.label("tail")
	prepare := func() { a.reserve(dst) }
	a.Comment("In less than a stretch, a run would end too soon as well.")
	left := a.copyOf(s.end)
	a.SUBQ(s.at, left)
	a.CMPQ(left, operand.U32(stretch))
	a.JLT(blocks)
	r.likely(mem{Base: s.at}, blocks)
	a.mark(try)
	r.take()

	a.mark(blocks)
	last, lastOfStretch, expected := a.lastBlock(s, tail), a.GP64(), a.GP64()
	a.LEAQ(mem{Base: s.at, Disp: stretch - block}, lastOfStretch)
	a.CMPQ(lastOfStretch, last)
	a.CMOVQLT(lastOfStretch, last)
	a.LEAQ(mem{Base: dst.at, Disp: r.output}, expected)
	a.wholeBlocks(s, last, prepare, body)
	a.lastBlock(s, tail)
	surplus := a.copyOf(dst.at)
	a.SUBQ(expected, surplus)
	a.CMPQ(surplus, imm(1))
	a.JHI(blocks)
	a.JMP(try)

	a.mark(tail)
	a.tailBlocks(s, dst.at, prepare, body)
}

// eachStep emits a loop that goes on while src has a block left and dst has
// room. The step may jump to stop.
func (a *assembler) eachStep(src source, dst sink, step func(stop operand.LabelRef)) {
	loop, stop := a.label("step"), a.label("stop")
	last := a.lastBlock(src, stop)
	a.mark(loop)
	a.CMPQ(dst.at, dst.limit)
	a.JGT(stop)
	step(stop)
	a.CMPQ(src.at, last)
	a.JLE(loop)
	a.mark(stop)
}

func (a *assembler) decodingRun(d decoder, dst sink, carry gp) run {
	isPercent := func(first mem, otherwise operand.LabelRef) {
		a.CMPB(first, imm('%'))
		a.JNE(otherwise)
	}
	return run{isPercent, func() { a.decodeEscapes(d, dst, carry) }, stretch / 3}
}

// decodeEscapes decodes five escapes in each lane, and stops at any other input. The main loop handles
// that input, and so every error.
func (a *assembler) decodeEscapes(d decoder, dst sink, carry gp) {
	const (
		perLane  = 5
		laneSize = 3 * perLane
		percents = 0xfc00fc00 // the last six bytes of each lane, once it is parted
	)
	// After the shuffle, a lane has its ten digits and then its five '%', the first of them twice.
	order := []byte{1, 2, 4, 5, 7, 8, 10, 11, 13, 14, 0, 3, 6, 9, 12, 0}
	part := a.constant("part", lookup(func(n byte) byte { return order[n] }))
	weights := a.constant("weights", lookup(func(n byte) byte { return []byte{16, 1}[n%2] }))

	done := a.label("done")
	a.CMPQ(a.field("Unrolled.Preserve"), imm(0))
	a.JNE(done)
	a.Comment("Pass the digits that the last block carried over.")
	a.POPCNTL(carry.As32(), carry.As32())
	a.ADDQ(carry, d.src.at)
	a.XORL(carry.As32(), carry.As32())
	a.eachStep(d.src, dst, func(stop operand.LabelRef) {
		v := a.load(mem{Base: d.src.at})
		a.VINSERTI128(imm(1), mem{Base: d.src.at, Disp: laneSize}, v, v)
		a.VPSHUFB(part, v, v)
		a.CMPL(a.bitsOf(a.equal(v, '%')).As32(), operand.U32(percents))
		a.JNE(stop)
		a.toDigits(d.hex, v)
		a.CMPL(a.bitsOf(v).As32(), operand.U32(percents))
		a.JNE(stop)
		a.VPAND(a.all(0x0f), v, v)
		a.VPMADDUBSW(weights, v, v)
		a.VPACKUSWB(v, v, v)
		a.storeLanes(v, mem{Base: dst.at}, perLane)
		a.ADDQ(imm(2*perLane), dst.at)
		a.ADDQ(imm(2*laneSize), d.src.at)
	})
	a.mark(done)
}

func (a *assembler) encodingRun(src source, dst sink, bare transposed, digits, plus vec) run {
	isBeyondASCII := func(first mem, otherwise operand.LabelRef) {
		a.CMPB(first, imm(0x80))
		a.JCS(otherwise)
	}
	return run{isBeyondASCII, func() { a.encodeEscapes(src, dst, bare, digits, plus) }, stretch * 3}
}

// encodeEscapes encodes blocks until one has a byte that may need no escape. Each lane gives 48 bytes, as
// three shuffles of its digits. Those are XORed with '%', as in the main loop.
func (a *assembler) encodeEscapes(src source, dst sink, bare transposed, digits, plus vec) {
	done := a.label("done")
	a.CMPB(a.field("Unrolled.KeepValid"), imm(0))
	a.JNE(done)
	a.eachStep(src, dst, func(stop operand.LabelRef) {
		v := a.load(mem{Base: src.at})
		high := a.highNibbles(v)
		flags := a.outside(bare, v, high)
		a.VPANDN(flags, a.find(v, ' ', plus), flags)
		a.CMPL(a.bitsOf(flags).As32(), operand.I8(-1))
		a.JNE(stop)
		a.VPSHUFB(high, digits, high)
		a.VPAND(a.all(0x0f), v, v)
		a.VPSHUFB(v, digits, v)
		pairs := [3]vec{a.YMM(), a.YMM(), a.YMM()} // of each lane's bytes 0 to 7, 4 to 11, and 8 to 15
		a.VPUNPCKLBW(v, high, pairs[0])
		a.VPUNPCKHBW(v, high, pairs[2])
		a.VPALIGNR(imm(8), pairs[0], pairs[2], pairs[1])
		for i, out := range pairs {
			a.VPSHUFB(a.thirdOfLane(i), out, out)
			a.VPXOR(a.all('%'), out, out)
			a.storeLanes(out, mem{Base: dst.at, Disp: i * lane}, 3*lane)
		}
		a.ADDQ(imm(3*block), dst.at)
		a.ADDQ(imm(block), src.at)
	})
	a.mark(done)
}

// thirdOfLane returns the shuffle that gives a third of a lane's escapes, from the
// digits of its bytes from 4*third on.
func (a *assembler) thirdOfLane(third int) mem {
	return a.constant(fmt.Sprint("third", third), lookup(func(n byte) byte {
		at := third*lane + int(n)
		pair, place := at/3-4*third, at%3
		if place == 0 {
			return zeroByte
		}
		return byte(2*pair + place - 1)
	}))
}

// storeLanes stores the low lane of v, and then the high one gap bytes further on.
func (a *assembler) storeLanes(v vec, to mem, gap int) {
	a.VMOVDQU(v.AsX(), to)
	a.VEXTRACTI128(imm(1), v, to.Offset(gap))
}
