package codec_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/percent/percent/codec"
)

const alnum = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// onEveryKernel runs f with each set of kernels that this CPU has.
func onEveryKernel(f func(kernels string)) {
	for _, name := range codec.Kernels() {
		func() {
			defer codec.Use(name)()
			f(name)
		}()
	}
}

// A subject is an encoding beside its reference.
type subject struct {
	reference
	enc *codec.Encoding
}

func (s subject) String() string { return fmt.Sprintf("bare %q, %+v", s.bare, s.Options) }

// A mode is a sum of these.
const (
	spaceAsPlus = 1 << iota
	plusAsSpace
	lowerHex
	lenient
	preserving
	keepValid
	keep
	kernelModes = keep + keepValid // the number of modes that the kernels see

	rejecting   = kernelModes
	utf8Reject  = 2 * kernelModes
	utf8Replace = 4 * kernelModes
	modes       = 6 * kernelModes
)

// newSubject adjusts bare until it is fit for the mode.
func newSubject(tb testing.TB, mode int, bare, preserve, reject codec.Set) subject {
	tb.Helper()
	opts := codec.Options{
		SpaceAsPlus: mode&spaceAsPlus != 0,
		PlusAsSpace: mode&plusAsSpace != 0,
		LowerHex:    mode&lowerHex != 0,
		Lenient:     mode&lenient != 0,
		Percent:     codec.PercentMode(mode % kernelModes / keepValid),
		UTF8:        codec.UTF8Mode(mode / utf8Reject),
	}
	bare = bare.Minus(codec.SetOf("%"))
	switch opts.Percent {
	case codec.PercentKeep:
		bare = bare.Union(codec.SetOf("%"))
	case codec.PercentKeepValid:
		bare = bare.Union(codec.SetOf("0123456789abcdefABCDEF"))
	}
	if opts.SpaceAsPlus {
		bare = bare.Minus(codec.SetOf(" +"))
	}
	if opts.PlusAsSpace {
		bare = bare.Minus(codec.SetOf("+"))
	}
	if mode&preserving != 0 {
		opts.Preserve = preserve.Intersect(bare.Union(codec.SetOf("%")))
	}
	if mode/rejecting%2 != 0 {
		opts.Reject = reject.Minus(opts.Preserve)
	}
	enc, err := codec.New(bare, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return subject{reference{bare, opts}, enc}
}

// usual returns a mode with a set like the standard ones.
func usual(tb testing.TB, mode int) subject {
	tb.Helper()
	return newSubject(tb, mode, codec.SetOf(alnum+"-._~/"), codec.SetOf("/%"), codec.SetOf("\x00/"))
}

func randomSubject(tb testing.TB, rng *rand.Rand, mode int) subject {
	tb.Helper()
	set := func() codec.Set { return codec.SetOf(string(randomBytes(rng, 1<<rng.IntN(11)))) }
	reject := randomBytes(rng, 1<<rng.IntN(4))
	reject[0] = "% +4/\x00"[rng.IntN(6)]
	return newSubject(tb, mode, set(), set(), codec.SetOf(string(reject)))
}

func randomBytes(rng *rand.Rand, n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(rng.Uint32())
	}
	return b
}

// randomText mixes bare bytes, escapes and trouble in proportions of its own,
// so that clean, all-escape and mixed blocks all turn up.
func randomText(rng *rand.Rand, s subject, n int) []byte {
	rate := func() float64 { return []float64{0, 0, 0.02, 0.3, 1}[rng.IntN(5)] }
	escapes, trouble, anything := rate(), rate()/2, rate()
	bare := s.bare.Minus(codec.SetOf("%")).String() + "a"
	var b []byte
	for len(b) < n {
		switch {
		case s.UTF8 != codec.UTF8Any && rng.IntN(4) > 0 && len(b)+12 <= n:
			char := edgeCharacters[rng.IntN(len(edgeCharacters))]
			for _, c := range []byte(char) {
				if rng.Float64() < escapes {
					b = fmt.Appendf(b, "%%%02X", c)
				} else {
					b = append(b, c)
				}
			}
		case rng.Float64() < trouble:
			b = append(b, "%%%+ 4aFgG/:@`\x00\xb4"[rng.IntN(16)])
		case rng.Float64() < escapes && len(b)+3 <= n:
			b = fmt.Appendf(b, []string{"%%%02x", "%%%02X"}[rng.IntN(2)], rng.IntN(256))
		case rng.Float64() < anything:
			b = append(b, byte(rng.Uint32()))
		default:
			b = append(b, bare[rng.IntN(len(bare))])
		}
	}
	return b
}

// faultOf returns an error's offset and cause.
func faultOf(tb testing.TB, err error) fault {
	tb.Helper()
	if err == nil {
		return fault{}
	}
	var located *codec.Error
	if !errors.As(err, &located) {
		tb.Fatalf("%v has no offset", err)
	}
	return fault{located.Unwrap(), int(located.Offset())}
}

// check holds every form of every set of kernels against the reference.
func (s subject) check(tb testing.TB, src []byte) {
	tb.Helper()
	encoded := s.encode(src)
	decoded, failure := s.decode(src)
	if failure.cause != nil {
		decoded = nil
	}
	onEveryKernel(func(kernels string) {
		k := s.enc
		expect := func(form string, got []byte, err error, want []byte, wantFault fault) {
			if !bytes.Equal(got, want) || (err != nil || wantFault.cause != nil) && faultOf(tb, err) != wantFault {
				tb.Fatalf("%s %s(%.300q) with %v\n got %.300q, %v\nwant %.300q, %v", kernels, form, src, s, got, err, want, wantFault)
			}
		}
		expect("Encode", []byte(k.Encode(string(src))), nil, encoded, fault{})
		if got := k.NeedsEncoding(src); got == bytes.Equal(encoded, src) {
			tb.Fatalf("%s NeedsEncoding(%.300q) with %v is %t", kernels, src, s, got)
		}
		expect("AppendEncodeString to nil", k.AppendEncodeString(nil, string(src)), nil, encoded, fault{})
		for _, room := range rooms(len(encoded)) {
			expect("AppendEncode", fenced(tb, room, func(dst []byte) []byte { return k.AppendEncode(dst, src) }), nil, encoded, fault{})
		}

		text, err := k.Decode(string(src))
		expect("Decode", []byte(text), err, decoded, failure)
		got, err := k.AppendDecodeString(nil, string(src))
		expect("AppendDecodeString to nil", got, err, decoded, failure)
		for _, room := range rooms(len(decoded)) {
			got = fenced(tb, room, func(dst []byte) []byte {
				dst, err = k.AppendDecode(dst, src)
				return dst
			})
			expect("AppendDecode", got, err, decoded, failure)
		}

		b := append(bytes.Clone(src), fence...)
		got, err = k.AppendDecode(b[:0], b[:len(src)])
		expect("AppendDecode in place", got, err, decoded, failure)
		if !bytes.HasSuffix(b, fence) || len(got) > 0 && len(got) <= len(src) && &got[0] != &b[0] {
			tb.Fatalf("%s decoding %.300q in place left its buffer", kernels, src)
		}
	})
}

func rooms(n int) []int { return []int{0, n / 2, max(0, n-1), n, n + 1, n + 30, n + 200} }

var fence = bytes.Repeat([]byte("#"), 128)

// fenced runs an append form on a slice with the given room, and returns what
// it appended. It may touch only that room, and must use it if it is enough.
func fenced(tb testing.TB, room int, appendTo func(dst []byte) []byte) []byte {
	buf := bytes.Join([][]byte{fence, fence}, make([]byte, room))
	out := appendTo(buf[: len(fence) : len(fence)+room])
	if !bytes.HasPrefix(buf, fence) || !bytes.HasSuffix(buf, fence) || !bytes.HasPrefix(out, fence) {
		tb.Fatalf("wrote outside a room of %d bytes", room)
	}
	if n := len(out) - len(fence); n <= room && &out[0] != &buf[0] {
		tb.Fatalf("allocated for %d bytes with room for %d", n, room)
	}
	return out[len(fence):]
}
