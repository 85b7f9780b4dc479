// Package worktree compares a spec's outputs with the files that git tracks.
package worktree

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/cli/disk"
)

// Untracked returns the paths of the files that git neither tracks nor ignores.
func Untracked(files []gen.File) ([]string, error) {
	args := []string{"--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", "--"}
	for _, f := range files {
		args = append(args, f.Path)
	}
	return git(".", args...)
}

// Unlisted returns the tracked files that a spec has left behind: each is still at the place that its marker
// names, and is not among the outputs. Without git or a work tree it finds none.
func Unlisted(spec string, outputs []gen.File) (unlisted []string, _ error) {
	dir := filepath.Dir(spec)
	// The options override each setting of a user's that would change the list.
	candidates, err := git(dir, "-c", "grep.fallbackToNoIndex=false", "grep", "-z", "--files-with-matches",
		"--no-color", "--no-full-name", "--no-recurse-submodules", "--fixed-strings", gen.MarkerStart)
	if errors.Is(err, errNoWorkTree) {
		return nil, nil
	}
	for _, name := range candidates {
		path := filepath.Join(dir, name)
		text, err := disk.ReadText(path) // a file that cannot be read has no marker to go by
		if err == nil && gen.ReadOrigin(text) == gen.OriginOf(spec, name) && !isAmong(path, outputs) {
			unlisted = append(unlisted, path)
		}
	}
	return unlisted, err
}

func isAmong(path string, outputs []gen.File) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(outputs, func(f gen.File) bool {
		other, err := os.Stat(f.Path)
		return err == nil && os.SameFile(info, other)
	})
}
