package main

import "github.com/mmcloughlin/avo/operand"

// A source is the parameter src: where its unread part starts, its whole
// length, and its end.
type source struct{ at, size, end gp }

func (a *assembler) loadSource() source {
	s := source{a.GP64(), a.GP64(), a.GP64()}
	a.Load(a.Param("src").Base(), s.at)
	a.Load(a.Param("src").Len(), s.size)
	a.LEAQ(indexed(s.at, s.size), s.end)
	return s
}

// consumed returns how much of src has been read.
func (a *assembler) consumed(s source) gp { return a.offsetIn("src", s.at) }

// A room is the spare capacity of the parameter dst.
type room struct{ at, size gp }

func (a *assembler) loadRoom() room {
	r, used := room{a.GP64(), a.GP64()}, a.GP64()
	a.Load(a.Param("dst").Base(), r.at)
	a.Load(a.Param("dst").Len(), used)
	a.Load(a.Param("dst").Cap(), r.size)
	a.ADDQ(used, r.at)
	a.SUBQ(used, r.size)
	return r
}

// dstEnd returns the end of dst's capacity.
func (a *assembler) dstEnd() gp {
	end, size := a.GP64(), a.GP64()
	a.Load(a.Param("dst").Base(), end)
	a.Load(a.Param("dst").Cap(), size)
	a.ADDQ(size, end)
	return end
}

// lengthAt returns the length that dst has if it ends at end.
func (a *assembler) lengthAt(end gp) gp { return a.offsetIn("dst", end) }

// offsetIn returns how far a pointer lies within a parameter.
func (a *assembler) offsetIn(parameter string, at gp) gp {
	n, start := a.copyOf(at), a.GP64()
	a.Load(a.Param(parameter).Base(), start)
	a.SUBQ(start, n)
	return n
}

// offsetOf returns the offset in src of the first of a block's bits.
func (a *assembler) offsetOf(src source, bits gp) gp {
	a.BSFQ(bits, bits)
	a.ADDQ(a.consumed(src), bits)
	return bits
}

func (a *assembler) reportFault(src source, faults gp, at operand.LabelRef) {
	a.mark(at)
	a.leave(a.minusOne(), a.offsetOf(src, faults))
}
