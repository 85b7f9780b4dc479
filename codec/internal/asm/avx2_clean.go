package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
)

// Much real input needs no change, so the kernels have shortcuts through it.

// A test flags the bytes that need a change.
type test func(vec) vec

// anyOf returns a mask that is 0 only if all the blocks are clean.
func (a *assembler) anyOf(dirty test, blocks ...vec) gp {
	flags := dirty(blocks[0])
	for _, v := range blocks[1:] {
		a.VPOR(dirty(v), flags, flags)
	}
	return a.bitsOf(flags)
}

func (a *assembler) jumpIfAny(bits gp, to operand.LabelRef) {
	a.TESTL(bits.As32(), bits.As32())
	a.JNE(to)
}

// skipClean moves src past a clean start, four blocks at a time. It copies them
// to dst, if there is one.
func (a *assembler) skipClean(src source, dst *room, loadTest func() test) {
	const stride = 4 * block
	loop, done, last := a.label("clean"), a.label("dirty"), a.GP64()
	a.LEAQ(mem{Base: src.end, Disp: -stride}, last)
	a.CMPQ(src.at, last)
	a.JGT(done)
	if dst != nil {
		a.CMPQ(dst.size, src.size)
		a.JLT(done)
	}
	dirty := loadTest()
	a.mark(loop)
	var blocks []vec
	for at := 0; at < stride; at += block {
		blocks = append(blocks, a.load(mem{Base: src.at, Disp: at}))
	}
	a.jumpIfAny(a.anyOf(dirty, blocks...), done)
	if dst != nil {
		for i, v := range blocks {
			a.VMOVDQU(v, mem{Base: dst.at, Disp: i * block})
		}
		a.ADDQ(operand.U32(stride), dst.at)
	}
	a.ADDQ(operand.U32(stride), src.at)
	a.CMPQ(src.at, last)
	a.JLE(loop)
	a.mark(done)
}

// A short holds a whole src of 8 to 32 bytes as four overlapping words, so that no branch depends on its length.
type short struct {
	size    gp
	offsets [4]gp
	halves  [2]vec
	whole   vec
}

// loadShort loads a short, or jumps if src is not 8 to 32 bytes long.
func (a *assembler) loadShort(other operand.LabelRef) short {
	s := short{a.GP64(), [4]gp{nil, a.GP64(), a.GP64(), a.GP64()}, [2]vec{a.YMM(), a.YMM()}, a.YMM()}
	at, second, third, last := a.GP64(), s.offsets[1], s.offsets[2], s.offsets[3]
	a.Load(a.Param("src").Len(), s.size)
	a.LEAQ(mem{Base: s.size, Disp: -8}, last)
	a.CMPQ(last, imm(block-8))
	a.JHI(other)
	a.Load(a.Param("src").Base(), at)
	a.MOVL(operand.U32(8), second.As32())
	a.CMPQ(last, second)
	a.CMOVQLT(last, second)
	a.MOVQ(last, third)
	a.SUBQ(second, third)
	for i, half := range s.halves {
		a.VPBROADCASTQ(indexed(at, s.offsets[2*i]), half)
		a.VMOVHPS(indexed(at, s.offsets[2*i+1]), half.AsX(), half.AsX())
	}
	a.VINSERTI128(imm(1), s.halves[1].AsX(), s.halves[0], s.whole)
	return s
}

// shortcut writes the entry point of a kernel that appends. It copies a short, clean src without setting
// up a stack frame, and jumps to the kernel for any other src. The kernel's results after the first are
// -1.
func (a *assembler) shortcut(name, kernel, signature string, loadTest func() test, results int) {
	a.declare(name, signature, "is "+kernel+", but quicker on short, clean input.")
	a.Attributes(attr.NOSPLIT)
	other := a.label("other")
	src := a.loadShort(other)
	a.jumpIfAny(a.anyOf(loadTest(), src.whole), other)
	at, used, capacity := a.GP64(), a.GP64(), a.GP64()
	a.Load(a.Param("dst").Base(), at)
	a.Load(a.Param("dst").Len(), used)
	a.Load(a.Param("dst").Cap(), capacity)
	a.ADDQ(used, at)
	a.ADDQ(src.size, used)
	a.CMPQ(used, capacity)
	a.JGT(other)
	for i, offset := range src.offsets {
		a.storeWord(src.halves[i/2].AsX(), i%2, indexed(at, offset))
	}
	values := []gp{used}
	for len(values) < results {
		values = append(values, a.minusOne())
	}
	a.leave(values...)

	a.mark(other)
	a.passOn(kernel)
}

// isShortAndBare writes only the shortcut's test. Encode uses it before it has a dst.
func (a *assembler) isShortAndBare() {
	a.declare("isShortAndBareAVX2", "func(t *TablesV1, src string) bool",
		"reports whether src has 8 to 32 bytes, all bare ASCII.")
	a.Attributes(attr.NOSPLIT)
	other := a.label("other")
	src := a.loadShort(other)
	bits := a.anyOf(a.loadNotBare(), src.whole)
	a.TESTL(bits.As32(), bits.As32())
	a.mark(other) // the jump here leaves the flags at "not zero"
	a.leaveIfZero()
}
