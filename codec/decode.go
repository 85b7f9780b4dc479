package codec

import (
	"strings"
	"unsafe"

	"github.com/percent/percent/codec/internal/portable"
	"github.com/percent/percent/internal/escape"
)

// Decode returns s decoded, which need not be UTF-8 unless a mode says so. It
// returns s itself if nothing changes, and otherwise allocates once. Any error
// is an [*Error].
func (e *Encoding) Decode(s string) (string, error) {
	switch {
	case s == "":
		return s, nil
	case e.isChecked():
		return e.decodeChecked(s)
	case isTiny(s) && portable.IsTinyLiteral(s):
		return s, nil
	}
	return e.decodeAnew(s)
}

func (e *Encoding) decodeAnew(s string) (string, error) {
	// Up to this length it is quicker to convert on the stack and copy than to measure first.
	const short = 224
	if len(s) > short {
		return e.decodeLong(s)
	}
	var buf [short + vectorSlack]byte
	n, fault := decode(&e.t, buf[:0], s)
	switch {
	case fault >= 0:
		return "", malformedAt(fault)
	case n == len(s) && (!e.t.Unrolled.PlusAsSpace || string(buf[:n]) == s):
		return s, nil
	}
	return string(buf[:n]), nil
}

func (e *Encoding) decodeLong(s string) (string, error) {
	// Where every '%' is an escape or an error, counting them gives the size.
	size := len(s) - 2*count(s, "%")
	if u := &e.t.Unrolled; size < len(s) && (u.Lenient || u.Preserve != nil) {
		var fault int
		size, fault = measureDecoded(&e.t, s)
		if fault >= 0 {
			return "", malformedAt(fault)
		}
	}
	if size == len(s) && (!e.t.Unrolled.PlusAsSpace || count(s, "+") == 0) {
		return s, nil
	}
	dst, err := e.decodePieces(make([]byte, 0, max(size, 0)), s)
	return stringOf(dst), err
}

// AppendDecode appends src, decoded, to dst, and allocates only if that does
// not fit. On an error, an [*Error], it returns dst at its old length.
//
// It may use dst's spare capacity as scratch space, which src must not
// overlap, with one exception: AppendDecode(b[:0], b) decodes in place and
// writes nothing past len(b). After an error b holds nothing useful.
func (e *Encoding) AppendDecode(dst, src []byte) ([]byte, error) {
	return e.AppendDecodeString(dst, stringOf(src))
}

// AppendDecodeString is [Encoding.AppendDecode] for a string.
func (e *Encoding) AppendDecodeString(dst []byte, s string) ([]byte, error) {
	if e.isChecked() {
		return e.appendChecked(dst, s)
	}
	if isOnePiece(s) {
		n, fault := decode(&e.t, dst, s)
		switch {
		case n >= 0:
			return dst[:n], nil
		case fault >= 0: // in place, s is no longer there to be read again
			return dst, malformedAt(fault)
		}
	} else if n := len(dst) + len(s); isTiny(s) && n <= cap(dst) {
		unchanged := portable.CopyTinyLiteral(dst[len(dst):n], s)
		if unchanged {
			return dst[:n], nil
		}
	}
	return e.decodePieces(dst, s)
}

func (e *Encoding) decodePieces(dst []byte, s string) ([]byte, error) {
	out := dst
	for at := 0; at < len(s); {
		k, room := escape.Piece(s[at:], maxPiece), out
		if isInPlace(dst, s) { // the next piece is not scratch space
			room = out[: len(out) : len(dst)+at+k]
		}
		n, fault := decode(&e.t, room, s[at:at+k])
		switch {
		case n >= 0:
			out = out[:n]
			at += k
		case fault >= 0:
			return dst, malformedAt(at + fault)
		default:
			out = enlarge(out, len(s)-at)
		}
	}
	return out, nil
}

func isInPlace(dst []byte, s string) bool {
	return cap(dst)-len(dst) >= max(1, len(s)) && unsafe.SliceData(dst[len(dst):]) == unsafe.StringData(s)
}

// measureDecoded returns the decoded length of s, and the offset of a malformed escape or -1.
func measureDecoded(t *TablesV1, s string) (size, fault int) {
	for at := 0; at < len(s); {
		k := escape.Piece(s[at:], maxPiece)
		n, fault := decodedLen(t, s[at:at+k])
		if fault >= 0 {
			return 0, at + fault
		}
		size += n
		at += k
	}
	return size, -1
}

// count is like strings.Count for one byte. strings.Count is assembly too, so it is given one piece at a time.
func count(s, char string) (n int) {
	for ; len(s) > maxPiece; s = s[maxPiece:] {
		n += countPiece(s[:maxPiece], char)
	}
	return n + countPiece(s, char)
}

// countPiece counts within one piece. It searches for the first match before it counts, because searching
// is faster.
func countPiece(s, char string) int {
	if i := strings.IndexByte(s, char[0]); i >= 0 {
		return strings.Count(s[i:], char)
	}
	return 0
}
