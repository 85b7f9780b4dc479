// Package textfile reads text as people save it: with a byte-order mark, or as
// UTF-16 with one. The caller picks the rule for line ends, for formats differ.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is text that has a byte-order mark and cannot be read by it.
var ErrEncoding = errors.New("save it as UTF-8")

// Read returns all of r as [NewReader] gives it. It refuses more than limit
// bytes, a whole number of MiB. Its messages start with subject.
func Read(subject string, r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", subject, limit>>20)
	}
	text, err := NewReader(bufio.NewReader(bytes.NewReader(data)))
	if err == nil {
		data, err = io.ReadAll(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is %w", subject, err)
	}
	return data, nil
}

// WithLF turns each CRLF into LF.
func WithLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// WithoutCR is for the formats in which a lone CR also ends a line.
func WithoutCR(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

var marks = []struct {
	bytes string
	order binary.ByteOrder // of UTF-16
}{{bytes: "\xff\xfe\x00\x00"}, {bytes: "\x00\x00\xfe\xff"}, {"\xff\xfe", binary.LittleEndian}, {"\xfe\xff", binary.BigEndian}, {bytes: "\ufeff"}}

// NewReader returns r as UTF-8 without a mark. It waits only for bytes that
// could be part of one, so that a short typed line is answered.
func NewReader(r *bufio.Reader) (*bufio.Reader, error) {
	for _, mark := range marks {
		var start []byte
		var err error
		for err == nil && len(start) < len(mark.bytes) && strings.HasPrefix(mark.bytes, string(start)) {
			start, err = r.Peek(len(start) + 1)
		}
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case len(start) == 0: // a terminal would wait again after its end of input
			return bufio.NewReader(strings.NewReader("")), nil
		case string(start) != mark.bytes:
		case len(start) == 4:
			return nil, fmt.Errorf("UTF-32: %w", ErrEncoding)
		case mark.order == nil:
			_, err = r.Discard(len(start))
			return r, err
		default:
			decoder := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder()
			return bufio.NewReaderSize(transform.NewReader(transform.NewReader(r, wellFormed{order: mark.order}), decoder), r.Size()), nil
		}
	}
	return r, nil
}

// wellFormed passes UTF-16 on, and stops at what the decoder would silently
// turn into U+FFFD.
type wellFormed struct {
	transform.NopResetter
	order binary.ByteOrder
}

func (w wellFormed) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	unit := func(i int) rune { return rune(w.order.Uint16(src[i:])) }
	for n := 0; n < len(src); nSrc = n {
		if n += 2; n <= len(src) && utf16.IsSurrogate(unit(nSrc)) {
			n += 2
		}
		switch {
		case n > len(src) && !atEOF:
			return nSrc, nSrc, transform.ErrShortSrc
		case nSrc+1 == len(src):
			return nSrc, nSrc, fmt.Errorf("UTF-16 with an odd last byte: mend it, or %w", ErrEncoding)
		case n > len(src) || n == nSrc+4 && utf16.DecodeRune(unit(nSrc), unit(nSrc+2)) == utf8.RuneError:
			return nSrc, nSrc, fmt.Errorf("UTF-16 with the lone surrogate %U: mend it, or %w", unit(nSrc), ErrEncoding)
		case n > len(dst):
			return nSrc, nSrc, transform.ErrShortDst
		}
		copy(dst[nSrc:], src[nSrc:n])
	}
	return nSrc, nSrc, nil
}
