package charset_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/charmap"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/testenv"
)

func escaped(dst []byte, values []int) []byte {
	for _, b := range values {
		dst = escape.Append(dst, byte(b))
	}
	return dst
}

func TestEveryLabelIsExact(t *testing.T) {
	var groups []struct {
		Encodings []struct {
			Name   string
			Labels []string
		}
	}
	var indexes map[string]json.RawMessage
	testenv.JSON(t, testenv.Data(t, "whatwg/encodings.json"), &groups)
	testenv.JSON(t, testenv.Data(t, "whatwg/indexes.json"), &indexes)
	escapeAll, _ := codec.New(codec.Set{}, codec.Options{})
	tried := 0
	for _, group := range groups {
		for _, e := range group.Encodings {
			name := strings.ToLower(e.Name)
			refused := slices.Contains([]string{"utf-16le", "utf-16be", "iso-2022-jp", "replacement"}, name)
			for _, label := range e.Labels {
				if c, err := charmap.Open(label); (err != nil) != refused || !refused && c.Name != name {
					t.Errorf("the label %q is not %s: %v", label, name, err)
				}
			}
			if refused || name == "utf-8" {
				continue
			}
			tried++
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				m, e := newModel(t, indexes, name), open(t, name, escapeAll)
				checkEveryCodePoint(t, m, e)
				checkEverySequence(t, m, e)
			})
		}
	}
	if tried != 35 {
		t.Errorf("tried %d charsets", tried)
	}
}

// A browser's way shows in one call which characters of a row are lacking.
func checkEveryCodePoint(t *testing.T, m *model, e *charset.Encoding) {
	last := unicode.MaxRune
	if !testenv.Wide() {
		last = 0xFFFF
	}
	var text, want []byte
	for r := rune(0); r <= last; r++ {
		if !utf8.ValidRune(r) {
			continue
		}
		text = utf8.AppendRune(text, r)
		if b := m.encode(r); b != nil {
			want = escaped(want, b)
		} else {
			want = append(strconv.AppendInt(append(want, "%26%23"...), int64(r), 10), "%3B"...)
		}
		if r%64 == 63 {
			if got, err := e.AsBrowser().Encode(string(text)); got != string(want) || err != nil {
				t.Fatalf("%+q\n got %s, %v\nwant %s", text, got, err, want)
			}
			text, want = text[:0], want[:0]
		}
	}
}

func checkEverySequence(t *testing.T, m *model, e *charset.Encoding) {
	browser := e.AsBrowser()
	check := func(b ...int) {
		input := string(escaped(nil, b))
		want, ok := m.decode(b)
		strict, errStrict := e.Decode(input)
		if got, err := browser.Decode(input); got != want || err != nil || (errStrict == nil) != ok || ok && strict != want {
			t.Fatalf("%s: got %+q (%v) and %+q (%v), want %+q", input, got, err, strict, errStrict, want)
		}
	}
	gb := m.name == "gbk" || m.name == "gb18030"
	for first := range 256 {
		check(first)
		for second := range 256 {
			check(first, second)
			if m.name == "euc-jp" {
				check(0x8F, first, second)
			}
			if gb {
				check(0x81, 0x30, first, second)
			}
		}
	}
	for pointer := 0; gb && pointer < 126*12600; pointer++ {
		if pointer < 40000 || testenv.Wide() {
			check(fourBytes(pointer)...)
		}
	}
}
