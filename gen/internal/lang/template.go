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
// itself the frame around them. Its other definitions are helpers. It has these
// functions, each of which prints a name:
//
//	{{use "name"}}          puts the helper of that name in the file
//	{{import "name"}}       does so among the file's imports
//	{{declare "a" "b" …}}   claims the name that these make, at the top of the file
type dialect struct {
	title    string
	source   string
	funcs    template.FuncMap
	comments commenter
	taken    string // the words that a declared name cannot be
}

// A frame is what the template as a whole sees.
type frame struct {
	File
	Comment                 string
	Imports, Helpers, Parts []string
}

func (d dialect) write(f File) ([]byte, error) {
	r := &renderer{used: map[string]bool{}, imported: map[string]bool{}}
	var err error
	if r.Template, err = template.New("").Funcs(d.funcs).Funcs(template.FuncMap{"use": r.use, "import": r.importing, "declare": r.declare}).Parse(d.source); err != nil {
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
		r.declared = nil
		whole.Parts = append(whole.Parts, render(r, string(e.Kind), newEntry(e, f, d.comments)))
		names.declare(e, r.declared)
	}
	whole.Helpers = r.inOrder(r.used)
	whole.Imports = r.inOrder(r.imported)
	text := render(r, "", whole) + "\n"
	return []byte(text), cmp.Or(r.err, names.err())
}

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
	used, imported map[string]bool
	declared       []string
	err            error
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

func (r *renderer) importing(name string) string {
	r.imported[name] = true
	return name
}

func (r *renderer) declare(parts ...string) string {
	name := strings.Join(parts, "")
	r.declared = append(r.declared, name)
	return name
}

// inOrder renders the named definitions in the template's order. That may add to
// the names, so it goes on until it does not.
func (r *renderer) inOrder(names map[string]bool) (texts []string) {
	byPlace := func(a, b string) int { return cmp.Compare(r.Lookup(a).Root.Pos, r.Lookup(b).Root.Pos) }
	for len(texts) < len(names) {
		texts = nil
		for _, name := range slices.SortedFunc(maps.Keys(names), byPlace) {
			texts = append(texts, render(r, name, name))
		}
	}
	return texts
}
