package codec

import (
	"errors"
	"strconv"
)

var (
	// ErrMalformed is a '%' that two hex digits do not follow.
	ErrMalformed = errors.New("malformed percent escape")

	// ErrRejected is a byte that must not be decoded: see [Options].
	ErrRejected = errors.New("rejected byte")

	// ErrInvalidUTF8 is input, or a result, that is not UTF-8. An [Encoding]
	// returns it only under [UTF8Reject].
	ErrInvalidUTF8 = errors.New("invalid UTF-8")
)

// An Error is an error in the input. From this package it wraps [ErrMalformed],
// [ErrRejected] or [ErrInvalidUTF8], and its message never quotes the input,
// which may be a secret.
type Error struct {
	cause  error
	offset int64
}

// NewError is for packages that build on this one.
func NewError(cause error, offset int64) *Error { return &Error{cause, offset} }

func (e *Error) Error() string {
	return e.cause.Error() + " at offset " + strconv.FormatInt(e.offset, 10)
}

// Unwrap returns the kind of error.
func (e *Error) Unwrap() error { return e.cause }

// Offset returns the position in the input, in bytes from 0, of the first error, reading from left to right.
func (e *Error) Offset() int64 { return e.offset }

func malformedAt(offset int) error { return &Error{ErrMalformed, int64(offset)} }
