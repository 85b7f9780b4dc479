package disk

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/percent/percent/internal/testenv"
)

func openAll(t *testing.T, dir string, names ...string) (targets []*Target) {
	t.Helper()
	for _, name := range names {
		target, err := Open(filepath.Join(dir, name), []byte("new"), func([]byte) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		targets = append(targets, target)
	}
	return targets
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// holdOpen keeps a file open, which on Windows keeps it from being replaced.
func holdOpen(t *testing.T, path string) *os.File {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func TestAFileThatIsOpenForAMomentIsReplaced(t *testing.T) {
	dir := testenv.Dir(t, map[string]string{"a": "old", "b": "old"})
	f := holdOpen(t, filepath.Join(dir, "b"))
	time.AfterFunc(100*time.Millisecond, func() { _ = f.Close() })
	if err := Write(openAll(t, dir, "a", "b")...); err != nil || contents(t, dir) != "new|new" {
		t.Errorf("got %v, and the files %q", err, contents(t, dir))
	}
}

func TestAnOpenFileThatHasGotTheTextIsAccepted(t *testing.T) {
	dir := testenv.Dir(t, map[string]string{"a": "old", "b": "old"})
	targets := openAll(t, dir, "a", "b")
	write(t, filepath.Join(dir, "b"), "new")
	holdOpen(t, filepath.Join(dir, "b"))
	if err := Write(targets...); err != nil || contents(t, dir) != "new|new" {
		t.Errorf("got %v, and the files %q", err, contents(t, dir))
	}
}

func TestPuttingBackSparesWhatAnotherRunHasWritten(t *testing.T) {
	dir := testenv.Dir(t, map[string]string{"a": "old"})
	var b batch
	defer b.cleanUp()
	if err := b.write(context.Background(), openAll(t, dir, "a", "b")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "b"), "theirs")
	if err := b.putBack(); err != nil || contents(t, dir) != "old|theirs" {
		t.Errorf("got %v, and the files %q", err, contents(t, dir))
	}
}
