package percent_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing/fstest"

	"github.com/percent/percent"
)

// fileHandler serves files under /f/.
func fileHandler(files fs.FS) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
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
		http.ServeFileFS(w, r, files, name)
	}
}

func ExampleEscapedPath() {
	handler := fileHandler(fstest.MapFS{"a/é.txt": {Data: []byte("hello\n")}})
	for _, target := range []string{"/f/a/%C3%A9.txt", "/f/a%2Fé.txt"} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		fmt.Print(response.Code, " ", response.Body)
	}
	// Output:
	// 200 hello
	// 400 escaped slash at offset 2
}
