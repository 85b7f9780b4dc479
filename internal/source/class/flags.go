package class

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/token"
)

// SetFlag turns on the flag that a letter, or a constant's name, stands for.
func (p *Pattern) SetFlag(name string) {
	flag, isKnown := p.FlagNamed(name)
	isDoubled := flag == token.Verbose && p.hasFlag(flag) // PCRE's xx is another flag
	if !isKnown || isDoubled {
		p.unknownFlag = name
	}
	switch flag {
	case token.Unicode:
		p.Shorthands, p.NamedClasses, p.IsBytes = token.AllOfUnicode, token.AllOfUnicode, false
	case token.ASCII:
		p.Shorthands = token.OnlyASCII
	case token.Bytes:
		p.IsBytes = true
	}
	p.flags = append(slices.DeleteFunc(p.flags, func(old token.Flag) bool { return old == flag }), flag)
}

// SetFlags turns on a flag for each letter.
func (p *Pattern) SetFlags(letters string) {
	for _, letter := range letters {
		p.SetFlag(string(letter))
	}
}

func (p *Pattern) hasFlag(flag token.Flag) bool { return slices.Contains(p.flags, flag) }

// usualDelimiters are the delimiters that cannot also start a pattern without delimiters, as "[" and "^" can.
const usualDelimiters = "/#~!@%`;,|{("

// CutDelimiters takes off the /…/flags around a pattern, and reports whether the pattern had them.
func (p *Pattern) CutDelimiters() bool {
	delimiter := p.Units[0].Code
	last := len(p.Units) - 1
	for last > 0 && p.Units[last].Code < utf8.RuneSelf && byteset.IsLetter(byte(p.Units[last].Code)) {
		last--
	}
	isClosed := last > 0 && p.Units[last].Code == rune(token.Closer(byte(delimiter)))
	if !isClosed || !strings.ContainsRune(usualDelimiters, delimiter) {
		return false
	}
	areBrackets := p.Units[last].Code != delimiter
	for i := 1; i < last; i++ {
		switch code := p.Units[i].Code; {
		case code == '\\':
			i++
		case code == delimiter && !areBrackets: // the pattern would end here, even within a class
			return false
		}
	}
	p.IsBytes = p.HasDelimiters
	p.SetFlags(token.TextOf(p.Units[last+1:]))
	p.Units = p.Units[1:last]
	return true
}

var inlineFlags = regexp.MustCompile(`^\(\?([a-zA-Z^-]+)([:)])`)

func (p *Pattern) readInlineFlags(i int) {
	match := inlineFlags.FindStringSubmatch(p.ahead(i))
	switch {
	case match == nil:
		return
	case i == 0 && match[2] == ")":
		p.SetFlags(match[1])
		return
	}
	// These flags hold for only a part of the pattern.
	for _, letter := range strings.Split(match[1], "") {
		switch flag, isKnown := p.FlagNamed(letter); {
		case flag == token.Folds:
			p.MayFold = true
		case letter != "-" && (!isKnown || flag != token.Harmless):
			p.unknownFlag = letter
		}
	}
}
