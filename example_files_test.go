//go:build go1.24

package percent_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/percent/percent"
)

// fileHandler serves the files in root under /f/. It takes an os.Root because that refuses
// a symbolic link that leads outside, which os.DirFS would follow.
func fileHandler(root *os.Root) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /f/", func(w http.ResponseWriter, r *http.Request) {
		// The prefix comes off the escaped path, so that the rest is decoded only once.
		path, found := strings.CutPrefix(percent.EscapedPath(r.URL), "/f/")
		if !found {
			http.NotFound(w, r)
			return
		}
		name, err := percent.DecodeFilePath("/" + path)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		http.ServeFileFS(w, r, root.FS(), name)
	})
	return keepingEscapes(mux)
}

func ExampleDecodeFilePath_fileServer() {
	root, err := os.OpenRoot("testdata")
	if err != nil {
		log.Fatal(err)
	}
	defer root.Close()
	for _, target := range []string{"/f/%73ets.json", "/f/..%2Fgo.mod"} {
		response := httptest.NewRecorder()
		fileHandler(root).ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		fmt.Println(target, response.Code)
	}
	// Output:
	// /f/%73ets.json 200
	// /f/..%2Fgo.mod 400
}
