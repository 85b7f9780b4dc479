package main

import "github.com/mmcloughlin/avo/operand"

// A sink is where output goes. A block's stores reach past its output, so when
// dst has too little room left for that, the rest goes to scratch space and is
// copied back at the end.
type sink struct {
	at, limit gp // a block may start at any address up to limit
	resume    gp // where in dst the scratch space belongs, or 0
	reach     int
	scratch   mem
	full      operand.LabelRef
}

// newSink returns a sink whose stores may reach as far as end. The sink takes over that register.
func (a *assembler) newSink(at, end gp, reach int, scratch mem) sink {
	s := sink{at, end, a.GP64(), reach, scratch, a.label("full")}
	a.SUBQ(imm(reach), s.limit)
	a.XORL(s.resume.As32(), s.resume.As32())
	return s
}

// reserve makes room for one block, or jumps to s.full. Output that outgrows
// the scratch space would not have fitted dst either.
func (a *assembler) reserve(s sink) {
	a.CMPQ(s.at, s.limit)
	a.rarely("tight", a.JGT, func() {
		a.TESTQ(s.resume, s.resume)
		a.JNE(s.full)
		a.MOVQ(s.at, s.resume)
		a.TESTQ(s.at, s.at)
		a.JEQ(s.full)
		a.LEAQ(s.scratch, s.at)
		a.LEAQ(s.scratch.Offset(s.reach), s.limit)
	})
}

// finish returns dst's new length, or jumps to s.full.
func (a *assembler) finish(s sink) gp {
	a.TESTQ(s.resume, s.resume)
	a.rarely("spilled", a.JNE, func() {
		from, size := a.GP64(), a.copyOf(s.at)
		a.LEAQ(s.scratch, from)
		a.SUBQ(from, size)
		a.LEAQ(indexed(s.resume, size), s.at)
		a.CMPQ(s.at, a.dstEnd())
		a.JGT(s.full)
		a.copyExactly(s.resume, from, size)
	})
	return a.lengthAt(s.at)
}

// copyExactly copies size bytes. It overwrites the register size.
func (a *assembler) copyExactly(to, from, size gp) {
	done, bytewise, wide, loop := a.label("copied"), a.label("bytewise"), a.label("wide"), a.label("copy")
	word := a.GP64()
	a.CMPQ(size, imm(block))
	a.JGT(wide)
	a.CMPQ(size, imm(8))
	a.JLT(bytewise)
	a.quarters(size, func(_ int, offset gp) {
		a.MOVQ(indexed(from, offset), word)
		a.MOVQ(word, indexed(to, offset))
	})
	a.JMP(done)

	a.mark(bytewise)
	a.DECQ(size)
	a.JLT(done)
	a.MOVBLZX(indexed(from, size), word.As32())
	a.MOVB(word.As8(), indexed(to, size))
	a.JMP(bytewise)

	a.mark(wide)
	a.SUBQ(imm(block), size)
	a.mark(loop)
	a.VMOVDQU(a.load(indexed(from, size)), indexed(to, size))
	a.SUBQ(imm(block), size)
	a.JGT(loop)
	a.VMOVDQU(a.load(mem{Base: from}), mem{Base: to})
	a.mark(done)
}

// eachByteOf visits the four bytes of a block's mask in turn. It passes each as the address of its entry
// in a table, and as its count of ones.
func (a *assembler) eachByteOf(bits, table gp, entryShift imm, each func(i int, entry mem, ones gp)) {
	for i := range 4 {
		index, ones := a.GP64(), a.GP64()
		a.MOVBLZX(bits.As8(), index.As32())
		if i < 3 {
			a.SHRL(imm(8), bits.As32())
		}
		a.POPCNTL(index.As32(), ones.As32())
		a.SHLL(entryShift, index.As32())
		each(i, indexed(table, index), ones)
	}
}
