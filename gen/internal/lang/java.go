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

	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/spec"
)

//go:embed java.tmpl
var javaSource string

func init() {
	register(&Language{
		Name: "java", Extensions: ".java", HasPackage: true, Write: writeJava,
	})
}

func javaDialect(f File) dialect {
	comments := newCommenter("//", `(\\)u`) // Java reads \u000a as a line end, even here
	comments.spell, comments.sectionSign = javaASCII, "section "
	comments.docs = starredDocs("<p>", "@throws PercentException on %s",
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "&#64;", "*/", "*&#47;")
	return dialect{
		title:  "Java",
		source: javaSource,
		funcs: template.FuncMap{
			"class":      func() string { return javaClass(f) },
			"rows":       javaRows,
			"type":       func(e entry) string { return javaTypes[e.Layout.WordBits()] },
			"arguments":  javaArguments,
			"fields":     javaFields,
			"parameters": javaParameters,
		},
		comments:     comments,
		flag:         Name.String,
		checkFlag:    "checksUtf8",
		conditionals: cLike,
		taken:        strings.Join(slices.Concat(javaKeywords, javaTypeNames), " "),
	}
}

var (
	javaTypes = map[int]string{8: "byte", 16: "short", 32: "int", 64: "long"}

	javaKeywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue
		default do double else enum extends false final finally float for goto if implements import
		instanceof int interface long native new null package private protected public return short static
		strictfp super switch synchronized this throw throws transient true try void volatile while`)
	// A class may not have these names, either because Java forbids them or because the generated code uses them.
	javaTypeNames = strings.Fields(`permits record sealed var yield java
		ByteArrayOutputStream Character IllegalArgumentException Math PercentCoder PercentException String System`)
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
	isNoName := func(part string) bool { return !isJavaName(part) }
	if f.Package != "" && slices.ContainsFunc(strings.Split(f.Package, "."), isNoName) {
		return nil, fmt.Errorf("%q cannot be the name of a Java package", f.Package)
	}
	if f.Package == "java" || strings.HasPrefix(f.Package, "java.") {
		return nil, fmt.Errorf("%q cannot be the name of a Java package, because no class loader takes it", f.Package)
	}
	room := javaInitializerRoom
	for _, e := range f.Entries {
		room -= javaInitializerSize(e)
		if room < 0 {
			const advice = "split them among files with --only"
			return nil, e.Pos.Errorf("a Java class cannot hold %q after the entries before it: %s", e.Name, advice)
		}
	}
	return javaDialect(f).write(f)
}

// One method fills all of a class's arrays, and it may have 64 KiB of code (JVMS §4.7.3).
const javaInitializerRoom = 60_000

// javaInitializerSize returns an upper bound on the bytes of code that an entry adds to that method.
func javaInitializerSize(e *spec.Entry) int {
	const forElement, forArray, forCoder, forBytesOfMode = 8, 16, 64, 24
	if e.Kind == spec.Table {
		return forArray + forElement*len(e.Layout.Words())
	}
	size := forCoder
	for _, m := range modesOf(e) {
		if m.IsBytes && m.IsOn {
			size += forBytesOfMode
		}
	}
	return size
}

// javaFields returns the modes that a coder keeps after it has built its tables.
func javaFields(f *frame) []mode { return slices.DeleteFunc(slices.Clone(f.Modes), mode.isInTable) }

// javaParameters returns the parameters of the coder's constructor. If there are modes, each parameter has
// its own line.
func javaParameters(f *frame) string {
	var parameters []string
	if f.Encode {
		parameters = append(parameters, "long[] bare")
	}
	for _, m := range f.Modes {
		parameters = append(parameters, m.Type("boolean", "long[]")+" "+m.String())
	}
	newLine := when(len(f.Modes) > 0, "\n"+strings.Repeat(oneIndent, 3))
	return newLine + strings.Join(parameters, ","+newLine)
}

// javaArguments returns the arguments that an encoding passes to the constructor of its coder.
func javaArguments(e entry) (arguments []string) {
	if e.Encode {
		arguments = append(arguments, e.Upper()+"_BITMAP")
	}
	for _, m := range e.Modes {
		value := fmt.Sprint(m.IsOn)
		if m.IsBytes {
			value = "new long[] {" + when(m.IsOn, "\n"+indent(wordList(m.Bytes, "L"))) + "}"
		}
		arguments = append(arguments, "/* "+m.String()+"= */ "+value)
	}
	return arguments
}

// javaASCII escapes what is not ASCII, because before Java 18 a source's encoding is the locale's.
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
	case bits == 32 || e.IsBool() || e.Layout.Shape == layout.Flags && len(e.Layout.Of) < bits:
		return e.Rows("//", "false", "true", "")
	}
	return e.rows("//", func(word uint64) string { return "(" + javaTypes[bits] + ") " + e.hex(word) })
}
