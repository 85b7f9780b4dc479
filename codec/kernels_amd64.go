//go:build !purego

package codec

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/percent/percent/codec/portable"
)

// maxPiece bounds the input of one call to a kernel. The garbage collector
// cannot interrupt assembly, only stop it at its next call.
const maxPiece = 256 << 10

// hasAVX2 is not a variable, which would be work for init.
func hasAVX2() bool {
	return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
}

func (e *Encoding) encode(s string) string {
	if !hasAVX2() {
		return e.portable().Encode(s)
	}
	src := bytesOf(s)
	size := e.encodedLen(src)
	if size == len(s) && (!e.t.SpaceAsPlus || !portable.Holds(s, ' ')) {
		return s
	}
	return stringOf(e.appendEncode(make([]byte, 0, size), src))
}

func (e *Encoding) encodedLen(src []byte) (size int) {
	for len(src) > maxPiece {
		k := portable.Whole(src[:maxPiece])
		size, src = size+encodedLenAVX2(&e.t, src[:k]), src[k:]
	}
	return size + encodedLenAVX2(&e.t, src)
}

func (e *Encoding) appendEncode(dst, src []byte) []byte {
	if !hasAVX2() {
		return e.portable().AppendEncode(dst, src)
	}
	for len(src) > 0 {
		k := portable.Piece(src, maxPiece)
		if n := encodeAVX2(&e.t, dst[len(dst):cap(dst)], src[:k]); n >= 0 {
			dst, src = dst[:len(dst)+n], src[k:]
		} else {
			dst = slices.Grow(dst, e.encodedLen(src))
		}
	}
	return dst
}

func (e *Encoding) decode(s string) (string, error) {
	if !hasAVX2() {
		s, err := e.portable().Decode(s)
		return s, fromPortable(err)
	}
	src := bytesOf(s)
	size, fault := e.decodedLen(src)
	if fault >= 0 {
		return "", malformedAt(fault)
	}
	if size == len(s) && (!e.t.PlusAsSpace || !portable.Holds(s, '+')) {
		return s, nil
	}
	dst, err := e.appendDecode(make([]byte, 0, size), src)
	return stringOf(dst), err
}

// decodedLen also returns the offset of a malformed escape, or -1.
func (e *Encoding) decodedLen(src []byte) (size, fault int) {
	for at := 0; at < len(src); {
		k := portable.Piece(src[at:], maxPiece)
		n, fault := decodedLenAVX2(&e.t, src[at:at+k])
		if fault >= 0 {
			return 0, at + fault
		}
		size, at = size+n, at+k
	}
	return size, -1
}

func (e *Encoding) appendDecode(dst, src []byte) ([]byte, error) {
	if !hasAVX2() {
		dst, err := e.portable().AppendDecode(dst, src)
		return dst, fromPortable(err)
	}
	out := dst
	for at := 0; at < len(src); {
		k := portable.Piece(src[at:], maxPiece)
		n, fault := decodeAVX2(&e.t, out[len(out):cap(out)], src[at:at+k])
		if n >= 0 {
			out, at = out[:len(out)+n], at+k
			continue
		}
		if fault < 0 {
			n, fault = e.decodedLen(src[at:])
		}
		if fault >= 0 {
			return dst, malformedAt(at + fault)
		}
		out = slices.Grow(out, n)
	}
	return out, nil
}

func bytesOf(s string) []byte  { return unsafe.Slice(unsafe.StringData(s), len(s)) }
func stringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
