// Package worktree compares a spec's outputs with the files that git tracks.
package worktree

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/textfile"
)

// A GitError says that git is missing or failed.
type GitError struct {
	isAbsent bool // there is no git, or no work tree
	message  string
}

func (e *GitError) Error() string { return e.message }

// listFiles returns what git ls-files prints in a folder.
func listFiles(dir string, args ...string) ([]string, error) {
	var stderr strings.Builder
	git := exec.Command("git", append([]string{"--literal-pathspecs", "ls-files", "-z"}, args...)...)
	git.Dir, git.Stderr, git.Env = dir, &stderr, environment()
	out, err := git.Output()
	if err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		isAbsent := errors.Is(err, exec.ErrNotFound) || strings.Contains(cause, "not a git repository")
		return nil, &GitError{isAbsent: isAbsent, message: cmp.Or(cause, err.Error())}
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), nil
}

// environment returns git's environment. It asks for messages in English, so that listFiles can read them.
// It drops a GIT_DIR that comes alone, as in a hook, because git would then treat any folder as the top of
// the work tree.
func environment() []string {
	isLoneGitDir := func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_DIR=") && os.Getenv("GIT_WORK_TREE") == ""
	}
	return append(slices.DeleteFunc(os.Environ(), isLoneGitDir), "LC_ALL=C")
}

// Untracked returns the paths of the files that git neither tracks nor ignores.
func Untracked(files []gen.File) ([]string, error) {
	args := []string{"--others", "--exclude-standard", "--"}
	for _, f := range files {
		args = append(args, f.Path)
	}
	return listFiles(".", args...)
}

// Unlisted returns the tracked files that say they were generated from a spec, and that are not among its
// outputs. It looks only at files with an output's extension, and finds none without git or a work tree.
func Unlisted(spec string, outputs []gen.File) (unlisted []string, _ error) {
	dir := filepath.Dir(spec)
	tracked, err := listFiles(dir)
	if gitErr := (*GitError)(nil); errors.As(err, &gitErr) && gitErr.isAbsent {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// Each language escapes the spec's name in its own way.
	spellings := map[string][]string{}
	for _, f := range outputs {
		spellings[extension(f.Path)] = append(spellings[extension(f.Path)], gen.SpecOf(f.Text))
	}
	for _, name := range slices.Compact(tracked) { // git repeats a file that has a conflict
		if spellings[extension(name)] == nil {
			continue
		}
		path := filepath.Join(dir, name)
		named, err := specNamedIn(path)
		if err != nil {
			return nil, err
		}
		if slices.Contains(spellings[extension(name)], named) && !isAmong(path, outputs) && !hasNearerSpec(name, spec) {
			unlisted = append(unlisted, path)
		}
	}
	return unlisted, nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// specNamedIn returns the spec that a file's marker names, or "" if there is none.
func specNamedIn(path string) (string, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return "", nil
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	const pastAnyHeader = 8 << 20 // a header has up to 1 MiB, before it is escaped
	start, err := io.ReadAll(io.LimitReader(f, pastAnyHeader))
	return gen.SpecOf(textfile.WithLF(bytes.TrimPrefix(start, []byte("\ufeff")))), err
}

func isAmong(path string, outputs []gen.File) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(outputs, func(f gen.File) bool {
		other, err := os.Stat(f.Path)
		return err == nil && os.SameFile(info, other)
	})
}

// hasNearerSpec reports whether a folder between a spec and a file below it has a spec of the same name.
func hasNearerSpec(file, spec string) bool {
	for dir := filepath.Dir(file); dir != "."; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(spec), dir, filepath.Base(spec))); err == nil {
			return true
		}
	}
	return false
}
