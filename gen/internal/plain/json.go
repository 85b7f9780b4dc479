package plain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// numbers cannot match within a string, which holds no raw newline.
var numbers = regexp.MustCompile(`\[\n[\s\d,]+\]`)

// JSON returns v indented, with each list of numbers on one line, and with the
// characters that [Line] would escape escaped.
func JSON[T any](v T) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	doc := numbers.ReplaceAllFunc(buf.Bytes(), func(list []byte) []byte {
		return fmt.Appendf(nil, "[%s]", bytes.Join(bytes.Fields(list[1:len(list)-1]), []byte(" ")))
	})
	out := make([]byte, 0, len(doc))
	for _, r := range string(doc) {
		if r == '\n' || unicode.IsGraphic(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out, nil
}

// Values returns bytes as numbers, for JSON would write a []byte in base64.
func Values(bytes string) []int {
	values := make([]int, len(bytes))
	for i := range values {
		values[i] = int(bytes[i])
	}
	return values
}

// Latin1 returns each byte as the code point of its value, for a JSON string
// cannot hold bytes that are not UTF-8.
func Latin1(bytes string) string {
	runes := make([]rune, len(bytes))
	for i := range runes {
		runes[i] = rune(bytes[i])
	}
	return string(runes)
}
