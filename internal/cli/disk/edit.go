package disk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/percent/percent/internal/textfile"
)

// An Edit is a change to a user's own file. It is written into the existing file,
// as gofmt does it, so that the file keeps its owner, its links and its attributes.
type Edit struct {
	// Text is the file as UTF-8, for the caller to change. It is saved in the file's own encoding.
	Text string

	name  string
	saved []byte // the file's exact bytes, when it was read
	info  fs.FileInfo
}

// StartEdit reads a file of up to limit bytes.
func StartEdit(name string, limit int) (*Edit, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	var saved bytes.Buffer
	text, err := textfile.Read(name, io.TeeReader(f, &saved), limit)
	if err != nil {
		return nil, err
	}
	return &Edit{Text: string(text), name: name, saved: saved.Bytes(), info: info}, nil
}

// IsSameFile reports whether two edits are of one file, as with hard links.
func (e *Edit) IsSameFile(other *Edit) bool { return os.SameFile(e.info, other.info) }

// Apply saves all the edits, or none. It refuses a read-only file, and one that has changed since
// it was read. After a failure or a signal it puts back what it has written.
func Apply(edits []*Edit) error {
	for _, e := range edits {
		if err := e.replace(e.saved, e.saved); err != nil {
			return fmt.Errorf("cannot edit %s, so no file was changed: %w", e.name, err)
		}
	}
	ctx, stop := catchSignals()
	defer stop()
	for i, e := range edits {
		err := errInterrupted
		if ctx.Err() == nil {
			err = e.replace(e.saved, e.edited())
		}
		if err != nil {
			return errors.Join(fmt.Errorf("cannot edit %s: %w", e.name, err), undo(edits[:i]))
		}
	}
	return nil
}

func (e *Edit) edited() []byte { return textfile.SavedLike(e.saved, e.Text) }

// undo puts edited files back. Its error names each file that stays changed.
func undo(edits []*Edit) error {
	var errs []error
	for _, e := range edits {
		if err := e.replace(e.edited(), e.saved); err != nil {
			errs = append(errs, fmt.Errorf("%s was edited, and cannot be put back: %w", e.name, err))
		}
	}
	return errors.Join(errs...)
}

var (
	errReadOnly = errors.New("it is read-only")
	errChanged  = errors.New("it changed after it was read")
)

// replace writes text into the file, if that still holds old. If the two are equal, it only checks.
func (e *Edit) replace(old, text []byte) (err error) {
	const anyoneMayWrite = 0o222 // root could open the file without it
	if info, err := os.Stat(e.name); err == nil && info.Mode()&anyoneMayWrite == 0 {
		return errReadOnly
	}
	f, err := os.OpenFile(e.name, os.O_RDWR, 0)
	if err != nil {
		return withoutPath(err)
	}
	defer func() { err = cmp.Or(err, f.Close()) }()
	current, err := io.ReadAll(io.LimitReader(f, int64(len(old))+1))
	switch {
	case err != nil:
		return withoutPath(err)
	case !bytes.Equal(current, old):
		return errChanged
	case bytes.Equal(text, old):
		return nil
	}
	if err := overwrite(f, text); err != nil {
		// The old bytes fit in the room that the file has, so a full disk does not stop this.
		return errors.Join(withoutPath(err), overwrite(f, old))
	}
	return nil
}

func overwrite(f *os.File, text []byte) error {
	if _, err := f.WriteAt(text, 0); err != nil {
		return err
	}
	return cmp.Or(f.Truncate(int64(len(text))), f.Sync())
}
