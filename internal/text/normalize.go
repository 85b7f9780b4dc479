package text

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
)

// Normalize decodes the escapes of unreserved bytes, where that keeps the
// meaning, and writes the others in upper case (RFC 3986 §6.2.2.1 and §6.2.2.2).
func Normalize(unreserved codec.Set, s string, at Piece) (string, error) {
	meaning := guard{Piece: at}
	out := make([]byte, 0, onStack)
	done := 0 // s[:done] is in out, and the rest is so far unchanged
	for i := nextPercent(s, 0); i < len(s); i = nextPercent(s, i+escape.Len) {
		b, isEscape := escape.At(s, i)
		if !isEscape {
			return "", malformedAt(i)
		}
		decodes := unreserved.Contains(b) && !meaning.keeps(s, i)
		isUpper := s[i+1] < 'a' && s[i+2] < 'a'
		if !decodes && isUpper {
			continue
		}
		out = appendRun(room(out, len(s)), s[done:i])
		if decodes {
			out = append(out, b)
		} else {
			out = escape.Append(out, b)
		}
		done = i + escape.Len
	}
	if done == 0 {
		return s, nil
	}
	return string(appendRun(out, s[done:])), nil
}
