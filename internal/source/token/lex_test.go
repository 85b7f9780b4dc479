package token_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/internal/testenv"
)

// In each file, the word "code" stands only in code, and the word "text" only outside it.
func TestTheLexerKeepsItsPlace(t *testing.T) {
	for _, file := range txtar.Parse(testenv.Read(t, "testdata/places.txtar")).Files {
		t.Run(file.Name, func(t *testing.T) {
			f := token.Lex(token.LanguageOf(file.Name), string(file.Data))
			seen := map[string]int{}
			for i := f.All().From; i < f.All().To; i++ {
				seen[strings.TrimPrefix(f.Spelling(i), "$")]++
			}
			if want := strings.Count(f.Text, "code"); f.IsCut || seen["code"] != want || seen["text"] > 0 || want == 0 {
				t.Errorf("cut: %t; %d of %d words of code are seen, and %d of text", f.IsCut, seen["code"], want, seen["text"])
			}
		})
	}
}

func TestTheLexerSaysWhenItIsLost(t *testing.T) {
	for name, text := range map[string]string{
		"quote.js": "a = 'b\nc = 1", "bracket.py": "a = (1", "stray.go": "a := 1)", "comment.c": "/* a", "template.js": "`${a",
		"heredoc.php": "<?php $a = <<<A\nb", "element.jsx": "a = <b c>d", "raw.cs": `a = """b`, "deep.js": strings.Repeat("`${", 1000),
	} {
		if !token.Lex(token.LanguageOf(name), text).IsCut {
			t.Errorf("%s is not cut", name)
		}
	}
}
