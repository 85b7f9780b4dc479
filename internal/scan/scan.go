// Package scan finds the sets and the pins in a tree of source code, and tells which
// standard rule each set is like.
package scan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/textfile"
)

// A Reason says why a file, or a part of it, was skipped.
type Reason string

// The reasons.
const (
	TooLarge     Reason = "too large"
	NotText      Reason = "not text"
	NotSource    Reason = "in no known language"
	NotRegular   Reason = "not a regular file"
	HalfWritten  Reason = "half-written, from the break on"
	TooManySteps Reason = "past the limit of steps"
)

// Contents are what a scan finds in one file. They keep all of it in memory.
type Contents struct {
	Source *source.File // nil if it was not parsed
	Sets   []*source.Set
	Pins   []source.Pin
}

// A Scan reads files.
type Scan struct {
	OnlyPins bool
	InTests  bool         // look for sets there too
	Done     atomic.Int64 // how many files it is through with
	Read     atomic.Int64 // in how many files of source code it has looked

	// room is the bytes of text that may be open at once, which bounds the memory on many cores.
	// A larger file takes all of it.
	room *semaphore.Weighted
}

const roomSize = 4 << 20

// Run reads the files on all cores, and calls use with the contents of each. It records which files were skipped.
func (s *Scan) Run(files []File, use func(i int, c Contents)) {
	s.room = semaphore.NewWeighted(roomSize)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		workers.Go(func() error {
			if f := &files[i]; f.Err == nil {
				f.PassedOver, f.Err = s.open(*f, func(c Contents) { use(i, c) })
			}
			s.Done.Add(1)
			return nil
		})
	}
	_ = workers.Wait() // each file keeps its own error
}

func (s *Scan) open(file File, use func(Contents)) (Reason, error) {
	if source.IsProse(file.Path) {
		return s.ifSought(file, NotSource), nil
	}
	info, err := os.Stat(file.Path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return s.ifSought(file, NotRegular), nil
	}
	opened, err := os.Open(file.Path)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	share := min(info.Size(), roomSize)
	_ = s.room.Acquire(context.Background(), share) // only a context that ends can fail it
	defer s.room.Release(share)

	text, reason, err := readText(file.Path, opened, info.Size())
	switch {
	case err != nil:
		return "", err
	case !source.IsSource(file.Path):
		use(Contents{Pins: source.StrayPins(file.Path, text)})
		return s.ifSought(file, NotSource), nil
	case reason == "":
		return s.parse(file, text, use), nil
	}
	if line := source.FirstMarker(io.NewSectionReader(opened, 0, info.Size())); line > 0 {
		const needs = "a pin needs UTF-8, or UTF-16 with a byte-order mark, of up to %d MiB"
		err := fmt.Errorf("its file is %s: "+needs, reason, source.MaxSize>>20)
		use(Contents{Pins: []source.Pin{{Pos: textfile.Pos{File: file.Path, Line: line, Column: 1}, Err: err}}})
	}
	return s.ifSought(file, reason), nil
}

// isSought reports whether the scan is to look for sets in a file.
func (s *Scan) isSought(file File) bool {
	return !s.OnlyPins && (file.below == "" || source.IsSource(file.Path)) && (s.InTests || !file.isTest())
}

func (s *Scan) ifSought(file File, reason Reason) Reason {
	if !s.isSought(file) {
		return ""
	}
	return reason
}

func readText(path string, r io.Reader, size int64) (string, Reason, error) {
	if size > source.MaxSize {
		return "", TooLarge, nil
	}
	text, err := source.ReadText(path, r)
	if errors.Is(err, source.ErrNotText) || errors.Is(err, textfile.ErrEncoding) {
		return "", NotText, nil
	}
	return text, "", err
}

// isOurOutput reports whether percent generated a file, in which case --check already guards its sets.
func isOurOutput(text string) bool {
	return strings.Contains(text, gen.MarkerStart) && gen.IsGenerated([]byte(text))
}

func (s *Scan) parse(file File, text string, use func(Contents)) (reason Reason) {
	isSought := s.isSought(file) && (file.below == "" || !isOurOutput(text))
	if isSought || s.OnlyPins {
		s.Read.Add(1)
	}
	if !isSought && !source.HasMarker(text) {
		return ""
	}
	c := Contents{Source: source.Parse(file.Path, text)}
	if isSought {
		var err error
		if c.Sets, err = c.Source.Sets(); err != nil {
			reason = TooManySteps
		} else if c.Source.IsCut {
			reason = HalfWritten
		}
	}
	if !s.InTests {
		c.Sets = slices.DeleteFunc(c.Sets, func(set *source.Set) bool { return set.IsInTest })
	}
	c.Pins = c.Source.Pins()
	use(c)
	return reason
}
