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

// A table is an array, read as sets of bytes.
type table struct {
	*array
	at        int // the token of its name, or else of its start
	words     []uint64
	shape     spec.Shape
	isByteMap bool   // each entry is 0, or its own index in either case
	mask      uint64 // the bits that mark a byte, or 0 if a table of flags has none chosen
}

func (t *table) usedBits() (used uint64) {
	for _, word := range t.words {
		used |= word
	}
	return used
}

func (t *table) findShape() {
	n, needed := len(t.words), bits.Len64(t.usedBits())
	if t.certainty == unknown && (!t.asWritten || n < maxEntries/2) {
		next := otherWays
		if n >= maxEntries/2 {
			next = asWritten
		}
		t.fail(t.refusef(t.at, next, "the width of the entries' type is unknown"))
		return
	}
	if n == maxEntries || n == maxEntries/2 {
		t.shape, t.isByteMap = spec.Flags, needed > 1 && t.mapsBytesToThemselves()
		if needed <= 1 || t.isByteMap {
			t.shape, t.mask = spec.Bool, max(1, t.usedBits())
		}
		return
	}
	width := t.width(needed)
	shape, isShape := map[int]spec.Shape{8: spec.Bits8, 32: spec.Bits32, 64: spec.Bits64}[width]
	hasNoNumber := func(v value) bool { return v.isChar || v.kind == truthValue }
	switch {
	case slices.ContainsFunc(t.entries, hasNoNumber) || t.typ == boolType:
		t.failf(t.at, "%d booleans or characters are no bitmap: %s", n, shapes)
	case width == 0 && n > 0 && maxEntries/n <= 64 && bits.OnesCount(uint(n)) == 1:
		t.failf(t.at, "cannot tell the width of these words, unless their type is fixed or all are padded in hex")
	case !isShape || n*width != maxEntries && n*width != maxEntries/2:
		t.failf(t.at, "%d entries of %d bits fit no shape: %s", n, cmp.Or(width, needed), shapes)
	case needed <= 8 && slices.IsSorted(t.words) && len(slices.Compact(slices.Clone(t.words))) == n:
		t.failf(t.at, "these rising numbers may be the codes of characters, and no bitmap")
	}
	t.shape, t.mask = shape, 1
}

func (t *table) mapsBytesToThemselves() bool {
	for i, word := range t.words {
		const caseBit = 'a' - 'A'
		isOtherCase := byteset.IsLetter(byte(i)) && word == uint64(i^caseBit)
		if word != 0 && word != uint64(i) && !isOtherCase {
			return false
		}
	}
	return true
}

// width is the bits of a bitmap's words, or 0 if that is in doubt.
func (t *table) width(needed int) int {
	n := len(t.words)
	switch padded := t.paddedBits(); {
	case t.certainty == known && t.typ.isVague && t.typ.bits > 8:
		return 0
	case t.certainty == known:
		return t.typ.bits
	case padded > 0 && (n*padded == maxEntries || n*padded == maxEntries/2):
		return padded
	case n > 0 && maxEntries%n == 0 && needed <= maxEntries/n && needed > maxEntries/n/2: // no narrower word would do
		return maxEntries / n
	case n == 2 && needed > 32:
		return 64
	}
	return 0
}

// paddedBits is the width to which all words are padded in hex, or 0.
func (t *table) paddedBits() (width int) {
	for i, at := range t.places {
		match := integerLiteral.FindStringSubmatch(digitSeparators.Replace(t.spelling(at)))
		if match == nil || !strings.HasPrefix(match[1], "0x") || i > 0 && 4*(len(match[1])-2) != width {
			return 0
		}
		width = 4 * (len(match[1]) - 2)
	}
	return width
}

func (t *table) layout(invert bool) spec.Layout {
	return spec.Layout{Shape: t.shape, Invert: invert, Size: len(t.words) * t.shape.BytesPerWord()}
}

func (t *table) members(mask uint64, invert bool) codec.Set {
	return t.layout(invert).MembersIn(t.words, mask)
}

// flagNames returns the constants by which the entries set single bits.
func (t *table) flagNames() map[uint64]string {
	names, seen := map[uint64]string{}, map[string]bool{}
	for _, from := range t.places {
		for i := from; from > 0 && !t.is(i, ",") && t.parent(i) >= t.parent(from) && i < t.partner(t.parent(from)); i++ {
			name := t.spelling(i)
			if t.kind(i) != word || t.byName[name] == nil || seen[name] {
				continue
			}
			seen[name] = true
			if mask, err := t.maskNamed(name, i); err == nil && names[mask] == "" {
				names[mask] = name
			}
		}
	}
	return names
}

func (t *table) maskNamed(name string, use int) (uint64, error) {
	a := array{evaluator: &evaluator{File: t.File, asWritten: t.asWritten}}
	mask := a.word(a.constant(name, use, false), use)
	return mask, a.err
}

// Choose picks the flag that marks a byte, by number or by its constant's name.
func (s *Set) Choose(mask string) error {
	t := s.table
	if t == nil || t.shape.BytesPerWord() > 1 {
		return s.Pos.Errorf("--mask is for a table of flags, and %s is none", s.Title())
	}
	bits, err := strconv.ParseUint(mask, 0, 64)
	if err != nil && t.byName[mask] == nil {
		return t.listMasks(fmt.Sprintf("the mask %.40q is neither a number nor a constant of this file", mask))
	}
	if err != nil {
		use := s.candidate.from
		if d := t.byName[mask][0]; d.name > use && t.parent(d.name) == 0 || d.isMacro { // it may come after the table
			use = len(t.tokens) - 1
		}
		if bits, err = t.maskNamed(mask, use); err != nil {
			return err
		}
	}
	if bits&t.usedBits() == 0 {
		return t.listMasks("no entry has the mask " + mask)
	}
	s.withMask(bits)
	return nil
}

func (s *Set) withMask(mask uint64) {
	t := *s.table
	t.mask = mask
	if t.isByteMap {
		t.isByteMap, t.shape = false, spec.Flags
	}
	s.table, s.Members = &t, t.members(mask, s.isInverted)
}

// NeedsMask returns an error that lists the flags, if s is a table of them with none chosen.
func (s *Set) NeedsMask() error {
	if s.table == nil || s.table.mask != 0 {
		return nil
	}
	return s.table.listMasks(s.Title() + " is a table of flags")
}

// eachFlag returns a set for each flag of a table, named TABLE&FLAG, or else s alone.
func (s *Set) eachFlag() (sets []*Set) {
	if s.table == nil || s.table.mask != 0 {
		return []*Set{s}
	}
	names := s.table.flagNames()
	// Many bits without a name are numbers, such as a checksum's table, and no flags.
	const mostUnnamed = 16
	if len(s.table.masks())-len(names) > mostUnnamed {
		return nil
	}
	for _, mask := range s.table.masks() {
		flag := *s
		flag.withMask(mask)
		sets = append(sets, flag.namedFlag(names))
	}
	return sets
}

func (s Set) namedFlag(names map[uint64]string) *Set {
	mask := s.table.mask
	s.Name += "&" + cmp.Or(names[mask], fmt.Sprintf("%#02x", mask))
	s.IsNamedFlag = names[mask] != ""
	return &s
}

// AsScanned returns s under the name that [File.Sets] gives it.
func (s *Set) AsScanned() *Set {
	if s.table == nil || s.table.shape != spec.Flags {
		return s
	}
	return s.namedFlag(s.table.flagNames())
}

func (t *table) masks() (masks []uint64) {
	for used := t.usedBits(); used != 0; used &= used - 1 {
		masks = append(masks, lowestBit(used))
	}
	return masks
}

func lowestBit(n uint64) uint64 { return 1 << bits.TrailingZeros64(n) }

func (t *table) listMasks(problem string) error {
	next, names := "give --mask, with one of these or a sum of them", t.flagNames()
	for _, mask := range t.masks() {
		members := t.members(mask, false)
		next += fmt.Sprintf("\n  %-6s %3d bytes  %s", fmt.Sprintf("%#02x", mask), members.Len(), cmp.Or(names[mask], byteset.Spell(members)))
	}
	return t.refusef(t.at, next, "%s", problem)
}

// entry returns one from which the generator writes the same numbers, or those that the mask keeps.
func (t *table) entry(name string, invert bool) *spec.Entry {
	e := &spec.Entry{Name: name, Kind: spec.Table, Layout: t.layout(invert)}
	l := &e.Layout
	isNumbers := t.shape == spec.Bool && !t.isByteMap && !t.hasBooleans() && t.typ != boolType
	if t.shape == spec.Flags && bits.OnesCount64(t.mask) <= 1 || isNumbers {
		l.Shape = spec.Flags
		t.addFlags(e)
	} else {
		l.Of = []spec.Flag{{Name: name + "Set", Members: t.members(t.mask, invert)}}
	}
	if l.Shape == spec.Flags && l.Constants == nil { // several flags, taken as one
		l.Shape = spec.Bool
		return e
	}
	usual := intType{bits: l.WordBits()}
	if l.Shape == spec.Bool {
		usual = boolType
	}
	if _, isOwn := t.typeNames[t.typeName]; !t.isByteMap && (isOwn || t.typ != usual) {
		l.Type = t.typeName
	}
	return e
}

// addFlags gives e a set for each bit, and the constants that the source has for them.
func (t *table) addFlags(e *spec.Entry) {
	l := &e.Layout
	masks, names := cmp.Or(t.mask, t.usedBits()), t.flagNames()
	l.Of, l.Constants = make([]spec.Flag, bits.Len64(masks)), make([]string, bits.Len64(masks))
	for bit := range l.Of {
		mask := uint64(1) << bit
		if masks&mask == 0 {
			continue
		}
		name := fmt.Sprint(e.Name, "Bit", bit)
		if masks == 1 {
			name = e.Name + "Set"
		}
		if spec.CheckName(names[mask]) == nil && spec.Fold(names[mask]) != spec.Fold(e.Name) {
			name, l.Constants[bit] = names[mask], names[mask]
		}
		l.Of[bit] = spec.Flag{Name: name, Members: t.members(mask, l.Invert)}
	}
	if strings.Join(l.Constants, "") == "" {
		l.Constants = []string{}
	}
}

// edits says which words to change for some bytes to change sides.
func (t *table) edits(flipped codec.Set) (edits []string) {
	words, per := slices.Clone(t.words), t.shape.BytesPerWord()
	needsRoom := false
	for b := range flipped.All() {
		i, mask := int(b)/per, t.mask<<(int(b)%per)
		switch {
		case i >= len(words):
			needsRoom = true
		case words[i]&mask != 0:
			words[i] &^= mask
		case t.isByteMap:
			words[i] = uint64(b)
		default:
			words[i] |= lowestBit(mask)
		}
	}
	edit := func(at int, format string, args ...any) {
		edits = append(edits, t.pos(t.offset(at)).Errorf(format, args...).Error())
	}
	for i, word := range words {
		what := fmt.Sprintf("word %d", i)
		if per == 1 {
			what = fmt.Sprintf("entry %d (%s)", i, byteset.Name(byte(i)))
		}
		if word != t.words[i] {
			edit(cmp.Or(t.places[i], t.at), "%s, from %s to %s", what, t.spell(t.words[i]), t.spell(word))
		}
	}
	if needsRoom {
		edit(t.at, "give the table room for the bytes above 0x7F")
	}
	return edits
}

func (t *table) hasBooleans() bool {
	return slices.ContainsFunc(t.entries, func(v value) bool { return v.kind == truthValue })
}

// spell writes a word as the table writes its others.
func (t *table) spell(word uint64) string {
	switch {
	case t.isByteMap && word != 0:
		return strconv.QuoteRuneToASCII(rune(word))
	case t.shape != spec.Bool:
		return fmt.Sprintf("0x%0*x", max(2, t.shape.BytesPerWord()/4), word)
	case t.hasBooleans() && t.family == python:
		return []string{"False", "True"}[word]
	case t.hasBooleans():
		return strconv.FormatBool(word != 0)
	}
	return fmt.Sprint(word)
}
