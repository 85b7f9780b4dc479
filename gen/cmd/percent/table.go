package main

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/gen/internal/view"
	"github.com/percent/percent/spec"
)

type tableCmd struct {
	Charset string   `default:"windows-1252" placeholder:"C" help:"The charset of the bytes above 7F. Default: windows-1252."`
	Spec    string   `placeholder:"FILE" help:"Look names up in this spec first."`
	Name    []string `arg:"" optional:"" help:"Add a column that says which bytes this entry leaves bare."`
}

func (*tableCmd) Help() string { return "Example:\n\n  percent table rfc3986 form" }

func (c *tableCmd) Run(p *process) error {
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	entries, err := s.findAll(c.Name)
	if err != nil {
		return err
	}
	escapeAll, err := codec.New(codec.Set{}, codec.Options{})
	if err != nil {
		return err
	}
	legacy, err := charset.New(c.Charset, escapeAll)
	if err != nil {
		return err
	}
	t := view.Table{Title: "The 256 escapes, as characters of " + c.Charset, Header: []string{"Escape", "Character"}}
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
	return p.print(t.Text(p.colour()))
}

func treatment(e *spec.Entry, b byte) view.Cell {
	if b == ' ' && e.Options.SpaceAsPlus {
		return code("as +")
	}
	return mark("bare", e.Members.Contains(b))
}

var invisibleNames = map[rune]string{'\u00a0': "NBSP", '\u00ad': "SHY", '\u200c': "ZWNJ", '\u200d': "ZWJ", '\u200e': "LRM", '\u200f': "RLM"}

func characterName(char string) string {
	switch r, _ := utf8.DecodeRuneInString(char); {
	case r < utf8.RuneSelf:
		return byteName(byte(r))
	case invisibleNames[r] != "":
		return invisibleNames[r]
	case !unicode.IsPrint(r) || unicode.IsMark(r):
		return fmt.Sprintf("%U", r)
	}
	return char
}
