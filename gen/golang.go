package gen

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"go/token"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/portable"
	"github.com/percent/percent/spec"
)

const codecPath = "github.com/percent/percent/codec"

// A goStyle is a way to write Go: on package codec, or alone.
type goStyle interface {
	set(members codec.Set) jen.Code
	encoding(e *spec.Entry, t codec.TablesV1) jen.Code
	// support returns the declarations that the values so far depend on.
	support() jen.Code
}

func goFile(entries []*spec.Entry, opts Options) ([]byte, error) {
	if !token.IsIdentifier(opts.Package) || opts.Package == "_" {
		return nil, fmt.Errorf("%q cannot be the name of a Go package", opts.Package)
	}
	alone, err := newStandalone(entries[0].Name)
	if err != nil {
		return nil, err
	}
	// Both styles refuse the same names, so that one flag moves between them.
	var errs []error
	for _, e := range entries {
		if e.Name == "codec" || alone.takes(e.Name) {
			errs = append(errs, e.Pos.Errorf("the name %q is taken: generated Go imports or declares it", e.Name))
		}
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	var style goStyle = alone
	if opts.Runtime {
		style = onRuntime{}
	}

	f := jen.NewFile(opts.Package)
	f.ImportName(codecPath, "codec")
	f.HeaderComment(strings.Join(fileComment(opts.Header), "\n"))
	for _, e := range entries {
		f.Comment(strings.Join(entryComment(e), "\n"))
		declaration := f.Var().Id(e.Name).Op("=")
		if e.Kind == spec.Set {
			declaration.Add(style.set(e.Members)).Line()
			continue
		}
		tables, err := codec.BuildV1(e.Members, e.Options)
		if err != nil {
			return nil, e.Pos.Errorf("%w", err)
		}
		declaration.Add(style.encoding(e, tables)).Line()
	}
	f.Add(style.support())
	var out bytes.Buffer
	if err := f.Render(&out); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

type onRuntime struct{}

func (onRuntime) set(members codec.Set) jen.Code {
	return jen.Qual(codecPath, "SetV1").Call(wordArray(members))
}

func (onRuntime) encoding(e *spec.Entry, t codec.TablesV1) jen.Code {
	fields := []jen.Code{field("Bare", wordArray(e.Members))}
	if t.LowerHex {
		fields = append(fields, field("LowerHex", jen.True()))
	}
	fields = append(fields, field("BareRows", rows(t.BareRows)))
	if t.Unrolled.Preserve != nil {
		fields = append(fields, field("PreserveRows", rows(t.PreserveRows)))
	}
	sameName := func(name string) string { return name }
	fields = append(fields, field("Unrolled", jen.Qual(codecPath, "UnrolledV1").Add(unrolled(e, t.Unrolled, sameName))))
	return jen.Qual(codecPath, "EncodingV1").Call(jen.Qual(codecPath, "TablesV1").Add(lines(fields...)))
}

func (onRuntime) support() jen.Code { return jen.Null() }

// unrolled is the body of a portable.Encoding, with only the fields that are set.
func unrolled(e *spec.Entry, u codec.UnrolledV1, rename func(string) string) jen.Code {
	var fields []jen.Code
	add := func(name string, set bool, value jen.Code) {
		if set {
			fields = append(fields, field(rename(name), value))
		}
	}
	add("SpaceAsPlus", u.SpaceAsPlus, jen.True())
	add("PlusAsSpace", u.PlusAsSpace, jen.True())
	add("KeepValid", u.KeepValid, jen.True())
	add("Lenient", u.Lenient, jen.True())
	add("Preserve", u.Preserve != nil, jen.Op("&").Add(wordArray(e.Options.Preserve)))
	add("Cells", true, cells(u.Cells))
	return lines(fields...)
}

// field is a line of a struct literal. jen.Dict would sort them.
func field(name string, value jen.Code) jen.Code { return jen.Id(name).Op(":").Add(value).Op(",") }

// lines is a literal's braces around lines that bring their own commas.
func lines(items ...jen.Code) jen.Code {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Multi: true}, items...)
}

// Numbers go through Id, since Lit would neither pad them nor drop their type.

func words(s codec.Set) jen.Code {
	return jen.ValuesFunc(func(g *jen.Group) {
		for bits := bitmap(s); len(bits) > 0; bits = bits[8:] {
			g.Id(fmt.Sprintf("0x%016x", binary.LittleEndian.Uint64(bits)))
		}
	})
}

func wordArray(s codec.Set) jen.Code { return jen.Index(jen.Lit(4)).Uint64().Add(words(s)) }

func rows(r [32]byte) jen.Code {
	return jen.Index(jen.Lit(len(r))).Byte().Add(lines(jen.Id(hexList(r[:16])), jen.Id(hexList(r[16:]))))
}

// cells writes eight to a line, and beside them what they spell.
func cells(table *[256]uint32) jen.Code {
	var items []jen.Code
	for row := range len(table) / 8 {
		var values, spelled []string
		for _, cell := range table[8*row:][:8] {
			text := binary.LittleEndian.AppendUint32(nil, cell)[:cell>>portable.CellCountShift]
			if text[0] <= ' ' || text[0] > '~' {
				text = fmt.Appendf(nil, `\x%02x`, text[0])
			}
			values = append(values, fmt.Sprintf("0x%08x,", cell))
			spelled = append(spelled, string(text))
		}
		items = append(items, jen.Id(strings.Join(values, " ")).Comment("// "+strings.Join(spelled, " ")))
	}
	return jen.Op("&").Index(jen.Lit(len(table))).Uint32().Add(lines(items...))
}
