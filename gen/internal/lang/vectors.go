package lang

import (
	"fmt"
	"slices"

	"github.com/percent/percent/gen/internal/jsontext"
	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/spec"
)

func init() { register(&Language{Name: "vectors", IsData: true, Write: writeVectors}) }

// maxVectors keeps the file, at about 150 KB for an encoding, within reason.
const maxVectors = 256

// writeVectors is the JSON of the encodings, each with its cases.
func writeVectors(f File) ([]byte, error) {
	f.Entries = slices.DeleteFunc(slices.Clone(f.Entries), func(e *spec.Entry) bool { return e.Kind != spec.Encoding })
	if len(f.Entries) == 0 || len(f.Entries) > maxVectors {
		return nil, fmt.Errorf("vectors are for 1 to %d encodings, and there are %d", maxVectors, len(f.Entries))
	}
	doc, inputs := newJSONDocument(f), vectors.Inputs()
	for i, e := range f.Entries {
		doc.Entries[i].Suite = vectors.For(e, inputs)
	}
	return jsontext.Marshal(doc)
}
