package source_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

var placeholder = regexp.MustCompile(`(?s)«.*?»`)

// expand makes a list of 256 of «no¦yes», with yes for 'a' and 'b'.
func expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(m string) string {
		no, yes, _ := strings.Cut(strings.Trim(m, "«»"), "¦")
		return strings.Repeat(no, 'a') + yes + yes + strings.Repeat(no, 256-'c')
	})
}

// find reads the set named t. A file's name may go on with a place, a mask and "!" for --as-written.
func find(file, text string) (*source.Set, error) {
	file, asWritten := strings.CutSuffix(file, "!")
	file, mask, _ := strings.Cut(file, "&")
	file, place, hasPlace := strings.Cut(file, ":")
	if !hasPlace {
		place = "t"
	}
	f, err := source.Read(file, strings.NewReader(expand(text)))
	if err != nil {
		return nil, err
	}
	s, err := f.Find(place, asWritten)
	if err == nil && mask != "" {
		err = s.Choose(mask)
	}
	if err != nil {
		return nil, err
	}
	return s, s.NeedsMask()
}

type example struct{ file, text string }

// Each is the set of 'a' and 'b', which are 97 and 98.
var readable = map[string][]example{
	"array": {
		{"a.c", "extern const char t[256];\n/* t[] = {1} */ static const char t[256] = {['a'] = 1, 1,}; // \\\n t[0] = 1;\nint f(int c) { if (t[c]) { return t[c] == 1; } }"},
		{"a.h", "#ifndef A_H\n#define A_H\n#define N (1 << 7)\nstatic\nconst unsigned char t[N] PROGMEM =\n{ ['a' ... 0142] = true };\n#endif"},
		{"a.c", `char *s = "t[] = {\"";  uint32_t t[8] = {0U, 0, 0, 0x00000006UL}; int f(int c) { return t[c >> 5] & 1; }`},
		{"a.c", "unsigned long long t[] = {0, 3ULL << 33, 0, 0};"},
		{"a.c&B", "enum { A = 1, B, C = 4 };\nunsigned short t[256] = {[97] = A | B, B | C, A};"},
		{"a.c", "typedef unsigned char byte;\nconst byte t[128] = {['a'] = 'A', ['b'] = 'b'};"},
		{"a.c!", "#if X\nflag t[256] = {«0,¦1,»};\nvoid f(void) { memset(t, 1, 3); }\n#endif"},
		{"a.c:2", "int f(void) { static const char t[256] = {1}; }\nint g(void) { static const char t[256] = {«0,¦1,»}; }"},
		{"a.cpp", "auto r = R\"x(\" t[] = {)x\";\nconstexpr std::array<uint8_t, 32> t{{0,0,0,0, 0,0,0,0, 0,0,0,0, 0b0000'0010 | 0x04}};"},
		{"a.c", `const char t[256] = «"\000" ¦"\001" »;`},
		{"a.go", "var s = `t = `\nvar t = [256]bool{'a': true, '\\x62': true}\nfunc f(c byte) int { if t[c] { return len(t) } }"},
		{"a.go", "type set [utf8.RuneSelf]bool\n\nvar t = &set{\n\t'\\u0061': true,\n\t'b': true,\n}"},
		{"a.go", "var t = map[rune]bool{'a': true, 'b': true, 'c': false}"},
		{"a.go", "var t = map[byte]struct{}{'a': {}, 'b': {}}"},
		{"a.go&y", "type kind uint8\nconst (\n\tx kind = 1 << iota\n\ty\n\n\tz = x |\n\t\ty\n)\nvar t = [...]kind{'a': y, 'b': z, 'c': x, 255: 0}"},
		{"a.go", "var t = [2]uint64{0, 1<<('a'-64) + 1<<('b'-64)}"},
		{"a.go", `const t = "" + «"\x00" + ¦"\x01" + »""`},
		{"a.rs", "/* /* */ static t: u8 = 1; */ fn f<'a>(s: &'a str) -> char { '\"' }\nconst X: bool = true;\npub static t: &'static [bool; 256] = &[«false, ¦X, »];"},
		{"a.rs", "const t: [u64; 4] = [0_u64, (1 << (b'a' - 064)) | 0x4_0000_0000 as u64, 0, !!0];"},
		{"A.java", "class A { static final int X = 0b1_0; private static final byte t[] = new byte[] {0,0,0,0, 0,0,0,0, 0,0,0,0, (byte) 4 | X, 0,0,0}; }"},
		{"A.java", "long[] t\u00a0=\u00a0{0L, 0x600000000L};"},
		{"a.js", "const re = /[/*'`]/g, n = 4 / 2;\nconst t = new Int8Array([«+0, ¦1, »]);\nf(t[n], t.length)"},
		{"a.ts", "export const t: Readonly<boolean[]> = Object.freeze([«false, ¦true, »]) as boolean[]\nf(t)"},
		{"a.mjs", `let t = {'a': true, "b": 1}`},
		{"a.py", "\"\"\"\nt = 1\n\"\"\"\nX: int = 1\nt: tuple[int, ...] = (  # t = 2\n«0, ¦X, »)\nif t[0]: y = f(t)"},
		{"a.py", "t = bytes([«0, ¦True, »])"},
		{"a.py", "t = (\n«b'\\0'\n¦b'\\1'\n»)"},
		{"A.PY", "\ufefft = [0x00000000, 0x00000000, 0x00000000, 0x00000006]\r\n"},
		{"a.cs", "class A { private static ReadOnlySpan<byte> t => [«0, ¦1, »]; }"},
		{"a.kt", "private val t = booleanArrayOf(«false, ¦true, »)"},
		{"a.swift", "let t: [UInt8] = [«0, ¦1, »]"},
		{"a.zig", "const t = [_]u8{«0, ¦1, »};"},
		{"a.php", "<?php const t = [«0, ¦1, »];"},
		{"a.rb", "t = [«0, ¦1, »]"},
	},
	"class": {
		{"a.js", `const t = /^[ab]+$/`},
		{"a.js", `const t = new RegExp("[\\x61\\u0062]", "g")`},
		{"a.js", "const A = 'a-b'\nconst t = new RegExp(`^[${A}]$`)"},
		{"a.js:1:18", `const t = /^[0-9][a-b]*$/`},
		{"a.py", `t = re.compile(rb"[^\x00-\x60c-\xff]", re.S)`},
		{"a.py", `t = re.compile('[\141b]+')`},
		{"a.go", "var t = regexp.MustCompile(`^[ab]$`)"},
		{"A.java", `class A { static final Pattern t = Pattern.compile("[a\\x62]"); }`},
		{"a.kt", `val t = """[ab]""".toRegex()`},
		{"a.cs", `class A { static readonly Regex t = new Regex(@"[ab]", RegexOptions.Compiled); }`},
		{"a.php", `<?php class A { private const t = 'a-b'; }`},
		{"a.php:1", `<?php preg_match('/^[a-b]+$/D', $s);`},
		{"a.rb", "x = <<~E\n  it's\nE\nt = %r{[ab]}.freeze"},
		{"a.rs", `let t = Regex::new(r#"[ab]"#).unwrap();`},
	},
	"string": {
		{"a.c", "#define A \"a\"\nstatic const char t[] = \"\\142\" A;"},
		{"a.c", "const char t[] = {'a', 'b'};"},
		{"a.c", "const char t[] = {'a', 'b', 'a', 'b', 'a', 'b', 'a', 'b', 'a', 'b', 'a', 'b', 'a', 'b', 'a', 'b'};"},
		{"a.go", "const t = a + \"b\"\nconst a = \"\\x61\""},
		{"a.py", "A = set('ax') - set('x')\nt = frozenset(A | {'b', 'a'})"},
		{"a.py", "import string\nt = set(string.ascii_letters) & set('ab-')"},
		{"a.py:1", `quote(s, safe="ab")`},
		{"a.js", "var x = 1,\n  t = new Set('ab'.split(''));\nt.has(x)"},
		{"A.java", `class K { static final String A = "a"; static final String t = K.A + "\142"; }`},
		{"a.cs", `class A { const string t = B + "a"; const string B = "b"; }`},
		{"a.php", `<?php class K { const A = 'a'; const t = self::A . "\x62"; }`},
		{"a.swift", `let t = CharacterSet(charactersIn: "a\u{62}")`},
		{"a.zig", `const t = "a" ++ "b";`},
	},
	"condition": {
		{"a.c", "#define IN(c, lo, hi) ((c) >= (lo) && (c) <= (hi))\n#define t(x) (IN(x, 'a', 'c') && (x) != 'c')"},
		{"a.c", "static int low(int c) { return islower(c); }\nint t(unsigned char c) { return low(c) && c && strchr(\"abA\", c) != NULL; }"},
		{"a.c", "void t(char *p) { for (; *p; p++) { if (*p == 'a' || *p == 0142) put(*p); } }"},
		{"a.c", "int t(int c) { switch (c) { case 'a': /* and */ case 'b': return 1; default: return 0; } }"},
		{"a.go", "func t(c byte) bool { return c|0x20 == c && 'a' <= c && c < 'c' }"},
		{"a.go:2", "switch c {\ncase 'a', 0x62:\n}"},
		{"a.go:2", "switch {\ncase c == 'a', c == 'b':\n}"},
		{"a.go", `var t = func(r rune) bool { return strings.ContainsRune("ab", r) }`},
		{"a.rs", "fn t(b: u8) -> bool { matches!(b, b'a'..=b'b') }"},
		{"a.rs", "fn t(c: char) -> bool {\n match c {\n 'a' | 'b' => true,\n _ => false,\n }\n}"},
		{"a.rs:1", "s.bytes().all(|b| b.is_ascii_lowercase() && b < b'c')"},
		{"a.rs!", "static t: [bool; 256] = byte_map!(b'a' | b'b');"},
		{"a.py", "def t(c):\n    'Doc.'\n    return 'a' <= c <= 'z' and c not in 'cdefghijklmnopqrstuvwxyz'\nx = 1"},
		{"a.py", "t = lambda c: ord(c) == 97 or c == 'b'"},
		{"a.js", "const t = (c) => c === 0x61 || c === 98"},
		{"A.java", `class A { static boolean t(char c) { return "ab".indexOf(c) >= 0; } }`},
		{"a.kt", "fun t(c: Char): Boolean = c in 'a'..'b'"},
		{"a.kt:2", "when (c) {\n 'a', in 'b'..'b' -> 1\n}"},
		{"a.swift:2", "switch c {\ncase \"a\"...\"b\": return true\n}"},
		{"a.rb", "def t(c)\n  c == 'a' || c == \"b\"\nend"},
		{"a.php", "<?php function t($c) { return $c >= 'a' and $c <= 'b'; }"},
		{"a.zig", "fn t(c: u8) bool {\n return switch (c) {\n 'a'...'a', 'b' => true,\n else => false,\n };\n}"},
		{"a.cs", "class A { static bool t(char c) => c == 'a' || c == 'b'; }"},
	},
}

func TestAsPeopleWriteThem(t *testing.T) {
	for form, examples := range readable {
		for _, tc := range examples {
			if s, err := find(tc.file, tc.text); err != nil || s.Members.String() != "ab" || s.Form != form {
				t.Errorf("%s %q: got %+v, %v", tc.file, tc.text, s, err)
			}
		}
	}
}

const (
	cTable    = "char t[256] = {«0,¦1,»};\n"
	goTable   = "var t = [256]bool{'a': true}\n"
	jsTable   = "const t = [«0,¦1,»];\n"
	javaTable = "static final int[] t = {«0,¦1,»};\n"
	pyTable   = "t = [«0,¦1,»]\n"
)

// Each is under a part of its refusal.
var unreadable = map[string][]example{
	"does more than read": {
		{"a.c", cTable + "void f(void) { memset(t + '<', 1, 3); }"},
		{"a.c", cTable + "void f(void) { ++t['/']; }"},
		{"a.c", cTable + "void f(void) { (t['/'])--; }"},
		{"a.c", cTable + "void f(void) { *(t+47) = 1; }"},
		{"a.c", cTable + "void f(void) { SET(t[47]); }"},
		{"a.c", cTable + "char *p = &t[1];"},
		{"a.cpp", cTable + "auto &r = t[1];"},
		{"A.java", javaTable + "static { Arrays.fill(t, 1); }"},
		{"A.java", javaTable + "static { A.t[1] |= 1; }"},
		{"a.go", goTable + "func init() { copy(t[:], u) }"},
		{"a.go", goTable + "func init() { t['b'], t['c'] = true, true }"},
		{"a.js", jsTable + "t.splice(0, 1)"},
		{"a.js", jsTable + "t[47] ||= 1"},
		{"a.js", jsTable + "[t[1], x] = [1, 1]"},
		{"a.js", jsTable + "t.length = 3"},
		{"a.js", jsTable + "const alias = t"},
		{"a.py", pyTable + "del t[0]"},
		{"a.py", "t = set('ab')\nt.add('c')"},
		{"a.py", "A = set('ab')\nA.add('c')\nt = A | set('d')"},
		{"a.rs", "static mut t: [u8; 256] = [«0,¦1,»];\nfn f() { unsafe { t[1] = 1 } }"},
	},
	"may replace": {
		{"a.c", "#if 0\nconst " + cTable + "#endif"},
		{"a.c", "#ifndef X\n#define X 1\n#endif\nconst char t[256] = {X};"},
		{"a.rs", "#[cfg(windows)]\nconst t: &str = \"ab\";"},
	},
	"bound": {
		{"a.py", "NO, YES = 0, 1\nt = («0,¦YES,»)"},
		{"a.go", "const F, T = false, true\nvar t = [256]bool{'a': T}"},
		{"a.go", "const X = true\nfunc f(X bool) { t := [256]bool{'a': X} }"},
		{"a.go", "const X = true\nfunc f(X, y bool) { t := [256]bool{'a': X} }"},
		{"a.js", "const X = 1\nfunction f(X) { const t = [«0,¦X,»] }"},
		{"a.js", "const X = 1\nconst f = ({X}) => { const t = [«0,¦X,»] }"},
		{"a.py", "X = 'a'\nfor X in y: pass\nt = X + 'b'"},
		{"a.py", "X = 'a'\nfrom m import Y, X\nt = X + 'b'"},
		{"a.py", "t = 'ab'\nt += 'c'"},
		{"a.c", "enum { X };\nconst char t[256] = {X};\n#define X 1"},
		{"a.c", "const char t[256] = {1};\nconst char t[256] = {0};"},
	},
	"may not be the one": {
		{"a.c", "const char t[256] = {X};\n#define X 1"},
		{"a.go", "func f() { const X = true }\nvar t = [256]bool{'a': X}"},
		{"a.py", "def f():\n    X = 'a'\nt = X + 'b'"},
		{"a.py", "if y:\n    X = 'a'\nt = X + 'b'"},
	},
	"width": {
		{"a.go", "const (\n\tA fs.FileMode = 1 << iota\n)\nvar t = [256]uint32{'a': A}"},
		{"a.c", "mystery t[8] = {0, 0, 0, 6, 0, 0, 0, 0};"},
		{"a.c", "unsigned long t[4] = {0, 0, 0, 6};"},
		{"a.rs", "const t: [u64; 4] = [!0u32 as u64, 0, 0, 0];"},
		{"a.rs", "const t: [u8; 256] = [«0,¦(0xff << 4) >> 11,»];"},
		{"a.go", "var t = [4]uint64{uint64(^uint32(0))}"},
		{"a.c", "uint64_t t[4] = {1 << 31};"},
		{"A.java", "long[] t = {0x80000000, 0, 0, 0};"},
		{"a.py", "t = [1, 2, 3, 4]"},
		{"a.c", "#define t(c) ((unsigned)((c) - 'a') < 26 || (c) == '-')"},
		{"a.go", "func t(c byte) bool { return c-'a' < 26 }"},
	},
	"no shape":             {{"a.c", "guint16 t[8] = {0, 0, 0, 6, 0, 0, 0, 0};"}, {"a.c", "char t[] = {0, 1, 1};"}, {"a.c", "char t[512] = {0};"}},
	"no bitmap":            {{"a.go", "var t = [32]bool{1: true}"}, {"a.c", "uint32_t t[] = {33, 35, 36, 37, 38, 39, 42, 43};"}},
	"does not fit":         {{"a.c", "char t[256] = {256};"}, {"a.c", `char t[] = "a\x100";`}},
	"past the end":         {{"a.c", "char t[128] = {[128] = 1};"}},
	"directive":            {{"a.c", "char t[256] = {0,\n#if X\n1,\n#endif\n};"}, {"a.c:1", "return c == 'a' || c == 'b'\n#if X\n|| c == 'c'\n#endif\n;"}},
	"macro":                {{"a.c", "char t[256] = {0, T(1)};"}, {"a.go", "var t = makeTable()"}, {"a.rs", "static t: [bool; 256] = byte_map!(b'a' | b'b');"}},
	"no parentheses":       {{"a.c", "#define A 1 | 2\nchar t[256] = {A & 1};"}, {"a.c", "#define A(c) c == 'a' || c == 'b'\n#define t(c) (!A(c))"}},
	"by itself":            {{"a.go", "const A = B\nconst B = A\nvar t = [256]uint8{A}"}},
	"not a constant":       {{"a.py", "t = ALPHA + '-._~'"}, {"a.c", "int t(int c) { return c == 'a' || c == SLASH; }"}, {"a.go", "func t(c byte) bool { return c == 'a' || c == 'b' && strict }"}},
	"only a part":          {{"a.js", "const t = [«0,¦1,»]\n.map(f)"}, {"a.py", "t = complement('-._~')"}, {"a.js", "const t = '-._~'.length > 1 ? '+*!' : x"}},
	"repeats":              {{"a.py", "t = '%s-%s'"}},
	"cannot tell":          {{"a.py", `t = "[!'()*]"`}, {"a.py", "t = re.compile('[a-z]', flags)"}, {"a.py", "t = 'e-mail'"}, {"a.py", `t = r"._\-~"`}},
	"holds 2 sets":         {{"a.js", "const t = /^[a-z][a-z0-9]*$/"}, {"a.c", "int t(int c) { if (c == '%') return 1; return c == 'a' || c == 'b'; }"}, {"a.c", "int t(int c) { if (c > 127) return 1; return c == 'a' || c == 'b'; }"}},
	"class":                {{"A.java", `Pattern t = Pattern.compile("[a-z&&[^b]]");`}, {"a.js", `const t = /[\p{P}-]/u`}, {"a.rb", "t = /[a b]/x"}},
	"goes on in a default": {{"a.c:1", "switch (c) { case 'a': case 'b': default: return 1; }"}},
	"cannot read":          {{"a.py", "t = [0] * 256"}, {"a.py", "t = 'abcdefgh'.upper()"}, {"a.rs", "fn t(b: u8) -> bool { match b { b'a' | b'b' if x => true } }"}},
	"file ends":            {{"a.c", "char t[256] = {1,"}},
	"limit":                {{"a.c", strings.Repeat(" ", source.MaxSize+1)}, {"a.py", "t = '" + strings.Repeat("a", 5000) + "'"}},
}

// nextStep is what each refusal ends with.
var nextStep = regexp.MustCompile(`^[aA]\.\w+:\d+:\d+: (?s:.*)(--as-written|--class|--mask|one of these|finish the file|larger than|save the file|did you mean|scan --all|save it as)`)

func TestNeverAGuess(t *testing.T) {
	for want, examples := range unreadable {
		for _, tc := range examples {
			if s, err := find(tc.file, tc.text); !strings.Contains(fmt.Sprint(err), want) || !nextStep.MatchString(fmt.Sprint(err)) {
				t.Errorf("%s %.100q: got %+v, %v; want %q", tc.file, tc.text, s, err, want)
			}
		}
	}
}

func TestWhatAVerdictCovers(t *testing.T) {
	high := byteset.High.String()
	for _, tc := range []struct{ file, text, members, extent string }{
		{"a.py", `t = "-._~"`, "-._~", "punctuation"},
		{"a.py", `t = "aé"`, "a", "ASCII"},
		{"a.go", `const t = "a\xe9"`, "a\xe9", ""},
		{"a.c", `const char t[] = "a\x000";`, "\x00a", ""},
		{"a.py", `t = re.compile(r"[\d]")`, "0123456789", "ASCII"},
		{"a.js", `const t = /[\da]/i`, "0123456789Aa", ""},
		{"a.py", `t = re.compile("[k]", re.I)`, "Kk", "ASCII"},
		{"a.js", `const t = /[^\x01-\x7f]/`, "\x00" + high, ""},
		{"a.js", `const t = /[a\x80-\xff]/`, "a", "ASCII"},
		{"a.c", "int t(char c) { return c == 'a' || c > '~'; }", "a\x7f", "ASCII"},
		{"a.c", "int t(unsigned char c) { return c == 'a' || c > '~'; }", "a\x7f" + high, ""},
		{"a.c", "int t(unsigned char c) { return isdigit(c) && c > '8'; }", "9", "ASCII"},
		{"a.go", "func t(r rune) bool { return r == 'a' || r == 0x2028 }", "a", "ASCII"},
		{"a.c", `int t(char c) { return strchr("-._", c) != 0; }`, "\x00-._", ""},
		{"a.rs", "use percent_encoding::{AsciiSet, CONTROLS};\nconst A: &AsciiSet = &CONTROLS.add(b' ');\nconst t: &AsciiSet = &A.remove(b'\\0');", byteset.Between(1, ' ').String() + "\x7f" + high, ""},
	} {
		if s, err := find(tc.file, tc.text); err != nil || s.Members.String() != tc.members || s.Extent != tc.extent {
			t.Errorf("%s %q: got %+v, %v", tc.file, tc.text, s, err)
		}
	}
}

func TestAdviceIsInTheFormsOwnTerms(t *testing.T) {
	for _, tc := range []struct{ file, text, want string }{
		{"a.js", "const t = /[ab]/", "a.js:1:12: add ` to the class|a.js:1:12: take b out of the class"},
		{"a.py", "t = 'ab'", "a.py:1:5: add ` to the string|a.py:1:5: take b out of the string"},
		{"a.go", "func t(c byte) bool { return c == 'a' || c == 'b' }", "a.go:1:30: make the condition hold for `|a.go:1:30: make the condition fail for b"},
		{"a.go", "var t = [128]bool{'a': true, 'b': true}", "a.go:1:5: entry 96 (`), from false to true|a.go:1:35: entry 98 (b), from true to false"},
		{"a.c", "char t[128] = {['a'] = 'a', 'b'};", "a.c:1:6: entry 96 (`), from 0 to '`'|a.c:1:29: entry 98 (b), from 'b' to 0"},
		// One flag of the mask is enough to mark a byte.
		{"a.c&6", "char t[128] = {['a'] = 2, 5};", "a.c:1:6: entry 96 (`), from 0x00 to 0x02|a.c:1:27: entry 98 (b), from 0x05 to 0x01"},
	} {
		s, err := find(tc.file, tc.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(s.Edits(codec.SetOf("`a")), "|"); got != tc.want {
			t.Errorf("%q: got %s", tc.text, got)
		}
	}
}

func TestAPastedClass(t *testing.T) {
	for text, want := range map[string]string{
		`[a-c\]-]`: "-]abc", `/^[a\d]+$/i`: "0123456789Aa", `[:/?#[\]@]`: "#/:?@[]", `[[:digit:]]`: "0123456789",
		"a-z": "", "[a][b]": "", "[z-a]": "", "[a[b]]": "", "[a-z&&b]": "", `[\s]`: "", "[a": "",
	} {
		if s, err := source.Class(text); (err != nil) != (want == "") || err == nil && s.Members.String() != want {
			t.Errorf("%s: got %+v, %v", text, s, err)
		}
	}
}

// Work is counted in bytes allocated, and in steps by the reader's own limit.
func TestWorkIsLinear(t *testing.T) {
	for name, text := range map[string]func(n int) string{
		"commas.c":  func(n int) string { return strings.Repeat(",", 8*n) },
		"names.c":   func(n int) string { return "#define X 1\n" + strings.Repeat("X, ", n) + ";char t[256] = {X};" },
		"nested.py": func(n int) string { return "t = " + strings.Repeat("(", n) + "'ab'" + strings.Repeat(")", n) },
		"chain.js":  func(n int) string { return "const t = " + strings.Repeat("'-._' + ", n) + "''" },
		"arms.zig":  func(n int) string { return "const t = .{\n" + strings.Repeat("'a',\n", n) + "};" },
		"group.go": func(n int) string {
			text := "const (\n\tc = iota" + strings.Repeat(" | 0", 1000) + "\n"
			for i := range n {
				text += fmt.Sprintf("\tc%d\n", i)
			}
			return text + fmt.Sprintf(")\nvar t = [256]uint32{c%d}", n-1)
		},
	} {
		work := func(n int) uint64 {
			text := text(n)
			return testenv.Allocated(func() { exercise(name, text) })
		}
		if small, large := work(2000), work(16000); large > 12*small {
			t.Errorf("%s: 8 times the input allocates %d bytes, up from %d", name, large, small)
		}
	}
}

func TestMemoryAtTheLimit(t *testing.T) {
	testenv.OnlyIfWide(t)
	for _, unit := range []string{",", "t ", "X=1;", "t[0]"} {
		text := strings.Repeat(unit, (source.MaxSize-32)/len(unit)) + "\nchar t[256] = {X};"
		if n := testenv.Allocated(func() { _, _ = find("a.c", text) }); n > 256*source.MaxSize {
			t.Errorf("%q allocates %d MB", unit, n>>20)
		}
	}
}

// exercise calls all that the command does, and returns the errors.
func exercise(file, text string) (errs []error) {
	f, err := source.Read(file, strings.NewReader(text))
	if err != nil {
		return []error{err}
	}
	sets := f.Sets()
	for _, place := range []string{"t", "1", "1:9"} {
		if s, err := f.Find(place, len(text)%2 == 0); err != nil {
			errs = append(errs, err)
		} else {
			sets = append(sets, s)
		}
	}
	for _, pin := range f.Pins() {
		_, _ = pin.Set(false)
	}
	for _, s := range sets {
		s.Entry()
		if s.NeedsMask() == nil {
			s.Invert()
			s.Edits(s.Members.Union(codec.SetOf("\x00\xff")))
		}
	}
	return errs
}

func FuzzRead(f *testing.F) {
	files := strings.Fields("a.c a.cs a.go a.java a.js a.kt a.php a.py a.rb a.rs a.swift a.zig")
	for _, group := range []map[string][]example{readable, unreadable} {
		for _, examples := range group {
			for _, tc := range examples {
				for i, file := range files {
					if len(tc.text) < 1000 && strings.HasPrefix(strings.ToLower(tc.file), file) {
						f.Add(uint8(i), tc.text)
					}
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		for _, err := range exercise(files[int(language)%len(files)], expand(text)) {
			if !nextStep.MatchString(err.Error()) {
				t.Errorf("no place or no next step in %v", err)
			}
		}
	})
}
