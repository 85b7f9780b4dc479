package text

import (
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// A Displayer writes URLs for people to read.
type Displayer struct {
	unreserved codec.Set
	decoder    *codec.Encoding // decodes those, and the bytes above 0x7F
}

// NewDisplayer returns a Displayer, given RFC 3986's unreserved characters.
func NewDisplayer(unreserved codec.Set) (*Displayer, error) {
	decoder, err := codec.New(byteset.ASCII, codec.Options{
		Percent: codec.PercentKeep, Preserve: byteset.ASCII.Minus(unreserved),
	})
	return &Displayer{unreserved: unreserved, decoder: decoder}, err
}

// Display decodes unreserved characters, and visible text beyond ASCII, where that
// keeps the meaning. It escapes whatever is not visible (RFC 3987 §3.2, §4.1).
func (d *Displayer) Display(s string, at URLState) string {
	if byteset.VisibleButPercent.ContainsAll(s) {
		return s
	}
	return d.display(s, at, true)
}

// display reads s one escape at a time. With inBulk, at the first text beyond ASCII that is
// past the places where escapes must stay, it tries to decode all the rest at once.
func (d *Displayer) display(s string, at URLState, inBulk bool) string {
	meaning := guard{URLState: at}
	out := make([]byte, 0, onStack)
	done := 0       // s[:done] is in out, and the rest is so far unchanged
	visibleEnd := 0 // up to here s is known to be visible ASCII
	for i := 0; ; {
		if i >= visibleEnd {
			visibleEnd = i + byteset.Visible.Span(s[i:])
		}
		i = nextPercent(s[:visibleEnd], i)
		if i == len(s) {
			break
		}
		b, size := escape.Next(s, i)
		isEscape := size == escape.Len
		decodes := isEscape && d.unreserved.Contains(b) && !meaning.keeps(s, i)
		if b < utf8.RuneSelf && isEscape && !decodes || b == '%' && !wouldStartEscape(s, i) {
			i += size
			continue
		}

		out = appendRun(room(out, len(s)), s[done:i])
		if inBulk && b >= utf8.RuneSelf && !meaning.keeps(s, i) && meaning.end == len(s) {
			if all, ok := d.appendVisible(out, s[i:]); ok && !meaning.mayHaveDrive(s[i:]) {
				return result(s, all)
			}
			inBulk = false
		}
		switch {
		case b >= utf8.RuneSelf && meaning.keeps(s, i):
			size = lenBeyondASCII(s[i:])
			out = appendKeptText(out, s[i:i+size])
		case b >= utf8.RuneSelf:
			size = lenBeyondASCII(s[i:])
			out = d.appendText(out, s[i:i+size])
		case decodes:
			out = append(out, b)
		default:
			out = escape.Append(out, b)
		}
		i += size
		done = i
	}
	if done == 0 {
		return s
	}
	return result(s, appendRun(out, s[done:]))
}

// wouldStartEscape reports whether decoding would put two hex digits after a stray '%'.
func wouldStartEscape(s string, percent int) bool {
	var digits [2]byte
	i := percent + 1
	for n := 0; n < len(digits) && i < len(s); n++ {
		b, size := escape.Next(s, i)
		digits[n] = b
		i += size
	}
	_, isEscape := escape.Unhex(digits[0], digits[1])
	return isEscape
}

// lenBeyondASCII measures the bytes above 0x7F, bare or escaped, at the start of s.
func lenBeyondASCII(s string) (n int) {
	for n < len(s) {
		switch b, isEscape := escape.At(s, n); {
		case isEscape && b >= utf8.RuneSelf:
			n += escape.Len
		case s[n] >= utf8.RuneSelf:
			n++
		default:
			return n
		}
	}
	return n
}

// appendVisible appends s decoded, and reports whether it has no stray '%' and is all visible.
func (d *Displayer) appendVisible(out []byte, s string) ([]byte, bool) {
	decoded, err := d.decoder.AppendDecodeString(out, s)
	return decoded, err == nil && isAllVisible(View(decoded[len(out):]))
}

// appendText shows a run of bytes above 0x7F, each bare or escaped.
func (d *Displayer) appendText(out []byte, run string) []byte {
	if decoded, ok := d.appendVisible(out, run); ok {
		return decoded
	}
	for i := 0; i < len(run); {
		c := escape.ReadChar(run, i)
		if c.Valid && isVisible(c.Rune) {
			out = utf8.AppendRune(out, c.Rune)
		} else {
			out = appendEscaped(out, run[i:c.End])
		}
		i = c.End
	}
	return out
}

// appendKeptText is like appendText, for a run whose escapes must stay.
func appendKeptText(out []byte, run string) []byte {
	for run != "" {
		r, size := utf8.DecodeRuneInString(run)
		if size > 1 && isVisible(r) {
			out = append(out, run[:size]...)
		} else {
			out = appendEscaped(out, run[:size])
		}
		run = run[size:]
	}
	return out
}

// appendEscaped escapes the bytes above 0x7F, and copies the escapes among them.
func appendEscaped(out []byte, written string) []byte {
	for _, b := range []byte(written) {
		if b < utf8.RuneSelf {
			out = append(out, b)
		} else {
			out = escape.Append(out, b)
		}
	}
	return out
}

// WholeForDisplay returns the length of a prefix of s that splits no character,
// and no stray '%' from the two after it.
func WholeForDisplay(s []byte) int {
	n := escape.WholeEscapedRunes(s)
	const anyDigits = "00"
	for i := max(0, n-len("%%XX")); i < n; i++ {
		if escape.IsStray(s, i) && wouldStartEscape(string(s[i:n])+anyDigits, 0) {
			return i
		}
	}
	return n
}
