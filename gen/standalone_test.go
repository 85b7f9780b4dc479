package gen_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
)

// Each entry gets a file of its own, which shows that files can share a package.
func TestStandaloneIsLintClean(t *testing.T) {
	testenv.OnlyIfWide(t)
	files := map[string]string{"go.mod": "module m\n\ngo 1.11\n"}
	for i, e := range everyMix(t) {
		if i%11 != 0 {
			continue
		}
		for j, api := range spec.APIChoices() {
			e.Name = fmt.Sprintf("E%dx%d", i, j) // exported, and so in use
			// Without the marker, for linters go easy on generated files.
			files[e.Name+".go"] = strings.Replace(generate(t, gen.Request{Entries: one(e), API: api, Package: "m"}), lang.Marker, "", 1)
		}
	}
	dir := testenv.Dir(t, files)
	testenv.Run(t, dir, "golangci-lint", "run", "--no-config", "--allow-parallel-runners", "--fix")
	for name, text := range files {
		if fixed := string(testenv.Read(t, filepath.Join(dir, name))); fixed != text {
			t.Errorf("the fixer changes %q in %s", lost(text, fixed), name)
		}
	}
}

func TestStandaloneHoldsOnlyWhatItNeeds(t *testing.T) {
	for _, tc := range []struct{ text, api, absent string }{
		{"sets.a.chars = 'x'", "", "import Encode Decode"},
		{"encodings.a.chars = 'x'", "", "unsafe percent/ Contains utf8 rejected '+'"},
		{"encodings.a.chars = 'x'", "encode", "Decode Digits error"},
		{"encodings.a.chars = 'x'", "decode", "Encode cells"},
	} {
		out := generate(t, gen.Request{Entries: entriesOf(t, tc.text), API: spec.API(tc.api)})
		file, err := parser.ParseFile(token.NewFileSet(), "", out, 0)
		if err != nil {
			t.Fatal(err)
		}
		code := ""
		for _, line := range strings.SplitAfter(out, "\n") {
			line, _, _ = strings.Cut(line, "//")
			code += line
		}
		for _, word := range strings.Fields(tc.absent) {
			if strings.Contains(code, word) {
				t.Errorf("%+v brings %s", tc, word)
			}
		}
		ast.FileExports(file)
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); !ok || f.Recv == nil {
				t.Errorf("%s exports something at offset %d", tc.text, decl.Pos())
			}
		}
	}
}

func TestRootPackageIsStaticData(t *testing.T) {
	symbols := symbolsOf(t, withCodec(t, map[string]string{"main.go": `package main

import "github.com/percent/percent"

func main() { println(percent.URI.Encode(" "), percent.TChar.Contains('a')) }
`}))
	const module = " github.com/percent/percent"
	if !strings.Contains(symbols, module+".URI\n") {
		t.Fatal("the table in use is not among the symbols")
	}
	inUse := regexp.MustCompile(`\.(URI|_URI_tables|TChar)\n`)
	for _, line := range strings.SplitAfter(symbols, "\n") {
		ours := strings.Contains(line, module)
		switch {
		case strings.HasSuffix(line, module+"/codec.init\n"): // it picks the kernels
		case ours && strings.Contains(line, " T ") && strings.Contains(line, ".init"):
			t.Errorf("runs at init: %s", line)
		case strings.Contains(line, module+".") && !strings.Contains(line, module+"..") && !inUse.MatchString(line):
			t.Errorf("kept, though unused: %s", line)
		case strings.Contains(line, "github.com/") && !strings.Contains(line, module[1:]), strings.Contains(line, "x/text"):
			t.Errorf("links more than the codec: %s", line)
		}
	}
}

// withCodec makes a module that can import this one.
func withCodec(t *testing.T, files map[string]string) string {
	t.Helper()
	root := testenv.Root(t)
	_, requirements, _ := strings.Cut(string(testenv.Read(t, filepath.Join(root, "go.mod"))), "\n")
	files["go.mod"] = fmt.Sprintf("module m\n%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, "github.com/percent/percent", root)
	files["go.sum"] = string(testenv.Read(t, filepath.Join(root, "go.sum")))
	return testenv.Dir(t, files)
}

func TestImportingTheRootPackageBringsOnlyXSys(t *testing.T) {
	const module = "github.com/percent/percent"
	dir := withCodec(t, map[string]string{"main.go": "package main\n\nimport _ \"" + module + "\"\n\nfunc main() {}\n"})
	tidy := testenv.Command(t, dir, "go", "mod", "tidy")
	tidy.Env = append(os.Environ(), "GOPROXY=off") // it needs no more than this module has
	testenv.Output(t, tidy)
	goMod := string(testenv.Read(t, filepath.Join(dir, "go.mod")))
	for _, line := range strings.Split(strings.TrimSpace(string(testenv.Read(t, filepath.Join(dir, "go.sum")))), "\n") {
		if !strings.HasPrefix(line, "golang.org/x/sys v0.30.0") {
			t.Errorf("go.sum has %s", line)
		}
	}
	if !strings.Contains(goMod, "\ngo 1.23.0\n") || strings.Count(goMod, " v") != 2 {
		t.Errorf("go.mod is\n%s", goMod)
	}
}

func symbolsOf(t *testing.T, dir string) string {
	t.Helper()
	program := filepath.Join(dir, "program.exe")
	testenv.Run(t, dir, "go", "build", "-o", program, ".")
	defer os.Remove(program)
	return testenv.Run(t, dir, "go", "tool", "nm", program)
}

// An encoding has other code in a file of its own than in one that it shares, and other code in each form.
func TestStandaloneAllocatesOnceOrNotAtAllUnderEveryMode(t *testing.T) {
	standard := entriesOf(t, "encodings.link.like = 'Link'\nencodings.form.like = 'Form'")
	files, list := map[string]string{"go.mod": "module m\n\ngo 1.11\n"}, ""
	add := func(forms spec.Forms, entries ...*spec.Entry) {
		var renamed []*spec.Entry
		for _, e := range entries {
			copied := *e
			copied.Name = fmt.Sprintf("%sIn%d", e.Name, len(files))
			renamed = append(renamed, &copied)
			list += fmt.Sprintf("{%q, %[1]s, %q},\n", copied.Name, e.Members.Intersect(byteset.Alphanumeric).String()[:1])
		}
		files[renamed[0].Name+".go"] = generate(t, gen.Request{Entries: renamed, Forms: forms})
	}
	add("all", everyMix(t)...)
	for i, e := range append(someMixes(t), standard...) {
		add([]spec.Forms{"all", "text"}[i%2], e)
	}
	files["p_test.go"] = strings.Replace(string(testenv.Read(t, "testdata/allocations.go.txt")), "ENCODINGS", list, 1)
	testenv.Run(t, testenv.Dir(t, files), "go", "test", "-vet=off")
}

func TestTheManualsRecipesAllocateNothingExtra(t *testing.T) {
	page := string(testenv.Read(t, filepath.Join(testenv.Root(t), "docs", "embedding.md")))
	_, page, _ = strings.Cut(page, "### Without an extra allocation")
	blocks := regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(page, 3)
	const test = `
var sink []byte

func Test(t *testing.T) {
	clean, dirty := []byte(strings.Repeat("/a%20b", 50)), []byte(strings.Repeat("/é", 20))
	text := string(dirty)
	var b strings.Builder
	b.Grow(1 << 16)
	got := [...]float64{
		testing.AllocsPerRun(10, func() { sink = escapeLink(clean) }),
		testing.AllocsPerRun(10, func() { sink = escapeLink(dirty) }),
		testing.AllocsPerRun(10, func() { writeLink(&b, text) }),
	}
	want := strings.Repeat("/%C3%A9", 20)
	if got != [...]float64{0, 1, 0} || string(sink) != want || !strings.HasSuffix(b.String(), want) {
		t.Errorf("%v allocations, and the result %s", got, sink)
	}
}`
	for _, onRuntime := range []bool{false, true} {
		recipes := blocks[1][1] + blocks[2][1]
		if onRuntime {
			recipes = strings.Replace(recipes, "AppendEncode(buf[:0], []byte(s))", "AppendEncodeString(buf[:0], s)", 1)
		}
		dir := withCodec(t, map[string]string{
			"escape.go": generate(t, gen.Request{Entries: entriesOf(t, blocks[0][1]), Runtime: onRuntime}),
			"p_test.go": "package p\nimport (\"strings\"; \"testing\")\n" + recipes + test,
		})
		testenv.Run(t, dir, "go", "test")
	}
}
