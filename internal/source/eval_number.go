package source

import (
	"go/constant"
	gotoken "go/token"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
)

// Arithmetic is exact. Each number carries its type, and a result that the type
// cannot hold is refused: what a compiler makes of it hangs on a width.

const hangsOnWidth = "this value depends on the width or the sign of a type"

var integerLiteral = regexp.MustCompile(`^(0[xX][[:xdigit:]]+|0[bB][01]+|0[oO][0-7]+|\d+)([uUlL]{1,3}|n|[ui](?:8|16|32|64|128|size))?$`)

var digitSeparators = strings.NewReplacer("_", "", "'", "")

func (e *evaluator) literal(i int) value {
	if e.kind(i) == charLiteral {
		return e.character(i)
	}
	const longestLiteral = mostBits + len("0b")
	digits, suffix := e.spelling(i), ""
	if len(digits) > 1 { // most are one digit, and need no pattern
		match := integerLiteral.FindStringSubmatch(digitSeparators.Replace(digits[:min(len(digits), 2*longestLiteral)]))
		if match == nil || len(match[1]) > longestLiteral {
			return e.failf(i, "%s is not an integer", e.quoted(i))
		}
		digits, suffix = match[1], match[2]
	}
	isDecimal := digits[0] != '0'
	if len(digits) > 1 && digits[0] == '0' && byteset.IsDigit(digits[1]) && !e.leadingZero {
		if e.family == javascript { // where it is octal unless it has an 8 or a 9
			return e.failf(i, "%s may be octal", e.quoted(i))
		}
		digits = strings.TrimLeft(digits[:len(digits)-1], "0") + digits[len(digits)-1:]
	}
	v := value{kind: numberValue, n: constant.MakeFromLiteral(digits, gotoken.INT, 0)}
	if v.n.Kind() != constant.Int {
		return e.failf(i, "%s is not an integer", e.quoted(i))
	}
	v.typ, v.peak = e.literalType(v.n, strings.ToLower(suffix), isDecimal), constant.BitLen(v.n)
	if e.family == java && !isDecimal && constant.BitLen(v.n) == v.typ.bits { // it spells the bits of a negative number
		v.n = constant.BinaryOp(v.n, gotoken.SUB, powerOfTwo(v.typ.bits))
	}
	if e.family == javascript && suffix != "n" && v.peak > doubleBits {
		return e.failf(i, hangsOnWidth)
	}
	return e.checked(i, v)
}

// doubleBits is the widest integer that JavaScript's numbers hold exactly.
const doubleBits = 53

func powerOfTwo(exponent int) constant.Value {
	return constant.Shift(constant.MakeInt64(1), gotoken.SHL, uint(exponent))
}

func (e *evaluator) literalType(n constant.Value, suffix string, isDecimal bool) intType {
	if e.intBits == 0 {
		t, _ := e.namedType(suffix, 0)
		return t
	}
	isUnsigned, longs := strings.Contains(suffix, "u"), strings.Count(suffix, "l")
	t := intType{bits: e.intBits, isSigned: !isUnsigned}
	switch {
	case longs == 2, longs == 1 && e.family != cFamily:
		t.bits = 64
	case longs == 1:
		t.isVague = true
	}
	if e.family == java {
		return t
	}
	// It takes the first type that holds it (C11 §6.4.4.1).
	mayBeUnsigned := isUnsigned || !isDecimal && e.family == cFamily || e.family == csharp
	for _, wider := range []intType{t, {bits: t.bits, isVague: t.isVague}, {bits: 64, isSigned: !isUnsigned}} {
		if wider.holds(n) && (wider.isSigned || mayBeUnsigned) {
			return wider
		}
	}
	return uint64Type
}

func (e *evaluator) character(i int) value {
	units := e.unquote(i)
	if len(units) != 1 || e.family == cFamily && units[0].code >= utf8.RuneSelf {
		return e.failf(i, "the value of %s depends on the compiler", e.quoted(i))
	}
	v := integer(int(units[0].code))
	v.isChar = true
	switch {
	case e.intBits > 0:
		v.typ = int32Type
	case e.family == rust && e.is(i, "b"+e.spelling(i)[1:]):
		v.typ = uint8Type
	}
	return v
}

// checked refuses a number that its type does not hold, or would not have on the way.
func (e *evaluator) checked(at int, v value) value {
	if v.kind != numberValue {
		return e.failf(at, "want a number here")
	}
	valueBits := v.typ.bits
	if v.typ.isSigned {
		valueBits--
	}
	if !v.typ.holds(v.n) || e.infersTypes && v.typ.bits > 0 && v.peak > valueBits {
		return e.failf(at, hangsOnWidth)
	}
	return v
}

// commonType is the type in which an operator works on x and y.
func (e *evaluator) commonType(x, y intType) intType {
	if e.intBits == 0 {
		if x.bits == 0 {
			return y
		}
		return x
	}
	promoted := func(t intType) intType {
		if t.bits < e.intBits {
			return intType{bits: e.intBits, isSigned: true}
		}
		return t
	}
	x, y = promoted(x), promoted(y)
	if y.bits > x.bits || y.bits == x.bits && !y.isSigned {
		return y
	}
	return x
}

var arithmeticOperators = map[string]gotoken.Token{
	"+": gotoken.ADD, "-": gotoken.SUB, "*": gotoken.MUL, "&": gotoken.AND, "|": gotoken.OR, "^": gotoken.XOR, "&^": gotoken.AND_NOT,
	"<<": gotoken.SHL, ">>": gotoken.SHR, ">>>": gotoken.SHR,
}

func (e *evaluator) arithmetic(at int, operator string, x, y value) value {
	op, isKnown := arithmeticOperators[operator]
	if !isKnown || x.kind != numberValue || y.kind != numberValue {
		return e.failf(at, "cannot read %s here", e.quoted(at))
	}
	e.usedAsNumber(at, x)
	e.usedAsNumber(at, y)
	isShift := op == gotoken.SHL || op == gotoken.SHR
	result := value{kind: numberValue, typ: e.commonType(x.typ, y.typ), peak: max(x.peak, y.peak)}
	if isShift {
		result.typ, result.peak = e.commonType(x.typ, intType{}), x.peak
	}
	working := result.typ
	if e.family == javascript && op != gotoken.ADD && op != gotoken.SUB && op != gotoken.MUL {
		working = int32Type
	}

	// A mask's complement is exact under &, however wide it is, if the other side is no wider.
	isMask := func(mask, other value) bool {
		return op == gotoken.AND && constant.Sign(other.n) >= 0 && (mask.typ.isSigned || mask.typ.bits == 0 || constant.BitLen(other.n) <= mask.typ.bits)
	}
	fits := func(v value) bool { return v.typ.holds(v.n) && working.holds(v.n) }
	if isShift {
		count := y.small()
		if count < 0 || count > mostBits || working.bits > 0 && count >= working.bits || constant.Sign(x.n) < 0 || !fits(x) {
			return e.failf(at, hangsOnWidth)
		}
		result.n = constant.Shift(x.n, op, uint(count))
		result.peak = max(result.peak, count+1)
	} else {
		if !fits(x) && (constant.Sign(x.n) >= 0 || !isMask(x, y)) || !fits(y) && (constant.Sign(y.n) >= 0 || !isMask(y, x)) {
			return e.failf(at, hangsOnWidth)
		}
		result.n = constant.BinaryOp(x.n, op, y.n)
	}
	result.peak = max(result.peak, constant.BitLen(result.n))
	if !working.holds(result.n) || e.family == javascript && result.peak > doubleBits {
		return e.failf(at, hangsOnWidth)
	}
	return e.checked(at, result)
}

// complement gives a negative number even for an unsigned type. Only & takes that.
func (e *evaluator) complement(at int, x value) value {
	if x.kind != numberValue || e.family == javascript && !int32Type.holds(x.n) {
		return e.failf(at, hangsOnWidth)
	}
	e.usedAsNumber(at, x)
	return value{kind: numberValue, n: constant.UnaryOp(gotoken.XOR, x.n, 0), typ: e.commonType(x.typ, intType{}), peak: x.peak}
}

func (e *evaluator) cast(n *node) value {
	v := e.eval(n.x)
	typeName := span{n.at + 1, n.to}
	if e.kind(n.at) == opening {
		typeName = e.inside(n.at)
	}
	if e.family == javascript || v.kind == textValue { // TypeScript's, and a cast of a pointer, change nothing
		return v
	}
	if e.infersTypes && v.kind == numberValue && v.typ.bits == 0 && n.x.kind != literalNode { // with nothing to infer from
		v.typ = int32Type
	}
	return e.convert(n.at, v, typeName, 0)
}

// convert gives v the type that some tokens name, if they name any.
func (e *evaluator) convert(at int, v value, typeName span, except int) value {
	t, certainty := e.typeIn(typeName, except)
	switch {
	case e.err != nil || certainty == unstated || v.kind == truthValue && certainty == known && t == boolType:
		return v
	case certainty == unknown:
		return e.failf(at, "the width of this type is unknown")
	case v.kind == truthValue && e.family == cFamily:
		v = integer(entryOf(v.truth))
	}
	v = e.checked(at, v)
	if e.err != nil {
		return value{}
	}
	if v.typ.bits > 0 {
		v.peak = 0
	}
	// Between a byte's two readings no bit is lost. Java writes its words so too.
	keepsBits := t.bits == 8 && !t.isVague || e.family == java && t.isSigned
	unsigned, signed := intType{bits: t.bits}, intType{bits: t.bits, isSigned: true}
	switch {
	case t.holds(v.n) || !keepsBits || e.infersTypes && v.typ.bits == 0:
	case unsigned.holds(v.n):
		v.n = constant.BinaryOp(v.n, gotoken.SUB, powerOfTwo(t.bits))
	case signed.holds(v.n):
		v.n = constant.BinaryOp(v.n, gotoken.ADD, powerOfTwo(t.bits))
	}
	v.typ = t
	return e.checked(at, v)
}

func entryOf(isSet bool) int {
	if isSet {
		return 1
	}
	return 0
}

// scalar returns the number that v is, or the one character that it has.
func (e *evaluator) scalar(at int, v value) value {
	if v.kind != textValue {
		return e.checked(at, v)
	}
	if len(v.units) != 1 || v.isCollection || !e.noCharType && e.family != golang {
		return e.failf(at, "want one character here")
	}
	n := integer(int(v.units[0].code))
	n.isChar = true
	return n
}

func (e *evaluator) compare(n *node, x, y value) bool {
	if n.operator == "in" || n.operator == "not in" {
		if e.family == javascript { // where it asks for a key
			e.unreadable(n)
		}
		return (e.search(n.at, y, x) >= 0) == (n.operator == "in")
	}
	op := comparisons[n.operator]
	if x.kind == truthValue && (op == gotoken.EQL || op == gotoken.NEQ) {
		if y.kind != truthValue && (y.small() != 0 || e.family != cFamily) { // C's isalpha(c) may be any number but 0
			e.unreadable(n)
		}
		return (x.truth == y.truth) == (op == gotoken.EQL)
	}
	x, y = e.alike(n.at, x, y)
	if e.err != nil {
		return false
	}
	return constant.Compare(x.n, op, y.n)
}

// alike returns x and y as numbers that can be compared.
func (e *evaluator) alike(at int, x, y value) (_, _ value) {
	x, y = e.scalar(at, x), e.scalar(at, y)
	if e.err != nil {
		return x, y
	}
	if common := e.commonType(x.typ, y.typ); e.intBits > 0 && (!common.holds(x.n) || !common.holds(y.n)) {
		e.failf(at, hangsOnWidth)
	}
	e.comparedWith(at, x, y)
	e.comparedWith(at, y, x)
	return x, y
}

func (e *evaluator) rangeOf(n *node, first, last value) value {
	first, last = e.scalar(n.at, first), e.scalar(n.at, last)
	if e.err != nil {
		return value{}
	}
	if n.operator == ".." {
		last.n = constant.BinaryOp(last.n, gotoken.SUB, constant.MakeInt64(1))
	}
	return value{kind: rangeValue, n: first.n, last: last.n, isChar: first.isChar}
}
