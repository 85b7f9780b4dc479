package source_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

// A compiler is a language, and how to write a program in it that prints, for each
// definition, a line with a 0 or a 1 for each byte, or "error".
type compiler struct {
	file     string
	commands []string
	isSlow   bool // or rarely installed, so that only a wide run asks for it
	// program takes the definitions, and then the calls that print them.
	program, show string
	forms         map[string]form

	or, and, not, complement string
	casts                    []string          // of %s
	escapes                  []string          // that its strings have
	char                     string            // a character to compare c with, from its quoted form; "" if there is none
	label                    string            // of a switch, from a number; "" if that will do
	entry                    string            // of an array of bytes, from a number; "" if it needs no cast
	operators                *strings.Replacer // from C's to its own, if they differ
	pattern                  func(class string, folds bool) string
	flow                     flow
}

// A flow is how a language chooses and returns. Each format takes its tests or labels, and its statements.
type flow struct {
	yes, no, returns string
	when, either     string // an if, and one with an else-if
	switches         string
	arms             []string
	or               string // between two labels
	otherwise        string
	defaultMoves     bool // so it need not be the last arm
}

var (
	cFlow = flow{
		"true", "false", "return %s;", "if (%s) {\n%s\n}", "if (%s) {\n%s\n} else if (%s) {\n%s\n}", "switch (c ) {\n%s\n}",
		[]string{"case %s:\n%s", "case %s:\n  if (c > 52) break;\n%s"}, ": case ", "default:\n%s", true,
	}
	javaFlow = flow{
		"true", "false", "return %s;", cFlow.when, cFlow.either, cFlow.switches, cFlow.arms, ": case ", csharpFlow.otherwise, true,
	}
	csharpFlow = flow{
		"true", "false", "return %s;", cFlow.when, cFlow.either, cFlow.switches,
		[]string{"case %s:\n%s\n  break;"}, ": case ", "default:\n%s\n  break;", true,
	}
	goFlow = flow{
		"true", "false", "return %s", "if %s {\n%s\n}", "if %s {\n%s\n} else if %s {\n%s\n}", "switch c {\n%s\n}",
		[]string{"case %s:\n%s", "case %s:\n%s\n  fallthrough", "case %s:\n  if c > 52 { break }\n%s"}, ", ", "default:\n%s", false,
	}
	rustFlow = flow{
		"true", "false", "return %s;", goFlow.when, goFlow.either, "match c {\n%s\n}",
		[]string{"%s => {\n%s\n}", "%s if c > 52 => {\n%s\n},"}, " | ", "_ => {\n%s\n}", false,
	}
	kotlinFlow = flow{
		"true", "false", "return %s", cFlow.when, cFlow.either, "when (c) {\n%s\n}", []string{"%s -> {\n%s\n}"}, ", ", "else -> {\n%s\n}", false,
	}
	zigFlow = flow{
		"true", "false", "return %s;", cFlow.when, cFlow.either, cFlow.switches, []string{"%s => {\n%s\n},"}, ", ", "else => {\n%s\n},", false,
	}
	pythonFlow = flow{
		"True", "False", "return %s", "if %s:\n%s", "if %s:\n%s\nelif %s:\n%s", "match c:\n%s",
		[]string{"case %s:\n%s", "case %s if c > 52:\n%s"}, " | ", "case _:\n%s", false,
	}
	rubyFlow = flow{
		"true", "false", "return %s", "if %s\n%s\nend", "if %s\n%s\nelsif %s\n%s\nend", "case c\n%s\nend",
		[]string{"when %s\n%s", "when %s\n  return true if c > 52\n%s"}, ", ", "else\n%s", false,
	}
)

// A form is how one of the reader's forms is written in a language.
type form struct {
	definition  string // of the name %[1]s as %[2]s
	test        string // of the byte c against the name %s
	mostRefused int    // in percent, as last measured
}

func inlineFlag(class string, folds bool) string {
	if folds {
		class = "(?i)" + class
	}
	return strconv.QuoteToASCII(class)
}

// singleQuoted writes text as PHP and Ruby read it.
func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, `\`, `\\`) + "'" }

var compilers = []compiler{
	{
		file: "a.c", flow: cFlow, commands: []string{"cc -w -o a a.c", "./a"}, or: "||", and: "&&", not: "!", complement: "~", char: "%s",
		program: "#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <string.h>\n%s\nint main(void) {\n%s}\n",
		show:    "for (int c = 0; c < 256; c++) putchar(%s ? '1' : '0'); puts(\"\");\n",
		casts:   []string{"(uint8_t)(%s)", "(int)(%s)", "(unsigned)(%s)", "(uint64_t)(%s)", "(signed char)(%s)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\?`, `\xe9`, `" "`},
		forms: map[string]form{
			"array":     {"static int in_%[1]s(int c) { const uint8_t %[1]s[32] = {%[2]s}; return %[1]s[c / 8] >> c %% 8 & 1; }", "in_%s(c)", 2},
			"string":    {`static const char %s[] = "%s";`, "memchr(%s, c, sizeof %[1]s - 1)", 25},
			"condition": {"static int %s(char c) { return %s; }", "%s((char)c)", 26},
			"function":  {"static bool %s(char c) {\n%s\n}", "%s((char)c)", 0},
		},
	},
	{
		file: "a.go", flow: goFlow, commands: []string{"go run a.go"}, or: "||", and: "&&", not: "!", complement: "^", char: "%s", pattern: inlineFlag,
		program: "package main\nimport (\"fmt\"; \"regexp\"; \"strings\")\n%s\nfunc main() {\n%s}\n" +
			"func show(f func(c int) bool) {\ndefer func() { if recover() != nil { fmt.Println(\"error\") } }()\ns := \"\"\n" +
			"for c := 0; c < 256; c++ { s += map[bool]string{false: \"0\", true: \"1\"}[f(c)] }\nfmt.Println(s)\n}\n",
		show:    "show(func(c int) bool { return %s })\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\x2d`, `\055`, `\n`, `\xe9`, `\u002e`, `" + "`},
		forms: map[string]form{
			"array":     {"var %s = [32]uint8{%s}", "%s[c/8]>>uint(c%%8)&1 == 1", 0},
			"string":    {`const %s = "%s"`, "strings.IndexByte(%s, byte(c)) >= 0", 25},
			"condition": {"func %s(c byte) bool { return %s }", "%s(byte(c))", 44},
			"function":  {"func %s(c byte) bool {\n%s\n}", "%s(byte(c))", 0},
			"class":     {"func %s() *regexp.Regexp { return regexp.MustCompile(%s) }", "%s().MatchString(string(rune(c)))", 10},
		},
	},
	{
		file: "a.rs", flow: rustFlow, or: "||", and: "&&", not: "!", complement: "!", char: "b%s",
		commands: []string{
			`rustc --edition 2018 --cap-lints allow --crate-type rlib --crate-name percent_encoding --cfg feature="alloc" CRATE`,
			"rustc --edition 2021 --cap-lints allow -C overflow-checks=off -L . --extern percent_encoding a.rs", "./a",
		},
		program: "use percent_encoding::{percent_encode, AsciiSet, CONTROLS, NON_ALPHANUMERIC};\n%s\nfn main() {\n%s}\n",
		show:    "for c in 0..=255u8 { print!(\"{}\", (%s) as u8) } println!();\n",
		casts:   []string{"((%s) as u8)", "((%s) as u32 as u8)"},
		escapes: []string{`\x2d`, `\0`, `\n`, `\xe9`},
		forms: map[string]form{
			"array":     {"fn in_%[1]s(c: u8) -> bool { let %[1]s: [u8; 32] = [%[2]s]; %[1]s[c as usize / 8] >> (c %% 8) & 1 == 1 }", "in_%s(c)", 5},
			"string":    {`const %s: &[u8] = b"%s";`, "%s.contains(&c)", 23},
			"condition": {"fn %s(c: u8) -> bool { %s }", "%s(c)", 44},
			"function":  {"fn %s(c: u8) -> bool {\n%s\n}", "%s(c)", 0},
			"chain":     {"const %s: &AsciiSet = &%s;", "percent_encode(&[c], %s).to_string().len() == 3", 0},
		},
	},
	{
		file: "a.js", flow: cFlow, commands: []string{"node a.js"}, or: "||", and: "&&", not: "!", complement: "~",
		pattern: func(class string, folds bool) string {
			if folds {
				return strconv.QuoteToASCII(class) + `, "i"`
			}
			return strconv.QuoteToASCII(class)
		},
		program: "%s\n%s\nfunction show(f) { try { console.log(Array.from({ length: 256 }, (_, c) => +!!f(c)).join('')) } catch { console.log('error') } }\n",
		show:    "show((c) => %s);\n",
		casts:   []string{"((%s) >>> 0)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\xe9`, `\u{2e}`, `\-`, `" + "`},
		forms: map[string]form{
			"array":     {"const %s = new Uint8Array([%s]);", "%s[c >> 3] >> (c & 7) & 1", 0},
			"string":    {`const %s = "%s";`, "%s.includes(String.fromCharCode(c))", 27},
			"condition": {"const %s = (c) => %s;", "%s(c)", 0},
			"function":  {"function %s(c) {\n%s\n}", "%s(c)", 0},
			"class":     {"function %s() { return new RegExp(%s); }", "%s().test(String.fromCharCode(c))", 41},
		},
	},
	{
		file: "a.py", flow: pythonFlow, commands: []string{"python3 -W ignore a.py"}, or: "or", and: "and", not: "not ", complement: "~", pattern: inlineFlag,
		program: "import re\ndef show(f):\n    try: print(''.join(str(int(bool(f(c)))) for c in range(256)))\n    except re.error: print('error')\n%s\n%s",
		show:    "show(lambda c: %s)\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\xe9`, `\-`, `" b"`},
		forms: map[string]form{
			"array":     {"%s = bytes([%s])", "%s[c // 8] >> c %% 8 & 1", 0},
			"string":    {`%s = b"%s"`, "c in %s", 37},
			"condition": {"def %s(c): return %s", "%s(c)", 0},
			"function":  {"def %s(c):\n%s", "%s(c)", 0},
			"class":     {"def %s(): return re.compile(%s)", "%s().match(chr(c))", 28},
		},
	},
	{
		file: "A.java", flow: javaFlow, commands: []string{"java A.java"}, or: "||", and: "&&", not: "!", complement: "~",
		char: "%s", entry: "(byte) (%s)", pattern: inlineFlag,
		program: "import java.util.regex.*;\nclass A {\n%s\npublic static void main(String[] args) {\n%s}\n" +
			"static void show(java.util.function.IntPredicate f) {\nString s = \"\";\ntry { for (int c = 0; c < 256; c++) s += f.test(c) ? 1 : 0; }\n" +
			"catch (RuntimeException e) { s = \"error\"; }\nSystem.out.println(s);\n}\n}\n",
		show:    "show(c -> %s);\n",
		casts:   []string{"(byte) (%s)", "(char) (%s)", "(int) (%s)"},
		escapes: []string{`\55`, `\0`, `\n`, `\351`, `\u002e`, `" + "`},
		forms: map[string]form{
			"array":     {"static byte[] %s() { return new byte[] {%s}; }", "(%s()[c / 8] >> c %% 8 & 1) == 1", 0},
			"string":    {`static final String %s = "%s";`, "%s.indexOf(c) >= 0", 23},
			"condition": {"static boolean %s(char c) { return %s; }", "%s((char) c)", 0},
			"function":  {"static boolean %s(char c) {\n%s\n}", "%s((char) c)", 0},
			"class":     {"static Pattern %s() { return Pattern.compile(%s); }", "%s().matcher(\"\" + (char) c).matches()", 36},
		},
	},
	{
		file: "a.rb", flow: rubyFlow, commands: []string{"ruby -W0 a.rb"}, isSlow: true, or: "||", and: "&&", not: "!", complement: "~",
		pattern: func(class string, folds bool) string {
			if folds {
				return singleQuoted(class) + ", Regexp::IGNORECASE"
			}
			return singleQuoted(class)
		},
		program: "# frozen_string_literal: true\ndef show\n  puts((0..255).map { |c| yield(c) ? 1 : 0 }.join)\nrescue RegexpError\n  puts 'error'\nend\n%s\n%s",
		show:    "show { |c| %s }\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\xe9`, `\-`, `\e`, `\s`, `" "`},
		forms: map[string]form{
			"string":    {`%s = "%s"`, "%s.bytes.include?(c)", 33},
			"condition": {"def %s(c)\n  %s\nend", "%s(c)", 0},
			"function":  {"def %s(c)\n%s\nend", "%s(c)", 0},
			"class":     {"def %s\n  Regexp.new(%s)\nend", "%s.match?(c.chr('UTF-8'))", 21},
		},
	},
	{
		file: "a.php", flow: cFlow, commands: []string{"php a.php"}, isSlow: true, or: "||", and: "&&", not: "!", complement: "~",
		pattern: func(class string, folds bool) string {
			if folds {
				return singleQuoted("#" + class + "#i")
			}
			return singleQuoted("#" + class + "#")
		},
		program: "<?php\nfunction show($f) {\n$s = '';\nfor ($c = 0; $c < 256; $c++) $s .= $f($c) ? 1 : 0;\n" +
			"echo error_get_last() ? 'error' : $s, \"\\n\";\nerror_clear_last();\n}\n%s\n%s",
		show:      "show(fn($c) => %s);\n",
		casts:     []string{"(int) (%s)"},
		operators: strings.NewReplacer("(c ", "($c ", " c ", " $c "),
		escapes:   []string{`\x2d`, `\55`, `\0`, `\n`, `\xe9`, `\-`, `\u{2e}`, `" . "`, "$"},
		forms: map[string]form{
			"string":    {`$%s = "%s";`, "str_contains($GLOBALS['%s'], chr($c))", 30},
			"condition": {"function %s($c) { return %s; }", "%s($c)", 0},
			"function":  {"function %s($c) {\n%s\n}", "%s($c)", 0},
			"class":     {"const %s = %s;", "@preg_match(%s, chr($c))", 55},
		},
	},
	{
		file: "a.cs", flow: csharpFlow, label: "%q", commands: []string{"mcs -warn:0 a.cs", "mono a.exe"}, isSlow: true,
		or: "||", and: "&&", not: "!", complement: "~", char: "%s", entry: "(byte) (%s)", pattern: inlineFlag,
		program: "using System;\nusing System.Text.RegularExpressions;\nclass A {\n%s\nstatic void Main() {\n%s}\n" +
			"static void Show(Func<int, bool> f) {\nvar s = \"\";\ntry { for (int c = 0; c < 256; c++) s += f(c) ? 1 : 0; }\n" +
			"catch (ArgumentException) { s = \"error\"; }\nConsole.WriteLine(s);\n}\n}\n",
		show:    "Show(c => %s);\n",
		casts:   []string{"(byte) (%s)", "(char) (%s)", "(int) (%s)"},
		escapes: []string{`\x2d`, `\0`, `\n`, `\xe9`, `\u002e`, `" + "`},
		forms: map[string]form{
			"array":     {"static readonly byte[] %s = {%s};", "(%s[c / 8] >> c %% 8 & 1) == 1", 0},
			"string":    {`const string %s = "%s";`, "%s.IndexOf((char) c) >= 0", 23},
			"condition": {"static bool %s(char c) => %s;", "%s((char) c)", 26},
			"function":  {"static bool %s(char c) {\n%s\n}", "%s((char) c)", 0},
			"class":     {"static Regex %s => new Regex(%s);", "%s.IsMatch(\"\" + (char) c)", 27},
		},
	},
	{
		file: "a.kt", flow: kotlinFlow, commands: []string{"kotlinc -J-Xmx2g -nowarn a.kt -include-runtime -d a.jar", "java -jar a.jar"}, isSlow: true,
		or: "||", and: "&&", not: "!",
		pattern:   func(class string, folds bool) string { return strings.ReplaceAll(inlineFlag(class, folds), "$", `\$`) },
		operators: strings.NewReplacer(" << ", " shl ", " >> ", " shr ", " | ", " or ", " & ", " and ", " ^ ", " xor ", "0xff", "0x7f"),
		program: "%s\nfun main() {\n%s}\nfun show(f: (Int) -> Boolean) = println(try {\n" +
			"(0..255).joinToString(\"\") { if (f(it)) \"1\" else \"0\" }\n} catch (e: RuntimeException) { \"error\" })\n",
		show:    "show { c -> %s }\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\n`, `\$`, `\u00e9`, `\u002e`, `" + "`},
		forms: map[string]form{
			"array":     {"fun %s() = byteArrayOf(%s)", "(%s()[c / 8].toInt() shr c %% 8 and 1) == 1", 0},
			"string":    {`const val %s = "%s"`, "c.toChar() in %s", 24},
			"condition": {"fun %s(c: Int) = %s", "%s(c)", 0},
			"function":  {"fun %s(c: Int): Boolean {\n%s\n}", "%s(c)", 0},
			"class":     {"fun %s() = Regex(%s)", "%s().matches(c.toChar().toString())", 36},
		},
	},
	{
		file: "a.zig", flow: zigFlow, commands: []string{"zig run a.zig"}, isSlow: true, or: "or", and: "and", not: "!", char: "%s",
		operators: strings.NewReplacer("c - 48", "c -| 48", "c + 200", "c +% 200"),
		program: "const std = @import(\"std\");\n%s\npub fn main() void {\n%s}\n" +
			"fn put(text: []const u8) void { _ = std.os.linux.write(1, text.ptr, text.len); }\n",
		show:    "for (0..256) |n| { const c: u8 = @intCast(n); put(if (%s) \"1\" else \"0\"); } put(\"\\n\");\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\x2d`, `\n`, `\xe9`, `\u{2e}`, `" ++ "`},
		forms: map[string]form{
			"array":     {"const %s = [_]u8{%s};", "%s[c / 8] >> @intCast(c %% 8) & 1 == 1", 1},
			"string":    {`const %s = "%s";`, "std.mem.indexOfScalar(u8, %s, c) != null", 24},
			"condition": {"fn %s(c: u8) bool { return %s; }", "%s(c)", 44},
			"function":  {"fn %s(c: u8) bool {\n%s\n}", "%s(c)", 0},
		},
	},
}

// definitionsPerForm is as many as Java's and Kotlin's compilers take in one file.
const definitionsPerForm = 300

// Random definitions give the members that their compiler gives them, or are refused.
func TestAgainstTheCompilers(t *testing.T) {
	for _, c := range compilers {
		t.Run(c.file, func(t *testing.T) {
			if c.isSlow {
				testenv.OnlyIfWide(t)
			}
			t.Parallel()
			var definitions, calls, forms []string
			for _, form := range slices.Sorted(maps.Keys(c.forms)) {
				w := writer{c, rand.New(rand.NewPCG(20, 20))}
				for range definitionsPerForm {
					name := fmt.Sprint("t", len(forms))
					definitions = append(definitions, fmt.Sprintf(c.forms[form].definition, name, w.random(form)))
					calls = append(calls, fmt.Sprintf(c.show, fmt.Sprintf(c.forms[form].test, name)))
					forms = append(forms, form)
				}
			}
			for _, scoping := range scopings[c.file] {
				name := fmt.Sprint("t", len(forms))
				code := strings.NewReplacer("NAME", name, "LIMIT", fmt.Sprint("L", len(forms)), "CLASS", fmt.Sprint("C", len(forms)))
				definitions = append(definitions, code.Replace(scoping.code))
				call := cmp.Or(code.Replace(scoping.call), fmt.Sprintf(c.forms["function"].test, name))
				calls = append(calls, fmt.Sprintf(c.show, call))
				forms = append(forms, map[bool]string{false: "scoped function", true: mayBeRefused}[scoping.isUnknown])
			}
			program := fmt.Sprintf(c.program, strings.Join(definitions, "\n"), strings.Join(calls, ""))
			c.compare(t, definitions, forms, c.run(t, program))
		})
	}
}

func (c compiler) run(t *testing.T, program string) (lines []string) {
	dir := testenv.Dir(t, map[string]string{c.file: program})
	for _, command := range c.commands {
		args := strings.Fields(command)
		if last := &args[len(args)-1]; *last == "CRATE" {
			*last = testenv.Installed(t, "/usr/share/cargo/registry/percent-encoding-*/src/lib.rs")
		}
		lines = strings.Fields(testenv.Run(t, dir, args[0], args[1:]...))
	}
	return lines
}

func (c compiler) compare(t *testing.T, definitions, forms, lines []string) {
	if len(lines) != len(definitions) {
		t.Fatalf("%d lines for %d definitions", len(lines), len(definitions))
	}
	tried, refused := map[string]int{}, map[string]int{}
	for i, line := range lines {
		// Each is read alone, because the limit on steps is a file's.
		f, err := source.Read(c.file, strings.NewReader(fmt.Sprintf(c.program, definitions[i], "")))
		if err != nil {
			t.Fatal(err)
		}
		// The first line that has the name is where a pin would stand.
		before, _, _ := strings.Cut(f.Text, fmt.Sprint("t", i))
		place := fmt.Sprint("t", i)
		if _, isRandom := c.forms[forms[i]]; !isRandom {
			place = fmt.Sprint(1 + strings.Count(before, "\n"))
		}
		s, err := f.SetAt(place, source.Options{})
		if line == "error" {
			if err == nil {
				t.Errorf("%s\nis read, though its engine refuses it", definitions[i])
			}
			continue
		}
		tried[forms[i]]++
		if err != nil && forms[i] == "scoped function" {
			t.Errorf("%s\nis refused: %v", definitions[i], err)
		}
		if err != nil || string(s.Form) != forms[i] && (s.Form != "condition" || !strings.HasSuffix(forms[i], "function")) {
			refused[forms[i]]++
			continue
		}
		for b := range s.Covers.All() {
			// A byte above 0x7F may be in both, because it stands for characters past 0xFF too.
			isIn, isOut := s.Members.Contains(b), s.Inverse.Contains(b)
			if line[b] == '1' && !isIn || line[b] == '0' && !isOut || isIn && isOut && b < utf8.RuneSelf {
				t.Errorf("%s\nis misread at %#x", definitions[i], b)
				break
			}
		}
	}
	for form := range c.forms {
		n := tried[form]
		t.Logf("%s %s: %d of %d are refused", c.file, form, refused[form], n)
		if n < definitionsPerForm/2 || 100*refused[form] > c.forms[form].mostRefused*n {
			t.Errorf("too few in the form %s are read", form)
		}
	}
}
