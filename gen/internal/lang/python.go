package lang

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"
)

//go:embed python.tmpl
var pythonSource string

func init() {
	// This matches a declaration of the source's encoding (PEP 263), directives to type checkers, linters
	// and formatters, and a doctest.
	comments := newCommenter("#", `coding([:=])`, `\b(?:type|mypy|pyright|fmt|yapf|ruff|flake8)\s*(:)`, `(>)>>`)
	comments.docs = docStyle{
		oneLine:   `"""%s"""`,
		several:   `"""%s` + "\n" + `"""`,
		each:      "",
		paragraph: "",
		fault:     "Raises:\n    PercentError: On %s.",
		escape:    strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace,
	}
	python := dialect{
		title:  "Python",
		source: pythonSource,
		funcs: template.FuncMap{
			"keywords": pythonKeywords, "def": pythonDef, "fields": pythonFields, "checks": pythonChecks,
		},
		comments:     comments,
		flag:         func(m Name) string { return "self._" + m.Snake() },
		checkFlag:    "checks_utf8",
		conditionals: conditionals{choice: "%[2]s if %[1]s else %[3]s", block: "if %s:\n%s"},
		taken: `False None True and as assert async await bool break bytearray bytes chr class continue def del
			elif else enumerate except finally for from global if import in int is isinstance lambda len
			nonlocal not or ord pass raise range return str super try tuple while with yield`,
	}
	register(&Language{
		Name: "python", Extensions: ".py", Write: python.write,
		HowToHide: "start the file's name with an underscore",
	})
}

// pythonDef returns a function whose body is one return statement, with two empty lines before it.
func pythonDef(name, parameter, result, doc, value string) string {
	return fmt.Sprintf("\n\n\ndef %s(%s) -> %s:\n%s", name, parameter, result, indent(doc+"\nreturn "+value))
}

// pythonFields returns the switches that an encoding keeps after it has built its table.
func pythonFields(f *frame) []mode {
	return slices.DeleteFunc(slices.Clone(f.Modes), func(m mode) bool { return m.IsBytes || m.isInTable() })
}

// pythonChecks returns the argument that tells a decoder whether to check UTF-8, if it takes one.
func pythonChecks(e entry, isText bool) string {
	return when(e.File.ChecksUTF8.Varies(), ", checks_utf8="+pick(e.ChecksUTF8(isText), "True", "False"))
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
