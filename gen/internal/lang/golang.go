package lang

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"go/format"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/spec"
)

// Jennifer writes the file, its imports and its entries. The template has the
// types and methods that stand-alone entries share, which keep to Go 1.11.
//
//go:embed golang.tmpl
var goSource string

func init() {
	register(&Language{
		Name: "go", Extensions: ".go", HasPackage: true,
		HasRuntime: true, Write: writeGo,
		HowToHide: "give the entries names in lower case, as with --only key=Key",
	})
}

// gofmt turns two straight quotes in a doc comment into a curly one.
var goComments = func() commenter {
	c := newCommenter("//", "'(')", "`(`)")
	c.recordMark, c.startsWithName, c.showsMembers = goRecordMark, true, true
	return c
}()

// A goFile is a Go file that is being written.
type goFile struct {
	*renderer
	file   *jen.File
	prefix string // of the names that entries share
	body   []byte
}

func writeGo(f File) ([]byte, error) {
	if !token.IsIdentifier(f.Package) || f.Package == "_" {
		return nil, fmt.Errorf("%q cannot be the name of a Go package", f.Package)
	}
	g := &goFile{file: jen.NewFile(f.Package), prefix: goPrefix(f)}
	var err error
	g.renderer, err = dialect{
		source:       goSource,
		comments:     goComments,
		funcs:        template.FuncMap{"shared": g.shared, "qual": g.qualified, "size": goSize},
		flag:         func(m Name) string { return "e." + m.String() },
		conditionals: conditionals{not: "!%s", block: "if %s {\n%s\n}"},
	}.newRenderer(f)
	if err != nil {
		return nil, err
	}
	g.file.ImportName(codecPath, "codec")
	g.file.HeaderComment(g.frame.Comment)

	names := newScope("Go", g.takenNames())
	var withTables []entry // on the runtime, whose tables come last
	for _, source := range f.Entries {
		e := newEntry(source, g.frame, goComments)
		g.declared = []string{source.Name}
		switch {
		case source.Kind == spec.Table:
			g.table(e)
		case source.Kind == spec.Set && f.Runtime:
			g.add(variable(e).Qual(codecPath, "WordsV1").Call(jen.Id(wordList(e.Members, ""))))
		case source.Kind == spec.Set:
			g.set(e)
		case f.Runtime:
			g.add(variable(e).Qual(codecPath, "EncodingAtV1").Call(jen.Op("&").Id(g.declare(tablesName(e)))))
			withTables = append(withTables, e)
		default:
			g.encoding(e)
		}
		names.declare(source, g.declared)
	}
	for _, e := range withTables {
		g.runtimeTables(e)
	}
	for _, helper := range g.inOrder(g.used) {
		g.add(jen.Id(helper))
	}
	var head bytes.Buffer
	err = cmp.Or(g.err, names.err(), g.file.Render(&head))
	return append(head.Bytes(), g.body...), err
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// goPrefix returns the prefix of a file's helpers, such as "escape" for escape_gen.go, so that several
// files can share a package.
func goPrefix(f File) string {
	stem := cmp.Or(strings.TrimSuffix(strings.TrimSuffix(f.Name, ".go"), "_gen"), f.Entries[0].Name)
	prefix := Name(notInName.ReplaceAllString(stem, "_")).Camel()
	if prefix == "" || unicode.IsDigit(rune(prefix[0])) {
		return "percent" + prefix
	}
	return prefix
}

// takenNames returns the names that an entry may not have. They are the same in both styles, so that
// changing the style never causes a clash.
func (g *goFile) takenNames() []string {
	taken := []string{"codec", "strconv", "strings"}
	if slices.ContainsFunc(g.frame.Entries, func(e *spec.Entry) bool { return e.Options.UTF8 != codec.UTF8Any }) {
		taken = append(taken, "utf8")
	}
	for _, helper := range g.Templates() {
		if helper.Name() != "" {
			taken = append(taken, g.prefix+helper.Name())
		}
	}
	return taken
}

// shared puts a helper in the file, and returns its name there.
func (g *goFile) shared(helper string) string { return g.prefix + g.use(helper) }

// qualified makes jennifer import a package, and returns the code for a name in that package.
func (g *goFile) qualified(path, name string) (string, error) {
	if slices.ContainsFunc(g.frame.Entries, func(e *spec.Entry) bool { return e.Name == path }) {
		g.file.ImportAlias(path, "std"+path) // the spec format lets an entry be named bytes
	}
	var b strings.Builder
	err := jen.Qual(path, name).RenderWithFile(&b, g.file)
	return b.String(), err
}

// goSize returns the code for the length of what the byte c becomes, which is at index i of src.
func goSize(f *frame, src string) string {
	return pick(f.KeepsEscapes.Any, "e.sizeOf(c, "+src+"[i+1:])", "e.sizes[c]")
}

// add formats declarations on their own, which bounds the memory, and adds their imports to the file.
func (g *goFile) add(code *jen.Statement) {
	const clause = "package p\n\n"
	text := bytes.NewBufferString(clause)
	err := code.RenderWithFile(text, g.file)
	formatted := append(text.Bytes(), '\n')
	// A doc comment with lists and headings takes gofmt two rounds to settle.
	for round := 0; round < 2 && err == nil; round++ {
		formatted, err = format.Source(formatted)
	}
	g.err = cmp.Or(g.err, err)
	g.body = append(append(g.body, '\n'), bytes.TrimPrefix(formatted, []byte(clause))...)
}

func variable(e entry) *jen.Statement {
	return jen.Comment(e.Comment()).Line().Var().Id(e.String()).Op("=")
}

func (g *goFile) set(e entry) {
	g.add(variable(e).Id(g.shared("SetOf")).Call(wordArray(e.Members)))
}

func (g *goFile) encoding(e entry) {
	var switches []string
	var fields []jen.Code
	for _, m := range e.ModesOn() {
		if m.IsBytes {
			fields = append(fields, jen.Id(m.String()).Op(":").Add(modeWords(m.Bytes)).Op(","))
		} else {
			switches = append(switches, m.String()+": true,")
		}
	}
	if switches != nil {
		rows := wrap(switches, maxColumns-len(oneIndent))
		fields = slices.Insert(fields, 0, jen.Code(jen.Id(strings.Join(rows, "\n"))))
	}
	if !e.Encode {
		g.add(variable(e).Op("&").Id(g.shared("Encoding")).Add(lines(fields...)))
		return
	}
	g.add(variable(e).Id(g.shared("Encoding")).Add(lines(fields...)).Dot("withBare").Call(wordArray(e.Members)))
}

// modeWords writes the set of a mode. A set in ASCII has at most two words, so it takes one line.
func modeWords(s codec.Set) jen.Code {
	if !byteset.IsASCII(s) {
		return wordArray(s)
	}
	return jen.Index(jen.Lit(4)).Uint64().Values(jen.Id(wordList(s, "")))
}

func (g *goFile) table(e entry) {
	var constants []jen.Code
	for _, f := range e.flags(func(table, set Name) string { return table.String() + capitalised(set.String()) }) {
		constants = append(constants, jen.Id(g.declare(f.Name)).Id(e.Layout.Type).Op("=").Id(f.Mask))
	}
	if constants != nil {
		g.add(jen.Commentf("The flags of %s.", e.Name).Line().Const().Defs(constants...))
	}
	switch {
	case e.Class() != "":
		g.add(jen.Comment(e.Comment()).Line().Const().Id(e.String()).Op("=").Id(e.Class()))
	case e.IsBool():
		g.add(variable(e).Add(array(e.Layout.Size, e.Type("bool"), keyedRows(e.Layout))))
	default:
		word := e.Type(fmt.Sprint("uint", e.Layout.WordBits()))
		g.add(variable(e).Add(array(len(e.Layout.Words()), word, e.Rows("//", "", "", ""))))
	}
}

// keyedRows lists only the true entries, with a row for every eight bytes. With comments beside rows of
// true and false, gofmt would move all the comments when the longest row changed.
func keyedRows(l layout.Layout) (rows []string) {
	const inRow = 8
	for i, r := range rowsOf(l, inRow) {
		var keys []string
		for j, word := range r.Words {
			if word != 0 {
				keys = append(keys, goByte(byte(inRow*i+j))+": true,")
			}
		}
		if keys != nil {
			rows = append(rows, strings.Join(keys, " "))
		}
	}
	return rows
}

func goByte(b byte) string {
	if b < ' ' || b > '~' {
		return fmt.Sprintf("0x%02x", b)
	}
	return fmt.Sprintf("%q", b)
}

// array returns a literal of lines that already end in commas. Numbers go through Id, because Lit would
// neither pad them nor drop their type.
func array(length int, element string, rows []string) *jen.Statement {
	return jen.Index(jen.Lit(length)).Id(element).Add(lines(jen.Id(strings.Join(rows, "\n"))))
}

func lines(items ...jen.Code) jen.Code {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Multi: true}, items...)
}
