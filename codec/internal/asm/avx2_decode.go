package main

import (
	"strings"

	"github.com/mmcloughlin/avo/operand"
)

// decode looks one and two bytes ahead of every byte of a block at once, puts
// each escape's value in the place of its '%', and squeezes the digits out with
// a shuffle for each eight bytes. Digits that lie in the next block are carried
// to it as bits. No store passes the end of the block just read, which is what
// lets dst be src.
func (a *assembler) decode() {
	const signature = "func(t *TablesV1, dst []byte, src string) (n, fault int)"
	a.shortcut("decodeAVX2", "decodeBlocksAVX2", signature, a.loadSpecial, 2)
	scratch := a.begin("decodeBlocksAVX2", signature, "appends to dst and returns its new length, or -1 if it has no\n"+
		"room or src has a malformed escape. fault is the offset of that escape, or -1.")
	src, room := a.loadSource(), a.loadRoom()
	a.skipClean(src, &room, a.loadSpecial)
	a.Comment("In place, dst ends where src does.")
	end := a.dstEnd()
	nearer := a.copyOf(end)
	a.CMPQ(src.end, end)
	a.CMOVQLT(src.end, nearer)
	a.CMPQ(src.end, room.at)
	a.CMOVQGT(nearer, end)
	d, dst := a.loadDecoder(src), a.newSink(room.at, end, block, scratch)
	plus, shuffles, carry := a.loadPlus("Unrolled.PlusAsSpace"), a.GP64(), a.GP64()
	a.LEAQ(a.constant("squeeze", squeezeShuffles()), shuffles)
	a.XORL(carry.As32(), carry.As32())

	a.eachBlockOrRun(d.src, dst, a.decodingRun(d, dst, carry), func(b input) {
		mixed, next := a.label("mixed"), a.label("next")
		percents := a.equal(b.bytes, '%')
		starts, out := a.bitsOf(percents), a.swap(b.bytes, a.find(b.bytes, '+', plus))
		work := a.copyOf(starts)
		a.ORL(carry.As32(), work.As32())
		a.JNE(mixed)
		a.VMOVDQU(out, mem{Base: dst.at})
		a.ADDQ(imm(block), dst.at)
		a.JMP(next)

		a.mark(mixed)
		flags, values := a.toDecode(d, b, percents, starts, true)
		a.VPBLENDVB(flags, values, out, out)
		keep := starts
		a.Comment("The two bytes after each escape's start are its digits: times 6.")
		a.LEAQ(mem{Base: keep, Index: keep, Scale: 2}, keep)
		a.LEAQ(mem{Base: carry, Index: keep, Scale: 2}, keep)
		a.MOVQ(keep, carry)
		a.SHRQ(imm(32), carry)
		a.NOTL(keep.As32())
		halves := [2]operand.Op{out.AsX(), a.XMM()}
		a.VEXTRACTI128(imm(1), out, halves[1])
		var squeezed [4]vec
		var counts [4]gp
		a.eachByteOf(keep, shuffles, 4, func(i int, shuffle mem, kept gp) {
			squeezed[i], counts[i] = a.XMM(), kept
			a.VPSHUFB(shuffle, halves[i/2], squeezed[i])
		})
		for i, x := range squeezed {
			a.storeWord(x, i%2, mem{Base: dst.at})
			a.ADDQ(counts[i], dst.at)
		}
		a.mark(next)
	})
	a.leave(a.finish(dst), a.minusOne())
	a.mark(dst.full)
	a.leave(a.minusOne(), a.minusOne())
	a.reportFault(d.src, d.faults, d.fault)
}

func (a *assembler) decodedLen() {
	a.begin("decodedLenAVX2", "func(t *TablesV1, src string) (n, fault int)",
		"returns what decodeAVX2 would for an empty dst with room.")
	src := a.loadSource()
	a.skipClean(src, nil, a.loadSpecial)
	d, size := a.loadDecoder(src), a.consumed(src)
	a.eachBlock(d.src, size, func() {}, func(b input) {
		next := a.label("next")
		percents := a.equal(b.bytes, '%')
		starts := a.bitsOf(percents)
		a.ADDQ(imm(block), size)
		a.TESTL(starts.As32(), starts.As32())
		a.JEQ(next)
		a.toDecode(d, b, percents, starts, false)
		a.POPCNTL(starts.As32(), starts.As32())
		a.ADDL(starts.As32(), starts.As32())
		a.SUBQ(starts, size)
		a.mark(next)
	})
	a.leave(size, a.minusOne())
	a.reportFault(d.src, d.faults, d.fault)
}

// specialTable has the bytes that decoding changes. They have different low
// nibbles, so each is found by looking itself up.
func (a *assembler) specialTable() mem {
	tableOf := func(special string) []byte {
		return lookup(func(n byte) byte {
			if i := strings.IndexFunc(special, func(c rune) bool { return byte(c)&15 == n }); i >= 0 {
				return special[i]
			}
			return ^n
		})
	}
	return a.byMode("Unrolled.PlusAsSpace", "special", tableOf("%"), tableOf("%+"))
}

func (a *assembler) loadSpecial() test {
	table := a.load(a.specialTable())
	return func(v vec) vec {
		flags := a.YMM()
		a.VPSHUFB(v, table, flags)
		a.VPCMPEQB(v, flags, flags)
		return flags
	}
}

// A decoder holds the code that decode and decodedLen share.
type decoder struct {
	src    source
	hex    hexTables
	faults gp // the bits of the malformed escapes, at fault
	fault  operand.LabelRef
}

func (a *assembler) loadDecoder(src source) decoder {
	return decoder{src, a.loadHex(), a.GP64(), a.label("fault")}
}

// toDecode narrows starts, the bits of b's '%' bytes, to the escapes to decode, or jumps to d.fault. It
// returns their flags and, if asked, their values. Most blocks leave starts alone, so the code that uses
// starts need not wait for the digits.
func (a *assembler) toDecode(d decoder, b input, percents vec, starts gp, wantValues bool) (flags, values vec) {
	flags, values, second := a.escapes(d.hex, b, percents)
	a.VPMOVMSKB(flags, d.faults.As32())
	a.XORL(starts.As32(), d.faults.As32())
	a.rarely("malformed", a.JNE, func() {
		a.CMPB(a.field("Unrolled.Lenient"), imm(0))
		a.JEQ(d.fault)
		a.XORL(d.faults.As32(), starts.As32())
	})
	join := func() {
		a.VPSLLW(imm(4), values, values)
		a.VPAND(a.all(0xf0), values, values)
		a.VPAND(a.all(0x0f), second, second)
		a.VPOR(second, values, values)
	}
	if wantValues {
		join()
	}
	a.CMPQ(a.field("Unrolled.Preserve"), imm(0))
	a.rarely("preserve", a.JNE, func() {
		if !wantValues {
			join()
		}
		preserved := a.loadSet("PreserveRows")
		a.VPAND(a.outside(preserved, values, a.highNibbles(values)), flags, flags)
		a.VPMOVMSKB(flags, starts.As32())
	})
	return flags, values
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
