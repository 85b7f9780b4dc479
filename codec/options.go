package codec

import (
	"errors"
	"fmt"
)

// Options are the modes of an [Encoding]. The zero value follows RFC 3986.
type Options struct {
	SpaceAsPlus bool // write a space as '+', and read '+' as a space
	PlusAsSpace bool // read '+' as a space, but still write a space as %20
	LowerHex    bool // write %2f, not %2F; both are always read
	Lenient     bool // copy a malformed escape instead of refusing it
	Percent     PercentMode
	Preserve    Set // bytes whose escapes decoding leaves as written, whatever Reject says of their spelling

	// Reject is a set of bytes that must not be decoded. Decoding fails at the escape of any of them, even
	// if Lenient is set. It also fails at the unescaped byte, unless the encoding leaves that byte bare.
	// Where '+' is read as a space, it counts as the escape of one.
	Reject Set
	UTF8   UTF8Mode
}

// A UTF8Mode says what to do about bytes that are not UTF-8.
type UTF8Mode uint8

// The values are part of the format of generated files.
const (
	// UTF8Any takes any bytes.
	UTF8Any UTF8Mode = iota
	// UTF8Reject makes a decoded result that is not UTF-8 an error.
	UTF8Reject
	// UTF8Replace writes, in both directions, one U+FFFD for each maximal
	// ill-formed subpart, as browsers do. Doing so takes extra allocations.
	UTF8Replace
)

func (o Options) readsPlus() bool { return o.PlusAsSpace || o.SpaceAsPlus }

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
			hyphen := chars.Intersect(SetOf("-")) // it comes first, where it looks like no range
			errs = append(errs, fmt.Errorf(format, hyphen.String()+chars.Minus(hyphen).String()))
		}
	}
	percent, hexDigits := SetOf("%"), SetOf("0123456789ABCDEFabcdef")
	switch o.Percent {
	case PercentKeep:
		refuse(`the percent mode is "keep", but %q is not bare: add it, or drop the mode`, percent.Minus(bare))
	case PercentKeepValid:
		refuse(`the percent mode "keep-valid" needs every hex digit bare: add %q`, hexDigits.Minus(bare))
		fallthrough
	case PercentEscape:
		refuse(`a bare %q would be read as an escape: remove it, or set the percent mode to "keep"`,
			bare.Intersect(percent))
	default:
		errs = append(errs, fmt.Errorf("unknown percent mode %d", o.Percent))
	}
	if o.UTF8 > UTF8Replace {
		errs = append(errs, fmt.Errorf("unknown UTF-8 mode %d", o.UTF8))
	}
	if o.readsPlus() {
		refuse("a bare %q would be read as a space: remove it", bare.Intersect(SetOf("+")))
	}
	if o.SpaceAsPlus {
		refuse(`a space (%q) cannot both be bare and be written as "+": remove it`, bare.Intersect(SetOf(" ")))
	}
	refuse("%q would be escaped and never decoded: a preserved byte must be bare",
		o.Preserve.Minus(bare).Minus(percent))
	refuse("%+q cannot be both preserved and rejected", o.Preserve.Intersect(o.Reject))
	return errors.Join(errs...)
}
