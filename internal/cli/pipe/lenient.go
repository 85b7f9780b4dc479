package pipe

import (
	"errors"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/spec"
)

// keepingEscapes returns an encoding like enc that leaves the escapes of the kept bytes as they are written.
func keepingEscapes(enc *codec.Encoding, kept codec.Set) (*codec.Encoding, error) {
	e := spec.Entry{Members: enc.Bare().Union(kept), Options: enc.Options()} // a preserved byte must be bare
	e.Options.Preserve = e.Options.Preserve.Union(kept)
	e.Options.Reject = e.Options.Reject.Minus(kept)
	return e.Codec()
}

// forgiving returns a converter that copies each character which c cannot decode.
// firstCharacter gives the length of the character that escaped text starts with.
func (c Converter) forgiving(firstCharacter func(src []byte) int) Converter {
	// After an error the text is decoded a window at a time, so that many errors take linear time.
	const window = 64
	decode := c.convert
	c.convert = func(dst, src []byte) ([]byte, error) {
		for n := len(src); len(src) > 0; {
			out, err := decode(dst, src[:n])
			var fault *codec.Error
			switch {
			case err == nil:
				dst = out
			case !errors.As(err, &fault):
				return dst, err
			case fault.Offset() > 0: // what stands before the error comes first
				n = int(fault.Offset())
				continue
			default:
				n = firstCharacter(src)
				dst = append(dst, src[:n]...)
			}
			src = src[n:]
			n = len(src)
			if n > window {
				n = c.whole(src[:window])
			}
		}
		return dst, nil
	}
	return c
}

func firstOfUTF8(src []byte) int { return escape.ReadChar(src, 0).End }
