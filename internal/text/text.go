// Package text holds the conversions that work on text rather than on bytes.
package text

import (
	"errors"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/percent/percent/codec"
)

// FirstInvalid returns the offset of the first bytes that are not UTF-8, or -1.
func FirstInvalid(s string) int {
	if codec.ValidUTF8(s) {
		return -1
	}
	for i := 0; ; {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}

// WithUTF8 returns an encoding like enc, with another UTF-8 mode.
func WithUTF8(enc *codec.Encoding, mode codec.UTF8Mode) *codec.Encoding {
	opts := enc.Options()
	opts.UTF8 = mode
	variant, _ := codec.New(enc.Bare(), opts) // the mode suits any encoding
	return variant
}

// Moved returns err with its offset increased by the given amount. That turns the offset of a
// [codec.Error] in a part of the input into its offset in the whole.
func Moved(err error, by int) error {
	var fault *codec.Error
	if !errors.As(err, &fault) {
		return err
	}
	return codec.NewError(fault.Unwrap(), fault.Offset()+int64(by))
}

// BeforeError returns the part of s before the error that decoding it gave, or s if err is nil.
func BeforeError(s string, err error) string {
	if located, ok := err.(*codec.Error); ok { //nolint:errorlint // the codec does not wrap it, and As is slow
		return s[:located.Offset()]
	}
	return s
}

// InvalidAt returns the error for bytes at offset i that are not UTF-8.
func InvalidAt(i int) error { return codec.NewError(codec.ErrInvalidUTF8, int64(i)) }

// MalformedAt returns the error for a malformed escape at offset i.
func MalformedAt(i int) error { return codec.NewError(codec.ErrMalformed, int64(i)) }

// nextPercent returns the offset of the first '%' from s[i] on, or len(s).
func nextPercent(s string, i int) int {
	if i < len(s) && s[i] == '%' { // escapes often come in a row
		return i
	}
	if n := strings.IndexByte(s[i:], '%'); n >= 0 {
		return i + n
	}
	return len(s)
}

// View returns b as a string without copying it. b must not change while the string is in use.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// onStack is the size of the buffer in which a short result is put together.
const onStack = 256

// room returns b, or else a new slice if b is empty and cannot hold n bytes.
func room(b []byte, n int) []byte {
	if len(b) == 0 && cap(b) < n {
		return make([]byte, 0, n)
	}
	return b
}

// appendRun appends a run of plain text. It makes no call for the empty run between two escapes.
func appendRun(out []byte, run string) []byte {
	if run == "" {
		return out
	}
	return append(out, run...)
}

// result returns out as a string, or s itself if they are equal.
func result(s string, out []byte) string {
	if string(out) == s {
		return s
	}
	return string(out)
}

// A Refusal is a cause of [codec.ErrRejected] that has a message of its own.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func (Refusal) Unwrap() error { return codec.ErrRejected }
