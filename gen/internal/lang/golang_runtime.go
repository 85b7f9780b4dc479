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

func tablesName(e entry) string { return "_" + e.String() + "_tables" }

// runtimeTables writes the fields that are set.
func (g *goFile) runtimeTables(e entry) {
	var outer, unrolled, reject fields
	o := e.source.Options
	preserves := o.Preserve.Len() > 0
	cells := unroll.Cells(byteset.Bitmap(e.Members), o.SpaceAsPlus, o.LowerHex)
	unrolled.add("SpaceAsPlus", o.SpaceAsPlus, jen.True())
	unrolled.add("PlusAsSpace", o.SpaceAsPlus || o.PlusAsSpace, jen.True())
	unrolled.add("KeepValid", o.Percent == codec.PercentKeepValid, jen.True())
	unrolled.add("Lenient", o.Lenient, jen.True())
	unrolled.add("Preserve", preserves, jen.Op("&").Add(wordArray(o.Preserve)))
	unrolled.add("Cells", true, jen.Op("&").Add(array(len(cells), "uint32", cellRows(cells))))

	outer.add("Bare", true, wordArray(e.Members))
	outer.add("LowerHex", o.LowerHex, jen.True())
	outer.add("UTF8", o.UTF8 == codec.UTF8Reject, jen.Qual(codecPath, "UTF8Reject"))
	outer.add("UTF8", o.UTF8 == codec.UTF8Replace, jen.Qual(codecPath, "UTF8Replace"))
	outer.add("BareRows", true, rowArray(e.Members))
	outer.add("PreserveRows", preserves, rowArray(o.Preserve))
	if o.Reject.Len() > 0 {
		reject.add("Escaped", true, wordArray(o.Reject))
		reject.add("Literal", true, wordArray(rejectedLiterals(e.source)))
		reject.add("EscapedRows", true, rowArray(o.Reject))
		outer.add("Reject", true, jen.Op("&").Qual(codecPath, "RejectV1").Add(lines(reject...)))
	}
	outer.add("Unrolled", true, jen.Qual(codecPath, "UnrolledV1").Add(lines(unrolled...)))

	g.add(jen.Var().Id(tablesName(e)).Op("=").Qual(codecPath, "TablesV1").Add(lines(outer...)))
}

// fields are the lines of a struct literal. jen.Dict would sort them.
type fields []jen.Code

func (f *fields) add(name string, isSet bool, value jen.Code) {
	if isSet {
		*f = append(*f, jen.Id(name).Op(":").Add(value).Op(","))
	}
}

func wordArray(s codec.Set) jen.Code { return array(4, "uint64", wordRows(s, "", "//")) }

func rowArray(s codec.Set) jen.Code {
	rows := unroll.Rows(byteset.Bitmap(s))
	return array(len(rows), "byte", hexRows(rows[:], 8))
}

// cellRows writes four cells to a line, with a comment that shows their text.
func cellRows(cells *[256]uint32) (rows []string) {
	for row := range slices.Chunk(cells[:], 4) {
		var values, spelled []string
		for _, cell := range row {
			text := string(binary.LittleEndian.AppendUint32(nil, cell)[:cell>>unroll.CellCountShift])
			if len(text) == 1 {
				text = byteset.Name(text[0])
			}
			values = append(values, fmt.Sprintf("0x%08x,", cell))
			spelled = append(spelled, text)
		}
		rows = append(rows, strings.Join(values, " ")+" // "+strings.Join(spelled, " "))
	}
	return rows
}
