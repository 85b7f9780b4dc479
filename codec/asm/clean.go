package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
)

// skipClean takes two shortcuts through input that needs no change, as much
// real input does. dirty flags the bytes that do. If all of src is one short,
// clean string, it calls leave with its length. Otherwise it moves src past
// any clean start. It copies what it passes to dst, if there is one.
func (a *assembler) skipClean(src source, dst *room, dirty func(vec) vec, leave func(size gp)) {
	long, loop, done := a.label("long"), a.label("clean"), a.label("dirty")
	stopIfDirty := func(flags vec) {
		bits := a.bitsOf(flags).As32()
		a.TESTL(bits, bits)
		a.JNE(done)
	}
	if dst != nil {
		a.CMPQ(dst.size, src.size)
		a.JLT(done)
	}

	v, words, offsets := a.loadShort(src, long)
	stopIfDirty(dirty(v))
	for i, offset := range offsets {
		if dst != nil {
			a.VMOVQ(words[i].AsX(), indexed(dst.at, offset))
		}
	}
	leave(src.size)

	a.Comment("Four blocks at a time.")
	a.mark(long)
	const stride = 4 * block
	last := a.GP64()
	a.LEAQ(mem{Base: src.at, Index: src.size, Scale: 1, Disp: -stride}, last)
	a.CMPQ(src.at, last)
	a.JGT(done)
	a.mark(loop)
	var blocks [4]vec
	var flags vec
	for i := range blocks {
		blocks[i] = a.load(mem{Base: src.at, Disp: i * block})
		if i == 0 {
			flags = dirty(blocks[i])
		} else {
			a.VPOR(dirty(blocks[i]), flags, flags)
		}
	}
	stopIfDirty(flags)
	if dst != nil {
		for i, v := range blocks {
			a.VMOVDQU(v, mem{Base: dst.at, Disp: i * block})
		}
		a.SUBQ(operand.I8(-stride), dst.at)
	}
	a.SUBQ(operand.I8(-stride), src.at)
	a.CMPQ(src.at, last)
	a.JLE(loop)
	a.mark(done)
}

// loadShort loads all of a src of 8 to 32 bytes as four words that overlap as
// they must. For any other length it jumps.
func (a *assembler) loadShort(src source, other operand.LabelRef) (v vec, words [4]vec, offsets [4]gp) {
	offsets = [4]gp{nil, a.GP64(), a.GP64(), a.GP64()}
	a.LEAQ(mem{Base: src.size, Disp: -8}, offsets[3])
	a.CMPQ(offsets[3], imm(block-8))
	a.JHI(other)
	a.MOVL(operand.U32(8), offsets[1].As32())
	a.CMPQ(offsets[3], offsets[1])
	a.CMOVQLT(offsets[3], offsets[1])
	a.MOVQ(offsets[3], offsets[2])
	a.SUBQ(offsets[1], offsets[2])
	for i, offset := range offsets {
		words[i] = a.YMM()
		a.VPBROADCASTQ(indexed(src.at, offset), words[i])
	}
	v = a.YMM()
	a.VPBLENDD(imm(0x0c), words[1], words[0], v)
	a.VPBLENDD(imm(0x30), words[2], v, v)
	a.VPBLENDD(imm(0xc0), words[3], v, v)
	return v, words, offsets
}

// shortDirt is the first shortcut alone, for Encode, which has no dst yet.
func (a *assembler) shortDirt() {
	a.declare("shortDirtAVX2", "func(t *TablesV1, src string) int", "returns 0 only if src has 8 to 32 bytes, all bare ASCII.")
	a.Attributes(attr.NOSPLIT)
	other := a.label("other")
	v, _, _ := a.loadShort(a.loadSource(), other)
	a.leave(a.bitsOf(a.notIn(a.loadASCII("BareRows"))(v)))
	a.mark(other)
	a.leave(a.minusOne())
}

func indexed(base, offset gp) mem {
	if offset == nil {
		return mem{Base: base}
	}
	return mem{Base: base, Index: offset, Scale: 1}
}
