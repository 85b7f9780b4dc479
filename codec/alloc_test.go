package codec_test

import (
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/percent/percent/codec"
)

var sink string

func TestAllocations(t *testing.T) {
	for mode := 0; mode < modes; mode += 1 + mode/kernelModes {
		s := usual(t, mode)
		for _, unit := range []string{"abc", "a b", "a+b", "%2f", "%zz", "%E4%B8%AD", "%41%"} {
			for _, count := range []int{1, 12, 400} {
				text := strings.Repeat(unit, count)
				src := []byte(text)
				encoded := s.encode(src)
				decoded, failure := s.decode(src)
				onEveryKernel(func(kernels string) {
					k := s.enc
					expect := func(form string, want []byte, f func()) {
						t.Helper()
						allocs := 0.0
						if want != nil && string(want) != text {
							allocs = 1
						}
						if got := testing.AllocsPerRun(3, f); got != allocs {
							t.Fatalf("%s %s(%d × %q) with %v: %v allocations, want %v", kernels, form, count, unit, s, got, allocs)
						}
						if string(want) == text && unsafe.StringData(sink) != unsafe.StringData(text) {
							t.Fatalf("%s %s(%d × %q) with %v: not the string itself", kernels, form, count, unit, s)
						}
					}
					dst := make([]byte, 0, len(encoded))
					expect("Encode", encoded, func() { sink = k.Encode(text) })
					expect("AppendEncode", nil, func() { k.AppendEncode(dst, src) })
					if failure.cause == nil && len(decoded) > 1 { // the runtime has one-byte strings ready
						expect("Decode", decoded, func() { sink, _ = k.Decode(text) })
						expect("AppendDecode", nil, func() { _, _ = k.AppendDecode(dst[:0:len(decoded)], src) })
					}
				})
			}
		}
	}
}

func TestWhatIsLeftAsItIsTakesNoAllocationUnderEveryMode(t *testing.T) {
	for mode := range modes {
		// In the second set, é is bare, and so is the first byte of è.
		for _, bare := range []string{alnum + ":/.", alnum + ":/.é"} {
			s := newSubject(t, mode, codec.SetOf(bare), codec.SetOf("/%"), codec.SetOf("\x00%"))
			for _, unit := range []string{"a", "https://e.com/a%2Fb", "5%", "é", "\xc3", "a b", "%00"} {
				for _, count := range []int{1, 9, 400} {
					text := strings.Repeat(unit, count)
					src := []byte(text)
					if count < 400 {
						s.check(t, src)
					}
					decoded, failure := s.decode(src)
					isEncoded, isDecoded := string(s.encode(src)) == text, failure.cause == nil && string(decoded) == text
					onEveryKernel(func(kernels string) {
						allocs := testing.AllocsPerRun(1, func() {
							s.enc.NeedsEncoding(src)
							if isEncoded {
								sink = s.enc.Encode(text)
							}
							if isDecoded {
								sink, _ = s.enc.Decode(text)
							}
						})
						if allocs > 0 {
							t.Fatalf("%s, %d × %q with %v: %v allocations", kernels, count, unit, s, allocs)
						}
					})
				}
			}
		}
	}
}

func TestResultsHoldAtMostTwiceTheirLength(t *testing.T) {
	const plain, runs = 0, 200
	for _, mode := range []int{plain, lenient, preserving} {
		onEveryKernel(func(kernels string) {
			k := usual(t, mode).enc
			for _, count := range []int{10, 100, 5000} {
				for _, text := range []string{strings.Repeat("%E4%B8%AD", count), strings.Repeat("abc", count) + "%20"} {
					for _, convert := range []func(){func() { sink = k.Encode(text) }, func() { sink, _ = k.Decode(text) }} {
						var before, after runtime.MemStats
						runtime.ReadMemStats(&before)
						for range runs {
							convert()
						}
						runtime.ReadMemStats(&after)
						if held := (after.TotalAlloc - before.TotalAlloc) / runs; held > 2*uint64(len(sink)) {
							t.Errorf("%s, mode %d: a result of %d bytes took %d", kernels, mode, len(sink), held)
						}
					}
				}
			}
		})
	}
}

func TestAppendingGrowsByDoubling(t *testing.T) {
	enc := usual(t, 0).enc
	allocs := testing.AllocsPerRun(1, func() {
		var encoded, decoded []byte
		for range 4096 {
			encoded = enc.AppendEncodeString(encoded, "some more text")
			decoded, _ = enc.AppendDecodeString(decoded, "some%20more")
		}
	})
	if allocs > 2*15 {
		t.Errorf("4,096 appends in each direction took %v allocations", allocs)
	}
}
