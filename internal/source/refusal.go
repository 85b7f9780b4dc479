package source

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/percent/percent/internal/source/token"
)

const testVectors = "test the running code with vectors"

// A nextStep is what a refusal tells the user to do.
type nextStep int

const (
	otherWays nextStep = iota // audit the set in another way
	asWritten                 // ignore the code around the set
	mayChange                 // the file may write to the set, so its literal says little
	movePin                   // otherWays, for a pin
	ownAdvice                 // the refusal has its own words
)

func (n nextStep) String() string {
	const readTheLiteral = "give --as-written to read the literal alone"
	switch n {
	case asWritten:
		return readTheLiteral
	case mayChange:
		return testVectors + ", or " + readTheLiteral
	case movePin:
		return "put the pin just above a set that percent scan --all lists, or " + testVectors
	}
	return "paste the set with --class, or " + testVectors
}

// mostListed bounds the choices that a refusal lists.
const mostListed = 20

var errTooDeep = fmt.Errorf("the code is nested deeper than the limit of %d levels", token.MaxNesting)

// A refusal says where and why a set cannot be read, and what to do next. Most are
// never shown, so it finds its line only when asked.
type refusal struct {
	file   *File
	offset int
	cause  error
	next   nextStep
	advice string // for ownAdvice
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%v: %v: %s", r.file.pos(r.offset), r.cause, cmp.Or(r.advice, r.next.String()))
}

func (r *refusal) Unwrap() error { return r.cause }

// IsRefusal reports whether err says that a set cannot be read, so that only vectors can test it.
func IsRefusal(err error) bool { return errors.As(err, new(*refusal)) || errors.Is(err, errNoLanguage) }

// refusef returns a refusal at a token.
func (f *File) refusef(at int, next nextStep, format string, args ...any) error {
	return &refusal{file: f, offset: f.Offset(at), cause: fmt.Errorf(format, args...), next: next}
}

// refuseWithAdvice returns a refusal at an offset, with a next step in its own words.
func (f *File) refuseWithAdvice(offset int, cause error, advice string) error {
	return &refusal{file: f, offset: offset, cause: cause, next: ownAdvice, advice: advice}
}

// quoted returns a token as a message shows it.
func (f *File) quoted(i int) string {
	if f.Kind(i) == token.End {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", f.Spelling(i))
}
