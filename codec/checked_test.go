package codec_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent/codec"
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
		for _, char := range edgeCharacters {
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

// Each answer is read off the table of modes in docs/spec.md.
func TestPairsOfModes(t *testing.T) {
	type o = codec.Options
	const fails = "rejected byte at offset 1"
	set := codec.SetOf
	for _, tc := range []struct {
		options     o
		input, want string
	}{
		{o{Preserve: set("/"), Reject: set("%")}, "a%2Fb%2f", "a%2Fb%2f"},
		{o{Preserve: set("/"), Reject: set("%")}, "a%252F", fails},
		{o{Preserve: set("/"), Reject: set("2F")}, "a%2Fb", "a%2Fb"},
		{o{Preserve: set("/"), Reject: set("2F")}, "aF", fails},
		{o{Preserve: set("/"), Lenient: true}, "%%2F%2", "%%2F%2"},
		{o{Preserve: set("%"), Lenient: true}, "%25%41", "%25A"},
		{o{Preserve: set("\xff"), UTF8: codec.UTF8Reject}, "%FF", "%FF"},
		{o{Preserve: set("\xff"), UTF8: codec.UTF8Replace}, "%FF%FE", "%FF\ufffd"},
		{o{Preserve: set("/"), UTF8: codec.UTF8Reject}, "a%C3%2F", "invalid UTF-8 at offset 1"},
		{o{Preserve: set("/"), PlusAsSpace: true}, "%2F+%2B", "%2F +"},
		{o{Preserve: set("/"), LowerHex: true}, "%2F", "%2F"},
		{o{Reject: set("%")}, "a%zz", "malformed percent escape at offset 1"},
		{o{Reject: set("%"), Lenient: true}, "a%zz", fails},
		{o{Reject: set("%"), Lenient: true}, "a%41", "aA"},
		{o{Reject: set(" "), PlusAsSpace: true}, "a+", fails},
		{o{Reject: set("+"), SpaceAsPlus: true}, "a+", "a "},
		{o{Reject: set("+"), SpaceAsPlus: true}, "a%2B", fails},
		{o{Reject: set("\xef"), UTF8: codec.UTF8Replace}, "a%FE", "a\ufffd"},
		{o{Reject: set("\xa9"), UTF8: codec.UTF8Reject}, "\xc3%A9", fails},
		{o{Lenient: true, UTF8: codec.UTF8Reject}, "a%C3%", "invalid UTF-8 at offset 1"},
		{o{Lenient: true, UTF8: codec.UTF8Replace}, "%C3%A", "\ufffd%A"},
		{o{Lenient: true, PlusAsSpace: true}, "%+1", "% 1"},
	} {
		s := subject{reference: reference{set("ab/\xff"), tc.options}}
		var err error
		if s.enc, err = codec.New(s.bare, s.Options); err != nil {
			t.Fatal(err)
		}
		got, err := s.enc.Decode(tc.input)
		if err != nil {
			got = err.Error()
		}
		if got != tc.want {
			t.Errorf("%q with %v: got %q", tc.input, s, got)
		}
		s.check(t, []byte(tc.input))
	}
}

// Such an error is found a piece at a time, and then a byte at a time.
func TestAnErrorAtEachPlaceInLongInput(t *testing.T) {
	options := codec.Options{Reject: codec.SetOf("\x00"), UTF8: codec.UTF8Reject}
	s := subject{reference: reference{codec.SetOf("a"), options}}
	var err error
	if s.enc, err = codec.New(s.bare, s.Options); err != nil {
		t.Fatal(err)
	}
	const valid, errorsLater = "%F0%9F%98%80é%C3\xa9a", "%00%zz%FF"
	text := strings.Repeat(valid, 60)
	for at := range len(text) {
		odd := []string{"%zz", "%00", "%FF", "%E4%B8", "\x00"}[at%5]
		s.check(t, []byte(text[:at]+odd+text[at:]+errorsLater))
	}
}

// edgeCharacters are the first and the last of each row of Unicode's table 3-7,
// "Well-Formed UTF-8 Byte Sequences", and U+FEFF and U+FFFD, which decoders mishandle.
var edgeCharacters = []string{
	"\u0080", "\u07ff", "\u0800", "\u0fff", "\u1000", "\ucfff", "\ud000", "\ud7ff", "\ue000", "\uffff",
	"\U00010000", "\U0003ffff", "\U00040000", "\U000fffff", "\U00100000", "\U0010ffff", "\ufeff", "\ufffd",
}
