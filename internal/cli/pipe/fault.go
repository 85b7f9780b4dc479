package pipe

import (
	"bytes"
	"errors"
	"fmt"
	"sort"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/text"
)

// longestQuote is the most input that a message quotes: four escapes, or a pair of %uXXXX.
const longestQuote = 12 * utf8.UTFMax

// A place is a position in the input. Its fields count from 0.
type place struct {
	unit         string // "line", "record" or "argument"
	line, column int
}

func (p *place) advance(done []byte) {
	if i := bytes.LastIndexByte(done, '\n'); i >= 0 && p.unit == "line" {
		p.line, p.column = p.line+bytes.Count(done, []byte("\n")), 0
		done = done[i+1:]
	}
	for _, b := range done {
		if utf8.RuneStart(b) {
			p.column++
		}
	}
}

// A Fault is input that cannot be converted.
type Fault struct {
	place
	cause string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s %d, column %d: %s", f.unit, f.line+1, f.column+1, f.cause)
}

// explain turns an error's offset in src into a place in the input.
func (r *run) explain(err error, src []byte) error {
	var located *codec.Error
	if !errors.As(err, &located) {
		return err
	}
	f := &Fault{r.place, located.Unwrap().Error()}
	f.advance(src[:located.Offset()])
	switch rest := src[located.Offset():]; {
	case errors.As(err, new(text.Refusal)): // its message quotes the input already
	case errors.Is(err, codec.ErrMalformed) && bytes.HasPrefix(rest, []byte("%u")):
		f.cause += fmt.Sprintf(" %.6q; decode -e escape reads %%uXXXX, or %s", rest, r.hint)
	case errors.Is(err, codec.ErrMalformed):
		f.cause += fmt.Sprintf(" %.3q; %s", rest, r.hint)
	case errors.Is(err, codec.ErrRejected) && rest[0] == '%':
		f.cause += fmt.Sprintf(" %.3q", rest)
	case errors.Is(err, codec.ErrRejected):
		f.cause += fmt.Sprintf(" %q", rest[:1])
	case errors.Is(err, codec.ErrInvalidUTF8):
		f.cause += fmt.Sprintf(" at %.12q", rest)
	}
	return f
}

// forgery finds the shortest prefix of src whose result contains the end of a record.
func (r *run) forgery(src []byte) *Fault {
	n := sort.Search(len(src), func(n int) bool {
		start := src[:r.whole(src[:n])]
		result, _ := r.convert(nil, start)
		return r.forges(start, result)
	})
	f := &Fault{
		r.place, "this gives a line break, so one result would look like two: use -z, or --raw for the exact bytes",
	}
	if r.Zero {
		f.cause = "this gives a NUL, so with -z one result would look like two: use --raw for the exact bytes"
	}
	f.advance(src[:r.whole(src[:n-1])])
	return f
}
