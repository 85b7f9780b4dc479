// Package charmap converts between characters and the bytes of a legacy charset, exactly as the WHATWG
// Encoding Standard does. Section numbers refer to that standard.
package charmap

import (
	"fmt"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// UTF8 is the name of the one charset that is accepted and has no tables.
const UTF8 = "utf-8"

// A Charset is the tables of one charset.
type Charset struct {
	Name  string
	text  map[string]string // by byte sequence, without ASCII
	bytes map[rune]string   // the inverse, until flatten has moved it to encoded
	leads [256]bool         // the bytes that start a longer sequence

	decoded []cell // by a single byte, or by pairIndex
	encoded []cell // by code point
}

var unusable = map[string]string{
	"utf-16le":    "it does not write ASCII as ASCII",
	"utf-16be":    "it does not write ASCII as ASCII",
	"iso-2022-jp": "it shifts between states, in which ASCII bytes mean other characters",
	"replacement": "the WHATWG Encoding Standard withdraws it",
}

var (
	mu    sync.Mutex
	built = map[string]*Charset{UTF8: {Name: UTF8}}
)

// Open returns the charset that a label means, and builds it the first time.
func Open(label string) (*Charset, error) {
	source, err := htmlindex.Get(label)
	if err != nil {
		const format = `unknown charset %q: expected a WHATWG label, such as "gbk", "shift_jis" or "windows-1252"`
		return nil, fmt.Errorf(format, label)
	}
	name, err := htmlindex.Name(source)
	if err != nil {
		return nil, err
	}
	if reason, ok := unusable[name]; ok {
		return nil, fmt.Errorf("the charset %q cannot be percent-encoded: %s", label, reason)
	}
	mu.Lock()
	defer mu.Unlock()
	if built[name] == nil {
		built[name] = build(name, source.NewDecoder())
	}
	return built[name], nil
}

// read decodes b, which starts above 0x7F and grows by one byte from one call to
// the next. n is 0 while more bytes are needed. Then it is how many of them the
// character takes, and text is empty if they are undefined.
func (c *Charset) read(b []byte) (text string, n int) {
	last := b[len(b)-1]
	switch {
	case len(b) == 1 && c.leads[last]:
		return "", 0
	case len(b) > 1 && byteset.IsDigit(b[1]) && (c.Name == "gbk" || c.Name == "gb18030"):
		return c.readFour(b)
	case len(b) == 2 && c.Name == "euc-jp" && b[0] == 0x8F && 0xA1 <= last && last <= 0xFE:
		return "", 0
	}
	if text = c.text[string(b)]; text == "" && last < utf8.RuneSelf {
		return "", len(b) - 1 // an error never swallows ASCII
	}
	return text, len(b)
}

// Whole returns the length of escaped text, without an incomplete character at its end. It reads from the
// start, because a second byte can look like a first.
func (c *Charset) Whole(escaped []byte) int {
	if c.Name == UTF8 {
		return escape.WholeEscapedRunes(escaped)
	}
	escaped = escaped[:escape.Whole(escaped)]
	for i := 0; i < len(escaped); {
		char := c.charAt(escaped, i)
		if char.Short {
			return i
		}
		i = char.End
	}
	return len(escaped)
}

// First returns the length of the character, or the error, that escaped text starts with.
func (c *Charset) First(escaped []byte) int {
	if c.Name == UTF8 {
		return escape.ReadChar(escaped, 0).End
	}
	return c.charAt(escaped, 0).End
}

// charAt reads the character at escaped[i]. A byte of ASCII, or one that is not escaped, stands alone, and
// gets only its End.
func (c *Charset) charAt(escaped []byte, i int) Char {
	b, size := escape.Next(escaped, i)
	if b < utf8.RuneSelf || size != escape.Len {
		return Char{End: i + size}
	}
	return ReadEscaped(c, escaped, i)
}

// A Char is one character of escaped text, or one error.
type Char struct {
	Text  string // empty if the charset does not define it
	End   int    // where the next one starts
	Seen  int    // the end of the text that was read to tell
	Short bool   // the text ended within it
}

// ReadEscaped reads the character at s[i], whose first byte is above 0x7F.
func ReadEscaped[T escape.Text](c *Charset, s T, i int) Char {
	var char [4]byte
	var ends [len(char)]int
	for k := 0; i < len(s); k++ {
		b, size := escape.Next(s, i)
		i += size
		char[k], ends[k] = b, i
		if text, n := c.read(char[:k+1]); n > 0 {
			return Char{Text: text, End: ends[n-1], Seen: i}
		}
	}
	return Char{End: i, Seen: i, Short: true}
}
