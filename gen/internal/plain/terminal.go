package plain

import (
	"io"
	"unicode"
	"unicode/utf8"
)

// A Terminal passes text on, but shows as escapes what could drive the terminal
// or reorder the text: controls other than tab and newline, bidirectional
// controls, and bytes that are not UTF-8, which it might read as controls.
// Each write must end with a whole character.
type Terminal struct{ W io.Writer }

func (t Terminal) Write(p []byte) (int, error) {
	var shown []byte
	for rest := p; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if r == utf8.RuneError && size == 1 || r != '\t' && r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			shown = append(shown, Line(string(rest[:size]))...)
		} else {
			shown = append(shown, rest[:size]...)
		}
		rest = rest[size:]
	}
	if _, err := t.W.Write(shown); err != nil {
		return 0, err
	}
	return len(p), nil
}
