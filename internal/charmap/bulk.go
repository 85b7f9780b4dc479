package charmap

import (
	"strings"
	"unicode/utf8"
)

// A cell holds up to four bytes that a piece of input converts to. Appending all four and then
// dropping the unused ones takes no branch. A cell of size 0 means that the input is not in its table.
type cell struct {
	bytes [4]byte
	size  uint8
}

func cellOf(s string) (c cell) {
	c.size = uint8(copy(c.bytes[:], s))
	return c
}

func (c *cell) appendTo(dst []byte) []byte {
	return append(dst, c.bytes[:]...)[:len(dst)+int(c.size)]
}

// flatten fills in the arrays from the maps. Each array ends after its last entry.
func (c *Charset) flatten() {
	put := func(cells *[]cell, index int, s string) {
		if missing := index + 1 - len(*cells); missing > 0 {
			*cells = append(*cells, make([]cell, missing)...)
		}
		(*cells)[index] = cellOf(s)
	}
	for r := range rune(utf8.RuneSelf) {
		put(&c.decoded, int(r), string(r))
		put(&c.encoded, int(r), string(r))
	}
	for sequence, text := range c.text {
		switch len(sequence) {
		case 1:
			put(&c.decoded, int(sequence[0]), text)
		case 2:
			put(&c.decoded, pairIndex(sequence[0], sequence[1]), text)
		}
	}
	for r, sequence := range c.bytes {
		put(&c.encoded, int(r), sequence)
	}
	c.bytes = nil
}

// pairIndex is above 0xFF, because no pair ends with a zero.
func pairIndex(lead, trail byte) int { return int(trail)<<8 | int(lead) }

// AppendEncoded appends s in the charset, up to the first character that the charset lacks or
// that is not UTF-8. It returns how many bytes of s it converted.
func (c *Charset) AppendEncoded(dst []byte, s string) (_ []byte, n int) {
	for i, r := range s {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(s[i:], string(r)):
			return dst, i
		case int(r) < len(c.encoded) && c.encoded[r].size > 0:
			dst = c.encoded[r].appendTo(dst)
		case r > 0xFFFF && c.Name == "gb18030":
			dst = append(dst, fourBytes(int(r)-0x10000+firstAstral)...)
		default:
			return dst, i
		}
	}
	return dst, len(s)
}

// AppendDecoded appends src as UTF-8, and reports whether the charset defines all of it.
func (c *Charset) AppendDecoded(dst, src []byte) (_ []byte, isDefined bool) {
	for i := 0; i < len(src); {
		index, size := int(src[i]), 1
		if c.leads[index] && i+1 < len(src) {
			index, size = pairIndex(src[i], src[i+1]), 2
		}
		if index < len(c.decoded) && c.decoded[index].size > 0 {
			dst = c.decoded[index].appendTo(dst)
			i += size
			continue
		}
		text, size := c.readLong(src[i:])
		if text == "" {
			return dst, false
		}
		dst = append(dst, text...)
		i += size
	}
	return dst, true
}

// readLong reads the first character of src, when that is not in the array. text is empty if it is undefined.
func (c *Charset) readLong(src []byte) (text string, size int) {
	for n := 1; n <= len(src) && size == 0; n++ {
		text, size = c.read(src[:n])
	}
	return text, size
}
