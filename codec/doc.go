// Package codec percent-encodes and decodes bytes (RFC 3986 §2.1) with any set
// of bare characters. A bare character is one that is left unescaped: in a%20b,
// the letters are bare and the space is not.
//
// It knows no set by name: package percent has the standard ones, the generator
// writes others, and [New] builds one at run time.
//
// It runs vector kernels on amd64 with AVX2 or AVX-512 VBMI2, and on arm64.
// Elsewhere, and under the build tag purego, it runs plain Go.
package codec

//go:generate go run -C internal/asm . -out ../../avx2_amd64.s -stubs ../../avx2_amd64.go -pkg codec
//go:generate go run -C internal/asm . -avx512 -out ../../avx512_amd64.s -stubs ../../avx512_amd64.go -pkg codec
//go:generate go run -C internal/asm . -neon ../../neon_tables_arm64.s
