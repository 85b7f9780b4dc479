package lang

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"
)

//go:embed python.tmpl
var pythonSource string

func init() {
	// The source's encoding (PEP 263), directives to type checkers, linters and formatters, and a doctest.
	comments := newCommenter("#", `coding([:=])`, `\b(?:type|mypy|pyright|fmt|yapf|ruff|flake8)\s*(:)`, `(>)>>`)
	comments.docs = docStyle{
		`"""%s"""`, `"""%s` + "\n" + `"""`, "", "", "Raises:\n    PercentError: On %s.",
		strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace,
	}
	python := dialect{
		title:        "Python",
		source:       pythonSource,
		funcs:        template.FuncMap{"keywords": pythonKeywords, "def": pythonDef},
		comments:     comments,
		checksByCall: true,
		taken: `False None True and as assert async await bool break bytearray bytes chr class continue def del
			elif else enumerate except finally for from global if import in int is isinstance lambda len
			nonlocal not or ord pass raise range return str super try tuple while with yield`,
	}
	register(&Language{
		Name: "python", Extensions: ".py", Write: python.write,
		HowToHide: "start the file's name with an underscore",
	})
}

// pythonDef is a function that only returns, with the two empty lines before it.
func pythonDef(name, parameter, result, doc, value string) string {
	return fmt.Sprintf("\n\n\ndef %s(%s) -> %s:\n%s", name, parameter, result, indent(doc+"\nreturn "+value))
}

func pythonKeywords(e entry) (keywords []string) {
	for _, m := range e.ModesOn() {
		if m.IsBytes {
			keywords = append(keywords, fmt.Sprintf("%s=(%s),", m.Snake(), wordList(m.Bytes, "")))
		} else {
			keywords = append(keywords, m.Snake()+"=True,")
		}
	}
	if keywords == nil {
		return nil
	}
	return wrap(keywords, maxColumns-len(oneIndent))
}
