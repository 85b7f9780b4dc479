package source

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

const shapes = "a table has 256 or 128 booleans or flags, or as many bits in words of 8, 32 or 64"

// A Table is an array, read as sets of bytes.
type Table struct {
	*Array
	layout spec.Layout // without its sets
	mask   uint64      // the bits that mark a byte, or 0 if a table of flags has none chosen
}

// Table works out the array's shape. mask is a number, the name of a constant, or "".
func (a *Array) Table(mask string, invert bool) (*Table, error) {
	shape, err := a.shape()
	if err != nil {
		return nil, err
	}
	t := &Table{Array: a, layout: spec.Layout{Shape: shape, Invert: invert, Size: len(a.Words) * shape.BytesPerWord()}}
	switch {
	case mask == "" && shape != spec.Flags:
		t.mask = 1
	case mask == "":
	case shape.BytesPerWord() > 1:
		return nil, a.errorf("%s is a bitmap, and --mask is for a table of flags", a.Name)
	default:
		if t.mask, err = a.source.mask(mask); err != nil {
			return nil, err
		}
		if t.mask&a.usedBits() == 0 {
			return nil, t.listMasks("no entry of " + a.Name + " has the mask " + mask)
		}
	}
	return t, nil
}

func (a *Array) errorf(format string, args ...any) error {
	return a.source.pos(a.name).Errorf(format, args...)
}

func (a *Array) usedBits() (used uint64) {
	for _, word := range a.Words {
		used |= word
	}
	return used
}

func (a *Array) shape() (spec.Shape, error) {
	n, needed := len(a.Words), bits.Len64(a.usedBits())
	holds := func(bits int) bool { return needed <= bits && (a.bits == 0 || a.bits >= bits) }
	width := cmp.Or(a.bits, a.writtenBits())
	switch {
	case (n == 256 || n == 128) && needed <= 1:
		return spec.Bool, nil
	case n == 256 || n == 128:
		return spec.Flags, nil
	case a.isText:
	case n == 32 && holds(8), n == 16 && width == 8:
		return spec.Bits8, nil
	case n == 8 && holds(32), n == 4 && width == 32:
		return spec.Bits32, nil
	case (n == 4 || n == 2) && holds(64) && (width == 64 || needed > 32):
		return spec.Bits64, nil
	case n == 4 && a.bits == 0:
		return "", a.errorf("cannot tell whether the words of %s have 32 bits or 64: pad them to 8 or 16 hex digits", a.Name)
	}
	return "", a.errorf("%s has %d entries of %d bits, which fit no shape: %s", a.Name, n, cmp.Or(a.bits, needed), shapes)
}

// writtenBits is the width to which all words are padded in hex, or 0.
func (a *Array) writtenBits() (width int) {
	for i, at := range a.places {
		text, _ := splitNumber(a.source.spelling(at))
		digits, isHex := strings.CutPrefix(text, "0x")
		if !isHex || i > 0 && 4*len(digits) != width {
			return 0
		}
		width = 4 * len(digits)
	}
	return width
}

func (s *Source) mask(text string) (uint64, error) {
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		return n, nil
	}
	if len(s.uses[text]) == 0 {
		return 0, fmt.Errorf("--mask %q is neither a number nor a constant of %s", text, s.file)
	}
	c := cursor{Source: s}
	return c.constant(int(s.uses[text][0])).n, c.err
}

// nameOf returns the constant by which the table sets one bit, or "".
func (t *Table) nameOf(mask uint64) string {
	if i := slices.IndexFunc(t.named, func(name string) bool { return t.source.constants[name].n == mask }); i >= 0 {
		return t.named[i]
	}
	return ""
}

func (t *Table) listMasks(problem string) error {
	text := problem + ": give --mask, with one of these or a sum of them"
	for bit := range 64 {
		if mask := uint64(1) << bit; mask&t.usedBits() != 0 {
			members := t.layout.MembersIn(t.Words, mask)
			text += fmt.Sprintf("\n  %-6s %3d bytes  %s", fmt.Sprintf("%#02x", mask), members.Len(), cmp.Or(t.nameOf(mask), byteset.Spell(members)))
		}
	}
	return t.errorf("%s", text)
}

// Set returns the one set that the table, or its mask, stands for.
func (t *Table) Set() (*spec.Entry, error) {
	if t.mask == 0 {
		return nil, t.listMasks(t.Name + " is a table of flags")
	}
	return &spec.Entry{Name: t.Name, Kind: spec.Set, Members: t.layout.MembersIn(t.Words, t.mask)}, nil
}

// Entry returns an entry from which the generator writes the same numbers, or
// those that the mask keeps.
func (t *Table) Entry() *spec.Entry {
	e := &spec.Entry{Name: t.Name, Kind: spec.Table, Layout: t.layout}
	if spec.CheckName(e.Name) != nil {
		e.Name = "table"
	}
	masks := cmp.Or(t.mask, t.usedBits())
	if t.layout.Shape != spec.Flags || bits.OnesCount64(t.mask) > 1 {
		if t.layout.Shape == spec.Flags {
			e.Layout.Shape = spec.Bool
		}
		e.Layout.Of = []spec.Flag{{Name: e.Name + "Set", Members: t.layout.MembersIn(t.Words, t.mask)}}
		return e
	}
	e.Layout.Of = make([]spec.Flag, bits.Len64(masks))
	for bit := range e.Layout.Of {
		if mask := uint64(1) << bit; masks&mask != 0 {
			name := t.nameOf(mask)
			if spec.CheckName(name) != nil || spec.Fold(name) == spec.Fold(e.Name) {
				name = fmt.Sprint(e.Name, "Bit", bit)
			}
			e.Layout.Of[bit] = spec.Flag{Name: name, Members: t.layout.MembersIn(t.Words, mask)}
		}
	}
	return e
}

// Edits says what to change in the source for the set to have these members.
func (t *Table) Edits(members codec.Set) (edits []string) {
	words, per := slices.Clone(t.Words), t.layout.Shape.BytesPerWord()
	now := t.layout.MembersIn(t.Words, t.mask)
	for b := range byteset.Differences(members, now).All() {
		i, mask := int(b)/per, t.mask<<(int(b)%per)
		switch {
		case i >= len(words):
			return append(t.differences(words), t.errorf("give %s room for the bytes above 0x7F", t.Name).Error())
		case words[i]&mask != 0:
			words[i] &^= mask
		default:
			words[i] |= mask & -mask
		}
	}
	return t.differences(words)
}

func (t *Table) differences(words []uint64) (edits []string) {
	for i, word := range words {
		if word == t.Words[i] {
			continue
		}
		what := fmt.Sprintf("word %d", i)
		if t.layout.Shape.BytesPerWord() == 1 {
			what = fmt.Sprintf("entry %d (%s)", i, byteset.Name(byte(i)))
		}
		at := t.source.pos(cmp.Or(t.places[i], t.name))
		edits = append(edits, at.Errorf("%s, from %s to %s", what, t.literal(t.Words[i]), t.literal(word)).Error())
	}
	return edits
}

// literal writes a word as the table writes its others.
func (t *Table) literal(word uint64) string {
	if t.layout.Shape != spec.Bool {
		return fmt.Sprintf("0x%0*x", max(2, t.layout.Shape.BytesPerWord()/4), word)
	}
	for _, at := range t.places {
		for _, pair := range [][]string{{"false", "true"}, {"False", "True"}} {
			if at > 0 && t.source.is(at, pair...) {
				return pair[word]
			}
		}
	}
	return fmt.Sprint(word)
}
