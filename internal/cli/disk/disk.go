// Package disk compares generated text with what is in its files, and replaces them.
// It also edits a user's own files in place.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/percent/percent/internal/realpath"
	"github.com/percent/percent/internal/textfile"
)

// A Target is a file to write, and what is there now.
type Target struct {
	Name string // as the user gave it
	Old  []byte // as UTF-8 without a byte-order mark, with LF line ends
	// Resaved says that the file has a byte-order mark, as UTF-8 or UTF-16.
	Resaved bool
	// Foreign says that the file is not empty and was not generated, so it must not be replaced.
	Foreign bool

	text  []byte
	saved []byte      // the file's exact bytes
	path  string      // past any symbolic links
	info  fs.FileInfo // nil if there is no file yet
}

// maxSize is far larger than any file that a spec can generate.
const maxSize = 256 << 20

// Open reads the file, if there is one, that text is to replace.
func Open(name string, text []byte, isOurs func([]byte) bool) (*Target, error) {
	t := &Target{Name: name, text: text}
	var err error
	if t.path, err = realpath.Of(name); err != nil {
		return nil, err
	}
	t.info, err = os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return t, nil
	case err != nil:
		return nil, err
	case !t.info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case t.info.Size() > maxSize:
		t.Foreign = true
		return t, nil
	}
	if t.saved, err = robustio.ReadFile(name); err != nil {
		return nil, err
	}
	decoded, err := textfile.Read(name, bytes.NewReader(t.saved), maxSize)
	t.Old, t.Resaved = textfile.WithLF(decoded), !bytes.Equal(decoded, t.saved)
	t.Foreign = err != nil || len(bytes.TrimSpace(t.Old)) > 0 && !isOurs(t.Old)
	return t, nil
}

// ReadText returns a file that may have been generated, as UTF-8 with LF line ends.
func ReadText(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := textfile.Read(name, f, maxSize)
	return textfile.WithLF(text), err
}

// Exists reports whether there is a file.
func (t *Target) Exists() bool { return t.info != nil }

// Is reports whether the target exists and is the named file.
func (t *Target) Is(name string) bool {
	info, err := os.Stat(name)
	return err == nil && t.Exists() && os.SameFile(t.info, info)
}

// IsFresh reports whether the file holds the text, whichever line ends the checkout gave it.
func (t *Target) IsFresh() bool { return t.Exists() && !t.Resaved && bytes.Equal(t.Old, t.text) }

// Distinct refuses two names for one file, including names that differ only in case.
func Distinct(targets []*Target) error {
	seen := map[string]*Target{}
	for _, t := range targets {
		if other := seen[strings.ToLower(t.path)]; other != nil {
			return fmt.Errorf("two outputs have one file: %s and %s", other.Name, t.Name)
		}
		seen[strings.ToLower(t.path)] = t
	}
	for _, t := range targets {
		for dir := filepath.Dir(t.path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if other := seen[strings.ToLower(dir)]; other != nil {
				return fmt.Errorf("the output %s is also a folder of %s", other.Name, t.Name)
			}
		}
	}
	return nil
}
