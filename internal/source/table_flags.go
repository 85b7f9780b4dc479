package source

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
)

// flagNames returns the constants by which the entries set single bits.
func (t *table) flagNames() map[uint64]string {
	names, seen := map[uint64]string{}, map[string]bool{}
	for _, e := range t.entries {
		end := t.Partner(t.Parent(e.at))
		for i := e.at; e.at > 0 && i < end && !t.Is(i, ","); i++ {
			name := t.Spelling(i)
			if !t.IsWord(i) || t.Named(name) == nil || seen[name] {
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
	a := array{evaluator: &evaluator{reading: t.reading, asWritten: t.asWritten}}
	mask := a.word(entry{a.constant(name, use), use})
	return mask, a.err
}

// Choose picks the flag that marks a byte, by number or by its constant's name.
func (s *Set) Choose(mask string) error {
	t := s.table
	if t == nil || t.shape.BytesPerWord() > 1 {
		return s.Pos.Errorf("--mask is for a table of flags, and %s is not one", s.Title())
	}
	bits, err := strconv.ParseUint(mask, 0, 64)
	if err != nil && t.Named(mask) == nil {
		return t.listMasks(fmt.Sprintf("the mask %.40q is neither a number nor a constant of this file", mask))
	}
	if err != nil {
		use := s.candidate.From
		if d := t.Named(mask)[0]; d.Name > use && t.Parent(d.Name) == 0 || d.IsMacro { // it may come after the table
			use = t.All().To - 1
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
		t.isByteMap, t.shape = false, layout.Flags
	}
	s.table, s.Members, s.Inverse = &t, t.members(mask, s.isInverted), t.members(mask, !s.isInverted)
}

// NeedsMask returns an error that lists the flags, if s is a table of flags and no flag is chosen.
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
	// If many bits have no name, the entries are numbers, as in a checksum's table, and not flags.
	const mostUnnamed = 16
	if len(s.table.masks())-len(names) > mostUnnamed || s.table.holdsStates() {
		return nil
	}
	for _, mask := range s.table.masks() {
		flag := *s
		flag.withMask(mask)
		sets = append(sets, flag.namedFlag(names))
	}
	return sets
}

// holdsStates reports whether the file compares the table's entries with values, and never masks them.
func (t *table) holdsStates() (isCompared bool) {
	uses := t.Spelled(t.Spelling(t.at))
	t.budget.spend(len(uses))
	for _, use := range uses {
		before, after := int(use)-1, t.Skip(int(use)+1)
		isSubject := t.IsIn(before, t.Lang.SwitchWords) || t.IsIn(before-1, t.Lang.SwitchWords)
		switch {
		case !t.Is(int(use)+1, "["):
		case t.Is(before, "&") || t.Is(after, "&", "and"):
			return false
		case t.Is(after, "==", "!=", "===", "!==") || isSubject:
			isCompared = true
		}
	}
	return isCompared
}

func (s Set) namedFlag(names map[uint64]string) *Set {
	mask := s.table.mask
	s.Mask = strings.Clone(cmp.Or(names[mask], fmt.Sprintf("%#02x", mask)))
	s.Name += "&" + s.Mask
	s.IsNamedFlag = names[mask] != ""
	return &s
}

// AsScanned returns s under the name that [File.Sets] gives it.
func (s *Set) AsScanned() *Set {
	if s.table == nil || s.table.shape != layout.Flags {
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
		label := cmp.Or(names[mask], byteset.Spell(members))
		next += fmt.Sprintf("\n  %-#6.2x %3d bytes  %s", mask, members.Len(), label)
	}
	return t.refuseWithAdvice(t.Offset(t.at), errors.New(problem), next)
}
