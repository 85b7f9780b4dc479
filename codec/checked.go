package codec

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
)

// The modes Reject and UTF8 are extra passes of the kernels, before or after decoding. Only when a pass
// finds an error does firstFault read that part of the input a byte at a time.

func (e *Encoding) isChecked() bool { return e.t.Reject != nil || e.t.UTF8 != UTF8Any }

// isShortAndClean is a quick test that is true only if no mode changes or refuses s, in either direction. It
// saves the extra passes on a short value. Among bare bytes, only a '%' can mean anything to decoding.
func (e *Encoding) isShortAndClean(s string) bool {
	var isBare bool
	if isTiny(s) {
		isBare = e.t.portable().IsTinyBare(s)
	} else {
		isBare = s != "" && isShortAndBare(&e.t, s)
	}
	const percentBit = 1 << '%'
	return isBare && e.isBareUTF8(s) && (e.t.Bare[0]&percentBit == 0 || strings.IndexByte(s, '%') < 0)
}

// isBareUTF8 reports whether s, of which e escapes no byte, is UTF-8. Most encodings leave only ASCII bare,
// and so need not look.
func (e *Encoding) isBareUTF8(s string) bool { return e.leavesOnlyASCIIBare() || ValidUTF8(s) }

func (e *Encoding) leavesOnlyASCIIBare() bool { return e.t.Bare[2]|e.t.Bare[3] == 0 }

func (e *Encoding) decodeChecked(s string) (string, error) {
	if e.isShortAndClean(s) {
		return s, nil
	}
	if e.mayReject(s) {
		if err := e.firstFault(s); err != nil {
			return "", err
		}
	}
	out, err := e.decodeAnew(s)
	switch {
	case e.t.UTF8 == UTF8Replace:
		return repaired(out), err
	case e.t.UTF8 == UTF8Reject && (err != nil || !ValidUTF8(out)):
		return "", e.firstFault(s)
	}
	return out, err
}

func (e *Encoding) appendChecked(dst []byte, s string) ([]byte, error) {
	if e.isShortAndClean(s) {
		return append(dst, s...), nil
	}
	// In place, an error must be located before decoding overwrites it.
	inPlace := isInPlace(dst, s)
	if e.mayReject(s) || inPlace && e.t.UTF8 == UTF8Reject && e.validPrefix(s) < len(s) {
		if err := e.firstFault(s); err != nil {
			return dst, err
		}
	}
	out, err := e.decodePieces(dst, s)
	text := stringOf(out[len(dst):])
	switch {
	case e.t.UTF8 == UTF8Any, err == nil && ValidUTF8(text):
		return out, err
	case e.t.UTF8 == UTF8Reject:
		return dst, e.firstFault(s)
	case err != nil:
		return dst, err
	case inPlace: // the repaired text may be longer than s, and must not run past it
		dst = dst[: len(dst) : len(dst)+len(s)]
	}
	return append(dst, repaired(text)...), nil
}

// mayReject is a quick test that is false only if s holds no rejected byte.
func (e *Encoding) mayReject(s string) bool {
	r := e.t.Reject
	if r == nil {
		return false
	}
	literals := setOfBitmap(r.Literal)
	if !e.t.Unrolled.Lenient { // then a '%' starts an escape or is malformed
		literals = literals.Minus(SetOf("%"))
	}
	return literals.Index(s) >= 0 || hasRejectedEscape(r, s)
}

// hasRejectedEscape borrows the kernels' test for preserved escapes, as they have
// none for rejected ones. It measures s decoded twice: in full, and with the
// rejected escapes left as they are. The lengths differ if there is one.
func hasRejectedEscape(r *RejectV1, s string) bool {
	probe := TablesV1{Unrolled: UnrolledV1{Lenient: true}}
	inFull, _ := measureDecoded(&probe, s)
	if inFull == len(s) {
		return false
	}
	probe.Unrolled.Preserve, probe.PreserveRows = &r.Escaped, r.EscapedRows
	sparingRejected, _ := measureDecoded(&probe, s)
	return sparingRejected != inFull
}

// validPrefix returns the length of a prefix of s that decodes without an error, and ends
// between characters. It is all of s, or stops shortly before a place that may be an error.
func (e *Encoding) validPrefix(s string) int {
	if _, malformed := measureDecoded(&e.t, s); malformed >= 0 {
		s = s[:malformed]
	}
	var buf [escape.MaxPiece + vectorSlack]byte
	return escape.ValidPrefix(s, func(piece string) bool {
		n, _ := decode(&e.t, buf[:0], piece)
		return n >= 0 && !e.mayReject(piece) && (e.t.UTF8 != UTF8Reject || ValidUTF8(stringOf(buf[:n])))
	})
}

// firstFault returns the first error in s, reading from the left, or nil.
func (e *Encoding) firstFault(s string) error {
	opts := e.Options()
	var literals Set
	if e.t.Reject != nil {
		literals = setOfBitmap(e.t.Reject.Literal)
	}
	char := make([]byte, 0, utf8.UTFMax) // the bytes of an unfinished character
	lead := e.validPrefix(s)             // where it starts
	for i := lead; i < len(s); {
		b, size := escape.Next(s, i)
		isEscape := size == escape.Len
		switch {
		case !isEscape && b == '%' && !opts.Lenient:
			return malformedAt(i)
		case isEscape && opts.Reject.Contains(b), !isEscape && literals.Contains(b):
			return NewError(ErrRejected, int64(i))
		case isEscape && opts.Preserve.Contains(b):
			b = '%' // it comes out as three bytes of ASCII, for which the first can stand
		}
		i += size
		if opts.UTF8 != UTF8Reject {
			continue
		}
		char = append(char, b)
		if utf8.Valid(char) {
			char, lead = char[:0], i
		} else if utf8.FullRune(char) {
			break
		}
	}
	if len(char) > 0 {
		return NewError(ErrInvalidUTF8, int64(lead))
	}
	return nil
}
