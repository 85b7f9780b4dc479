package lang

import (
	_ "embed"
	"regexp"
	"strings"
	"text/template"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

//go:embed python.tmpl
var pythonSource string

func init() {
	d := dialect{
		title:  "Python",
		source: pythonSource,
		funcs: template.FuncMap{
			"bytes":   pythonBytes,
			"kept":    pythonKept,
			"suspect": func(e entry) string { return strings.Join(alternatives(e.RejectLiteral, e.RejectEscaped), "|") },
		},
		// The source's encoding (PEP 263), and directives to type checkers and formatters.
		comments: newCommenter("#", `coding([:=])`, `\b(?:type|mypy|pyright|fmt)\s*(:)`),
		taken: `and as assert async await bool break bytes chr class continue def del elif else except finally for from
			global if import in int is isinstance lambda len nonlocal not or ord pass raise range return str super try tuple while
			with yield`,
	}
	register(&Language{Name: "python", Extensions: []string{".py"}, TableName: Name.Snake, Write: func(f File) ([]byte, error) {
		text, err := d.write(f)
		return spaceDefinitions(text), err
	}})
}

var (
	beforeDefinition = regexp.MustCompile(`\n\n(def |class )`)
	afterDefinition  = regexp.MustCompile(`(?m)^( .*\n)\n([^ \n])`)
)

// spaceDefinitions puts two blank lines around each function and class (PEP 8).
func spaceDefinitions(text []byte) []byte {
	return afterDefinition.ReplaceAll(beforeDefinition.ReplaceAll(text, []byte("\n\n\n$1")), []byte("$1\n\n$2"))
}

// pythonKept is a pattern for the '%' of an escape that is malformed and forgiven, or preserved.
func pythonKept(e entry) string {
	var patterns []string
	if e.Lenient {
		patterns = append(patterns, "%(?![0-9A-F]{2})")
	}
	if e.Preserve.Len() > 0 {
		escapes := strings.Join(alternatives(codec.Set{}, e.Preserve), "|")
		patterns = append(patterns, "%(?="+strings.ReplaceAll(escapes, "%", "")+")")
	}
	return strings.Join(patterns, "|")
}

// pythonBytes is a bytes literal of the members, over several lines if need be.
func pythonBytes(s codec.Set) string {
	if literal := "b" + byteset.Quote(s.String()); len(literal) <= 80 {
		return literal
	}
	var chars []string
	for b := range s.All() {
		quoted := byteset.Quote(string([]byte{b}))
		chars = append(chars, quoted[1:len(quoted)-1])
	}
	return "(\n    b\"" + strings.Join(wrap(chars, "", 80), "\"\n    b\"") + "\"\n)"
}
