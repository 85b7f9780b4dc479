package source

import (
	"go/constant"
	"slices"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source/token"
)

// A value is the result of an expression: a number, a truth, a text or an interval. It is nil after a refusal.
type value interface{ isValue() }

type number struct {
	n    constant.Value
	typ  token.IntType
	peak int // the bit length of the largest intermediate result, while typ is not yet known

	isChar     bool // it was written as a character
	isVariable bool // it is the variable that a condition is tried on, unchanged
}

type truth bool

// A text is a string, or a collection of characters.
type text struct {
	units           []token.Unit
	isCollection    bool // order and repeats mean nothing
	isJoined        bool // from a collection, so it is not a pattern
	isWritable      bool
	resistsFreezing bool
}

// An interval is a range that includes both its ends.
type interval struct{ first, last number }

func (number) isValue()   {}
func (truth) isValue()    {}
func (text) isValue()     {}
func (interval) isValue() {}

func integer(n int) number { return number{n: constant.MakeInt64(int64(n))} }

// small returns a number that fits 32 bits, or else -1.
func (v number) small() int {
	if !token.Int32.Holds(v.n) {
		return -1
	}
	n, _ := constant.Int64Val(v.n)
	return int(n)
}

func (v number) isASCII() bool { return 0 <= v.small() && v.small() < utf8.RuneSelf }

func (v number) isNegative() bool { return constant.Sign(v.n) < 0 }

func (t truth) number() number {
	if t {
		return integer(1)
	}
	return integer(0)
}

func textOf(s codec.Set) (t text) {
	for b := range s.All() {
		t.units = append(t.units, token.Unit{Code: rune(b), IsByte: true})
	}
	return t
}

func (t text) index(code int) int {
	return slices.IndexFunc(t.units, func(u token.Unit) bool { return int(u.Code) == code })
}

func (t text) isASCII() bool {
	return !slices.ContainsFunc(t.units, func(u token.Unit) bool { return u.Code >= utf8.RuneSelf })
}

// holdsNumbers reports whether code compares t's items with numbers, as it does in Python's bytes.
func (t text) holdsNumbers() bool { return len(t.units) > 0 && t.units[0].IsNumber }
