package lang

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/percent/percent/spec"
)

// A dialect is a language that a template writes. The template defines "set",
// "encoding" and "table", which see an entry, and is itself the frame around them.
// A definition whose name starts with a dot is a piece of those. Any other is a
// helper, which sees the frame. These functions each print a name:
//
//	{{use "name"}}         puts the helper of that name in the file, once
//	{{import "name"}}      does so among the file's imports
//	{{declare "a" "b" …}}  claims the name that these make, at the top of the file
//	{{export "a" "b" …}}   declares it, and lists it among the frame's Exports
type dialect struct {
	title    string
	source   string
	funcs    template.FuncMap
	comments commenter
	taken    string         // the words that a declared name cannot be
	reserved *regexp.Regexp // and a pattern for more, or nil
	// flag returns the code that tests a mode within the loops.
	flag func(mode Name) string
	// checkFlag is the parameter by which each call tells the loop whether to check UTF-8.
	// It is empty if the encoding has a field for that.
	checkFlag    string
	conditionals conditionals
	// textIsValid says that the language's strings are always UTF-8, so that encoding one needs no repair.
	textIsValid bool
}

func (d dialect) checksByCall() bool { return d.checkFlag != "" }

// maxColumns is the width of generated code.
const maxColumns = 100

var commonFuncs = template.FuncMap{
	"byteRows": byteRows, "wordRows": wordRows, "words": wordList, "indent": indent, "when": when, "fit": fit,
	"hang": hang, "join": strings.Join, "list": func(items ...string) []string { return items },
}

func (d dialect) write(f File) ([]byte, error) {
	r, err := d.newRenderer(f)
	if err != nil {
		return nil, err
	}
	names := newScope(d.title, strings.Fields(d.taken))
	names.reserved = d.reserved
	for _, t := range r.Templates() {
		if !slices.Contains([]string{"set", "encoding", "table"}, t.Name()) {
			names.taken = append(names.taken, t.Name())
		}
	}
	for _, e := range f.Entries {
		if name := unportable(e); name != "" {
			names.failf(e, "the name %q cannot be written in %s: use ASCII, and a letter before any digit",
				name, d.title)
			continue
		}
		if !f.Bytes && e.Kind == spec.Encoding && e.CutsCharacters() {
			names.failf(e, "%q escapes only some bytes of a UTF-8 character, so in %s it has no string forms: "+
				"use --forms bytes or all", e.Name, d.title)
		}
		r.declared = nil
		r.frame.Parts = append(r.frame.Parts, render(r, string(e.Kind), newEntry(e, r.frame, d.comments)))
		names.declare(e, r.declared)
	}
	r.frame.Helpers = r.inOrder(r.used)
	r.frame.Imports = r.inOrder(r.imported)
	text := render(r, "", r.frame) + "\n"
	return []byte(text), cmp.Or(r.err, names.err())
}

var portableName = regexp.MustCompile(`^_*[A-Za-z]\w*$`)

// unportable returns a name in e that not every language takes, or "".
func unportable(e *spec.Entry) string {
	names := append([]string{e.Name, e.Layout.Type}, e.Layout.Constants...)
	for _, flag := range e.Layout.Of {
		names = append(names, flag.Name)
	}
	for _, name := range names {
		if name != "" && !portableName.MatchString(name) {
			return name
		}
	}
	return ""
}

type renderer struct {
	*template.Template
	frame          *frame
	used, imported map[string]bool
	declared       []string
	err            error
}

func (d dialect) newRenderer(f File) (*renderer, error) {
	r := &renderer{frame: newFrame(f, d), used: map[string]bool{}, imported: map[string]bool{}}
	own := template.FuncMap{"use": r.use, "import": r.importing, "declare": r.declare, "export": r.export}
	var err error
	r.Template, err = template.New("").Funcs(commonFuncs).Funcs(d.funcs).Funcs(own).Parse(d.source)
	return r, err
}

func render[T entry | *frame](r *renderer, name string, data T) string {
	var b strings.Builder
	r.err = cmp.Or(r.err, r.ExecuteTemplate(&b, name, data))
	return strings.Trim(b.String(), "\n")
}

func (r *renderer) use(helper string) string {
	r.used[helper] = true
	return helper
}

func (r *renderer) importing(name string) string {
	r.imported[name] = true
	return name
}

func (r *renderer) declare(parts ...string) string {
	name := strings.Join(parts, "")
	r.declared = append(r.declared, name)
	return name
}

func (r *renderer) export(parts ...string) string {
	name := r.declare(parts...)
	r.frame.Exports = append(r.frame.Exports, name)
	return name
}

// inOrder renders the named definitions in the template's order. Rendering may add to the names, so it
// repeats until none is added.
func (r *renderer) inOrder(names map[string]bool) (texts []string) {
	byPlace := func(a, b string) int { return cmp.Compare(r.Lookup(a).Root.Pos, r.Lookup(b).Root.Pos) }
	for len(texts) < len(names) {
		texts = nil
		for _, name := range slices.SortedFunc(maps.Keys(names), byPlace) {
			texts = append(texts, render(r, name, r.frame))
		}
	}
	return texts
}

// when returns text if holds is true, and otherwise an empty string.
func when(holds bool, text string) string { return pick(holds, text, "") }

func pick(holds bool, ifTrue, ifFalse string) string {
	if holds {
		return ifTrue
	}
	return ifFalse
}

const oneIndent = "    "

func indent(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = oneIndent + line
		}
	}
	return strings.Join(lines, "\n")
}

// fit puts items between an opening and a closing: on one line if that leaves a
// margin, and else on indented lines between the two.
func fit(margin int, opening, closing string, items []string) string {
	pad := ""
	if strings.HasSuffix(opening, "{") && len(items) > 0 {
		pad = " "
	}
	line := opening + pad + strings.TrimSuffix(strings.Join(items, " "), ",") + pad + closing
	if margin+len(line) <= maxColumns && !strings.Contains(line, "\n") {
		return line
	}
	return opening + "\n" + indent(strings.Join(wrap(items, maxColumns-margin-len(oneIndent)), "\n")) + "\n" + closing
}

// hang puts items after an opening that stands at a margin. Those that do not fit
// go on further lines, two indents deeper.
func hang(margin int, opening string, items []string) string {
	text, column := opening+items[0], margin+len(opening+items[0])
	for _, item := range items[1:] {
		gap := " "
		if column+len(gap+item) > maxColumns {
			gap, column = "\n"+strings.Repeat(" ", margin)+oneIndent+oneIndent, -len("\n")
		}
		text += gap + item
		column += len(gap + item)
	}
	return text
}
