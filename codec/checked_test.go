package codec_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent/internal/testenv"
)

func TestRejectAndUTF8(t *testing.T) {
	for _, tc := range []struct {
		mode        int
		input, want string
	}{
		{rejecting, "a/b", "a/b"},
		{rejecting, "a%2fb", "rejected byte at offset 1"},
		{rejecting + lenient, "%%00", "rejected byte at offset 1"},
		{rejecting, "ab\x00%zz", "rejected byte at offset 2"},
		{rejecting, "%zz\x00", "malformed percent escape at offset 0"},
		{utf8Reject, "%41%E4\xb8%AD", "A中"},
		{utf8Reject, "%41%E4%B8", "invalid UTF-8 at offset 3"},
		{utf8Reject, "%FF%zz", "invalid UTF-8 at offset 0"},
		{utf8Reject, "%E4%zz", "malformed percent escape at offset 3"},
		// Unicode §3.9, "U+FFFD Substitution of Maximal Subparts".
		{utf8Replace, "a%F1%80%80%E1%80%C2b%80c%80%BFd", "a\ufffd\ufffd\ufffdb\ufffdc\ufffd\ufffdd"},
		{utf8Replace, "%ED%A0%80", "\ufffd\ufffd\ufffd"},
	} {
		got, err := usual(t, tc.mode).enc.Decode(tc.input)
		if err != nil {
			got = err.Error()
		}
		if got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}

// The bytes are those at which the rules of UTF-8 change.
func TestUTF8CheckAgainstTheStandardLibrary(t *testing.T) {
	const edges = "\x00\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xec\xed\xee\xef\xf0\xf1\xf3\xf4\xf5\xff"
	enc := usual(t, utf8Reject+lenient).enc
	onEveryKernel(func(kernels string) {
		check := func(s string) {
			if _, err := enc.Decode(s); (err == nil) != utf8.ValidString(s) {
				t.Fatalf("%s: %q: %v", kernels, s, err)
			}
		}
		padding := strings.Repeat("x", 200)
		for pair := range 1 << 16 {
			check(padding[:pair%40] + string([]byte{byte(pair >> 8), byte(pair)}) + "\x80\x80"[:pair%3] + padding[:20])
		}
		const n = len(edges)
		for i := range n * n * n * n {
			check(padding[:i%67] + string([]byte{edges[i%n], edges[i/n%n], edges[i/n/n%n], edges[i/n/n/n]}) + padding[:i%5*8])
		}
		for _, char := range testenv.Characters {
			for before := range len(padding) {
				for size := range len(char) + 1 {
					check(padding[:before] + char[:size])
					check(padding[:before] + char[:size] + padding)
				}
			}
		}
	})
}

func TestCharactersAcrossPieces(t *testing.T) {
	for _, mode := range []int{utf8Reject, utf8Replace + rejecting} {
		for _, piece := range []int{1024, 256 << 10} {
			for _, back := range []int{1, 3, 4, 10} {
				for _, middle := range []string{"😀", "%F0%9F%98%80", "%F0%9F%98", "%00"} {
					usual(t, mode).check(t, fmt.Append(nil, strings.Repeat("a", piece-back), middle, "end"))
				}
			}
		}
	}
}
