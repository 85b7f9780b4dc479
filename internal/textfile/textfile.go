// Package textfile reads text as people save it.
package textfile

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read is [Decode] for all of r. It refuses more than limit bytes, a whole
// number of MiB, in a message that starts with subject.
func Read(subject string, r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", subject, limit>>20)
	}
	return Decode(data)
}

// Decode undoes a byte-order mark, and UTF-16 with one. It leaves line ends to
// the caller, for formats differ on a lone CR.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}
