//go:build !windows

package realpath

import (
	"os"
	"path/filepath"
)

// ofExisting returns the absolute path of an existing file, with links followed.
func ofExisting(name string) (string, error) {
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
