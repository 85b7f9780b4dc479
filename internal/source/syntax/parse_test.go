package syntax_test

import (
	"strings"
	"testing"

	"github.com/percent/percent/internal/source/syntax"
)

// grouped writes an expression with parentheses around each operator and its operands.
func grouped(f *syntax.File, n *syntax.Node) string {
	switch n.Kind {
	case syntax.Unknown:
		return "?"
	case syntax.Unary:
		return "(" + n.Operator + grouped(f, n.X) + ")"
	case syntax.Binary:
		return "(" + grouped(f, n.X) + n.Operator + grouped(f, n.Y) + ")"
	}
	return f.Written(n.Span)
}

// The groupings are those of each language's table of operators.
func TestPrecedence(t *testing.T) {
	for _, tc := range []struct{ file, text, want string }{
		{"a.c", "a & b == c << 1 + d", "(a&(b==(c<<(1+d))))"},
		{"a.go", "a & b == c << 1 + d", "((a&b)==((c<<1)+d))"},
		{"a.py", "not a == b or c & d == e", "((!(a==b))||((c&d)==e))"},
		{"a.rb", "a or b and c", "((a||b)&&c)"},
		{"a.php", "<?php $a or $b and $c", "($a||($b&&$c))"},
		{"a.js", "!a === b", "((!a)==b)"},
		{"a.kt", "a in b..c && d", "((ain(b..=c))&&d)"},
		{"a.c", "a +", "?"},
	} {
		if f := index(tc.file, tc.text); grouped(f, f.ParseAll(f.All())) != tc.want {
			t.Errorf("%s: %s is read as %s", tc.file, tc.text, grouped(f, f.ParseAll(f.All())))
		}
	}
}

func TestWhatADirectiveMayLeaveOut(t *testing.T) {
	for text, want := range map[string]bool{
		"#ifndef H\n#define H\nx\n#endif":            false,
		"#if !defined(H)\n#define H\nx\n#endif":      false,
		"#if A\n#endif\nx":                           false,
		"#ifndef H\n#define H\n#else\nx\n#endif":     true,
		"#ifndef H\n#define H\nx\n#else\n#endif":     true,
		"#if !defined(H) && A\n#define H\nx\n#endif": true,
		"#if A\n#if B\n#endif\nx\n#endif":            true,
	} {
		if f := index("a.c", text); f.SwitchAround(f.At(strings.Index(text, "x"))) > 0 != want {
			t.Errorf("want %t for\n%s", want, text)
		}
	}
}
