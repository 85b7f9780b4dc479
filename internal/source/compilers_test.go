package source_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

// A compiler is a language, and how to write a program in it that prints, for each
// definition, a line with a 0 or a 1 for each byte, or "error".
type compiler struct {
	file     string
	commands []string
	// program takes the definitions, and then the calls that print them.
	program, show string
	// forms has a definition of the name %[1]s as %[2]s, on one line, and then its test of the byte c.
	forms map[string][2]string

	or, and, not, complement string
	casts                    []string // of %s
	escapes                  []string // that its strings have
	charSuffix               string   // to compare c with a character
}

var compilers = []compiler{
	{
		file: "a.c", commands: []string{"cc -w -o a a.c", "./a"}, or: "||", and: "&&", not: "!", complement: "~",
		program: "#include <stdint.h>\n#include <stdio.h>\n#include <string.h>\n%s\nint main(void) {\n%s}\n",
		show:    "for (int c = 0; c < 256; c++) putchar(%s ? '1' : '0'); puts(\"\");\n",
		casts:   []string{"(uint8_t)(%s)", "(int)(%s)", "(unsigned)(%s)", "(uint64_t)(%s)", "(signed char)(%s)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\?`, `\xe9`, `" "`},
		forms: map[string][2]string{
			"array":     {"static int %[1]s(int c) { const uint8_t a[32] = {%[2]s}; return a[c / 8] >> c %% 8 & 1; }", "%s(c)"},
			"string":    {`static const char %s[] = "%s";`, "memchr(%s, c, sizeof %[1]s - 1)"},
			"condition": {"static int %s(char c) { return %s; }", "%s((char)c)"},
		},
	},
	{
		file: "a.go", commands: []string{"go run a.go"}, or: "||", and: "&&", not: "!", complement: "^",
		program: "package main\nimport (\"fmt\"; \"regexp\"; \"strings\")\n%s\nfunc main() {\n%s}\n" +
			"func show(f func(c int) bool) {\ndefer func() { if recover() != nil { fmt.Println(\"error\") } }()\ns := \"\"\n" +
			"for c := 0; c < 256; c++ { s += map[bool]string{false: \"0\", true: \"1\"}[f(c)] }\nfmt.Println(s)\n}\n",
		show:    "show(func(c int) bool { return %s })\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\x2d`, `\055`, `\n`, `\xe9`, `\u002e`, `" + "`},
		forms: map[string][2]string{
			"array":     {"var %s = [32]uint8{%s}", "%s[c/8]>>uint(c%%8)&1 == 1"},
			"string":    {`const %s = "%s"`, "strings.IndexByte(%s, byte(c)) >= 0"},
			"condition": {"func %s(c byte) bool { return %s }", "%s(byte(c))"},
			"class":     {"func %s() *regexp.Regexp { return regexp.MustCompile(%s) }", "%s().MatchString(string(rune(c)))"},
		},
	},
	{
		file: "a.rs", or: "||", and: "&&", not: "!", complement: "!", charSuffix: "b",
		commands: []string{
			`rustc --edition 2018 --cap-lints allow --crate-type rlib --crate-name percent_encoding --cfg feature="alloc" CRATE`,
			"rustc --edition 2021 --cap-lints allow -C overflow-checks=off -L . --extern percent_encoding a.rs", "./a",
		},
		program: "use percent_encoding::{percent_encode, AsciiSet, CONTROLS, NON_ALPHANUMERIC};\n%s\nfn main() {\n%s}\n",
		show:    "for c in 0..=255u8 { print!(\"{}\", (%s) as u8) } println!();\n",
		casts:   []string{"((%s) as u8)", "((%s) as u32 as u8)"},
		escapes: []string{`\x2d`, `\0`, `\n`, `\xe9`},
		forms: map[string][2]string{
			"array":     {"fn %[1]s(c: u8) -> bool { let a: [u8; 32] = [%[2]s]; a[c as usize / 8] >> (c %% 8) & 1 == 1 }", "%s(c)"},
			"string":    {`const %s: &[u8] = b"%s";`, "%s.contains(&c)"},
			"condition": {"fn %s(c: u8) -> bool { %s }", "%s(c)"},
			"chain":     {"const %s: &AsciiSet = &%s;", "percent_encode(&[c], %s).to_string().len() == 3"},
		},
	},
	{
		file: "a.js", commands: []string{"node a.js"}, or: "||", and: "&&", not: "!", complement: "~",
		program: "%s\n%s\nfunction show(f) { try { console.log(Array.from({ length: 256 }, (_, c) => +!!f(c)).join('')) } catch { console.log('error') } }\n",
		show:    "show((c) => %s);\n",
		casts:   []string{"((%s) >>> 0)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\xe9`, `\u{2e}`, `\-`, `" + "`},
		forms: map[string][2]string{
			"array":     {"const %s = new Uint8Array([%s]);", "%s[c >> 3] >> (c & 7) & 1"},
			"string":    {`const %s = "%s";`, "%s.includes(String.fromCharCode(c))"},
			"condition": {"const %s = (c) => %s;", "%s(c)"},
			"class":     {"function %s() { return new RegExp(%s); }", "%s().test(String.fromCharCode(c))"},
		},
	},
	{
		file: "a.py", commands: []string{"python3 -W ignore a.py"}, or: "or", and: "and", not: "not ", complement: "~",
		program: "import re\ndef show(f):\n    try: print(''.join(str(int(bool(f(c)))) for c in range(256)))\n    except re.error: print('error')\n%s\n%s",
		show:    "show(lambda c: %s)\n",
		casts:   []string{"(%s)"},
		escapes: []string{`\x2d`, `\55`, `\0`, `\n`, `\xe9`, `\-`, `" b"`},
		forms: map[string][2]string{
			"array":     {"%s = bytes([%s])", "%s[c // 8] >> c %% 8 & 1"},
			"string":    {`%s = b"%s"`, "c in %s"},
			"condition": {"def %s(c): return %s", "%s(c)"},
			"class":     {"def %s(): return re.compile(%s)", "%s().match(chr(c))"},
		},
	},
	{
		file: "A.java", commands: []string{"java A.java"}, or: "||", and: "&&", not: "!", complement: "~",
		program: "import java.util.regex.*;\nclass A {\n%s\npublic static void main(String[] args) {\n%s}\n" +
			"static void show(java.util.function.IntPredicate f) {\nString s = \"\";\ntry { for (int c = 0; c < 256; c++) s += f.test(c) ? 1 : 0; }\n" +
			"catch (RuntimeException e) { s = \"error\"; }\nSystem.out.println(s);\n}\n}\n",
		show:    "show(c -> %s);\n",
		casts:   []string{"(byte) (%s)", "(char) (%s)", "(int) (%s)"},
		escapes: []string{`\55`, `\0`, `\n`, `\351`, `\u002e`, `" + "`},
		forms: map[string][2]string{
			"array":     {"static final byte[] %s = {%s};", "(%s[c / 8] >> c %% 8 & 1) == 1"},
			"string":    {`static final String %s = "%s";`, "%s.indexOf(c) >= 0"},
			"condition": {"static boolean %s(char c) { return %s; }", "%s((char) c)"},
			"class":     {"static Pattern %s() { return Pattern.compile(%s); }", "%s().matcher(\"\" + (char) c).matches()"},
		},
	},
}

// A writer makes random code for a compiler.
type writer struct {
	compiler
	*rand.Rand
}

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) joined(most int, separators []string, item func() string) string {
	text := item()
	for range w.IntN(most) {
		text += w.pick(separators...) + item()
	}
	return text
}

// arithmetic leaves its operators without parentheses, so that precedence decides.
func (w writer) arithmetic(depth int) string {
	operators := []string{" + ", " << ", " >> ", " | ", " & ", " ^ ", " * "}
	if w.IntN(4) == 0 { // never beside a shift, whose count must not be negative
		operators = []string{" - ", " + ", " | ", " & " + w.complement}
	}
	return w.joined(4, operators, func() string {
		if depth > 0 && w.IntN(5) == 0 {
			return fmt.Sprintf(w.pick(w.casts...), "("+w.arithmetic(depth-1)+") & 3")
		}
		return fmt.Sprintf(w.pick("%d", "%#x"), w.IntN(4))
	})
}

func (w writer) array() string {
	words := strings.Split(strings.Repeat("0 ", 31)+"0", " ")
	words[w.IntN(len(words))] = "(" + w.arithmetic(1) + ") & 0xff"
	for i := range words {
		if w.file == "A.java" {
			words[i] = "(byte) (" + words[i] + ")"
		}
	}
	return strings.Join(words, ", ")
}

func (w writer) string() string {
	return w.joined(6, []string{""}, func() string {
		if w.IntN(3) == 0 {
			return w.pick(w.escapes...)
		}
		return w.pick(strings.Fields("g k z G 7 8 0 ! # $ % & ( * + , . / : ; = @ _ ~")...)
	})
}

func (w writer) condition(depth int) string {
	return w.joined(4, []string{" " + w.or + " ", " " + w.and + " "}, func() string {
		if depth > 0 && w.IntN(4) == 0 {
			return w.pick("", w.not) + "(" + w.condition(depth-1) + ")"
		}
		constant := fmt.Sprintf(w.pick("%d", "%#x"), w.IntN(256))
		if w.file != "a.js" && w.file != "a.py" && w.IntN(2) == 0 {
			constant = w.charSuffix + strconv.QuoteRune(rune('0'+w.IntN(40)))
		}
		operand := w.pick("c", "c", "c", "c", "c", "c", "c", "c", "(c | 0x20)", "(c & 0x7f)", "c >> 1", "c - 48", "c + 200")
		return operand + w.pick(" == ", " != ", " < ", " <= ", " > ", " >= ") + "(" + constant + ")"
	})
}

func (w writer) class() string {
	inside := w.joined(6, []string{""}, func() string {
		return w.pick(strings.Fields(`a k s Z 0 9 a-f A-Z 0-9 !-/ - - ^ . $ & && ~ [ ] \] \\ \- \. \w \d \s \W \t \v \x41 \u0041 \101 \0 \x7f-\xff [:alpha:] \p{L} é`)...)
	})
	pattern := "[" + w.pick("", "", "^") + inside + "]"
	if w.IntN(4) > 0 {
		return strconv.QuoteToASCII(pattern)
	}
	if w.file == "a.js" {
		return strconv.QuoteToASCII(pattern) + `, "i"`
	}
	return strconv.QuoteToASCII("(?i)" + pattern)
}

func (w writer) chain() string {
	return w.pick("CONTROLS", "NON_ALPHANUMERIC") + w.joined(8, []string{""}, func() string {
		return fmt.Sprintf(w.pick(".add(b%q)", ".remove(b%q)", ".add(%d)"), ' '+w.IntN(95))
	})
}

// Random definitions give the members that their compiler gives them, or are refused.
func TestAgainstTheCompilers(t *testing.T) {
	perForm := 60
	if testenv.Wide() {
		perForm = 400
	}
	for _, c := range compilers {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			w := writer{c, rand.New(rand.NewPCG(20, 20))}
			var definitions, calls, forms []string
			for _, form := range []string{"array", "string", "condition", "class", "chain"} {
				random := map[string]func() string{
					"array": w.array, "string": w.string, "condition": func() string { return w.condition(2) }, "class": w.class, "chain": w.chain,
				}[form]
				for n := 0; n < perForm && c.forms[form][0] != "" && (c.file != "A.java" || form != "array" || n < 200); n++ {
					name := fmt.Sprint("t", len(forms))
					definitions = append(definitions, fmt.Sprintf(c.forms[form][0], name, random()))
					calls = append(calls, fmt.Sprintf(c.show, fmt.Sprintf(c.forms[form][1], name)))
					forms = append(forms, form)
				}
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
		if line == "error" {
			continue
		}
		// Each is read alone, for the limit on steps is a file's.
		f, err := source.Read(c.file, strings.NewReader(fmt.Sprintf(c.program, definitions[i], "")))
		if err != nil {
			t.Fatal(err)
		}
		tried[forms[i]]++
		s, err := f.Find(fmt.Sprint("t", i), false)
		if err != nil || s.Form != forms[i] || forms[i] == "class" && strings.Contains(fmt.Sprint(s.Notes), "one class") {
			refused[forms[i]]++
			continue
		}
		for b := range s.Covers.All() {
			if s.Members.Contains(b) != (line[b] == '1') {
				t.Errorf("%s\nis misread at %#x", definitions[i], b)
				break
			}
		}
	}
	t.Logf("refused %v of %v", refused, tried)
	for form, n := range tried {
		if 3*refused[form] > 2*n {
			t.Errorf("%d of %d in the form %s are refused", refused[form], n, form)
		}
	}
}
