package lang

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
)

// Stand-alone Go keeps to Go 1.13. Jennifer gives it its structure and imports;
// a plain expression reads better as text.

// code is Go source in which $ starts the names that own gives.
func (g *goEntry) code(text string) *jen.Statement {
	return jen.Id(strings.ReplaceAll(text, "$", g.own("")))
}

// when is code that only some modes need.
func when(needed bool, code jen.Code) jen.Code {
	if needed {
		return code
	}
	return jen.Null()
}

// method starts a method of the entry's type, under a comment about it.
func (g *goEntry) method(receiver, signature, comment string) *jen.Statement {
	name, _, _ := strings.Cut(signature, "(")
	return g.file.Line().Comment("// " + name + " " + comment).Line().Func().Params(g.code(receiver)).Id(signature)
}

func (g *goEntry) begin(kind string) {
	g.variable().Id(g.own(kind))
	g.declare(jen.Type(), kind, "").Struct()
}

// members writes a table of ones and zeros, which can be summed.
func (g *goEntry) members(what, comment string) {
	table := g.entry
	table.Layout = spec.Layout{Shape: spec.Bool, Size: 256, Of: []spec.Flag{{Name: what, Members: g.Members}}}
	if g.IsASCII() {
		table.Layout.Size = 128
	}
	g.declare(jen.Var(), what, comment).Op("=").Add(array(256, "uint8", table.Rows("//", "0", "1", "")))
}

func (g *goEntry) set() {
	g.begin("set")
	g.members("members", "has 1 for each member.")
	g.method("$set", "Contains(b byte) bool", "reports whether b is a member.").Id("{").Return(g.code("$members[b] != 0")).Id("}")
	g.method("$set", "Span(s string) int", "returns the length of the longest prefix of members.").Block(
		jen.For(jen.Id("i := 0"), jen.Id("i < len(s)"), jen.Id("i++")).Block(jen.If(g.code("$members[s[i]] == 0")).Block(jen.Return(jen.Id("i")))),
		jen.Return(jen.Id("len(s)")),
	)
	g.method("$set", "Index(s string) int", "returns the offset of the first member, or -1.").Block(
		jen.For(jen.Id("i := 0"), jen.Id("i < len(s)"), jen.Id("i++")).Block(jen.If(g.code("$members[s[i]] != 0")).Block(jen.Return(jen.Id("i")))),
		jen.Return(jen.Lit(-1)),
	)
	g.method("set $set", "ContainsAll(s string) bool", "reports whether every byte is a member.").Id("{").Return(jen.Id("set.Span(s) == len(s)")).Id("}")
}

func (g *goEntry) encoding() {
	g.begin("encoding")
	if g.Encode {
		g.members("bare", "has 1 for each byte that is left bare.")
		g.encode()
		g.appendEncode()
	}
	if g.Decode {
		g.decode()
		g.appendDecode()
	}
	if g.ReplacesUTF8 {
		g.repair()
	}
	if g.Decode || g.KeepValid {
		g.declare(jen.Var(), "digits", "has a hex digit's value plus 0x10.").Op("=").Add(array(256, "uint8", []string{
			"'0': 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17, 0x18, 0x19,",
			"'A': 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f, 'a': 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f,",
		}))
	}
	if g.Decode && g.CanFail() {
		g.errorType()
	}
}

func (g *goEntry) encode() {
	g.method("e $encoding", "Encode(s string) string", "returns s encoded. It allocates only if some byte is not bare.").Block(
		g.code("t, bare, rest := &$bare, 0, s"),
		jen.For(jen.Empty(), jen.Id("len(rest) >= 8"), jen.Id("rest = rest[8:]")).Block(
			jen.Id("bare += int(t[rest[0]] + t[rest[1]] + t[rest[2]] + t[rest[3]] + t[rest[4]] + t[rest[5]] + t[rest[6]] + t[rest[7]])"),
		),
		jen.For(jen.Id("i := 0"), jen.Id("i < len(rest)"), jen.Id("i++")).Block(jen.Id("bare += int(t[rest[i]])")),
		jen.If(jen.Id("bare == len(s)").Add(when(g.ReplacesUTF8 && !g.IsASCII(), jen.Op("&&").Add(utf8Call("ValidString", "s"))))).Block(jen.Return(jen.Id("s"))),
		jen.Id("dst := make([]byte, 0, 128)"),
		jen.If(jen.Id("size := 3*len(s) - 2*bare + 2"), jen.Id("size > cap(dst)")).Block(jen.Id("dst = make([]byte, 0, size)")),
		jen.Return(jen.Id("string(e.AppendEncode(dst, []byte(s)))")),
	)
}

func (g *goEntry) appendEncode() {
	receiver, loop := "$encoding", "_, c := range src"
	if g.ReplacesUTF8 {
		receiver = "e $encoding"
	}
	if g.KeepValid {
		loop = "i, c := range src"
	}
	g.method(receiver, "AppendEncode(dst, src []byte) []byte", "appends src, encoded, to dst. It may write on dst's spare capacity.").Block(
		jen.Const().Id("digits").Op("=").Lit(g.Digits()),
		when(g.ReplacesUTF8, jen.Id("src = e.repair(src)")),
		jen.For(jen.Id(loop)).Block(
			g.code("bare := $bare[c]"),
			when(g.KeepValid, jen.If(g.code(isEscape)).Block(jen.Id("bare = 1"))),
			when(g.SpaceAsPlus, jen.If(jen.Id("c == ' '")).Block(jen.Id("c, bare = '+', 1"))),
			jen.Comment("Writing the digits even of a bare byte is quicker than a branch."),
			jen.Id("dst = append(dst, '%'+bare*(c-'%'), digits[c>>4], digits[c&15])"),
			jen.Id("dst = dst[:len(dst)-2*int(bare)]"),
		),
		jen.Return(jen.Id("dst")),
	)
}

const isEscape = "c == '%' && i+2 < len(src) && $digits[src[i+1]]&$digits[src[i+2]] != 0"

func (g *goEntry) decode() {
	absent := func(c rune) *jen.Statement {
		return jen.Qual("strings", "IndexByte").Call(jen.Id("s"), jen.LitRune(c)).Op("<").Lit(0)
	}
	plain := absent('%').
		Add(when(g.PlusAsSpace, jen.Op("&&").Add(absent('+')))).
		Add(when(g.RejectsUTF8 || g.ReplacesUTF8, jen.Op("&&").Add(utf8Call("ValidString", "s"))))
	var quick jen.Code = jen.Return(jen.Id("s"), jen.Nil())
	if g.RejectLiteral.Len() > 0 {
		quick = jen.For(jen.Id("i := 0"), jen.Id("i < len(s)"), jen.Id("i++")).Block(
			jen.If(jen.Id("c := s[i]"), jen.Id(likeC.test("c", g.RejectLiteral, 0))).Block(jen.Return(jen.Lit(""), g.fault("rejected byte", "i"))),
		).Line().Add(quick)
	}
	g.method("e $encoding", "Decode(s string) (string, error)", "returns s decoded."+g.aboutErrors()).Block(
		jen.If(plain).Block(quick),
		jen.Id("dst := make([]byte, 0, 128)"),
		jen.If(jen.Id("len(s) > cap(dst)")).Block(jen.Id("dst = make([]byte, 0, len(s))")),
		jen.Id("dst, err := e.AppendDecode(dst, []byte(s))"),
		jen.Return(jen.Id("string(dst)"), jen.Err()),
	)
}

func (g *goEntry) aboutErrors() string {
	if g.CanFail() {
		return " An error has the method Offset() int64."
	}
	return " It never fails."
}

func (g *goEntry) appendDecode() {
	receiver := "$encoding"
	if g.ReplacesUTF8 {
		receiver = "e $encoding"
	}
	fail := func(cause, offset string) jen.Code { return jen.Return(jen.Id("dst"), g.fault(cause, offset)) }
	rejected := func(variable string, s codec.Set) jen.Code {
		return when(s.Len() > 0, jen.If(jen.Id(likeC.test(variable, s, 0))).Block(fail("rejected byte", "i")))
	}
	const value = "$digits[src[i+1]]<<4 | $digits[src[i+2]]&15"
	step := jen.If(g.code(isEscape))
	if g.Preserve.Len() == 0 {
		step.Block(g.code("c = "+value), rejected("c", g.RejectEscaped), jen.Id("i += 2"))
	} else {
		step.Block(jen.If(g.code("v := "+value), jen.Op("!").Parens(jen.Id(likeC.test("v", g.Preserve, 0)))).
			Block(rejected("v", g.RejectEscaped), jen.Id("c, i = v, i+2")).
			Add(when(g.RejectLiteral.Contains('%'), jen.Else().Block(fail("rejected byte", "i")))))
	}
	step.Add(when(!g.Lenient, jen.Else().If(jen.Id("c == '%'")).Block(fail("malformed percent escape", "i")))).
		Add(when(g.RejectLiteral.Len() > 0, jen.Else().Add(rejected("c", g.RejectLiteral)))).
		Add(when(g.PlusAsSpace, jen.Else().If(jen.Id("c == '+'")).Block(jen.Id("c = ' '"))))

	g.method(receiver, "AppendDecode(dst, src []byte) ([]byte, error)",
		"appends src, decoded, to dst. AppendDecode(b[:0], b) decodes in place.").Block(
		jen.Id("out := dst"),
		when(g.RejectsUTF8, jen.Id("start, lead := len(out), 0").Comment("where the last character starts in out, and in src")),
		jen.For(jen.Id("i := 0"), jen.Id("i < len(src)"), jen.Id("i++")).Block(
			jen.Id("c := src[i]"),
			step,
			jen.Id("out = append(out, c)"),
			when(g.RejectsUTF8, jen.If(jen.Id("char := out[start:]"), jen.Id("char[0] <").Qual("unicode/utf8", "RuneSelf").Op("||").Add(utf8Call("Valid", "char"))).
				Block(jen.Id("start, lead = len(out), i+1")).
				Else().If(utf8Call("FullRune", "char")).Block(jen.Break())),
		),
		when(g.RejectsUTF8, jen.If(jen.Id("start < len(out)")).Block(fail("invalid UTF-8", "lead"))),
		when(g.ReplacesUTF8, jen.If(jen.Id("text := out[len(dst):]"), jen.Op("!").Add(utf8Call("Valid", "text"))).Block(
			jen.Id("out = append(dst[:len(dst):len(dst)], e.repair(text)...)").Comment("it may outgrow src"),
		)),
		jen.Return(jen.Id("out"), jen.Nil()),
	)
}

func (g *goEntry) repair() {
	g.method("$encoding", "repair(src []byte) (out []byte)", "gives U+FFFD for each maximal ill-formed subpart.").Block(
		jen.If(utf8Call("Valid", "src")).Block(jen.Return(jen.Id("src"))),
		jen.For(jen.Id("len(src) > 0")).Block(
			jen.Id("r, n :=").Add(utf8Call("DecodeRune", "src")),
			jen.For(jen.Id("n < len(src) && !").Add(utf8Call("FullRune", "src[:n+1]"))).Block(jen.Id("n++")),
			jen.Id("out, src = append(out, string(r)...), src[n:]"),
		),
		jen.Return(jen.Id("out")),
	)
}

func utf8Call(function, argument string) *jen.Statement {
	return jen.Qual("unicode/utf8", function).Call(jen.Id(argument))
}

func (g *goEntry) fault(cause, offset string) jen.Code {
	return g.code(fmt.Sprintf("&$error{%q, %s}", cause, offset))
}

func (g *goEntry) errorType() {
	g.declare(jen.Type(), "error", "").Struct(jen.Id("cause").String(), jen.Id("offset").Int())
	g.file.Line().Func().Params(g.code("e *$error")).Id("Error").Params().String().Block(
		jen.Return(jen.Id("e.cause").Op("+").Lit(" at offset ").Op("+").Qual("strconv", "Itoa").Call(jen.Id("e.offset"))),
	)
	g.method("e *$error", "Offset() int64", "returns the position of the first fault, in bytes from 0.").Id("{").Return(jen.Id("int64(e.offset)")).Id("}")
}
