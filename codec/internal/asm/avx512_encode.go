package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

// A mixed block is spread over three vectors, with three lanes for each byte.
const (
	percentLane = iota // a '%'
	firstLane          // the byte itself, or its first digit
	secondLane         // its second digit

	spreadReach = 3 * wideBlock
)

// lanesOf returns the mask of a part's lanes that have a role, and the index of the byte that the first of
// them belongs to.
func lanesOf(part, role int) (bits operand.U64, first imm) {
	for lane := wideBlock - 1; lane >= 0; lane-- {
		if at := part*wideBlock + lane; at%3 == role {
			bits, first = bits|1<<lane, imm(at/3)
		}
	}
	return bits, first
}

// encode classifies a block, and copies it if it is all bare. Otherwise it spreads the block out, and
// keeps only the middle lane of each bare byte.
func (w wide) encode() {
	outside := w.loadOutside(w.loadBitmap(w.field("Bare")))
	dst := w.loadSink(spreadReach)
	if !w.isFront {
		w.skipClean(dst, func(v vec) mask { return outside(v, nil) })
	}
	applyModes, digits, spread := w.loadEncodingModes(), hold(w, w.loadDigits), w.loadSpread()
	w.eachBlock(dst.jumpIfTight, func(b wideInput) {
		mixed, next := w.label("mixed"), w.label("next")
		flags := outside(b.bytes, b.real)
		w.KORTESTQ(flags, flags)
		w.JNE(mixed)
		w.copyBlock(dst, b)
		if w.isFront {
			w.leave(w.lengthAt(dst.at))
		} else {
			w.JMP(next)
		}

		w.mark(mixed)
		applyModes(b, flags)
		table, escapes := digits(), w.bitsOf(flags)
		first, second := b.bytes, w.lookUp(table, b.bytes)
		w.VPERMB(table, w.shifted(b.bytes, 4), flags, first)
		if b.real == nil {
			spread(first, second, escapes, func(v vec, keep gp) { w.pack(dst, v, keep) })
			w.mark(next)
			return
		}
		w.Comment("The padding comes out as bare bytes, after the end.")
		tight, end := w.label("tight"), w.GP64()
		w.LEAQ(mem{Base: dst.at, Index: w.count(escapes), Scale: 2}, end)
		w.ADDQ(b.size, end)
		dst.jumpIfTight(tight)
		spread(first, second, escapes, func(v vec, keep gp) { w.pack(dst, v, keep) })
		packed := w.label("packed")
		w.mark(packed)
		w.MOVQ(end, dst.at)
		w.postpone(tight, packed, func() {
			w.CMPQ(end, dst.end)
			w.JGT(dst.full)
			spread(first, second, escapes, func(v vec, keep gp) { w.packBefore(end, dst, v, keep) })
		})
		w.mark(next)
	})
	w.leave(w.lengthAt(dst.at))
	w.mark(dst.full)
	w.leave(w.minusOne())
}

// loadSpread returns a function that passes each part of a block to a callback, with the lanes to keep.
func (w wide) loadSpread() func(first, second vec, escapes gp, each func(v vec, keep gp)) {
	var indexes [3]held[vec]
	var moved [3]held[mask]
	for part := range indexes {
		indexes[part] = w.table(fmt.Sprint("spread", part), func(lane byte) byte {
			at := byte(part*wideBlock) + lane
			return [...]byte{percentLane: '%', firstLane: at / 3, secondLane: wideBlock + at/3}[at%3]
		})
		moved[part] = hold(w, func() mask {
			percents, _ := lanesOf(part, percentLane)
			k := w.K()
			w.KMOVQ(w.word(^percents), k)
			return k
		})
	}
	return func(first, second vec, escapes gp, each func(vec, gp)) {
		for part, index := range indexes {
			out, keep := w.ZMM(), w.GP64()
			w.VMOVDQA64(index(), out)
			w.VPERMI2B(second, first, moved[part](), out) // the other lanes keep their index
			always, _ := lanesOf(part, firstLane)
			w.MOVQ(always, keep)
			for _, role := range []int{percentLane, secondLane} {
				lanes, from := lanesOf(part, role)
				bits := escapes
				if from > 0 {
					bits = w.GP64()
					w.RORXQ(from, escapes, bits)
				}
				deposited := w.GP64()
				w.PDEPQ(w.word(lanes), bits, deposited)
				w.ORQ(deposited, keep)
			}
			each(out, keep)
		}
	}
}

func (w wide) encodedLen() {
	size := w.copyOf(w.src.size)
	outside, applyModes := w.loadOutside(w.loadBitmap(w.field("Bare"))), w.loadEncodingModes()
	w.eachBlock(nil, func(b wideInput) {
		flags := outside(b.bytes, b.real)
		applyModes(b, flags)
		w.LEAQ(mem{Base: size, Index: w.count(w.bitsOf(flags)), Scale: 2}, size)
	})
	w.leave(size)
}

func (w wide) loadDigits() vec {
	base, lower, digits := w.GP64(), w.GP64(), w.ZMM()
	w.LEAQ(w.constant("digits", []byte("0123456789ABCDEF0123456789abcdef")), base)
	w.MOVBQZX(w.field("LowerHex"), lower)
	w.ADDQ(lower, lower)
	w.VBROADCASTI32X4(mem{Base: base, Index: lower, Scale: 8}, digits)
	return digits
}

// loadEncodingModes returns a function that narrows flags, the bytes that are not bare, to those that need
// an escape. It turns the spaces that need no escape into '+'.
func (w wide) loadEncodingModes() func(b wideInput, flags mask) {
	escapes, space, plus, percent := w.loadEscapes(), w.all(' '), w.all('+'), w.all('%')
	return func(b wideInput, flags mask) {
		w.ifSet("KeepValid", func() { w.KANDNQ(flags, escapes(w.equal(b.bytes, percent), b.ahead()), flags) })
		w.ifSet("SpaceAsPlus", func() {
			spaces := w.equal(b.bytes, space)
			w.KANDNQ(flags, spaces, flags)
			w.VMOVDQU8(plus(), spaces, b.bytes)
		})
	}
}
