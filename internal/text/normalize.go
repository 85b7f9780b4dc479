package text

import (
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
)

// Normalize decodes the escapes of unreserved bytes and writes the others in
// upper case (RFC 3986 §6.2.2.1 and §6.2.2.2).
func Normalize(unreserved codec.Set, s string) (string, error) {
	out := make([]byte, 0, 256)
	done := 0 // what stands from here on is as yet unchanged
	for i := nextPercent(s, 0); i < len(s); i = nextPercent(s, i+escape.Len) {
		b, ok := escape.At(s, i)
		if !ok {
			return "", malformedAt(i)
		}
		decodes := unreserved.Contains(b)
		if !decodes && s[i+1] < 'a' && s[i+2] < 'a' {
			continue
		}
		if out = appendRun(room(out, len(s)), s[done:i]); decodes {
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

// nextPercent returns the offset of the first '%' from s[i] on, or len(s).
func nextPercent(s string, i int) int {
	if i < len(s) && s[i] != '%' {
		return findPercent(s, i)
	}
	return i
}

func findPercent(s string, i int) int {
	if n := strings.IndexByte(s[i:], '%'); n >= 0 {
		return i + n
	}
	return len(s)
}

// appendRun makes no call for the empty run between two escapes.
func appendRun(out []byte, run string) []byte {
	if run == "" {
		return out
	}
	return append(out, run...)
}

// room returns b, or else a new slice if b is empty and cannot hold n bytes.
func room(b []byte, n int) []byte {
	if len(b) == 0 && cap(b) < n {
		return make([]byte, 0, n)
	}
	return b
}
