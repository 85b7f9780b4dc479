package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
)

var controlNames = strings.Fields(`
	NUL SOH STX ETX EOT ENQ ACK BEL BS  HT LF  VT  FF CR SO SI
	DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP`)

func isVisible(b byte) bool { return ' ' < b && b <= '~' }

// byteName is a visible character, a control's name, or else a value such as x80.
func byteName(b byte) string {
	switch {
	case isVisible(b):
		return string(rune(b))
	case b <= ' ':
		return controlNames[b]
	case b == 0x7f:
		return "DEL"
	}
	return fmt.Sprintf("x%02X", b)
}

// A byteRun is one visible byte, or invisible ones in a row.
type byteRun struct{ first, last byte }

func (r byteRun) label() string {
	if r.first == r.last {
		return byteName(r.first)
	}
	return byteName(r.first) + "-" + byteName(r.last)
}

func runs(s codec.Set, alike func(a, b byte) bool) (list []byteRun) {
	for b := range s.All() {
		if n := len(list) - 1; n >= 0 && list[n].last == b-1 && !isVisible(b) && !isVisible(b-1) && alike(b-1, b) {
			list[n].last = b
		} else {
			list = append(list, byteRun{b, b})
		}
	}
	return list
}

// spell gives the visible members as one word, and then the others by name.
func spell(s codec.Set) string {
	words := []string{""}
	for _, r := range runs(s, func(_, _ byte) bool { return true }) {
		if isVisible(r.first) {
			words[0] += r.label()
		} else {
			words = append(words, r.label())
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}
