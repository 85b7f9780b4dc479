package vectors_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/testenv"
)

// Each line of a validators' program prints its name, and how many cases it gets wrong.
func checkValidators(t *testing.T, output string, count int) {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) != count {
		t.Fatalf("want %d lines: %s", count, output)
	}
	for _, line := range lines {
		if strings.HasPrefix(line, "right") != strings.HasSuffix(line, " 0") {
			t.Errorf("wrong cases of %s", line)
		}
	}
}

func TestTheCasesCatchMistakesInPatterns(t *testing.T) {
	const script = `
import json, re, sys
cases = json.load(sys.stdin)["contains_all"]
MARKS = "!#$%&'*+.^_\x60|~-"
C = f"[0-9A-Za-z{MARKS}]"
for name, pattern, flags in [
    ("right", rf"\A{C}+\Z", 0),
    ("right, with its case folded in ASCII", rf"\A[0-9a-z{MARKS}]+\Z", re.I | re.A),
    ("$ before a line feed", rf"^{C}+$", 0),
    ("no first anchor", rf"{C}+\Z", 0),
    ("no last anchor", rf"\A{C}+", 0),
    ("the flag m", rf"^{C}+\Z", re.M),
    ("the folding of case", rf"\A[0-9a-z{MARKS}]+\Z", re.I),
    ("\\w", rf"\A[\w{MARKS}]+\Z", 0),
    ("\\d", rf"\A[\dA-Za-z{MARKS}]+\Z", 0),
    ("the first unchecked", rf"\A.{C}*\Z", re.S),
    ("the last unchecked", rf"\A{C}*.\Z", re.S),
]:
    print(name, sum(bool(re.search(pattern, c["text"], flags)) != c["valid"] for c in cases))`
	cases, _ := json.Marshal(vectors.ForSet(percent.TChar))
	python := testenv.Command(t, "", "python3", "-c", script)
	python.Stdin = bytes.NewReader(cases)
	checkValidators(t, testenv.Output(t, python), 11)
}

func TestTheCasesCatchMistakesInC(t *testing.T) {
	program := `#include <stdio.h>
#include <string.h>
static const char tchar[] = "!#$%&'*+-.^_\x60|~" "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
static char table[256];
static const struct { int c, member; } cases[] = {CASES};
#define TRY(name, test) do { int wrong = 0; \
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) { int c = cases[i].c; wrong += !!(test) != cases[i].member; } \
	printf("%s %d\n", name, wrong); } while (0)
int main(void) {
	for (const char *p = tchar; *p; p++) table[(int)*p] = 1;
	TRY("right", c < 256 && table[c]);
	TRY("c & 0xFF", table[c & 0xFF]);
	TRY("c & 0x7F", c < 256 && table[c & 0x7F]);
	TRY("strchr", c < 128 && strchr(tchar, c));
}`
	var cases string
	for _, c := range vectors.ForSet(percent.TChar).Contains {
		cases += fmt.Sprintf("{%d, %d},", c.Char, map[bool]int{true: 1}[c.Member])
	}
	dir := testenv.Dir(t, map[string]string{"a.c": strings.Replace(program, "CASES", cases, 1)})
	testenv.Run(t, dir, "cc", "-o", "a", "a.c")
	checkValidators(t, testenv.Run(t, dir, "./a"), 4)
}

func TestWhereTheCasesStop(t *testing.T) {
	for members, last := range map[codec.Set]rune{
		codec.SetOf("\n"): 0x1d41a, byteset.High: 0xff, byteset.Complement(codec.Set{}): 0xff, codec.SetOf("\x80"): 0x7f, codec.SetOf("-\x80"): 0x7f,
	} {
		s := vectors.ForSet(members)
		if got := s.Contains[len(s.Contains)-1]; got.Char != last || got.Member != (last == 0xff) {
			t.Errorf("%q: the last case is %+v", members, got)
		}
		isNoMember := func(r rune) bool { return r > 0xff || !members.Contains(byte(r)) }
		for _, c := range s.ContainsAll {
			if c.Text == "" || c.Valid == strings.ContainsFunc(c.Text, isNoMember) || slices.Max([]rune(c.Text)) > last {
				t.Errorf("%q: %+v", members, c)
			}
		}
	}
}

// The cases are those that docs/audit-reference.md promises.
func TestASetHasThePromisedCases(t *testing.T) {
	s := vectors.ForSet(percent.Unreserved)
	hasText := func(text string, isValid bool) {
		t.Helper()
		if !slices.ContainsFunc(s.ContainsAll, func(c vectors.TextCase) bool { return c.Text == text && c.Valid == isValid }) {
			t.Errorf("no case says that %q is valid: %v", text, isValid)
		}
	}
	chars := []rune{'а', '中', 'Ａ', '١', '１', '\u212a', '\U0001d41a'}
	for r := range rune(0x200) {
		chars = append(chars, r)
	}
	for _, r := range chars {
		isMember := r < 0x80 && percent.Unreserved.Contains(byte(r))
		if !slices.Contains(s.Contains, vectors.CharCase{Char: r, Member: isMember}) {
			t.Errorf("no case says that %U is a member: %v", r, isMember)
		}
		hasText("a"+string(r)+"a", isMember)
	}
	for _, edge := range []string{"\n", "\r", "\r\n", "\v", "\f", "\u0085", "\u2028", "\u2029", "\x00", " ", "!"} {
		hasText(edge+"a", false)
		hasText("a"+edge, false)
	}
}
