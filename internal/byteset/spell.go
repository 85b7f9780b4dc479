package byteset

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

// controlNames has four columns for each byte up to the space.
const controlNames = "NUL SOH STX ETX EOT ENQ ACK BEL BS  HT  LF  VT  FF  CR  SO  SI  " +
	"DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM  SUB ESC FS  GS  RS  US  SP  "

// Name returns a visible character, a control's name, or else a value such as x80.
func Name(b byte) string {
	switch {
	case Visible.Contains(b):
		return string(rune(b))
	case b <= ' ':
		return strings.TrimSpace(controlNames[4*b:][:4])
	case b == 0x7f:
		return "DEL"
	}
	return fmt.Sprintf("x%02X", b)
}

// String names the first byte, and the last if that is another.
func (r Range) String() string {
	if r.First == r.Last {
		return Name(r.First)
	}
	return Name(r.First) + "-" + Name(r.Last)
}

// Runs returns the members as ranges. Each visible member is a range of its own, and the others are
// grouped where alike allows it.
func Runs(s codec.Set, alike func(a, b byte) bool) []Range {
	return group(s, func(a, b byte) bool { return !Visible.Contains(a) && !Visible.Contains(b) && alike(a, b) })
}

// RangeNames names each of the fewest ranges that make up s, such as a-z.
func RangeNames(s codec.Set) []string { return namesOf(Ranges(s)) }

func namesOf(ranges []Range) (names []string) {
	for _, r := range ranges {
		names = append(names, r.String())
	}
	return names
}

// Listed returns the members in a row. A hyphen comes first, where nobody takes it for a range.
func Listed(s codec.Set) string {
	return s.Intersect(hyphen).String() + s.Minus(hyphen).String()
}

var hyphen = codec.WordsV1(1<<'-', 0, 0, 0)

// Names names each visible member, and each run of the others. A hyphen comes first, as in [Listed].
func Names(s codec.Set) []string {
	return namesOf(append(Ranges(s.Intersect(hyphen)), Runs(s.Minus(hyphen), always)...))
}

// Spell returns the visible members as one word, and then the others by name.
func Spell(s codec.Set) string {
	return strings.TrimSpace(Listed(s.Intersect(Visible)) + " " + strings.Join(Names(s.Minus(Visible)), " "))
}

// Named returns the byte that a [Name] stands for, or the range given by two names with a hyphen between them.
func Named(text string) (s codec.Set, ok bool) {
	for first := range 256 {
		rest, isFirst := strings.CutPrefix(text, Name(byte(first)))
		for last := first; isFirst && last < 256; last++ {
			if rest == "" || rest == "-"+Name(byte(last)) {
				return Between(byte(first), byte(last)), true
			}
		}
	}
	return s, false
}
