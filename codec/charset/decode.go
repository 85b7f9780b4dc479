package charset

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/charmap"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/text"
)

// Decode undoes the escapes in s and converts the result to UTF-8. With a legacy charset s must be ASCII,
// and a character's second byte may be left bare.
func (e *Encoding) Decode(s string) (string, error) {
	if s == "" || e.charset.Name == charmap.UTF8 {
		return e.escapes.Decode(s)
	}
	if !e.looksAtEscapes && byteset.ASCII.ContainsAll(s) {
		bytes, malformed := e.escapes.AppendDecodeString(make([]byte, 0, onStack), s)
		if malformed != nil { // it is the first error if the charset defines all that comes before
			bytes, _ = e.escapes.AppendDecodeString(bytes, text.BeforeError(s, malformed))
		}
		switch out, isDefined := e.charset.AppendDecoded(make([]byte, 0, 2*onStack), bytes); {
		case isDefined && malformed != nil:
			return "", malformed
		case isDefined:
			return string(out), nil
		}
	}
	return e.decodeEach(s)
}

// decodeEach decodes one character at a time. That lets it locate an error, replace it with U+FFFD, and
// tell an escaped ASCII character from the escaped second byte of a longer character.
func (e *Encoding) decodeEach(s string) (string, error) {
	var out []byte
	for i := 0; i < len(s); {
		end := endOfASCII(s, i)
		var err error
		if out, err = e.escapes.AppendDecodeString(out, s[i:end]); err != nil {
			return "", text.Moved(err, i)
		}
		i = end
		if i == len(s) {
			break
		}
		char := charmap.ReadEscaped(e.charset, s, i)
		if err := e.check(s, i, char); err != nil {
			return "", err
		}
		if char.Text == "" {
			char.Text = string(utf8.RuneError)
		}
		out, i = append(out, char.Text...), char.End
	}
	return string(out), nil
}

// endOfASCII finds the first byte above 0x7F from s[i] on, escaped or not.
func endOfASCII(s string, i int) int {
	for i < len(s) {
		b, size := escape.Next(s, i)
		if b >= utf8.RuneSelf {
			break
		}
		i += size
	}
	return i
}

// check returns the error for the character at s[i], or nil.
func (e *Encoding) check(s string, i int, char charmap.Char) error {
	seen := s[i:char.Seen]
	if at := firstAbove7F(seen); at >= 0 { // it might be UTF-8, or the charset's own
		_, size := utf8.DecodeRuneInString(s[i+at:])
		return rejectAt(i+at, "bare non-ASCII text %q where %s escapes belong", s[i+at:][:size], e.charset.Name)
	}
	switch {
	case char.Text != "" || e.asBrowser:
		return nil
	case strings.HasSuffix(seen, "%") && !e.escapes.Options().Lenient:
		return text.MalformedAt(char.Seen - 1)
	}
	return rejectAt(i, "%s does not define %q", e.charset.Name, seen)
}
