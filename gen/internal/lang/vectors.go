package lang

import (
	"errors"
	"fmt"
	"slices"

	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/internal/jsontext"
	"github.com/percent/percent/spec"
)

func init() {
	register(&Language{Name: "vectors", IsData: true, HowToHide: "data has no names to hide", Write: writeVectors})
}

// maxVectors limits the size of the file, which is about 150 KB for each encoding.
const maxVectors = 256

// writeVectors returns the JSON of the sets and the encodings, each with its cases.
func writeVectors(f File) ([]byte, error) {
	f.Entries = slices.DeleteFunc(slices.Clone(f.Entries), func(e *spec.Entry) bool { return e.Kind == spec.Table })
	if len(f.Entries) == 0 {
		return nil, errors.New("vectors are for sets and encodings, and there is none")
	}
	doc, inputs, count := newJSONDocument(f), vectors.Inputs(), map[spec.Kind]int{}
	for i, e := range f.Entries {
		count[e.Kind]++
		switch {
		case count[e.Kind] > maxVectors:
			return nil, fmt.Errorf("vectors are for up to %d %ss: pick some with --only", maxVectors, e.Kind)
		case e.FromRule != nil:
			suite, err := vectors.ForRule(*e.FromRule)
			if err != nil {
				return nil, fmt.Errorf("cannot write the test cases of %s: %w", e.Name, err)
			}
			doc.Entries[i].SetSuite = suite
		case e.Kind == spec.Set:
			doc.Entries[i].SetSuite = vectors.ForSet(e.Members)
		default:
			suite, err := vectors.For(e, inputs)
			if err != nil {
				return nil, err
			}
			doc.Entries[i].Suite = suite
		}
	}
	return jsontext.Marshal(doc)
}
