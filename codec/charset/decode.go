package charset

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/portable"
)

// Decode undoes the escapes in all of s and only then converts it to UTF-8,
// since a character's second byte may be a bare letter. With a legacy charset
// s must be ASCII.
func (e *Encoding) Decode(s string) (string, error) {
	if raw, err := e.escapes.Decode(s); err == nil && !e.refusesBare(s) {
		text, err := e.charset.NewDecoder().String(raw)
		if err == nil && !strings.ContainsRune(text, utf8.RuneError) {
			return text, nil
		}
	}
	return e.decodeByCharacter(s)
}

// decodeByCharacter locates a fault. It also copes with what only looks like
// one: a true U+FFFD, and a preserved escape that is a character's second byte.
func (e *Encoding) decodeByCharacter(s string) (string, error) {
	var out, char []byte
	var text [16]byte
	decoder := e.charset.NewDecoder()
	replacement, _ := e.convert(string(utf8.RuneError)) // empty if the charset lacks it
	for i, start := 0, 0; i < len(s); {
		raw, size, err := e.unescapeOne(s, i, len(char) > 0)
		if err != nil {
			return "", err
		}
		char, i = append(char, raw...), i+size
		n, _, err := decoder.Transform(text[:], char, i == len(s))
		if n == 0 && errors.Is(err, transform.ErrShortSrc) {
			continue
		}
		if err != nil || strings.ContainsRune(string(text[:n]), utf8.RuneError) && string(char) != replacement {
			if e.name == utf8Name {
				return "", codec.NewError(codec.ErrInvalidUTF8, int64(start))
			}
			return "", &textError{fmt.Sprintf("%s does not define %q (% #x)", e.name, s[start:i], char), start}
		}
		out, char, start = append(out, text[:n]...), char[:0], i
	}
	return string(out), nil
}

// unescapeOne decodes the escape or the byte at s[i].
func (e *Encoding) unescapeOne(s string, i int, withinCharacter bool) (raw string, size int, err error) {
	if e.refusesBare(s[i : i+1]) {
		_, size = utf8.DecodeRuneInString(s[i:])
		return "", 0, &textError{fmt.Sprintf("bare non-ASCII text %q where %s escapes belong", s[i:i+size], e.name), i}
	}
	size = 1
	if s[i] == '%' && i+2 < len(s) {
		if b, ok := portable.Unhex(s[i+1], s[i+2]); ok && withinCharacter {
			return string([]byte{b}), 3, nil
		} else if ok {
			size = 3
		}
	}
	if raw, err = e.escapes.Decode(s[i : i+size]); err != nil {
		return "", 0, codec.NewError(codec.ErrMalformed, int64(i))
	}
	return raw, size, nil
}
