package codec

import (
	"errors"
	"fmt"

	"github.com/percent/percent/codec/portable"
)

// Options are the modes of an [Encoding]. The zero value is RFC 3986's way.
type Options struct {
	SpaceAsPlus bool // write a space as '+', and read '+' as a space
	PlusAsSpace bool // read '+' as a space, but still write a space as %20
	LowerHex    bool // write %2f, not %2F; both are always read
	Lenient     bool // copy a malformed escape instead of refusing it
	Percent     PercentMode
	Preserve    Set // bytes whose escapes decoding leaves as written
}

// A PercentMode says how a '%' in the input is encoded.
type PercentMode uint8

// Only PercentEscape lets every input be decoded again.
const (
	PercentEscape    PercentMode = iota // always write %25
	PercentKeepValid                    // keep a '%' that two hex digits follow
	PercentKeep                         // keep every '%'
)

// check lists the ways in which bare and o would lose data by accident.
func (o Options) check(bare Set) error {
	var errs []error
	refuse := func(format string, chars Set) {
		if chars.Len() > 0 {
			errs = append(errs, fmt.Errorf(format, chars))
		}
	}
	percent := SetOf("%")
	switch o.Percent {
	case PercentKeep:
		refuse(`the percent mode is "keep", but %q is not bare: add it, or drop the mode`, percent.Minus(bare))
	case PercentKeepValid:
		refuse(`the percent mode "keep-valid" needs every hex digit bare: add %q`, hexDigits().Minus(bare))
		fallthrough
	case PercentEscape:
		refuse(`a bare %q would be read as an escape: remove it, or set the percent mode to "keep"`, bare.Intersect(percent))
	default:
		errs = append(errs, fmt.Errorf("unknown percent mode %d", o.Percent))
	}
	if o.SpaceAsPlus || o.PlusAsSpace {
		refuse("a bare %q would be read as a space: remove it", bare.Intersect(SetOf("+")))
	}
	if o.SpaceAsPlus {
		refuse(`a space (%q) cannot both be bare and be written as "+": remove it`, bare.Intersect(SetOf(" ")))
	}
	refuse("%q would be escaped and never decoded: a preserved byte must be bare", o.Preserve.Minus(bare).Minus(percent))
	return errors.Join(errs...)
}

func hexDigits() Set {
	var digits []byte
	for b := range byte(0x80) {
		if _, ok := portable.Unhex(b, b); ok {
			digits = append(digits, b)
		}
	}
	return SetOf(string(digits))
}
