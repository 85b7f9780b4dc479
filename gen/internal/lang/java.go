package lang

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent/spec"
)

//go:embed java.tmpl
var javaSource string

func init() {
	register(&Language{Name: "java", Extensions: []string{".java"}, HasPackage: true, TableName: Name.Upper, Write: writeJava})
}

func javaDialect(f File) dialect {
	comments := newCommenter("//", `(\\)u`) // Java reads \u000a as a line end, even here
	comments.spell = javaASCII
	comments.docs = starredDocs("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "&#64;", "*/", "*&#47;")
	return dialect{
		title:  "Java",
		source: javaSource,
		funcs: template.FuncMap{
			"class": func() string { return javaClass(f) },
			"rows":  javaRows,
			"type":  func(e entry) string { return javaTypes[e.Layout.WordBits()] },
			"split": strings.Fields,
			"method": func(signature, result string) string {
				return fit(len(oneIndent), "public static "+signature+" {", "}", []string{"return " + result + ";"})
			},
		},
		comments: comments,
		taken:    strings.Join(slices.Concat(javaKeywords, javaTypeNames), " "),
	}
}

var (
	javaTypes = map[int]string{8: "byte", 16: "short", 32: "int", 64: "long"}

	javaKeywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default do double else
		enum extends false final finally float for goto if implements import instanceof int interface long native new null
		package private protected public return short static strictfp super switch synchronized this throw throws transient
		true try void volatile while`)
	// No class may have these names, or else the code needs them.
	javaTypeNames = strings.Fields(`permits record sealed var yield java
		Arrays ByteArrayOutputStream Character Consumer IllegalArgumentException Math PercentCoder PercentException String`)
)

func javaClass(f File) string {
	if f.Name == "" {
		return "Percent"
	}
	return strings.TrimSuffix(f.Name, filepath.Ext(f.Name))
}

func isJavaName(name string) bool {
	return portableName.MatchString(name) && !slices.Contains(javaKeywords, name)
}

func writeJava(f File) ([]byte, error) {
	if class := javaClass(f); !isJavaName(class) || slices.Contains(javaTypeNames, class) {
		return nil, fmt.Errorf("%q cannot be the name of the Java class, which is that of the file", class)
	}
	if f.Package != "" && slices.ContainsFunc(strings.Split(f.Package, "."), func(part string) bool { return !isJavaName(part) }) {
		return nil, fmt.Errorf("%q cannot be the name of a Java package", f.Package)
	}
	if f.Package == "java" || strings.HasPrefix(f.Package, "java.") {
		return nil, fmt.Errorf("%q cannot be the name of a Java package, for no class loader takes it", f.Package)
	}
	// One method fills a class's arrays, and it has 64 KiB of code (JVMS §4.7.3).
	room := 60_000
	for _, e := range f.Entries {
		words := 6
		if e.Kind == spec.Table {
			words = len(e.Layout.Words())
		}
		const bytesForWord, wordsForArray = 8, 2
		room -= bytesForWord * (words + wordsForArray)
		if room < 0 {
			return nil, e.Pos.Errorf("a Java class cannot hold %q after the entries before it: split them among files with --only", e.Name)
		}
	}
	return javaDialect(f).write(f)
}

// javaASCII escapes what is not ASCII, for before Java 18 a source's encoding is the locale's.
func javaASCII(comment string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(comment)) {
		switch {
		case unit < utf8.RuneSelf:
			out = append(out, byte(unit))
		case out[len(out)-1] == '\\': // which would cancel the escape
			out = fmt.Appendf(out, `x5c\u%04x`, unit)
		default:
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return string(out)
}

// javaRows casts every word of a table whose words could be too large for a signed type.
func javaRows(e entry) []string {
	bits := e.Layout.WordBits()
	switch {
	case bits == 64:
		return e.Rows("//", "", "", "L")
	case bits == 32 || e.IsBool() || e.Layout.Shape == spec.Flags && len(e.Layout.Of) < bits:
		return e.Rows("//", "false", "true", "")
	}
	return e.rows("//", func(word uint64) string { return "(" + javaTypes[bits] + ") " + e.hex(word) })
}
