package vectors_test

import (
	"encoding/hex"
	"testing"

	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/spec"
)

// A lone surrogate is text in Java, JavaScript and Python, and encoding it must fail where it is.
func TestALoneSurrogateIsATextCase(t *testing.T) {
	const high, low = "\xed\xa0\x80", "\xed\xb0\x80" // U+D800 and U+DC00 in WTF-8
	e, err := spec.StandardEntry("RFC3986")
	if err != nil {
		t.Fatal(err)
	}
	for input, offset := range map[string]int64{high: 0, low: 0, "ab" + high: 2, "a" + low + "b": 1, low + high: 0} {
		s, err := vectors.For(e, []string{input, high + low, "\xff"}) // a pair and a stray byte are not text
		if err != nil || len(s.EncodeText) != 1 {
			t.Fatalf("%q: got %+v, %v", input, s.EncodeText, err)
		}
		if c := s.EncodeText[0]; c.Input != hex.EncodeToString([]byte(input)) || c.Fault == nil || *c.Fault != offset {
			t.Errorf("%q: got %+v", input, c)
		}
	}
}
