package token

import (
	"go/constant"
	gotoken "go/token"
	"strings"
)

// An IntType is the type of an integer. The zero IntType has no bound.
type IntType struct {
	Bits     int
	IsSigned bool
	IsVague  bool // it differs among platforms: in width, or for C's char in sign
}

// The types that several languages have.
var (
	Bool   = IntType{Bits: 1}
	Uint8  = IntType{Bits: 8}
	Uint16 = IntType{Bits: 16}
	Uint32 = IntType{Bits: 32}
	Uint64 = IntType{Bits: 64}
	Int8   = IntType{Bits: 8, IsSigned: true}
	Int16  = IntType{Bits: 16, IsSigned: true}
	Int32  = IntType{Bits: 32, IsSigned: true}
	Int64  = IntType{Bits: 64, IsSigned: true}

	untyped         = IntType{}
	plainChar       = IntType{Bits: 8, IsSigned: true, IsVague: true}
	atLeast32       = IntType{Bits: 32, IsSigned: true, IsVague: true}
	atLeast32Counts = IntType{Bits: 32, IsVague: true}
)

// Types are the types of integer, by name.
type Types map[string]IntType

// MaxBits limits the size of a number that has no bounded type.
const MaxBits = 256

// Holds reports whether n is a value of t on every platform.
func (t IntType) Holds(n constant.Value) bool {
	isNegative := constant.Sign(n) < 0
	if isNegative {
		n = constant.UnaryOp(gotoken.XOR, n, 0) // -128 needs no more bits than 127
	}
	switch bits := constant.BitLen(n); {
	case t.Bits == 0:
		return bits <= MaxBits
	case t.IsSigned:
		return bits < t.Bits && (!isNegative || t != plainChar)
	default:
		return bits <= t.Bits && !isNegative
	}
}

// Numbers are the traits of a language's integers.
type Numbers struct {
	Types       Types  // but for the types whose name has their width, such as uint8_t
	Modifiers   Words  // stand in declarations, and say nothing of an integer's width
	SignWords   Words  // say whether a type has a sign, before its name or in place of it
	ExactSuffix string // makes a literal exact, where numbers are doubles
	// IntBits is the width to which narrower types widen. It is 0 if they do not.
	IntBits int
	// Variable is the type in which a condition's variable is tried. It is narrow and unsigned
	// where it may be, so that arithmetic which would wrap around in some type of character is refused.
	Variable    IntType
	LeadingZero LeadingZero

	BytesMayBeSigned bool
	BoxesNumbers     bool // in a collection, numbers of two types are never equal
	ZeroIsFalse      bool
	TruthsAreNumbers bool // a truth is a number, and a library's test may give any number for true
	NotIsComplement  bool // !x of a number flips its bits
	AreDoubles       bool // numbers are exact up to 53 bits, and bitwise operators work on 32
	SpellsBits       bool // a literal in hex, and a cast, may give the bits of a negative number
	InfersTypes      bool // a literal takes the width of the place where it ends up
	ErasesTypes      bool // a type in a declaration changes no value
	ListsTypes       bool // an array's type holds its entries' type in brackets: [u8; 32]
	NamesTypes       bool // the generator can give a table the type that its source names

	// LiteralTypes lists the types that a literal may have. It has the first type that holds its value.
	// If the function is nil, a literal has the type that its suffix names, or none.
	LiteralTypes func(suffix string, isDecimal bool) []IntType
	// TypeOfWords recognises the types that are several words long. It may be nil.
	TypeOfWords func(f *File, s Span, named IntType) (t IntType, isKnown bool)
	// Length finds an array's declared length among the tokens of its type, or that it is a map. It may be nil.
	Length func(f *File, s Span, name int) (length Span, isMap bool)
}

// A LeadingZero is what a zero before other digits does.
type LeadingZero int

// The things that a leading zero can do.
const (
	StaysDecimal LeadingZero = iota
	MakesOctal
	MayMakeOctal
)

// intOrLong is for the languages whose literals widen as they need, and are unsigned only with a suffix.
func intOrLong(suffix string, _ bool) []IntType {
	types := []IntType{Int32, Int64}
	if strings.Contains(suffix, "u") {
		types = []IntType{Uint32, Uint64}
	}
	if strings.Contains(suffix, "l") {
		return types[1:]
	}
	return types
}
