package scan

import (
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

const onWindows = runtime.GOOS == "windows"

// canonical returns a path or a glob with forward slashes. On Windows, where a backslash separates and case
// does not count, it is also in lower case.
func canonical(name string) string {
	if onWindows {
		name = strings.ToLower(name)
	}
	return filepath.ToSlash(name)
}

// globs are the patterns of --exclude, each in its canonical form.
type globs []string

func parseGlobs(patterns []string) (g globs, _ error) {
	for _, pattern := range patterns {
		glob := path.Clean(canonical(pattern))
		if _, err := path.Match(glob, ""); err != nil || strings.Contains(glob, "**") {
			return nil, fmt.Errorf("--exclude %q: expected a name or a path, with *, ? or […] within its parts; "+
				"a name matches at any depth", pattern)
		}
		g = append(g, glob)
	}
	return g, nil
}

// match reports whether a glob matches a path, or its last name.
func (g globs) match(name string) bool {
	name = canonical(name)
	return slices.ContainsFunc(g, func(glob string) bool {
		matchesPath, _ := path.Match(glob, name)
		matchesName, _ := path.Match(glob, path.Base(name))
		return matchesPath || matchesName
	})
}

// matchAnyPart reports whether a glob matches a path, or a folder that it names.
func (g globs) matchAnyPart(name string) bool {
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		if g.match(name) {
			return true
		}
	}
	return false
}

// expandWildcards does on Windows what the shell does elsewhere. No name there can hold a * or a ?.
func expandWildcards(paths []string) (expanded []string, _ error) {
	for _, name := range paths {
		volume := filepath.VolumeName(name) // it may have a ?, as in \\?\C:
		if !onWindows || !hasWildcard(name[len(volume):]) {
			expanded = append(expanded, name)
			continue
		}
		parts := strings.Split(filepath.ToSlash(name[len(volume):]), "/")
		for i, part := range parts {
			parts[i] = globOfPart(part)
		}
		matches, err := filepath.Glob(volume + filepath.FromSlash(strings.Join(parts, "/")))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		// As in a shell, a wildcard does not stand for the dot of a hidden name.
		matches = slices.DeleteFunc(matches, func(match string) bool { return countHidden(match) > countHidden(name) })
		if len(matches) == 0 {
			return nil, fmt.Errorf("no file matches %s", name)
		}
		expanded = append(expanded, matches...)
	}
	return expanded, nil
}

func hasWildcard(name string) bool { return strings.ContainsAny(name, "*?") }

func countHidden(name string) int {
	return strings.Count("/"+filepath.ToSlash(filepath.Clean(name)), "/.")
}

// globOfPart returns the glob for one name in a Windows path, in which a bracket is literal and case does not count.
func globOfPart(part string) string {
	if !hasWildcard(part) && !strings.Contains(part, "[") {
		return part
	}
	var glob strings.Builder
	for _, r := range part {
		if r == '[' || unicode.IsLetter(r) {
			fmt.Fprintf(&glob, "[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
		} else {
			glob.WriteRune(r)
		}
	}
	return glob.String()
}
