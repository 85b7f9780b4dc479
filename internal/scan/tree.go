package scan

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A File is a file to scan.
type File struct {
	Path       string
	PassedOver Reason
	Err        error  // why it cannot be read, and so may hide a pin
	below      string // its path within the folder that was named, or "" if it was named itself
}

var (
	testFolder = regexp.MustCompile(
		`(?:^|/)(?:(?i:tests?|testdata|testsuite|__tests__|[^/]*[._-]tests?)|[^/]*[a-z]Tests?)/`)
	testFile = regexp.MustCompile(
		`(?:^|/)(?:(?i:tests?|test[_-][^/]*|[^/]*[._-](?:tests?|unittest|spec))|[^/]*[a-z\d]Tests?)\.\w+$`)
)

// A Tree is what a scan finds under the given paths.
type Tree struct {
	Files   []File   // in order
	LeftOut []string // the links, the folders and the excluded files in which it does not look
}

// List walks the paths. It fails only if a path is missing, or a glob is malformed.
func List(paths, excluded []string) (*Tree, error) {
	t := &Tree{}
	globs, err := parseGlobs(excluded)
	if err != nil {
		return nil, err
	}
	if paths, err = expandWildcards(paths); err != nil {
		return nil, err
	}
	for _, root := range paths {
		info, err := os.Stat(root)
		switch root = filepath.Clean(root); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, err
		case globs.matchAnyPart(root):
			t.LeftOut = append(t.LeftOut, root)
		case err == nil && info.IsDir():
			t.addFolder(root, globs)
		default:
			t.Files = append(t.Files, File{Path: root})
		}
	}
	// If a path comes twice, the first is kept. So a test file that is named explicitly is searched.
	slices.SortFunc(t.Files, func(a, b File) int {
		return cmp.Or(strings.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path)), len(a.below)-len(b.below))
	})
	t.Files = slices.CompactFunc(t.Files, func(a, b File) bool { return a.Path == b.Path })
	return t, nil
}

func (t *Tree) addFolder(root string, globs globs) {
	start := root + string(filepath.Separator) // so that a link which is named is followed
	_ = filepath.WalkDir(start, func(name string, entry fs.DirEntry, err error) error {
		below, _ := filepath.Rel(root, name)
		below = filepath.ToSlash(below)
		isExcluded := globs.match(name) || globs.match(below)
		switch {
		case err != nil:
			t.Files = append(t.Files, File{Path: filepath.Clean(name), Err: err})
		case name == start:
		case entry.IsDir() && (isExcluded || isForeign(entry.Name())):
			t.LeftOut = append(t.LeftOut, name)
			return fs.SkipDir
		case isExcluded || entry.Type() == fs.ModeSymlink:
			t.LeftOut = append(t.LeftOut, name)
		case !entry.IsDir():
			t.Files = append(t.Files, File{Path: name, below: below})
		}
		return nil
	})
}

func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "vendor" || folder == "node_modules"
}

func (f File) isTest() bool { return testFolder.MatchString(f.below) || testFile.MatchString(f.below) }

// LooksLikeTest reports whether the file is a test by its path, even if it was named.
func (f File) LooksLikeTest() bool {
	if f.below != "" {
		return f.isTest()
	}
	path := filepath.ToSlash(f.Path)
	return testFile.MatchString(path) || filepath.IsLocal(f.Path) && testFolder.MatchString(path)
}
