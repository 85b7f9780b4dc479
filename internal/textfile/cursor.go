package textfile

import (
	"strings"
	"unicode/utf8"
)

// A Cursor turns offsets in a file's text into positions. It continues from the last offset, so that
// asking for many in order takes linear time.
type Cursor struct {
	text   string
	offset int
	pos    Pos
}

// NewCursor returns a Cursor at the start of a file.
func NewCursor(file, text string) *Cursor {
	return &Cursor{text: text, pos: Pos{File: file, Line: 1, Column: 1}}
}

// At returns the position of a byte.
func (c *Cursor) At(offset int) Pos {
	if offset < c.offset {
		start := strings.LastIndexByte(c.text[:offset], '\n') + 1
		c.pos.Line -= strings.Count(c.text[start:c.offset], "\n")
		c.offset, c.pos.Column = start, 1
	}
	for _, b := range []byte(c.text[c.offset:offset]) {
		switch {
		case b == '\n':
			c.pos.Line, c.pos.Column = c.pos.Line+1, 1
		case utf8.RuneStart(b):
			c.pos.Column++
		}
	}
	c.offset = offset
	return c.pos
}
