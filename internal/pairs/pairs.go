// Package pairs splits a query into its keys and values, and decodes them.
package pairs

import (
	"encoding/binary"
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

// A Reader gives one pair at a time.
type Reader struct {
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

// More reports whether there is another pair.
func (r *Reader) More() bool {
	for r.at < len(r.s) && r.s[r.at] == '&' {
		r.at++
	}
	return r.at < len(r.s)
}

// Next returns that pair, decoded.
func (r *Reader) Next() (key, value string, noValue bool, err error) {
	start := r.at
	rest := r.s[start:]
	key, noValue = rest, true
	if n := strings.IndexByte(rest, '&'); n >= 0 {
		key = rest[:n]
	}
	end := start + len(key)
	r.at = end + 1
	n := indexEquals(rest)
	if n < 0 {
		n = strings.IndexByte(key, '=')
	}
	if uint(n) < uint(len(key)) {
		key, value, noValue = key[:n], key[n+1:], false
	}
	if r.plain <= start && !r.DecodesAll {
		r.plain = start + literal.Span(rest)
	}
	if r.plain >= end {
		return key, value, noValue, nil
	}

	// One allocation serves most queries. A longer one gets more, so that a
	// value that is kept does not keep all the others.
	const chunk = 4096
	if cap(r.arena)-len(r.arena) < end-start {
		r.arena = make([]byte, 0, max(end-start, min(chunk, len(rest))))
	}
	if r.plain < start+len(key) {
		key, err = r.decode(key, start)
	}
	if err == nil {
		value, err = r.decode(value, end-len(value))
	}
	if err != nil {
		return "", "", false, err
	}
	return key, value, noValue, nil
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

func (r *Reader) decode(s string, offset int) (string, error) {
	arena, err := r.enc.AppendDecodeString(r.arena, s)
	if err != nil {
		return "", text.Moved(err, offset)
	}
	decoded := arena[len(r.arena):]
	r.arena = arena
	return unsafe.String(unsafe.SliceData(decoded), len(decoded)), nil // these bytes are never written again
}
