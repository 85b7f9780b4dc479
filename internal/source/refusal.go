package source

import (
	"fmt"

	"github.com/percent/percent/internal/source/token"
)

// The next steps that a refusal can name.
const (
	otherWays = "paste the set with --class, or run the code on percent sample for --observed"
	asWritten = "give --as-written to read the literal alone"
)

// mostListed bounds the choices that one lists.
const mostListed = 20

// A refusal says where and why a set cannot be read, and what to do next. Most are
// never shown, so it finds its line only when asked.
type refusal struct {
	file        *File
	offset      int
	cause, next string
}

func (r *refusal) Error() string {
	return r.file.pos(r.offset).Errorf("%s: %s", r.cause, r.next).Error()
}

// refusef refuses at a token.
func (f *File) refusef(at int, next, format string, args ...any) error {
	return &refusal{f, f.Offset(at), fmt.Sprintf(format, args...), next}
}

// quoted is a token as a message shows it.
func (f *File) quoted(i int) string {
	if f.Kind(i) == token.End {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", f.Spelling(i))
}
