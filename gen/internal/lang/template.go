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
// "encoding" and "table", which see an entry and may share "members", and is
// itself the frame around them. Its other definitions are helpers:
// {{use "name"}} prints the name, and puts the helper in the file.
type dialect struct {
	title    string
	source   string
	funcs    template.FuncMap
	comments commenter
	declares *regexp.Regexp // its groups capture the names at the top of a file
	taken    string         // the words that such a name cannot be
}

// A frame is what the template as a whole sees.
type frame struct {
	File
	Comment                 string
	Imports, Helpers, Parts []string
}

func (d dialect) write(f File) ([]byte, error) {
	r := &renderer{used: map[string]bool{}}
	var err error
	if r.Template, err = template.New("").Funcs(d.funcs).Funcs(template.FuncMap{"use": r.use}).Parse(d.source); err != nil {
		return nil, err
	}
	whole := frame{File: f, Comment: d.comments.file(f.Header)}
	names := newScope(d.title, strings.Fields(d.taken))
	for _, t := range r.Templates() {
		if !slices.Contains([]string{"set", "encoding", "table", "members"}, t.Name()) {
			names.taken = append(names.taken, t.Name())
		}
	}
	for _, e := range f.Entries {
		if name := unportable(e); name != "" {
			names.failf(e, "the name %q cannot be written in %s: use ASCII, and a letter before any digit", name, d.title)
			continue
		}
		part := render(r, string(e.Kind), newEntry(e, f, d.comments))
		whole.Parts = append(whole.Parts, part)
		names.declare(e, d.namesIn(part))
	}
	for _, text := range r.helpers() {
		if isImport.MatchString(text) {
			whole.Imports = append(whole.Imports, text)
		} else {
			whole.Helpers = append(whole.Helpers, text)
		}
	}
	text := render(r, "", whole) + "\n"
	return []byte(text), cmp.Or(r.err, names.err())
}

func (d dialect) namesIn(code string) (names []string) {
	for _, match := range d.declares.FindAllStringSubmatch(code, -1) {
		names = append(names, cmp.Or(match[1:]...))
	}
	return names
}

var isImport = regexp.MustCompile(`\A(?:import|from|use) .*\z`)

var portableName = regexp.MustCompile(`^_*[A-Za-z]\w*$`)

// unportable returns a name in e that not every language takes, or "".
func unportable(e *spec.Entry) string {
	for _, flag := range append([]spec.Flag{{Name: e.Name}}, e.Layout.Of...) {
		if flag.Name != "" && !portableName.MatchString(flag.Name) {
			return flag.Name
		}
	}
	return ""
}

type renderer struct {
	*template.Template
	used map[string]bool
	err  error
}

func render[T any](r *renderer, name string, data T) string {
	var b strings.Builder
	r.err = cmp.Or(r.err, r.ExecuteTemplate(&b, name, data))
	return strings.Trim(b.String(), "\n")
}

func (r *renderer) use(helper string) string {
	r.used[helper] = true
	return helper
}

// helpers returns those in use, and those that they use, in the template's order.
func (r *renderer) helpers() (texts []string) {
	for n := -1; n < len(r.used); {
		n, texts = len(r.used), nil
		inOrder := func(a, b string) int { return cmp.Compare(r.Lookup(a).Root.Pos, r.Lookup(b).Root.Pos) }
		for _, name := range slices.SortedFunc(maps.Keys(r.used), inOrder) {
			texts = append(texts, render(r, name, name))
		}
	}
	return texts
}
