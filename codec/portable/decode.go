package portable

import (
	"bytes"
	"slices"
	"strings"
)

// maxScan bounds one call to the standard library's assembly, which the
// garbage collector cannot interrupt.
const maxScan = 16 << 10

// Decode returns s decoded: s itself if nothing changes. An error has the
// method Offset() int64.
func (e *Encoding) Decode(s string) (string, error) {
	changes := Holds(s, '%')
	if e.PlusAsSpace && !changes {
		changes = Holds(s, '+')
	}
	if !changes {
		return s, nil
	}
	var buf [256]byte
	var b strings.Builder
	for at := 0; at < len(s); {
		piece := s[at : at+Piece(s[at:], len(buf))]
		n, read := e.decode(buf[:], buf[:copy(buf[:], piece)])
		if read < len(piece) {
			return "", MalformedError(at + read)
		}
		// The Builder stays empty until something changes.
		if b.Cap() == 0 && string(buf[:n]) != piece {
			b.Grow(at + n + e.decodedLen(s[at+read:]))
			b.WriteString(s[:at])
		}
		if b.Cap() != 0 {
			b.Write(buf[:n])
		}
		at += read
	}
	if b.Cap() == 0 {
		return s, nil
	}
	return b.String(), nil
}

// decodedLen is exact for any s that decodes.
func (e *Encoding) decodedLen(s string) int {
	size := 0
	for s != "" {
		piece := s[:Piece(s, maxScan)]
		size += e.decodedPieceLen(piece)
		s = s[len(piece):]
	}
	return size
}

func (e *Encoding) decodedPieceLen(s string) int {
	if e.Lenient {
		return e.decodeToCount(s)
	}
	if e.Preserve != nil {
		return e.decodeToCount(s)
	}
	return max(0, len(s)-2*strings.Count(s, "%"))
}

func (e *Encoding) decodeToCount(s string) int {
	var buf [1024]byte
	size := 0
	for s != "" {
		k := copy(buf[:Piece(s, len(buf))], s)
		n, _ := e.decode(buf[:], buf[:k])
		size, s = size+n, s[k:]
	}
	return size
}

// Holds is strings.IndexByte(s, c) >= 0, a bounded piece at a time.
func Holds(s string, c byte) bool {
	if len(s) > maxScan {
		return Holds(s[:len(s)/2], c) || Holds(s[len(s)/2:], c)
	}
	return strings.IndexByte(s, c) >= 0
}

// AppendDecode appends src, decoded, to dst, or on an error returns dst as it
// was. It may use dst's spare capacity as scratch space, which src must not
// overlap, except that AppendDecode(b[:0], b) decodes in place.
func (e *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	out, at := dst, 0
	for {
		n, read := e.decode(out[len(out):cap(out)], src[at:])
		out, at = out[:len(out)+n], at+read
		if at == len(src) {
			return out, nil
		}
		if len(out) < cap(out) {
			return dst, MalformedError(at)
		}
		out = slices.Grow(out, len(src)-at)
	}
}

// decode returns the numbers of bytes it wrote and read. It stops early at a
// malformed escape, or when dst is full.
func (e *Encoding) decode(dst, src []byte) (o, i int) {
	for {
		n := e.copyLiteral(dst[o:], src[i:])
		if o, i = o+n, i+n; i == len(src) {
			return o, i
		}
		n, read := e.decodeWords(dst[o:], src[i:])
		o, i = o+n, i+read

		// What the words left: the tail, or a malformed or preserved escape.
		for stop := min(i+9, len(src)); i < stop; o, i = o+1, i+1 {
			if o == len(dst) {
				return o, i
			}
			c := src[i]
			if e.PlusAsSpace && c == '+' {
				c = ' '
			}
			if c == '%' {
				v, ok := byte(0), false
				if i+2 < len(src) {
					v, ok = Unhex(src[i+1], src[i+2])
				}
				if !ok && !e.Lenient {
					return o, i
				}
				if e.Preserve != nil && Set(*e.Preserve).Contains(v) {
					ok = false
				}
				if ok {
					c, i = v, i+2
				}
			}
			dst[o] = c
		}
		if i == len(src) {
			return o, i
		}
	}
}

// copyLiteral decodes some of what comes before the first '%', and returns
// how much.
func (e *Encoding) copyLiteral(dst, src []byte) int {
	src = src[:min(len(src), len(dst), maxScan)]
	if n := bytes.IndexByte(src, '%'); n >= 0 {
		src = src[:n]
	}
	dst = dst[:copy(dst, src)]
	if e.PlusAsSpace && bytes.IndexByte(dst, '+') >= 0 {
		unplus(dst)
	}
	return len(dst)
}
