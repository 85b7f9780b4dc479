package lang

import (
	"strings"

	"github.com/dave/jennifer/jen"
)

func (g *goEntry) encode() {
	// These modes look past one byte, so their input cannot be cut just anywhere.
	rest := []jen.Code{
		jen.Id("buf := make([]byte, 0, 64)").Comment("both are on the stack"),
		jen.If(jen.Id("3*len(s) >= cap(buf)")).Block(jen.Id("buf = make([]byte, 0, 768)")),
		jen.Return(jen.Id("string(e.AppendEncode(buf, []byte(s)))")),
	}
	if !g.KeepValid && !g.ReplacesUTF8 {
		rest = []jen.Code{
			jen.Id("const piece = 80"),
			jen.Id("var buf [3*piece + 1]byte"),
			jen.If(jen.Id("len(s) <= piece")).Block(jen.Return(jen.Id("string(e.AppendEncode(buf[:0], []byte(s)))"))),
			jen.Id("size := 0"),
			eachByte().Block(jen.Id("size += int(t[s[i]] >> 30)")),
			jen.Var().Id("out").Qual("strings", "Builder"),
			jen.Id("out.Grow(size)"),
			jen.For(jen.Empty(), jen.Id("len(s) > piece"), jen.Id("s = s[piece:]")).Block(jen.Id("out.Write(e.AppendEncode(buf[:0], []byte(s[:piece])))")),
			jen.Id("out.Write(e.AppendEncode(buf[:0], []byte(s)))"),
			jen.Return(jen.Id("out.String()")),
		}
	}
	anyOf := func(places ...string) string { return "(t[r[" + strings.Join(places, "]]|t[r[") + "]])&changed == 0" }
	unchanged := jen.Id("n == 0 || n <= 8 && " + anyOf("0", "n/8", "2*n/8", "3*n/8", "4*n/8", "5*n/8", "6*n/8", "n-1")).
		Add(when(g.ReplacesUTF8 && !g.IsASCII(), jen.Op("&&").Add(utf8Call("ValidString", "s"))))
	g.method("e $encoding", "Encode(s string) string", "returns s encoded, or s itself if all its bytes are bare.").Block(
		jen.Id("const changed = 1 << 24"),
		g.code("t, r := &$cells, s"),
		jen.For(jen.Id("len(r) > 8 && "+anyOf("0", "1", "2", "3", "4", "5", "6", "7"))).Block(jen.Id("r = r[8:]")),
		jen.Comment("These places cover up to eight bytes, with no loop to mispredict."),
		jen.If(jen.Id("n := uint(len(r))"), unchanged).Block(jen.Return(jen.Id("s"))),
		jen.Custom(jen.Options{Separator: "\n"}, rest...),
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
	g.method(receiver, "AppendEncode(dst, src []byte) []byte", "appends src, encoded, to dst. It works in 3*len(src)+1 spare bytes.").Block(
		when(g.ReplacesUTF8, jen.If(jen.Op("!").Add(utf8Call("Valid", "src"))).Block(jen.Id("src = e.repair(nil, src)"))),
		jen.Id("n := len(dst)"),
		jen.If(jen.Id("room := 3*len(src) + 1"), jen.Id("cap(dst)-n < room")).Block(jen.Id("dst = append(dst, make([]byte, room)...)")),
		jen.For(jen.Id(loop)).Block(
			g.code("cell, out := $cells[c], dst[n:n+4:n+4]"),
			when(g.KeepValid, jen.If(g.code(isEscape)).Block(jen.Id("cell = 1<<30 | '%'"))),
			jen.Id("out[0], out[1], out[2], out[3] = byte(cell), byte(cell>>8), byte(cell>>16), byte(cell>>24)"),
			jen.Id("n += int(cell >> 30)"),
		),
		jen.Return(jen.Id("dst[:n]")),
	)
}
