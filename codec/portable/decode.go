package portable

import (
	"bytes"
	"strings"
)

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
		n, read := e.decode(buf[:], buf[:copy(buf[:], piece)], 0, 0)
		if read < len(piece) {
			return "", MalformedError(at + read)
		}
		// The Builder stays empty until something changes.
		if b.Cap() == 0 && string(buf[:n]) != piece {
			b.Grow(at + n + e.decodedLen(s[at+read:]))
			for done := 0; done < at; done += maxScan {
				b.WriteString(s[done:min(done+maxScan, at)])
			}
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
		n, _ := e.decode(buf[:], buf[:k], 0, 0)
		size, s = size+n, s[k:]
	}
	return size
}

// AppendDecode appends src, decoded, to dst, or on an error returns dst as it
// was. It may use dst's spare capacity as scratch space, which src must not
// overlap, except that AppendDecode(b[:0], b) decodes in place.
func (e *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	room := dst[len(dst):cap(dst)]
	if e.copyShort(room, src) {
		return dst[:len(dst)+len(src)], nil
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
	out := dst[:len(dst)+n]
	if read < len(src) && n == len(room) {
		out = Enlarge(out, len(src)-read)
		n, read = e.decode(out[:cap(out)], src, len(out), read)
		out = out[:n]
	}
	if read < len(src) {
		return dst, MalformedError(read)
	}
	return out, nil
}

// longString is the length above which it pays to look for runs.
const longString = 64

// decode goes on from dst[o] and src[i], and returns how far it got in each. It
// stops early at a malformed escape, or when dst is full.
func (e *Encoding) decode(dst, src []byte, o, i int) (int, int) {
	// Between stretches of words it looks for what is quicker done otherwise.
	const stretch = 256
	for literal := true; i < len(src); {
		if len(src)-i > longString {
			if literal {
				n := e.copyLiteral(dst[o:], src[i:])
				if o, i = o+n, i+n; n == maxScan {
					continue
				}
			}
			n := e.decodeRun(dst[o:], src[i:])
			o, i = o+n, i+3*n
		}
		shrunk, stop := i-o, min(i+stretch, len(src))
		o, i = e.decodeMixed(dst, src, o, i, stop)
		if literal = i-o == shrunk; i >= stop {
			continue
		}

		// The one word that decodeMixed would not take.
		for stop = min(i+8, len(src)); i < stop; o, i = o+1, i+1 {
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
	}
	return o, i
}

// copyLiteral decodes some of what comes before the first '%', and returns
// how much.
func (e *Encoding) copyLiteral(dst, src []byte) int {
	src = src[:min(min(len(src), len(dst)), maxScan)]
	if n := bytes.IndexByte(src, '%'); n >= 0 {
		src = src[:n]
	}
	dst = dst[:copy(dst, src)]
	if e.PlusAsSpace && bytes.IndexByte(dst, '+') >= 0 {
		unplus(dst)
	}
	return len(dst)
}
