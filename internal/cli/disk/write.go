package disk

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/percent/percent/gen"
)

// Write replaces the files that are not fresh, and makes their folders: all of them, or none. It writes
// all the temporary files before it renames any, and after a failure or a signal it puts back what it has
// replaced.
func Write(targets ...*Target) error {
	targets = slices.DeleteFunc(slices.Clone(targets), (*Target).IsFresh)
	for _, t := range targets {
		if t.Foreign {
			return t.refusal()
		}
	}
	ctx, stop := catchSignals()
	defer stop()
	var b batch
	defer b.cleanUp()
	err := b.write(ctx, targets)
	if err != nil {
		return errors.Join(err, b.putBack())
	}
	return nil
}

// catchSignals returns a context that ends at a signal which would otherwise end the program.
func catchSignals() (context.Context, context.CancelFunc) {
	const hangUp = syscall.Signal(1) // SIGHUP, which package syscall does not name on js
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, hangUp)
}

func (t *Target) refusal() error {
	before, _, hasMarker := strings.Cut(string(t.Old), gen.MarkerStart)
	if hasMarker && strings.Contains(before, "\n") && !strings.Contains(before, `"generated"`) {
		return fmt.Errorf("refusing to overwrite %s: if the text on top is a licence notice, "+
			"give it with --header, and remove the file", t.Name)
	}
	return fmt.Errorf("refusing to overwrite %s: it is neither empty nor this command's own output", t.Name)
}

var errInterrupted = errors.New("interrupted")

// A batch remembers what Write has done so far.
type batch struct {
	made     []string // folders and temporary files
	replaced []*Target
}

func (b *batch) write(ctx context.Context, targets []*Target) error {
	temps := make([]string, len(targets))
	for i, t := range targets {
		var err error
		if temps[i], err = b.stage(t, t.text); err != nil {
			return t.failed(err)
		}
		if ctx.Err() != nil {
			return errInterrupted
		}
	}
	for i, t := range targets {
		// Windows cannot replace a file that is open, as in a virus scanner, so robustio tries for two seconds.
		switch err := robustio.Rename(temps[i], t.path); {
		case err == nil:
			b.replaced = append(b.replaced, t)
		case !t.hasText(): // if it has, another run has written it
			return t.failed(err)
		}
	}
	return nil
}

// hasText reports whether the file holds t's text now, whatever it held when it was opened.
func (t *Target) hasText() bool {
	now, err := robustio.ReadFile(t.path)
	return err == nil && bytes.Equal(now, t.text)
}

// stage writes text to a new file beside t. It avoids os.CreateTemp, which would not give a new file the
// mode that the umask asks for.
func (b *batch) stage(t *Target, text []byte) (temp string, err error) {
	dir := filepath.Dir(t.path)
	if err := b.makeFolder(dir); err != nil {
		return "", err
	}
	temp = filepath.Join(dir, ".percent-"+strconv.FormatUint(rand.Uint64(), 36))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	b.made = append(b.made, temp)
	if t.Exists() {
		err = f.Chmod(t.info.Mode())
	}
	if err == nil {
		_, err = f.Write(text)
	}
	return temp, cmp.Or(err, f.Sync(), f.Close())
}

func (b *batch) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := b.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	err := os.Mkdir(dir, 0o777)
	switch {
	case errors.Is(err, fs.ErrExist): // another run has just made it, so it is not ours to remove
		return nil
	case err == nil:
		b.made = append(b.made, dir)
	}
	return err
}

// putBack undoes the replacements. Its error names each file that stays changed.
func (b *batch) putBack() error {
	var errs []error
	for _, t := range b.replaced {
		if err := b.restore(t); err != nil {
			errs = append(errs, fmt.Errorf("%s was written, and cannot be put back: %w", t.Name, withoutPath(err)))
		}
	}
	return errors.Join(errs...)
}

func (b *batch) restore(t *Target) error {
	if now, err := robustio.ReadFile(t.path); err == nil && !bytes.Equal(now, t.text) {
		return nil // something else has written it since, so it is not ours to undo
	}
	if !t.Exists() {
		return os.Remove(t.path)
	}
	temp, err := b.stage(t, t.saved)
	if err != nil {
		return err
	}
	// Restore the old time too, so that a build does not think that the file is up to date.
	if err := os.Chtimes(temp, time.Time{}, t.info.ModTime()); err != nil {
		return err
	}
	return robustio.Rename(temp, t.path)
}

// cleanUp removes what is left of the temporary files, and the new folders that are empty.
func (b *batch) cleanUp() {
	for _, path := range slices.Backward(b.made) {
		_ = os.Remove(path)
	}
}

func (t *Target) failed(err error) error {
	return fmt.Errorf("cannot write %s: %w", t.Name, withoutPath(err))
}

// withoutPath removes the path from err, because that is the path of a temporary file.
func withoutPath(err error) error { return cmp.Or(errors.Unwrap(err), err) }
