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
	token.Span             // among the pattern's units
	Members                codec.Set
	IsNegated, IsASCIIOnly bool
	Err                    error // why it is refused
}

func (p *Pattern) read(c *Class) error {
	c.IsNegated = p.has(c.From+1, "^")
	inside := token.Between(c.From+1, c.To-1)
	if c.IsNegated {
		inside.From++
	}
	switch {
	case p.UnknownFlag != "":
		return fmt.Errorf("the flag %s may change what a class means", p.UnknownFlag)
	case c.To > len(p.Units):
		return errors.New("the class is not closed")
	case inside.Len() <= 0:
		return errors.New("the class is empty")
	}
	items, err := p.items(inside)
	if err != nil {
		return err
	}
	re2, err := p.inRE2(items)
	if err != nil {
		return err
	}
	matched, err := rangesOf(re2)
	if err != nil {
		return errors.New("the class has a range that is reversed")
	}
	c.Members = byteset.Where(func(b byte) bool { return matched.has(rune(b)) })

	last := matched[len(matched)-1]
	hasNoneAbove, hasAllAbove := last[1] < utf8.RuneSelf, last[0] <= utf8.RuneSelf && last[1] == unicode.MaxRune
	hasText := slices.ContainsFunc(p.Units[c.From:c.To], token.Unit.IsCodePoint)
	mayBeUnicode := slices.ContainsFunc(items, func(it item) bool { return it.mayBeUnicode })
	c.IsASCIIOnly = mayBeUnicode || !hasNoneAbove && !hasAllAbove && (!p.IsBytes || hasText)

	if p.Folds || p.MayFold {
		if err := p.fold(c, matched); err != nil {
			return err
		}
	}
	if c.IsNegated {
		c.Members = byteset.Complement(c.Members)
	}
	return nil
}

// foldsToASCII has the only letters beyond ASCII that fold to letters within it.
var foldsToASCII = []struct {
	letter rune
	ascii  string
}{{'\u212a', "kK"}, {'\u017f', "sS"}, {'\u0130', "iI"}, {'\u0131', "iI"}}

// fold gives c the other case of each letter.
func (p *Pattern) fold(c *Class, matched ranges) error {
	letters := c.Members.Intersect(byteset.Letters).String()
	folded := c.Members.Union(codec.SetOf(strings.ToLower(letters) + strings.ToUpper(letters)))
	for _, f := range foldsToASCII {
		if matched.has(f.letter) && !folded.ContainsAll(f.ascii) {
			return fmt.Errorf("dialects differ on whether %U is %s without regard to case", f.letter, f.ascii[:1])
		}
	}
	if !p.Folds && folded != c.Members {
		return errors.New("cannot tell whether the flags ignore case")
	}
	foldsOnlyASCII := p.IsBytes || p.NeedsFlagU && !p.isUnicode || p.HasFlagA && p.IsASCII
	c.Members = folded
	c.IsASCIIOnly = c.IsASCIIOnly || !foldsOnlyASCII
	return nil
}

// ranges are the first and the last of each run of code points, in order.
type ranges [][2]rune

func (rs ranges) has(r rune) bool {
	return slices.ContainsFunc(rs, func(run [2]rune) bool { return run[0] <= r && r <= run[1] })
}

// rangesOf returns the code points that the inside of a class of RE2 matches.
func rangesOf(inside string) (rs ranges, err error) {
	// With two surrogates added, which no text has, the parser cannot make a literal of the class.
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
