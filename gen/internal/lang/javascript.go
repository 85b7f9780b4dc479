package lang

import (
	_ "embed"
	"regexp"
	"strings"
	"text/template"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// The template is TypeScript, with what JavaScript lacks «in these marks». It
// keeps to ES5's library, which is tsc's default.
//
//go:embed javascript.tmpl
var scriptSource string

func init() {
	register(&Language{Name: "ts", Extensions: []string{".ts", ".mts"}, TableName: Name.Camel,
		Write: func(f File) ([]byte, error) { return writeScript(f, "TypeScript", "$1") }})
	register(&Language{Name: "js", Extensions: []string{".js", ".mjs"}, TableName: Name.Camel,
		Write: func(f File) ([]byte, error) { return writeScript(f, "JavaScript", "") }})
}

var typeMarks = regexp.MustCompile(`«([^»]*)»`)

// writeScript replaces each marked part of the template with types.
func writeScript(f File, title, types string) ([]byte, error) {
	for _, e := range f.Entries {
		if e.Kind == spec.Table && e.Layout.WordBits() > 32 {
			return nil, e.Pos.Errorf("%s cannot hold the 64-bit words of %q, for its bit operators take 32: use bits32, or 32 flags at most", title, e.Name)
		}
	}
	return dialect{
		title:  title,
		source: typeMarks.ReplaceAllString(scriptSource, types),
		funcs: template.FuncMap{
			"test":          tester{"===", hexByte}.test,
			"join":          func(table, flag Name) string { return (table + "_" + flag).Camel() },
			"encodesNative": encodesNative,
			"unlikeNative":  unlikeNative,
			"beyondNative":  beyondNative,
		},
		comments: newCommenter("//", `(@)(?:ts-|jsx)`),
		taken: `arguments await break case catch class const continue debugger decodeURIComponent default delete digitValue do else
			encodeURIComponent enum eval export exports extends false finally for function if implements import in instanceof
			interface let new null package private protected public require return static super switch this throw true try
			typeof undefined var void while with yield`,
	}.write(f)
}

// encodesNative reports whether encodeURIComponent's result can be mended into
// e's. With a hex digit to escape, that would take one within an escape too.
func encodesNative(e entry) bool {
	return e.IsASCII() && !e.LowerHex && e.Members.ContainsAll(e.Digits())
}

// unlikeNative is a pattern for what to mend, or "" if there is nothing.
func unlikeNative(e entry) (string, error) {
	standard, err := spec.Standard()
	if err != nil {
		return "", err
	}
	native, err := spec.Find("URIComponent", standard)
	if err != nil {
		return "", err
	}
	patterns := alternatives(native.Members.Minus(e.Members), e.Members.Minus(native.Members))
	if e.KeepValid {
		patterns = append(patterns, "%25(?=[0-9A-Fa-f]{2})")
	}
	return strings.Join(patterns, "|"), nil
}

// beyondNative is a pattern for at least the input that decodeURIComponent
// takes and e does not, or reads otherwise.
func beyondNative(e entry) string {
	literals := e.RejectLiteral.Intersect(byteset.ASCII)
	others := `[\ud800-\udfff]`
	if literals != e.RejectLiteral {
		others = `[\u0080-\uffff]`
	}
	return strings.Join(append(alternatives(literals, e.Preserve.Union(e.RejectEscaped)), others), "|")
}
