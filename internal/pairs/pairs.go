// Package pairs splits a query into its keys and values, and decodes them.
package pairs

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/text"
)

// Count returns at least the number of pairs in s. That is more than limit only
// if there are more.
func Count(s string, limit int) (n int) {
	if n := strings.Count(s, "&") + 1; n <= limit {
		return n
	}
	for s != "" && n <= limit {
		if s = strings.TrimLeft(s, "&"); s != "" {
			_, s, _ = strings.Cut(s, "&")
			n++
		}
	}
	return n
}

// A Reader has one pair at a time.
type Reader struct {
	Key, Value string
	NoValue    bool
	Err        error

	// DecodesAll is for an encoding that may change more than '%' and '+'.
	DecodesAll bool

	enc   *codec.Encoding
	s     string
	at    int    // where the next pair starts
	plain int    // what stands from at to here needs no decoding
	arena []byte // holds decoded strings, so that they share an allocation
}

// NewReader returns a Reader that stands before the first pair.
func NewReader(enc *codec.Encoding, s string) Reader { return Reader{enc: enc, s: s} }

var literal = codec.WordsV1(1<<64-1-1<<'%'-1<<'+', 1<<64-1, 1<<64-1, 1<<64-1)

// Next moves to the next pair, and reports whether there is one.
func (r *Reader) Next() bool {
	s, start := r.s, r.at
	for start < len(s) && s[start] == '&' {
		start++
	}
	if start >= len(s) {
		return false
	}
	pair := s[start:]
	if n := strings.IndexByte(pair, '&'); n >= 0 {
		pair = pair[:n]
	}
	end := start + len(pair)
	r.at, r.Key, r.Value, r.NoValue, r.Err = end+1, pair, "", true, nil
	if n := indexEquals(s[start:]); uint(n) < uint(len(pair)) {
		r.Key, r.Value, r.NoValue = pair[:n], pair[n+1:], false
	} else if n := strings.IndexByte(pair, '='); n >= 0 {
		r.Key, r.Value, r.NoValue = pair[:n], pair[n+1:], false
	}
	if r.plain <= start && !r.DecodesAll {
		r.plain = start + literal.Span(s[start:])
	}
	if r.plain < end {
		r.decodePair(start, end)
	}
	return true
}

// indexEquals finds a '=' among the first eight bytes, where most keys end, or gives -1.
func indexEquals(s string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	if len(s) < 8 {
		return -1
	}
	w := binary.LittleEndian.Uint64([]byte(s[:8])) ^ ones*'='
	if found := (w - ones) &^ w & highs; found != 0 {
		return bits.TrailingZeros64(found) / 8
	}
	return -1
}

func (r *Reader) decodePair(start, end int) {
	// One allocation serves most queries. A longer one gets more, so that a
	// value that is kept does not keep all the others.
	const chunk = 4096
	if size := end - start; cap(r.arena)-len(r.arena) < size {
		r.arena = make([]byte, 0, max(size, min(chunk, len(r.s)-start)))
	}
	if r.plain < start+len(r.Key) {
		r.Key = r.decode(r.Key, start)
	}
	if r.Err == nil {
		r.Value = r.decode(r.Value, end-len(r.Value))
	}
	if r.Err != nil {
		r.Key, r.Value, r.NoValue = "", "", false
	}
}

func (r *Reader) decode(s string, offset int) string {
	arena, err := r.enc.AppendDecodeString(r.arena, s)
	if err != nil {
		r.Err = codec.NewError(errors.Unwrap(err), int64(offset)+text.Offset(err))
	}
	decoded := arena[len(r.arena):]
	r.arena = arena
	return unsafe.String(unsafe.SliceData(decoded), len(decoded)) // these bytes are never written again
}
