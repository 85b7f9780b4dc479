package spec

import (
	"errors"
	"fmt"
	"slices"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/internal/textfile"
)

// faults gathers errors, so that one run reports them all.
type faults struct {
	naming.Speller
	list []*textfile.Error
}

func (f *faults) failf(p textfile.Pos, format string, args ...any) {
	f.list = append(f.list, &textfile.Error{Pos: p, Cause: fmt.Errorf(format, args...)})
}

// refusef is like failf, but also returns the error.
func (f *faults) refusef(p textfile.Pos, format string, args ...any) error {
	f.failf(p, format, args...)
	return f.list[len(f.list)-1]
}

func (f *faults) err() error {
	slices.SortStableFunc(f.list, func(a, b *textfile.Error) int { return a.Pos.Compare(b.Pos) })
	errs := make([]error, len(f.list))
	for i, e := range f.list {
		errs[i] = e
	}
	return errors.Join(errs...)
}

// Flatten returns the errors that err joins, at any depth. For nil it returns none.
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
