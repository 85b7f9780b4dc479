package lang

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen/internal/plain"
	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/spec"
)

func init() {
	register(&Language{Name: "json", Extensions: []string{".json"}, IsData: true, Write: func(f File) ([]byte, error) {
		return plain.JSON(newJSONDocument(f))
	}})
}

type jsonDocument struct {
	Generated string      `json:"generated"`
	Header    string      `json:"header,omitempty"`
	Entries   []jsonEntry `json:"entries"`
}

type jsonEntry struct {
	Name    string     `json:"name"`
	Kind    spec.Kind  `json:"kind"`
	Doc     string     `json:"doc,omitempty"`
	Source  string     `json:"source,omitempty"`
	Count   int        `json:"count"`
	Chars   string     `json:"chars"`
	Members []int      `json:"members"`
	Bitmap  []int      `json:"bitmap"`
	Modes   *jsonModes `json:"modes,omitempty"`
	Table   *jsonTable `json:"table,omitempty"`
	vectors.Suite
}

type jsonModes struct {
	SpaceAsPlus bool   `json:"space_as_plus"`
	PlusAsSpace bool   `json:"plus_as_space"`
	LowerHex    bool   `json:"lower_hex"`
	Percent     string `json:"percent"`
	Lenient     bool   `json:"lenient"`
	Preserve    []int  `json:"preserve"`
	Reject      []int  `json:"reject"`
	UTF8        string `json:"utf8"`
}

type jsonTable struct {
	Shape  spec.Shape        `json:"shape"`
	Of     []string          `json:"of"`
	Invert bool              `json:"invert"`
	Size   int               `json:"size"`
	Words  []json.RawMessage `json:"words"` // strings if 64 bits wide, which a double cannot hold
}

func newJSONDocument(f File) jsonDocument {
	doc := jsonDocument{Generated: Marker, Header: f.Header}
	for _, e := range f.Entries {
		entry := jsonEntry{
			Name:    e.Name,
			Kind:    e.Kind,
			Doc:     e.Doc,
			Source:  e.Source,
			Count:   e.Members.Len(),
			Chars:   plain.Latin1(e.Members.String()),
			Members: plain.Values(e.Members.String()),
			Bitmap:  plain.Values(string(bitmap(e.Members))),
		}
		switch o := e.Options; e.Kind {
		case spec.Encoding:
			entry.Modes = &jsonModes{
				SpaceAsPlus: o.SpaceAsPlus,
				PlusAsSpace: tablesOf(e).Unrolled.PlusAsSpace,
				LowerHex:    o.LowerHex,
				Percent:     e.PercentMode(),
				Lenient:     o.Lenient,
				Preserve:    plain.Values(o.Preserve.String()),
				Reject:      plain.Values(o.Reject.String()),
				UTF8:        e.UTF8Mode(),
			}
		case spec.Table:
			entry.Table = newJSONTable(e.Layout)
		}
		doc.Entries = append(doc.Entries, entry)
	}
	return doc
}

func newJSONTable(l spec.Layout) *jsonTable {
	t := &jsonTable{Shape: l.Shape, Invert: l.Invert, Size: l.Size}
	for _, flag := range l.Of {
		t.Of = append(t.Of, flag.Name)
	}
	for _, word := range l.Words() {
		text := strconv.FormatUint(word, 10)
		if l.WordBits() == 64 {
			text = strconv.Quote(text)
		}
		t.Words = append(t.Words, json.RawMessage(text))
	}
	return t
}

// record undoes newJSONDocument, as far as a Record goes.
func (j jsonEntry) record() Record {
	e := &spec.Entry{Kind: j.Kind, Members: setOfValues(j.Members)}
	if m := j.Modes; m != nil {
		e.Options = codec.Options{
			SpaceAsPlus: m.SpaceAsPlus, PlusAsSpace: m.PlusAsSpace && !m.SpaceAsPlus, LowerHex: m.LowerHex, Lenient: m.Lenient,
			Preserve: setOfValues(m.Preserve), Reject: setOfValues(m.Reject),
		}
		e.SetModes(m.Percent, m.UTF8)
	}
	var words []uint64
	if t := j.Table; t != nil {
		e.Layout = spec.Layout{Shape: t.Shape, Invert: t.Invert, Size: t.Size}
		for _, name := range t.Of {
			e.Layout.Of = append(e.Layout.Of, spec.Flag{Name: name})
		}
		for _, text := range t.Words {
			word, _ := strconv.ParseUint(strings.Trim(string(text), `"`), 10, 64) // an edited word shows as a change
			words = append(words, word)
		}
	}
	r := recordOf(e)
	r.Words = words
	return r
}

func setOfValues(values []int) codec.Set {
	var members []byte
	for _, b := range values {
		members = append(members, byte(b))
	}
	return codec.SetOf(string(members))
}
