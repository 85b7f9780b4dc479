package source_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

// expand makes a list of 256 of «no¦yes», with yes for 'a' and 'b'.
func expand(source string) string {
	return regexp.MustCompile(`(?s)«.*?»`).ReplaceAllStringFunc(source, func(m string) string {
		no, yes, _ := strings.Cut(strings.Trim(m, "«»"), "¦")
		return strings.Repeat(no, 'a') + yes + yes + strings.Repeat(no, 256-'c')
	})
}

func members(file, text, mask string) (string, error) {
	s, err := source.Read(file, strings.NewReader(text))
	if err != nil {
		return "", err
	}
	a, err := s.Array("t")
	if err != nil {
		return "", err
	}
	table, err := a.Table(mask, false)
	if err != nil {
		return "", err
	}
	table.Entry()
	set, err := table.Set()
	if err != nil {
		return "", err
	}
	table.Edits(set.Members.Union(codec.SetOf("\x00\xff")))
	return set.Members.String(), nil
}

// Each is the set of 'a' and 'b', which are 97 and 98.
var readable = []struct{ file, mask, source string }{
	{"a.c", "", "extern const char t[256];\n/* t[] = {1} */ static const char t[256] = {['a'] = 1, 1,}; // \\\n t[0] = 1;\nint f(int c) { if (t[c]) { return t[c] == 1; } }"},
	{"a.h", "", "#define N (1 << 7)\nstatic\nconst unsigned char t[N] PROGMEM =\n{ ['a' ... 0142] = true };"},
	{"a.c", "", `char *s = "t[] = {\"";  uint32_t t[8] = {0U, 0, 0, 0x00000006UL};`},
	{"a.c", "", "unsigned long long t[] = {0, 3ULL << 33, 0, 0};"},
	{"a.c", "B", "enum { A = 1, B, C = 4 };\nunsigned short t[256] = {[97] = A | B, B | C, A};"},
	{"a.cpp", "", "auto r = R\"x(\" t[] = {)x\";\nconstexpr std::array<uint8_t, 32> t{{0,0,0,0, 0,0,0,0, 0,0,0,0, 0b0000'0010 | 0x04}};"},
	{"a.c", "", `const char t[256] = «"\000" ¦"\001" »;`},
	{"a.go", "", "var s = `t = `\nvar t = [256]bool{'a': true, '\\x62': true}\nfunc f(c byte) { if t[c] { x.t[c] = false } }"},
	{"a.go", "", "type set [utf8.RuneSelf]bool\n\nvar t = &set{\n\t'\\u0061': true,\n\t'b': true,\n}"},
	{"a.go", "", "var t = map[rune]bool{'a': true, 'b': true, 'c': false}"},
	{"a.go", "2", "const (\n\tx kind = 1 << iota\n\ty\n\n\tz = x |\n\t\ty\n)\nvar t = [...]kind{'a': y, 'b': z, 'c': x, 255: 0}"},
	{"a.go", "", "var t = [2]uint64{0, 1<<('a'-64) + 1<<('b'-64)}"},
	{"a.go", "", `const t = "" + «"\x00" + ¦"\x01" + »""`},
	{"a.rs", "", "/* /* */ static t: u8 = 1; */ fn f<'a>(s: &'a str) -> char { '\"' }\nconst X: bool = true;\npub static t: &'static [bool; 256] = &[«false, ¦X, »];"},
	{"a.rs", "", "const t: [u64; 4] = [0_u64, (1 << (b'a' - 064)) | 0x4_0000_0000 as u64, 0, !!0];"},
	{"A.java", "", "class A { static final int X = 0b1_0; private static final byte t[] = new byte[] {0,0,0,0, 0,0,0,0, 0,0,0,0, (byte) 4 | X, 0,0,0}; }"},
	{"A.java", "", "long[] t\u00a0=\u00a0{0L, 0x600000000L};"},
	{"a.js", "", "const re = /[/*'`]/g, n = 4 / 2;\nconst t = new Int8Array([«+0, ¦1, »]);\nf(s, t)"},
	{"a.ts", "", "export const t: Readonly<boolean[]> = Object.freeze([«false, ¦true, »]) as boolean[]"},
	{"a.mjs", "", `let t = {'a': true, "b": 1}`},
	{"a.py", "", "\"\"\"\nt = 1\n\"\"\"\nX: int = 1\nt: tuple[int, ...] = (  # t = 2\n«0, ¦X, »)\nif t[0]: y = 1"},
	{"a.py", "", "t = bytes([«0, ¦True, »])"},
	{"a.py", "", "t = (\n«b'\\0'\n¦b'\\1'\n»)"},
	{"A.PY", "", "\ufefft = [0x00000000, 0x00000000, 0x00000000, 0x00000006]\r\n"},
}

func TestAsPeopleWriteThem(t *testing.T) {
	for _, tc := range readable {
		if got, err := members(tc.file, expand(tc.source), tc.mask); got != "ab" {
			t.Errorf("%s %q: got %q, %v", tc.file, tc.source, got, err)
		}
	}
}

var unreadable = []struct{ file, source, want string }{
	{"a.c", "char t[256] = {\n  0, T(1) };", "2:6: cannot read the macro or call T"},
	{"a.c", "char t[256] = {0,\n#if X\n1,\n#endif\n};", "2:1: cannot read a table with a directive"},
	{"a.c", "#define ROW 0, 0\nchar t[256] = {ROW, 1};", "1:14: "},
	{"a.c", "#if A\n#define X 1\n#else\n#define X 0\n#endif\nchar t[256] = {X};", "4:9: X has more than one value"},
	{"a.c", "enum {A,\n#if X\nB,\n#endif\nC};\nchar t[256] = {C};", "6:16: C is not an integer constant"},
	{"a.c", "char t[256] = {1 << 1 == 4};", "1:23: "},
	{"a.c", "#define A 1 | 2\nchar t[256] = {A & 1};", "2:16: the macro A"},
	{"a.c", "#define A B\n#define B A\nchar t[256] = {A};", "2:11: A has no value"},
	{"a.c", "char t[256] = {1};\nchar t[256] = {0};", "2:6: there are two arrays named t: the first is at line 1"},
	{"a.c", "char t[256] = {0};\nvoid f(void) { t['a'] = 1; }", "2:16: cannot read a computed table"},
	{"a.c", "char t[N] = {0};", "1:8: N is not an integer constant"},
	{"a.c", "char t[] = {0, 1, 1};", "1:6: t has 3 entries of 8 bits, which fit no shape"},
	{"a.c", "char t[512] = {0};", "1:8: 512 entries fit no shape"},
	{"a.c", "char t[128] = {[128] = 1};", "1:24: entry 128 is past the end"},
	{"a.c", "char t[256] = {256};", "1:16: 0x100 does not fit in 8 bits"},
	{"a.c", "uint64_t t[4] = {1 << 40};", "1:20: the shift overflows"},
	{"a.c", "uint64_t t[4] = {1 << 31};", "1:18: this value depends on the width"},
	{"a.c", "char t[256] = {1.5};", "1:17: "},
	{"a.c", "char t[256] = {1,", "1:18: want a number, but the file ends"},
	{"A.java", "long[] t = {0x80000000, 0, 0, 0};", "1:13: this value depends on the width"},
	{"a.go", "var t [256]bool\nfunc init() { t['a'] = true }", "2:15: cannot read a computed table"},
	{"a.go", "var t = makeTable()", "1:9: cannot read the macro or call makeTable"},
	{"a.rs", "static t: [bool; 256] = byte_map![0, 1];", "1:25: cannot read the macro or call byte_map"},
	{"a.rs", "static t: [bool; 256] = [false; 256];", "1:31: cannot read a computed table"},
	{"a.js", "const t = new Uint8Array(256);", "1:26: cannot read a computed table"},
	{"a.js", "const t = [0, 0, 0, 0, 0, 0, 0, 0]\n.map(f)", "2:1: cannot read a computed table"},
	{"a.py", "t = [0] * 256", "1:9: cannot read a computed table"},
	{"a.py", "t = [0 for b in range(256)]", "1:8: cannot read a computed table"},
	{"a.py", "t = {1, 2, 3, 4, 5, 6, 7, 8}", "1:7: "},
	{"a.py", "t = [1, 2, 3, 4]", "1:1: cannot tell whether the words of t have 32 bits or 64"},
	{"a.py", "t = b'abcdefgh'", "1:1: t has 8 entries"},
	{"a.py", "t = [" + strings.Repeat("(", 300), "1:206: the expression is nested"},
	{"a.txt", "t = [0]", " the extension is not"},
	{"a.c", strings.Repeat(" ", 8<<20+1), "1:1: the file is larger than the limit of 8 MiB"},
}

func TestNeverAGuess(t *testing.T) {
	for _, tc := range unreadable {
		if got, err := members(tc.file, tc.source, ""); !strings.HasPrefix(fmt.Sprint(err), tc.file+":"+tc.want) {
			t.Errorf("%s %.80q: got %q, %v", tc.file, tc.source, got, err)
		}
	}
}

func TestMemoryAtTheLimit(t *testing.T) {
	for _, unit := range []string{",", "t ", "X=1;", "t[0]"} {
		source := strings.Repeat(unit, (8<<20-32)/len(unit)) + "\nchar t[256] = {X};"
		if n := testenv.Allocated(func() { _, _ = members("a.c", source, "") }); n > 400<<20 {
			t.Errorf("%q takes %d MB", unit, n>>20)
		}
	}
}

func FuzzRead(f *testing.F) {
	files := []string{"a.c", "a.go", "a.rs", "a.java", "a.js", "a.py"}
	for i := range files {
		for _, tc := range readable {
			f.Add(uint8(i), tc.source)
		}
		for _, tc := range unreadable[:len(unreadable)-1] {
			f.Add(uint8(i), tc.source)
		}
	}
	located := regexp.MustCompile(`^a\.\w+:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, language uint8, source string) {
		if _, err := members(files[int(language)%len(files)], source, ""); err != nil && !located.MatchString(err.Error()) {
			t.Errorf("no place in %v", err)
		}
	})
}
