package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A reader walks go-toml's syntax tree itself, because its decoder has no
// positions for values and lets "Chars" silently override "chars".
type reader struct {
	faults
	cursor
	drafts   []*draft
	byName   map[string]*draft
	contexts []*Context
	outputs  []*Output
	named    map[string]*Context
	defined  map[[3]string]definition // the tables and keys seen so far
}

// A path is a dotted key: section, entry, key. An output's name is its number.
type path []Value

const (
	contextSection = "contexts"
	outputSection  = "outputs"
)

var sections = map[string]Kind{"sets": Set, "encodings": Encoding, "tables": Table}

func newReader(file string, text []byte) *reader {
	return &reader{
		cursor:  cursor{text: text, pos: Pos{file, 1, 1}},
		byName:  map[string]*draft{},
		named:   map[string]*Context{},
		defined: map[[3]string]definition{},
	}
}

func (r *reader) count() int { return len(r.drafts) + len(r.contexts) + len(r.outputs) }

// readDocument fills r.drafts, and reports whether it reached the end.
func (r *reader) readDocument() bool {
	if i := bytes.IndexByte(r.text, 0); i >= 0 {
		r.failf(r.at(i), "a NUL byte: save the spec as UTF-8, or as UTF-16 with a byte-order mark")
		return false
	}
	var p unstable.Parser
	p.Reset(r.text)
	var table path
	sound := true // a faulty table's keys would only repeat its error
	for p.NextExpression() && r.count() <= maxEntries {
		switch node := p.Expression(); node.Kind {
		case unstable.KeyValue:
			if sound {
				r.keyValue(table, node)
			}
		case unstable.Table:
			table = r.extend(nil, node)
			sound = r.table(table, 0, byHeader)
		default:
			table, sound = r.arrayItem(r.extend(nil, node))
		}
	}
	if r.count() > maxEntries {
		return false
	}
	if err := p.Error(); err != nil {
		offset := len(r.text)
		var syntax *unstable.ParserError
		if errors.As(err, &syntax) {
			// The highlight is a part of the text, so capacities give its offset.
			offset = min(offset, max(0, cap(r.text)-cap(syntax.Highlight)))
		}
		if c, _ := utf8.DecodeRune(r.text[offset:]); c >= utf8.RuneSelf && c != utf8.RuneError {
			err = fmt.Errorf("unexpected %q (%U): write it in ASCII", c, c) // go-toml names only its first byte
		}
		r.failf(r.at(offset), "not TOML: %w", err)
		return false
	}
	if r.count() == 0 && len(r.list) == 0 {
		r.failf(r.at(0), "the spec is empty: add a [sets.Name] or an [encodings.Name] table")
	}
	return true
}

func (r *reader) value(node *unstable.Node) Value {
	return Value{string(node.Data), r.at(int(node.Raw.Offset))}
}

func (r *reader) extend(p path, node *unstable.Node) path {
	p = slices.Clip(p)
	for key := node.Key(); key.Next(); {
		p = append(p, r.value(key.Node()))
	}
	return p
}

// arrayItem takes a header in double brackets, and returns its table's path.
func (r *reader) arrayItem(p path) (path, bool) {
	if len(p) != 1 || p[0].Text != outputSection {
		r.failf(p[0].Pos, "an array of tables: write [sets.Name] or [encodings.Name], in single brackets")
		return nil, false
	}
	return r.startOutput(p[0].Pos), len(r.outputs) > 1 && r.defined[keyOf(p)].how == byHeader || r.define(p, 0, byHeader)
}

func (r *reader) startOutput(at Pos) path {
	if r.outputs = append(r.outputs, &Output{Pos: at}); len(r.outputs) == maxOutputs+1 {
		r.failf(at, "more than the limit of %d outputs", maxOutputs)
	}
	r.checkCount(at)
	return path{{outputSection, at}, {strconv.Itoa(len(r.outputs)), at}}
}

func (r *reader) checkCount(at Pos) {
	if r.count() == maxEntries+1 {
		r.failf(at, "more than the limit of %d entries", maxEntries)
	}
}

// table takes a table's header, or the key of an inline table, whose first
// parts are those of the table around it.
func (r *reader) table(p path, around int, how origin) bool {
	switch {
	case p[0].Text == outputSection && around < 2:
		r.failf(p[0].Pos, "outputs is a list: write [[outputs]], in double brackets, above the keys of each")
	case len(p) > 2:
		r.failf(p[2].Pos, "%q cannot be a table: write [%s.Name] and put its keys under it", p[2].Text, p[0].Text)
	default:
		return r.define(p, around, how) && r.enter(p)
	}
	return false
}

func (r *reader) keyValue(table path, node *unstable.Node) {
	p, value := r.extend(table, node), node.Value()
	switch {
	case r.count() > maxEntries:
	case len(p) == 1 && p[0].Text == outputSection && value.Kind == unstable.Array:
		for item, ok := value.Children(), r.define(p, 0, byValue); ok && item.Next() && r.is(item.Node(), unstable.InlineTable, p[0], "a list of tables"); {
			r.inlineTable(r.startOutput(p[0].Pos), item.Node())
		}
	case value.Kind == unstable.InlineTable:
		if r.table(p, len(table), byValue) {
			r.inlineTable(p, value)
		}
	case len(p) > 3, p[0].Text == outputSection && len(table) == 0:
		r.table(p, len(table), byValue)
	case len(p) < 3:
		last := p[len(p)-1]
		r.failf(last.Pos, "the key %q is outside any entry: put it under [sets.Name] or [encodings.Name]", last.Text)
	case !r.enter(p) || !r.define(p, len(table), byValue):
	case p[0].Text == outputSection:
		r.assignOutput(r.outputs[len(r.outputs)-1], p[2], value)
	case p[0].Text == contextSection:
		r.assignContext(r.named[p[1].Text], p[2], value)
	default:
		r.assign(r.byName[p[1].Text], p[2], value)
	}
}

func (r *reader) inlineTable(p path, node *unstable.Node) {
	for child := node.Children(); child.Next(); {
		r.keyValue(p, child.Node())
	}
}

// enter starts the entry or the context that p is in, if it is new.
func (r *reader) enter(p path) bool {
	kind, isEntry := sections[p[0].Text]
	switch {
	case !isEntry && p[0].Text != contextSection && p[0].Text != outputSection:
		r.failf(p[0].Pos, "unknown section %q: write sets, encodings, tables, contexts or outputs", p[0].Text)
		return false
	case len(p) == 1 || p[0].Text == outputSection:
		return true
	case len(p[1].Text) > maxName:
		r.failf(p[1].Pos, "the name is longer than the limit of %d bytes", maxName)
		return false
	}
	name := p[1]
	if !isEntry {
		if r.named[name.Text] == nil {
			c := &Context{Name: name}
			r.contexts, r.named[name.Text] = append(r.contexts, c), c
			r.checkCount(name.Pos)
		}
		return true
	}
	d := r.byName[name.Text]
	if d == nil {
		d = &draft{Entry: &Entry{Name: name.Text, Kind: kind, Pos: name.Pos}}
		r.drafts, r.byName[d.Name] = append(r.drafts, d), d
		r.checkCount(name.Pos)
		if err := CheckName(d.Name); err != nil {
			r.failf(d.Pos, "%w", err)
		}
	}
	if d.Kind != kind {
		r.failf(name.Pos, "%q is already the name of the %s at line %d", d.Name, d.Kind, d.Pos.Line)
	}
	return d.Kind == kind
}
