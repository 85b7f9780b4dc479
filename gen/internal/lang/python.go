package lang

import (
	_ "embed"
	"fmt"
	"text/template"
)

//go:embed python.tmpl
var pythonSource string

func init() {
	register(&Language{Name: "python", Extensions: []string{".py"}, TableName: Name.Snake, Write: dialect{
		title:  "Python",
		source: pythonSource,
		funcs:  template.FuncMap{"keywords": pythonKeywords},
		// The source's encoding (PEP 263), and directives to type checkers and formatters.
		comments: newCommenter("#", `coding([:=])`, `\b(?:type|mypy|pyright|fmt|yapf)\s*(:)`),
		taken: `False None True and as assert async await bool break bytes chr class continue def del elif else enumerate except
			finally for from global if import in int is isinstance lambda len nonlocal not or ord pass raise range return str super
			try tuple while with yield`,
	}.write})
}

func pythonKeywords(e entry) (keywords []string) {
	for _, m := range e.Modes {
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
