package percent_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"path"
	"strings"
	"testing"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
)

func TestDecodeFilePath(t *testing.T) {
	for input, want := range map[string]string{
		"": ".", "/": ".", "/a/b/": "a/b", "a%20b+c": "a b+c", "/%252e%252e/x": "%2e%2e/x", "/.../.a/%C3%A9é": ".../.a/éé", "/%EF%BF%BD": "\ufffd",
	} {
		if got, err := percent.DecodeFilePath(input); got != want || err != nil {
			t.Errorf("%q: got %q, %v", input, got, err)
		}
	}
	for cause, offsets := range map[error]map[string]int64{
		codec.ErrRejected: {
			"//": 1, "//a": 1, "/a//": 3, "/a//b": 3, ".": 0, "/a/..": 3, "/%2e%2E/a": 1, "/.%2e/%zz": 1, "/a%2Fb": 2, "/a%2f": 2,
			`/a\b`: 2, "/a%5c": 2, "/%00": 1, "/a\n": 2, "/%7F": 1, "/%C2%85": 1,
		},
		codec.ErrMalformed:   {"/a%": 2, "/%2/": 1, "/%zz/..": 1, "/%E4%zz": 4},
		codec.ErrInvalidUTF8: {"/%C0%AE%C0%AE": 1, "/a%E4%B8/b": 2, "/\xff": 1, "/%ED%A0%80": 1, "/%FF%zz": 1},
	} {
		for input, offset := range offsets {
			var fault *codec.Error
			if got, err := percent.DecodeFilePath(input); got != "" || !errors.Is(err, cause) || !errors.As(err, &fault) || fault.Offset() != offset {
				t.Errorf("%q: got %q, %v; want %v at %d", input, got, err, cause, offset)
			}
		}
	}
}

var pathPieces = []string{"/", "a", ".", "%2e", "é", "%20", "%25", "%2F", "..", `\`, "%5C", "%00", "%C0%AF", "%", "%C2", "%85"}

func checkFilePath(t *testing.T, s string) {
	name, err := percent.DecodeFilePath(s)
	plain, errPlain := url.PathUnescape(s)
	want := strings.TrimPrefix(strings.TrimSuffix(plain, "/"), "/")
	isSafe := errPlain == nil && fs.ValidPath(want) && want != "." && strings.Count(plain, "/") == strings.Count(s, "/") &&
		!strings.ContainsFunc(plain, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
	if s == "" || s == "/" {
		want, isSafe = ".", true
	}
	if (err == nil) != isSafe || isSafe && (name != want || !strings.HasPrefix(path.Join("/root", name)+"/", "/root/")) {
		t.Fatalf("%q: got %q, %v", s, name, err)
	}
	if isSafe && name != "." {
		encoded, err := percent.EncodeSegments(strings.Split(name, "/")...)
		if back, _ := percent.DecodeFilePath(encoded); err != nil || back != name {
			t.Fatalf("%q is written %q, %v", name, encoded, err)
		}
	}
}

func TestAFilePathStaysInItsRoot(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 50000 {
		s := randomText(rng, pathPieces)
		checkFilePath(t, s[:rng.IntN(len(s)+1)])
	}
}

func FuzzDecodeFilePath(f *testing.F) {
	f.Add(strings.Join(pathPieces, ""))
	f.Fuzz(checkFilePath)
}

func TestEncodeSegmentsRefusesWhatAReaderWouldRemove(t *testing.T) {
	for _, segment := range []string{"", ".", ".."} {
		if got, err := percent.EncodeSegments("a", segment); got != "" || err == nil {
			t.Errorf("%q: got %q, %v", segment, got, err)
		}
	}
}
