// Package gen turns the entries of a spec into source text. It touches no
// file. It serves the command, and may change.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

// A Request describes one file. Its fields mean what the command's flags do.
type Request struct {
	Path    string // empty for standard output
	Origin  Origin // empty unless a spec lists this file among its outputs
	Entries []*spec.Entry
	Lang    string // by default, that of Path's extension, or else Go
	Header  string // plain text to put on top, such as a licence notice
	Package string
	Runtime bool
	Private bool
	API     spec.API
	Forms   spec.Forms
}

// A File is the result of a request.
type File struct {
	Request
	Text []byte
}

// Generate returns a file for each request, or else all their errors. The same requests always give the same bytes.
func Generate(requests ...Request) (files []File, err error) {
	if err := checkSize(requests); err != nil {
		return nil, err
	}
	var errs []error
	for _, r := range requests {
		text, err := r.write()
		files = append(files, File{r, text})
		for _, fault := range spec.Flatten(err) {
			if len(requests) > 1 {
				fault = fmt.Errorf("%s: %w", r.Path, fault)
			}
			errs = append(errs, fault)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return files, nil
}

// checkSize limits the total output. An entry counts each time that it is written, because many outputs
// and new names could multiply a small spec. A spec that is written to one file stays far below the limit.
func checkSize(requests []Request) error {
	const maxEntries, maxText = 8192, 16 << 20
	entries, text := 0, 0
	for _, r := range requests {
		entries, text = entries+len(r.Entries), text+len(r.Header)
		for _, e := range r.Entries {
			text += len(e.Doc) + len(e.Source)
		}
	}
	if entries > maxEntries || text > maxText {
		return fmt.Errorf("the files would hold more than the limit of %d entries, or %d MiB of comments",
			maxEntries, maxText>>20)
	}
	return nil
}

// Languages lists the values of [Request.Lang].
func Languages() string { return strings.Join(lang.Names(), ", ") }

// IsGo reports whether the request is for Go.
func (r Request) IsGo() bool {
	l, err := r.language()
	return err == nil && l.Name == "go"
}

func (r Request) language() (*lang.Language, error) {
	extension := filepath.Ext(r.Path)
	asked, implied := lang.Named(r.Lang), lang.OfExtension(extension)
	switch {
	case r.Lang != "" && asked == nil:
		return nil, fmt.Errorf("unknown language %q: write one of %s", r.Lang, Languages())
	case asked == nil && implied == nil && extension != "":
		return nil, fmt.Errorf("no language has the extension %q: give --lang, one of %s", extension, Languages())
	case asked != nil && implied != nil && !asked.Suits(extension):
		return nil, fmt.Errorf("--lang %s does not suit a %s file", r.Lang, extension)
	}
	return cmp.Or(asked, implied, lang.Named("go")), nil
}

func (r Request) write() ([]byte, error) {
	l, err := r.language()
	if err != nil {
		return nil, err
	}
	api := cmp.Or(spec.API(strings.ToLower(string(r.API))), spec.BothDirections)
	forms := cmp.Or(spec.Forms(strings.ToLower(string(r.Forms))), spec.BothForms)
	f := lang.File{Entries: r.Entries, Header: textfile.WithoutCR(r.Header), Package: r.Package, Runtime: r.Runtime}
	f.Origin, f.Private = r.Origin, r.Private
	f.Encode, f.Decode = api != spec.DecodeOnly, api != spec.EncodeOnly
	f.Text, f.Bytes = forms != spec.BytesOnly, forms != spec.TextOnly
	if r.Path != "" {
		f.Name = filepath.Base(r.Path)
	}
	switch {
	case len(r.Entries) == 0:
		return nil, errors.New("there are no entries to write")
	case !slices.Contains(spec.APIChoices(), api):
		return nil, fmt.Errorf("unknown API %q: write encode, decode or all", r.API)
	case api != spec.BothDirections && (r.Runtime || l.IsData):
		return nil, errors.New("--api is for stand-alone code")
	case !slices.Contains(spec.FormsChoices(), forms):
		return nil, fmt.Errorf("unknown forms %q: write text, bytes or all", r.Forms)
	case forms != spec.BothForms && (r.Runtime || l.IsData):
		return nil, errors.New("--forms is for stand-alone code")
	case forms == spec.TextOnly && l.LacksText:
		return nil, fmt.Errorf("%s has no string forms: write --forms bytes", l.Name)
	case r.Runtime && !l.HasRuntime:
		return nil, fmt.Errorf("--runtime is for Go, not %s", l.Name)
	case r.Private && l.HowToHide != "":
		return nil, fmt.Errorf("--private is for Java and Rust; in %s, %s", l.Name, l.HowToHide)
	case r.Package != "" && !l.HasPackage:
		return nil, fmt.Errorf("--package does not go with %s", l.Name)
	case r.Package == "" && r.IsGo():
		return nil, errors.New("the Go package has no name: give --package")
	}
	return l.Write(f)
}
