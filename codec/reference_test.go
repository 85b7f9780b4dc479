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
	if r.UTF8 == codec.UTF8Replace {
		src = replaced(src)
	}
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

// An error is zero if there is none.
type fault struct {
	cause  error
	offset int
}

// decode returns the result, or the first error and as much as decodes before it.
func (r reference) decode(src []byte) (out []byte, first fault) {
	var from []int // where each byte of out stands in src
	for i := 0; i < len(src) && first.cause == nil; i++ {
		at, c, escaped := i, src[i], false
		switch v, valid := escapeAt(src, i); {
		case valid && r.Preserve.Contains(v):
			out, from, i = append(out, src[i:i+3]...), append(from, i, i+1, i+2), i+2
			continue
		case valid:
			c, escaped, i = v, true, i+2
		case c == '%' && !valid && !r.Lenient:
			first = fault{codec.ErrMalformed, at}
			continue
		case c == '+' && (r.PlusAsSpace || r.SpaceAsPlus):
			c, escaped = ' ', true
		}
		if r.Reject.Contains(c) && (escaped || !r.bare.Contains(c)) {
			first = fault{codec.ErrRejected, at}
			continue
		}
		out, from = append(out, c), append(from, at)
	}
	for at := 0; at < len(out) && r.UTF8 == codec.UTF8Reject; {
		size, need := character(out[at:])
		cutShortByFault := need > 0 && at+size == len(out) && first.cause != nil
		if need != 0 && !cutShortByFault {
			first = fault{codec.ErrInvalidUTF8, from[at]}
			break
		}
		at += size
	}
	switch {
	case first.cause != nil:
		out, _ = r.decode(src[:first.offset])
	case r.UTF8 == codec.UTF8Replace:
		out = replaced(out)
	}
	return out, first
}

// character is the UTF-8 decoder of the WHATWG Encoding Standard (§8.1.1), for
// one character. It has need more bytes than the size that it could read.
func character(b []byte) (size, need int) {
	lower, upper := byte(0x80), byte(0xBF)
	switch c := b[0]; {
	case c < 0x80:
	case c < 0xC2 || c > 0xF4:
		return 1, -1
	case c < 0xE0:
		need = 1
	case c < 0xF0:
		need = 2
	default:
		need = 3
	}
	switch b[0] {
	case 0xE0:
		lower = 0xA0
	case 0xED:
		upper = 0x9F
	case 0xF0:
		lower = 0x90
	case 0xF4:
		upper = 0x8F
	}
	for size = 1; need > 0 && size < len(b) && lower <= b[size] && b[size] <= upper; size++ {
		need, lower, upper = need-1, 0x80, 0xBF
	}
	return size, need
}

func replaced(b []byte) (out []byte) {
	for len(b) > 0 {
		size, need := character(b)
		if need == 0 {
			out = append(out, b[:size]...)
		} else {
			out = append(out, "\ufffd"...)
		}
		b = b[size:]
	}
	return out
}

func escapeAt(src []byte, i int) (byte, bool) {
	if src[i] != '%' || i+3 > len(src) {
		return 0, false
	}
	v, err := strconv.ParseUint(string(src[i+1:i+3]), 16, 8)
	return byte(v), err == nil
}
