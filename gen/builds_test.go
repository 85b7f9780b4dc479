package gen_test

import (
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

// project makes a folder with one generated file and some others.
func project(t *testing.T, path, specText string, others map[string]string) string {
	t.Helper()
	others[path] = generate(t, gen.Request{Entries: entriesOf(t, specText), Path: path})
	return testenv.Dir(t, others)
}

const (
	keyEntry   = "encodings.Key.like = 'S3Key'\n"
	tableEntry = "tables.isBare = {shape = 'bool', of = ['TChar']}\n"
)

func TestCHeadersThatDifferDoNotHideEachOther(t *testing.T) {
	header := func(text string) string { return generate(t, gen.Request{Entries: entriesOf(t, text), Lang: "c"}) }
	for other, compiles := range map[string]bool{
		keyEntry + tableEntry + "encodings.More.like = 'Baggage'": true,
		keyEntry + "encodings.Key.lower_hex = true":               false,
		keyEntry + "encodings.Key.chars = '*'":                    false,
		strings.Replace(tableEntry, "TChar", "PChar", 1):          false,
	} {
		dir := testenv.Dir(t, map[string]string{"a.h": header(keyEntry + tableEntry), "b.h": header(other), "main.c": "#include \"a.h\"\n#include \"b.h\"\n"})
		if out, err := testenv.Command(t, dir, "cc", "-fsyntax-only", "main.c").CombinedOutput(); (err == nil) != compiles {
			t.Errorf("beside %q: %v\n%s", other, err, out)
		}
	}
}

func TestCSourceLinks(t *testing.T) {
	const program = `#include <stddef.h>
size_t key_encode(char *dst, size_t cap, const char *src, size_t len);
extern const unsigned char is_bare[256];
int main(void) { return key_encode(NULL, 0, "a b", 3) != 5 || !is_bare['a']; }
`
	for extension, compiler := range map[string]string{".c": "cc", ".cpp": "c++"} {
		dir := project(t, "codec"+extension, keyEntry+tableEntry, map[string]string{"main" + extension: program})
		testenv.Run(t, dir, compiler, "-Wall", "-Werror", "-o", "main", "main"+extension, "codec"+extension)
		testenv.Run(t, dir, "sh", "-c", "./main")
	}
}

func TestJavaScriptsEdges(t *testing.T) {
	dir := project(t, "codec.mjs", keyEntry, map[string]string{"main.mjs": `
		import assert from "node:assert/strict";
		import * as codec from "./codec.mjs";
		for (const wrong of ["abc", [97], new Uint16Array(1), undefined]) {
			assert.throws(() => codec.keyEncodeBytes(wrong), TypeError);
			assert.throws(() => codec.keyDecodeBytes(wrong), TypeError);
		}
		for (const wrong of [1, new Uint8Array(1), undefined]) {
			assert.throws(() => codec.keyEncode(wrong), TypeError);
			assert.throws(() => codec.keyDecode(wrong), TypeError);
		}
		globalThis.TextDecoder = globalThis.TextEncoder = undefined;
		assert.equal(codec.keyDecode("😀%F0%9F%98%80"), "😀😀");
		assert.equal(codec.keyEncode("😀"), "%F0%9F%98%80");`})
	testenv.Run(t, dir, "node", "main.mjs")
}

func TestPythonsEdges(t *testing.T) {
	dir := project(t, "codec.py", keyEntry+"encodings.Key.doc = 'escapes a \"key\".'\nsets.Marks.chars = '-'", map[string]string{"main.py": `
import codec, unittest
raises = unittest.TestCase().assertRaises
assert 'encoded.\n\n    The encoding Key escapes a "key".' in codec.key_encode.__doc__.replace("\n\nThe", "\n\n    The")
assert "escapes" not in codec.key_decode.__doc__
for f in codec.key_encode, codec.key_decode:
    for wrong in b"a", None, ["a"]: raises(TypeError, f, wrong)
for f in codec.key_encode_bytes, codec.key_decode_bytes:
    for wrong in "a", None, [97]: raises(TypeError, f, wrong)
raises(TypeError, codec.marks_span, 1)
`})
	testenv.Run(t, dir, "python3", "-B", "main.py")
}

func TestJavaScriptTakes50MB(t *testing.T) {
	testenv.OnlyIfWide(t)
	const entries = keyEntry + "encodings.Pairs.like = 'Form'"
	onlyText := generate(t, gen.Request{Entries: entriesOf(t, entries), Lang: "js", Forms: "text"})
	dir := project(t, "codec.mjs", entries, map[string]string{"text.mjs": onlyText, "main.mjs": `
		import assert from "node:assert/strict";
		const codec = await import(process.argv[2]);
		assert(codec.keyEncode("a😀".repeat(1e6)) === "a%F0%9F%98%80".repeat(1e6));
		const times = 25e6;
		assert(codec.keyEncode("!/".repeat(times)) === "%21/".repeat(times));
		assert(codec.pairsEncode("a ".repeat(times)) === "a+".repeat(times));
		assert(codec.pairsDecode("a+".repeat(times)) === "a ".repeat(times));
		assert.throws(() => codec.keyDecode("a/".repeat(times) + "%"), { offset: 2 * times });`})
	for _, module := range []string{"./codec.mjs", "./text.mjs"} {
		testenv.Run(t, dir, "node", "--max-old-space-size=1024", "main.mjs", module)
	}
}

func TestTypeScriptOldAndNew(t *testing.T) {
	testenv.OnlyIfWide(t)
	dir := project(t, "codec.ts", keyEntry+tableEntry+"encodings.More.like = 'Baggage'", map[string]string{
		"main.ts": `import { keyEncodeBytes } from "./codec"; new Blob([keyEncodeBytes(new Uint8Array(1))]);`,
	})
	for _, compiler := range []string{"tsc", "tsc-4.9"} {
		t.Run(compiler, func(t *testing.T) {
			testenv.Run(t, dir, compiler, "--strict", "--noEmit", "--target", "es2015", "main.ts")
		})
	}
}

func TestABundleDropsWhatItDoesNotUse(t *testing.T) {
	dir := project(t, "codec.ts", keyEntry+tableEntry+"encodings.Other.like = 'URI'", map[string]string{"main.ts": `export { keyEncode } from "./codec";`})
	bundle := testenv.Run(t, dir, "esbuild", "--bundle", "--format=esm", "main.ts")
	if unused := regexp.MustCompile(`other[A-Z]\w+|var isBare|decodeBytes`).FindString(bundle); unused != "" || !strings.Contains(bundle, "keyBitmap") {
		t.Errorf("the bundle has %q:\n%s", unused, bundle)
	}
}

func TestAClassReadsBack(t *testing.T) {
	for _, members := range []string{"include = ['TChar']", `chars = '\]^-[&~|"$'`, "include = ['%x00-1F', 'ALPHA', '%x80-FF']"} {
		entries := entriesOf(t, "sets.s."+members+"\ntables.pattern = {shape = 'class', of = ['s']}")
		for _, name := range sourceLanguages() {
			l := lang.Named(name)
			f, err := source.Read(driverOf(t, name).settings["output"], strings.NewReader(generate(t, gen.Request{Entries: entries[1:], Lang: name})))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := f.SetAt(tableName(l.Name, "pattern"), source.Options{}); err != nil || got.Members.Intersect(byteset.ASCII) != entries[0].Members.Intersect(byteset.ASCII) {
				t.Errorf("%s: %s reads back as %v, %v", name, members, got, err)
			}
		}
	}
}

func TestEnginesReadAClassAlike(t *testing.T) {
	var classes, want []string
	for _, e := range slices.Concat(awkward(t), someMixes(t)) {
		if class, err := byteset.Class(e.Members); err == nil {
			classes = append(classes, class)
			want = append(want, hex.EncodeToString([]byte(e.Members.String())))
		}
	}
	for i, class := range classes {
		var got []byte
		for b, pattern := 0, regexp.MustCompile(class); b < 256; b++ {
			if pattern.MatchString(string(rune(b))) {
				got = append(got, byte(b))
			}
		}
		if hex.EncodeToString(got) != want[i] {
			t.Errorf("RE2 reads %s as %q", class, got)
		}
	}
	dir := testenv.Dir(t, map[string]string{
		"classes": strings.Join(classes, "\n"),
		"main.py": `import re
for c in open("classes").read().split("\n"): print(bytes(b for b in range(256) if re.match(c, chr(b))).hex())`,
		"main.cjs": `for (const c of require("fs").readFileSync("classes", "utf8").split("\n"))
			console.log(Buffer.from([...Array(256).keys()].filter((b) => RegExp(c, "u").test(String.fromCharCode(b)) && RegExp(c, "v").test(String.fromCharCode(b)))).toString("hex"));`,
		"Main.java": `class Main { public static void main(String[] args) throws Exception {
			for (String c : java.nio.file.Files.readAllLines(java.nio.file.Paths.get("classes"))) {
				java.util.regex.Pattern pattern = java.util.regex.Pattern.compile(c);
				StringBuilder line = new StringBuilder();
				for (char b = 0; b < 256; b++) if (pattern.matcher("" + b).matches()) line.append(Integer.toHexString(256 + b).substring(1));
				System.out.println(line);
			}
		} }`,
	})
	for program, args := range map[string][]string{"python3": {"-W", "error", "main.py"}, "node": {"main.cjs"}, "java": {"Main.java"}} {
		t.Run(program, func(t *testing.T) {
			if got := testenv.Run(t, dir, program, args...); strings.ReplaceAll(got, "\r", "") != strings.Join(want, "\n")+"\n" {
				t.Errorf("it reads %q as\n%s", classes, got)
			}
		})
	}
}

func TestATableDropsIn(t *testing.T) {
	const table = "tables.table = {shape = 'flags', of = ['DIGIT', 'ALPHA'], constants = ['isDigit', 'isLetter'], type = 'kind'}"
	t.Run("go", func(t *testing.T) {
		dir := project(t, "table.go", table, map[string]string{
			"go.mod":    "module m\n",
			"p_test.go": "package p\n\ntype kind uint16\n\nfunc Example() {\n\tvar k kind = table['a'] & isLetter\n\tif k != 2 || table['a']&isDigit != 0 {\n\t\tpanic(k)\n\t}\n\t// Output:\n}\n",
		})
		testenv.Run(t, dir, "go", "test")
	})
	t.Run("c", func(t *testing.T) {
		dir := project(t, "table.h", table, map[string]string{
			"main.c": "typedef short kind;\n#include \"table.h\"\nint main(void) { return sizeof table != 256 * sizeof(kind) || table['a'] != isLetter; }\n",
		})
		testenv.Run(t, dir, "cc", "-o", "main", "main.c")
		testenv.Run(t, dir, "sh", "-c", "./main")
	})
	t.Run("rust", func(t *testing.T) {
		dir := project(t, "table.rs", table, map[string]string{
			"main.rs": "mod table;\ntype kind = u16;\nfn main() { let k: kind = table::TABLE[97]; assert_eq!(k, table::isLetter); }\n",
		})
		testenv.Run(t, dir, "rustc", "--edition", "2021", "main.rs")
		testenv.Run(t, dir, "sh", "-c", "./main")
	})
}

func TestAnEntryMayBeNamedBytes(t *testing.T) {
	testenv.Run(t, project(t, "escape.go", "encodings.bytes.like = 'Form'", map[string]string{}), "go", "vet", "escape.go")
}
