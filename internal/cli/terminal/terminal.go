// Package terminal keeps data from driving a terminal.
package terminal

import (
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/printable"
)

// A Writer passes text on, but shows as escapes what could drive the terminal
// or reorder the text: controls other than tab and newline, bidirectional
// controls, and bytes that are not UTF-8, which it might read as controls.
// Each write must end with a whole character.
type Writer struct{ W io.Writer }

func (t Writer) Write(p []byte) (int, error) {
	var shown []byte
	for rest := p; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		isInvalid := r == utf8.RuneError && size == 1
		isControl := r != '\t' && r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		if isInvalid || isControl {
			shown = append(shown, printable.Line(string(rest[:size]))...)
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
