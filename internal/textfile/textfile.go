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

// ErrEncoding is text that is not in the encoding that its byte-order mark names.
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
	if markOf(data).bytes == "" {
		return data, nil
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

// SavedLike returns text with the encoding and the byte-order mark of a file that [Read] has accepted.
func SavedLike(saved []byte, text string) []byte {
	m := markOf(saved)
	if m.utf16 == nil {
		return []byte(m.bytes + text)
	}
	out, _ := binary.Append([]byte(m.bytes), m.utf16, utf16.Encode([]rune(text))) // which takes any []uint16
	return out
}

// markOf returns the mark that data starts with. It is the zero mark if there is none.
func markOf(data []byte) mark {
	for _, m := range marks {
		if bytes.HasPrefix(data, []byte(m.bytes)) {
			return m
		}
	}
	return mark{}
}

// WithLF turns each CRLF into LF.
func WithLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// WithoutCR turns each CRLF and each lone CR into LF, for the formats in which both end a line.
func WithoutCR(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// A mark is a byte-order mark, and what it says.
type mark struct {
	bytes   string
	isUTF32 bool
	utf16   binary.ByteOrder // nil for UTF-8
}

// UTF-32's come first, because one of them starts with one of UTF-16's.
var marks = []mark{
	{bytes: "\xff\xfe\x00\x00", isUTF32: true},
	{bytes: "\x00\x00\xfe\xff", isUTF32: true},
	{bytes: "\xff\xfe", utf16: binary.LittleEndian},
	{bytes: "\xfe\xff", utf16: binary.BigEndian},
	{bytes: "\ufeff"},
}

// NewReader returns r as UTF-8 without a mark. It waits only for bytes that
// could be part of one, so that a short typed line is answered.
func NewReader(r *bufio.Reader) (*bufio.Reader, error) {
	for _, m := range marks {
		start, err := peekWhile(r, m.bytes)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case start == "": // a terminal would wait again after its end of input
			return bufio.NewReader(strings.NewReader("")), nil
		case start != m.bytes:
			continue
		case m.isUTF32:
			return nil, fmt.Errorf("UTF-32: %w", ErrEncoding)
		case m.utf16 == nil:
			_, err = r.Discard(len(start))
			return r, err
		}
		checked := transform.NewReader(r, wellFormed{order: m.utf16})
		decoder := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder()
		return bufio.NewReaderSize(transform.NewReader(checked, decoder), r.Size()), nil
	}
	return r, nil
}

// peekWhile peeks at one more byte at a time, for as long as the bytes so far are a prefix of want.
func peekWhile(r *bufio.Reader, want string) (string, error) {
	var start []byte
	var err error
	for err == nil && len(start) < len(want) && strings.HasPrefix(want, string(start)) {
		start, err = r.Peek(len(start) + 1)
	}
	return string(start), err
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
		n += 2
		if n <= len(src) && utf16.IsSurrogate(unit(nSrc)) {
			n += 2
		}
		switch {
		case n > len(src) && !atEOF:
			return nSrc, nSrc, transform.ErrShortSrc
		case nSrc+1 == len(src):
			return nSrc, nSrc, fmt.Errorf("UTF-16 with an odd last byte: fix it, or %w", ErrEncoding)
		case n > len(src) || n == nSrc+4 && utf16.DecodeRune(unit(nSrc), unit(nSrc+2)) == utf8.RuneError:
			return nSrc, nSrc, fmt.Errorf("UTF-16 with the lone surrogate %U: fix it, or %w", unit(nSrc), ErrEncoding)
		case n > len(dst):
			return nSrc, nSrc, transform.ErrShortDst
		}
		copy(dst[nSrc:], src[nSrc:n])
	}
	return nSrc, nSrc, nil
}
