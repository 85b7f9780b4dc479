package text

import (
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// Decoding an unreserved character keeps a URL's meaning (RFC 3986 §6.2.2.2),
// except in these places:
//
//   - A scheme cannot have an escape, so "%68ttp://a/" is a relative path.
//   - Nor can a port or an IPv6 address, so "//a:%38" is no URL at all.
//   - In a URN, an escape differs from its character (RFC 8141 §3.1).
//   - A data: URL's type is never decoded, up to the first comma (Fetch Standard §6).
//   - A drive's letter cannot be an escape: see drive.go.
//
// This file finds them as the URL Standard's parser would (§4.4), which skips
// blanks at the start, and tabs and line breaks anywhere.

// skipped are the bytes that the parser drops wherever they are.
const skipped = "\t\n\r"

// A part is a stretch of a URL, in the order in which they come.
type part uint8

const (
	leadingBlanks part = iota
	scheme             // what would be one, if a colon followed
	firstSlash
	secondSlash
	moreSlashes
	host // or a user's name
	port // or an IPv6 address, or a password
	rest
	urn
	mediaType // of a data: URL
)

// A URLState says how far a URL that is converted in pieces has been read. Its zero value is for a whole URL.
type URLState struct {
	More bool // the URL goes on after this piece

	part   part
	scheme [len("https") + 1]byte // its start, in lower case
	length int                    // of that start

	isNotFile   bool // it has a scheme other than file
	isInSegment bool // the piece before this one ended within a segment
}

// Advance moves p past the text s.
func (p *URLState) Advance(s string) {
	for i := 0; i < len(s); {
		i, _ = p.stretch(s, i)
	}
	p.isInSegment = !p.startsSegment(s)
}

// Decided returns the length of a prefix of s whose escapes convert the same way regardless of
// what follows s.
func (p URLState) Decided(s string) int {
	for i := 0; i < len(s); {
		end, _ := p.stretch(s, i)
		if p.isOpen() && end == len(s) {
			return nextPercent(s, i)
		}
		i = end
	}
	if last := strings.LastIndexByte(s, '%'); last >= 0 {
		if _, isOpen := p.mayBeDrive(s, last); isOpen {
			return last
		}
	}
	return len(s)
}

func (p *URLState) isOpen() bool { return p.part == scheme || p.part == port }

// stretch reads s from i to the end of the current part. It returns that end,
// and whether the escapes before it must stay.
func (p *URLState) stretch(s string, i int) (end int, stay bool) {
	current := p.part
	if current == rest || current == urn {
		return len(s), current == urn
	}
	if current == mediaType {
		comma := strings.IndexByte(s[i:], ',')
		if comma < 0 {
			return len(s), true
		}
		p.part = rest
		return i + comma, true
	}
	switch current { // pass quickly over the bytes that cannot end the part
	case scheme:
		for ; i < len(s) && byteset.IsLetter(s[i]); i++ {
			p.addToScheme(s[i], false)
		}
	case host:
		i += byteset.PlainInHost.Span(s[i:])
	}
	for i < len(s) {
		b, size := escape.Next(s, i)
		if p.step(b, size == escape.Len) {
			i += size
		}
		if p.part != current {
			hasColon, isPassword := b == ':' && size == 1, b == '@' && size == 1
			return i, current == scheme && hasColon || current == port && !isPassword
		}
	}
	return len(s), current == port || current == scheme && p.More
}

// step looks at one byte. It reports whether the current part takes it; if not,
// the part has changed, and the new one looks again.
func (p *URLState) step(b byte, isEscaped bool) (taken bool) {
	bare := b // for the tests of delimiters, which an escape never is
	if isEscaped {
		bare = '%'
	}
	isSlash := bare == '/' || bare == '\\'
	if bare < ' ' && strings.IndexByte(skipped, bare) >= 0 {
		return true
	}
	switch p.part {
	case leadingBlanks:
		if bare <= ' ' {
			return true
		}
		p.part, p.length = firstSlash, 0
		if byteset.IsLetter(b) {
			p.part = scheme
		}
	case scheme:
		if byteset.IsLetter(b) || byteset.IsDigit(b) || b == '-' || b == '.' || bare == '+' {
			p.addToScheme(b, isEscaped)
			return true
		}
		p.part = rest
		if bare == ':' {
			name := string(p.scheme[:p.length])
			p.part = afterScheme(name)
			p.isNotFile = name != "file"
			return true
		}
	case firstSlash, secondSlash:
		if isSlash {
			p.part++
			return true
		}
		p.part = rest
	case moreSlashes:
		if isSlash {
			return true
		}
		p.part = host
	default:
		switch {
		case isSlash || bare == '?' || bare == '#':
			p.part = rest
		case bare == ':' || bare == '[':
			p.part = port
		case bare == '@':
			p.part = host
		}
		return true
	}
	return false
}

func lower(letter byte) byte { return letter | ('a' - 'A') }

func (p *URLState) addToScheme(b byte, isEscaped bool) {
	if isEscaped {
		b = '%' // which keeps it from being any scheme known below
	}
	if p.length < len(p.scheme) {
		p.scheme[p.length] = lower(b)
		p.length++
	}
}

func afterScheme(name string) part {
	switch name {
	case "urn":
		return urn
	case "data":
		return mediaType
	case "blob": // its origin is that of the URL which follows (URL Standard §4.7)
		return leadingBlanks
	case "http", "https", "ws", "wss", "ftp": // these have a host even without slashes
		return moreSlashes
	}
	return firstSlash
}

// A guard says for each escape, from left to right, whether it must stay. It reads no further than it is asked to.
type guard struct {
	URLState
	end  int // of the stretch that stay is about
	stay bool
}

func (g *guard) keeps(s string, i int) bool {
	for g.end <= i {
		g.end, g.stay = g.stretch(s, g.end)
	}
	mayBeDrive, _ := g.mayBeDrive(s, i)
	return g.stay || mayBeDrive
}
