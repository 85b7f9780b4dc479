package main

import (
	"bufio"
	"bytes"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/percent/percent/internal/textfile"
)

// maxText limits a header, and an encoder's output for the sample.
const maxText = 1 << 20

// cleanText undoes a byte-order mark, UTF-16 with one, and CRLF.
func cleanText(data []byte) ([]byte, error) {
	text, err := textfile.Decode(data)
	return withLF(text), err
}

func withLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

func readText(name string, r io.Reader) (string, error) {
	text, err := textfile.Read(name, r, maxText)
	return string(withLF(text)), err
}

func readTextFile(name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return readText(name, f)
}

// withoutBOM is for a stream. BOMOverride waits for three bytes, so it gets
// only input that may have a mark: else a short typed line would go unanswered.
func withoutBOM(r *bufio.Reader) (*bufio.Reader, error) {
	first, err := r.Peek(1)
	if err == nil && first[0] >= "\ufeff"[0] {
		r = bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), r.Size())
	}
	return r, err
}
