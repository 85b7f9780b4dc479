package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/percent/percent/internal/testenv"
)

func startEdits(t *testing.T) (dir string, edits []*Edit) {
	dir = testenv.Dir(t, map[string]string{"a": "old", "b": "old"})
	for _, name := range []string{"a", "b"} {
		edit, err := StartEdit(filepath.Join(dir, name), 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		edit.Text = "a new text"
		edits = append(edits, edit)
	}
	return dir, edits
}

func contents(t *testing.T, dir string) string {
	return string(testenv.Read(t, filepath.Join(dir, "a"))) + "|" + string(testenv.Read(t, filepath.Join(dir, "b")))
}

func TestAChangeSinceTheReadIsNotLost(t *testing.T) {
	for _, meanwhile := range []string{"OLD", "old and more", ""} {
		dir, edits := startEdits(t)
		if err := os.WriteFile(filepath.Join(dir, "b"), []byte(meanwhile), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := Apply(edits); !errors.Is(err, errChanged) || contents(t, dir) != "old|"+meanwhile {
			t.Errorf("got %v, and the files %q", err, contents(t, dir))
		}
	}
}

func TestALateFailurePutsEarlierFilesBack(t *testing.T) {
	dir, edits := startEdits(t)
	// The third edit passes the first check, and then finds that the first has changed its file.
	if err := Apply(append(edits, edits[0])); !errors.Is(err, errChanged) || contents(t, dir) != "old|old" {
		t.Errorf("got %v, and the files %q", err, contents(t, dir))
	}
}
