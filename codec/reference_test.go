package codec_test

import (
	"fmt"
	"strconv"

	"github.com/percent/percent/codec"
)

// A reference is the codec written to be obviously right.
type reference struct {
	bare codec.Set
	codec.Options
}

func (r reference) encode(src []byte) (out []byte) {
	for i, c := range src {
		_, valid := escapeAt(src, i)
		switch {
		case r.bare.Contains(c), valid && r.Percent == codec.PercentKeepValid:
			out = append(out, c)
		case c == ' ' && r.SpaceAsPlus:
			out = append(out, '+')
		case r.LowerHex:
			out = fmt.Appendf(out, "%%%02x", c)
		default:
			out = fmt.Appendf(out, "%%%02X", c)
		}
	}
	return out
}

// decode gives what precedes a malformed escape and its offset, or all and -1.
func (r reference) decode(src []byte) (out []byte, fault int) {
	for i := 0; i < len(src); i++ {
		switch v, valid := escapeAt(src, i); {
		case valid && !r.Preserve.Contains(v):
			out, i = append(out, v), i+2
		case src[i] == '%' && !valid && !r.Lenient:
			return out, i
		case src[i] == '+' && (r.PlusAsSpace || r.SpaceAsPlus):
			out = append(out, ' ')
		default:
			out = append(out, src[i])
		}
	}
	return out, -1
}

func escapeAt(src []byte, i int) (byte, bool) {
	if src[i] != '%' || i+3 > len(src) {
		return 0, false
	}
	v, err := strconv.ParseUint(string(src[i+1:i+3]), 16, 8)
	return byte(v), err == nil
}
