package codec

import (
	"unsafe"

	"github.com/percent/percent/codec/internal/portable"
)

// The driver, which is the rest of this package, calls these leaf functions. Each dispatch file passes the
// calls on to the active kernels.
//
//	encode(t, dst, src)  appends, and returns dst's new length, or -1 if it has no room
//	encodedLen(t, src)   is the length that encode appends
//	isShortAndBare(t, s) is true only if encoding leaves s alone, and is quick on 8 to 32 bytes
//	decode(t, dst, src)  is as encode, and also gives -1 and the offset of a malformed escape
//	decodedLen(t, src)   is what decode gives for an empty dst with room
//	span(set, src)       is the length of the longest prefix of members
//	validUTF8(src)       reports whether src is UTF-8
//
// A leaf never allocates, and touches nothing but src and dst's spare capacity.
// If that starts where src does, decode writes nothing past src's end.
//
// The driver avoids calling a leaf on an empty string. Its address is nil, and with AVX-512
// a masked load from a page that is not mapped takes about 150 ns.

// maxPiece bounds the input of one call to a leaf. The garbage collector cannot
// interrupt assembly, only stop it at its next call.
const maxPiece = 256 << 10

// vectorSlack is the room past its result with which a leaf can store whole vectors to the end.
const vectorSlack = 32

// An isa is an instruction set that has kernels.
type isa uint8

const isaPortable isa = 0

// A kernels names an instruction set, and says whether this CPU has it.
type kernels struct {
	name   string
	isa    isa
	usable bool
}

var active = best()

func best() isa {
	for _, k := range vectorKernels() {
		if k.usable {
			return k.isa
		}
	}
	return isaPortable
}

// usableKernels and use are for the tests and the benchmark. The fastest kernels come first.
func usableKernels() (names []string) {
	for _, k := range vectorKernels() {
		if k.usable {
			names = append(names, k.name)
		}
	}
	return append(names, "Portable")
}

func use(name string) (restore func()) {
	before := active
	active = isaPortable
	for _, k := range vectorKernels() {
		if k.name == name {
			active = k.isa
		}
	}
	return func() { active = before }
}

func (t *TablesV1) portable() *portable.Encoding { return (*portable.Encoding)(&t.Unrolled) }

// isTiny reports whether s is too short to be worth a call to a leaf, and not empty.
func isTiny(s string) bool { return 0 < len(s) && len(s) < portable.Tiny }

// isOnePiece reports whether one call to a leaf can take all of s.
func isOnePiece(s string) bool { return portable.Tiny <= len(s) && len(s) <= maxPiece }

// The result of bytesOf is only read. The result of stringOf is dropped before b changes.
func bytesOf(s string) []byte  { return unsafe.Slice(unsafe.StringData(s), len(s)) }
func stringOf(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

// enlarge moves b to a new array with room for n more bytes, and at least
// doubles it. slices.Grow would clear that room in one uninterruptible call.
func enlarge(b []byte, n int) []byte {
	return append(make([]byte, 0, len(b)+max(n, len(b))), b...)
}
