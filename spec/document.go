package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A reader walks go-toml's syntax tree itself, because its decoder has no
// positions for values and lets "Chars" silently override "chars".
type reader struct {
	faults
	cursor
	drafts  []*draft
	byName  map[string]*draft
	defined map[[3]string]Pos // the tables and keys seen so far
}

// A path is a dotted key: section, entry, key.
type path []Value

var sections = map[string]Kind{"sets": Set, "encodings": Encoding}

func newReader(file string, text []byte) *reader {
	return &reader{
		cursor:  cursor{text: text, pos: Pos{file, 1, 1}},
		byName:  map[string]*draft{},
		defined: map[[3]string]Pos{},
	}
}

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
	for p.NextExpression() && len(r.drafts) <= maxEntries {
		switch node := p.Expression(); node.Kind {
		case unstable.KeyValue:
			if sound {
				r.keyValue(table, node)
			}
		case unstable.Table:
			table = r.extend(nil, node)
			sound = r.table(table)
		default:
			r.failf(r.extend(nil, node)[0].Pos, "an array of tables: write [sets.Name] or [encodings.Name], in single brackets")
			sound = false
		}
	}
	if len(r.drafts) > maxEntries {
		r.failf(r.drafts[maxEntries].Pos, "more than the limit of %d entries", maxEntries)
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
	if len(r.drafts) == 0 && len(r.list) == 0 {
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

// table takes a table's header, or the key of an inline table.
func (r *reader) table(p path) bool {
	if len(p) > 2 {
		r.failf(p[2].Pos, "%q cannot be a table: write [%s.Name] and put its keys under it", p[2].Text, p[0].Text)
		return false
	}
	_, ok := r.enter(p)
	return ok && r.define(p)
}

func (r *reader) keyValue(table path, node *unstable.Node) {
	p, value := r.extend(table, node), node.Value()
	switch {
	case value.Kind == unstable.InlineTable:
		if r.table(p) {
			for child := value.Children(); child.Next(); {
				r.keyValue(p, child.Node())
			}
		}
	case len(p) < 3:
		last := p[len(p)-1]
		r.failf(last.Pos, "the key %q is outside any entry: put it under [sets.Name] or [encodings.Name]", last.Text)
	case len(p) > 3:
		r.table(p)
	default:
		if d, ok := r.enter(p); ok && r.define(p) {
			r.assign(d, p[2], value)
		}
	}
}

// enter returns the entry that p is in, if any, and starts it if it is new.
func (r *reader) enter(p path) (*draft, bool) {
	kind, ok := sections[p[0].Text]
	if !ok {
		r.failf(p[0].Pos, "unknown section %q: write sets or encodings", p[0].Text)
	}
	if !ok || len(p) == 1 {
		return nil, ok
	}
	name := p[1]
	if len(name.Text) > maxName {
		r.failf(name.Pos, "the name is longer than the limit of %d bytes", maxName)
		return nil, false
	}
	d := r.byName[name.Text]
	if d == nil {
		d = &draft{Entry: &Entry{Name: name.Text, Kind: kind, Pos: name.Pos}}
		r.drafts, r.byName[d.Name] = append(r.drafts, d), d
		if err := checkName(d.Name); err != nil {
			r.failf(d.Pos, "%w", err)
		}
	}
	if d.Kind != kind {
		r.failf(name.Pos, "%q is already the name of the %s at line %d", d.Name, d.Kind, d.Pos.Line)
	}
	return d, d.Kind == kind
}

// define refuses a second definition, as TOML does.
func (r *reader) define(p path) bool {
	var key [3]string
	for i, part := range p {
		key[i] = "." + part.Text
	}
	last := p[len(p)-1]
	if first, ok := r.defined[key]; ok {
		r.failf(last.Pos, "%q is already defined at line %d", last.Text, first.Line)
		return false
	}
	r.defined[key] = last.Pos
	return true
}
