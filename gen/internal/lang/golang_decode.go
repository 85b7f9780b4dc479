package lang

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
)

func (g *goEntry) decode() {
	absent := func(c rune) *jen.Statement {
		return jen.Qual("strings", "IndexByte").Call(jen.Id("s"), jen.LitRune(c)).Op("<").Lit(0)
	}
	plain := absent('%').
		Add(when(g.PlusAsSpace, jen.Op("&&").Add(absent('+')))).
		Add(when(g.RejectsUTF8 || g.ReplacesUTF8, jen.Op("&&").Add(utf8Call("ValidString", "s"))))
	var quick jen.Code = jen.Return(jen.Id("s"), jen.Nil())
	if g.RejectLiteral.Len() > 0 {
		quick = eachByte().Block(
			jen.If(jen.Id("c := s[i]"), jen.Id(likeC.test("c", g.RejectLiteral, 0))).Block(jen.Return(jen.Lit(""), g.fault(codec.ErrRejected, "i"))),
		).Line().Add(quick)
	}
	g.method("e $encoding", "Decode(s string) (string, error)", "returns s decoded."+g.aboutErrors()).Block(
		jen.If(plain).Block(quick),
		jen.Id("dst := make([]byte, 0, 128)").Comment("on the stack"),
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
	fail := func(cause error, offset string) jen.Code { return jen.Return(jen.Id("dst"), g.fault(cause, offset)) }
	rejected := func(variable string, s codec.Set) jen.Code {
		return when(s.Len() > 0, jen.If(jen.Id(likeC.test(variable, s, 0))).Block(fail(codec.ErrRejected, "i")))
	}
	const value = "$digits[src[i+1]]<<4 | $digits[src[i+2]]&15"
	step := jen.If(g.code(isEscape))
	if g.Preserve.Len() == 0 {
		step.Block(g.code("c = "+value), rejected("c", g.RejectEscaped), jen.Id("i += 2"))
	} else {
		step.Block(g.code("v := "+value), jen.If(jen.Id("preserved := "+likeC.test("v", g.Preserve, 0)), jen.Id("!preserved")).
			Block(rejected("v", g.RejectEscaped), jen.Id("c, i = v, i+2")).
			Else().Block(jen.Id("out = append(out, c, src[i+1])"), jen.Id("c, i = src[i+2], i+2")))
	}
	step.Add(when(!g.Lenient, jen.Else().If(jen.Id("c == '%'")).Block(fail(codec.ErrMalformed, "i")))).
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
		when(g.RejectsUTF8, jen.If(jen.Id("start < len(out)")).Block(fail(codec.ErrInvalidUTF8, "lead"))),
		when(g.ReplacesUTF8, jen.If(jen.Id("text := out[len(dst):]"), jen.Op("!").Add(utf8Call("Valid", "text"))).Block(
			jen.Id("out = e.repair(dst[:len(dst):len(dst)], text)").Comment("it may outgrow src"),
		)),
		jen.Return(jen.Id("out"), jen.Nil()),
	)
}

func (g *goEntry) fault(cause error, offset string) jen.Code {
	return g.code(fmt.Sprintf("&$error{%q, %s}", cause, offset))
}

func (g *goEntry) errorType() {
	g.declare(jen.Type(), "error", "").Struct(jen.Id("cause").String(), jen.Id("offset").Int())
	g.file.Line().Func().Params(g.code("e *$error")).Id("Error").Params().String().Block(
		jen.Return(jen.Id("e.cause").Op("+").Lit(" at offset ").Op("+").Qual("strconv", "Itoa").Call(jen.Id("e.offset"))),
	)
	g.method("e *$error", "Offset() int64", "returns the position of the first fault, in bytes from 0.").Id("{").Return(jen.Id("int64(e.offset)")).Id("}")
}
