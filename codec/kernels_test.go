package codec_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
)

func TestEveryModeAndLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for mode := range modes {
		for n := mode % 5 * min(1, mode/kernelModes); n < 200; n += 1 + 4*min(1, mode/kernelModes) {
			s := randomSubject(t, rng, mode)
			s.check(t, randomText(rng, s, n))
		}
	}
}

func TestLongerInput(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for mode := range modes {
		for range 8 / (1 + mode/kernelModes) {
			s := randomSubject(t, rng, mode)
			var src []byte
			for range 4 {
				src = append(src, randomText(rng, s, rng.IntN(400))...)
			}
			s.check(t, src)
			s.check(t, s.encode(src))
		}
	}
}

// Long input is fed to the kernels in pieces, whose sizes are powers of two.
func TestEscapesAcrossPieces(t *testing.T) {
	for _, mode := range []int{0, lenient | keepValid} {
		for _, piece := range []int{128, 256, 16 << 10, 256 << 10} {
			for back := range 4 {
				for _, middle := range []string{"%41%42", "%%41", "%4%41", "%zz"} {
					usual(t, mode).check(t, []byte("%20"+strings.Repeat("a", piece-3-back)+middle+" end"))
				}
			}
		}
	}
}

func TestEveryPairOfDigits(t *testing.T) {
	s := usual(t, 0)
	for _, around := range []string{"%s", "0123456%s" + alnum, "%%41%%41%%41%s%%41%%41%%41%%41"} {
		for pair := range 1 << 16 {
			src := fmt.Appendf(nil, around, []byte{'%', byte(pair >> 8), byte(pair)})
			want, failure := s.decode(src)
			onEveryKernel(func(kernels string) {
				k := s.enc
				got, err := k.AppendDecode(make([]byte, 0, 128), src)
				if faultOf(t, err) != failure || failure.cause == nil && !bytes.Equal(got, want) {
					t.Fatalf("%s: %q gave %q, %v; want %q, %v", kernels, src, got, err, want, failure)
				}
			})
		}
	}
}

func TestOneOddityAtEveryPosition(t *testing.T) {
	const everyDecodingMode = spaceAsPlus | lenient | preserving
	for _, s := range []subject{usual(t, 0), usual(t, everyDecodingMode), usual(t, keepValid)} {
		for _, filler := range []string{"a", "%E4"} {
			for _, oddity := range []string{" ", "+", "%", "%4", "%2f", "%41"} {
				for before := range 70 {
					for _, after := range []int{0, 1, 40} {
						s.check(t, []byte(strings.Repeat(filler, before)+oddity+strings.Repeat(filler, after)))
					}
				}
			}
		}
	}
}

// Kernels have a loop of their own for long runs of escapes.
func TestOneOddityInALongRun(t *testing.T) {
	for _, s := range []subject{usual(t, 0), usual(t, lenient|preserving)} {
		for _, oddity := range []string{"abc", "%2f", "%g0", "%0g", "+"} {
			for before := range 60 {
				for _, after := range []int{0, 17, 40} {
					s.check(t, []byte(strings.Repeat("%E4", before)+oddity+strings.Repeat("%b8", after)))
				}
			}
		}
	}
}

// AVX2 looks for a run at the start, and again after 512 bytes of nothing but escapes.
func TestARunIsFoundAgain(t *testing.T) {
	for _, mode := range []int{0, spaceAsPlus, keepValid, lenient, preserving} {
		s := usual(t, mode)
		for _, unit := range []string{"\xe4", "%e4"} {
			for _, oddity := range []string{"", "a", " ", "+", "%", "%2F", "%4g"} {
				for _, start := range []string{"", "a", "ab", "abc"} {
					for size := 1000; size < 1100; size += 9 {
						long := strings.Repeat(unit, size/len(unit))
						s.check(t, []byte(start+long+oddity+long[:90]))
					}
				}
			}
		}
	}
}

func TestEveryByteAtEveryPlaceInARun(t *testing.T) {
	s := usual(t, spaceAsPlus)
	for _, run := range []string{strings.Repeat("\xb8", 70), strings.Repeat("%b8", 24)} {
		for at := range 64 {
			for b := range 256 {
				src := []byte(run)
				src[at] = byte(b)
				s.check(t, src)
			}
		}
	}
}

func FuzzKernels(f *testing.F) {
	f.Add(uint16(0), alnum, "", "\x00", []byte("a b%20c%zz"))
	f.Add(uint16(spaceAsPlus|lenient|preserving), alnum+"/\xff", "/%", "", []byte(strings.Repeat("%2f+%%41\xff", 9)))
	f.Add(uint16(keepValid+rejecting+utf8Reject), "", "", "\x00", []byte(strings.Repeat("%E4%B8%AD", 20)))
	f.Fuzz(func(t *testing.T, mode uint16, bare, preserve, reject string, src []byte) {
		s := newSubject(t, int(mode)%modes, codec.SetOf(bare), codec.SetOf(preserve), codec.SetOf(reject))
		s.check(t, src)
		s.check(t, s.encode(src))
	})
}

func TestAppendingToTheSource(t *testing.T) {
	const text = "a%20b and more than one block of other text"
	s := usual(t, 0)
	decoded, _ := s.decode([]byte(text))
	onEveryKernel(func(kernels string) {
		k := s.enc
		b := append(make([]byte, 0, 256), text...)
		if got, err := k.AppendDecode(b, b); string(got) != text+string(decoded) || err != nil || &got[0] != &b[0] {
			t.Errorf("%s decoded %q, %v", kernels, got, err)
		}
		if got := k.AppendEncode(b, b); string(got) != text+string(s.encode(b)) || &got[0] != &b[0] {
			t.Errorf("%s encoded %q", kernels, got)
		}
	})
}

// Only the vector kernels read the rows, so with those wiped the portable ones
// still work, unless some form calls kernels that it was not told to.
func TestOnlyTheActiveKernelsRun(t *testing.T) {
	s := usual(t, preserving)
	tables := codec.Tables(s.enc)
	tables.PreserveRows = [32]byte{}
	for i := range tables.BareRows {
		tables.BareRows[i] = 0xff
	}
	enc := codec.EncodingAtV1(&tables)
	defer codec.Use("Portable")()
	for _, count := range []int{1, 2, 8, 100, 50_000} {
		text := strings.Repeat("a %2F%41", count)
		encoded := string(s.encode([]byte(text)))
		decoded, _ := s.decode([]byte(text))
		got, _ := enc.Decode(text)
		appended, _ := enc.AppendDecodeString(make([]byte, 0, len(text)), text)
		if enc.Encode(text) != encoded || string(enc.AppendEncodeString(make([]byte, 0, len(encoded)), text)) != encoded ||
			got != string(decoded) || !bytes.Equal(appended, decoded) {
			t.Errorf("a vector kernel ran on %d bytes", len(text))
		}
	}
}
