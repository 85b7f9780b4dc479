// Package scan finds the sets in a tree of source code, and tells which standard
// set each is like.
package scan

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

// A Found is a set in a file, and the standard one that is nearest to it.
type Found struct {
	Pos        spec.Pos
	Name, Form string
	Members    codec.Set
	Likeness
}

// A Reason is why a file, or a part of it, was passed over.
type Reason string

// The reasons.
const (
	TooLarge    Reason = "too large"
	NotText     Reason = "not text"
	NotSource   Reason = "in no known language"
	Unreadable  Reason = "unreadable"
	HalfWritten Reason = "half-written, from the break on"
)

// A File is what a scan made of one.
type File struct {
	Path       string
	Found      []Found
	Pins       []source.Pin
	PassedOver Reason
}

// A Scan reads files.
type Scan struct {
	Standard *Standard
	All      bool         // keep the sets that are like no standard one too
	Done     atomic.Int64 // how many files are read
	large    sync.Mutex   // held while reading one, which bounds the memory on many cores
}

// List returns the source files under some paths, in order. It fails only if a path is missing.
func List(paths []string) ([]File, error) {
	var files []File
	for _, root := range paths {
		info, err := os.Stat(root)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if root = filepath.Clean(root); err == nil && info.IsDir() {
			files = appendFolder(files, root)
		} else {
			files = append(files, File{Path: root})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path)) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path }), nil
}

func appendFolder(files []File, folder string) []File {
	entries, err := os.ReadDir(folder)
	if err != nil {
		files = append(files, File{Path: folder, PassedOver: Unreadable})
	}
	for _, entry := range entries {
		name := entry.Name()
		switch path := filepath.Join(folder, name); {
		case entry.Type()&fs.ModeSymlink != 0:
		case !entry.IsDir() && source.IsSource(name):
			files = append(files, File{Path: path})
		case entry.IsDir() && !strings.HasPrefix(name, ".") && name != "vendor" && name != "node_modules":
			files = appendFolder(files, path)
		}
	}
	return files
}

// Run fills the files in, on all cores.
func (s *Scan) Run(files []File) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				if files[i].PassedOver == "" {
					files[i].PassedOver = s.read(&files[i])
				}
				s.Done.Add(1)
			}
		}()
	}
	workers.Wait()
}

const largeFile = 1 << 20

func (s *Scan) read(file *File) Reason {
	info, err := os.Stat(file.Path)
	switch {
	case err != nil || !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return Unreadable
	case !source.IsSource(file.Path):
		return NotSource
	case info.Size() > source.MaxSize:
		return TooLarge
	case info.Size() > largeFile:
		s.large.Lock()
		defer s.large.Unlock()
	}
	opened, err := os.Open(file.Path)
	if err != nil {
		return Unreadable
	}
	defer opened.Close()
	f, err := source.Read(file.Path, opened)
	switch {
	case errors.Is(err, source.ErrNotText) || errors.Is(err, textfile.ErrEncoding):
		return NotText
	case err != nil:
		return Unreadable
	}
	file.Found, file.Pins = s.keep(f.Sets()), f.Pins()
	if f.IsCut {
		return HalfWritten
	}
	return ""
}

// keep returns the sets to report. A table with one flag that is like a standard
// set is about such sets, so its other named flags come along.
func (s *Scan) keep(sets []*source.Set) (kept []Found) {
	found := make([]Found, len(sets))
	isLike := map[spec.Pos]bool{}
	for i, set := range sets {
		found[i] = s.Standard.Describe(set)
		isLike[set.Pos] = isLike[set.Pos] || found[i].IsNear
	}
	for i, set := range sets {
		if s.All || found[i].IsNear || set.IsNamedFlag && isLike[set.Pos] {
			kept = append(kept, found[i])
		}
	}
	return kept
}
