package text

import (
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// In a file: URL, a segment such as "C:" or "C|" is a drive, which ".." does not remove (URL Standard
// §4.4, path state). Node treats any segment that starts that way as a drive. "%43:" is an ordinary
// segment. A URL without a scheme may be resolved against a file: one, so it counts too.

// mayBeDrive reports whether decoding the escape at s[i] could make a drive's
// letter, and whether that depends on what follows s.
func (p *URLState) mayBeDrive(s string, i int) (may, isOpen bool) {
	letter, isEscape := escape.At(s, i)
	if p.isNotFile || !isEscape || !byteset.IsLetter(letter) || !p.startsSegment(s[:i]) {
		return false, false
	}
	after := strings.TrimLeft(s[i+escape.Len:], skipped)
	if after == "" {
		return p.More, p.More
	}
	return after[0] == ':' || after[0] == '|', false
}

// mayHaveDrive reports whether mayBeDrive could hold for any escape in s, which runs to the piece's end.
func (p *URLState) mayHaveDrive(s string) bool {
	return !p.isNotFile && (p.More || strings.Contains(s, ":") || strings.Contains(s, "|"))
}

// startsSegment reports whether a segment may start after this beginning of a piece: at the URL's start,
// after its scheme, or after a slash.
func (p *URLState) startsSegment(before string) bool {
	if before == "" {
		return !p.isInSegment
	}
	last := before[len(before)-1]
	return last <= ' ' || last == ':' || last == '/' || last == '\\'
}
