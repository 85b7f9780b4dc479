package source

import (
	"cmp"
	"errors"
	"go/constant"
	gotoken "go/token"
	"regexp"
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// Arithmetic is exact. Each number carries its type, and a result that the type cannot hold is refused:
// its value would depend on the width that a compiler uses.

var errWidth = errors.New("this value depends on the width or the sign of a type")

func (e *evaluator) failOnWidth(at int) value { return e.failf(at, "%w", errWidth) }

// doubleBits is the widest integer that a double holds exactly.
const doubleBits = 53

var (
	integerLiteral = regexp.MustCompile(
		`^(0[xX][[:xdigit:]]+|0[bB][01]+|0[oO][0-7]+|\d+)([uUlL]{1,3}|n|[ui](?:8|16|32|64|128|size))?$`)
	digitSeparators = strings.NewReplacer("_", "", "'", "")
)

// cutInteger splits a literal into its digits, with their prefix, and its suffix. The digits are empty if
// the literal is not an integer.
func cutInteger(literal string) (digits, suffix string) {
	const longest = 2 * token.MaxBits // in binary, with separators
	if len(literal) > longest {
		return "", ""
	}
	// Most literals are plain digits, which need no pattern.
	if strings.Trim(strings.TrimPrefix(literal, "0x"), "0123456789") == "" {
		return literal, ""
	}
	match := integerLiteral.FindStringSubmatch(digitSeparators.Replace(literal))
	if match == nil {
		return "", ""
	}
	return match[1], strings.ToLower(match[2])
}

func (e *evaluator) literal(i int) value {
	if e.Kind(i) == token.Char {
		return e.character(i)
	}
	digits, suffix := cutInteger(e.Spelling(i))
	isDecimal := !strings.HasPrefix(digits, "0")
	if !isDecimal && len(digits) > 1 && byteset.IsDigit(digits[1]) {
		switch e.Lang.LeadingZero {
		case token.MayMakeOctal:
			return e.failf(i, "%s may be octal", e.quoted(i))
		case token.StaysDecimal:
			last := len(digits) - 1
			digits = strings.TrimLeft(digits[:last], "0") + digits[last:]
		}
	}
	n := constant.MakeFromLiteral(digits, gotoken.INT, 0)
	if n.Kind() != constant.Int {
		return e.failf(i, "%s is not an integer", e.quoted(i))
	}
	v := number{n: n, typ: e.literalType(n, suffix, isDecimal), peak: constant.BitLen(n)}
	if e.Lang.SpellsBits && !isDecimal {
		v.n = withBitsOf(v.n, v.typ)
	}
	if e.Lang.AreDoubles && suffix != e.Lang.ExactSuffix && v.peak > doubleBits {
		return e.failOnWidth(i)
	}
	return e.checked(i, v)
}

func (e *evaluator) literalType(n constant.Value, suffix string, isDecimal bool) (t token.IntType) {
	if e.Lang.LiteralTypes == nil {
		return e.TypeNamed(suffix).IntType
	}
	for _, t = range e.Lang.LiteralTypes(suffix, isDecimal) {
		if t.Holds(n) {
			break
		}
	}
	return t
}

// withBitsOf returns the value of type t that has the same bits as n has with the
// other sign. It returns n if t has no such value, or if t holds n.
func withBitsOf(n constant.Value, t token.IntType) constant.Value {
	otherSign := token.IntType{Bits: t.Bits, IsSigned: !t.IsSigned}
	if t.Holds(n) || !otherSign.Holds(n) {
		return n
	}
	wrap := constant.Shift(constant.MakeInt64(1), gotoken.SHL, uint(t.Bits))
	if t.IsSigned {
		return constant.BinaryOp(n, gotoken.SUB, wrap)
	}
	return constant.BinaryOp(n, gotoken.ADD, wrap)
}

func (e *evaluator) character(i int) value {
	units := e.unquote(i)
	if len(units) != 1 {
		return e.failf(i, "the value of %s depends on the compiler", e.quoted(i))
	}
	v := integer(int(units[0].Code))
	v.typ, v.isChar = *e.Quote(i).Char, true
	return e.checked(i, v)
}

// asNumber refuses a value that is not a number.
func (e *evaluator) asNumber(at int, v value) number {
	n, ok := v.(number)
	if !ok {
		e.failf(at, "expected a number here")
		return integer(0)
	}
	return e.checked(at, n)
}

// checked refuses a number that does not fit its type, or that did not at an intermediate step.
func (e *evaluator) checked(at int, v number) number {
	valueBits := v.typ.Bits
	if v.typ.IsSigned {
		valueBits--
	}
	if !v.typ.Holds(v.n) || e.Lang.InfersTypes && v.typ.Bits > 0 && v.peak > valueBits {
		e.failOnWidth(at)
	}
	return v
}

// promoted returns the type to which t widens before an operator works on it.
func (e *evaluator) promoted(t token.IntType) token.IntType {
	if t.Bits < e.Lang.IntBits {
		return token.IntType{Bits: e.Lang.IntBits, IsSigned: true}
	}
	return t
}

// commonType returns the type in which an operator works on x and y.
func (e *evaluator) commonType(x, y token.IntType) token.IntType {
	x, y = e.promoted(x), e.promoted(y)
	yWins := y.Bits > x.Bits || y.Bits == x.Bits && !y.IsSigned
	if x.Bits == 0 || e.Lang.IntBits > 0 && yWins {
		return y
	}
	return x
}

var arithmeticOperators = map[string]gotoken.Token{
	"+": gotoken.ADD, "-": gotoken.SUB, "*": gotoken.MUL, "&": gotoken.AND,
	"|": gotoken.OR, "^": gotoken.XOR, "&^": gotoken.AND_NOT,
	"<<": gotoken.SHL, ">>": gotoken.SHR, ">>>": gotoken.SHR,
}

func (e *evaluator) arithmetic(at int, operator string, x, y number) value {
	op, isKnown := arithmeticOperators[operator]
	if !isKnown {
		return e.failOn(at)
	}
	e.noteComputing()
	e.usedAsNumber(at, x)
	e.usedAsNumber(at, y)
	isShift := op == gotoken.SHL || op == gotoken.SHR
	result := number{typ: e.commonType(x.typ, y.typ), peak: max(x.peak, y.peak)}
	if isShift {
		result.typ, result.peak = e.promoted(x.typ), x.peak
	}
	working := result.typ
	if isBitwise := op != gotoken.ADD && op != gotoken.SUB && op != gotoken.MUL; isBitwise && e.Lang.AreDoubles {
		working = token.Int32
	}

	fits := func(v number) bool { return v.typ.Holds(v.n) && working.Holds(v.n) }
	isExact := func(v, other number) bool { return fits(v) || op == gotoken.AND && isMask(v, other) }
	count := y.small()
	switch {
	case isShift && fits(x) && !x.isNegative() && 0 <= count && count < cmp.Or(working.Bits, token.MaxBits):
		result.n = constant.Shift(x.n, op, uint(count))
		result.peak = max(result.peak, count+1)
	case !isShift && isExact(x, y) && isExact(y, x):
		result.n = constant.BinaryOp(x.n, op, y.n)
	default:
		return e.failOnWidth(at)
	}
	result.peak = max(result.peak, constant.BitLen(result.n))
	if !working.Holds(result.n) || e.Lang.AreDoubles && result.peak > doubleBits {
		return e.failOnWidth(at)
	}
	return e.checked(at, result)
}

// isMask reports whether mask is a complement whose & with other is the same at any width.
func isMask(mask, other number) bool {
	isWideEnough := mask.typ.IsSigned || mask.typ.Bits == 0 || constant.BitLen(other.n) <= mask.typ.Bits
	return mask.isNegative() && !other.isNegative() && isWideEnough
}

// complement returns ~x. The result is negative even for an unsigned type, and only & accepts such a value.
func (e *evaluator) complement(at int, x number) value {
	if e.Lang.AreDoubles && !token.Int32.Holds(x.n) {
		return e.failOnWidth(at)
	}
	e.usedAsNumber(at, x)
	return number{n: constant.UnaryOp(gotoken.XOR, x.n, 0), typ: e.promoted(x.typ), peak: x.peak}
}

func (e *evaluator) cast(n *syntax.Node) value {
	v := e.eval(n.X)
	typeName, isPrefix := token.Between(n.At+1, n.To), e.Kind(n.At) == token.Opening
	if isPrefix {
		typeName = e.Inside(n.At)
	}
	if _, isText := v.(text); isText || e.Lang.ErasesTypes && !isPrefix { // a cast of a pointer changes nothing
		return v
	}
	// A cast gives its operand no type to infer, unless that is a plain literal.
	if x, ok := v.(number); ok && e.Lang.InfersTypes && x.typ.Bits == 0 && n.X.Kind != syntax.Literal {
		x.typ = token.Int32
		v = x
	}
	return e.convert(n.At, v, e.TypeIn(typeName, 0))
}

// convert converts v to the type to, if that type is stated.
func (e *evaluator) convert(at int, v value, to syntax.Type) value {
	t, isTruth := v.(truth)
	switch {
	case e.err != nil || to.Certainty == syntax.Unstated || isTruth && to.IntType == token.Bool:
		return v
	case to.Certainty == syntax.Foreign:
		return e.failf(at, "the width of this type is unknown")
	case isTruth && e.Lang.TruthsAreNumbers:
		v = t.number()
	}
	e.noteComputing()
	x := e.asNumber(at, v)
	isInferred := e.Lang.InfersTypes && x.typ.Bits == 0
	if x.typ.Bits > 0 {
		x.peak = 0
	}
	// Converting between a signed and an unsigned byte loses no bit.
	if keepsBits := to.Bits == 8 && !to.IsVague || e.Lang.SpellsBits && to.IsSigned; keepsBits && !isInferred {
		x.n = withBitsOf(x.n, to.IntType)
	}
	x.typ = to.IntType
	return e.checked(at, x)
}
