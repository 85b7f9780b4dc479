package class_test

import (
	"strings"
	"testing"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/class"
	"github.com/percent/percent/internal/source/token"
)

// read takes a pattern in the dialect of a file's extension.
func read(extension, text, flags string) ([]class.Class, class.Frame) {
	p := class.Pattern{Dialect: token.LanguageOf(extension).Regexps}
	for _, r := range text {
		p.Units = append(p.Units, token.Unit{Code: r})
	}
	p.SetFlags(flags)
	return p.Classes()
}

// The members are those of each engine's manual. "" is a refusal.
func TestMembers(t *testing.T) {
	for _, tc := range []struct{ extension, text, flags, want string }{
		{".go", `[]a-c]`, "", "]abc"},
		{".go", `[+-.]`, "", "-+,."},
		{".go", `[\d-.]`, "", "-.0123456789"},
		{".go", `[\u0041]`, "", ""},
		{".go", `[c-a]`, "", ""},
		{".py", `[\d-.]`, "", ""},
		{".py", `[\d]`, "", "0123456789 x80-xFF"},
		{".py", `[\d]`, "a", "0123456789"},
		{".js", `[]a]`, "", ""},
		{".js", `[\_]`, "", "_"},
		{".js", `[\_]`, "u", ""},
		{".js", `[k]`, "i", "Kk"},
		{".java", `[\011]`, "", "HT"},
		{".java", `[\101]`, "", ""},
		{".java", `[a&&b]`, "", ""},
		{".rb", `[[:xdigit:]]`, "", "0123456789ABCDEFabcdef"},
		{".rb", `[\x80]`, "", ""},
		{".rb", `[\x80]`, "n", "x80"},
		{".cs", `[a-z-[b]]`, "", ""},
	} {
		classes, _ := read(tc.extension, tc.text, tc.flags)
		c, got := classes[0], ""
		if c.TakesWide {
			c.Members = c.Members.Union(byteset.High)
		}
		if c.Err == nil {
			got = byteset.Spell(c.Members)
		}
		if got != tc.want {
			t.Errorf("%+v: got %q, %v", tc, got, c.Err)
		}
	}
}

func TestFrames(t *testing.T) {
	for _, tc := range []struct{ extension, text, flags, want string }{
		{".js", `^[a]+$`, "", "anchored"},
		{".js", `^(?:[a]{1,8})?$`, "", "anchored"},
		{".js", `^[a]+`, "", "alone"},
		{".js", `(^[a]+$)?`, "", "alone"},
		{".js", `(^[a]+)?$`, "", "alone"},
		{".js", `^[a]+$`, "m", "alone LF CR"},
		{".js", `^[a]+\z`, "", ""},
		{".js", `^[a]++$`, "", ""},
		{".js", `^[a]{2,1}$`, "", ""},
		{".js", `^([a]+$`, "", ""},
		{".js", `^[a]|b$`, "", ""},
		{".go", `\A[a]+\Z`, "", ""},
		{".py", `^[a]+$`, "", "anchored LF"},
		{".py", `^[a]+\Z`, "", "anchored"},
		{".php", `^[a]++$`, "D", "anchored"},
		{".java", `^[a]+\Z`, "", "anchored LF CR"},
		{".java", `^[a]+$`, "d", "anchored LF"},
		{".swift", `^[a]+$`, "", "anchored LF VT FF CR"},
		{".rb", `^[a]+\z`, "", "alone LF"},
	} {
		_, frame := read(tc.extension, tc.text, tc.flags)
		var words []string
		if frame.IsAlone {
			words = append(words, map[bool]string{false: "alone", true: "anchored"}[frame.IsAnchored])
		}
		for b := range frame.LineEnds.Members.All() {
			words = append(words, byteset.Name(b))
		}
		if got := strings.Join(words, " "); got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}

func TestShapes(t *testing.T) {
	for text, want := range map[string]class.Shape{"-._~": class.List, "a-z_": class.Inside, `\!\$`: class.Inside, "^[a-z]+$": class.Whole} {
		if got, err := class.ShapeOf(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"[!*]", "e-mail", `.\-`, `(?:\$|\(|\))`} {
		if _, err := class.ShapeOf(text); err == nil {
			t.Errorf("%s is given a shape", text)
		}
	}
}
