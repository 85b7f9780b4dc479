package lang

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/internal/plain"
)

const codecPath = "github.com/percent/percent/codec"

func (g *goEntry) runtimeSet() {
	g.variable().Op("=").Qual(codecPath, "WordsV1").Call(jen.Id(strings.Join(bitmapWords(g.Members), ", ")))
}

// runtimeEncoding writes the fields that are set, apart from the entry's doc.
func (g *goEntry) runtimeEncoding() {
	var outer, unrolled, reject fields
	t, u := g.tables, g.tables.Unrolled
	unrolled.add("SpaceAsPlus", u.SpaceAsPlus, jen.True())
	unrolled.add("PlusAsSpace", u.PlusAsSpace, jen.True())
	unrolled.add("KeepValid", u.KeepValid, jen.True())
	unrolled.add("Lenient", u.Lenient, jen.True())
	unrolled.add("Preserve", u.Preserve != nil, jen.Op("&").Add(wordArray(g.Preserve)))
	unrolled.add("Cells", true, jen.Op("&").Add(array(len(u.Cells), "uint32", cellRows(u.Cells))))

	outer.add("Bare", true, wordArray(g.Members))
	outer.add("LowerHex", t.LowerHex, jen.True())
	outer.add("UTF8", g.RejectsUTF8, jen.Qual(codecPath, "UTF8Reject"))
	outer.add("UTF8", g.ReplacesUTF8, jen.Qual(codecPath, "UTF8Replace"))
	outer.add("BareRows", true, rowArray(t.BareRows))
	outer.add("PreserveRows", u.Preserve != nil, rowArray(t.PreserveRows))
	if t.Reject != nil {
		reject.add("Escaped", true, wordArray(g.RejectEscaped))
		reject.add("Literal", true, wordArray(g.RejectLiteral))
		reject.add("EscapedRows", true, rowArray(t.Reject.EscapedRows))
		outer.add("Reject", true, jen.Op("&").Qual(codecPath, "RejectV1").Add(lines(reject...)))
	}
	outer.add("Unrolled", true, jen.Qual(codecPath, "UnrolledV1").Add(lines(unrolled...)))

	g.variable().Op("=").Qual(codecPath, "EncodingAtV1").Call(jen.Op("&").Id(g.own("tables")))
	g.declare(jen.Var(), "tables", "").Op("=").Qual(codecPath, "TablesV1").Add(lines(outer...))
}

// fields are the lines of a struct literal. jen.Dict would sort them.
type fields []jen.Code

func (f *fields) add(name string, isSet bool, value jen.Code) {
	if isSet {
		*f = append(*f, jen.Id(name).Op(":").Add(value).Op(","))
	}
}

func wordArray(s codec.Set) jen.Code {
	return jen.Index(jen.Lit(4)).Uint64().Values(jen.Id(strings.Join(bitmapWords(s), ", ")))
}

func rowArray(rows [32]byte) jen.Code { return array(len(rows), "byte", hexRows(rows[:])) }

// cellRows writes eight to a line, and beside them what they spell.
func cellRows(cells *[256]uint32) (rows []string) {
	for row := range slices.Chunk(cells[:], 8) {
		var values, spelled []string
		for _, cell := range row {
			text := string(binary.LittleEndian.AppendUint32(nil, cell)[:cell>>30]) // see codec/v1.go
			if len(text) == 1 {
				text = plain.ByteName(text[0])
			}
			values, spelled = append(values, fmt.Sprintf("0x%08x,", cell)), append(spelled, text)
		}
		rows = append(rows, strings.Join(values, " ")+" // "+strings.Join(spelled, " "))
	}
	return rows
}
