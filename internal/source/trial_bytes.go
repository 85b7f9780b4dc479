package source

import (
	"errors"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/token"
)

// wideSamples stand for the code points past 0xFF: a letter in each case, a digit, and a non-character.
var wideSamples = []int{'Ā', 'ā', '٠', unicode.MaxRune}

// An outcome holds all the results that a test may have for a character.
type outcome struct{ holds, fails, hangsOnWidth bool }

// tryEachByte finds the bytes for which a test holds.
//
// A byte above 0x7F is tried with each sign that the variable may have, and in each
// locale. If that leaves every such byte in doubt, the set covers ASCII alone.
func (e *evaluator) tryEachByte(at int, t *trial, holds func() bool) *Set {
	e.trial = t
	var members, inverse []byte
	for b := 0; b <= unicode.MaxLatin1 && e.err == nil; b++ {
		o := e.tryValues(e.valuesOf(b), holds)
		if o.holds || o.hangsOnWidth {
			members = append(members, byte(b))
		}
		if o.fails || o.hangsOnWidth {
			inverse = append(inverse, byte(b))
		}
	}
	s := newSet(ConditionForm, e.Offset(at), byteset.Of(members...))
	s.Inverse = byteset.Of(inverse...)
	if t.findsNUL > 0 {
		advice := e.calleeAt(t.findsNUL) + " also finds the NUL that ends its string: test for NUL first"
		s.hidden = append(s.hidden, class.Hidden{Members: byteset.Of(0), Advice: advice})
	}
	if t.knowsUnicode > 0 {
		advice := e.calleeAt(t.knowsUnicode) + " also holds beyond ASCII: test for ASCII first"
		s.hidden = append(s.hidden, class.Hidden{Members: byteset.High, Advice: advice})
	}

	wide := e.tryValues(t.wideValues(), holds)
	isAllInDoubt := s.Members.Intersect(s.Inverse) == byteset.High && !t.listsWide
	isCutToAByte := wide.hangsOnWidth && byteset.IsASCII(s.Members)
	s.widen(wide.holds, wide.fails)
	if isAllInDoubt || isCutToAByte {
		s.narrow(byteset.ASCII, OnlyASCII)
	} else if wide.hangsOnWidth {
		s.takesUnseen, s.leavesUnseen = true, true
	}
	return s
}

// calleeAt quotes the name of a call, given its opening bracket, or of a property.
func (f *File) calleeAt(i int) string {
	if f.Kind(i) == token.Opening {
		i--
	}
	return f.quoted(i)
}

// valuesOf returns the values that the variable may have for a byte.
func (e *evaluator) valuesOf(b int) []int {
	typ, negative := e.trial.typ, b-(unicode.MaxLatin1+1)
	switch {
	case b < utf8.RuneSelf:
	case typ == token.Int8:
		return []int{negative}
	case typ.Bits == 8 && typ.IsVague, typ.Bits == 0 && e.Lang.BytesMayBeSigned:
		return []int{b, negative}
	}
	return []int{b}
}

// wideValues returns the code points past 0xFF at which the result may change.
func (t *trial) wideValues() (values []int) {
	if t.typ.Bits == 8 {
		return nil
	}
	for _, n := range slices.Sorted(maps.Keys(t.wideConstants)) {
		values = append(values, max(n-1, unicode.MaxLatin1+1), n, n+1)
	}
	t.wideConstants = nil
	values = append(values, wideSamples...)
	if t.computes { // a mask or a cast may keep only the low byte
		for low := range unicode.MaxLatin1 + 1 {
			values = append(values, unicode.MaxLatin1+1+int(low))
		}
	}
	return slices.DeleteFunc(values, func(n int) bool { return !t.typ.Holds(integer(n).n) })
}

func (e *evaluator) tryValues(values []int, holds func() bool) (o outcome) {
	t := e.trial
	for _, n := range values {
		v := integer(n)
		v.typ, v.isVariable = e.variableType(v), true
		t.value, t.wasAsked = v, false
		for _, t.guesses = range []bool{false, true} {
			if e.err != nil || t.guesses && !t.wasAsked {
				break
			}
			result := holds()
			if errors.Is(e.err, errWidth) && !v.isASCII() {
				e.err, o.hangsOnWidth = nil, true
				break
			}
			o.holds = o.holds || result
			o.fails = o.fails || !result
		}
	}
	return o
}

// variableType returns the type in which the variable is tried with the value v.
func (e *evaluator) variableType(v number) token.IntType {
	switch {
	case e.Lang.BoxesNumbers && e.trial.typ == token.Uint16:
		return token.Uint16
	case e.Lang.Variable.Holds(v.n):
		return e.Lang.Variable
	case v.isNegative():
		return token.Int32
	}
	return token.Uint32
}
