package lang

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/internal/jsontext"
	"github.com/percent/percent/internal/layout"
	"github.com/percent/percent/spec"
)

func init() {
	register(&Language{
		Name: "json", Extensions: ".json", IsData: true, HowToHide: "data has no names to hide",
		Write: func(f File) ([]byte, error) { return jsontext.Marshal(newJSONDocument(f)) },
	})
}

type jsonDocument struct {
	Generated string      `json:"generated"`
	Header    string      `json:"header,omitempty"`
	Entries   []jsonEntry `json:"entries"`
}

type jsonEntry struct {
	Name    string          `json:"name"`
	Kind    spec.Kind       `json:"kind"`
	Doc     string          `json:"doc,omitempty"`
	Source  string          `json:"source,omitempty"`
	Record  []string        `json:"record"`
	Count   int             `json:"count"`
	Chars   string          `json:"chars"`
	Members []int           `json:"members"`
	Bitmap  []int           `json:"bitmap"`
	Modes   json.RawMessage `json:"modes,omitempty"`
	Table   json.RawMessage `json:"table,omitempty"`
	vectors.Suite
	vectors.SetSuite
}

func newJSONDocument(f File) jsonDocument {
	doc := jsonDocument{Generated: f.marker(), Header: f.Header}
	for _, e := range f.Entries {
		entry := jsonEntry{
			Name:    e.Name,
			Kind:    e.Kind,
			Doc:     e.Doc,
			Source:  e.Source,
			Record:  recordLines(e, recordMark, commentWidth),
			Count:   e.Members.Len(),
			Chars:   jsontext.Latin1(e.Members.String()),
			Members: jsontext.Values(e.Members.String()),
			Bitmap:  jsontext.Values(string(bitmap(e.Members))),
		}
		switch e.Kind {
		case spec.Encoding:
			// Both modes are written, so a reader need not know that one implies the other.
			spelledOut := *e
			spelledOut.Options.PlusAsSpace = e.Options.PlusAsSpace || e.Options.SpaceAsPlus
			entry.Modes = jsonObject(jsonModes(&spelledOut))
		case spec.Table:
			value := `"words":` + jsonWords(e.Layout)
			if e.Layout.Shape == layout.Class {
				value = `"class":` + classLiteral(e.Layout)
			}
			entry.Table = jsonObject(append(jsonModes(e), value))
		}
		doc.Entries = append(doc.Entries, entry)
	}
	return doc
}

// jsonObject keeps the order of its fields, which a map would not.
func jsonObject(fields []string) json.RawMessage {
	return json.RawMessage("{" + strings.Join(fields, ",") + "}")
}

func jsonModes(e *spec.Entry) (fields []string) {
	for _, m := range e.AllModes() {
		value := m.Value() // of identifiers and keywords, which TOML and JSON write alike
		if m.Type == spec.Bytes {
			value = strings.ReplaceAll(fmt.Sprint(jsontext.Values(m.Bytes.String())), " ", ",")
		}
		fields = append(fields, strconv.Quote(m.Name)+":"+value)
	}
	return fields
}

// jsonWords returns the words as strings if they have 64 bits, because a double cannot hold those.
func jsonWords(l layout.Layout) string {
	var words []string
	for _, word := range l.Words() {
		text := strconv.FormatUint(word, 10)
		if l.WordBits() == 64 {
			text = strconv.Quote(text)
		}
		words = append(words, text)
	}
	return "[" + strings.Join(words, ",") + "]"
}
