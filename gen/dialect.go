package gen

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
)

// A dialect is a language that gets bitmaps and membership functions. Its
// templates name an entry as {snake_case}, {UPPER_CASE} or {camelCase}; the
// prologue's is the first entry.
type dialect struct {
	name                      string
	key                       string // the form of the name that must be unique
	prologue, entry, epilogue string
}

var cDialect = dialect{
	name: "C",
	key:  "{snake_case}",
	prologue: `
#ifndef PERCENT_{UPPER_CASE}_H
#define PERCENT_{UPPER_CASE}_H

#include <stdint.h>
`,
	entry: `static const uint8_t {snake_case}_bitmap[32] = {
{bitmap}
};

static inline int {snake_case}_contains(uint8_t b) {
    return ({snake_case}_bitmap[b >> 3] >> (b & 7)) & 1;
}
`,
	epilogue: "\n#endif\n",
}

var rustDialect = dialect{
	name: "Rust",
	key:  "{snake_case}",
	entry: `#[allow(dead_code)]
#[rustfmt::skip]
pub const {UPPER_CASE}_BITMAP: [u8; 32] = [
{bitmap}
];

#[allow(dead_code)]
#[rustfmt::skip]
pub const fn {snake_case}_contains(b: u8) -> bool {
    ({UPPER_CASE}_BITMAP[(b >> 3) as usize] >> (b & 7)) & 1 != 0
}
`,
}

var jsDialect = dialect{
	name: "JavaScript",
	key:  "{camelCase}",
	entry: `export const {camelCase}Bitmap = Object.freeze([
{bitmap}
]);

export function {camelCase}Contains(byte) {
    return byte >= 0 && byte <= 255 && (({camelCase}Bitmap[byte >> 3] >> (byte & 7)) & 1) !== 0;
}
`,
}

func (d dialect) file(entries []*spec.Entry, header string) ([]byte, error) {
	if err := d.checkNames(entries); err != nil {
		return nil, err
	}
	var b strings.Builder
	b.WriteString(strings.Join(fileComment(header), "\n") + "\n")
	b.WriteString(filler(entries[0]).Replace(d.prologue))
	for _, e := range entries {
		b.WriteString("\n" + strings.Join(entryComment(e), "\n") + "\n")
		b.WriteString(filler(e).Replace(d.entry))
	}
	b.WriteString(d.epilogue)
	return []byte(b.String()), nil
}

var portableName = regexp.MustCompile(`^_*[A-Za-z]\w*$`)

// checkNames need not look for keywords, for every name gets a suffix.
func (d dialect) checkNames(entries []*spec.Entry) error {
	var errs []error
	seen := map[string]*spec.Entry{}
	for _, e := range entries {
		key := filler(e).Replace(d.key)
		if !portableName.MatchString(e.Name) {
			errs = append(errs, e.Pos.Errorf("the name %q cannot be written in %s: use ASCII, and a letter before any digit", e.Name, d.name))
		} else if other := seen[key]; other != nil {
			at := e
			if e.Pos.File != other.Pos.File {
				at = other // the user's own: standard entries come last
			}
			errs = append(errs, at.Pos.Errorf("%q and %q would both be %q in %s", other.Name, e.Name, key, d.name))
		}
		seen[key] = e
	}
	return errors.Join(errs...)
}

// A word starts at a capital that follows a small letter or a digit, and at the
// last capital of a run: S3|Key, T|Char, URI|Component.
var (
	afterSmall = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	endOfRun   = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
)

func filler(e *spec.Entry) *strings.Replacer {
	split := endOfRun.ReplaceAllString(afterSmall.ReplaceAllString(e.Name, "${1}_$2"), "${1}_$2")
	words := strings.FieldsFunc(strings.ToLower(split), func(r rune) bool { return r == '_' })
	snake := strings.Join(words, "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	bits := bitmap(e.Members)
	return strings.NewReplacer(
		"{snake_case}", snake,
		"{UPPER_CASE}", strings.ToUpper(snake),
		"{camelCase}", strings.Join(words, ""),
		"{bitmap}", "    "+hexList(bits[:16])+"\n    "+hexList(bits[16:]),
	)
}

// bitmap has byte b as bit b%8 of byte b/8.
func bitmap(s codec.Set) []byte {
	bits := make([]byte, 32)
	for b := range s.All() {
		bits[b/8] |= 1 << (b % 8)
	}
	return bits
}

func hexList(values []byte) string {
	return strings.ReplaceAll(fmt.Sprintf("% #x,", values), " ", ", ")
}
