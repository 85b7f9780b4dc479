package main

// encodeReach is how far a block's stores can reach: three groups of eight
// escapes, and one whole vector.
const encodeReach = 3*24 + block

// encode classifies a block, and copies it if it is all bare. Otherwise each
// group of eight bytes is laid out as 16: the bytes themselves, or their first
// digits, and then their second digits. The group's eight flags pick a shuffle
// that spreads those over 8 to 24 bytes of output. A shuffle can only add
// zeros, so all bytes are XORed with '%' before it and again after.
func (a *assembler) encode() {
	const signature = "func(t *TablesV1, dst []byte, src string) int"
	a.shortcut("encodeAVX2", "encodeBlocksAVX2", signature, a.loadNotBare, 1)
	scratch := a.begin("encodeBlocksAVX2",
		signature, "appends to dst and returns its new length, or -1 if it has no room.")
	src, room := a.loadSource(), a.loadRoom()
	a.skipClean(src, &room, a.loadNotBare)
	bare := a.loadSet("BareRows")
	dst, plus := a.newSink(room.at, a.dstEnd(), encodeReach, scratch), a.loadPlus("Unrolled.SpaceAsPlus")
	digitsOf := func(alphabet string) []byte { return lookup(func(n byte) byte { return alphabet[n] ^ '%' }) }
	digits := a.load(a.byMode("LowerHex", "digits", digitsOf("0123456789ABCDEF"), digitsOf("0123456789abcdef")))
	percent, shuffles := a.load(a.all('%')), a.GP64()
	a.LEAQ(a.constant("spread", spreadShuffles()), shuffles)

	a.eachBlockOrRun(src, dst, a.encodingRun(src, dst, bare, digits, plus), func(b input) {
		mixed, next := a.label("mixed"), a.label("next")
		spaces := a.find(b.bytes, ' ', plus)
		flags, bits, high := a.toEscape(bare, b, spaces)
		first, second := a.swap(b.bytes, spaces), a.YMM()
		a.jumpIfAny(bits, mixed)
		a.VMOVDQU(first, mem{Base: dst.at})
		a.ADDQ(imm(block), dst.at)
		a.JMP(next)

		a.mark(mixed)
		a.VPXOR(percent, first, first)
		a.VPSHUFB(high, digits, high)
		a.VPBLENDVB(flags, high, first, first)
		a.VPAND(a.all(0x0f), b.bytes, second)
		a.VPSHUFB(second, digits, second)
		groups := [2]vec{a.YMM(), a.YMM()} // 0 and 2; 1 and 3
		a.VPUNPCKLQDQ(second, first, groups[0])
		a.VPUNPCKHQDQ(second, first, groups[1])
		a.eachByteOf(bits, shuffles, 5, func(i int, shuffle mem, escapes gp) {
			out := a.YMM()
			a.VPERM2I128(imm(i/2*0x11), groups[i%2], groups[i%2], out)
			a.VPSHUFB(shuffle, out, out)
			a.VPXOR(percent, out, out)
			a.VMOVDQU(out, mem{Base: dst.at})
			a.LEAQ(mem{Base: dst.at, Index: escapes, Scale: 2, Disp: 8}, dst.at)
		})
		a.mark(next)
	})
	a.leave(a.finish(dst))
	a.mark(dst.full)
	a.leave(a.minusOne())
}

func (a *assembler) encodedLen() {
	a.begin("encodedLenAVX2", "func(t *TablesV1, src string) int", "returns the length of src's encoding.")
	src := a.loadSource()
	a.skipClean(src, nil, a.loadNotBare)
	size, bare, plus := a.consumed(src), a.loadSet("BareRows"), a.loadPlus("Unrolled.SpaceAsPlus")
	a.eachBlock(src, size, func() {}, func(b input) {
		_, bits, _ := a.toEscape(bare, b, a.find(b.bytes, ' ', plus))
		a.POPCNTL(bits.As32(), bits.As32())
		a.LEAQ(mem{Base: size, Index: bits, Scale: 2, Disp: block}, size)
	})
	a.leave(size)
}

// loadNotBare returns the test for the shortcuts, which saves work by leaving
// all bytes above 0x7F to the main loop.
func (a *assembler) loadNotBare() test {
	s := a.loadASCII("BareRows")
	return func(v vec) vec { return a.outside(s, v, a.highNibbles(v)) }
}

// toEscape finds the bytes of b that need an escape, and also returns their high nibbles. A space that
// becomes '+' needs no escape.
func (a *assembler) toEscape(bare transposed, b input, spaces vec) (flags vec, bits gp, high vec) {
	high = a.highNibbles(b.bytes)
	flags = a.outside(bare, b.bytes, high)
	a.VPANDN(flags, spaces, flags)
	a.CMPB(a.field("Unrolled.KeepValid"), imm(0))
	a.rarely("keepValid", a.JNE, func() {
		kept, _, _ := a.escapes(a.loadHex(), b, a.equal(b.bytes, '%'))
		a.VPANDN(flags, kept, flags)
	})
	bits = a.bitsOf(flags)
	if b.size != nil {
		unpadded := a.GP64()
		a.XORL(unpadded.As32(), unpadded.As32())
		a.BTSQ(b.size, unpadded)
		a.DECQ(unpadded)
		a.ANDL(unpadded.As32(), bits.As32())
	}
	return flags, bits, high
}

// spreadShuffles has 32 bytes for each choice of escapes among eight bytes.
func spreadShuffles() []byte {
	var table []byte
	for escapes := range 256 {
		shuffle := filled(zeroByte)[:0]
		for i := range byte(8) {
			if escapes>>i&1 == 0 {
				shuffle = append(shuffle, i)
			} else {
				shuffle = append(shuffle, zeroByte, i, 8+i)
			}
		}
		table = append(table, shuffle[:block]...)
	}
	return table
}
