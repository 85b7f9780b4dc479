// Command counted converts its input once, for bench -count to trace. It is separate from the benchmark,
// whose start-up would take minutes to trace.
package main

import (
	"bytes"
	"io"
	"log"
	"os"

	"github.com/percent/percent"
)

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	convert(os.Args[1] == "Decode", bytes.Split(input, []byte{0}), make([]byte, 0, 3*len(input)+64))
}

//go:noinline
func convert(decode bool, inputs [][]byte, dst []byte) {
	for _, src := range inputs {
		if !decode {
			percent.RFC3986.AppendEncode(dst, src)
		} else if _, err := percent.RFC3986.AppendDecode(dst, src); err != nil {
			log.Fatal(err)
		}
	}
}
