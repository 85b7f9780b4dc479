package portable

import (
	"bytes"

	"github.com/percent/percent/internal/escape"
)

// Decode appends src, decoded, to dst, and returns its new length, or -1 if it has no room or src has a
// malformed escape. fault is the offset of that escape, or -1.
func (e *Encoding) Decode(dst, src []byte) (n, fault int) {
	room := dst[len(dst):cap(dst)]
	if e.copyShort(room, src) {
		return len(dst) + len(src), -1
	}
	if len(room) > len(src) && len(src) > 0 && &room[0] == &src[0] {
		room = room[:len(src)]
	}
	n, read := 0, 0
	if len(src) <= longString {
		n, read = e.decodeMixed(room, src, 0, 0, len(src))
	}
	if read < len(src) {
		n, read = e.decode(room, src, n, read)
	}
	switch {
	case read == len(src):
		return len(dst) + n, -1
	case n == len(room):
		return -1, -1
	}
	return -1, read
}

// DecodedLen returns what Decode would return for an empty dst that is large enough.
func (e *Encoding) DecodedLen(src []byte) (size, fault int) {
	if bytes.IndexByte(src, '%') < 0 {
		return len(src), -1
	}
	var buf [1024]byte
	for at := 0; at < len(src); {
		piece := src[at:][:escape.Piece(src[at:], len(buf))]
		n, read := e.decode(buf[:], piece, 0, 0)
		if read < len(piece) {
			return -1, at + read
		}
		size, at = size+n, at+read
	}
	return size, -1
}

// longString is the length above which it pays to look for runs.
const longString = 64

// decode continues from dst[o] and src[i], and returns how far it got in each. It stops early at a
// malformed escape, or when dst is full.
func (e *Encoding) decode(dst, src []byte, o, i int) (int, int) {
	// Between stretches of words, the loop looks for input that has a quicker path.
	const stretch = 256
	for literal := true; i < len(src); {
		if len(src)-i > longString {
			if literal {
				n := e.copyLiteral(dst[o:], src[i:])
				o, i = o+n, i+n
			}
			n := e.decodeRun(dst[o:], src[i:])
			o, i = o+n, i+3*n
		}
		shrunk, stop := i-o, min(i+stretch, len(src))
		o, i = e.decodeMixed(dst, src, o, i, stop)
		literal = i-o == shrunk // the stretch had no escape
		if i >= stop {
			continue
		}

		// This is the word that decodeMixed stopped at.
		for stop = min(i+8, len(src)); i < stop; o, i = o+1, i+1 {
			if o == len(dst) {
				return o, i
			}
			c := src[i]
			if e.PlusAsSpace && c == '+' {
				c = ' '
			}
			if c == '%' {
				v, ok := escape.At(src, i)
				if !ok && !e.Lenient {
					return o, i
				}
				if ok && (e.Preserve == nil || bit(e.Preserve, v)&1 == 0) {
					c, i = v, i+2
				}
			}
			dst[o] = c
		}
	}
	return o, i
}

// copyLiteral decodes part of the text before the first '%', and returns the length of that part.
func (e *Encoding) copyLiteral(dst, src []byte) int {
	src = src[:min(len(src), len(dst))]
	if n := bytes.IndexByte(src, '%'); n >= 0 {
		src = src[:n]
	}
	dst = dst[:copy(dst, src)]
	if e.PlusAsSpace && bytes.IndexByte(dst, '+') >= 0 {
		unplus(dst)
	}
	return len(dst)
}
