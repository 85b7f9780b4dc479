package syntax_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
	"github.com/percent/percent/internal/testenv"
)

func index(name, text string) *syntax.File {
	return syntax.Index(token.Lex(token.LanguageOf(name), text))
}

// question matches a use such as is2(this.x), or unknown(x). See testdata/names.txtar.
var question = regexp.MustCompile(`\b(?:is(\d+)|unknown)\([^)]*\)`)

func TestWhatANameMeans(t *testing.T) {
	for _, file := range txtar.Parse(testenv.Read(t, "testdata/names.txtar")).Files {
		t.Run(file.Name, func(t *testing.T) {
			f := index(file.Name, string(file.Data))
			questions := question.FindAllStringIndex(f.Text, -1)
			if questions == nil {
				t.Fatal("the file asks nothing")
			}
			for _, q := range questions {
				use, got := f.At(q[1]-len("x)")), ""
				if d, _ := f.Lookup(f.Spelling(use), use); d != nil {
					got = f.Written(f.Extent(d))
				}
				if asked := f.Text[q[0]:q[1]]; got != question.FindStringSubmatch(asked)[1] {
					t.Errorf("line %d: %s means %q", 1+strings.Count(f.Text[:q[0]], "\n"), asked, got)
				}
			}
		})
	}
}

func TestWhatMayWriteToACollection(t *testing.T) {
	const js, python = "const x = new Set('ab');\n", "x = set('ab')\n"
	for text, mayWrite := range map[string]bool{
		js + "x.add('c')":                            true,
		js + "const y = x":                           true,
		js + "exports.x = x; exports.x.add('c')":     true,
		js + "function f(y = x) {}":                  true,
		js + "use({ x })":                            true,
		js + "function f(x) { x.add('c') }":          false,
		js + "items.map((x) => x.add('c'))":          false,
		js + "{ const x = []; x.push(1) }":           false,
		js + "other.x.add('c')":                      false,
		js + "module.exports = { x, y: x }":          false,
		js + "export default x":                      false,
		python + "def f():\n  x.add('c')":            true,
		python + "def f():\n  global x\n  x = set()": true,
		python + "def f(x=x):\n  x.add('c')":         true,
		python + "class A:\n  x = x":                 true,
		python + "def f():\n  x = []\n  x.pop()":     false,
		python + "f(x=1)":                            false,
	} {
		f := index(map[bool]string{true: "a.js", false: "a.py"}[strings.HasPrefix(text, js)], text)
		if at := f.Touch(f.Definitions[0]); at > 0 != mayWrite {
			t.Errorf("got token %d in\n%s", at, text)
		}
	}
}

func TestADefinitionIsFoundAtAnyDistance(t *testing.T) {
	f := index("a.js", "function outer() {\n"+strings.Repeat("let n = 1;\n", 500)+"use(last)\n}")
	last := int(f.Spelled("last")[0])
	if d := f.Around(last); d == nil || d != f.FunctionAround(last) || f.Spelling(d.Name) != "outer" {
		t.Errorf("got %+v", d)
	}
}
