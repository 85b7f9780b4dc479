package source

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"

	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/internal/source/token"
)

// ExportName returns the name under which the set can be written to a spec.
func (s *Set) ExportName() string {
	switch {
	case naming.Check(s.Name) == nil:
		return s.Name
	case s.table != nil:
		return "table"
	}
	return "set"
}

// Layout returns the layout from which the generator writes an array's numbers again, and whether s is an array.
func (s *Set) Layout() (_ layout.Layout, isArray bool) {
	if s.table == nil {
		return layout.Layout{}, false
	}
	return s.table.export(s.ExportName(), s.isInverted), true
}

// export returns the layout from which the generator writes the table's numbers, or the bits that its mask keeps.
func (t *table) export(name string, invert bool) layout.Layout {
	l := t.layout(invert)
	isNumbers := t.shape == layout.Bool && !t.isByteMap && !t.hasBooleans() && t.typ.IntType != token.Bool
	if t.shape == layout.Flags && bits.OnesCount64(t.mask) <= 1 || isNumbers {
		l.Shape = layout.Flags
		t.addFlags(&l, name)
	} else {
		l.Of = []layout.Flag{{Name: name + "Set", Members: t.members(t.mask, invert)}}
	}
	if l.Shape == layout.Flags && l.Constants == nil { // several flags, taken as one
		l.Shape = layout.Bool
		return l
	}
	usual := token.IntType{Bits: l.WordBits()}
	if l.Shape == layout.Bool {
		usual = token.Bool
	}
	if !t.isByteMap && (t.IsOwnType(t.typeName) || t.typ.IntType != usual) {
		l.Type = t.typeName
	}
	return l
}

// addFlags gives l a set for each bit, and the constants that the source has for them.
func (t *table) addFlags(l *layout.Layout, tableName string) {
	masks, constants := cmp.Or(t.mask, t.usedBits()), t.flagNames()
	l.Of, l.Constants = make([]layout.Flag, bits.Len64(masks)), make([]string, bits.Len64(masks))
	for bit := range l.Of {
		mask := uint64(1) << bit
		if masks&mask == 0 {
			continue
		}
		name := fmt.Sprint(tableName, "Bit", bit)
		if masks == 1 {
			name = tableName + "Set"
		}
		if naming.Check(constants[mask]) == nil && naming.Fold(constants[mask]) != naming.Fold(tableName) {
			name, l.Constants[bit] = constants[mask], constants[mask]
		}
		l.Of[bit] = layout.Flag{Name: name, Members: t.members(mask, l.Invert)}
	}
	if strings.Join(l.Constants, "") == "" {
		l.Constants = []string{}
	}
}
