package main

import "github.com/mmcloughlin/avo/operand"

// decode looks one and two bytes ahead of every byte of a block at once, puts
// each escape's value in the place of its '%', and squeezes the digits out with
// a shuffle for each eight bytes. Digits that lie in the next block are carried
// to it as bits. No store passes the end of the block just read, which is what
// lets dst be src.
func (a *assembler) decode() {
	scratch := a.begin("decodeAVX2", "func(t *TablesV1, dst, src []byte) (n, fault int)",
		"returns the number of bytes it wrote, or -1 if dst is too short or\n"+
			"src has a malformed escape. fault is the offset of that escape, or -1.")
	d, at, room := a.loadDecoder(), a.GP64(), a.GP64()
	a.Load(a.Param("dst").Base(), at)
	a.Load(a.Param("dst").Len(), room)
	a.Comment("In place, dst ends where src does.")
	toEnd := a.copyOf(d.src.end)
	a.SUBQ(at, toEnd)
	a.DECQ(toEnd)
	a.CMPQ(toEnd, room)
	a.LEAQ(mem{Base: toEnd, Disp: 1}, toEnd)
	a.CMOVQCS(toEnd, room)
	dst := a.loadSink(at, room, block, scratch)
	plus, shuffles, carry := a.loadSwap("PlusAsSpace"), a.GP64(), a.GP64()
	a.LEAQ(a.constant("squeeze", squeezeShuffles()), shuffles)
	a.XORL(carry.As32(), carry.As32())

	a.eachBlock(d.src, dst.at, func() { a.reserve(dst) }, func(b input) {
		mixed, next := a.label("mixed"), a.label("next")
		percents := a.equal(b.bytes, '%')
		starts, out := a.bitsOf(percents), a.swap(b.bytes, '+', plus)
		work := a.copyOf(starts)
		a.ORL(carry.As32(), work.As32())
		a.JNE(mixed)
		a.VMOVDQU(out, mem{Base: dst.at})
		a.ADDQ(imm(block), dst.at)
		a.JMP(next)

		a.mark(mixed)
		flags, keep, values := a.toDecode(d, b, percents, starts, true)
		a.VPBLENDVB(flags, values, out, out)
		a.Comment("The two bytes after each escape's start are its digits: times 6.")
		a.LEAQ(mem{Base: keep, Index: keep, Scale: 2}, keep)
		a.LEAQ(mem{Base: carry, Index: keep, Scale: 2}, keep)
		a.RORXQ(imm(32), keep, carry)
		a.ANDL(imm(3), carry.As32())
		a.NOTL(keep.As32())
		halves := [2]operand.Op{out.AsX(), a.XMM()}
		a.VEXTRACTI128(imm(1), out, halves[1])
		a.eachByteOf(keep, shuffles, 4, func(i int, shuffle mem, kept gp) {
			squeezed := a.XMM()
			a.VPSHUFB(shuffle, halves[i/2], squeezed)
			if i%2 == 0 {
				a.VMOVQ(squeezed, mem{Base: dst.at})
			} else {
				a.VMOVHPS(squeezed, mem{Base: dst.at})
			}
			a.ADDQ(kept, dst.at)
		})
		a.mark(next)
	})
	a.leave(a.finish(dst), a.minusOne())
	a.mark(dst.full)
	a.leave(a.minusOne(), a.minusOne())
	a.reportFault(d)
}

func (a *assembler) decodedLen() {
	a.begin("decodedLenAVX2", "func(t *TablesV1, src []byte) (n, fault int)",
		"returns what decodeAVX2 would, given room.")
	d, size := a.loadDecoder(), a.GP64()
	a.XORL(size.As32(), size.As32())
	a.eachBlock(d.src, size, func() {}, func(b input) {
		next := a.label("next")
		percents := a.equal(b.bytes, '%')
		starts := a.bitsOf(percents)
		a.ADDQ(imm(block), size)
		a.TESTL(starts.As32(), starts.As32())
		a.JEQ(next)
		_, bits, _ := a.toDecode(d, b, percents, starts, false)
		a.POPCNTL(bits.As32(), bits.As32())
		a.ADDL(bits.As32(), bits.As32())
		a.SUBQ(bits, size)
		a.mark(next)
	})
	a.leave(size, a.minusOne())
	a.reportFault(d)
}

// A decoder is what decode and decodedLen share.
type decoder struct {
	src    source
	hex    hexTables
	strict gp // all ones, or none when lenient
	faults gp // the bits of the malformed escapes, at fault
	fault  operand.LabelRef
}

func (a *assembler) loadDecoder() decoder {
	d := decoder{a.loadSource(), a.loadHex(), a.GP64(), a.GP64(), a.label("fault")}
	a.MOVBLZX(a.field("Lenient"), d.strict.As32())
	a.DECL(d.strict.As32())
	return d
}

// toDecode narrows the '%' bytes of b, given as flags and as bits, to the
// escapes to decode, or jumps to d.fault. It gives their values if asked.
func (a *assembler) toDecode(d decoder, b input, percents vec, starts gp, wantValues bool) (flags vec, bits gp, values vec) {
	flags, values, second := a.escapes(d.hex, b, percents)
	bits = a.bitsOf(flags)
	a.ANDNL(starts.As32(), bits.As32(), d.faults.As32())
	a.TESTL(d.strict.As32(), d.faults.As32())
	a.JNE(d.fault)
	join := func() {
		a.VPSLLW(imm(4), values, values)
		a.VPAND(a.all(0xf0), values, values)
		a.VPAND(a.all(0x0f), second, second)
		a.VPOR(second, values, values)
	}
	if wantValues {
		join()
	}
	a.inMode("Preserves", func() {
		if !wantValues {
			join()
		}
		a.VPAND(a.outside(a.loadSet("PreserveRows"), values, a.highNibbles(values)), flags, flags)
		a.VPMOVMSKB(flags, bits.As32())
	})
	return flags, bits, values
}

func (a *assembler) reportFault(d decoder) {
	a.mark(d.fault)
	start := a.GP64()
	a.Load(a.Param("src").Base(), start)
	a.TZCNTL(d.faults.As32(), d.faults.As32())
	a.ADDQ(d.src.at, d.faults)
	a.SUBQ(start, d.faults)
	a.leave(a.minusOne(), d.faults)
}

// squeezeShuffles has 16 bytes for each choice of bytes to keep among eight:
// a shuffle for the low half of a lane, and one for the high half.
func squeezeShuffles() []byte {
	table := make([]byte, 256*16)
	for keep := range 256 {
		at := 16 * keep
		for i := range byte(8) {
			if keep>>i&1 != 0 {
				table[at], table[at+8] = i, 8+i
				at++
			}
		}
	}
	return table
}
