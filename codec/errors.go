package codec

import (
	"errors"
	"strconv"

	"github.com/percent/percent/codec/portable"
)

var (
	// ErrMalformed is a '%' that two hex digits do not follow.
	ErrMalformed = errors.New(portable.Malformed)

	// ErrInvalidUTF8 is input, or a result, that is not UTF-8. Only functions
	// that work on text return it; an [Encoding] never does.
	ErrInvalidUTF8 = errors.New("invalid UTF-8")
)

// An Error is a fault in the input. It wraps [ErrMalformed] or
// [ErrInvalidUTF8]. Its message never quotes the input, which may be a secret.
type Error struct {
	cause  error
	offset int64
}

// NewError is for packages that build on this one.
func NewError(cause error, offset int64) *Error { return &Error{cause, offset} }

func (e *Error) Error() string {
	return e.cause.Error() + " at offset " + strconv.FormatInt(e.offset, 10)
}

// Unwrap returns the kind of fault.
func (e *Error) Unwrap() error { return e.cause }

// Offset returns the position in the input, in bytes from 0, of the first
// fault met reading left to right.
func (e *Error) Offset() int64 { return e.offset }

func malformedAt(offset int) error { return &Error{ErrMalformed, int64(offset)} }

// fromPortable gives a portable kernel's error this package's type.
func fromPortable(err error) error {
	if at, ok := err.(portable.MalformedError); ok { //nolint:errorlint // never wrapped, and on the hot path
		return malformedAt(int(at))
	}
	return err
}
