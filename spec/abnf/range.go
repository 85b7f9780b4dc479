package abnf

import (
	"errors"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// A Range is a value such as %x21, or values such as %x23-2B (RFC 5234 §3.4).
type Range struct{ First, Last uint64 }

// ErrReversed comes with a Range whose first value is above its last.
var ErrReversed = errors.New("the range is reversed")

var bases = map[string]int{"%b": 2, "%d": 10, "%x": 16}

// ParseRange reads a Range.
func ParseRange(text string) (Range, error) {
	prefix := text[:min(2, len(text))]
	base := bases[strings.ToLower(prefix)]
	from, to, isRange := strings.Cut(text[len(prefix):], "-")
	if !isRange {
		to = from
	}
	first, errFirst := strconv.ParseUint(from, base, 32)
	last, errLast := strconv.ParseUint(to, base, 32)
	switch {
	case base == 0 || errFirst != nil || errLast != nil:
		return Range{}, strconv.ErrSyntax
	case first > last:
		return Range{first, last}, ErrReversed
	}
	return Range{first, last}, nil
}

// Bytes returns the values up to 0xFF.
func (r Range) Bytes() codec.Set {
	if r.First > 0xff {
		return codec.Set{}
	}
	return byteset.Between(byte(r.First), byte(min(r.Last, 0xff)))
}
