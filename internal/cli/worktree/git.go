package worktree

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// errNoWorkTree says that git is not installed, or that the folder is in no repository.
var errNoWorkTree = errors.New("there is no git, or no work tree here")

// git runs a git command in a folder, and returns the paths that it prints, each ended by a NUL.
func git(dir string, args ...string) ([]string, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	var stderr strings.Builder
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, env
	out, err := cmd.Output()
	cause, _, _ := strings.Cut(stderr.String(), "\n")
	const noMatch = 1 // the exit status of a search that found nothing; that of a failure is higher
	switch {
	case errors.Is(err, exec.ErrNotFound), err != nil && strings.Contains(cause, "not a git repository"):
		return nil, errNoWorkTree
	case err != nil && cmd.ProcessState.ExitCode() != noMatch:
		return nil, errors.New(cmp.Or(cause, err.Error()))
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), nil
}

// environment returns an environment in which git finds the same repository from any folder. A hook's own
// does not do: its paths may be relative, and a GIT_DIR alone makes any folder the top of the work tree.
func environment() ([]string, error) {
	env := append(os.Environ(), "LC_ALL=C") // so that we can read git's messages
	workTree := os.Getenv("GIT_WORK_TREE")
	hasLeftHooksFolder := os.Getenv("GOFILE") != "" // go generate runs us in each package's folder
	if workTree == "" || hasLeftHooksFolder && !filepath.IsAbs(workTree) {
		return slices.DeleteFunc(env, func(variable string) bool {
			return strings.HasPrefix(variable, "GIT_DIR=") || strings.HasPrefix(variable, "GIT_WORK_TREE=")
		}), nil
	}
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE"} {
		if path := os.Getenv(name); path != "" {
			absolute, err := filepath.Abs(path)
			if err != nil {
				return nil, err
			}
			env = append(env, name+"="+absolute) // the last value counts
		}
	}
	return env, nil
}
