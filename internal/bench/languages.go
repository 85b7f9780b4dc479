package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Each program in testdata reads lines, checks that all sides round-trip them,
// and prints three figures: how many times as fast as its fastest peer we
// encode, and decode; and how many times as long decoding takes if each line ends in an error.
var languages = []struct {
	name, output, build, run                         string
	clean                                            float64 // the target on key and token, both ways
	encodeValue, encodeJSON, decodeValue, decodeJSON float64 // the other targets
}{
	{"C, to curl", "codec.h", "cc -O2 -o c main.c -lcurl", "./c", 1, 2, 4, 1, 1},
	{
		"Rust, to percent-encoding", "codec.rs",
		`rustc -O --edition 2018 --cap-lints allow --crate-type rlib --crate-name percent_encoding \
			--cfg 'feature="alloc"' --cfg 'feature="std"' /usr/share/cargo/registry/percent-encoding-*/src/lib.rs &&
			rustc -O --edition 2021 -L . --extern percent_encoding -o rust main.rs`,
		"./rust", 0.9, 1.2, 2, 1, 1,
	},
	{
		"Java, to Guava and java.net", "Codec.java",
		"javac -cp " + guava + " Codec.java Main.java", "java -cp .:" + guava + " Main",
		0.9, 1, 1.5, 1, 1.2,
	},
	{"Python, to urllib.parse", "codec.py", "", "python3 main.py", 1, 1, 1.2, 1, 1},
	{
		"JavaScript, to its own and Node's", "codec.mjs", "",
		"node main.mjs", 0.9, 0.9, 0.9, 0.9, 0.9,
	},
}

const (
	guava          = "/usr/share/java/guava.jar"
	costliestFault = 20
)

func compareLanguages(dir string) {
	check(os.CopyFS(dir, os.DirFS("testdata")))
	columns := []string{"key", "token", "value", "json"}
	rows := [][]string{slices.Concat([]string{""}, columns, []string{"json with a fault, times as long"})}
	for _, l := range languages {
		if !isWanted(l.name) {
			continue
		}
		file := filepath.Join(dir, l.output)
		output(exec.Command("go", "run", "-C", "../..", "./gen/cmd/percent", "gen", "--only", "RFC3986", "-o", file))
		shell(dir, l.build, "")
		encodeTargets := []float64{l.clean, l.clean, l.encodeValue, l.encodeJSON}
		decodeTargets := []float64{l.clean, l.clean, l.decodeValue, l.decodeJSON}
		encodeRow, decodeRow := []string{l.name + ": encode"}, []string{l.name + ": decode"}
		var f figures
		for i, name := range columns {
			f = figuresOf(dir, l.run, named(name))
			encodeRow = append(encodeRow, figure(f.encode, encodeTargets[i]))
			decodeRow = append(decodeRow, figure(f.decode, decodeTargets[i]))
		}
		fault := fmt.Sprintf("%.1f (at most %d)", f.fault, costliestFault)
		if f.fault > costliestFault {
			fault += " MISS"
		}
		rows = append(rows, append(encodeRow, ""), append(decodeRow, fault))
	}
	const title = "String forms, times as fast; medians of %d processes; targets in brackets.\n\n%s"
	fmt.Printf(title, *processes, markdown(rows))
}

type figures struct{ encode, decode, fault float64 }

// figuresOf returns the medians of what a program prints.
func figuresOf(dir, program string, w workload) figures {
	n := *processes
	encodes, decodes, faults := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range n {
		out := shell(dir, program, strings.Join(w.strings, "\n")+"\n")
		must(fmt.Sscan(string(out), &encodes[i], &decodes[i], &faults[i]))
	}
	return figures{median(encodes), median(decodes), median(faults)}
}

func shell(dir, script, input string) []byte {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
	return output(cmd)
}
