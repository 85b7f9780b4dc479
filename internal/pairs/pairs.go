// Package pairs splits a query into its keys and values, and decodes them.
package pairs

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/text"
)

// Count returns the number of pairs in s, or a little more. It stops counting
// once that is more than limit.
func Count(s string, limit int) (n int) {
	// Counting the '&' is quicker, although it counts empty pieces as pairs.
	const little = 64
	if pieces := strings.Count(s, "&") + 1; pieces <= little {
		return pieces
	}
	for s = strings.TrimLeft(s, "&"); s != "" && n <= limit; s = strings.TrimLeft(s, "&") {
		_, s, _ = strings.Cut(s, "&")
		n++
	}
	return n
}

// A Reader gives one pair at a time.
type Reader struct {
	// DecodesAll must be set for an encoding whose decoding may change more than '%' and '+'.
	DecodesAll bool

	enc   *codec.Encoding
	s     string
	at    int    // where the next pair starts
	plain int    // what stands from at to here needs no decoding
	arena []byte // holds decoded strings, so that they share an allocation
}

// NewReader returns a Reader that is positioned before the first pair.
func NewReader(enc *codec.Encoding, s string) Reader { return Reader{enc: enc, s: s} }

// More reports whether there is another pair.
func (r *Reader) More() bool {
	for r.at < len(r.s) && r.s[r.at] == '&' {
		r.at++
	}
	return r.at < len(r.s)
}

// Next returns the next pair, decoded. If only its value is bad, the key comes with the error.
func (r *Reader) Next() (key, value string, noValue bool, err error) {
	start := r.at
	rest := r.s[start:]
	pair := rest
	if n := strings.IndexByte(rest, '&'); n >= 0 {
		pair = rest[:n]
	}
	end := start + len(pair)
	r.at = end + 1

	equals := indexEquals(rest)
	if equals < 0 {
		equals = strings.IndexByte(pair, '=')
	}
	key, noValue = pair, true
	if 0 <= equals && equals < len(pair) {
		key, value, noValue = pair[:equals], pair[equals+1:], false
	}
	if r.plain <= start && !r.DecodesAll {
		r.plain = start + byteset.Literal.Span(rest)
	}
	if r.plain >= end {
		return key, value, noValue, nil
	}

	// One allocation serves most queries. A longer one gets more, so that a
	// value that is kept does not keep all the others.
	const chunk = 4096
	if cap(r.arena)-len(r.arena) < len(pair) {
		r.arena = make([]byte, 0, max(len(pair), min(chunk, len(rest))))
	}
	if r.plain < start+len(key) {
		key, err = r.decode(key, start)
		if err != nil {
			return "", "", false, err
		}
	}
	value, err = r.decode(value, end-len(value))
	return key, value, noValue, err
}

// indexEquals finds a '=' among the first eight bytes, where most keys end, or gives -1.
func indexEquals(s string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	if len(s) < 8 {
		return -1
	}
	// Each '=' becomes zero, and subtracting one then sets the top bit of the first zero.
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
	return text.View(decoded), nil // these bytes are never written again
}
