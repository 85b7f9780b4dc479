//go:build !(amd64 || arm64) || purego

package codec

import (
	"unicode/utf8"
	"unsafe"

	"github.com/percent/percent/codec/internal/portable"
)

func vectorKernels() []kernels { return nil }

func encode(t *TablesV1, dst []byte, src string) int {
	return t.portable().Encode(dst, bytesOf(src))
}

func encodedLen(t *TablesV1, src string) int { return t.portable().EncodedLen(bytesOf(src)) }

func isShortAndBare(t *TablesV1, src string) bool {
	return t.portable().IsShortAndBare(bytesOf(src))
}

// decode spells its conversions out, to stay small enough to be inlined.
func decode(t *TablesV1, dst []byte, src string) (n, fault int) {
	n, fault = (*portable.Encoding)(&t.Unrolled).Decode(dst, unsafe.Slice(unsafe.StringData(src), len(src)))
	return
}

func decodedLen(t *TablesV1, src string) (n, fault int) {
	return t.portable().DecodedLen(bytesOf(src))
}

func span(set *[4]uint64, src string) int { return portable.Span(set, src) }

func validUTF8(src string) bool { return utf8.ValidString(src) }
