package report

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/cli/view"
	"github.com/percent/percent/spec"
)

// Escapes lists all 256 bytes as characters of a charset, and what each entry does with them.
func Escapes(label string, entries []*spec.Entry) (view.Table, error) {
	escapeAll, err := codec.New(codec.Set{}, codec.Options{})
	if err != nil {
		return view.Table{}, err
	}
	legacy, err := charset.New(label, escapeAll)
	if err != nil {
		return view.Table{}, err
	}
	t := view.Table{Title: "The 256 escapes, as characters of " + label, Header: []string{"Escape", "Character"}}
	for _, e := range entries {
		t.Header = append(t.Header, e.Name)
	}
	for i := range 256 {
		b := byte(i)
		escape := escapeAll.Encode(string([]byte{b}))
		name := "(none)" // undefined, or only part of a character
		if char, err := legacy.Decode(escape); err == nil {
			name = characterName(char)
		}
		row := []view.Cell{code(escape), code(name)}
		for _, e := range entries {
			row = append(row, treatment(e, b))
		}
		t.Rows = append(t.Rows, row)
	}
	return t, nil
}

func treatment(e *spec.Entry, b byte) view.Cell {
	if b == ' ' && e.Options.SpaceAsPlus {
		return code("as +")
	}
	return mark("bare", e.Members.Contains(b))
}

var invisibleNames = map[rune]string{
	'\u00a0': "NBSP", '\u00ad': "SHY", '\u200c': "ZWNJ", '\u200d': "ZWJ", '\u200e': "LRM", '\u200f': "RLM",
}

func characterName(char string) string {
	switch r, _ := utf8.DecodeRuneInString(char); {
	case r < utf8.RuneSelf:
		return byteset.Name(byte(r))
	case invisibleNames[r] != "":
		return invisibleNames[r]
	case !unicode.IsPrint(r) || unicode.IsMark(r):
		return fmt.Sprintf("%U", r)
	}
	return char
}
