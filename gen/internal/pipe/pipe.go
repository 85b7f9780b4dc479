// Package pipe runs a conversion over arguments, records or one run of bytes,
// in bounded memory.
package pipe

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/percent/percent/internal/textfile"
)

// BufferSize bounds the memory: a longer record is converted in pieces.
const BufferSize = 64 << 10

// A Pipe converts lines, unless it is told otherwise.
type Pipe struct {
	Converter
	Raw  bool // the input is one run of bytes, and the output gets no end
	Zero bool // records end with NUL
}

// A run is a Pipe at work.
type run struct {
	Pipe
	place
	w     io.Writer
	end   byte   // of a record
	out   []byte // converted, and not yet written
	carry []byte // read, and not yet converted

	// A result that holds the end of a record would pass for two, so it may only
	// be the one result.
	several bool        // there is known to be more than one record
	forged  *Fault      // where the first record got such an end
	isLast  func() bool // waits to see whether the input has ended
}

// Run converts the arguments or, without any, the input. A fault in them is a [*Fault].
func (p Pipe) Run(w io.Writer, input io.Reader, args []string) (err error) {
	r := &run{Pipe: p, w: w, end: '\n', place: place{unit: "line"}, several: len(args) > 1}
	if p.Zero {
		r.end, r.unit = 0, "record"
	}
	switch buffered := bufio.NewReaderSize(answering{input, r}, BufferSize); {
	case len(args) > 0:
		r.unit = "argument"
		for i := 0; i < len(args) && err == nil; i++ {
			err = r.last([]byte(args[i]))
		}
	case p.Raw:
		err = r.bytes(buffered)
	case p.Zero: // a byte-order mark would be part of a name
		err = r.records(buffered)
	default:
		if buffered, err = textfile.NewReader(buffered); err == nil {
			err = r.records(buffered)
		}
	}
	if errors.Is(err, textfile.ErrEncoding) {
		err = &Fault{r.place, fmt.Sprintf("the input is %v, or give --raw for its bytes", err)}
	}
	return cmp.Or(r.flush(), err)
}

// answering writes what is ready before it waits for more, so that a typed line
// is answered at once and a file still goes in large writes.
type answering struct {
	io.Reader
	r *run
}

func (a answering) Read(b []byte) (int, error) {
	if err := a.r.flush(); err != nil {
		return 0, err
	}
	return a.Reader.Read(b)
}

func (r *run) flush() (err error) {
	if len(r.out) > 0 {
		_, err = r.w.Write(r.out)
	}
	r.out = r.out[:0]
	return err
}

func (r *run) records(input *bufio.Reader) (err error) {
	r.isLast = func() bool {
		_, err := input.Peek(1)
		return errors.Is(err, io.EOF)
	}
	for begun := false; err == nil; {
		var record []byte
		switch record, err = input.ReadSlice(r.end); {
		case err == nil:
			if record = r.join(record[:len(record)-1]); !r.Zero {
				record = bytes.TrimSuffix(record, []byte("\r"))
			}
			begun, err = false, r.last(record)
		case errors.Is(err, bufio.ErrBufferFull):
			begun, err = true, r.some(r.join(record))
		case errors.Is(err, io.EOF) && len(record) == 0 && !begun:
			return nil
		case errors.Is(err, io.EOF):
			r.isLast = nil
			return r.last(r.join(record))
		case errors.Is(err, textfile.ErrEncoding):
			r.advance(r.join(record))
		}
	}
	return err
}

func (r *run) bytes(input io.Reader) error {
	buf := make([]byte, BufferSize)
	for {
		n, err := input.Read(buf)
		if errors.Is(err, io.EOF) {
			return r.last(r.join(buf[:n]))
		}
		if err == nil {
			err = r.some(r.join(buf[:n]))
		}
		if err != nil {
			return err
		}
	}
}

func (r *run) join(src []byte) []byte {
	if len(r.carry) == 0 {
		return src
	}
	r.carry = append(r.carry, src...)
	return r.carry
}

// last converts the end of a record, which is most often all of it.
func (r *run) last(src []byte) error {
	out, err := r.convert(r.out, src)
	if err := r.judge(src, len(src), out, err); err != nil {
		return err
	}
	if r.forged != nil && r.isLast != nil {
		out = bytes.Clone(out[len(r.out):]) // waiting writes the rest
		if !r.isLast() {
			return r.forged
		}
		out, r.forged = append(r.out, out...), nil
	}
	if !r.Raw {
		out = append(out, r.end)
	}
	r.out, r.carry, r.several = out, r.carry[:0], true
	r.line, r.column = r.line+1, 0
	return nil
}

// some converts as much of src as does not depend on what follows, and carries
// the rest.
func (r *run) some(src []byte) error {
	n := r.whole(bytes.TrimSuffix(src, []byte("\r")))
	out, err := r.convert(r.out, src[:n])
	if err != nil { // wait for all that its message quotes
		n = r.whole(src[:max(0, len(src)-longestQuote)])
		out, err = r.convert(r.out, src[:n])
	}
	if err = r.judge(src, n, out, err); err == nil {
		r.advance(src[:n])
		r.out, r.carry = out, append(r.carry[:0], src[n:]...)
	}
	return err
}

// judge takes what converting the first n bytes of src gave.
func (r *run) judge(src []byte, n int, out []byte, err error) error {
	if err != nil {
		return r.explain(err, src)
	}
	if !r.Raw && r.forged == nil && r.forges(src[:n], out[len(r.out):]) {
		if r.forged = r.forgery(src[:n]); r.several {
			return r.forged
		}
	}
	return nil
}

// forges reports whether a result has more that could end a record than its
// source has. Many readers end a line at a lone CR.
func (r *run) forges(src, result []byte) bool {
	gains := func(c string) bool {
		return bytes.IndexByte(result, c[0]) >= 0 && bytes.Count(result, []byte(c)) > bytes.Count(src, []byte(c))
	}
	return bytes.IndexByte(result, r.end) >= 0 || !r.Zero && gains("\r")
}
