package percent

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/filename"
	"github.com/percent/percent/internal/text"
)

// EscapedPath returns u's path as the client wrote it. u.EscapedPath() does not: it turns /a%2Fb|c into
// /a/b%7Cc. A RawPath that does not decode to Path is stale, and is ignored.
func EscapedPath(u *url.URL) string {
	if u.RawPath != "" {
		if path, err := RFC3986.Decode(u.RawPath); err == nil && path == u.Path {
			return u.RawPath
		}
	}
	return u.EscapedPath()
}

// KeepEscapes rewrites u.RawPath so that net/url, and with it ServeMux and
// ReverseProxy, keep the escapes that the client wrote: /a%2Fb|c becomes
// /a%2Fb%7Cc. Call it before routing. u.Path does not change.
//
// From Go 1.23 to 1.26, ServeMux's own redirects still change an escape: with only the
// pattern /d/{x}/, it sends /d/a%2Fb to /d/a/b/, and it sends /f//a%20b to /f/a%2520b.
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
// error, because no escaping keeps a reader from removing it (RFC 3986 §5.2.4, §6.2.2).
// The error wraps [codec.ErrRejected].
func EncodeSegments(segments ...string) (string, error) {
	if len(segments) == 0 {
		return "/", nil
	}
	path := make([]byte, 0, usualPath)
	for i, segment := range segments {
		if isRemovable(segment) {
			return "", text.Refusal(fmt.Sprintf("segment %d is %q, which no escaping protects", i+1, segment))
		}
		path = append(path, '/')
		path = RFC3986.AppendEncodeString(path, segment)
	}
	return string(path), nil
}

// usualPath is the size of the buffer on the stack, which most paths fit.
const usualPath = 128

// DecodeSegments splits a path into its segments and decodes them: "/bands/AC%2FDC" has two. It is the
// inverse of [EncodeSegments] for segments that are UTF-8. One slash at the end is ignored. For a request,
// give it [EscapedPath].
//
// It refuses empty and dot segments however they are spelled, malformed escapes
// and bad UTF-8. Its error is a [*codec.Error] for the first of them. A segment
// may hold any character, so for a file's name use [DecodeFilePath].
func DecodeSegments(path string) ([]string, error) {
	if isRoot(path) {
		return nil, nil
	}
	path, start := trimSlashes(path)
	written := path[start:]
	decoded, err := RFC3986.Decode(written)
	if err != nil || !codec.ValidUTF8(decoded) {
		return nil, firstPathError(path, start, text.BeforeError(written, err), false)
	}
	segments := make([]string, strings.Count(written, "/")+1)
	last := len(segments) - 1
	hasEscapedSlash := len(decoded) < len(written) && strings.Count(decoded, "/") > last
	for i, rest := 0, written; i < last; i++ {
		end := strings.IndexByte(decoded, '/')
		if hasEscapedSlash { // then only the written segment tells where the decoded one ends
			segment, after, _ := strings.Cut(rest, "/")
			end, rest = len(segment)-(escape.Len-1)*strings.Count(segment, "%"), after
		}
		segments[i], decoded = decoded[:end], decoded[end+1:]
	}
	segments[last] = decoded
	if slices.ContainsFunc(segments, isRemovable) {
		return nil, firstPathError(path, start, written, false)
	}
	return segments, nil
}

// DecodeFilePath decodes a URL's path, once, to a name for which fs.ValidPath
// holds: it has no slash at either end, and the root is ".". Open it with an
// os.Root (Go 1.24), which refuses a link that leads outside. os.DirFS follows
// such a link.
//
// For a request, give it [EscapedPath]. URL.Path and Request.PathValue are decoded
// already, URL.RawPath is often empty, and URL.EscapedPath can lose an escaped slash.
//
// It refuses empty and dot segments however they are spelled, an escaped slash,
// a backslash and controls, with errors that wrap [codec.ErrRejected]; and also
// malformed escapes and bad UTF-8. Its error is a [*codec.Error] for the first of them.
//
// On Windows it also refuses what filepath.Localize does, such as "C:/a", "NUL" and
// "a::$DATA", and a segment that ends in a dot or a space, which Windows would drop.
func DecodeFilePath(path string) (string, error) {
	if isRoot(path) {
		return ".", nil
	}
	path, start := trimSlashes(path)
	written := path[start:]
	if filename.IsPlain(written) && !hasRemovableSegment(written) && !filename.HasRefusedSegment(written) {
		return written, nil
	}
	name, err := RFC3986.Decode(written)
	if err != nil || !codec.ValidUTF8(name) || filename.HasRefusedRune(written, name) ||
		hasRemovableSegment(name) || filename.HasRefusedSegment(name) {
		return "", firstPathError(path, start, text.BeforeError(written, err), true)
	}
	return name, nil
}

// isRemovable reports whether a reader of a path may remove a segment (RFC 3986 §5.2.4).
func isRemovable(segment string) bool { return segment == "" || segment == "." || segment == ".." }

func hasRemovableSegment(path string) bool {
	for {
		end := strings.IndexByte(path, '/')
		if end < 0 {
			return isRemovable(path)
		}
		if isRemovable(path[:end]) {
			return true
		}
		path = path[end+1:]
	}
}

func isRoot(path string) bool { return path == "" || path == "/" }

// trimSlashes drops a slash at the end. For a slash at the start it returns an offset instead, so that the
// offsets of errors stay right.
func trimSlashes(path string) (trimmed string, start int) {
	if path[0] == '/' {
		start = 1
	}
	return strings.TrimSuffix(path, "/"), start
}

// firstPathError locates the error in path[start:], of which wellFormed is the part before any malformed escape.
func firstPathError(path string, start int, wellFormed string, isFileName bool) error {
	valid := escape.ValidPrefix(wellFormed, func(piece string) bool {
		decoded, err := RFC3986.Decode(piece)
		return err == nil && codec.ValidUTF8(decoded) && (!isFileName || !filename.HasRefusedRune(piece, decoded))
	})
	err := firstCharacterError(path, start+valid, isFileName)
	for end := len(text.BeforeError(path, err)); start <= end; {
		segment, _, _ := strings.Cut(path[start:], "/")
		if cause := refuseSegment(segment, isFileName); cause != nil {
			return codec.NewError(cause, int64(start))
		}
		start += len(segment) + 1
	}
	return err
}

// firstCharacterError reads a path one character at a time, from the offset i. It returns nil if all are valid.
func firstCharacterError(path string, i int, isFileName bool) error {
	for i < len(path) {
		c := escape.ReadChar(path, i)
		switch {
		case escape.IsStray(path, c.Last):
			return text.MalformedAt(c.Last)
		case !c.Valid:
			return text.InvalidAt(i)
		case isFileName && path[i] != '/' && filename.RefuseRune(c.Rune) != nil:
			return codec.NewError(filename.RefuseRune(c.Rune), int64(i))
		}
		i = c.End
	}
	return nil
}

// refuseSegment returns why a segment that is not decoded yet is refused as a whole, or nil. A segment with an
// error in one of its characters is left for that error.
func refuseSegment(written string, isFileName bool) error {
	if written == "" {
		return text.Refusal("empty segment")
	}
	asksSystem := isFileName && filename.HasSpecialNames
	if first, _ := escape.Next(written, 0); first != '.' && !asksSystem {
		return nil
	}
	decoded, err := RFC3986.Decode(written)
	switch {
	case err != nil:
		return nil
	case isRemovable(decoded):
		return text.Refusal("dot segment")
	case asksSystem && codec.ValidUTF8(decoded) && !filename.HasRefusedRune(written, decoded):
		return filename.RefuseSegment(decoded)
	}
	return nil
}
