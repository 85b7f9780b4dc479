package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A value is an integer in two's complement.
type value struct {
	n uint64
	// sure is how many low bits are certain, if not all are: the rest depend on
	// whether a type narrower than 64 bits has a sign.
	sure int
	// loose says that an operator stands outside any brackets, which matters in a macro.
	loose bool
	long  bool // its arithmetic has 64 bits or more
}

func (v value) within(bits int) value {
	if v.n >= 1<<(bits-1) && bits < 64 && (v.sure == 0 || bits < v.sure) {
		v.sure = bits
	}
	return v
}

// widths are the integer types. "long" is 64 bits in Java, and unknown in C.
var widths = map[string]int{}

func init() {
	for bits, names := range map[int]string{
		8: `bool _Bool boolean char byte u8 i8 uint8 int8 uint8_t int8_t u_char uchar u_int8_t
			bytes bytearray Uint8Array Int8Array Uint8ClampedArray Buffer`,
		16: "short u16 i16 uint16 int16 uint16_t int16_t u_short u_int16_t Uint16Array Int16Array",
		32: "int unsigned u32 i32 uint32 int32 uint32_t int32_t u_int u_int32_t Uint32Array Int32Array",
		64: "long u64 i64 uint64 int64 uint64_t int64_t u_int64_t BigUint64Array BigInt64Array",
	} {
		for _, name := range strings.Fields(names) {
			widths[name] = bits
		}
	}
}

// widthOf returns the bits of the type among some words, or 0 if that is unknown.
func (s *Source) widthOf(words []string) (bits int) {
	for i, w := range words {
		switch {
		case w == "int" && (s.syntax == python || s.syntax == golang || bits != 0):
		case w == "char" && s.syntax == java:
			bits = 16
		case w == "long" && s.syntax == cLike && !slices.Contains(words[i+1:], "long"):
			return 0
		case w == "long":
			return 64
		case widths[w] != 0:
			bits = widths[w]
		}
	}
	return bits
}

// Operators from the loosest to the tightest.
var (
	levelsInGo = [][]string{{"|", "^", "+", "-"}, {"<<", "&", "&^", "*"}}
	levels     = [][]string{{"|"}, {"^"}, {"&"}, {"<<"}, {"+", "-"}, {"*"}}
)

const maxDepth = 200

func (c *cursor) expression() value {
	if c.syntax == golang {
		return c.binary(levelsInGo)
	}
	return c.binary(levels)
}

func (c *cursor) binary(levels [][]string) value {
	if len(levels) == 0 {
		return c.unary()
	}
	v := c.binary(levels[1:])
	for at := c.i; c.take(levels[0]...); at = c.i {
		v = c.apply(at, v, c.binary(levels[1:]))
	}
	return v
}

func (c *cursor) apply(op int, a, b value) value {
	v := value{loose: true, long: a.long || b.long, sure: max(a.sure, b.sure)}
	if a.sure != 0 && b.sure != 0 {
		v.sure = min(a.sure, b.sure)
	}
	switch c.spelling(op) {
	case "|":
		v.n = a.n | b.n
	case "^":
		v.n = a.n ^ b.n
	case "&":
		v.n = a.n & b.n
	case "&^":
		v.n = a.n &^ b.n
	case "+":
		v.n = a.n + b.n
	case "-":
		v.n = a.n - b.n
	case "*":
		v.n = a.n * b.n
	default:
		if v.n, v.long = a.n<<b.n, a.long; v.n>>b.n != a.n || !v.long && (b.n >= 32 || v.n>>32 != 0) {
			c.failAt(op, "the shift overflows")
		}
	}
	if !v.long {
		return v.within(32)
	}
	return v
}

func (c *cursor) unary() (v value) {
	defer func() { c.depth-- }()
	if c.depth++; c.depth > maxDepth {
		c.failAt(c.i, "the expression is nested more than %d deep", maxDepth)
		return v
	}
	switch at := c.i; {
	case c.take("+"):
		v = c.unary()
	case c.take("-"):
		v = c.unary()
		v.n = -v.n
	case c.take("~") || c.syntax == golang && c.take("^") || c.syntax == rust && c.take("!"):
		v = c.unary()
		v.n = ^v.n
	case c.is(at, "(") && widths[c.spelling(at+1)] != 0 && !c.is(at+2, "("): // a cast of C or Java
		var words []string
		for c.i++; widths[c.spelling(c.i)] != 0; c.i++ {
			words = append(words, c.spelling(c.i))
		}
		c.expect(")")
		return c.cast(c.unary(), words...)
	case c.syntax == golang && widths[c.spelling(at)] != 0 && c.is(at+1, "("):
		c.i++
		return c.cast(c.unary(), c.spelling(at))
	default:
		v = c.operand()
	}
	for c.syntax == rust && c.take("as") {
		v, c.i = c.cast(v, c.spelling(c.i)), c.i+1
	}
	if !v.long && v.n>>63 != 0 {
		return v.within(32)
	}
	return v
}

func (c *cursor) cast(v value, words ...string) value {
	bits := c.widthOf(words)
	if bits == 0 {
		bits = 32
	}
	v.long = v.long || bits == 64
	return v.within(bits)
}

func (c *cursor) operand() value {
	at, text := c.i, c.spelling(c.i)
	v := value{long: c.syntax == golang || c.syntax == rust || c.syntax == python}
	switch k := c.token(at).kind; {
	case c.take("("):
		v = c.expression()
		v.loose = false
		c.expect(")")
	case k == number:
		c.i++
		return c.number(at, v)
	case k == quoted:
		c.i++
		if chars := c.unquote(at); len(chars) == 1 {
			v.n = uint64(chars[0])
		} else {
			c.failAt(at, "want one character, found %.40s", text)
		}
	case c.take("true", "True"):
		v.n = 1
	case c.take("false", "False"):
	case c.iota != nil && c.take("iota"):
		v.n = *c.iota
	case text == "utf8" && c.is(at+1, ".") && c.is(at+2, "RuneSelf"):
		v.n, c.i = 128, at+3
	case k == word && (!c.is(at+1, "(", "!") || c.token(at+1).first):
		c.i++
		v = c.constant(at)
		if tighter := []string{"^", "&", "<<", "+", "-", "*", "~"}; v.loose && (c.is(at-1, tighter...) || c.is(at+1, tighter...)) {
			c.failAt(at, "the macro %.40s needs brackets around its value", text)
		}
	default:
		c.unexpected("a number")
	}
	return v
}

var (
	suffixes  = strings.Fields("u l ul lu ll ull llu n u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize")
	separator = strings.NewReplacer("_", "", "'", "")
)

// splitNumber gives both parts in lower case, and the digits without separators.
func splitNumber(text string) (digits, suffix string) {
	digits = strings.ToLower(text)
	if i := strings.IndexAny(digits, "ulin"); i >= 0 && slices.Contains(suffixes, digits[i:]) {
		digits, suffix = digits[:i], digits[i:]
	}
	if strings.ContainsAny(digits, "_'") {
		digits = separator.Replace(digits)
	}
	return digits, suffix
}

func (c *cursor) number(at int, v value) value {
	text := c.spelling(at)
	digits, suffix := splitNumber(text)
	if c.syntax == rust && len(digits) > 1 && isDigit(digits[1]) { // 010 is ten there
		digits = strings.TrimLeft(digits[:len(digits)-1], "0") + digits[len(digits)-1:]
	}
	var err error
	if v.n, err = strconv.ParseUint(digits, 0, 64); err != nil {
		c.failAt(at, "%.40s is not an integer of at most 64 bits", text)
	}
	v.long = v.long || strings.ContainsAny(suffix, "ln") || v.n>>32 != 0
	if c.syntax == java && !v.long { // where 0x80000000 is negative
		return v.within(32)
	}
	return v
}

// piece is one character of a literal.
var piece = regexp.MustCompile(`^(?:\\x([[:xdigit:]]{2})|\\u\{?0{0,4}([0-7]?[[:xdigit:]])\b\}?|\\([0-7]{1,3})|\\([abfnrtv\\'"?])|([ -\[\]-~]))`)

// unquote reads a literal of ASCII and escapes.
func (c *cursor) unquote(at int) (chars []byte) {
	text := strings.TrimLeft(c.spelling(at), "bBuUL8")
	if len(text) < 2 || text[0] != '"' && text[0] != '\'' || text[len(text)-1] != text[0] {
		c.failAt(at, "cannot read the literal %.40s", c.spelling(at))
		return nil
	}
	for text = text[1 : len(text)-1]; text != "" && len(chars) <= maxWords; {
		m := piece.FindStringSubmatch(text[:min(len(text), 12)])
		if m == nil {
			c.failAt(at, "cannot read %.6q in the literal", text)
			return nil
		}
		n, _ := strconv.ParseUint(m[1]+m[2], 16, 8)
		switch {
		case m[3] != "":
			n, _ = strconv.ParseUint(m[3], 8, 8)
		case m[4] != "":
			n = uint64("\a\b\f\n\r\t\v\\'\"?"[strings.Index(`abfnrtv\'"?`, m[4])])
		case m[5] != "":
			n = uint64(m[5][0])
		}
		chars, text = append(chars, byte(n)), text[len(m[0]):]
	}
	return chars
}
