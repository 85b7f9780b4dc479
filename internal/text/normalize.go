package text

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
)

// Normalize decodes the escapes of unreserved bytes, where that keeps the
// meaning, and writes the others in upper case (RFC 3986 §6.2.2.1 and §6.2.2.2).
func Normalize(unreserved codec.Set, s string, at URLState) (string, error) {
	if first := strings.IndexByte(s, '%'); first >= 0 {
		return normalizeFrom(unreserved, s, first, at)
	}
	return s, nil
}

// normalizeFrom is Normalize for an s whose first '%' is at the offset i.
func normalizeFrom(unreserved codec.Set, s string, i int, at URLState) (string, error) {
	meaning := guard{URLState: at}
	out := make([]byte, 0, onStack)
	done := 0 // s[:done] is in out, and the rest is so far unchanged
	for ; i < len(s); i = nextPercent(s, i) {
		b, isEscape := escape.At(s, i)
		switch {
		case !isEscape:
			return "", MalformedAt(i)
		case unreserved.Contains(b) && !meaning.keeps(s, i):
			out = appendRun(room(out, len(s)), s[done:i])
			out = append(out, b)
		case !isUpper(s, i):
			out = appendRun(room(out, len(s)), s[done:i])
			out, i = appendInUpperCase(escape.Append(out, b), s, i+escape.Len, unreserved)
			done = i
			continue
		default:
			i = skipNormalText(s, i+escape.Len)
			continue
		}
		i += escape.Len
		done = i
	}
	if done == 0 {
		return s, nil
	}
	return string(appendRun(out, s[done:])), nil
}

// appendInUpperCase appends the run of escapes that starts at s[i], up to the first of an unreserved
// byte, and returns the end of that run. It does not test their case, because in text beyond ASCII that
// branch cannot be predicted.
func appendInUpperCase(out []byte, s string, i int, unreserved codec.Set) (_ []byte, end int) {
	for ; ; i += escape.Len {
		b, isEscape := escape.At(s, i)
		if !isEscape || b < utf8.RuneSelf && unreserved.Contains(b) {
			return out, i
		}
		out = escape.Append(out, b)
	}
}

// isUpper reports whether the escape at s[i] has no digit in lower case.
func isUpper(s string, i int) bool { return s[i+1] < 'a' && s[i+2] < 'a' }

// skipNormalText skips the escapes of bytes above 0x7F that are in upper case.
func skipNormalText(s string, i int) int {
	for ; ; i += escape.Len {
		b, isEscape := escape.At(s, i)
		if !isEscape || b < utf8.RuneSelf || !isUpper(s, i) {
			return i
		}
	}
}
