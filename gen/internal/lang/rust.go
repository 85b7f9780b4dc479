package lang

import (
	_ "embed"
	"fmt"
	"regexp"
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

// markdown matches what would be markup in a doc comment, where rustdoc runs code as tests.
var markdown = regexp.MustCompile(`^(\d*)([-+=.)])|([` + "`" + `~*_#<>&|\[\]\\])`)

func writeRust(f File, hasStd bool) ([]byte, error) {
	comments := newCommenter("//")
	comments.docs = docStyle{"/// %s", "%s", "/// ", func(line string) string { return markdown.ReplaceAllString(line, `$1\$2$3`) }}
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
			"usesPlain": func(whole *frame) bool {
				return slices.ContainsFunc(f.Entries, func(e *spec.Entry) bool { return usesPlain(newEntry(e, whole, comments)) })
			},
		},
		comments: comments,
		taken: `Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen
			if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try
			type typeof unsafe unsized use virtual where while yield
			b bitmap bare cell cells cause digits error escape f held hi i lead lo n offset out s size src text value`, // a constant would turn these locals into patterns
	}.write(f)
}

// usesPlain reports whether e takes some of its fields from the constant PLAIN.
func usesPlain(e entry) bool {
	return e.Encode || e.Decode && (len(e.Modes) == 0 || len(e.Modes) < len(e.File.Modes))
}

func rustFields(e entry) (fields []string) {
	for _, m := range e.Modes {
		if m.IsBytes {
			fields = append(fields, fmt.Sprintf("%s: [%s],", m.Snake(), wordList(m.Bytes, "")))
		} else {
			fields = append(fields, m.Snake()+": true,")
		}
	}
	if usesPlain(e) {
		fields = append(fields, "..Encoding::PLAIN")
	}
	return fields
}
