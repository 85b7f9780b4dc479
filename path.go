package percent

import (
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/text"
)

// EscapedPath returns u's path as the client wrote it. u.EscapedPath() is not
// that: it turns /a%2Fb|c into /a/b%7Cc. A RawPath that does not decode to Path
// is stale, and is ignored.
func EscapedPath(u *url.URL) string {
	if path, err := RFC3986.Decode(u.RawPath); err == nil && path == u.Path {
		return u.RawPath
	}
	return u.EscapedPath()
}

// KeepEscapes rewrites u.RawPath so that net/url, and with it ServeMux and
// ReverseProxy, keep the escapes that the client wrote: /a%2Fb|c becomes
// /a%2Fb%7Cc. Call it before routing. u.Path does not change.
//
// ServeMux's own redirects still lose an escape: with only the pattern /d/{x}/,
// it sends /d/a%2Fb to /d/a/b/.
func KeepEscapes(u *url.URL) {
	if u.RawPath == "" { // the client wrote the path as net/url does
		return
	}
	// net/url ignores a RawPath with a byte that it would escape itself.
	// Link escapes all of those but the two that end a path.
	escaped := Link.Encode(EscapedPath(u))
	escaped = strings.ReplaceAll(escaped, "?", "%3F")
	u.RawPath = strings.ReplaceAll(escaped, "#", "%23")
}

// EncodeSegments returns the path "/a/b" of the segments a and b, each escaped
// with [RFC3986], or "/" for none. A segment that is empty, "." or ".." is an
// error, for no escaping keeps a reader from removing it (RFC 3986 §5.2.4, §6.2.2).
// The error wraps [codec.ErrRejected].
func EncodeSegments(segments ...string) (string, error) {
	if len(segments) == 0 {
		return "/", nil
	}
	path := make([]byte, 0, usualPath)
	for i, segment := range segments {
		if refuseName(segment) != nil {
			return "", text.Refusal(fmt.Sprintf("segment %d is %q, which no escaping protects", i+1, segment))
		}
		path = append(path, '/')
		path = RFC3986.AppendEncodeString(path, segment)
	}
	return string(path), nil
}

// usualPath is the size of the buffer on the stack, which most paths fit.
const usualPath = 128

// DecodeSegments is the inverse of [EncodeSegments] for segments that are UTF-8:
// "/bands/AC%2FDC" has two. One slash at the end is ignored. For a request, give
// it [EscapedPath].
//
// It refuses empty and dot segments however they are spelled, malformed escapes
// and bad UTF-8. Its error is a [*codec.Error] for the first of them. A segment
// may hold any character, so for a file's name use [DecodeFilePath].
func DecodeSegments(path string) ([]string, error) {
	if isRoot(path) {
		return nil, nil
	}
	path, start := trimSlashes(path)
	segments := strings.Split(path[start:], "/")
	isPlain := Path.Bare().ContainsAll(path) // nothing to decode, and no UTF-8 to check
	for i, segment := range segments {
		if refuseName(segment) != nil || !isPlain && !PChar.ContainsAll(segment) {
			decoded, _, err := readSegment(make([]byte, 0, usualPath), path, start, false)
			if err != nil {
				return nil, err
			}
			segments[i] = string(decoded)
		}
		start += len(segment) + 1
	}
	return segments, nil
}

// DecodeFilePath decodes a URL's path, once, to a name for which fs.ValidPath
// holds: it has no slash at either end, and the root is ".". Open it with an
// os.Root (Go 1.24), which refuses Windows's device names and a link that leads
// outside. os.DirFS follows such a link.
//
// For a request, give it [EscapedPath]. URL.Path and Request.PathValue are decoded
// already, URL.RawPath is often empty, and URL.EscapedPath can lose an escaped slash.
//
// It refuses empty and dot segments however they are spelled, an escaped slash,
// a backslash and controls, with errors that wrap [codec.ErrRejected]; and also
// malformed escapes and bad UTF-8. Its error is a [*codec.Error] for the first of them.
func DecodeFilePath(path string) (string, error) {
	if isRoot(path) {
		return ".", nil
	}
	path, first := trimSlashes(path)
	if name := path[first:]; Path.Bare().ContainsAll(name) && fs.ValidPath(name) && name != "." {
		return name, nil
	}
	name := make([]byte, 0, usualPath)
	for start := first; start <= len(path); {
		var end int
		var err error
		name, end, err = readSegment(name, path, start, true)
		if err != nil {
			return "", err
		}
		name = append(name, '/')
		start = end + 1
	}
	return string(name[:len(name)-1]), nil
}

func isRoot(path string) bool { return path == "" || path == "/" }

// trimSlashes drops a slash at the end. For one at the start it gives an offset,
// which keeps errors' offsets true.
func trimSlashes(path string) (trimmed string, start int) {
	if path[0] == '/' {
		start = 1
	}
	return strings.TrimSuffix(path, "/"), start
}

// readSegment appends the segment at path[start], decoded, and returns its end.
func readSegment(dst []byte, path string, start int, isFileName bool) (_ []byte, end int, err error) {
	from := len(dst)
	for end = start; ; {
		plain := PChar.Span(path[end:])
		dst = append(dst, path[end:end+plain]...)
		end += plain
		if end == len(path) || path[end] == '/' {
			break
		}
		c := escape.ReadChar(path, end)
		switch {
		case escape.IsStray(path, c.Last):
			return nil, 0, text.MalformedAt(c.Last)
		case !c.Valid:
			return nil, 0, text.InvalidAt(end)
		case isFileName && refuseInFileName(c.Rune) != nil:
			return nil, 0, codec.NewError(refuseInFileName(c.Rune), int64(end))
		}
		dst = utf8.AppendRune(dst, c.Rune)
		end = c.End
	}
	if cause := refuseName(dst[from:]); cause != nil {
		return nil, 0, codec.NewError(cause, int64(start))
	}
	return dst, end, nil
}

func refuseName[T escape.Text](segment T) error {
	switch string(segment) {
	case "":
		return text.Refusal("empty segment")
	case ".", "..":
		return text.Refusal("dot segment")
	}
	return nil
}

func refuseInFileName(r rune) error {
	switch {
	case r == '/':
		return text.Refusal("escaped slash")
	case r == '\\':
		return text.Refusal("backslash")
	case unicode.IsControl(r):
		return text.Refusal("control character")
	}
	return nil
}
