// Package realpath finds the file that a path really leads to.
package realpath

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Of returns the absolute path, with links followed, of a file that may not exist yet.
func Of(name string) (string, error) {
	if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) && name != filepath.Dir(name) {
		dir, err := Of(filepath.Dir(name))
		return filepath.Join(dir, filepath.Base(name)), err
	}
	return ofExisting(name)
}

// Inside returns the path of a file in dir, unless a link takes it outside.
func Inside(dir, name string) (string, error) {
	joined := filepath.Join(dir, filepath.FromSlash(name))
	root, errRoot := Of(dir)
	path, errPath := Of(joined)
	if err := errors.Join(errRoot, errPath); err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(root, path); err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("a link takes %s out of the spec's folder", name)
	}
	return joined, nil
}

// Spelling returns a path with each existing name in the case that it has on disk. Windows and macOS open a
// file by any case, and what we write must not depend on the one that was typed.
func Spelling(path string) string {
	if path == filepath.VolumeName(path) {
		return path
	}
	dir, name := filepath.Split(path)
	if last := len(path) - 1; name == "" { // the path ends with a separator
		return Spelling(path[:last]) + path[last:]
	}
	dir = Spelling(dir)
	if _, err := os.Lstat(path); err != nil {
		return dir + name
	}
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // in a folder that cannot be listed, the name stays as it was typed
	onDisk := name
	for _, entry := range entries {
		if entry.Name() == name {
			return dir + name
		}
		if strings.EqualFold(entry.Name(), name) {
			onDisk = entry.Name()
		}
	}
	return dir + onDisk
}
