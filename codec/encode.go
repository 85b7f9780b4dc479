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
		if e.isShortAndClean(s) {
			return s
		}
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

// NeedsEncoding reports whether encoding would change src. It does not allocate.
func (e *Encoding) NeedsEncoding(src []byte) bool {
	s := stringOf(src)
	// The first byte that is not bare changes, unless it may be the '%' of an escape that stays.
	rest := s[e.Bare().Span(s):]
	if rest != "" && (!e.t.Unrolled.KeepValid || !e.isUnchanged(rest, e.measure(rest))) {
		return true
	}
	return e.t.UTF8 == UTF8Replace && !e.isBareUTF8(s)
}

// isUnchanged reports whether s is its own encoding, given the size of that. Only a space that becomes '+'
// changes without growing.
func (e *Encoding) isUnchanged(s string, size int) bool {
	return size == len(s) && (!e.t.Unrolled.SpaceAsPlus || count(s, " ") == 0)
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
	if e.isUnchanged(s, size) {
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
	if n := len(dst) + len(s); isTiny(s) && n <= cap(dst) {
		unchanged := e.t.portable().CopyTinyBare(dst[len(dst):n], s)
		if unchanged && (e.t.UTF8 != UTF8Replace || e.leavesOnlyASCIIBare()) {
			return dst[:n]
		}
	}
	if e.t.UTF8 == UTF8Replace {
		return e.appendRepaired(dst, s)
	}
	return e.encodePieces(dst, s)
}

func (e *Encoding) appendRepaired(dst []byte, s string) []byte {
	if e.isShortAndClean(s) {
		return append(dst, s...)
	}
	return e.encodePieces(dst, repaired(s))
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
