package lang

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// The template is TypeScript, with what JavaScript lacks «in these marks». It
// keeps to ES5's library, which is tsc's default.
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
			return nil, e.Pos.Errorf("%s cannot hold the 64-bit words of %q, for its bit operators take 32: "+
				"use bits32, or 32 flags at most", title, e.Name)
		}
	}
	comments := newCommenter("//", `(@)(?:ts-|jsx)`, `^\W*eslint(-)`)
	comments.docs = starredDocs("", "@throws {URIError} On %s. It has an offset.", "*/", `*\x2f`, "@", `\x40`)
	isNative := encodesOnlyNative(f)
	return dialect{
		title:  title,
		source: typeMarks.ReplaceAllString(scriptSource, types),
		funcs: template.FuncMap{
			"public":     func() string { return public },
			"isCommonJS": func() bool { return s.isCommonJS },
			"isNative":   func() bool { return isNative },
			"anyHas": func(parts []string, property string) bool {
				return strings.Contains(strings.Join(parts, ""), property+": /")
			},
			"properties": func(e entry) []string { return scriptProperties(e, isNative) },
			"hasControls": func(parts []string) bool {
				return slices.ContainsFunc(parts, controlInPattern.MatchString)
			},
			"commas": func(names []string) []string { return strings.Fields(strings.Join(names, ", ") + ",") },
			"function": func(signature, result string) string {
				return fit(0, public+"function "+signature+" {", "}", []string{"return " + result + ";"})
			},
		},
		comments:     comments,
		flag:         func(m Name) string { return "codec." + m.String() },
		checksByCall: true,
		taken: `encodeText encodeBytes decodeText decodeBytes Array Bytes Object PercentError RegExp String
			TextDecoder TextEncoder TypeError URIError Uint8Array Uint16Array Uint32Array arguments await break
			case catch class const continue debugger decodeURIComponent default delete do else
			encodeURIComponent enum eval export exports extends false finally for function if implements import
			in instanceof interface let module new null package parseInt private protected public require return
			static super switch this throw true try typeof undefined var void while with yield`,
	}.write(f)
}

var controlInPattern = regexp.MustCompile(`(Native|escaped): /.*\\x[01]`)

// A pattern that fills a line would be slow too, so such an encoding does without.
const longestPattern = 72

// encodesOnlyNative reports whether a file can encode by mending encodeURIComponent's result, and needs no loop.
func encodesOnlyNative(f File) bool {
	for _, source := range f.Entries {
		e := newEntry(source, &frame{File: f}, commenter{})
		if !e.Encode {
			continue
		}
		isShort := max(len(unlikeNative(e)), len(escapedPattern(e))) <= longestPattern
		if e.Bytes || !encodesNative(e) || !isShort || e.Has("keepsEscapes") || e.Has("repairsUtf8") {
			return false
		}
	}
	return true
}

func escapedPattern(e entry) string { return "[^" + byteset.ClassInside(e.Members) + "]" }

// scriptProperties are those of the object that an encoding's functions share.
func scriptProperties(e entry, isNative bool) (properties []string) {
	switch {
	case e.Encode && isNative:
		properties = append(properties, "escaped: /"+escapedPattern(e)+"/,")
	case e.Encode:
		properties = append(properties, "isBare: /* @__PURE__ */ unroll("+e.Camel()+"Bitmap),")
	}
	for _, m := range e.ModesOn() {
		if !m.IsBytes {
			properties = append(properties, m.String()+": true,")
			continue
		}
		rows := byteRows(m.Bytes)
		if byteset.IsASCII(m.Bytes) {
			rows = rows[:len(rows)/2]
		}
		properties = append(properties, m.String()+": [\n"+indent(strings.Join(rows, "\n"))+"\n],")
	}
	if pattern := unlikeNative(e); e.Encode && e.Text && encodesNative(e) && len(pattern) <= longestPattern {
		properties = append(properties, "unlikeNative: /"+pattern+"/g,")
	}
	if pattern := beyondNative(e); e.Decode && e.Text && pattern != "" {
		if len(pattern) > longestPattern {
			pattern = "^"
		}
		properties = append(properties, "beyondNative: /"+pattern+"/i,")
	}
	return properties
}

// encodesNative reports whether encodeURIComponent's result can be mended into
// e's. With a hex digit to escape, that would take one within an escape too.
func encodesNative(e entry) bool {
	return e.IsASCII() && !e.Has("lowerHex") && e.Members.ContainsAll("0123456789ABCDEF")
}

// unlikeNative is a pattern for what to mend.
func unlikeNative(e entry) string {
	native := spec.StandardEntry("URIComponent")
	patterns := alternatives(native.Members.Minus(e.Members), e.Members.Minus(native.Members))
	if e.Has("keepsEscapes") {
		patterns = append(patterns, "%25(?=[0-9A-Fa-f]{2})")
	}
	if patterns == nil {
		return "^(?!)" // which never matches
	}
	return strings.Join(patterns, "|")
}

// beyondNative is a pattern for at least the input that decodeURIComponent
// takes and e does not, or reads otherwise. It is "" if there is none.
func beyondNative(e entry) string {
	o, literals := e.source.Options, rejectedLiterals(e.source)
	patterns := alternatives(literals.Intersect(byteset.ASCII), o.Preserve.Union(o.Reject))
	if !byteset.IsASCII(literals) {
		patterns = append(patterns, `[\u0080-\uffff]`)
	}
	return strings.Join(patterns, "|")
}

// alternatives are patterns for some bytes as they stand, and for the escapes of others.
func alternatives(literal, escaped codec.Set) (patterns []string) {
	if literal.Len() > 0 {
		patterns = append(patterns, "["+byteset.ClassInside(literal)+"]")
	}
	var lows [16]string
	for b := range escaped.All() {
		lows[b>>4] += fmt.Sprintf("%X", b&15)
	}
	for high, low := range lows {
		switch {
		case len(low) == 1:
			patterns = append(patterns, fmt.Sprintf("%%%X%s", high, low))
		case len(low) == len(lows):
			patterns = append(patterns, fmt.Sprintf("%%%X[0-9A-F]", high))
		case low != "":
			patterns = append(patterns, fmt.Sprintf("%%%X[%s]", high, low))
		}
	}
	return patterns
}
