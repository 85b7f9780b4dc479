// Package realpath finds the file that a path really leads to.
package realpath

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
