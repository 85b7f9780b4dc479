package lang

import (
	_ "embed"
	"strings"
	"text/template"

	"github.com/percent/percent/codec"
)

//go:embed rust.tmpl
var rustSource string

func init() {
	register(&Language{Name: "rust", Extensions: []string{".rs"}, TableName: Name.Upper, Write: dialect{
		title:  "Rust",
		source: rustSource,
		funcs: template.FuncMap{
			"test": rustTest,
			// These go on each item, for a file with inner attributes cannot be included.
			"item": func() string { return "#[allow(dead_code)]\n#[rustfmt::skip]" },
		},
		comments: newCommenter("//"), // not ///, whose text rustdoc would run as tests
	}.write})
}

func rustTest(variable string, s codec.Set, indent int) string {
	literal := func(b byte) string { return strings.Replace(charLiteral(b), "'", "b'", 1) }
	var patterns []string
	for _, r := range rangesOf(s) {
		if r.First == r.Last {
			patterns = append(patterns, literal(r.First))
		} else {
			patterns = append(patterns, hexByte(r.First)+"..="+hexByte(r.Last))
		}
	}
	return "matches!(" + variable + ", " + strings.Join(wrap(patterns, " | ", 64), "\n"+strings.Repeat(" ", indent)+"| ") + ")"
}
