package textfile_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/percent/percent/internal/textfile"
)

func TestMarks(t *testing.T) {
	for input, want := range map[string]string{
		"": "", "\xff": "\xff", "\x00\x00a": "\x00\x00a", "\ufeffa\xff": "a\xff", "\xff\xfe": "",
		"\xff\xfea\x00\xfd\xff": "a\ufffd",
		"\xfe\xff\x00a" + strings.Repeat("\xd8\x3d\xde\x00\x00b", 5000): "a" + strings.Repeat("😀b", 5000),
	} {
		if got, err := textfile.Read("f", strings.NewReader(input), 1<<20); string(got) != want || err != nil {
			t.Errorf("%.20q: got %.20q, %v", input, got, err)
		}
	}
}

func TestNothingBecomesAReplacementCharacter(t *testing.T) {
	for input, want := range map[string]string{
		"\xff\xfea\x00\x00\xd8b\x00":    "f is UTF-16 with the lone surrogate U+D800",
		"\xfe\xff\xdc\x00\xdc\x00":      "f is UTF-16 with the lone surrogate U+DC00",
		"\xfe\xff\xd8\x00":              "f is UTF-16 with the lone surrogate U+D800",
		"\xff\xfea\x00b":                "f is UTF-16 with an odd last byte",
		"\xff\xfe\x00\x00a\x00\x00\x00": "f is UTF-32",
		"\x00\x00\xfe\xff\x00\x00\x00a": "f is UTF-32",
	} {
		if _, err := textfile.Read("f", strings.NewReader(input), 1<<20); !errors.Is(err, textfile.ErrEncoding) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", input, err)
		}
	}
}
