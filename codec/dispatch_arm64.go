//go:build !purego

package codec

import (
	"unicode/utf8"

	"github.com/percent/percent/codec/internal/portable"
)

const isaNEON isa = 1

// Every arm64 CPU that Go runs on has NEON.
func vectorKernels() []kernels { return []kernels{{"NEON", isaNEON, true}} }

func isForNEON(src string) bool { return len(src) >= portable.Tiny && active == isaNEON }

// encodeNEON and decodeNEON return dst's new length, and how much of src they read.
//
//go:noescape
func encodeNEON(t *TablesV1, dst []byte, src string) (n, read int)

//go:noescape
func decodeNEON(t *TablesV1, dst []byte, src string) (n, read int)

//go:noescape
func encodedLenNEON(t *TablesV1, src string) int

// decodedLenNEON returns -1 if src has a malformed escape.
//
//go:noescape
func decodedLenNEON(t *TablesV1, src string) int

//go:noescape
func spanNEON(set *[4]uint64, src string) int

//go:noescape
func validUTF8NEON(src string) bool

func encode(t *TablesV1, dst []byte, src string) int {
	if isForNEON(src) {
		n, read := encodeNEON(t, dst, src)
		if read == len(src) {
			return n
		}
		dst, src = dst[:n], src[read:]
	}
	return t.portable().Encode(dst, bytesOf(src))
}

func encodedLen(t *TablesV1, src string) int {
	if isForNEON(src) {
		return encodedLenNEON(t, src)
	}
	return t.portable().EncodedLen(bytesOf(src))
}

func isShortAndBare(t *TablesV1, src string) bool {
	return len(src) <= 32 && span(&t.Bare, src) == len(src)
}

func decode(t *TablesV1, dst []byte, src string) (n, fault int) {
	read := 0
	if isForNEON(src) {
		n, read = decodeNEON(t, dst, src)
		if read == len(src) {
			return n, -1
		}
		if isInPlace(dst, src) {
			dst = dst[: len(dst) : len(dst)+len(src)]
		}
		dst = dst[:n]
	}
	n, fault = t.portable().Decode(dst, bytesOf(src[read:]))
	if fault >= 0 {
		fault += read
	}
	return n, fault
}

func decodedLen(t *TablesV1, src string) (n, fault int) {
	if isForNEON(src) {
		if n := decodedLenNEON(t, src); n >= 0 {
			return n, -1
		}
	}
	return t.portable().DecodedLen(bytesOf(src))
}

func span(set *[4]uint64, src string) int {
	if isForNEON(src) {
		return spanNEON(set, src)
	}
	return portable.Span(set, src)
}

func validUTF8(src string) bool {
	if isForNEON(src) {
		return validUTF8NEON(src)
	}
	return utf8.ValidString(src)
}
