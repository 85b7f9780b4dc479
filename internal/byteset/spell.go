package byteset

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

// controlNames has four columns for each byte up to the space.
const controlNames = "NUL SOH STX ETX EOT ENQ ACK BEL BS  HT  LF  VT  FF  CR  SO  SI  " +
	"DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM  SUB ESC FS  GS  RS  US  SP  "

// Name is a visible character, a control's name, or else a value such as x80.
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

// A Run is one visible byte, or invisible ones in a row.
type Run struct{ First, Last byte }

func (r Run) String() string {
	if r.First == r.Last {
		return Name(r.First)
	}
	return Name(r.First) + "-" + Name(r.Last)
}

// Runs groups the members, where alike allows it.
func Runs(s codec.Set, alike func(a, b byte) bool) (list []Run) {
	for b := range s.All() {
		if n := len(list) - 1; n >= 0 && list[n].Last == b-1 && !Visible.Contains(b) && !Visible.Contains(b-1) && alike(b-1, b) {
			list[n].Last = b
		} else {
			list = append(list, Run{b, b})
		}
	}
	return list
}

// Spell gives the visible members as one word, and then the others by name.
func Spell(s codec.Set) string {
	words := []string{""}
	for _, r := range Runs(s, func(_, _ byte) bool { return true }) {
		if Visible.Contains(r.First) {
			words[0] += r.String()
		} else {
			words = append(words, r.String())
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// Named returns the bytes that a [Name] stands for, or two with a hyphen between them.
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
