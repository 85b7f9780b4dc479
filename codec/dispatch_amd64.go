//go:build !purego

package codec

import (
	"unicode/utf8"

	"golang.org/x/sys/cpu"

	"github.com/percent/percent/codec/internal/portable"
)

const (
	isaAVX2 isa = iota + 1
	isaAVX512
)

// vectorKernels lists the kernels in order of preference, each with all the CPU features that it uses.
func vectorKernels() []kernels {
	x := &cpu.X86
	avx2 := x.HasAVX && x.HasAVX2 && x.HasPOPCNT
	avx512 := x.HasAVX512 && x.HasAVX512F && x.HasAVX512BW && x.HasAVX512VBMI && x.HasAVX512VBMI2 &&
		x.HasBMI1 && x.HasBMI2
	return []kernels{{"AVX-512", isaAVX512, avx2 && avx512}, {"AVX2", isaAVX2, avx2}}
}

// These functions are jumps in dispatch_amd64.s. A switch in Go would add a stack frame, which is
// measurable on a short string.

//go:noescape
func encode(t *TablesV1, dst []byte, src string) int

//go:noescape
func encodedLen(t *TablesV1, src string) int

//go:noescape
func isShortAndBare(t *TablesV1, src string) bool

//go:noescape
func decode(t *TablesV1, dst []byte, src string) (n, fault int)

//go:noescape
func decodedLen(t *TablesV1, src string) (n, fault int)

//go:noescape
func span(set *[4]uint64, src string) int

//go:noescape
func validUTF8(src string) bool

func encodePortable(t *TablesV1, dst []byte, src string) int {
	return t.portable().Encode(dst, bytesOf(src))
}

func encodedLenPortable(t *TablesV1, src string) int { return t.portable().EncodedLen(bytesOf(src)) }

func isShortAndBarePortable(t *TablesV1, src string) bool {
	return t.portable().IsShortAndBare(bytesOf(src))
}

func decodePortable(t *TablesV1, dst []byte, src string) (n, fault int) {
	return t.portable().Decode(dst, bytesOf(src))
}

func decodedLenPortable(t *TablesV1, src string) (n, fault int) {
	return t.portable().DecodedLen(bytesOf(src))
}

func spanPortable(set *[4]uint64, src string) int { return portable.Span(set, src) }

func validUTF8Portable(src string) bool { return utf8.ValidString(src) }

// Only assembly calls these, which linters do not see.
var _, _, _, _, _, _, _ = encodePortable, encodedLenPortable, isShortAndBarePortable,
	decodePortable, decodedLenPortable, spanPortable, validUTF8Portable
