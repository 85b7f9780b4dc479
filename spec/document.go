package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/internal/textfile"
)

// A reader walks go-toml's syntax tree itself, because its decoder has no
// positions for values and lets "Chars" silently override "chars".
type reader struct {
	faults
	*textfile.Cursor
	text     []byte
	drafts   []*draft
	byName   map[string]*draft
	contexts []*Context
	outputs  []*Output
	named    map[string]*Context
	grammars map[string]*ownGrammar
	defined  map[[toKey]string]definition // the tables and keys seen so far
}

// A path is a dotted key: section, entry, key. An output's name is its number.
type path []Value

// The lengths of a path, by what its last part names.
const (
	toSection = iota + 1
	toEntry
	toKey
)

func (p path) section() string { return p[0].Text }

const (
	contextSection = "contexts"
	outputSection  = "outputs"
)

var sections = map[string]Kind{"sets": Set, "encodings": Encoding, "tables": Table}

func newReader(file string, text []byte) *reader {
	return &reader{
		Cursor:   textfile.NewCursor(file, string(text)),
		text:     text,
		byName:   map[string]*draft{},
		named:    map[string]*Context{},
		grammars: map[string]*ownGrammar{},
		defined:  map[[toKey]string]definition{},
	}
}

func (r *reader) count() int { return len(r.drafts) + len(r.contexts) }

func (r *reader) isPastALimit() bool { return r.count() > maxEntries || len(r.outputs) > maxOutputs }

// readDocument fills r.drafts, and reports whether it reached the end.
func (r *reader) readDocument() bool {
	if i := bytes.IndexByte(r.text, 0); i >= 0 {
		r.failf(r.At(i), "a NUL byte: save the spec as UTF-8, or as UTF-16 with a byte-order mark")
		return false
	}
	var p unstable.Parser
	p.Reset(r.text)
	var table path
	var faulty error // a wrong table's keys would only repeat its error
	for !r.isPastALimit() && p.NextExpression() {
		switch node := p.Expression(); node.Kind {
		case unstable.KeyValue:
			if faulty == nil {
				r.keyValue(table, node)
			}
		case unstable.Table:
			table = r.extend(nil, node)
			faulty = r.table(table, 0, byHeader)
		default:
			table, faulty = r.arrayItem(r.extend(nil, node))
		}
	}
	if r.isPastALimit() {
		return false
	}
	if err := p.Error(); err != nil {
		r.refuseSyntax(err)
		return false
	}
	if r.count() == 0 && len(r.outputs) == 0 && len(r.grammars) == 0 && len(r.list) == 0 {
		r.failf(r.At(0), "the spec is empty: add a [sets.Name] or an [encodings.Name] table")
	}
	return true
}

func (r *reader) refuseSyntax(err error) {
	offset := len(r.text)
	var syntax *unstable.ParserError
	if errors.As(err, &syntax) {
		// The highlight is a part of the text, so capacities give its offset.
		offset = min(offset, max(0, cap(r.text)-cap(syntax.Highlight)))
	}
	if c, _ := utf8.DecodeRune(r.text[offset:]); c >= utf8.RuneSelf && c != utf8.RuneError {
		err = fmt.Errorf("unexpected %q (%U): write it in ASCII", c, c) // go-toml names only its first byte
	}
	r.failf(r.At(offset), "not TOML: %w", err)
}

func (r *reader) located(node *unstable.Node) Value {
	return Value{string(node.Data), r.At(int(node.Raw.Offset))}
}

func (r *reader) extend(p path, node *unstable.Node) path {
	p = slices.Clip(p)
	for key := node.Key(); key.Next(); {
		p = append(p, r.located(key.Node()))
	}
	return p
}

// The methods below that return an error have also added it to the list of errors. The result tells their
// caller to skip what depends on them.

// arrayItem reads a header in double brackets, and returns its table's path.
func (r *reader) arrayItem(p path) (path, error) {
	if len(p) != toSection || p.section() != outputSection {
		return nil, r.refusef(p[0].Pos, "an array of tables: write [sets.Name] or [encodings.Name], in single brackets")
	}
	item := r.startOutput(p[0].Pos)
	if r.defined[keyOf(p)].how == byHeader { // an earlier item began the array
		return item, nil
	}
	return item, r.define(p, 0, byHeader)
}

func (r *reader) startOutput(at textfile.Pos) path {
	r.outputs = append(r.outputs, &Output{Pos: at})
	if len(r.outputs) == maxOutputs+1 {
		r.failf(at, "more than the limit of %d outputs", maxOutputs)
	}
	return path{{outputSection, at}, {strconv.Itoa(len(r.outputs)), at}}
}

func (r *reader) checkCount(at textfile.Pos) {
	if r.count() == maxEntries+1 {
		r.failf(at, "more than the limit of %d entries", maxEntries)
	}
}

// checkTable refuses a table where the format has none. The first around parts
// of p are those of the table around it.
func (r *reader) checkTable(p path, around int) error {
	switch {
	case p.section() == outputSection && around < toEntry:
		return r.refusef(p[0].Pos, "outputs is a list: write [[outputs]], in double brackets, above the keys of each")
	case p.section() == grammarSection && len(p) > toSection:
		return r.refuseGrammarTable(p)
	case len(p) > toEntry:
		const format = "%q cannot be a table: write [%s.Name] and put its keys under it"
		return r.refusef(p[2].Pos, format, p[2].Text, p.section())
	}
	return nil
}

// table reads a table's header, or the key of an inline table.
func (r *reader) table(p path, around int, how origin) error {
	if err := r.checkTable(p, around); err != nil {
		return err
	}
	if err := r.define(p, around, how); err != nil {
		return err
	}
	return r.enter(p)
}

func (r *reader) keyValue(table path, node *unstable.Node) {
	p := r.extend(table, node)
	v := assignment{reader: r, key: p[len(p)-1], node: node.Value()}
	switch {
	case r.isPastALimit():
		return
	case len(p) == toSection && p.section() == outputSection && v.node.Kind == unstable.Array:
		r.outputList(p, v)
	case v.node.Kind == unstable.InlineTable:
		if err := r.table(p, len(table), byValue); err == nil {
			r.inlineTable(p, v.node)
		}
	case p.section() == grammarSection && len(p) == toEntry:
		r.addGrammar(p, len(table), v)
	case p.section() == grammarSection:
		_ = r.refuseGrammarTable(p)
	case len(p) > toKey, p.section() == outputSection && len(table) == 0:
		_ = r.checkTable(p, len(table)) // the dotted key makes a table that it refuses
	case len(p) < toKey:
		r.failf(v.key.Pos, "the key %q is outside any entry: put it under [sets.Name] or [encodings.Name]", v.key.Text)
	default:
		r.assign(p, len(table), v)
	}
}

func (r *reader) outputList(p path, v assignment) {
	if err := r.define(p, 0, byValue); err != nil {
		return
	}
	for _, item := range v.items(unstable.InlineTable, "a list of tables") {
		r.inlineTable(r.startOutput(p[0].Pos), item)
	}
}

func (r *reader) inlineTable(p path, node *unstable.Node) {
	for child := node.Children(); child.Next(); {
		r.keyValue(p, child.Node())
	}
}

// assign gives v to the output, the context or the entry that p is in.
func (r *reader) assign(p path, around int, v assignment) {
	if err := r.enter(p); err != nil {
		return
	}
	if err := r.define(p, around, byValue); err != nil {
		return
	}
	switch name := p[1].Text; p.section() {
	case outputSection:
		assign(outputKeys, v, r.outputs[len(r.outputs)-1])
	case contextSection:
		assign(contextKeys, v, r.named[name])
	default:
		d, faults := r.byName[name], len(r.list)
		d.assign(v)
		d.broken = d.broken || len(r.list) > faults
	}
}

// enter starts the entry or the context that p is in, if it is new.
func (r *reader) enter(p path) error {
	kind, isEntry := sections[p.section()]
	switch {
	case !isEntry && !slices.Contains([]string{contextSection, grammarSection, outputSection}, p.section()):
		const format = "unknown section %q: write sets, encodings, tables, contexts, grammars or outputs"
		return r.refusef(p[0].Pos, format, p.section())
	case len(p) == toSection || p.section() == outputSection:
		return nil
	case len(p[1].Text) > naming.MaxLen:
		return r.refusef(p[1].Pos, "the name is longer than the limit of %d bytes", naming.MaxLen)
	case isEntry:
		return r.enterEntry(p[1], kind)
	}
	if name := p[1]; r.named[name.Text] == nil {
		c := &Context{Name: name}
		r.contexts = append(r.contexts, c)
		r.named[name.Text] = c
		r.checkCount(name.Pos)
	}
	return nil
}

func (r *reader) enterEntry(name Value, kind Kind) error {
	if d := r.byName[name.Text]; d != nil {
		if d.Kind != kind {
			return r.refusef(name.Pos, "%q is already the name of the %s at line %d", d.Name, d.Kind, d.Pos.Line)
		}
		return nil
	}
	d := &draft{Entry: &Entry{Name: name.Text, Kind: kind, Pos: name.Pos}, modeLists: map[string][]Value{}}
	r.drafts = append(r.drafts, d)
	r.byName[d.Name] = d
	r.checkCount(name.Pos)
	if err := naming.Check(d.Name); err != nil {
		r.failf(d.Pos, "%w", err) // its keys can still be read
	}
	return nil
}
