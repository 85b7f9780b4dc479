package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
)

func (a *assembler) validUTF8() {
	const signature = "func(src string) bool"
	isHigh := func(v vec) vec {
		flags := a.YMM()
		a.VMOVDQA(v, flags)
		return flags
	}
	a.declare("validUTF8AVX2", signature, "is validUTF8BlocksAVX2, but quicker on 8 to 64 bytes of ASCII.")
	a.Attributes(attr.NOSPLIT)
	other, longer := a.label("other"), a.label("longer")
	a.jumpIfAny(a.bitsOf(a.loadShort(longer).whole), other)
	a.leaveIfZero()
	a.mark(longer)
	src := a.loadSource()
	a.SUBQ(imm(block), src.size)
	a.CMPQ(src.size, imm(block))
	a.JHI(other)
	a.jumpIfAny(a.anyOf(isHigh, a.load(mem{Base: src.at}), a.load(mem{Base: src.end, Disp: -block})), other)
	a.leaveIfZero()
	a.mark(other)
	a.passOn("validUTF8BlocksAVX2")

	a.begin("validUTF8BlocksAVX2", signature, "reports whether src is UTF-8.")
	src = a.loadSource()
	a.skipClean(src, nil, func() test { return isHigh })
	var tables [3]vec
	for i, table := range pairTables() {
		tables[i] = a.load(a.constant(fmt.Sprint("badPairs", i), table))
	}
	previous, faults := a.load(a.all(0)), a.load(a.all(0))
	check := func(v vec) {
		before := a.YMM()
		a.VPERM2I128(imm(0x21), v, previous, before)
		back := func(n imm) vec {
			shifted := a.YMM()
			a.VPALIGNR(16-n, before, v, shifted)
			return shifted
		}
		first, low := back(1), a.YMM()
		a.VPAND(a.all(0x0f), first, low)
		bad := a.highNibbles(first)
		a.VPSHUFB(bad, tables[0], bad)
		for i, nibbles := range []vec{low, a.highNibbles(v)} {
			a.VPSHUFB(nibbles, tables[i+1], nibbles)
			a.VPAND(nibbles, bad, bad)
		}
		a.Comment("The top bit must be set just where a third or a fourth byte is due.")
		third, fourth := back(2), back(3)
		a.VPSUBUSB(a.all(0xe0-0x80), third, third)
		a.VPSUBUSB(a.all(0xf0-0x80), fourth, fourth)
		a.VPOR(third, fourth, fourth)
		a.VPAND(a.all(0x80), fourth, fourth)
		a.VPXOR(fourth, bad, bad)
		a.VPOR(bad, faults, faults)
		a.VMOVDQA(v, previous)
	}
	a.eachBlock(src, nil, func() {}, func(b input) { check(b.bytes) })
	a.Comment("A block of zeros shows a character that the end cuts short.")
	check(a.load(a.all(0)))
	a.VPTEST(faults, faults)
	a.leaveIfZero()
}
