// Package jsontext writes JSON that is also easy for people to read.
package jsontext

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/internal/printable"
)

var (
	// small matches a list of numbers, or a test vector. It cannot start within a
	// string, which holds no raw newline.
	small = regexp.MustCompile(`\[\n[\s\d,]+\]|\{\n *"(?:input|char|text)":.*,\n(?: *".*\n)+ *\}`)
	// lineBreak matches a line break and the indentation after it.
	lineBreak = regexp.MustCompile(`\n *`)
)

// Marshal returns v indented, with each small value on one line, and with the
// hidden characters escaped.
func Marshal[T any](v T) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	doc := small.ReplaceAllFunc(buf.Bytes(), func(value []byte) []byte {
		last := len(value) - 1
		inside := lineBreak.ReplaceAll(value[1:last], []byte(" "))
		return slices.Concat(value[:1], bytes.TrimSpace(inside), value[last:])
	})
	out := make([]byte, 0, len(doc))
	for _, r := range string(doc) {
		if r == '\n' || !printable.IsHidden(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out, nil
}

// Values returns bytes as numbers, because JSON would write a []byte in base64.
func Values(bytes string) []int {
	values := make([]int, len(bytes))
	for i := range values {
		values[i] = int(bytes[i])
	}
	return values
}

// Latin1 returns each byte as the code point of its value, because a JSON string
// cannot hold bytes that are not UTF-8.
func Latin1(bytes string) string {
	runes := make([]rune, len(bytes))
	for i := range runes {
		runes[i] = rune(bytes[i])
	}
	return string(runes)
}
