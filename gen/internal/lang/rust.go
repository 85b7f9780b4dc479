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
	withStd := func(f File) ([]byte, error) { return writeRust(f, true) }
	withoutStd := func(f File) ([]byte, error) { return writeRust(f, false) }
	register(&Language{Name: "rust", Extensions: ".rs", Write: withStd})
	register(&Language{Name: "rust-no-std", AlsoSuits: ".rs", Write: withoutStd})
}

// markdown matches what would be markup in a doc comment, where rustdoc runs code as tests.
var markdown = regexp.MustCompile(`^(\d*)([-+=.)])|([` + "`" + `~*_#<>&|\[\]\\])`)

func writeRust(f File, hasStd bool) ([]byte, error) {
	comments := newCommenter("//")
	escape := func(line string) string { return markdown.ReplaceAllString(line, `$1\$2$3`) }
	comments.docs = docStyle{
		oneLine:   "/// %s",
		several:   "%s",
		each:      "/// ",
		paragraph: "",
		fault:     "# Errors\n\nFails on %s.",
		escape:    escape,
	}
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
		comments:     comments,
		flag:         func(m Name) string { return "self." + m.Snake() },
		checkFlag:    "CHECKS_UTF8",
		conditionals: conditionals{not: "!%s", choice: "if %s { %s } else { %s }"},
		textIsValid:  true,
		// After the keywords come our local variables. A constant with the same name would turn their
		// bindings into patterns.
		taken: `Self abstract as async await become box break const continue crate do dyn else enum extern false
			final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self
			static struct super trait true try type typeof unsafe unsized use virtual where while yield b bitmap
			bare cell cells cause digits error escape f held hi i lead lo n needs_decoding offset out s size src
			text value`,
	}.write(f)
}

func rustFields(e entry) (fields []string) {
	for _, m := range e.Modes {
		value := fmt.Sprint(m.IsOn)
		if m.IsBytes {
			value = "[" + wordList(m.Bytes, "") + "]"
		}
		fields = append(fields, m.Snake()+": "+value+",")
	}
	if e.Encode {
		fields = append(fields, "cells: [[0; 4]; 256],")
	}
	return fields
}
