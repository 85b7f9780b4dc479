package codec_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
)

func TestScansStopAtEveryPosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	lengths := []int{1100, 3000, 256 << 10, 512<<10 + 5}
	for n := range 300 {
		lengths = append(lengths, n)
	}
	for _, n := range lengths {
		members := randomBytes(rng, 1<<rng.IntN(9))
		for i := range members {
			members[i] >>= n % 2 // ASCII has a way of its own
		}
		var strangers []byte
		set := codec.SetOf(string(members))
		for b := range 256 {
			if !set.Contains(byte(b)) {
				strangers = append(strangers, byte(b))
			}
		}
		others, text := codec.SetOf(string(strangers)), make([]byte, n)
		for i := range text {
			text[i] = members[rng.IntN(len(members))]
		}
		for want := n; want >= 0; want -= 1 + n/1000*rng.IntN(100) {
			index := -1
			if want < n {
				text[want], index = strangers[rng.IntN(len(strangers))], want
			}
			s := string(text)
			onEveryKernel(func(kernels string) {
				if set.Span(s) != want || set.SpanBytes(text) != want || set.ContainsAll(s) != (want == n) ||
					others.Index(s) != index || others.IndexBytes(text) != index {
					t.Fatalf("%s: %q in %.300q: span %d, index %d; want %d", kernels, set, s, set.Span(s), others.Index(s), want)
				}
			})
		}
	}
}

func TestScansDoNotAllocate(t *testing.T) {
	set := codec.SetOf(alnum)
	onEveryKernel(func(kernels string) {
		for _, s := range []string{"a", alnum[:20], strings.Repeat(alnum, 100)} {
			b := []byte(s)
			if allocs := testing.AllocsPerRun(3, func() { _ = set.Span(s) + set.Index(s) + set.SpanBytes(b) + set.IndexBytes(b) }); allocs != 0 {
				t.Errorf("%s: %v allocations on %d bytes", kernels, allocs, len(s))
			}
		}
	})
}
