package codec

import (
	"cmp"
	"errors"
	"io"

	"github.com/percent/percent/internal/escape"
)

// streamPiece is the most input that a stream converts at once.
const streamPiece = 32 << 10

// firstBuffer is the size of a buffer within a stream's own allocation. A short body needs no other.
const firstBuffer = 96

var errClosed = errors.New("write to a closed percent encoder")

// NewEncoder returns a writer that encodes to w. However the input is cut into
// writes, the output is that of [Encoding.Encode]. Under [PercentKeepValid]
// or [UTF8Replace] it holds back up to three bytes until Close, which does not
// close w.
func (e *Encoding) NewEncoder(w io.Writer) io.WriteCloser {
	stream := &encoder{enc: e, w: w}
	stream.out = stream.first[:0]
	return stream
}

type encoder struct {
	enc     *Encoding
	w       io.Writer
	in, out []byte // between writes, in holds only an unfinished escape or character
	err     error
	first   [firstBuffer]byte // out starts here
}

func (e *encoder) Write(p []byte) (n int, err error) {
	for n < len(p) && e.err == nil {
		piece := p[n:min(n+streamPiece, len(p))]
		src := piece
		if len(e.in) > 0 {
			e.in = append(e.in, piece...)
			src = e.in
		}
		whole := len(src)
		if e.enc.t.Unrolled.KeepValid {
			whole = escape.Whole(src)
		}
		if e.enc.t.UTF8 == UTF8Replace {
			whole = min(whole, escape.WholeRunes(src))
		}
		e.err = e.emit(src[:whole])
		if e.err == nil {
			e.in = append(e.in[:0], src[whole:]...)
			n += len(piece)
		}
	}
	return n, e.err
}

func (e *encoder) Close() error {
	if e.err == errClosed { //nolint:errorlint // only this method stores it
		return nil
	}
	if e.err == nil {
		e.err = e.emit(e.in)
	}
	if e.err != nil {
		return e.err
	}
	e.err = errClosed
	return nil
}

func (e *encoder) emit(src []byte) error {
	if len(src) == 0 {
		return nil
	}
	e.out = e.enc.AppendEncode(e.out[:0], src)
	n, err := e.w.Write(e.out)
	if err == nil && n < len(e.out) {
		return io.ErrShortWrite
	}
	return err
}

// NewDecoder returns a reader that decodes r. However r cuts its data, the
// result is that of [Encoding.Decode]. At an error, such as an escape that the
// end of r cuts short, it gives all that came before, and then an [*Error] with
// the offset in the whole stream. Errors of r pass through.
func (e *Encoding) NewDecoder(r io.Reader) io.Reader {
	stream := &decoder{enc: e, r: r}
	stream.in, stream.out = stream.first[0][:0], stream.first[1][:0]
	return stream
}

type decoder struct {
	enc    *Encoding
	r      io.Reader
	in     []byte // between reads, holds only an unfinished escape or character
	offset int64  // of in[0], in the stream
	out    []byte
	given  int // how much of out has been read
	err    error
	first  [2][firstBuffer]byte // in and out start here
}

func (d *decoder) Read(p []byte) (int, error) {
	for len(p) > 0 && d.given == len(d.out) && d.err == nil {
		n := d.fill()
		if n == 0 {
			break // what to do about a reader that stalls is the caller's choice
		}
	}
	n := copy(p, d.out[d.given:])
	d.given += n
	if n > 0 || d.given < len(d.out) {
		return n, nil
	}
	return 0, d.err
}

// fill decodes one read of d.r, and returns the length of that read.
func (d *decoder) fill() (n int) {
	n, d.err = d.r.Read(d.in[len(d.in):cap(d.in)])
	src := d.in[:len(d.in)+n]
	whole := len(src)
	switch {
	case d.err == io.EOF: //nolint:errorlint // io.Reader promises EOF itself
	case d.enc.t.UTF8 != UTF8Any:
		whole = escape.WholeEscapedRunes(src)
	default:
		whole = escape.Whole(src)
	}
	out, err := d.enc.AppendDecode(d.out[:0], src[:whole])
	if err != nil {
		out = d.fail(err, src)
	}
	d.out, d.given = out, 0
	if len(src) == cap(d.in) && cap(d.in) < streamPiece { // the reader may have much more
		const growth = 16
		d.in = make([]byte, 0, min(growth*cap(d.in), streamPiece))
	}
	d.in = append(d.in[:0], src[whole:]...)
	d.offset += int64(whole)
	return n
}

// fail records the error that decoding src gave, and returns what comes before it, decoded.
func (d *decoder) fail(err error, src []byte) []byte {
	out := d.out[:0]
	if d.err != io.EOF && d.enc.t.UTF8 != UTF8Any { //nolint:errorlint // as in fill
		// The unfinished character that was held back may show an earlier or another error.
		_, withHeldBack := d.enc.AppendDecode(out, src[:escape.Whole(src)])
		err = cmp.Or(withHeldBack, err)
	}
	first, _ := err.(*Error) //nolint:errorlint // AppendDecode does not wrap it
	d.err = &Error{first.cause, d.offset + first.offset}
	// What comes before the error may end within a character, and so fail in turn.
	for next := first; next != nil; next, _ = err.(*Error) { //nolint:errorlint // as above
		out, err = d.enc.AppendDecode(out, src[:next.offset])
	}
	return out
}
