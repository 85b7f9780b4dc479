package lang

import (
	"strings"

	"github.com/dave/jennifer/jen"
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

func eachByte() *jen.Statement { return jen.For(jen.Id("i := 0"), jen.Id("i < len(s)"), jen.Id("i++")) }

// method starts a method of the entry's type, under a comment about it.
func (g *goEntry) method(receiver, signature, comment string) *jen.Statement {
	name, _, _ := strings.Cut(signature, "(")
	return g.file.Line().Comment("// " + name + " " + comment).Line().Func().Params(g.code(receiver)).Id(signature)
}

func (g *goEntry) begin(kind string) {
	g.variable().Id(g.own(kind))
	g.declare(jen.Type(), kind, "").Struct()
}

func (g *goEntry) set() {
	g.begin("set")
	members := g.bools()
	g.declare(jen.Var(), "members", "").Op("=").Add(array(members.Size, "bool", keyedRows(members)))
	g.method("$set", "Contains(b byte) bool", "reports whether b is a member.").Id("{").Return(g.code("$members[b]")).Id("}")
	g.method("$set", "Span(s string) (n int)", "returns the length of the longest prefix of members.").Block(
		jen.For(g.code("n < len(s) && $members[s[n]]")).Block(jen.Id("n++")),
		jen.Return(jen.Id("n")),
	)
	g.method("$set", "Index(s string) int", "returns the offset of the first member, or -1.").Block(
		eachByte().Block(jen.If(g.code("$members[s[i]]")).Block(jen.Return(jen.Id("i")))),
		jen.Return(jen.Lit(-1)),
	)
	g.method("set $set", "ContainsAll(s string) bool", "reports whether every byte is a member.").Id("{").Return(jen.Id("set.Span(s) == len(s)")).Id("}")
}

func (g *goEntry) encoding() {
	g.begin("encoding")
	if g.Encode {
		g.declare(jen.Var(), "cells", "has what each byte becomes, from the low end. Bit 24 marks a change; bits 30-31 count.").
			Op("=").Add(array(256, "uint32", cellRows(g.cells())))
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

const isEscape = "c == '%' && i+2 < len(src) && $digits[src[i+1]]&$digits[src[i+2]] != 0"

func (g *goEntry) repair() {
	g.method("$encoding", "repair(dst, src []byte) []byte", "appends src, with U+FFFD for each maximal ill-formed subpart.").Block(
		jen.Id("dst = append(dst, make([]byte, 2*len(src))...)[:len(dst)]"),
		jen.For(jen.Id("len(src) > 0")).Block(
			jen.Id("r, n :=").Add(utf8Call("DecodeRune", "src")),
			jen.For(jen.Id("n < len(src) && !").Add(utf8Call("FullRune", "src[:n+1]"))).Block(jen.Id("n++")),
			jen.Id("dst, src = append(dst, string(r)...), src[n:]"),
		),
		jen.Return(jen.Id("dst")),
	)
}

func utf8Call(function, argument string) *jen.Statement {
	return jen.Qual("unicode/utf8", function).Call(jen.Id(argument))
}
