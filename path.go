package percent

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
)

// EncodeSegments returns the path "/a/b" of the segments a and b, each escaped
// with [RFC3986], or "/" for none. A segment that is empty, "." or ".." is an
// error, for no escaping keeps a reader from removing it (RFC 3986 §5.2.4, §6.2.2).
func EncodeSegments(segments ...string) (string, error) {
	if len(segments) == 0 {
		return "/", nil
	}
	path := make([]byte, 0, 128)
	for i, segment := range segments {
		if isNoName(segment) {
			return "", fmt.Errorf("segment %d is %q, which no escaping protects", i+1, segment)
		}
		path = RFC3986.AppendEncodeString(append(path, '/'), segment)
	}
	return string(path), nil
}

func isNoName(segment string) bool { return segment == "" || segment == "." || segment == ".." }

// DecodeFilePath decodes a URL's path, once, to a name for which fs.ValidPath
// holds: it has no slash at either end, and the root is ".". Open it with an
// fs.FS or an os.Root, which also know about links and Windows's own names.
//
// It refuses empty and dot segments however they are spelled, an escaped slash,
// a backslash, controls, malformed escapes and bad UTF-8. Its error is a
// [*codec.Error] for the first of them.
func DecodeFilePath(path string) (string, error) {
	if path == "" || path == "/" {
		return ".", nil
	}
	name := make([]byte, 0, 128)
	path = strings.TrimSuffix(path, "/")
	for i := len(path) - len(strings.TrimPrefix(path, "/")); ; i++ {
		start, segment := i, len(name)
		for i < len(path) && path[i] != '/' {
			var err error
			if name, i, err = appendNameCharacter(name, path, i); err != nil {
				return "", err
			}
		}
		if isNoName(string(name[segment:])) {
			return "", codec.NewError(codec.ErrRejected, int64(start))
		}
		if i == len(path) {
			return string(name), nil
		}
		name = append(name, '/')
	}
}

// appendNameCharacter decodes the character at path[i], and returns its end.
func appendNameCharacter(name []byte, path string, i int) (_ []byte, end int, err error) {
	first := len(name)
	for end = i; end < len(path) && !utf8.FullRune(name[first:]); {
		b, size := escape.Next(path, end)
		if b == '%' && size == 1 {
			return nil, 0, codec.NewError(codec.ErrMalformed, int64(end))
		}
		name, end = append(name, b), end+size
	}
	switch r, size := utf8.DecodeRune(name[first:]); {
	case r == utf8.RuneError && size == 1:
		err = codec.NewError(codec.ErrInvalidUTF8, int64(i))
	case r == '/' || r == '\\' || unicode.IsControl(r):
		err = codec.NewError(codec.ErrRejected, int64(i))
	}
	return name, end, err
}
