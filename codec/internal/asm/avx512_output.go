package main

import "github.com/mmcloughlin/avo/operand"

// A wideSink is the spare capacity of dst. Stores of whole vectors reach past
// their output, so when dst is nearly full they are masked.
type wideSink struct {
	at, end     gp
	full        operand.LabelRef
	jumpIfTight func(to operand.LabelRef)
}

func (w wide) loadSink(reach int) wideSink {
	dst := wideSink{at: w.GP64(), end: w.GP64(), full: w.label("full")}
	w.Load(w.Param("dst").Base(), dst.at)
	w.Load(w.Param("dst").Cap(), dst.end)
	w.ADDQ(dst.at, dst.end)
	used := w.GP64()
	w.Load(w.Param("dst").Len(), used)
	w.ADDQ(used, dst.at)
	limit := hold(w, func() gp {
		limit := w.GP64()
		w.LEAQ(mem{Base: dst.end, Disp: -reach}, limit)
		return limit
	})
	dst.jumpIfTight = func(to operand.LabelRef) {
		w.CMPQ(dst.at, limit())
		w.JGT(to)
	}
	return dst
}

// skipClean copies a clean start, four blocks at a time.
func (w wide) skipClean(dst wideSink, dirty func(vec) mask) {
	const stride = 4 * wideBlock
	loop, done, last := w.label("clean"), w.label("dirty"), w.GP64()
	w.LEAQ(mem{Base: w.src.end, Disp: -stride}, last)
	w.CMPQ(w.src.at, last)
	w.JGT(done)
	w.jumpIfLacking(dst, w.src.size, done)
	w.mark(loop)
	var blocks []vec
	var flags []mask
	for at := 0; at < stride; at += wideBlock {
		v := w.load(mem{Base: w.src.at, Disp: at})
		blocks, flags = append(blocks, v), append(flags, dirty(v))
	}
	w.KORQ(flags[1], flags[0], flags[0])
	w.KORQ(flags[3], flags[2], flags[2])
	w.KORTESTQ(flags[0], flags[2])
	w.JNE(done)
	for i, v := range blocks {
		w.VMOVDQU64(v, mem{Base: dst.at, Disp: i * wideBlock})
	}
	w.ADDQ(operand.U32(stride), dst.at)
	w.ADDQ(operand.U32(stride), w.src.at)
	w.CMPQ(w.src.at, last)
	w.JLE(loop)
	w.mark(done)
}

// jumpIfLacking jumps unless dst has room for size bytes. It returns their end.
func (w wide) jumpIfLacking(dst wideSink, size gp, to operand.LabelRef) gp {
	end := w.GP64()
	w.LEAQ(indexed(dst.at, size), end)
	w.CMPQ(end, dst.end)
	w.JGT(to)
	return end
}

func (w wide) copyBlock(dst wideSink, b wideInput) {
	if b.real == nil {
		w.VMOVDQU64(b.bytes, mem{Base: dst.at})
		w.ADDQ(imm(wideBlock), dst.at)
		return
	}
	end := w.jumpIfLacking(dst, b.size, dst.full)
	w.VMOVDQU8(b.bytes, b.real, mem{Base: dst.at})
	w.MOVQ(end, dst.at)
}

// pack appends the bytes of v that keep picks. It compresses within a register, because the form that
// stores to memory is microcode on Zen 4.
func (w wide) pack(dst wideSink, v vec, keep gp) {
	w.VPCOMPRESSB(v, w.maskOf(keep), v)
	w.VMOVDQU64(v, mem{Base: dst.at})
	w.ADDQ(w.count(keep), dst.at)
}

// packBefore is like pack, but stops at end, which is less than 256 bytes away.
func (w wide) packBefore(end gp, dst wideSink, v vec, keep gp) {
	left := w.copyOf(end)
	w.SUBQ(dst.at, left)
	w.VPCOMPRESSB(v, w.maskOf(keep), v)
	w.VMOVDQU8(v, w.maskOf(w.lowBits(left)), mem{Base: dst.at})
	w.ADDQ(w.count(keep), dst.at)
	w.CMPQ(dst.at, end)
	w.CMOVQGT(end, dst.at)
}
