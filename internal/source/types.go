package source

import (
	"go/constant"
	gotoken "go/token"
	"regexp"
	"strconv"
	"strings"
)

// An intType is the type of an integer. The zero intType has no bound.
type intType struct {
	bits     int
	isSigned bool
	isVague  bool // it differs among platforms: in width, or for C's char in sign
}

var (
	boolType   = intType{bits: 1}
	uint8Type  = intType{bits: 8}
	uint16Type = intType{bits: 16}
	uint32Type = intType{bits: 32}
	uint64Type = intType{bits: 64}
	int8Type   = intType{bits: 8, isSigned: true}
	int16Type  = intType{bits: 16, isSigned: true}
	int32Type  = intType{bits: 32, isSigned: true}
	int64Type  = intType{bits: 64, isSigned: true}
	plainChar  = intType{bits: 8, isSigned: true, isVague: true}
	atLeast32  = intType{bits: 32, isSigned: true, isVague: true}
)

// mostBits bounds a number that no type does.
const mostBits = 256

func (t intType) holds(n constant.Value) bool {
	isNegative := constant.Sign(n) < 0
	if isNegative {
		n = constant.UnaryOp(gotoken.XOR, n, 0)
	}
	switch bits := constant.BitLen(n); {
	case t.bits == 0:
		return bits <= mostBits
	case t.isSigned:
		return bits < t.bits && (!isNegative || t != plainChar)
	default:
		return bits <= t.bits && !isNegative
	}
}

// A certainty is how much a declaration says of a type.
type certainty int

const (
	unstated certainty = iota
	unknown
	known
)

// sizedType matches the names that carry their width: uint8_t, u8, UInt8, guint8, Uint8Array.
var sizedType = regexp.MustCompile(`^(?i:(?:__|g)?(u|u_?int|i|s|int))(8|16|32|64|128)(?:_t|Array)?$`)

var (
	commonTypes = map[string]intType{
		"bool": boolType, "_Bool": boolType, "boolean": boolType, "Bool": boolType, "Boolean": boolType,
		"BooleanArray": boolType, "booleanArrayOf": boolType, "u_char": uint8Type, "uchar": uint8Type, "guchar": uint8Type,
		"BYTE": uint8Type, "bytes": uint8Type, "bytearray": uint8Type, "byteArrayOf": int8Type, "intArrayOf": int32Type,
		"longArrayOf": int64Type, "BigUint64Array": uint64Type,
	}
	// notTypes stand in declarations, and say nothing of an integer's width.
	notTypes = words(`const constexpr constinit static extern inline volatile register auto final readonly public private
		protected internal var let val pub crate export declare mut ref new std array Array vector tuple Tuple list List
		Readonly ReadonlyArray ReadOnlySpan Final number int map struct as satisfies _ __attribute__ alignas static_cast`)
)

// typeIn reads the integer type among some tokens, which may be a whole
// declaration. It passes over the one at except, which is the name.
func (f *File) typeIn(s span, except int) (t intType, c certainty) {
	return f.typeAt(s, except, 0)
}

func (f *File) typeAt(s span, except, depth int) (t intType, c certainty) {
	longs, sign := 0, ""
	for i := s.from; i < s.to; i++ {
		isLength := f.is(i, "[") && (f.typeFirst || f.family == golang || f.family == zig)
		if isLength || f.is(i, "(") || f.is(i, "[") && f.is(i-1, "#") { // or an attribute
			i = f.partner(i)
			continue
		}
		if f.is(i, ";") { // Rust's length follows
			break
		}
		name := f.spelling(i)
		if f.kind(i) != word || i == except || f.is(i-1, "'", "@") || f.is(i+1, "::") {
			continue
		}
		if name == "unsigned" || name == "signed" {
			sign = name
			continue
		}
		if name == "long" {
			longs++
		}
		named, certainty := f.namedType(name, depth)
		if f.is(i+1, ".") || f.is(i-1, ".") { // of another package
			certainty = unknown
		}
		// In "short int" it is the first word that counts, and in Go's map[byte]bool the last.
		if certainty > c || certainty == known && name != "int" {
			t, c = named, certainty
		}
	}
	switch {
	case longs == 2:
		t = int64Type
	case sign != "" && c != known:
		t, c = int32Type, known
	}
	if sign != "" {
		t.isSigned, t.isVague = sign == "signed", t.isVague && t.bits > 8
	}
	return t, c
}

func (f *File) namedType(name string, depth int) (intType, certainty) {
	const mostAliases = 8
	if s, ok := f.typeNames[name]; ok && depth < mostAliases {
		if t, c := f.typeAt(s, 0, depth+1); c == known && f.branchAround(s.from) == 0 {
			return t, known
		}
		return intType{}, unknown
	}
	if t, ok := f.types[name]; ok {
		return t, known
	}
	if t, ok := commonTypes[name]; ok {
		return t, known
	}
	if notTypes[name] {
		return intType{}, unstated
	}
	if !strings.ContainsAny(name, "1368") { // which spares most names the pattern
		return intType{}, unknown
	}
	match := sizedType.FindStringSubmatch(name)
	if match == nil {
		return intType{}, unknown
	}
	bits, _ := strconv.Atoi(match[2])
	return intType{bits: bits, isSigned: match[1][0] != 'u' && match[1][0] != 'U'}, known
}

// onlyTypeName returns the one word among some tokens that names an element's type, or "".
func (f *File) onlyTypeName(spans []span, except int) (name string) {
	for _, s := range spans {
		for i := s.from; i < s.to && !f.is(i, ";"); i++ {
			if f.is(i, "[") && (f.family != rust || f.is(i-1, "#")) || f.is(i, "(") {
				i = f.partner(i)
			}
			_, certainty := f.namedType(f.spelling(i), 0)
			isArrayType := f.is(f.typeNames[f.spelling(i)].from, "[")
			if f.kind(i) != word || i == except || certainty == unstated || isArrayType || f.is(i-1, "'") {
				continue
			}
			if name != "" {
				return ""
			}
			name = f.spelling(i)
		}
	}
	return name
}
