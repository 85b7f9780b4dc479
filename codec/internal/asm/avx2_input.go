package main

import (
	"encoding/binary"

	"github.com/mmcloughlin/avo/operand"
)

// An input is one block of a source.
type input struct {
	bytes vec
	// ahead emits loads of the block at offsets of one and two bytes.
	ahead func() (vec, vec)
	// size is set only in the tail. It is the number of bytes of input; the other bytes are zero.
	size gp
}

// eachBlock emits the loop over s, with body in it twice: for blocks that two
// more bytes follow, and for the tail. Before each block it runs prepare.
// The body adds to total, if any, as if the block were whole; the zeros that pad
// the tail count one each, and are taken off again.
func (a *assembler) eachBlock(s source, total gp, prepare func(), body func(input)) {
	tail := a.label("tail")
	a.wholeBlocks(s, a.lastBlock(s, tail), prepare, body)
	a.mark(tail)
	a.tailBlocks(s, total, prepare, body)
}

// lastBlock returns the last address at which a block has two more bytes after
// it, or jumps if s is past that.
func (a *assembler) lastBlock(s source, past operand.LabelRef) gp {
	last := a.GP64()
	a.LEAQ(mem{Base: s.end, Disp: -block - 2}, last)
	a.CMPQ(s.at, last)
	a.JGT(past)
	return last
}

// wholeBlocks emits the loop over the blocks that start from s.at up to last.
func (a *assembler) wholeBlocks(s source, last gp, prepare func(), body func(input)) {
	loop := a.label("loop")
	a.mark(loop)
	prepare()
	body(input{
		bytes: a.load(mem{Base: s.at}),
		ahead: func() (vec, vec) { return a.load(mem{Base: s.at, Disp: 1}), a.load(mem{Base: s.at, Disp: 2}) },
	})
	a.ADDQ(imm(block), s.at)
	a.CMPQ(s.at, last)
	a.JLE(loop)
}

// tailBlocks emits the code for the 0 to 33 bytes that wholeBlocks leaves.
func (a *assembler) tailBlocks(s source, total gp, prepare func(), body func(input)) {
	tail, done := a.label("padded"), a.label("done")
	a.mark(tail)
	prepare()
	left := a.copyOf(s.end)
	a.SUBQ(s.at, left)
	a.JEQ(done)
	v := a.loadTail(s, left)
	body(input{bytes: v, size: left, ahead: func() (vec, vec) { return a.shiftTail(s, left, v) }})
	a.ADDQ(imm(block), s.at)
	a.SUBQ(imm(block), left)
	a.JGT(tail)
	if total != nil {
		a.ADDQ(left, total)
	}
	a.mark(done)
}

// quarters returns where the four 8-byte words of a block start. Each is moved back as far as is needed to
// end within size bytes.
func (a *assembler) quarters(size gp, each func(i int, offset gp)) {
	last := a.GP64()
	a.LEAQ(mem{Base: size, Disp: -8}, last)
	for i := range 4 {
		offset := a.GP64()
		a.MOVL(operand.U32(8*i), offset.As32())
		a.CMPQ(last, offset)
		a.CMOVQLT(last, offset)
		each(i, offset)
	}
}

// loadTail loads the remaining bytes at s.at, of which there are left, and reads nothing outside src. A
// word that was moved back is shifted into place, so no branch depends on left.
func (a *assembler) loadTail(s source, left gp) vec {
	v, shifts, x := a.YMM(), a.YMM(), a.XMM()
	done, n := a.label("loaded"), a.GP64()
	a.Load(a.Param("src").Len(), n)
	a.CMPQ(n, imm(8))
	a.rarely("tiny", a.JLT, func() {
		gather, word := a.label("gather"), a.GP64()
		a.XORL(word.As32(), word.As32())
		a.mark(gather)
		a.SHLQ(imm(8), word)
		a.MOVB(indexed(s.at, n).Offset(-1), word.As8())
		a.DECQ(n)
		a.JNE(gather)
		a.VMOVQ(word, x)
		a.VPXOR(v, v, v)
		a.VINSERTI128(imm(0), x, v, v)
		a.JMP(done)
	})
	a.quarters(left, func(i int, offset gp) {
		at, w := indexed(s.at, offset), a.YMM()
		if i == 0 {
			a.VPBROADCASTQ(at, v)
			return
		}
		a.VPBROADCASTQ(at, w)
		a.VPBLENDD(imm(3<<(2*i)), w, v, v)
	})
	var ends []byte
	for i := range uint64(4) {
		ends = binary.LittleEndian.AppendUint64(ends, 64*(i+1))
	}
	a.IMUL3Q(imm(8), left, n)
	a.VMOVQ(n, x)
	a.VPBROADCASTQ(x, shifts)
	a.VPSUBUSW(shifts, a.load(a.constant("wordEnds", ends)), shifts)
	a.VPSRLVQ(shifts, v, v)
	a.mark(done)
	return v
}

// shiftTail does the work of input.ahead for the tail, which is followed by at most one more byte.
func (a *assembler) shiftTail(s source, left gp, v vec) (vec, vec) {
	next, zero := a.GP32(), a.GP32()
	a.XORL(zero, zero)
	a.MOVBLZX(mem{Base: s.end, Disp: -1}, next)
	a.CMPQ(left, imm(block))
	a.CMOVLLE(zero, next)
	x, following, one, two := a.XMM(), a.YMM(), a.YMM(), a.YMM()
	a.VMOVD(next, x)
	a.VPBROADCASTD(x, following)
	a.VPERM2I128(imm(0x21), following, v, following)
	a.VPALIGNR(imm(1), v, following, one)
	a.VPALIGNR(imm(2), v, following, two)
	return one, two
}
