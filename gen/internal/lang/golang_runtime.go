package lang

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/unroll"
)

const codecPath = "github.com/percent/percent/codec"

// runtimeGroup declares the sets, or the encodings, in one group, so that a
// package's documentation lists them together.
func runtimeGroup(entries []*goEntry) jen.Code {
	var specs []jen.Code
	for i, g := range entries {
		value := jen.Qual(codecPath, "WordsV1").Call(jen.Id(strings.Join(bitmapWords(g.Members), ", ")))
		if g.Encode {
			value = jen.Qual(codecPath, "EncodingAtV1").Call(jen.Op("&").Id(g.own("tables")))
		}
		if i > 0 {
			specs = append(specs, jen.Empty())
		}
		specs = append(specs, jen.Comment(g.Comment), jen.Id(g.String()).Op("=").Add(value))
	}
	return jen.Var().Defs(specs...)
}

// runtimeTables writes the fields that are set.
func (g *goEntry) runtimeTables() {
	var outer, unrolled, reject fields
	preserves := g.Preserve.Len() > 0
	unrolled.add("SpaceAsPlus", g.SpaceAsPlus, jen.True())
	unrolled.add("PlusAsSpace", g.PlusAsSpace, jen.True())
	unrolled.add("KeepValid", g.KeepValid, jen.True())
	unrolled.add("Lenient", g.Lenient, jen.True())
	unrolled.add("Preserve", preserves, jen.Op("&").Add(wordArray(g.Preserve)))
	unrolled.add("Cells", true, jen.Op("&").Add(array(256, "uint32", cellRows(g.cells()))))

	outer.add("Bare", true, wordArray(g.Members))
	outer.add("LowerHex", g.LowerHex, jen.True())
	outer.add("UTF8", g.RejectsUTF8, jen.Qual(codecPath, "UTF8Reject"))
	outer.add("UTF8", g.ReplacesUTF8, jen.Qual(codecPath, "UTF8Replace"))
	outer.add("BareRows", true, rowArray(g.Members))
	outer.add("PreserveRows", preserves, rowArray(g.Preserve))
	if g.RejectEscaped.Len() > 0 {
		reject.add("Escaped", true, wordArray(g.RejectEscaped))
		reject.add("Literal", true, wordArray(g.RejectLiteral))
		reject.add("EscapedRows", true, rowArray(g.RejectEscaped))
		outer.add("Reject", true, jen.Op("&").Qual(codecPath, "RejectV1").Add(lines(reject...)))
	}
	outer.add("Unrolled", true, jen.Qual(codecPath, "UnrolledV1").Add(lines(unrolled...)))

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

func rowArray(s codec.Set) jen.Code {
	rows := unroll.Rows(byteset.Bitmap(s))
	return array(len(rows), "byte", hexRows(rows[:]))
}

// cellRows writes eight to a line, and beside them what they spell.
func cellRows(cells *[256]uint32) (rows []string) {
	for row := range slices.Chunk(cells[:], 8) {
		var values, spelled []string
		for _, cell := range row {
			text := string(binary.LittleEndian.AppendUint32(nil, cell)[:cell>>unroll.CellCountShift])
			if len(text) == 1 {
				text = byteset.Name(text[0])
			}
			values, spelled = append(values, fmt.Sprintf("0x%08x,", cell)), append(spelled, text)
		}
		rows = append(rows, strings.Join(values, " ")+" // "+strings.Join(spelled, " "))
	}
	return rows
}
