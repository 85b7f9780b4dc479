package spec

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec/abnf"
)

// RangeLike finds what a writer of regular expressions would mean as a range.
var RangeLike = regexp.MustCompile(`[[:alnum:]]-[[:alnum:]]`)

// checkLiterals finds the mistakes that hide in a list of characters. listKey is
// the key that takes ranges in its place.
func checkLiterals(chars, listKey string) (errs []error) {
	const enough = 20 // a pasted paragraph needs no error for each character
	for _, m := range RangeLike.FindAllString(chars, enough) {
		errs = append(errs, fmt.Errorf(
			`%q is not a range here: add "%%x%02X-%02X" to %s, or put a literal hyphen first`, m, m[0], m[2], listKey))
	}
	seen := map[rune]int{}
	for _, c := range RangeLike.ReplaceAllString(chars, "") {
		if seen[c] == 0 && len(errs) >= enough {
			break
		}
		seen[c]++
		switch {
		case c >= utf8.RuneSelf && seen[c] == 1:
			errs = append(errs, fmt.Errorf(`%q (%U) is not ASCII: write the ASCII character you mean, `+
				`or add bytes such as "%%x80-FF" to %s`, c, c, listKey))
		case (c <= ' ' || c == 0x7f) && seen[c] == 1:
			const format = `%q is a blank or a control: remove it, or add "%%x%02X" to %s`
			errs = append(errs, fmt.Errorf(format, c, c, listKey))
		case ' ' < c && c < 0x7f && seen[c] == 2:
			errs = append(errs, fmt.Errorf("%q is repeated: write each character once, with nothing between them", c))
		}
	}
	return errs
}

// parseRange reads ABNF's %x21 or %x23-2B (RFC 5234 §3.4).
func parseRange(text string) (codec.Set, error) {
	v, err := abnf.ParseRange(text)
	switch {
	case errors.Is(err, abnf.ErrReversed) && strings.EqualFold(text[:2], "%x") && v.First <= 0xff:
		return codec.Set{}, fmt.Errorf(`the range %q is reversed: write "%%x%02X-%02X"`, text, v.Last, v.First)
	case err != nil || v.Last > 0xff || !strings.EqualFold(text[:2], "%x"):
		return codec.Set{}, fmt.Errorf(`%q is not a byte or a range of bytes, such as "%%x21" or "%%x80-FF"`, text)
	}
	return v.Bytes(), nil
}

// Bytes returns the members of a name or a range, as the key include reads it.
func (s *Spec) Bytes(item string) (codec.Set, error) {
	if strings.HasPrefix(item, "%") {
		return parseRange(item)
	}
	var scope []*Spec
	for in := s; in != nil; in = in.parent {
		scope = append(scope, in)
	}
	e, err := Find(item, scope...)
	switch {
	case err != nil:
		return codec.Set{}, err
	case e.Kind == Table:
		return codec.Set{}, fmt.Errorf("%s is a table: name one of its sets", e.Name)
	}
	return e.Members, nil
}
