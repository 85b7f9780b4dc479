package gen_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
)

// everyMode has an encoding for each way to combine the modes.
func everyMode() (text string, names []string) {
	for mode := range 3 << 5 {
		name := fmt.Sprint("e", mode)
		percent := []string{"escape", "keep-valid", "keep"}[mode>>5]
		text += fmt.Sprintf("[encodings.%s]\ninclude = ['S3Key', '%%xF0-FF', %q]\npercent = %q\n", name, map[bool]string{true: "%x25", false: "%x2F"}[percent == "keep"], percent)
		for bit, line := range []string{"space_as_plus = true", "plus_as_space = true", "lower_hex = true", "lenient = true", "preserve = ['%x2F', '%x25']"} {
			if mode>>bit&1 != 0 {
				text += line + "\n"
			}
		}
		names = append(names, name)
	}
	return text, names
}

// transcript prints a digest of what each encoding does to many inputs.
const transcript = `package main

import (
	"crypto/sha256"
	"fmt"
	"math/rand"
)

type encoding interface {
	Encode(string) string
	Decode(string) (string, error)
	AppendEncode(dst, src []byte) []byte
	AppendDecode(dst, src []byte) ([]byte, error)
}

// Many packages older than Go 1.21 have these.
func min(a, b int) int { return -max(-a, -b) }
func max(a, b int) int { return map[bool]int{true: a, false: b}[a > b] }

func main() {
	pieces := []string{"a", "some-clean-text", " ", "+", "/", "\xe9", "\xff", "%%2f", "%%25", "%%E4%%B8%%AD", "%%E4%%B8%%AD", "%%41", "%%", "%%4"}
	for _, e := range []encoding{%s} {
		digest, rng := sha256.New(), rand.New(rand.NewSource(1))
		for i := 0; i < 300; i++ {
			s, kinds := "", 1+rng.Intn(len(pieces))
			for n := rng.Intn(i + 1); n > 0; n-- {
				s += pieces[rng.Intn(kinds)]
			}
			text, err := e.Decode(s)
			b := []byte(s)
			b, errInPlace := e.AppendDecode(b[:0], b)
			fmt.Fprintln(digest, e.Encode(s), e.AppendEncode([]byte("x"), []byte(s)), text, err, b, errInPlace)
			if err != nil {
				fmt.Fprintln(digest, err.(interface{ Offset() int64 }).Offset())
			}
		}
		fmt.Printf("%%x\n", digest.Sum(nil))
	}
	fmt.Println(TChar.Contains('!'), TChar.Contains('@'), everyByte.Contains(0xff))
}
`

// Each way to prune gets a file of its own, so this also shows that they all
// compile, and share a package.
func TestStandaloneEqualsRuntime(t *testing.T) {
	text, names := everyMode()
	entries, main := entriesOf(t, text), fmt.Sprintf(transcript, strings.Join(names, ", "))
	opts := gen.Options{Lang: gen.Go, Package: "main", Header: hostile}
	files := map[string]string{"go.mod": "module m\n\ngo 1.21\n", "main.go": main, "awkward.go": generate(t, awkward(t), opts)}
	var rest []*spec.Entry
	for i, e := range entries {
		if o := e.Options; o.LowerHex || o.Percent == codec.PercentKeep || o.SpaceAsPlus && o.PlusAsSpace {
			rest = append(rest, e)
		} else {
			files[e.Name+".go"] = generate(t, entries[i:i+1], opts)
		}
	}
	files["rest.go"] = generate(t, rest, opts)
	alone := testenv.Dir(t, files)
	testenv.Run(t, alone, "go", "vet", ".")
	if symbols := symbolsOf(t, alone); strings.Contains(symbols, " T main.init") || strings.Contains(symbols, "main.Link") {
		t.Error("the tables run code at init, or an unused one is kept")
	}

	opts.Runtime = true
	onRuntime := withCodec(t, map[string]string{"main.go": main, "tables.go": generate(t, append(awkward(t), entries...), opts)})
	if got, want := testenv.Run(t, alone, "go", "run", "."), testenv.Run(t, onRuntime, "go", "run", "."); got != want || !strings.HasSuffix(got, "true false true\n") {
		t.Errorf("alone:\n%s\non the runtime:\n%s", got, want)
	}
}

func TestStandalonePassesStaticcheck(t *testing.T) {
	text, _ := everyMode()
	entries := entriesOf(t, text)
	files := map[string]string{"go.mod": "module m\n\ngo 1.21\n"}
	for _, i := range []int{0, 1, 8, 16, 32, 63} {
		entries[i].Name = fmt.Sprint("E", i) // exported, and so in use
		// Without the marker, for linters go easy on generated files.
		files[fmt.Sprint(i, ".go")] = strings.Replace(generate(t, entries[i:i+1], gen.Options{Lang: gen.Go, Package: "m"}), gen.Marker, "", 1)
	}
	testenv.Run(t, testenv.Dir(t, files), "golangci-lint", "run", "--no-config", "--allow-parallel-runners", "--enable-only", "staticcheck,unused")
}

func TestStandaloneHoldsOnlyWhatItNeeds(t *testing.T) {
	for text, absent := range map[string]string{
		"sets.a.chars = 'x'":      "import Encode Decode",
		"encodings.a.chars = 'x'": "unsafe percent/ Contains unplus preserve keepValid startsEscape",
	} {
		out := generate(t, entriesOf(t, text), gen.Options{Lang: gen.Go, Package: "p"})
		file, err := parser.ParseFile(token.NewFileSet(), "", out, 0)
		if err != nil {
			t.Fatal(err)
		}
		code := ""
		for _, line := range strings.SplitAfter(out, "\n") {
			line, _, _ = strings.Cut(line, "//")
			code += line
		}
		for _, word := range strings.Fields(absent) {
			if strings.Contains(code, word) {
				t.Errorf("%s brings %s", text, word)
			}
		}
		ast.FileExports(file)
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); !ok || f.Recv == nil {
				t.Errorf("%s exports something at offset %d", text, decl.Pos())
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
	for _, line := range strings.SplitAfter(symbols, "\n") {
		ours := strings.Contains(line, module)
		switch {
		case ours && strings.Contains(line, " T ") && strings.Contains(line, ".init"):
			t.Errorf("runs at init: %s", line)
		case strings.Contains(line, module+".") && !strings.Contains(line, module+"..") && !strings.HasSuffix(line, ".URI\n") && !strings.HasSuffix(line, ".TChar\n"):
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

func symbolsOf(t *testing.T, dir string) string {
	t.Helper()
	program := filepath.Join(dir, "program.exe")
	testenv.Run(t, dir, "go", "build", "-o", program, ".")
	defer os.Remove(program)
	return testenv.Run(t, dir, "go", "tool", "nm", program)
}
