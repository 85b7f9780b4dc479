package gen

import (
	"github.com/percent/percent/gen/internal/plain"
	"github.com/percent/percent/spec"
)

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
}

type jsonModes struct {
	SpaceAsPlus bool   `json:"space_as_plus"`
	PlusAsSpace bool   `json:"plus_as_space"`
	LowerHex    bool   `json:"lower_hex"`
	Percent     string `json:"percent"`
	Lenient     bool   `json:"lenient"`
	Preserve    []int  `json:"preserve"`
}

func jsonFile(entries []*spec.Entry, header string) ([]byte, error) {
	doc := jsonDocument{Generated: Marker, Header: header}
	for _, e := range entries {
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
		if o := e.Options; e.Kind == spec.Encoding {
			entry.Modes = &jsonModes{
				SpaceAsPlus: o.SpaceAsPlus,
				PlusAsSpace: o.PlusAsSpace || o.SpaceAsPlus,
				LowerHex:    o.LowerHex,
				Percent:     e.PercentMode(),
				Lenient:     o.Lenient,
				Preserve:    plain.Values(o.Preserve.String()),
			}
		}
		doc.Entries = append(doc.Entries, entry)
	}
	return plain.JSON(doc)
}
