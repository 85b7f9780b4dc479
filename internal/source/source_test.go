package source_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

// find reads the set named t.
func find(file, text string) (*source.Set, error) {
	f, err := source.Read(file, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return f.SetAt("t", source.Options{})
}

// nextStep is what each refusal ends with.
var nextStep = regexp.MustCompile(`^\w+\.\w+:\d+:\d+: (?s:.*)(--as-written|--nth|--class|vectors|--mask|one of these|finish the file|larger than|save the file|did you mean|scan --all|save it as)`)

// These files cannot be fixtures, because they are broken or too large.
func TestAFileThatIsRefused(t *testing.T) {
	for _, tc := range []struct{ file, text, want string }{
		{"a.c", "char t[256] = {1,", "file ends"},
		{"a.c", "const char t[256] = {1};\nconst char t[256] = {0};", "bound"},
		{"a.c", strings.Repeat(" ", source.MaxSize+1), "limit"},
		{"a.py", "def t(c): return f()(c)\ndef", "cannot read"},
		{"a.py", "t = '" + strings.Repeat("a", 5000) + "'", "limit"},
	} {
		if _, err := find(tc.file, tc.text); !strings.Contains(fmt.Sprint(err), tc.want) || !nextStep.MatchString(fmt.Sprint(err)) {
			t.Errorf("%s %.100q: got %v; want %q", tc.file, tc.text, err, tc.want)
		}
	}
}

func TestARefusalNamesTheLimitOfNesting(t *testing.T) {
	for _, n := range []int{201, 250, 1000} {
		deep := func(open, inner, close string) string {
			return strings.Repeat(open, n) + inner + strings.Repeat(close, n)
		}
		for name, text := range map[string]string{
			"string.py":    "t = " + deep("(", "'ab'", ")"),
			"array.c":      "const char t[128] = {" + deep("(", "1", ")") + "};",
			"negated.c":    "int t(int c) { return " + deep("!", "(c == 1)", "") + "; }",
			"blocks.c":     "int t(int c) {" + deep("{", "return c == 1;", "}") + "}",
			"chain.c":      "int t(int c) {" + deep("if (c == 1) return 1; else ", "return 0;", "") + "}",
			"condition.js": "const t = c => " + deep("(", "c == 1", ")"),
			"ternary.js":   "const t = c => " + deep("c == 1 ? true : ", "false", ""),
			"calls.js":     "const t = " + deep("f(", "'-._~'", ")"),
		} {
			if _, err := find(name, text); !strings.Contains(fmt.Sprint(err), "limit of 200") {
				t.Errorf("%s, %d deep: %v", name, n, err)
			}
		}
	}
}

func TestCheapPinsLendNoSteps(t *testing.T) {
	const pin = "// percent:audit --rule A\n"
	text := "int f0(int c) { return c == 1; }\n" // each function after it takes twice the steps of the last
	for i := 1; i <= 15; i++ {
		text += fmt.Sprintf("int f%d(int c) { return f%d(c) || f%[2]d(c); }\n", i, i-1)
	}
	pins := mustRead(t, "a.c", text+strings.Repeat(pin+"g(\"-._~\");\n", 5000)+pin+"int dear(int c) { return f15(c); }\n"+pin+"g(\"-._~\");\n").Pins()
	for i, pin := range pins {
		if _, err := pin.Set(source.Options{}); errors.Is(err, source.ErrTooManySteps) != (i == 5000) {
			t.Fatalf("pin %d: %v", i, err)
		}
	}
}

func TestALibraryNameTakesNoStepsForItsOtherUses(t *testing.T) {
	sets, err := mustRead(t, "a.py", "import string\n"+strings.Repeat("f(string.ascii_letters + '-')\n", 20_000)).Sets()
	if len(sets) != 20_000 || err != nil {
		t.Errorf("got %d sets, %v", len(sets), err)
	}
}

func TestAPastedBlankIsABlank(t *testing.T) {
	if s, err := find("A.java", "long[] t\u00a0=\u00a0{0L, 0x600000000L};"); err != nil || s.Members.String() != "ab" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAdviceNamesACauseOrIsLeftOut(t *testing.T) {
	for _, tc := range []struct{ file, text, want string }{
		{"a.js", "const t = /[ab]/", ""},
		{"a.py", "t = 'ab'", ""},
		{"a.go", "func t(c byte) bool { return c == 'a' || c == 'b' }", ""},
		{"a.go", "var t = [128]bool{'a': true, 'b': true}", ""},
		{"a.c", "char t[128] = {['a'] = 'a', 'b'};", ""},
		{"a.php", "<?php $t = preg_match('/^[`a]+$/', $s);", `a.php:1:26: "$" also matches before a final line feed: use the anchor that matches only at the very end of the text`},
		{"a.py", "t = re.compile('^[`a]+$')", `a.py:1:18: "$" also matches before a final line feed: use the anchor that matches only at the very end of the text`},
		{"a.rb", "t = /^[`a]+$/", `a.rb:1:7: "^" and "$" match at each line: use the anchors that match only at the two ends of the text`},
		{"a.js", "const t = /^[`a]+$/m", `a.js:1:13: in multiline mode, "^" and "$" match at each line: turn that mode off`},
		{"a.c", "int t(char c) { return strchr(\"`a\", c) != 0; }", `a.c:1:24: "strchr" also finds the NUL that ends its string: test for NUL first`},
		{"a.js", `const t = /[a\x60\x80-\xff]/`, ""},
		{"a.rb", "t = /[_-a]/", ""},
		{"a.js", "const t = /[`-c]/", "a.js:1:12: \"`-c\" is a range, so it also matches all that lies between its ends: write out the characters that are meant, with any hyphen last"},
		{"a.go", "var t = [2]uint64{0, 0x0000000600000000}", "a.go:1:22: bit 32 of word 1 stands for `: set it, unless other code deals with that character|a.go:1:22: bit 34 of word 1 stands for b: clear it, unless other code deals with that character"},
		{"flags.c", "char t[128] = {['a'] = 2, 5};", ""},
	} {
		s, err := find(tc.file, tc.text)
		if err == nil && s.NeedsMask() != nil {
			err = s.Choose("6")
		}
		if err != nil {
			t.Fatal(err)
		}
		var edits []string
		for _, edit := range s.Edits(codec.SetOf("`a"), codec.Set{}) {
			edits = append(edits, edit.String())
		}
		if got := strings.Join(edits, "|"); got != tc.want {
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
		"pins.c":    func(n int) string { return strings.Repeat("// percent:audit --rule A\nf(\"-._~\");\n", n/2) },
		"returns.c": func(n int) string {
			return "int t(int c) {" + strings.Repeat("if (c < 0) return 1;", n/16) + "return c == 'a'; }"
		},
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
	sets, _ := f.Sets()
	f.Spots(sets)
	for _, place := range []string{"t", "1", "1:9"} {
		if s, err := f.SetAt(place, source.Options{AsWritten: len(text)%2 == 0}); err != nil {
			errs = append(errs, err)
		} else {
			sets = append(sets, s)
		}
	}
	for _, pin := range f.Pins() {
		if pin.Err == nil {
			_, _ = pin.Set(source.Options{})
		}
	}
	for _, s := range sets {
		s.Layout()
		if s.NeedsMask() == nil {
			s.Invert()
			s.Edits(s.Members.Union(codec.SetOf("\x00\xff")), codec.Set{})
		}
	}
	return errs
}

func FuzzRead(f *testing.F) {
	texts := fixtures(f)
	names := slices.Sorted(maps.Keys(texts))
	for i, name := range names {
		for _, paragraph := range strings.Split(texts[name], "\n\n") {
			f.Add(uint8(i), paragraph)
		}
	}
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		for _, err := range exercise(names[int(language)%len(names)], text) {
			if !nextStep.MatchString(err.Error()) {
				t.Errorf("no place or no next step in %v", err)
			}
		}
	})
}

func TestAClassThatSpellsTheFirstCharacterBeyondASCIICoversIt(t *testing.T) {
	s, err := find("a.py", `t = re.compile(r"^[0-9\x80]+\Z", re.I)`)
	if err != nil || !s.Members.Contains(0x80) || s.Extent == source.OnlyASCII {
		t.Errorf("got %+v, %v", s, err)
	}
}
