package lang

import (
	_ "embed"
	"fmt"
	"slices"
	"text/template"

	"github.com/percent/percent/spec"
)

//go:embed rust.tmpl
var rustSource string

func init() {
	register(&Language{Name: "rust", Extensions: []string{".rs"}, TableName: Name.Upper,
		Write: func(f File) ([]byte, error) { return writeRust(f, true) }})
	register(&Language{Name: "rust-no-std", AlsoSuits: []string{".rs"}, TableName: Name.Upper,
		Write: func(f File) ([]byte, error) { return writeRust(f, false) }})
}

func writeRust(f File, hasStd bool) ([]byte, error) {
	return dialect{
		title:  "Rust",
		source: rustSource,
		funcs: template.FuncMap{
			"hasStd": func() bool { return hasStd },
			"module": func() string { return Name(f.Entries[0].Name).Snake() + "_generated" },
			"hasOwnType": func() bool {
				return slices.ContainsFunc(f.Entries, func(e *spec.Entry) bool { return e.Layout.Type != "" })
			},
			"fields": rustFields,
		},
		comments: newCommenter("//"), // not ///, whose text rustdoc would run as tests
		taken: `Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen
			if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try
			type typeof unsafe unsized use virtual where while yield
			b bitmap bare cell cells cause digits error escape f held hi i lead lo n offset out s size src text value`, // a constant would turn these locals into patterns
	}.write(f)
}

func rustFields(e entry) (fields []string) {
	for _, m := range e.Modes {
		if m.IsBytes {
			fields = append(fields, fmt.Sprintf("%s: [%s],", m.Snake(), wordList(m.Bytes, "")))
		} else {
			fields = append(fields, m.Snake()+": true,")
		}
	}
	if len(e.Modes) < len(e.File.Modes) || e.Encode {
		fields = append(fields, "..Encoding::PLAIN")
	}
	return fields
}
