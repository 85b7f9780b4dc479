//go:build go1.24

package percent_test

import (
	"fmt"
	"log"
	"os"

	"github.com/percent/percent"
)

// DecodeFilePath refuses a name that would leave the root, and an os.Root refuses a symbolic link that would.
// Neither decides which of the files inside a client may see.
func ExampleDecodeFilePath_root() {
	root, err := os.OpenRoot("testdata")
	if err != nil {
		log.Fatal(err)
	}
	defer root.Close()
	for _, path := range []string{"/%73ets.json", "/..%2Fgo.mod"} {
		name, err := percent.DecodeFilePath(path)
		if err != nil {
			fmt.Println(err)
			continue
		}
		info, err := root.Stat(name)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(info.Name())
	}
	// Output:
	// sets.json
	// escaped slash at offset 3
}
