package spec

import "github.com/percent/percent/internal/textfile"

// An Output is a file to generate. Its fields mean what the command's flags do,
// and its paths start at the spec's folder.
type Output struct {
	Pos                         textfile.Pos
	File, Header, Lang, Package string
	API                         API
	Forms                       Forms
	Only                        []string
	Runtime, Private            bool
}

// An API says which directions an encoding gets. The empty one means [BothDirections].
type API string

// The directions.
const (
	EncodeOnly     API = "encode"
	DecodeOnly     API = "decode"
	BothDirections API = "all"
)

// APIChoices lists the values of [API].
func APIChoices() []API { return []API{EncodeOnly, DecodeOnly, BothDirections} }

// Forms says whether an encoding gets the functions on text, or those on bytes. The empty value means [BothForms].
type Forms string

// The forms.
const (
	TextOnly  Forms = "text"
	BytesOnly Forms = "bytes"
	BothForms Forms = "all"
)

// FormsChoices lists the values of [Forms].
func FormsChoices() []Forms { return []Forms{TextOnly, BytesOnly, BothForms} }

// Words returns choices as a user writes them.
func Words[T API | Forms](choices []T) (words []string) {
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return words
}
