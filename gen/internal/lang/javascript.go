package lang

import (
	_ "embed"
	"regexp"
	"strings"
	"text/template"

	"github.com/percent/percent/spec"
)

// The template is TypeScript, with the parts that JavaScript lacks «in these marks». It uses only ES5's
// library, which is tsc's default.
//
//go:embed javascript.tmpl
var scriptSource string

// A script is one variant of the template.
type script struct{ hasTypes, isCommonJS bool }

func init() {
	add := func(name string, s script, extensions, alsoSuits string) {
		register(&Language{
			Name: name, Extensions: extensions, AlsoSuits: alsoSuits,
			Write: s.write, HowToHide: "leave the file out of what your package exports",
		})
	}
	add("ts", script{hasTypes: true}, ".ts .mts", ".cts")
	add("js", script{}, ".js .mjs", "")
	add("cjs", script{isCommonJS: true}, ".cjs", ".js")
}

var typeMarks = regexp.MustCompile(`«([^»]*)»`)

func (s script) write(f File) ([]byte, error) {
	title, types, public := "JavaScript", "", "export "
	if s.hasTypes {
		title, types = "TypeScript", "$1"
	}
	if s.isCommonJS {
		public = ""
	}
	for _, e := range f.Entries {
		if e.Kind == spec.Table && e.Layout.WordBits() > 32 {
			return nil, e.Pos.Errorf("%s cannot hold the 64-bit words of %q, because its bit operators take 32: "+
				"use bits32, or 32 flags at most", title, e.Name)
		}
	}
	comments := newCommenter("//", `(@)(?:ts-|jsx)`, `^\W*eslint(-)`)
	comments.docs = starredDocs("", "@throws {URIError} On %s. It has an offset.", "*/", `*\x2f`, "@", `\x40`)
	plan, err := planScript(f)
	if err != nil {
		return nil, err
	}
	return dialect{
		title:  title,
		source: typeMarks.ReplaceAllString(scriptSource, types),
		funcs: template.FuncMap{
			"public":     func() string { return public },
			"isCommonJS": func() bool { return s.isCommonJS },
			"plan":       func() *scriptPlan { return plan },
			"commas":     func(names []string) []string { return strings.Fields(strings.Join(names, ", ") + ",") },
			"function": func(signature, result string) string {
				return fit(0, public+"function "+signature+" {", "}", []string{"return " + result + ";"})
			},
		},
		comments:     comments,
		flag:         func(m Name) string { return "codec." + m.String() },
		checkFlag:    "checksUtf8",
		conditionals: cLike,
		taken: `encodeText encodeBytes decodeText decodeBytes Array Bytes Object PercentError RegExp String
			TextDecoder TextEncoder TypeError URIError Uint8Array Uint16Array Uint32Array arguments await break
			case catch class const continue debugger decodeURIComponent default delete do else
			encodeURIComponent enum eval export exports extends false finally for function if implements import
			in instanceof interface let module new null package parseInt private protected public require return
			static super switch this throw true try typeof undefined var void while with yield`,
	}.write(f)
}
