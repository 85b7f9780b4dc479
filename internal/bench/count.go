package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/percent/percent"
)

// countOnARM prints the instructions that arm64 executes for each plain byte,
// with NEON and with the portable kernels. It says nothing of time.
func countOnARM(dir string) {
	for _, tag := range []string{"neon", "purego"} {
		build := exec.Command("go", "build", "-tags", tag, "-o", filepath.Join(dir, tag), "./counted")
		build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
		output(build)
	}
	names := []string{"key", "token", "value", "url", "json", "cjk", "prose", "clean"}
	rows := [][]string{append([]string{""}, names...)}
	for _, d := range []direction{encode, decode} {
		neon, plain := []string{"NEON Append" + string(d)}, []string{"Portable Append" + string(d)}
		for _, name := range names {
			input, size := sample(named(name), d)
			ours, theirs := trace(filepath.Join(dir, "neon"), d, input), trace(filepath.Join(dir, "purego"), d, input)
			neon = append(neon, countFigure(ours/size, countTarget(d, name, theirs/size)))
			plain = append(plain, fmt.Sprintf("%.2f", theirs/size))
		}
		rows = append(rows, neon, plain)
	}
	fmt.Print("Instructions for each plain byte, on arm64 under qemu; targets in brackets.\n\n", markdown(rows))
}

// countTarget returns the most instructions that NEON should take, or 0 if there is no target.
func countTarget(d direction, workload string, portable float64) float64 {
	switch workload {
	case "key", "token", "clean":
		return portable
	}
	return map[direction]map[string]float64{
		encode: {"json": 2.9, "cjk": 2.2},
		decode: {"json": 4.2, "prose": 3.4},
	}[d][workload]
}

func countFigure(count, target float64) string {
	const noise = 1.005 // a trace repeats an instruction now and then
	switch {
	case target == 0:
		return fmt.Sprintf("%.2f", count)
	case count > noise*target:
		return fmt.Sprintf("%.2f (%.2f) MISS", count, target)
	}
	return fmt.Sprintf("%.2f (%.2f)", count, target)
}

// sample returns the first strings of w, between NULs, and their plain size.
func sample(w workload, d direction) (input string, size float64) {
	var inputs []string
	for _, s := range w.strings {
		if size += float64(len(s)); d == decode {
			s = percent.RFC3986.Encode(s)
		}
		if inputs = append(inputs, s); size >= 16<<10 {
			break
		}
	}
	return strings.Join(inputs, "\x00"), size
}

// inCodec matches the symbols of the codec, and of what it calls.
var inCodec = regexp.MustCompile(`/percent/|bytealg|indexbyte|runtime\.memmove`)

func trace(program string, d direction, input string) (instructions float64) {
	qemu := exec.Command("qemu-aarch64-static", "-d", "exec,nochain", program, string(d))
	// The option has the first name before qemu 8.1, and then the second.
	qemu.Env = append(os.Environ(), "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1")
	qemu.Stdin = strings.NewReader(input)
	lines := bufio.NewScanner(must(qemu.StderrPipe()))
	check(qemu.Start())
	for started := false; lines.Scan(); {
		started = started || strings.HasSuffix(lines.Text(), " main.convert")
		if started && inCodec.Match(lines.Bytes()) {
			instructions++
		}
	}
	check(cmp.Or(lines.Err(), qemu.Wait()))
	return instructions
}
