//go:build go1.24 && unix

package percent_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/percent/percent/internal/testenv"
)

// serveFiles starts the example's handler on a folder with a few files, and links that lead in and out.
func serveFiles(t *testing.T) *httptest.Server {
	outside := testenv.Dir(t, map[string]string{"secret": "secret"})
	dir := filepath.Join(outside, "public")
	err := errors.Join(
		os.CopyFS(dir, fstest.MapFS{"a/é.txt": {}, "a/b|c": {}, "a%2Fb": {}, "a/b": {Data: []byte("public")}}),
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
	t.Cleanup(func() { _ = root.Close() })
	server := httptest.NewServer(fileHandler(root))
	t.Cleanup(server.Close)
	return server
}

func TestTheExampleHandlerWithRawRequests(t *testing.T) {
	server := serveFiles(t)
	for target, want := range map[string]int{
		"/f/a/é.txt": 200, "/f/a/%C3%A9.txt": 200, "/f/a/b|c": 200, "/f/a%252Fb": 200, "/f/a/none": 404,
		"/f/a%2Fé.txt": 400, "/f/a%2Fb|c": 400, "/f/a%2fb": 400, "/f/a/%2e%2e/a/b": 400, "/f/a/b%00": 400, "/f%2Fa/b|c": 404,
	} {
		if status, _ := rawGet(t, server, target); status != want {
			t.Errorf("%s: got %d, want %d", target, status, want)
		}
	}
}

func TestTheExampleHandlerFollowsNoLinkOutOfItsRoot(t *testing.T) {
	server := serveFiles(t)
	if _, body := rawGet(t, server, "/f/inside"); body != "public" {
		t.Errorf("a link within the root gives %q", body)
	}
	for _, target := range []string{"/f/relative", "/f/folder/secret", "/f/folder/"} {
		if status, body := rawGet(t, server, target); status == http.StatusOK || strings.Contains(body, "secret") {
			t.Errorf("%s: got %d, %q", target, status, body)
		}
	}
}
