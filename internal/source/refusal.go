package source

import (
	"fmt"

	"github.com/percent/percent/internal/source/token"
)

// The next steps that a refusal can name.
const (
	testVectors = "test the running code with vectors (percent gen --lang vectors)"
	otherWays   = "paste the set with --class, or " + testVectors
	asWritten   = "give --as-written to read the literal alone"
	// mayChange is for a set that the file may write to, of which the literal says little.
	mayChange = testVectors + ", or " + asWritten
)

// mostListed bounds the choices that a refusal lists.
const mostListed = 20

var errTooDeep = fmt.Errorf("the code is nested deeper than the limit of %d levels", token.MaxNesting)

// A refusal says where and why a set cannot be read, and what to do next. Most are
// never shown, so it finds its line only when asked.
type refusal struct {
	file   *File
	offset int
	cause  error
	next   string
}

func (r *refusal) Error() string {
	return r.file.pos(r.offset).Errorf("%v: %s", r.cause, r.next).Error()
}

func (r *refusal) Unwrap() error { return r.cause }

// refusef refuses at a token.
func (f *File) refusef(at int, next, format string, args ...any) error {
	return &refusal{file: f, offset: f.Offset(at), cause: fmt.Errorf(format, args...), next: next}
}

// quoted is a token as a message shows it.
func (f *File) quoted(i int) string {
	if f.Kind(i) == token.End {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", f.Spelling(i))
}
