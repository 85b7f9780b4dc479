package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// Write replaces the files that are not fresh, and makes their folders. It
// writes all beside their places before it renames any.
func Write(targets ...*Target) error {
	targets = slices.DeleteFunc(slices.Clone(targets), (*Target).IsFresh)
	for _, t := range targets {
		if t.Foreign {
			return fmt.Errorf("refusing to overwrite %s: it is neither empty nor this command's own output", t.Name)
		}
	}
	var made []string // folders and temporary files; Remove spares a folder in use
	defer func() {
		for _, path := range slices.Backward(made) {
			_ = os.Remove(path)
		}
	}()
	temps := make([]string, len(targets))
	for i, t := range targets {
		err := makeFolder(filepath.Dir(t.path), &made)
		if err == nil {
			temps[i] = filepath.Join(filepath.Dir(t.path), ".percent-"+strconv.FormatUint(rand.Uint64(), 36))
			made, err = append(made, temps[i]), t.writeTo(temps[i])
		}
		if err != nil {
			return t.failed(err)
		}
	}
	for i, t := range targets {
		if err := os.Rename(temps[i], t.path); err != nil {
			return t.failed(err)
		}
	}
	return nil
}

func makeFolder(dir string, made *[]string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := makeFolder(filepath.Dir(dir), made); err != nil {
		return err
	}
	*made = append(*made, dir)
	return os.Mkdir(dir, 0o777)
}

// writeTo does without os.CreateTemp, which would not give a first file the
// mode that the umask asks for.
func (t *Target) writeTo(temp string) error {
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if t.info != nil {
		err = f.Chmod(t.info.Mode())
	}
	if err == nil {
		_, err = f.Write(t.text)
	}
	return cmp.Or(err, f.Sync(), f.Close())
}

// failed drops the path in err, which is the temporary file's.
func (t *Target) failed(err error) error {
	return fmt.Errorf("cannot write %s: %w", t.Name, cmp.Or(errors.Unwrap(err), err))
}
