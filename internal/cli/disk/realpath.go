//go:build !windows

package disk

import (
	"os"
	"path/filepath"
)

// realPath returns the absolute path of an existing file, with links followed.
func realPath(name string) (string, error) {
	path, err := filepath.EvalSymlinks(name)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return filepath.Join(here, path), err
}
