package percent_test

import (
	"bufio"
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
)

func TestDecodeFilePath(t *testing.T) {
	for input, want := range map[string]string{
		"": ".", "/": ".", "/a/b/": "a/b", "a%20b+c": "a b+c", "/%252e%252e/x": "%2e%2e/x", "/..a/.a/%C3%A9é": "..a/.a/éé", "/%EF%BF%BD": "\ufffd",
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

func TestNamesThatOnlyWindowsRefuses(t *testing.T) {
	const reserved, dropped = "name that Windows reserves at offset ", "segment that ends in a dot or a space at offset "
	for input, onWindows := range map[string]string{
		"/C:/w/outside.txt": reserved + "1", "/a/NUL": reserved + "3", "/%63on/a": reserved + "1", "/secret.txt::$DATA": reserved + "1", "/é%3Ab": reserved + "1",
		"/secret.txt.": dropped + "1", "/a/secret.txt%20": dropped + "3", "/a /b": dropped + "1", "/.../a": dropped + "1", "/é%2e/": dropped + "1",
		"/a.b/null/ c": "<nil>",
	} {
		want := "<nil>"
		if runtime.GOOS == "windows" {
			want = onWindows
		}
		if _, err := percent.DecodeFilePath(input); fmt.Sprint(err) != want || err != nil && !errors.Is(err, codec.ErrRejected) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
		if _, err := percent.DecodeSegments(input); err != nil {
			t.Errorf("DecodeSegments(%q): %v", input, err)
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
	if runtime.GOOS == "windows" {
		_, errLocal := filepath.Localize(want)
		isSafe = isSafe && errLocal == nil && !strings.Contains(want+"/", "./") && !strings.Contains(want+"/", " /")
	}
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

// An error that follows a long valid path must be the one that it is alone, at its own offset.
func TestAnErrorFarIntoAPath(t *testing.T) {
	rng := rand.New(rand.NewPCG(45, 4))
	decodeSegments := func(s string) (string, error) {
		_, err := percent.DecodeSegments(s)
		return "", err
	}
	for range 5000 {
		start, end := strings.Repeat("/é%E4%B8%AD", rng.IntN(120))+"/"+strings.Repeat("a", 1+rng.IntN(20))+"/", "a"+randomText(rng, pathPieces)
		for _, decode := range []func(string) (string, error){percent.DecodeFilePath, decodeSegments} {
			var got, alone *codec.Error
			_, err := decode(start + end)
			_, errAlone := decode(end)
			if errors.As(err, &got) != errors.As(errAlone, &alone) || got != nil && (got.Unwrap() != alone.Unwrap() || got.Offset() != alone.Offset()+int64(len(start))) { //nolint:errorlint // the same cause
				t.Fatalf("%q after %d bytes: got %v, and alone %v", end, len(start), err, errAlone)
			}
		}
	}
}

func FuzzDecodeFilePath(f *testing.F) {
	f.Add(strings.Join(pathPieces, ""))
	f.Fuzz(checkFilePath)
}

func TestEncodeSegmentsRefusesWhatAReaderWouldRemove(t *testing.T) {
	for _, segment := range []string{"", ".", ".."} {
		if got, err := percent.EncodeSegments("a", segment); got != "" || !errors.Is(err, codec.ErrRejected) {
			t.Errorf("%q: got %q, %v", segment, got, err)
		}
	}
}

func TestEachRefusalNamesItsCause(t *testing.T) {
	for input, want := range map[string]string{
		"/a/..": "dot segment at offset 3", "/a//b": "empty segment at offset 3", "/a%2Fb": "escaped slash at offset 2",
		"/a%5Cb": "backslash at offset 2", "/a%00": "control character at offset 2",
	} {
		if _, err := percent.DecodeFilePath(input); fmt.Sprint(err) != want || !errors.Is(err, codec.ErrRejected) {
			t.Errorf("%q: got %v", input, err)
		}
	}
}

func TestDecodeSegmentsAgainstNetURL(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range 30000 {
		s := randomText(rng, pathPieces)
		var want []string
		isSound := true
		if s != "" && s != "/" {
			want = strings.Split(strings.TrimSuffix(strings.TrimPrefix(s, "/"), "/"), "/")
		}
		for i := range want {
			var err error
			want[i], err = url.PathUnescape(want[i])
			isSound = isSound && err == nil && utf8.ValidString(want[i]) && !slices.Contains([]string{"", ".", ".."}, want[i])
		}
		got, err := percent.DecodeSegments(s)
		if (err == nil) != isSound || isSound && !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, %v", s, got, err)
		}
		encoded, _ := percent.EncodeSegments(got...)
		if back, _ := percent.DecodeSegments(encoded); !slices.Equal(back, got) {
			t.Fatalf("%q is written %q, which gives %q", got, encoded, back)
		}
	}
}

func TestAStaleRawPathIsIgnored(t *testing.T) {
	for _, raw := range []string{"", "/old%2Fpath", "/a b%"} {
		if got := percent.EscapedPath(&url.URL{Path: "/a b%", RawPath: raw}); got != "/a%20b%25" {
			t.Errorf("%q: got %q", raw, got)
		}
	}
}

func TestKeepEscapesWithEveryByte(t *testing.T) {
	for b := range 256 {
		bare := string([]byte{byte(b)})
		if bare == "%" {
			continue
		}
		u := &url.URL{Path: "/a/b" + bare, RawPath: "/a%2fb" + bare}
		percent.KeepEscapes(u)
		if u.Path != "/a/b"+bare || u.EscapedPath() != u.RawPath || !strings.HasPrefix(u.RawPath, "/a%2fb") {
			t.Errorf("%q: got %q, which net/url writes %q", bare, u.RawPath, u.EscapedPath())
		}
	}
}

// rawRequest reads a request as a server does. A client would respell the target.
func rawRequest(t *testing.T, target string) *http.Request {
	t.Helper()
	r, err := http.ReadRequest(bufio.NewReader(strings.NewReader("GET " + target + " HTTP/1.0\r\n\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// route gives a router a request that has been through KeepEscapes.
func route(t *testing.T, router http.Handler, target string) *httptest.ResponseRecorder {
	t.Helper()
	r, response := rawRequest(t, target), httptest.NewRecorder()
	percent.KeepEscapes(r.URL)
	router.ServeHTTP(response, r)
	return response
}

func TestTheRouterSeesTheHandlersSegments(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/bands/{band}/albums", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "albums of ", r.PathValue("band")) })
	mux.HandleFunc("/bands/{band}", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.PathValue("band")) })
	for target, want := range map[string]string{"/bands/é%2Falbums": "é/albums", "/bands/#%2Falbums": "#/albums", "/bands/é/albums": "albums of é"} {
		if got := route(t, mux, target).Body.String(); got != want {
			t.Errorf("%s: got %q", target, got)
		}
	}
}

func TestServeMuxsRedirectsAsTheManualSays(t *testing.T) {
	redirects := map[string]string{"/d/a%2Fb": "/d/a/b/", "/f//a%20b": "/f/a%2520b"}
	if slices.Contains(build.Default.ReleaseTags, "go1.27") {
		redirects = map[string]string{"/d/a%2Fb": "/d/a%2Fb/", "/f//a%20b": "/f/a%20b"}
	}
	mux := http.NewServeMux()
	mux.Handle("/d/{x}/", http.NotFoundHandler())
	mux.Handle("/f/", http.NotFoundHandler())
	for target, want := range redirects {
		if got := route(t, mux, target).Header().Get("Location"); got != want {
			t.Errorf("%s goes to %q", target, got)
		}
	}
}
