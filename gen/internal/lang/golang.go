package lang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"go/token"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
)

func init() {
	register(&Language{Name: "go", Extensions: []string{".go"}, HasPackage: true, HasRuntime: true, TableName: Name.String, Write: writeGo})
}

// gofmt makes a curly quote of two straight ones in a doc comment.
var goComments = newCommenter("//", "'(')", "`(`)")

// A goEntry writes one entry. All that it declares starts with its name, so
// that other entries change none of it, and files can share a package.
type goEntry struct {
	entry
	file  *jen.Group
	names []string // that it declares
}

func writeGo(f File) ([]byte, error) {
	if !token.IsIdentifier(f.Package) || f.Package == "_" {
		return nil, fmt.Errorf("%q cannot be the name of a Go package", f.Package)
	}
	file := jen.NewFile(f.Package)
	file.ImportName(codecPath, "codec")
	file.HeaderComment(goComments.file(f.Header))
	// Both styles refuse the same names, so that one flag moves between them.
	names := newScope("Go", []string{"codec", "strconv", "strings"})
	for _, e := range f.Entries {
		if e.Options.UTF8 != codec.UTF8Any {
			names.taken = append(names.taken, "utf8")
			break
		}
	}
	var body []byte
	var sets, encodings []*goEntry // on the runtime
	for _, e := range f.Entries {
		g := &goEntry{entry: newEntry(e, f, goComments), file: jen.NewFile(f.Package).Group, names: []string{e.Name}}
		switch {
		case e.Kind == spec.Table:
			g.table()
		case e.Kind == spec.Set && f.Runtime:
			sets = append(sets, g)
			names.declare(e, g.names)
			continue
		case e.Kind == spec.Set:
			g.set()
		case f.Runtime:
			encodings = append(encodings, g)
			g.runtimeTables()
		default:
			g.encoding()
		}
		names.declare(e, g.names)
		code, err := g.render(file)
		if err != nil {
			return nil, err
		}
		body = append(append(body, '\n'), code...)
	}
	for _, group := range [][]*goEntry{sets, encodings} {
		if group != nil {
			file.Add(runtimeGroup(group)).Line()
		}
	}
	var head bytes.Buffer
	err := cmp.Or(names.err(), file.Render(&head))
	return append(head.Bytes(), body...), err
}

// render formats the entry alone, which bounds the memory, and adds its imports to file.
func (g *goEntry) render(file *jen.File) ([]byte, error) {
	const clause = "package p\n\n"
	code := bytes.NewBufferString(clause)
	if err := g.file.RenderWithFile(code, file); err != nil {
		return nil, err
	}
	// A doc comment with lists and headings takes gofmt more rounds to settle.
	text, err := format.Source(code.Bytes())
	if err == nil {
		text, err = format.Source(text)
	}
	return bytes.TrimPrefix(text, []byte(clause)), err
}

// own returns the name of something that only this entry uses.
func (g *goEntry) own(what string) string { return "_" + g.String() + "_" + what }

// declare starts the declaration of such a thing, under a comment about it.
func (g *goEntry) declare(keyword *jen.Statement, what, comment string) *jen.Statement {
	g.names = append(g.names, g.own(what))
	if g.file.Line(); comment != "" {
		g.file.Comment("// " + g.own(what) + " " + comment)
	}
	return g.file.Add(keyword).Id(g.own(what))
}

// variable starts the declaration of the entry itself.
func (g *goEntry) variable() *jen.Statement {
	return g.file.Line().Comment(g.Comment).Line().Var().Id(g.String())
}

func (g *goEntry) table() {
	var constants []jen.Code
	for _, f := range g.Flags() {
		name := g.String() + capitalised(f.String())
		g.names, constants = append(g.names, name), append(constants, jen.Id(name).Op("=").Id(f.Mask))
	}
	if constants != nil {
		g.file.Line().Commentf("The flags of %s.", g.Name).Line().Const().Defs(constants...)
	}
	if g.IsBool() {
		g.variable().Op("=").Add(array(g.Layout.Size, "bool", keyedRows(g.Layout)))
	} else {
		g.variable().Op("=").Add(array(len(g.Layout.Words()), fmt.Sprint("uint", g.Layout.WordBits()), g.Rows("//", "", "", "")))
	}
}

// keyedRows lists the true entries of each eight. With comments beside rows of
// true and false, gofmt would move them all when the longest row changed.
func keyedRows(l spec.Layout) (rows []string) {
	for i, r := range rowsOf(l, 8) {
		var keys []string
		for j, word := range r.Words {
			if word != 0 {
				keys = append(keys, charLiteral(byte(8*i+j))+": true,")
			}
		}
		if keys != nil {
			rows = append(rows, strings.Join(keys, " "))
		}
	}
	return rows
}

// array is a literal of lines that bring their own commas. Numbers go through
// Id, since Lit would neither pad them nor drop their type.
func array(length int, element string, rows []string) *jen.Statement {
	return jen.Index(jen.Lit(length)).Id(element).Add(lines(jen.Id(strings.Join(rows, "\n"))))
}

func lines(items ...jen.Code) jen.Code {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Multi: true}, items...)
}
