//go:build !purego

package codec

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/percent/percent/codec/portable"
)

// maxPiece bounds the input of one call to a kernel. The garbage collector
// cannot interrupt assembly, only stop it at its next call.
const maxPiece = 256 << 10

// Each form first tries a single call, since on a short string even a loop
// around it shows in the time.

func (e *Encoding) appendEncode(dst, src []byte) []byte {
	s := stringOf(src)
	if cpu.X86.HasAVX2 && len(s) <= maxPiece {
		if n := encodeAVX2(&e.t, dst, s); n >= 0 {
			return dst[:n]
		}
	}
	return e.encodePieces(dst, s)
}

func (e *Encoding) encodePieces(dst []byte, s string) []byte {
	if !cpu.X86.HasAVX2 {
		return e.portable().AppendEncode(dst, bytesOf(s))
	}
	for s != "" {
		k := portable.Piece(s, maxPiece)
		if n := encodeBlocksAVX2(&e.t, dst, s[:k]); n >= 0 {
			dst, s = dst[:n], s[k:]
		} else {
			dst = portable.Enlarge(dst, e.encodedLen(s))
		}
	}
	return dst
}

func (e *Encoding) encodedLen(s string) (size int) {
	for s != "" {
		k := portable.Piece(s, maxPiece)
		size, s = size+encodedLenAVX2(&e.t, s[:k]), s[k:]
	}
	return size
}

func (e *Encoding) encode(s string) string {
	if cpu.X86.HasAVX2 && shortDirtAVX2(&e.t, s) == 0 {
		return s
	}
	return e.encodeAnew(s)
}

func (e *Encoding) encodeAnew(s string) string {
	if !cpu.X86.HasAVX2 {
		return e.portable().Encode(s)
	}
	if len(s) <= 64 {
		// Quicker to convert on the stack and copy than to measure first.
		var buf [3 * 64]byte
		n := encodeBlocksAVX2(&e.t, buf[:0], s)
		if n == len(s) && (!e.t.Unrolled.SpaceAsPlus || string(buf[:n]) == s) {
			return s
		}
		return string(buf[:n])
	}
	size := e.encodedLen(s)
	if size == len(s) && (!e.t.Unrolled.SpaceAsPlus || !portable.Holds(s, ' ')) {
		return s
	}
	return stringOf(e.encodePieces(make([]byte, 0, size), s))
}

func (e *Encoding) appendDecode(dst, src []byte) ([]byte, error) {
	s := stringOf(src)
	if !cpu.X86.HasAVX2 || len(s) > maxPiece {
		return e.decodePieces(dst, s)
	}
	n, fault := decodeAVX2(&e.t, dst, s)
	switch {
	case n >= 0:
		return dst[:n], nil
	case fault >= 0: // in place, src is no longer there to be read again
		return dst, malformedAt(fault)
	}
	return e.decodePieces(dst, s)
}

func (e *Encoding) decodePieces(dst []byte, s string) ([]byte, error) {
	if !cpu.X86.HasAVX2 {
		dst, err := e.portable().AppendDecode(dst, bytesOf(s))
		return dst, fromPortable(err)
	}
	out := dst
	for at := 0; at < len(s); {
		k := portable.Piece(s[at:], maxPiece)
		n, fault := decodeBlocksAVX2(&e.t, out, s[at:at+k])
		if n >= 0 {
			out, at = out[:n], at+k
			continue
		}
		if fault < 0 {
			n, fault = e.decodedLen(s[at:])
		}
		if fault >= 0 {
			return dst, malformedAt(at + fault)
		}
		out = portable.Enlarge(out, n)
	}
	return out, nil
}

// decodedLen also returns the offset of a malformed escape, or -1.
func (e *Encoding) decodedLen(s string) (size, fault int) {
	for at := 0; at < len(s); {
		k := portable.Piece(s[at:], maxPiece)
		n, fault := decodedLenAVX2(&e.t, s[at:at+k])
		if fault >= 0 {
			return 0, at + fault
		}
		size, at = size+n, at+k
	}
	return size, -1
}

func (e *Encoding) decode(s string) (string, error) {
	if !cpu.X86.HasAVX2 {
		s, err := e.portable().Decode(s)
		return s, fromPortable(err)
	}
	if len(s) <= 224 {
		var buf [224 + 32]byte
		n, fault := decodeAVX2(&e.t, buf[:0], s)
		switch {
		case fault >= 0:
			return "", malformedAt(fault)
		case n == len(s) && (!e.t.Unrolled.PlusAsSpace || string(buf[:n]) == s):
			return s, nil
		}
		return string(buf[:n]), nil
	}
	size, fault := e.decodedLen(s)
	if fault >= 0 {
		return "", malformedAt(fault)
	}
	if size == len(s) && (!e.t.Unrolled.PlusAsSpace || !portable.Holds(s, '+')) {
		return s, nil
	}
	dst, err := e.decodePieces(make([]byte, 0, size), s)
	return stringOf(dst), err
}

func bytesOf(s string) []byte  { return unsafe.Slice(unsafe.StringData(s), len(s)) }
func stringOf(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }
