package scan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A File is one to scan.
type File struct {
	Path       string
	PassedOver Reason
	below      string // its path within the folder that was named, or "" if it was named itself
}

var (
	testFolder = regexp.MustCompile(`(?:^|/)(?:(?i:tests?|testdata|testsuite|__tests__|[^/]*[._-]tests?)|[^/]*[a-z]Tests?)/`)
	testFile   = regexp.MustCompile(`(?:^|/)(?:(?i:tests?|test[_-][^/]*|[^/]*[._-](?:tests?|unittest|spec))|[^/]*[a-z\d]Tests?)\.\w+$`)
)

// List returns the files under some paths, in order, but for those that a glob excludes.
// It fails only if a path is missing, or a glob is malformed.
func List(paths, globs []string) (files []File, _ error) {
	for _, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil || strings.Contains(glob, "**") {
			return nil, fmt.Errorf("--exclude %q: want a name or a path, with *, ? or […] within its parts; a name matches at any depth", glob)
		}
	}
	for _, root := range paths {
		info, err := os.Stat(root)
		switch root = filepath.Clean(root); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, err
		case isWithinExcluded(root, globs):
		case err == nil && info.IsDir():
			files = append(files, listFolder(root, globs)...)
		default:
			files = append(files, File{Path: root})
		}
	}
	// Of two with one path the first is kept, so a test that is also named is searched.
	slices.SortFunc(files, func(a, b File) int {
		return cmp.Or(strings.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path)), len(a.below)-len(b.below))
	})
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path }), nil
}

func listFolder(root string, globs []string) (files []File) {
	start := root + string(filepath.Separator) // so that a link which is named is followed
	_ = filepath.WalkDir(start, func(name string, entry fs.DirEntry, err error) error {
		below, _ := filepath.Rel(root, name)
		below = filepath.ToSlash(below)
		isLeftOut := matchesAny(name, globs) || matchesAny(below, globs)
		switch {
		case err != nil:
			files = append(files, File{Path: filepath.Clean(name), PassedOver: Unreadable})
		case name == start:
		case entry.IsDir() && (isLeftOut || isForeign(entry.Name())):
			return fs.SkipDir
		case !entry.IsDir() && entry.Type() != fs.ModeSymlink && !isLeftOut:
			files = append(files, File{Path: name, below: below})
		}
		return nil
	})
	return files
}

func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "vendor" || folder == "node_modules"
}

func (f File) isTest() bool { return testFolder.MatchString(f.below) || testFile.MatchString(f.below) }

func matchesAny(name string, globs []string) bool {
	name = filepath.ToSlash(name)
	return slices.ContainsFunc(globs, func(glob string) bool {
		matchesPath, _ := path.Match(path.Clean(glob), name)
		matchesName, _ := path.Match(path.Clean(glob), path.Base(name))
		return matchesPath || matchesName
	})
}

// isWithinExcluded reports whether a glob matches a path, or a folder that it names.
func isWithinExcluded(name string, globs []string) bool {
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		if matchesAny(name, globs) {
			return true
		}
	}
	return false
}
