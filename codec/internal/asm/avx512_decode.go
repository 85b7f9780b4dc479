package main

import "github.com/mmcloughlin/avo/operand"

// decode works as it does for AVX2, but packs a whole block at once.
func (w wide) decode() {
	dst := w.loadSink(wideBlock)
	if !w.isFront {
		w.skipClean(dst, w.loadSpecial())
	}
	d, carry := w.loadDecoder(), w.zero()
	space, plus := w.all(' '), w.all('+')
	w.eachBlock(dst.jumpIfTight, func(b wideInput) {
		mixed, next := w.label("mixed"), w.label("next")
		percents := w.equal(b.bytes, d.percent)
		w.ifSet("PlusAsSpace", func() { w.VMOVDQU8(space(), w.equal(b.bytes, plus), b.bytes) })
		starts := w.bitsOf(percents)
		work := w.copyOf(starts)
		w.ORQ(carry, work)
		w.JNE(mixed)
		w.copyBlock(dst, b)
		if w.isFront {
			w.leave(w.lengthAt(dst.at), w.minusOne())
		} else {
			w.JMP(next)
		}

		w.mark(mixed)
		ahead := b.ahead()
		flags := w.toDecode(d, ahead, percents, starts)
		high, low := d.halves(w, ahead)
		w.VPADDB(high, low, flags, b.bytes)
		w.Comment("The two bytes after each escape's start are its digits: times 6.")
		keep := w.GP64()
		w.LEAQ(mem{Base: starts, Index: starts, Scale: 2}, keep)
		w.LEAQ(mem{Base: carry, Index: keep, Scale: 2}, keep)
		if !w.isFront {
			w.SHRQ(imm(wideBlock-2), starts)
			w.MOVQ(starts, carry)
			w.SHRQ(imm(1), carry)
			w.ORQ(starts, carry)
		}
		if b.real == nil {
			w.NOTQ(keep)
			w.pack(dst, b.bytes, keep)
		} else {
			w.ANDNQ(b.bits, keep, keep)
			size := w.count(keep)
			end := w.jumpIfLacking(dst, size, dst.full)
			w.VPCOMPRESSB(b.bytes, w.maskOf(keep), b.bytes)
			w.VMOVDQU8(b.bytes, w.maskOf(w.lowBits(size)), mem{Base: dst.at})
			w.MOVQ(end, dst.at)
		}
		w.mark(next)
	})
	w.leave(w.lengthAt(dst.at), w.minusOne())
	w.mark(dst.full)
	w.leave(w.minusOne(), w.minusOne())
	w.reportFault(w.src, d.faults, d.fault)
}

func (w wide) decodedLen() {
	d, size := w.loadDecoder(), w.copyOf(w.src.size)
	w.eachBlock(nil, func(b wideInput) {
		next := w.label("next")
		percents := w.equal(b.bytes, d.percent)
		starts := w.bitsOf(percents)
		w.TESTQ(starts, starts)
		w.JEQ(next)
		w.toDecode(d, b.ahead(), percents, starts)
		escapes := w.count(starts)
		w.SUBQ(escapes, size)
		w.SUBQ(escapes, size)
		w.mark(next)
	})
	w.leave(size, w.minusOne())
	w.reportFault(w.src, d.faults, d.fault)
}

// loadSpecial returns a test for the bytes that decoding changes.
func (w wide) loadSpecial() func(vec) mask {
	table := w.ZMM()
	w.VBROADCASTI64X4(w.specialTable(), table)
	return func(v vec) mask {
		k := w.K()
		w.VPCMPEQB(w.lookUp(table, v), v, k)
		return k
	}
}

// A wideDecoder holds the code that decode and decodedLen share.
type wideDecoder struct {
	percent, high, low held[vec]
	escapes            func(percents mask, ahead [2]vec) mask
	faults             gp // the bits of the malformed escapes, at fault
	fault              operand.LabelRef
}

func (w wide) loadDecoder() wideDecoder {
	values := func(name string, shift int) held[vec] {
		return w.table(name, func(lane byte) byte {
			_, value, _ := digitAt(lane)
			return value << shift
		})
	}
	return wideDecoder{
		w.all('%'), values("hexHigh", 4), values("hexLow", 0), w.loadEscapes(), w.GP64(), w.label("fault"),
	}
}

// halves returns two vectors whose bytes add up to the values of the escapes.
func (d wideDecoder) halves(w wide, ahead [2]vec) (high, low vec) {
	return w.lookUp(d.high(), ahead[0]), w.lookUp(d.low(), ahead[1])
}

// toDecode narrows starts, the bits of percents, to the escapes to decode, and
// returns them as a mask too, or jumps to d.fault.
func (w wide) toDecode(d wideDecoder, ahead [2]vec, percents mask, starts gp) mask {
	flags := d.escapes(percents, ahead)
	w.KMOVQ(flags, d.faults)
	w.XORQ(starts, d.faults)
	w.rarely("malformed", w.JNE, func() {
		w.CMPB(w.field("Unrolled.Lenient"), imm(0))
		w.JEQ(d.fault)
		w.XORQ(d.faults, starts)
	})
	w.CMPQ(w.field("Unrolled.Preserve"), imm(0))
	w.rarely("preserve", w.JNE, func() {
		preserve := w.GP64()
		w.MOVQ(w.field("Unrolled.Preserve"), preserve)
		values, low := d.halves(w, ahead)
		w.VPADDB(low, values, values)
		w.KMOVQ(w.loadOutside(w.loadBitmap(mem{Base: preserve}))(values, flags), flags)
		w.KMOVQ(flags, starts)
	})
	return flags
}
