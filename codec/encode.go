package codec

import (
	"github.com/percent/percent/internal/escape"
)

// Encode returns s encoded. It returns s itself if nothing changes, and
// otherwise allocates once.
func (e *Encoding) Encode(s string) string {
	switch {
	case s == "":
		return s
	case e.t.UTF8 == UTF8Replace:
		s = repaired(s)
	case isTiny(s):
		if e.t.portable().IsTinyBare(s) {
			return s
		}
	case isShortAndBare(&e.t, s):
		return s
	}
	return e.encodeAnew(s)
}

func (e *Encoding) encodeAnew(s string) string {
	// Up to this length it is quicker to convert on the stack and copy than to measure first.
	const short = 64
	if len(s) <= short {
		var buf [short*escape.Len + vectorSlack]byte
		n := encode(&e.t, buf[:0], s)
		if n == len(s) && (!e.t.Unrolled.SpaceAsPlus || string(buf[:n]) == s) {
			return s
		}
		return string(buf[:n])
	}
	size := e.measure(s)
	if size == len(s) && (!e.t.Unrolled.SpaceAsPlus || count(s, " ") == 0) {
		return s
	}
	return stringOf(e.encodePieces(make([]byte, 0, size), s))
}

// AppendEncode appends src, encoded, to dst, and allocates only if that does
// not fit. It may use dst's spare capacity as scratch space, which src must
// not overlap.
func (e *Encoding) AppendEncode(dst, src []byte) []byte {
	return e.AppendEncodeString(dst, stringOf(src))
}

// AppendEncodeString is [Encoding.AppendEncode] for a string.
func (e *Encoding) AppendEncodeString(dst []byte, s string) []byte {
	// On a short string, even the cost of a loop around the call is measurable.
	if isOnePiece(s) && e.t.UTF8 != UTF8Replace {
		if n := encode(&e.t, dst, s); n >= 0 {
			return dst[:n]
		}
		return e.encodePieces(enlarge(dst, e.measure(s)), s)
	}
	switch n := len(dst) + len(s); {
	case e.t.UTF8 == UTF8Replace:
		s = repaired(s)
	case isTiny(s) && n <= cap(dst):
		unchanged := e.t.portable().CopyTinyBare(dst[len(dst):n], s)
		if unchanged {
			return dst[:n]
		}
	}
	return e.encodePieces(dst, s)
}

func (e *Encoding) encodePieces(dst []byte, s string) []byte {
	for s != "" {
		k := escape.Piece(s, maxPiece)
		if n := encode(&e.t, dst, s[:k]); n >= 0 {
			dst, s = dst[:n], s[k:]
		} else {
			dst = enlarge(dst, e.measure(s))
		}
	}
	return dst
}

// measure returns the length of the encoding of s.
func (e *Encoding) measure(s string) (size int) {
	for s != "" {
		k := escape.Piece(s, maxPiece)
		size += encodedLen(&e.t, s[:k])
		s = s[k:]
	}
	return size
}
