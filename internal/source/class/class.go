package class

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/token"
)

// A Class is one pair of brackets in a pattern.
type Class struct {
	token.Span                       // among the pattern's units
	Members                codec.Set // bytes, or the code points up to U+00FF
	IsNegated, IsASCIIOnly bool
	// TakesWide says that the class matches some characters that Members cannot show.
	// LeavesWide says that it fails to match some of those characters.
	TakesWide, LeavesWide bool
	Hidden                []Hidden
	Err                   error // why it is refused
}

// A Hidden is a set of characters that code accepts although they are not written in it.
type Hidden struct {
	Members codec.Set
	Advice  string // why it takes them, in words
}

// noteRange notes the characters between the two ends of a range.
func (c *Class) noteRange(first, last item) {
	if last.code >= utf8.RuneSelf || last.code <= first.code {
		return
	}
	advice := `"` + first.text + "-" + last.text + `" is a range, so it also matches all that lies between its ends: ` +
		"write out the characters that are meant, with any hyphen last"
	c.Hidden = append(c.Hidden, Hidden{byteset.Between(byte(first.code+1), byte(last.code-1)), advice})
}

func (p *Pattern) read(c *Class) error {
	c.IsNegated = p.has(c.From+1, "^")
	inside := token.Between(c.From+1, c.To-1)
	if c.IsNegated {
		inside.From++
	}
	switch {
	case p.unknownFlag != "":
		return fmt.Errorf("the flag %s may change what a class means", p.unknownFlag)
	case c.To > len(p.Units):
		return errors.New("the class is not closed")
	case inside.Len() <= 0:
		return errors.New("the class is empty")
	}
	items, err := p.items(inside)
	if err != nil {
		return err
	}
	re2, err := p.inRE2(c, items)
	if err != nil {
		return err
	}
	matched, err := rangesOf(re2)
	if err != nil {
		return errors.New("the class has a range that is reversed")
	}
	c.Members = byteset.Where(func(b byte) bool { return matched.has(rune(b)) })

	if p.hasFlag(token.Folds) || p.MayFold {
		if err := p.fold(c, matched); err != nil {
			return err
		}
	}
	p.readBeyondASCII(c, items, matched[len(matched)-1])
	if c.IsNegated {
		c.Members = byteset.Complement(c.Members)
		c.TakesWide, c.LeavesWide = c.LeavesWide, c.TakesWide
	}
	return nil
}

// readBeyondASCII notes what c matches beyond ASCII. last is the highest run of code points that its items spell.
func (p *Pattern) readBeyondASCII(c *Class, items []item, last [2]rune) {
	firstThatReaches := func(reach token.Reach) int {
		return slices.IndexFunc(items, func(it item) bool { return it.isShorthand && it.reach == reach })
	}
	if p.IsBytes { // there a character beyond ASCII is several members, and \p{L} has those of Latin-1
		text := token.TextOf(p.Units[c.From:c.To])
		isMixed := slices.ContainsFunc(p.Units[c.From:c.To], token.Unit.IsCodePoint) || strings.Contains(text, `\p`)
		c.TakesWide, c.LeavesWide = isMixed, isMixed
		return
	}
	foldsOnlyASCII := p.lacksFlagU() || p.hasFlag(token.ASCII)
	mayTakeMore := firstThatReaches(token.DependsOnLocale) >= 0 || p.hasFlag(token.Folds) && !foldsOnlyASCII
	spellsSome, spellsAll := last[1] >= utf8.RuneSelf, last[0] <= utf8.RuneSelf && last[1] == unicode.MaxRune
	hasUnicodeShorthand := firstThatReaches(token.AllOfUnicode) >= 0
	if hasUnicodeShorthand {
		shorthand := items[firstThatReaches(token.AllOfUnicode)].text
		advice := `"` + shorthand + `" also matches beyond ASCII: spell out the characters that are meant`
		c.Hidden = append(c.Hidden, Hidden{byteset.High, advice})
	}
	c.IsASCIIOnly = mayTakeMore && !spellsSome && !hasUnicodeShorthand
	mayFoldToWide := spellsSome && (mayTakeMore || p.hasFlag(token.Folds))
	c.TakesWide = last[1] > unicode.MaxLatin1 || hasUnicodeShorthand || mayFoldToWide
	c.LeavesWide = !spellsAll || hasUnicodeShorthand // \W spells them all, as RE2 reads it
}

// foldsToASCII has the only letters beyond ASCII that fold to letters within it.
var foldsToASCII = []struct {
	letter rune
	ascii  string
}{{'\u212a', "kK"}, {'\u017f', "sS"}, {'\u0130', "iI"}, {'\u0131', "iI"}}

// fold adds the other case of each letter to c.
func (p *Pattern) fold(c *Class, matched ranges) error {
	letters := c.Members.Intersect(byteset.Letters).String()
	folded := c.Members.Union(codec.SetOf(strings.ToLower(letters) + strings.ToUpper(letters)))
	for _, f := range foldsToASCII {
		if matched.has(f.letter) && !folded.ContainsAll(f.ascii) {
			return fmt.Errorf("dialects differ on whether %U is %s without regard to case", f.letter, f.ascii[:1])
		}
	}
	if p.MayFold && folded != c.Members {
		return errors.New("cannot tell whether the flags ignore case")
	}
	c.Members = folded
	return nil
}

// ranges holds the first and the last code point of each run, in order.
type ranges [][2]rune

func (rs ranges) has(r rune) bool {
	return slices.ContainsFunc(rs, func(run [2]rune) bool { return run[0] <= r && r <= run[1] })
}

// rangesOf returns the code points that the inside of a class of RE2 matches.
func rangesOf(inside string) (rs ranges, err error) {
	// Adding two surrogates, which no text has, keeps the parser from turning the class into a literal.
	const filler, otherFiller = 0xd800, 0xd802
	re, err := syntax.Parse(fmt.Sprintf(`[%s\x{%x}\x{%x}]`, inside, filler, otherFiller), syntax.Perl)
	switch {
	case err != nil:
		return nil, err
	case re.Op == syntax.OpAnyChar:
		return ranges{{0, unicode.MaxRune}}, nil
	case re.Op == syntax.OpAnyCharNotNL:
		return ranges{{0, '\n' - 1}, {'\n' + 1, unicode.MaxRune}}, nil
	}
	for run := range slices.Chunk(re.Rune, 2) {
		isFiller := run[0] == run[1] && (run[0] == filler || run[0] == otherFiller)
		if !isFiller || len(rs) == 0 {
			rs = append(rs, [2]rune(run))
		}
	}
	return rs, nil
}
