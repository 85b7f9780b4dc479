package main

import (
	"cmp"
	"io"
	"io/fs"
	"net/url"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/text"
)

// A call is a function to time. Its result is what the same call of a peer gives.
type call func(string) (string, error)

func infallible(f func(string) string) call {
	return func(s string) (string, error) { return f(s), nil }
}

// on returns the job of calling f on each string of w. isRight checks each result first.
func (f call) on(name string, w workload, isRight func(string) bool) job {
	j := calling(name, w, func(s string) int {
		sink, _ = f(s)
		return len(sink)
	}, isRight)
	j.size = len(w.strings) // so that an empty string counts
	return j
}

// agreesWith returns a test that f and its peer give the same result, or both fail.
func (f call) agreesWith(peer call) func(string) bool {
	return func(s string) bool {
		got, err := f(s)
		want, peerErr := peer(s)
		return (err == nil) == (peerErr == nil) && (err != nil || got == want)
	}
}

// failsAs returns a test that f fails just where its peer does, for calls whose results differ.
func (f call) failsAs(peer call) func(string) bool {
	return func(s string) bool {
		_, err := f(s)
		_, peerErr := peer(s)
		return (err == nil) == (peerErr == nil)
	}
}

var empty = workload{name: "empty", strings: make([]string, 4096)}

// withBadEscape ends a string with a malformed escape.
func withBadEscape(s string) string { return s + "%zz" }

// aroundCells collects the table of the calls that build on the codec.
type aroundCells []*cell

func (a *aroundCells) add(name string, target float64, w workload, ours, peer call, isRight func(string) bool) {
	row := name + ", " + w.name
	ourJob, peerJob := ours.on(row, w, isRight), peer.on("peer of "+row, w, isRight)
	*a = append(*a, newCell(aroundTable, row, "Ratio", target, ourJob, peerJob))
}

// same adds a call that gives what its peer gives.
func (a *aroundCells) same(name string, target float64, w workload, ours, peer call) {
	a.add(name, target, w, ours, peer, ours.agreesWith(peer))
}

// near adds a call that has no exact peer.
func (a *aroundCells) near(name string, target float64, w workload, ours, peer call) {
	a.add(name, target, w, ours, peer, ours.failsAs(peer))
}

func planAround() []*cell {
	var a aroundCells
	a.same("Encode", 0.9, empty, infallible(percent.RFC3986.Encode), infallible(url.QueryEscape))
	a.same("Decode", 0.9, empty, percent.RFC3986.Decode, url.QueryUnescape)
	for _, s := range scripts {
		a.addScript(s)
	}
	paths := generate("ASCII paths", 16384, func(g generator) string { return "/" + percent.S3Key.Encode(g.path()) })
	a.same("DecodeFilePath", 1.3, paths, percent.DecodeFilePath, unescapeFilePath)
	a.same("DecodeSegments", 1.1, paths, lastSegment, unescapeLastSegment)
	a.same("EscapedPath", 0.9, paths.mapped(unescaped), onURL(percent.EscapedPath), onURL((*url.URL).EscapedPath))
	a.same("NewDecoder", 0.75, named("value").mapped(percent.RFC3986.Encode), readDecoded, readAndUnescape)

	broken := named("json").mapped(percent.RFC3986.Encode).mapped(withBadEscape)
	broken.name = "json with a bad escape"
	a.same("DecodeURIComponent", 1, broken, percent.DecodeURIComponent, url.PathUnescape)
	a.same(`utf8 = "reject"`, 1, broken, text.WithUTF8(percent.RFC3986, codec.UTF8Reject).Decode, url.PathUnescape)

	long := generate("7 KB", 256, func(g generator) string { return percent.RFC3986.Encode(fill(2400, g.ideograph)) })
	a.near("Truncate to half", 1, long, truncateToHalf, url.PathUnescape)
	a.near("SetParam, to fasthttp", 1.5, queries("search"), setParam, setArg)
	return a
}

func (a *aroundCells) addScript(s script) {
	phrases := s.phrases()
	legacy := must(charset.New(s.label, percent.GoPathSegment))
	encoder, decoder := s.charset.NewEncoder(), s.charset.NewDecoder()
	encoded := phrases.mapped(func(phrase string) string { return must(legacy.Encode(phrase)) })
	a.same("charset Encode, to x/text", 2, phrases, legacy.Encode, func(s string) (string, error) {
		converted, err := encoder.String(s)
		return url.PathEscape(converted), err
	})
	a.same("charset Decode, to x/text", 2.3, encoded, legacy.Decode, func(s string) (string, error) {
		return decoder.String(unescaped(s))
	})

	paths := phrases.mapped(asPath)
	a.same("DecodeFilePath", 2, paths, percent.DecodeFilePath, unescapeFilePath)
	a.same("DecodeSegments", 1.5, paths, lastSegment, unescapeLastSegment)

	const site = "https://example.org/wiki/"
	urls := phrases.mapped(func(phrase string) string { return site + percent.RFC3986.Encode(phrase) })
	a.near("Display", 0.8, urls, infallible(percent.Display), url.PathUnescape)
	a.near("Normalize of lower case", 1, urls.mapped(strings.ToLower), percent.Normalize, url.PathUnescape)
}

// asPath makes a segment of each word.
func asPath(phrase string) string { return must(percent.EncodeSegments(strings.Fields(phrase)...)) }

func unescaped(s string) string { return must(url.PathUnescape(s)) }

func unescapeFilePath(s string) (string, error) {
	path, err := url.PathUnescape(s)
	name := cmp.Or(strings.TrimPrefix(path, "/"), ".")
	if err == nil && !fs.ValidPath(name) {
		err = fs.ErrInvalid
	}
	return name, err
}

func lastSegment(s string) (string, error) {
	segments, err := percent.DecodeSegments(s)
	if len(segments) == 0 {
		return "", err
	}
	return segments[len(segments)-1], err
}

var segments []string // a caller's would not stay on the stack either

func unescapeLastSegment(s string) (string, error) {
	path, err := url.PathUnescape(s)
	segments = strings.Split(strings.TrimPrefix(path, "/"), "/")
	return segments[len(segments)-1], err
}

// onURL calls f on a URL that has the path, and no RawPath.
func onURL(f func(*url.URL) string) call {
	u := new(url.URL)
	return func(path string) (string, error) {
		u.Path = path
		return f(u), nil
	}
}

func readDecoded(s string) (string, error) {
	decoded, err := io.ReadAll(percent.RFC3986.NewDecoder(strings.NewReader(s)))
	return string(decoded), err
}

func readAndUnescape(s string) (string, error) {
	return url.PathUnescape(string(must(io.ReadAll(strings.NewReader(s)))))
}

func truncateToHalf(s string) (string, error) { return percent.Truncate(s, len(s)/2), nil }

func setParam(query string) (string, error) { return percent.SetParam(query, "page", "2"), nil }

func setArg(query string) (string, error) {
	args.Parse(query)
	args.Set("page", "2")
	return args.String(), nil
}
