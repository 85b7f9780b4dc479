package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Pos is a place in a file. Lines and columns count from 1, in characters.
type Pos struct {
	File         string
	Line, Column int
}

// Compare orders two places in one file.
func (p Pos) Compare(q Pos) int { return cmp.Or(p.Line-q.Line, p.Column-q.Column) }

// Errorf returns an error that reads "file:line:column: cause".
func (p Pos) Errorf(format string, args ...any) error {
	return &posError{p, fmt.Errorf(format, args...)}
}

// Wrap gives err this position. It leaves err alone if that is nil, or if the
// position is in no file.
func (p Pos) Wrap(err error) error {
	if err == nil || p.Line == 0 {
		return err
	}
	return &posError{p, err}
}

type posError struct {
	Pos
	cause error
}

func (e *posError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.cause)
}

func (e *posError) Unwrap() error { return e.cause }

// faults gathers errors, so that one run reports them all.
type faults struct {
	Speller
	list []*posError
}

func (f *faults) failf(p Pos, format string, args ...any) {
	f.list = append(f.list, &posError{p, fmt.Errorf(format, args...)})
}

// refusef is failf that also returns the error.
func (f *faults) refusef(p Pos, format string, args ...any) error {
	f.failf(p, format, args...)
	return f.list[len(f.list)-1]
}

func (f *faults) err() error {
	slices.SortStableFunc(f.list, func(a, b *posError) int { return a.Compare(b.Pos) })
	errs := make([]error, len(f.list))
	for i, e := range f.list {
		errs[i] = e
	}
	return errors.Join(errs...)
}

// Flatten returns the errors that err joins, at any depth. Of nil it returns none.
func Flatten(err error) (all []error) {
	switch joined := err.(type) { //nolint:errorlint // a wrapped join is one error, with a message of its own
	case nil:
	case interface{ Unwrap() []error }:
		for _, part := range joined.Unwrap() {
			all = append(all, Flatten(part)...)
		}
	default:
		return []error{err}
	}
	return all
}
