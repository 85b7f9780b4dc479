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
		for n := range 200 {
			s := randomSubject(t, rng, mode)
			s.check(t, randomText(rng, s, n))
		}
	}
}

func TestLongerInput(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for mode := range modes {
		for range 8 {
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
	const lenient, keepValid = 8, 32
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
			want, fault := s.decode(src)
			for _, k := range s.kernels() {
				got, err := k.AppendDecode(make([]byte, 0, 128), src)
				if faultOf(t, err) != fault || fault < 0 && !bytes.Equal(got, want) {
					t.Fatalf("%T: %q gave %q, %v; want %q, fault %d", k, src, got, err, want, fault)
				}
			}
		}
	}
}

func TestOneOddityAtEveryPosition(t *testing.T) {
	const everyDecodingMode = 1 | 8 | 16
	for _, s := range []subject{usual(t, 0), usual(t, everyDecodingMode), usual(t, 32)} {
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

func FuzzKernels(f *testing.F) {
	f.Add(uint8(0), alnum, "", []byte("a b%20c%zz"))
	f.Add(uint8(1|8|16), alnum+"/\xff", "/%", []byte(strings.Repeat("%2f+%%41\xff", 9)))
	f.Add(uint8(32), "", "", []byte(strings.Repeat("%E4%B8%AD", 20)))
	f.Fuzz(func(t *testing.T, mode uint8, bare, preserve string, src []byte) {
		s := newSubject(t, int(mode)%modes, codec.SetOf(bare), codec.SetOf(preserve))
		s.check(t, src)
		s.check(t, s.encode(src))
	})
}

func TestAppendingToTheSource(t *testing.T) {
	const text = "a%20b and more than one block of other text"
	s := usual(t, 0)
	decoded, _ := s.decode([]byte(text))
	for _, k := range s.kernels() {
		b := append(make([]byte, 0, 256), text...)
		if got, err := k.AppendDecode(b, b); string(got) != text+string(decoded) || err != nil || &got[0] != &b[0] {
			t.Errorf("%T decoded %q, %v", k, got, err)
		}
		if got := k.AppendEncode(b, b); string(got) != text+string(s.encode(b)) || &got[0] != &b[0] {
			t.Errorf("%T encoded %q", k, got)
		}
	}
}
