//go:build go1.24 && unix

package percent_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/testenv"
)

func TestARequestOpensOnlyFilesInTheRoot(t *testing.T) {
	outside := testenv.Dir(t, map[string]string{"secret": "secret"})
	dir := filepath.Join(outside, "public")
	err := errors.Join(
		os.CopyFS(dir, fstest.MapFS{"a/é.txt": {}, "a/b|c": {}, "a%2Fb": {}, "a/b": {}}),
		os.Symlink("a/b", filepath.Join(dir, "inside")),
		os.Symlink("../secret", filepath.Join(dir, "relative")),
		os.Symlink(outside, filepath.Join(dir, "folder")),
	)
	if err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	open := func(target string) error {
		name, err := percent.DecodeFilePath(percent.EscapedPath(rawRequest(t, target).URL))
		if err == nil {
			_, err = root.Stat(name)
		}
		return err
	}
	for want, targets := range map[error][]string{
		nil:               {"/a/é.txt", "/a/%C3%A9.txt", "/a/b|c", "/a%252Fb", "/inside"},
		fs.ErrNotExist:    {"/a/none"},
		codec.ErrRejected: {"/a%2Fé.txt", "/a%2Fb|c", "/a%2fb", "/a/%2e%2e/a/b", "/a/b%00"},
	} {
		for _, target := range targets {
			if err := open(target); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", target, err, want)
			}
		}
	}
	for _, target := range []string{"/relative", "/folder/secret", "/folder/"} {
		if open(target) == nil {
			t.Errorf("%s follows a link out of the root", target)
		}
	}
}
