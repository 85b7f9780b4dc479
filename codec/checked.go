package codec

import (
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
)

// The modes Reject and UTF8 are passes of the kernels around decoding. Only
// when one finds trouble does firstFault read the input a byte at a time.

func (e *Encoding) isChecked() bool { return e.t.Reject != nil || e.t.UTF8 != UTF8Any }

func (e *Encoding) decodeChecked(s string) (string, error) {
	if e.t.Reject != nil && e.mayReject(s) {
		if err := e.firstFault(s); err != nil {
			return "", err
		}
	}
	out, err := e.decodeAnew(s)
	switch {
	case e.t.UTF8 == UTF8Replace:
		return repaired(out), err
	case e.t.UTF8 == UTF8Reject && (err != nil || !isUTF8(out)):
		return "", e.firstFault(s)
	}
	return out, err
}

func (e *Encoding) appendChecked(dst []byte, s string) ([]byte, error) {
	// In place, a fault must be located before decoding overwrites it.
	inPlace := isInPlace(dst, s)
	if e.t.Reject != nil && e.mayReject(s) || inPlace && e.t.UTF8 == UTF8Reject && !e.decodesToUTF8(s) {
		if err := e.firstFault(s); err != nil {
			return dst, err
		}
	}
	out, err := e.decodePieces(dst, s)
	text := stringOf(out[len(dst):])
	switch {
	case e.t.UTF8 == UTF8Any, err == nil && isUTF8(text):
		return out, err
	case e.t.UTF8 == UTF8Reject:
		return dst, e.firstFault(s)
	case err != nil:
		return dst, err
	case inPlace:
		dst = dst[: len(dst) : len(dst)+len(s)]
	}
	return append(dst, repaired(text)...), nil
}

// mayReject is false only if s holds no rejected byte. It has a rejected escape
// if preserving those makes its result longer.
func (e *Encoding) mayReject(s string) bool {
	r := e.t.Reject
	probe := TablesV1{Unrolled: UnrolledV1{Lenient: true}}
	all, _ := measureDecoded(&probe, s)
	probe.Unrolled.Preserve, probe.PreserveRows = &r.Escaped, r.EscapedRows
	others := all
	if all < len(s) {
		others, _ = measureDecoded(&probe, s)
	}
	return others != all || SetV1(r.Literal).Index(s) >= 0
}

func (e *Encoding) decodesToUTF8(s string) bool {
	const piece = 1024
	var buf [piece]byte
	for k := 0; s != ""; s = s[k:] {
		if k = len(s); k > piece {
			k = escape.WholeEscapedRunes(s[:piece])
		}
		if n, _ := decode(&e.t, buf[:0], s[:k]); n < 0 || !validUTF8(stringOf(buf[:n])) {
			return false
		}
	}
	return true
}

// firstFault returns the first fault that reading s from the left meets, or nil.
func (e *Encoding) firstFault(s string) error {
	opts := e.Options()
	var literals Set
	if e.t.Reject != nil {
		literals = SetV1(e.t.Reject.Literal)
	}
	char, lead := make([]byte, 0, utf8.UTFMax), 0
	for i := 0; i < len(s); {
		b, size := escape.Next(s, i)
		switch {
		case size == 1 && b == '%' && !opts.Lenient:
			return malformedAt(i)
		case opts.Preserve.Contains(b):
			b, size = s[i], 1
		}
		if size == 1 && literals.Contains(b) || size > 1 && opts.Reject.Contains(b) {
			return NewError(ErrRejected, int64(i))
		}
		if i += size; opts.UTF8 != UTF8Reject {
			continue
		}
		if char = append(char, b); utf8.FullRune(char) {
			if !utf8.Valid(char) {
				break
			}
			char, lead = char[:0], i
		}
	}
	if len(char) > 0 {
		return NewError(ErrInvalidUTF8, int64(lead))
	}
	return nil
}

func isUTF8(s string) bool {
	for len(s) > maxPiece {
		k := escape.WholeRunes(s[:maxPiece])
		if !validUTF8(s[:k]) {
			return false
		}
		s = s[k:]
	}
	return validUTF8(s)
}

// repaired has U+FFFD for each maximal ill-formed subpart (Unicode §3.9).
func repaired(s string) string {
	if isUTF8(s) {
		return s
	}
	out := make([]byte, 0, len(s)+utf8.UTFMax)
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		for r == utf8.RuneError && size < len(s) && !utf8.FullRuneInString(s[:size+1]) {
			size++
		}
		out, s = utf8.AppendRune(out, r), s[size:]
	}
	return stringOf(out)
}
