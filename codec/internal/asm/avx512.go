package main

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const wideBlock = 64

type mask = reg.OpmaskVirtual

// A wide writes one of the two functions of an AVX-512 kernel: the entry point, which handles a src of one
// block without a stack frame, or the loop that it jumps to for a longer src.
type wide struct {
	*assembler
	isFront bool
	src     source
}

func (a *assembler) avx512() {
	a.wideKernel("encode", "func(t *TablesV1, dst []byte, src string) int", wide.encode)
	a.wideKernel("encodedLen", "func(t *TablesV1, src string) int", wide.encodedLen)
	a.wideKernel("decode", "func(t *TablesV1, dst []byte, src string) (n, fault int)", wide.decode)
	a.wideKernel("decodedLen", "func(t *TablesV1, src string) (n, fault int)", wide.decodedLen)
	a.wideKernel("span", "func(set *[4]uint64, src string) int", wide.span)
	a.wideKernel("validUTF8", "func(src string) bool", wide.validUTF8)
}

func (a *assembler) wideKernel(leaf, signature string, body func(wide)) {
	loop := leaf + "BlocksAVX512"
	a.declare(leaf+"AVX512", signature, "is "+loop+", but quicker on up to 64 bytes.")
	a.Attributes(attr.NOSPLIT)
	src, long := a.loadSource(), a.label("long")
	a.CMPQ(src.size, imm(wideBlock))
	a.JHI(long)
	body(wide{a, true, src})
	a.mark(long)
	a.passOn(loop)

	a.begin(loop, signature, "is the leaf "+leaf+" of kernels.go.")
	body(wide{a, false, a.loadSource()})
}

// A wideInput is one block of src.
type wideInput struct {
	bytes vec
	// ahead emits loads of the block at offsets of one and two bytes.
	ahead func() [2]vec
	// In a tail, these are the mask and the number of the bytes of input. The other bytes are zero.
	real       mask
	bits, size gp
}

// eachBlock emits body for whole blocks, and again for the tail, whose masked loads read nothing outside
// src. If tight takes its jump, the tail starts early.
func (w wide) eachBlock(tight func(to operand.LabelRef), body func(wideInput)) {
	src := w.src
	if w.isFront {
		b := w.loadTail(src.size)
		b.ahead = func() (ahead [2]vec) {
			for i := range ahead {
				real := w.K()
				w.KSHIFTRQ(imm(i+1), b.real, real)
				ahead[i] = w.loadMasked(i+1, real)
			}
			return ahead
		}
		body(b)
		return
	}
	loop, tail, done, last := w.label("loop"), w.label("tail"), w.label("done"), w.GP64()
	w.LEAQ(mem{Base: src.end, Disp: -wideBlock - 2}, last)
	w.mark(loop)
	w.CMPQ(src.at, last)
	w.JGT(tail)
	if tight != nil {
		tight(tail)
	}
	body(wideInput{
		bytes: w.load(mem{Base: src.at}),
		ahead: func() [2]vec { return [2]vec{w.load(mem{Base: src.at, Disp: 1}), w.load(mem{Base: src.at, Disp: 2})} },
	})
	w.ADDQ(imm(wideBlock), src.at)
	w.JMP(loop)

	w.mark(tail)
	w.CMPQ(src.at, src.end)
	w.JGE(done)
	b := w.loadTail(w.leftAfter(0))
	b.ahead = func() [2]vec {
		return [2]vec{
			w.loadMasked(1, w.maskOf(w.lowBits(w.leftAfter(1)))),
			w.loadMasked(2, w.maskOf(w.lowBits(w.leftAfter(2)))),
		}
	}
	body(b)
	w.ADDQ(imm(wideBlock), src.at)
	w.JMP(tail)
	w.mark(done)
}

// leftAfter returns how much of a block src has left, skip bytes further on.
func (w wide) leftAfter(skip int) gp {
	left, bound := w.GP64(), w.GP64()
	w.LEAQ(mem{Base: w.src.end, Disp: -skip}, left)
	if skip > 1 {
		w.CMPQ(left, w.src.at)
		w.CMOVQLT(w.src.at, left)
	}
	w.SUBQ(w.src.at, left)
	w.MOVL(operand.U32(wideBlock), bound.As32())
	w.CMPQ(left, bound)
	w.CMOVQGT(bound, left)
	return left
}

func (w wide) loadTail(size gp) wideInput {
	bits := w.lowBits(size)
	real := w.maskOf(bits)
	return wideInput{bytes: w.loadMasked(0, real), real: real, bits: bits, size: size}
}

func (w wide) loadMasked(skip int, real mask) vec {
	v := w.ZMM()
	w.VMOVDQU8_Z(mem{Base: w.src.at, Disp: skip}, real, v)
	return v
}

func (w wide) load(m mem) vec {
	v := w.ZMM()
	w.VMOVDQU64(m, v)
	return v
}

func (w wide) lowBits(n gp) gp {
	bits := w.minusOne()
	w.BZHIQ(n, bits, bits)
	return bits
}

func (w wide) maskOf(bits gp) mask {
	k := w.K()
	w.KMOVQ(bits, k)
	return k
}

func (w wide) bitsOf(k mask) gp {
	bits := w.GP64()
	w.KMOVQ(k, bits)
	return bits
}

func (w wide) count(bits gp) gp {
	n := w.GP64()
	w.POPCNTQ(bits, n)
	return n
}

// A held is a value that the loop loads once. The entry point loads it only when it needs it.
type held[T any] func() T

func hold[T any](w wide, load func() T) held[T] {
	if w.isFront {
		return load
	}
	v := load()
	return func() T { return v }
}

func (w wide) table(name string, entry func(lane byte) byte) held[vec] {
	return hold(w, func() vec { return w.load(w.constant(name, lanes(entry))) })
}

func lanes(entry func(lane byte) byte) []byte {
	table := make([]byte, wideBlock)
	for i := range table {
		table[i] = entry(byte(i))
	}
	return table
}

// all returns a vector with b in every byte.
func (w wide) all(b byte) held[vec] {
	return hold(w, func() vec {
		v := w.ZMM()
		w.VPBROADCASTQ(w.constant(fmt.Sprintf("all%02x", b), bytes.Repeat([]byte{b}, 8)), v)
		return v
	})
}

// ifSet emits body to run if a bool field is true.
func (w wide) ifSet(field string, body func()) {
	w.CMPB(w.field("Unrolled."+field), imm(0))
	w.rarely(field, w.JNE, body)
}

func (w wide) zero() gp {
	r := w.GP64()
	w.XORL(r.As32(), r.As32())
	return r
}

func (w wide) word(v operand.U64) mem {
	return w.constant(fmt.Sprintf("word%016x", uint64(v)), binary.LittleEndian.AppendUint64(nil, uint64(v)))
}
