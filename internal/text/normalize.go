package text

import "github.com/percent/percent/codec"

// Normalize decodes the escapes of unreserved bytes and writes the others in
// upper case (RFC 3986 §6.2.2.1 and §6.2.2.2).
func Normalize(unreserved codec.Set, s string) (string, error) {
	out := make([]byte, 0, 64)
	for i := 0; i < len(s); i++ {
		if s[i] != '%' {
			out = append(out, s[i])
			continue
		}
		switch b, ok := escapeAt(s, i); {
		case !ok:
			return "", malformedAt(i)
		case unreserved.Contains(b):
			out = append(out, b)
		default:
			out = appendHex(append(out, '%'), b)
		}
		i += 2
	}
	return result(s, out), nil
}
