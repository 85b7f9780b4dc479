package source

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"

	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/spec"
)

// Entry returns an entry from which the generator writes the same set, and for an
// array the same numbers.
func (s *Set) Entry() *spec.Entry {
	name := s.Name
	if spec.CheckName(name) != nil {
		name = "set"
		if s.table != nil {
			name = "table"
		}
	}
	if s.table != nil {
		return s.table.entry(name, s.isInverted)
	}
	return &spec.Entry{Name: name, Kind: spec.Set, Members: s.Members}
}

// entry returns an entry from which the generator writes the table's numbers, or the bits that its mask keeps.
func (t *table) entry(name string, invert bool) *spec.Entry {
	e := &spec.Entry{Name: name, Kind: spec.Table, Layout: t.layout(invert)}
	l := &e.Layout
	isNumbers := t.shape == spec.Bool && !t.isByteMap && !t.hasBooleans() && t.typ.IntType != token.Bool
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
	usual := token.IntType{Bits: l.WordBits()}
	if l.Shape == spec.Bool {
		usual = token.Bool
	}
	if !t.isByteMap && (t.IsOwnType(t.typeName) || t.typ.IntType != usual) {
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
