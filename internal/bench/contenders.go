package main

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/valyala/fasthttp"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
)

//go:generate go run -C ../.. ./gen/cmd/percent gen --only RFC3986,Unreserved -o internal/bench/standalone_gen.go
//go:generate go run -C ../.. ./gen/cmd/percent gen --only Baggage -o internal/bench/baggage_gen.go

// A contender is a codec's append forms or its string forms.
type contender struct {
	name         string
	appendEncode func(dst, src []byte) []byte
	appendDecode func(dst, src []byte) ([]byte, error)
	encode       func(string) string
	decode       func(string) (string, error)
}

func appending(name string, e *codec.Encoding) contender {
	return contender{name: name, appendEncode: e.AppendEncode, appendDecode: e.AppendDecode}
}

func onStrings(name string, e *codec.Encoding) contender {
	return contender{name: name + " strings", encode: e.Encode, decode: e.Decode}
}

var (
	netQuery = contender{name: "net/url query", encode: url.QueryEscape, decode: url.QueryUnescape}
	netPath  = contender{name: "net/url path", encode: url.PathEscape, decode: url.PathUnescape}
	fast     = contender{
		name:         "fasthttp",
		appendEncode: fasthttp.AppendQuotedArg,
		appendDecode: func(dst, src []byte) ([]byte, error) { return fasthttp.AppendUnquotedArg(dst, src), nil },
	}
	alone          = contender{name: "stand-alone", encode: RFC3986.Encode, decode: RFC3986.Decode}
	aloneAppending = contender{
		name: "stand-alone append", appendEncode: RFC3986.AppendEncode, appendDecode: RFC3986.AppendDecode,
	}
	javaScript = contender{
		name: "JavaScript",
		encode: func(s string) string {
			s, _ = percent.EncodeURIComponent(s) // a failure shows in the round trip
			return s
		},
		decode: percent.DecodeURIComponent,
	}
)

type direction string

const (
	encode direction = "Encode"
	decode direction = "Decode"
)

// A job is one pass over a workload, to be timed.
type job struct {
	name    string
	size    int           // times are per byte of this
	prepare func() func() // panics if the result would be wrong
}

var sink string // it makes results escape, as a caller's would

// job checks that c round-trips w. Decoding reads c's own encoding of it.
func (c contender) job(d direction, w workload) job {
	return job{fmt.Sprint(c.name, " ", d, " ", w.name), w.size(), func() func() {
		plain, encoded := w.strings, make([]string, len(w.strings))
		for i, s := range plain {
			var back string
			var err error
			if c.encode != nil {
				encoded[i] = c.encode(s)
				back, err = c.decode(encoded[i])
			} else {
				var b []byte
				encoded[i] = string(c.appendEncode(nil, []byte(s)))
				b, err = c.appendDecode(nil, []byte(encoded[i]))
				back = string(b)
			}
			if err != nil || back != s {
				panic(fmt.Sprintf("%s does not round-trip %s: %v", c.name, w.name, err))
			}
		}
		if d == decode {
			return c.pass(d, encoded, plain)
		}
		return c.pass(d, plain, encoded)
	}}
}

// pass returns a job over the inputs. It lays them end to end, so that every contender has the same memory
// layout, and keeps only their bounds, so that the loop itself uses little cache.
func (c contender) pass(d direction, inputs, outputs []string) func() {
	type bounds struct{ from, to uint32 }
	longest := len(slices.MaxFunc(outputs, func(a, b string) int { return len(a) - len(b) }))
	dst := bytes.Repeat([]byte{1}, longest+4096)
	all, at := make([]bounds, len(inputs)), 0
	for i, s := range inputs {
		all[i] = bounds{uint32(at), uint32(at + len(s))}
		at += len(s)
	}
	text := strings.Join(inputs, "")
	src := []byte(text)
	switch {
	case c.encode != nil && d == encode:
		return func() {
			for _, b := range all {
				sink = c.encode(text[b.from:b.to])
			}
		}
	case c.encode != nil:
		return func() {
			for _, b := range all {
				sink, _ = c.decode(text[b.from:b.to])
			}
		}
	case d == encode:
		return func() {
			for _, b := range all {
				c.appendEncode(dst[:0], src[b.from:b.to])
			}
		}
	}
	return func() {
		for _, b := range all {
			_, _ = c.appendDecode(dst[:0], src[b.from:b.to])
		}
	}
}

var total int //nolint:unused // it keeps results alive

// calling returns a job that calls f on each string of w, after it has checked all the results.
func calling(name string, w workload, f func(string) int, isRight func(string) bool) job {
	return job{name + " " + w.name, w.size(), func() func() {
		text, ends := strings.Join(w.strings, ""), []uint32{0}
		for _, s := range w.strings {
			if !isRight(s) {
				panic(fmt.Sprintf("%s is wrong on %.80q", name, s))
			}
			ends = append(ends, ends[len(ends)-1]+uint32(len(s)))
		}
		return func() {
			sum := 0
			for i, end := range ends[1:] {
				sum += f(text[ends[i]:end])
			}
			total = sum
		}
	}}
}
