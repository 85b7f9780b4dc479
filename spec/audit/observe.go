package audit

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// The sample is a letter that tells which sample it is, an escape, every ASCII
// character, characters of two, three and four bytes, and a letter to show where
// those end. NUL comes late, because it ends a string in C.
const (
	sampleEscape   = "%2F"
	sampleNonASCII = "é中😀"
	sampleEnd      = "z"
)

func sampleASCII(printable bool) string {
	if printable {
		return "a" + sampleEscape + byteset.Between(' ', '~').String()
	}
	return "A" + sampleEscape + byteset.Between(1, 0x7f).String() + "\x00"
}

// Sample returns the text to feed an encoder, for [Observe] to read its output.
// The printable one has no controls.
func Sample(printable bool) string { return sampleASCII(printable) + sampleNonASCII + sampleEnd }

// NonASCII is how an encoder writes text beyond ASCII.
type NonASCII string

// The ways to write text beyond ASCII.
const (
	AsUTF8    NonASCII = "utf-8"
	AsUnits   NonASCII = "%uXXXX"
	AsBare    NonASCII = "bare"
	Otherwise NonASCII = "other"
)

// An Observation is what the sample shows of an encoder.
type Observation struct {
	Entry     *spec.Entry // named Observed, and as near the encoder as an entry can be
	Printable bool        // the sample had no controls, which are taken to be escaped
	MixedHex  bool
	NonASCII  NonASCII
	Written   string    // what became of the text beyond ASCII
	Unseen    codec.Set // the bytes that are not in the sample
}

// A Departure is output that is not a percent-encoding of the sample.
type Departure struct {
	Column      int // in characters, from 1
	Want, Found string
}

func (d *Departure) Error() string {
	found := fmt.Sprintf("%.12q", d.Found)
	if d.Found == "" {
		found = "nothing more"
	}
	const format = "the output departs from the sample at column %d: expected %s, found %s"
	return fmt.Sprintf(format, d.Column, d.Want, found)
}

// An observer reads an encoder's output alongside the sample.
type observer struct {
	output string
	at     int
	// forms holds how each byte was first written: as itself, as an escape, or as "+".
	forms        [utf8.RuneSelf]string
	upper, lower bool
}

// Observe works out an encoder from its output for [Sample]. Its error is a
// [*Departure], or [ErrEncodedTwice].
func Observe(output string) (*Observation, error) {
	obs, err := observe(output)
	if err != nil && strings.Contains(output, "%25") {
		// If it were decoded once more, it would be the output of one encoding.
		if _, errOnce := observe(strings.ReplaceAll(output, "%25", "%")); errOnce == nil {
			return nil, ErrEncodedTwice
		}
		if strings.Contains(strings.ToUpper(output), "%25252F") {
			return nil, ErrEncodedTwice
		}
	}
	return obs, err
}

// ErrEncodedTwice is output in which the escapes are themselves escaped.
var ErrEncodedTwice = errors.New("it was encoded twice, because its escapes are escaped again: run the encoder once")

func observe(output string) (*Observation, error) {
	o := observer{output: strings.TrimRight(output, " \t\r\n")}
	keptEscape, printable := false, strings.HasPrefix(output, "a") || strings.HasPrefix(output, "%61")
	for i, c := range []byte(sampleASCII(printable)) {
		if err := o.take(c); err != nil {
			return nil, err
		}
		// The escape's '%' may be kept where a lone one is not, but not the reverse.
		if i == len("a") && o.forms['%'] == "%" {
			keptEscape, o.forms['%'] = true, ""
		}
	}
	written, err := o.nonASCII()
	if err != nil {
		return nil, err
	}

	obs := &Observation{Printable: printable, Written: written, NonASCII: o.classify(written)}
	bare := byteset.Where(func(c byte) bool {
		if c >= utf8.RuneSelf {
			return obs.NonASCII == AsBare
		}
		return o.forms[c] == string(c)
	})
	obs.Unseen = byteset.Complement(codec.SetOf(Sample(printable)))
	obs.MixedHex = o.upper && o.lower
	obs.Entry = &spec.Entry{
		Name:    "Observed",
		Kind:    spec.Encoding,
		Members: bare,
		Options: codec.Options{SpaceAsPlus: o.forms[' '] == "+", LowerHex: o.lower && !o.upper},
	}
	if obs.Entry.Members.Contains('%') {
		obs.Entry.Options.Percent = codec.PercentKeep
	} else if keptEscape {
		obs.Entry.Options.Percent = codec.PercentKeepValid
	}
	return obs, nil
}

func (o *observer) depart(want string) error {
	return &Departure{Column: utf8.RuneCountInString(o.output[:o.at]) + 1, Want: want, Found: o.output[o.at:]}
}

// take reads how one ASCII byte was written.
func (o *observer) take(c byte) error {
	forms := []string{fmt.Sprintf("%%%02X", c), string(c)}
	if c == ' ' {
		forms = append(forms, "+")
	}
	if c == '\n' && strings.HasPrefix(o.output[o.at:], "\r\n") { // as the file was saved
		o.at++
	}
	if o.forms[c] != "" {
		forms = []string{o.forms[c]}
	}
	for i, form := range forms {
		found := o.output[o.at:min(o.at+len(form), len(o.output))]
		if len(form) == 1 && found == form || len(form) > 1 && o.sameEscapes(found, form) {
			o.forms[c] = form
			o.at += len(form)
			return nil
		}
		forms[i] = strconv.Quote(form)
	}
	err := o.depart(strings.Join(forms, " or "))
	if !strconv.IsPrint(rune(c)) {
		return fmt.Errorf("%w; for an encoder that cannot take controls, use percent sample --printable", err)
	}
	return err
}

// sameEscapes compares escapes in either case, and notes the case of a match.
func (o *observer) sameEscapes(found, want string) bool {
	if !strings.EqualFold(found, want) {
		return false
	}
	o.upper = o.upper || strings.ContainsAny(found, "ABCDEF")
	o.lower = o.lower || strings.ContainsAny(found, "abcdef")
	return true
}

// encodedNewline comes from an encoder that took the sample's line end as data.
var encodedNewline = regexp.MustCompile(`(?i)(%0D)?%0A$`)

// nonASCII returns the output between the ASCII and the sample's last letter.
func (o *observer) nonASCII() (string, error) {
	rest := encodedNewline.ReplaceAllString(o.output[o.at:], "")
	if i := strings.IndexAny(rest, "\r\n"); i >= 0 {
		o.at += i
		return "", o.depart("the end of the output")
	}
	end := o.forms[sampleEnd[0]]
	cut := max(0, len(rest)-len(end))
	if found := rest[cut:]; found != end && (len(end) == 1 || !o.sameEscapes(found, end)) {
		o.at += cut
		return "", o.depart(fmt.Sprintf("%q as the sample's last character", end))
	}
	return rest[:cut], nil
}

func (o *observer) classify(written string) NonASCII {
	units := ""
	for _, unit := range utf16.Encode([]rune(sampleNonASCII)) {
		units += fmt.Sprintf("%%u%04X", unit)
	}
	switch {
	case written == sampleNonASCII:
		return AsBare
	case o.sameEscapes(written, encode(&spec.Entry{}, sampleNonASCII)):
		return AsUTF8
	case o.sameEscapes(written, units), o.sameEscapes(written, strings.ReplaceAll(units, "%u00", "%")):
		return AsUnits
	}
	return Otherwise
}
