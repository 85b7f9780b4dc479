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
	"slices"

	"github.com/percent/percent/internal/text"
	"github.com/percent/percent/internal/textfile"
)

// BufferSize bounds the memory: a longer record is converted in pieces.
const BufferSize = 64 << 10

// A Pipe converts records, which are lines by default.
type Pipe struct {
	Converter
	Raw  bool // the input is one run of bytes, and the output gets no end
	Zero bool // records end with NUL
}

// A run is the state of one call to Run.
type run struct {
	Pipe
	place
	w     io.Writer
	input *bufio.Reader // nil for arguments, and once it has ended
	end   byte          // of a record
	out   []byte        // converted, and not yet written
	carry []byte        // read, and not yet converted

	// A result that contains the end of a record would look like two, so it is allowed only if it is the
	// only result.
	several bool   // there is known to be more than one record
	forged  *Fault // where the first record got such an end
}

// Run converts the arguments or, without any, the input. An error in them is a [*Fault].
func (p Pipe) Run(w io.Writer, input io.Reader, args []string) error {
	r := &run{Pipe: p, w: w, end: '\n', place: place{unit: "line"}, several: len(args) > 1}
	if p.Zero {
		r.end, r.unit = 0, "record"
	}
	buffered := bufio.NewReaderSize(answering{input, r}, BufferSize)
	var err error
	switch {
	case len(args) > 0:
		err = r.arguments(args)
	case p.Raw:
		err = r.bytes(buffered)
	case p.Zero: // a byte-order mark would be part of a name
		err = r.records(buffered)
	default:
		err = r.lines(buffered)
	}
	return cmp.Or(r.flush(), err)
}

// answering is a reader that flushes the output before it waits for input. So a typed line is answered at
// once, and a file is still written in large pieces.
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

func (r *run) arguments(args []string) error {
	r.unit = "argument"
	for _, arg := range args {
		if err := r.finishRecord([]byte(arg)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) lines(input *bufio.Reader) error {
	decoded, err := textfile.NewReader(input)
	if err == nil {
		err = r.records(decoded)
	}
	if errors.Is(err, textfile.ErrEncoding) {
		return &Fault{r.place, fmt.Sprintf("the input is %v, or give --raw for its bytes", err)}
	}
	return err
}

func (r *run) records(input *bufio.Reader) error {
	r.input = input
	for inRecord := false; ; {
		piece, err := input.ReadSlice(r.end)
		switch {
		case err == nil:
			inRecord = false
			err = r.finishRecord(r.withoutEnd(r.afterCarry(piece)))
		case errors.Is(err, bufio.ErrBufferFull):
			inRecord = true
			err = r.convertPiece(r.afterCarry(piece))
		case errors.Is(err, io.EOF) && len(piece) == 0 && !inRecord:
			return nil
		case errors.Is(err, io.EOF):
			r.input = nil
			return r.finishRecord(r.afterCarry(piece))
		case errors.Is(err, textfile.ErrEncoding):
			r.advance(r.afterCarry(piece))
		}
		if err != nil {
			return err
		}
	}
}

func (r *run) withoutEnd(record []byte) []byte {
	record = record[:len(record)-1]
	if r.Zero {
		return record
	}
	return bytes.TrimSuffix(record, []byte("\r"))
}

func (r *run) bytes(input io.Reader) error {
	buf := make([]byte, BufferSize)
	for {
		n, err := input.Read(buf)
		if errors.Is(err, io.EOF) {
			return r.finishRecord(r.afterCarry(buf[:n]))
		}
		if err == nil {
			err = r.convertPiece(r.afterCarry(buf[:n]))
		}
		if err != nil {
			return err
		}
	}
}

// afterCarry returns whatever the last piece left unconverted, followed by src.
func (r *run) afterCarry(src []byte) []byte {
	if len(r.carry) == 0 {
		return src
	}
	r.carry = append(r.carry, src...)
	return r.carry
}

// finishRecord converts the end of a record, which is most often all of it.
func (r *run) finishRecord(src []byte) error {
	if r.url != nil {
		r.url.More = false
	}
	out, err := r.convert(r.out, src)
	if err != nil {
		return r.explain(err, src)
	}
	if err := r.noteForgery(src, out[len(r.out):]); err != nil {
		return err
	}
	if r.forged != nil && r.input != nil {
		// Looking for a second record flushes r.out, so this result needs a buffer of its own.
		result := bytes.Clone(out[len(r.out):])
		if _, err := r.input.Peek(1); !errors.Is(err, io.EOF) {
			return r.forged
		}
		r.forged = nil
		out = slices.Concat(r.out, result)
	}
	if !r.Raw {
		out = append(out, r.end)
	}
	r.out = out
	r.startRecord()
	return nil
}

func (r *run) startRecord() {
	r.carry = r.carry[:0]
	r.several = true
	r.line, r.column = r.line+1, 0
	if r.url != nil {
		*r.url = text.URLState{}
	}
}

// convertPiece converts as much of src as does not depend on what follows, and
// carries the rest.
func (r *run) convertPiece(src []byte) error {
	n := r.whole(bytes.TrimSuffix(src, []byte("\r"))) // which may be half of a CRLF
	if r.url != nil {
		r.url.More = true
		// An escape is held back until it is known whether it is in a scheme, but only up to a limit.
		if decided := r.url.Decided(string(src[:n])); n-decided <= BufferSize {
			n = r.whole(src[:decided])
		}
	}
	out, err := r.convert(r.out, src[:n])
	if err != nil {
		// An error near the end is left for the next piece, so that its message can quote it whole.
		n = r.whole(src[:max(0, len(src)-longestQuote)])
		out, err = r.convert(r.out, src[:n])
	}
	if err != nil {
		return r.explain(err, src)
	}
	if err := r.noteForgery(src[:n], out[len(r.out):]); err != nil {
		return err
	}
	r.advance(src[:n])
	if r.url != nil {
		r.url.Advance(string(src[:n]))
	}
	r.out = out
	r.carry = append(r.carry[:0], src[n:]...)
	return nil
}

// noteForgery remembers the first place at which a result gains the end of a
// record. That is an error as soon as there is known to be a second record.
func (r *run) noteForgery(src, result []byte) error {
	if r.Raw || r.forged != nil || !r.forges(src, result) {
		return nil
	}
	r.forged = r.forgery(src)
	if r.several {
		return r.forged
	}
	return nil
}

// forges reports whether a result has more bytes that could end a record than its source has. Many readers
// end a line at a lone CR.
func (r *run) forges(src, result []byte) bool {
	if bytes.IndexByte(result, r.end) >= 0 {
		return true
	}
	cr := []byte("\r")
	return !r.Zero && bytes.Contains(result, cr) && bytes.Count(result, cr) > bytes.Count(src, cr)
}
