//go:build !purego

package codec_test

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/testenv"
)

// avo lists the features that each function uses.
func TestDispatchNeedsEveryFeatureUsed(t *testing.T) {
	defer func(was reflect.Value) { reflect.ValueOf(&cpu.X86).Elem().Set(was) }(reflect.ValueOf(cpu.X86))
	x86 := reflect.ValueOf(&cpu.X86).Elem()
	for i := range x86.NumField() {
		if f := x86.Field(i); f.Kind() == reflect.Bool {
			f.SetBool(true)
		}
	}
	for kernels, file := range map[string]string{"AVX2": "avx2_amd64.s", "AVX-512": "avx512_amd64.s"} {
		lines := regexp.MustCompile(`// Requires: (.*)`).FindAllStringSubmatch(string(testenv.Read(t, file)), -1)
		if len(lines) == 0 || !slices.Contains(codec.Kernels(), kernels) {
			t.Fatalf("%s: %d functions; a CPU with every feature has %q", kernels, len(lines), codec.Kernels())
		}
		for _, line := range lines {
			for _, feature := range strings.Split(line[1], ", ") {
				switch feature {
				case "CMOV", "SSE2": // part of amd64
					continue
				case "BMI":
					feature = "BMI1"
				}
				has := x86.FieldByName("Has" + feature)
				if has.SetBool(false); slices.Contains(codec.Kernels(), kernels) {
					t.Errorf("%s would run without %s", kernels, feature)
				}
				has.SetBool(true)
			}
		}
	}
}

func TestGODEBUGTurnsKernelsOff(t *testing.T) {
	if off := os.Getenv("PERCENT_TEST_OFF"); off != "" {
		if slices.Contains(codec.Kernels(), off) {
			t.Fatalf("%s is still on", off)
		}
		return
	}
	for option, kernels := range map[string]string{"avx512": "AVX-512", "avx512f": "AVX-512", "avx512vbmi2": "AVX-512", "avx2": "AVX2", "popcnt": "AVX2"} {
		child := testenv.Command(t, "", os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), "GODEBUG=cpu."+option+"=off", "PERCENT_TEST_OFF="+kernels)
		testenv.Output(t, child)
	}
}
