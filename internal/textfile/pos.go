package textfile

import (
	"cmp"
	"fmt"
)

// A Pos is a place in a file. Lines and columns count from 1, in characters.
type Pos struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Compare orders two places in one file.
func (p Pos) Compare(q Pos) int { return cmp.Or(p.Line-q.Line, p.Column-q.Column) }

// Errorf returns an error that reads "file:line:column: cause", or only the cause if p is in no file.
func (p Pos) Errorf(format string, args ...any) error {
	return p.Wrap(fmt.Errorf(format, args...))
}

// Wrap returns err with this position. It returns err unchanged if err is nil, or if the position is in no file.
func (p Pos) Wrap(err error) error {
	if err == nil || p.Line == 0 {
		return err
	}
	return &Error{p, err}
}

// An Error is an error at a place in a file.
type Error struct {
	Pos   Pos
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %v", e.Pos, e.Cause) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }
