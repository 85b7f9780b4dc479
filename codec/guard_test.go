//go:build linux || darwin

package codec_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"unsafe"

	"golang.org/x/sys/unix"
)

// guarded returns a page between two that fault when touched.
func guarded(t *testing.T) []byte {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	page := pages[size : 2*size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestGuardPages(t *testing.T) {
	in, out := guarded(t), guarded(t)
	edges := []func(page []byte, n int) []byte{
		func(page []byte, n int) []byte { return page[:n:n] },
		func(page []byte, n int) []byte { return page[len(page)-n:] },
	}
	rng := rand.New(rand.NewPCG(3, 3))
	for mode := range modes {
		for n := mode / kernelModes; n < 140; n += 1 + 2*(mode/kernelModes) {
			s := randomSubject(t, rng, mode)
			text := randomText(rng, s, n)
			encoded := s.encode(text)
			decoded, failure := s.decode(text)
			for _, edge := range edges {
				onEveryKernel(func(kernels string) {
					k := s.enc
					src := edge(in, n)
					copy(src, text)
					str := unsafe.String(unsafe.SliceData(src), n)
					if !bytes.Equal(k.AppendEncode(edge(out, len(encoded))[:0], src), encoded) || k.Encode(str) != string(encoded) {
						t.Fatalf("%s misencoded %q with %v", kernels, text, s)
					}
					if s.bare.Span(str) != spanOf(s.bare, text) {
						t.Fatalf("%s misread %q with %v", kernels, text, s)
					}
					if got, err := k.Decode(str); faultOf(t, err) != failure || failure.cause == nil && got != string(decoded) {
						t.Fatalf("%s misdecoded the string %q with %v", kernels, text, s)
					}
					for _, dst := range [][]byte{edge(out, len(decoded)), src} {
						if got, err := k.AppendDecode(dst[:0], src); faultOf(t, err) != failure || failure.cause == nil && !bytes.Equal(got, decoded) {
							t.Fatalf("%s misdecoded %q with %v", kernels, text, s)
						}
					}
				})
			}
		}
	}
}

func spanOf(s codec.Set, b []byte) (n int) {
	for members := s.String(); n < len(b) && strings.IndexByte(members, b[n]) >= 0; {
		n++
	}
	return n
}
