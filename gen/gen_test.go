package gen_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// sourceLanguages returns the languages that are code, and not data.
func sourceLanguages() []string {
	return slices.DeleteFunc(lang.Names(), func(name string) bool { return lang.Named(name).IsData })
}

func entriesOf(tb testing.TB, text string) []*spec.Entry {
	tb.Helper()
	s, err := spec.Read("f.toml", strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return s.Entries
}

func one(e *spec.Entry) []*spec.Entry { return []*spec.Entry{e} }

func try(r gen.Request) (gen.File, error) {
	if r.IsGo() && r.Package == "" {
		r.Package = "p"
	}
	files, err := gen.Generate(r)
	if err != nil {
		return gen.File{}, err
	}
	return files[0], nil
}

func generate(tb testing.TB, r gen.Request) string {
	tb.Helper()
	f, err := try(r)
	if err != nil {
		tb.Fatal(err)
	}
	return string(f.Text)
}

// hostile is text that would be code or a directive if it got out of a comment.
// BOOM compiles in no language.
const hostile = "coding=BOOM a */ BOOM /* b\nBOOM\rBOOM\u2028BOOM\u0085\n//go:generate BOOM\ngo:generate BOOM\ngo:build ignore\n//go:build ignore\n" +
	"+build ignore\n \t+build ignore\nline x.go:1\n/ ```\n! x\n# sourceMappingURL=x\n\u202eevil\u2066\x1b[2J\x00\ufeff\xff\n" +
	"coding: BOOM\ntype: BOOM\nmypy: BOOM\n@ts-expect-error\n\\u000aBOOM \\\\u000aBOOM \\é ''a'' ``b``\nblank \\\u00a0\n" +
	"trigraph ??/\nsplice \\ \n * list\n1. item\n\nHeading\n\n[link]: http://example.com\n" +
	"\"\"\" BOOM\n>>> BOOM\n@deprecated <b>\n~~~\n- a\nb\neslint-disable\nsee percent:audit --rule BOOM\nend\\"

// awkward has entries with odd members and text, and then the standard ones.
func awkward(t *testing.T) []*spec.Entry {
	t.Helper()
	std, err := spec.Standard()
	if err != nil {
		t.Fatal(err)
	}
	entries := entriesOf(t, `
		sets.everyByte.include = ['OCTET']
		sets._odd_Ones.include = ['%x00', '%x5C', '%x75', '%x80', '%xC3', '%xA9', '%xFF']
		encodings.noByte = {reject = ['OCTET'], lenient = true}
		encodings.allBytes = {include = ['OCTET'], percent = 'keep', preserve = ['OCTET']}
		encodings.noDouble = {like = 'URI', except = '2', reject = ['%x25', '%x32']}
		encodings.allRejected = {include = ['OCTET'], percent = 'keep', reject = ['OCTET']}`)
	for _, e := range entries {
		e.Doc, e.Source = hostile, hostile
	}
	return slices.Concat(entries, std.Entries)
}

func TestHeaderAsPeopleSaveIt(t *testing.T) {
	const header = "Copyright\n\nSome rights reserved.\n"
	entries := awkward(t)[:5]
	for _, name := range lang.Names() {
		want := generate(t, gen.Request{Entries: entries, Lang: name, Header: header})
		for _, end := range []string{"\r\n", "\r"} {
			if generate(t, gen.Request{Entries: entries, Lang: name, Header: strings.ReplaceAll(header, "\n", end)}) != want {
				t.Errorf("%s: a header whose lines end in %q gives another file", name, end)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	live := regexp.MustCompile(`go:[bg]|\+build|\\\s*\n|percent:audit`)
	commentStart := regexp.MustCompile(`^(?:///?|#|\*) `)
	for _, name := range lang.Names() {
		r := gen.Request{Entries: awkward(t)[:5], Lang: name, Header: hostile}
		out := generate(t, r)
		if !gen.IsGenerated([]byte(out)) || out != generate(t, r) {
			t.Errorf("%s: unmarked, or not the same twice", name)
		}
		if strings.ContainsAny(out, "\r\x00\x1b\u0085\u2028\u202e\u2066\ufeff\u201c\u201d") {
			t.Errorf("%s: a control character got through, or a quote was curled", name)
		}
		inDocstring := false
		for _, line := range strings.SplitAfter(out, "\n") {
			line = strings.TrimLeft(line, " ")
			code, _, _ := strings.Cut(line, "#")
			quotes := strings.Count(code, `"""`)
			isComment := inDocstring || quotes > 0 || commentStart.MatchString(line)
			inDocstring = inDocstring != (quotes == 1)
			if !lang.Named(name).IsData && (strings.Contains(line, "BOOM") && !isComment || live.MatchString(line)) {
				t.Errorf("%s: %q is live", name, line)
			}
		}
		if formatted, err := format.Source([]byte(out)); name == "go" && (err != nil || !bytes.Equal(formatted, []byte(out))) {
			t.Errorf("not gofmt-clean: %v; it changes %q", err, lost(out, string(formatted)))
		}
	}
}

// U+1FAE9 is new in Unicode 16, and U+40000 is in a plane that has no characters yet.
func TestCommentsDoNotDependOnGosUnicodeTables(t *testing.T) {
	const newer = "\U0001FAE9\U00040000"
	entries := entriesOf(t, "sets.a = {chars = 'x', doc = '"+newer+"'}")
	for _, name := range []string{"go", "rust", "json"} {
		if out := generate(t, gen.Request{Entries: entries, Lang: name, Header: newer}); strings.Count(out, newer) < 2 {
			t.Errorf("%s escapes them:\n%s", name, out)
		}
	}
}

func TestGolden(t *testing.T) {
	entries := entriesOf(t, string(testenv.Read(t, "testdata/golden/spec.toml")))
	for _, name := range append(sourceLanguages(), "json") {
		path, got := filepath.Join("testdata", "golden", name+".golden"), generate(t, gen.Request{Entries: entries, Lang: name})
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got != string(testenv.Read(t, path)) {
			t.Errorf("%s differs: run go test ./gen -run Golden -update, and read the diff", path)
		}
	}
}

func TestAnEncodingIsShort(t *testing.T) {
	entries := entriesOf(t, "encodings.A.like = 'RFC3986'\nencodings.B.like = 'S3Key'")
	for _, name := range sourceLanguages() {
		lines := func(api spec.API, forms spec.Forms, entries []*spec.Entry) int {
			if forms == "text" && lang.Named(name).LacksText {
				forms = "bytes"
			}
			return strings.Count(generate(t, gen.Request{Entries: entries, Lang: name, API: api, Forms: forms}), "\n")
		}
		limits := []int{70, 100, 190, 45}
		switch name {
		case "go":
			limits = []int{80, 100, 170, 14}
		case "java": // in which each statement has its braces
			limits = []int{110, 135, 250, 45}
		}
		whole := lines("all", "", entries[:1])
		for i, n := range []int{lines("encode", "text", entries[:1]), lines("encode", "", entries[:1]), whole, lines("all", "", entries) - whole} {
			if n > limits[i] {
				t.Errorf("%s: %d lines, where the limit is %d", name, n, limits[i])
			}
		}
	}
}

// eachSmallFile calls test with every mix of modes alone, for each API and form.
func eachSmallFile(t *testing.T, test func(r gen.Request, text string)) {
	for _, name := range sourceLanguages() {
		for i, e := range everyMix(t) {
			if i%23 > 0 && (i%5 > 0 || !testenv.Wide()) {
				continue
			}
			for _, api := range spec.APIChoices() {
				for _, forms := range spec.FormsChoices() {
					r := gen.Request{Entries: one(e), Lang: name, API: api, Forms: forms}
					if forms != "text" || !e.CutsCharacters() && !lang.Named(name).LacksText {
						test(r, generate(t, r))
					}
				}
			}
		}
	}
}

func TestNoLineIsOver100Columns(t *testing.T) {
	check := func(r gen.Request, text string) {
		for _, line := range strings.Split(text, "\n") {
			if utf8.RuneCountInString(strings.ReplaceAll(line, "\t", "    ")) > 100 {
				t.Fatalf("%s has\n%s", r.Lang, line)
			}
		}
	}
	for _, name := range sourceLanguages() {
		entries := slices.Concat(awkward(t)[6:], everyTable(t, name), someMixes(t))
		for inOneFile := range slices.Chunk(entries, entriesInAFile(name)) {
			r := gen.Request{Entries: inOneFile, Lang: name}
			check(r, generate(t, r))
		}
	}
	eachSmallFile(t, check)
	for n := 1; n <= 20; n++ { // a line breaks in another place for each length of name
		name := strings.Repeat("a", n)
		entries := entriesOf(t, fmt.Sprintf("encodings.%s.like = 'S3Key'\nencodings.b%[1]s.like = 'Link'\nsets.c%[1]s.chars = 'x'", name))
		for _, language := range sourceLanguages() {
			r := gen.Request{Entries: entries, Lang: language}
			check(r, generate(t, r))
		}
	}
}

func TestOneFormHasNothingElse(t *testing.T) {
	helper := regexp.MustCompile(`(?m)^\s*(?:function|def|(?:const )?fn|func(?: \(.*?\))?|const|(?:private(?: static)?(?: final)?|static inline) \S+) (\w+)`)
	isCalledFromOutside := regexp.MustCompile(`(?i)^(?:mix\d|__|fmt$|Error$|Offset$|(?:Append)?(?:En|De)code$|class$|long|serialVersionUID)`)
	eachSmallFile(t, func(r gen.Request, text string) {
		for _, match := range helper.FindAllStringSubmatch(text, -1) {
			if strings.Count(text, match[1]) < 2 && !isCalledFromOutside.MatchString(match[1]) {
				t.Fatalf("%s, %s, %s: nothing uses %s", r.Lang, r.API, r.Forms, match[1])
			}
		}
		if r.Forms == "all" {
			return
		}
		other := `(?i)mix\d+_?(?:en|de)code_?bytes|Append(?:En|De)code\b`
		if r.Forms == "bytes" && r.Lang != "c" {
			other = `(?i:mix\d+_?(?:en|de)code)\(|\) (?:En|De)code\(`
		} else if r.Lang == "go" {
			other = `\) Append`
		}
		if unwanted := regexp.MustCompile(other + `|(?i:mix\d+_?contains|(?:export|pub) const \w+bitmap)`).FindString(text); unwanted != "" {
			t.Fatalf("%s, %s, %s has %s", r.Lang, r.API, r.Forms, unwanted)
		}
	})
}

// lost returns the lines of before that after does not have in the same order.
func lost(before, after string) (lines []string) {
	rest := strings.SplitAfter(after, "\n")
	for _, line := range strings.SplitAfter(before, "\n") {
		if i := slices.Index(rest, line); i >= 0 {
			rest = rest[i+1:]
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestAnEntryWithNoNewModeChangesNoLine(t *testing.T) {
	entries := entriesOf(t, `
		encodings.a.like = 'Baggage'
		encodings.b.like = 'Form'
		sets.c.chars = 'x'
		encodings.d = {like = 'Form', chars = '~'}
		tables.e = {shape = 'bool', of = ['c']}`)
	for _, name := range sourceLanguages() {
		for _, api := range spec.APIChoices() {
			before := generate(t, gen.Request{Entries: entries[:2], Lang: name, API: api})
			before, _, _ = strings.Cut(before, "module.exports") // CommonJS lists every name there
			if lines := lost(before, generate(t, gen.Request{Entries: entries, Lang: name, API: api})); len(lines) > 0 {
				t.Errorf("%s, --api %s: %q change", name, api, lines)
			}
		}
	}
}

func TestNamesThatCannotBeWritten(t *testing.T) {
	const table = " = {shape = 'bool', of = ['TChar']}"
	for _, tc := range []struct{ lang, entries, want string }{
		{"go", "A strings", `2:6: the name "strings" cannot be written in Go`},
		{"go", "A codec", `2:6: the name "codec" cannot be written in Go`},
		{"go", "A aSet", `2:6: the name "aSet" cannot be written in Go`},
		{"c", "tables.int32_t", `1:8: the name "int32_t" cannot be written in C`},
		{"c", "S3Key s3_key", `2:6: "S3Key" and "s3_key" would both have`},
		{"rust", "URLPath UrlPath", `2:6: "URLPath" and "UrlPath" would both have "URL_PATH_BITMAP" in Rust`},
		{"js", "a_1 a1", `2:6: "a_1" and "a1" would both have "a1Bitmap" in JavaScript`},
		{"java", "a_1 a1", `2:6: "a_1" and "a1" would both have "a1Contains" in Java`},
		{"c", "A _1", `2:6: the name "_1" cannot be written in C`},
		{"rust", "A 'é'", `2:6: the name "é" cannot be written in Rust`},
		{"c", "tables.Class", `1:8: the name "Class" cannot be written in C, where "class" is taken`},
		{"python", "tables.Bytes", `1:8: the name "Bytes" cannot be written in Python`},
		{"python", "tables.Re", `1:8: the name "Re" cannot be written in Python`},
		{"ts", "tables.Fault", `1:8: the name "Fault" cannot be written in TypeScript`},
		{"python", "a tables.aSpan", `2:8: "a" and "aSpan" would both have "a_span" in Python`},
	} {
		text := ""
		for _, name := range strings.Fields(tc.entries) {
			if strings.HasPrefix(name, "tables.") {
				text += name + table + "\n"
			} else {
				text += "sets." + name + ".chars = 'x'\n"
			}
		}
		if _, err := try(gen.Request{Entries: entriesOf(t, text), Lang: tc.lang}); !strings.HasPrefix(fmt.Sprint(err), "f.toml:"+tc.want) {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
	for _, r := range []gen.Request{{Package: "p; BOOM"}, {Lang: "java", Package: "a.int"}, {Lang: "java", Package: "java.x"}, {Path: "my-file.java"}, {Path: "String.java"}} {
		r.Entries = awkward(t)
		if _, err := try(r); !strings.Contains(fmt.Sprint(err), "cannot be the name") {
			t.Errorf("%s %s: got %v", r.Path, r.Package, err)
		}
	}
}

func TestShapesThatCannotBeHeld(t *testing.T) {
	many := ""
	for i := range 40 {
		many += fmt.Sprintf("tables.t%d = {shape = 'bool', of = ['TChar']}\n", i)
	}
	const wide = "tables.t = {shape = 'bits64', of = ['TChar']}"
	for name, text := range map[string]string{"ts": wide, "js": wide, "java": many} {
		if _, err := try(gen.Request{Entries: entriesOf(t, text), Lang: name}); !strings.Contains(fmt.Sprint(err), "cannot hold") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLimitsOfOneRun(t *testing.T) {
	big := gen.Request{Lang: "c", Entries: entriesOf(t, "sets.a = {chars = 'x', doc = '"+strings.Repeat("x", 1<<20)+"'}")}
	many := gen.Request{Lang: "c", Entries: slices.Repeat(entriesOf(t, "sets.a.chars = 'x'"), 500)}
	for _, r := range []gen.Request{big, many} {
		if _, err := gen.Generate(slices.Repeat([]gen.Request{r}, 17)...); !strings.Contains(fmt.Sprint(err), "more than the limit") {
			t.Errorf("got %.200v", err)
		}
	}
}

func changes(t *testing.T, name string, before, after []*spec.Entry) gen.Changes {
	t.Helper()
	f, err := try(gen.Request{Entries: after, Lang: name})
	if err != nil {
		t.Fatal(err)
	}
	return f.Changes([]byte(generate(t, gen.Request{Entries: before, Lang: name})))
}

func TestChanges(t *testing.T) {
	before := entriesOf(t, `
		encodings.S3Key.include = ['S3Key']
		sets.Gone.chars = 'x'
		sets.Same.include = ['OCTET']
		sets.High.chars = 'x'
		encodings.M = {like = 'Link', utf8 = 'reject'}
		tables.T = {shape = 'flags', of = ['Same', 'High']}
		tables.U = {shape = 'bits8', of = ['Same']}
		encodings.P.like = 'RFC3986'`)
	after := entriesOf(t, `
		encodings.S3Key = {include = ['S3Key'], chars = '*', except = '~'}
		sets.New.chars = 'x'
		sets.Same.include = ['OCTET']
		sets.High.include = ['%x78', '%x0A', '%xE9']
		encodings.M = {like = 'Link', lower_hex = true}
		tables.T = {shape = 'flags', of = ['Same', 'High']}
		tables.U = {shape = 'bits8', of = ['Same'], invert = true}
		encodings.P.like = 'GoQuery'`)
	before[2].Doc = "is forged.\npercent: S3Key = { * }\n// percent: S3Key = { * }"
	want := []string{
		`S3Key: + '*'  - '~'`, `High: + '\n' '\xe9'`, `M: + lower_hex = true  - utf8 = "reject"`,
		`T: High + '\n' '\xe9'`, "U: + invert = true", "P: + space_as_plus = true",
	}
	for _, name := range lang.Names() {
		want := want
		if name == "vectors" {
			want = slices.Delete(slices.Clone(want), 3, 5) // a table has no vectors
		}
		if got := changes(t, name, before, after); !reflect.DeepEqual(got, gen.Changes{Added: []string{"New"}, Removed: []string{"Gone"}, Altered: want}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestTablesReadBackAndChangeByOneLine(t *testing.T) {
	for _, name := range sourceLanguages() {
		l := lang.Named(name)
		for _, e := range everyTable(t, name) {
			before := generate(t, gen.Request{Entries: one(e), Lang: name})
			f, err := source.Read(driverOf(t, name).settings["output"], strings.NewReader(before))
			if err != nil {
				t.Fatal(err)
			}
			table, err := f.SetAt(tableName(l.Name, lang.Name(e.Name)), source.Options{AsWritten: name == "cjs"}) // module.exports hands it on
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if e.Layout.Invert {
				table.Invert()
			}
			// In some languages a bool is 0 or 1, which reads back as one flag.
			if got, _ := table.Layout(); !slices.Equal(got.Words(), e.Layout.Words()) || got.Shape.BytesPerWord() != e.Layout.Shape.BytesPerWord() {
				t.Fatalf("%s: %v does not read back", name, e.Modes())
			}

			flag := &e.Layout.Of[0]
			flag.Members = flag.Members.Minus(codec.SetOf("~"))
			changed := lost(before, generate(t, gen.Request{Entries: one(e), Lang: name}))
			changed = slices.DeleteFunc(changed, func(line string) bool { return strings.Contains(line, " PERCENT_") }) // C's guard is a checksum
			if name == "go" {                                                                                           // its comment also shows the members, because go doc hides the record
				changed = slices.DeleteFunc(changed, func(line string) bool { return strings.HasPrefix(line, "// Members of TChar: ") })
			}
			if len(changed) != 2 || !strings.Contains(changed[0], "percent:") {
				t.Errorf("%s: one character in %v changes more than its record and one row: %q", name, e.Modes(), changed)
			}
		}
	}
}

func TestARecordReadsInAnyComment(t *testing.T) {
	before, after := entriesOf(t, "sets.a.chars = 'x'"), entriesOf(t, "sets.a.chars = 'y'")
	f, err := try(gen.Request{Entries: after, Lang: "c"})
	for _, start := range []string{"--", ";;", "%", "'"} {
		earlier := []byte(strings.ReplaceAll(generate(t, gen.Request{Entries: before, Lang: "c", Header: "Notice"}), "//", start))
		if got := f.Changes(earlier).Altered; err != nil || !gen.IsGenerated(earlier) || !slices.Equal(got, []string{"a: + 'y'  - 'x'"}) {
			t.Errorf("with %s: got %q, %v", start, got, err)
		}
	}
	for _, e := range slices.Concat(awkward(t), everyMix(t)) {
		r := lang.Recorded([]byte(generate(t, gen.Request{Entries: one(e), Lang: "json"})))[e.Name]
		if r.Members != e.Members || fmt.Sprint(r.Modes) != fmt.Sprint(e.Modes()) {
			t.Errorf("%s reads back as %q %v", e.Name, r.Members, r.Modes)
		}
	}
}

func TestAReleasedFileIsStillOurs(t *testing.T) {
	for _, path := range []string{"../codec/v1_released_test.go", "../spec/testdata/released-ba7840e.json"} {
		if !gen.IsGenerated(testenv.Read(t, path)) {
			t.Errorf("gen would refuse to overwrite %s", path)
		}
	}
}

func TestAListedFileNamesItsSpecAndItself(t *testing.T) {
	entries := entriesOf(t, "sets.a.chars = 'x'")
	for _, name := range lang.Names() {
		text := func(origin gen.Origin) string {
			return generate(t, gen.Request{Entries: entries, Lang: name, Origin: origin})
		}
		if got := text(gen.OriginOf(filepath.Join("api", "sdk.toml"), "./go//e.go")); !strings.Contains(got, "Code generated by percent from sdk.toml as go/e.go. DO NOT EDIT.") {
			t.Errorf("%s: got %.200s", name, got)
		}
		for _, origin := range []gen.Origin{"", "sdk.toml", gen.OriginOf("a\nBOOM \"go:build\" é😀\U000e0001.toml", "percent-audit/+build/@ts-ignore as x")} {
			if got := text(origin); !gen.IsGenerated([]byte(got)) || gen.ReadOrigin([]byte(got)) != origin || strings.Contains(got, "\nBOOM") {
				t.Errorf("%s: %q reads back as %q from %.200s", name, origin, gen.ReadOrigin([]byte(got)), got)
			}
		}
	}
}

func TestGoDocShowsCharactersAndModes(t *testing.T) {
	entries := entriesOf(t, `
		sets.Marks = {chars = '-[]', include = ['DIGIT', 'SP'], doc = 'holds marks.'}
		encodings.Key = {include = ['ALPHA'], chars = '/', space_as_plus = true, reject = ['%x00'], utf8 = 'reject'}
		encodings.Nothing = {}
		tables.Flags = {shape = 'flags', of = ['BIT', '', 'Marks']}`)
	for _, onRuntime := range []bool{false, true} {
		file, err := parser.ParseFile(token.NewFileSet(), "", generate(t, gen.Request{Entries: entries, Runtime: onRuntime}), parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		shown := ""
		for _, comment := range file.Comments {
			shown += strings.Join(strings.Fields(comment.Text()), " ") + "\n" // Text drops the directives, as go doc does
		}
		for _, want := range []string{
			"Marks holds marks. Members: 0-9 -[] SP\n", "Left bare: none\n", "Members of BIT: 0-1 Members of Marks: 0-9 -[] SP\n",
			`Left bare: A-Z a-z / with space_as_plus = true and reject = NUL and utf8 = "reject"`,
		} {
			if !strings.Contains(shown, want) {
				t.Errorf("no %q in\n%s", want, shown)
			}
		}
	}
}

func TestIsGenerated(t *testing.T) {
	for _, text := range []string{
		"package p\n\n// " + lang.Marker + "\n",
		"[sets.A]\ndoc = \"\"\"\n// " + lang.Marker + "\n\"\"\"",
		"# " + lang.Marker + "\n[sets.A]\n",
		"// Code generated by stringer. DO NOT EDIT.\n",
	} {
		if gen.IsGenerated([]byte(text)) {
			t.Errorf("took %q for output", text)
		}
	}
}

func TestJSON(t *testing.T) {
	var doc struct {
		Generated, Header string
		Entries           []struct {
			Name, Doc       string
			Members, Bitmap []int
			Modes, Table    json.RawMessage
		}
	}
	entries := entriesOf(t, `
		encodings.A = {include = ['ALPHA'], lower_hex = true, space_as_plus = true, reject = ['%x00'], utf8 = 'replace'}
		encodings.B = {include = ['Unreserved'], lenient = true, percent = 'keep-valid', preserve = ['%x7E']}
		tables.C = {shape = 'bits64', of = ['DIGIT'], size = 128}`)
	entries = append(entries, awkward(t)...)
	testenv.JSON(t, []byte(generate(t, gen.Request{Entries: entries, Lang: "json", Header: "© \u202e"})), &doc)
	if doc.Generated != lang.Marker || doc.Header != "© \u202e" || len(doc.Entries) != len(entries) {
		t.Fatalf("got %q, %q and %d entries", doc.Generated, doc.Header, len(doc.Entries))
	}
	for i, e := range entries {
		got := doc.Entries[i]
		for b := range 256 {
			if want := e.Members.Contains(byte(b)); slices.Contains(got.Members, b) != want || got.Bitmap[b/8]>>(b%8)&1 == 1 != want {
				t.Fatalf("%s is wrong about %#x", e.Name, b)
			}
		}
		if got.Name != e.Name || got.Doc != strings.ToValidUTF8(e.Doc, "\ufffd") {
			t.Errorf("got %+v", got)
		}
	}
	for i, want := range []string{
		`{"space_as_plus":true,"plus_as_space":true,"lower_hex":true,"percent":"escape","lenient":false,"preserve":[],"reject":[0],"utf8":"replace"}`,
		`{"space_as_plus":false,"plus_as_space":false,"lower_hex":false,"percent":"keep-valid","lenient":true,"preserve":[126],"reject":[],"utf8":"any"}`,
		fmt.Sprintf(`{"shape":"bits64","of":["DIGIT"],"invert":false,"size":128,"words":["%d","0"]}`, uint64(0x3ff<<'0')),
	} {
		if got := strings.Join(strings.Fields(string(doc.Entries[i].Modes)+string(doc.Entries[i].Table)), ""); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestVectors(t *testing.T) {
	out := generate(t, gen.Request{Entries: entriesOf(t, "encodings.A.like = 'Form'"), Lang: "vectors"})
	_, text, _ := strings.Cut(out, `"encode_text"`)
	for within, want := range map[string][]string{
		out:  {`{"input": "20", "output": "2b"}`, `{"input": "254646", "output": "ff"}`, `{"input": "", "output": ""}`},
		text: {`{"input": "254646", "fault": 0, "cause": "invalid UTF-8"}`, `{"input": "c3a9f09f9880eda0807a", "fault": 6, "cause": "invalid UTF-8"}`},
	} {
		for _, line := range want {
			if !json.Valid([]byte(out)) || !strings.Contains(within, line) {
				t.Errorf("no %s", line)
			}
		}
	}
}

// BenchmarkGenerate shows that the cost is linear in the number of entries.
func BenchmarkGenerate(b *testing.B) {
	for _, n := range []int{25, 1000} {
		var entries []*spec.Entry
		for i := range n {
			entries = append(entries, &spec.Entry{Name: fmt.Sprint("E", i), Kind: spec.Encoding, Members: codec.SetOf(fmt.Sprint(i))})
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for range b.N {
				generate(b, gen.Request{Entries: entries})
			}
		})
	}
}

// tableName returns how a language spells the name of a table.
func tableName(language string, name lang.Name) string {
	switch language {
	case "go":
		return name.String()
	case "c", "python":
		return name.Snake()
	case "js", "cjs", "ts":
		return name.Camel()
	}
	return name.Upper()
}
