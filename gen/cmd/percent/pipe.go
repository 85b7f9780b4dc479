package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
)

const (
	// bufferSize bounds the memory: a longer line is converted in pieces.
	bufferSize = 64 << 10
	// longestCharacter is four escaped bytes, or a pair of %uXXXX.
	longestCharacter = 12
)

// A pipe runs a converter over arguments, lines, or one run of bytes.
type pipe struct {
	convert converter
	raw     bool
	hint    string // what to do about a malformed escape

	w            io.Writer
	out          []byte // converted, and not yet written
	carry        []byte // read, and not yet converted
	unit         string // "line" or "argument"
	line, column int    // where carry starts, from 0
}

func (p *pipe) run(proc *process, args []string) error {
	p.w, p.unit = proc.stdout, "line"
	var err error
	if len(args) > 0 {
		p.unit = "argument"
		for i := 0; i < len(args) && err == nil; i++ {
			err = p.last([]byte(args[i]))
		}
	} else if r := bufio.NewReaderSize(answering{proc.stdin, p}, bufferSize); p.raw {
		err = p.bytes(r)
	} else {
		err = p.lines(r)
	}
	return cmp.Or(p.flush(), err)
}

// answering writes what is ready before it waits for more, so that a typed line
// is answered at once and a file still goes in large writes.
type answering struct {
	io.Reader
	p *pipe
}

func (a answering) Read(b []byte) (int, error) {
	if err := a.p.flush(); err != nil {
		return 0, err
	}
	return a.Reader.Read(b)
}

func (p *pipe) flush() (err error) {
	if len(p.out) > 0 {
		_, err = p.w.Write(p.out)
	}
	p.out = p.out[:0]
	return err
}

func (p *pipe) lines(r *bufio.Reader) error {
	r, err := withoutBOM(r)
	if errors.Is(err, io.EOF) {
		return nil
	}
	for begun := false; err == nil; {
		var line []byte
		line, err = r.ReadSlice('\n')
		switch {
		case err == nil:
			begun, err = false, p.last(bytes.TrimSuffix(p.join(line[:len(line)-1]), []byte("\r")))
		case errors.Is(err, bufio.ErrBufferFull):
			begun, err = true, p.some(p.join(line))
		case errors.Is(err, io.EOF) && len(line) == 0 && !begun:
			return nil
		case errors.Is(err, io.EOF):
			return p.last(p.join(line))
		}
	}
	return err
}

func (p *pipe) bytes(r io.Reader) error {
	buf := make([]byte, bufferSize)
	for {
		n, err := r.Read(buf)
		if errors.Is(err, io.EOF) {
			return p.last(p.join(buf[:n]))
		}
		if err == nil {
			err = p.some(p.join(buf[:n]))
		}
		if err != nil {
			return err
		}
	}
}

func (p *pipe) join(src []byte) []byte {
	if len(p.carry) == 0 {
		return src
	}
	p.carry = append(p.carry, src...)
	return p.carry
}

// last converts the end of a line, which is most often all of it.
func (p *pipe) last(src []byte) error {
	out, err := p.convert(p.out, src)
	if err != nil {
		return p.explain(err, src)
	}
	if !p.raw {
		out = append(out, '\n')
	}
	p.out, p.carry = out, p.carry[:0]
	p.line, p.column = p.line+1, 0
	return nil
}

// some converts as much of src as does not depend on what follows, and carries
// the rest.
func (p *pipe) some(src []byte) error {
	// Leave what may start a CRLF or an escape. A cut before '%' splits none.
	n := len(bytes.TrimSuffix(src, []byte("\r")))
	if i := bytes.LastIndexByte(src[:n], '%'); i >= 0 && n-i < len("%uXXXX") {
		n = i
	}
	out, err := p.convert(p.out, src[:n])
	if err != nil && n-offsetOf(err) < longestCharacter { // perhaps only cut short
		n = offsetOf(err)
		out, err = p.convert(p.out, src[:n])
	}
	if err != nil {
		return p.explain(err, src)
	}
	p.advance(src[:n])
	p.out, p.carry = out, append(p.carry[:0], src[n:]...)
	return nil
}

func offsetOf(err error) int {
	var located interface{ Offset() int64 }
	if !errors.As(err, &located) {
		return 0
	}
	return int(located.Offset())
}

func (p *pipe) advance(done []byte) {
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

// explain puts an error's offset in src as a place in the input.
func (p *pipe) explain(err error, src []byte) error {
	at := offsetOf(err)
	p.advance(src[:at])
	cause := strings.TrimSuffix(err.Error(), fmt.Sprintf(" at offset %d", at))
	switch rest := src[at:]; {
	case errors.Is(err, codec.ErrMalformed) && bytes.HasPrefix(rest, []byte("%u")):
		cause += fmt.Sprintf(" %.6q; decode -e escape reads %%uXXXX, or %s", rest, p.hint)
	case errors.Is(err, codec.ErrMalformed):
		cause += fmt.Sprintf(" %.3q; %s", rest, p.hint)
	case errors.Is(err, codec.ErrInvalidUTF8):
		cause += fmt.Sprintf(" at %.*q", longestCharacter, rest)
	}
	return wanting{fmt.Errorf("%s %d, column %d: %s", p.unit, p.line+1, p.column+1, cause)}
}
