package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Each program in testdata reads lines, checks that both sides round-trip them,
// and prints how many times as fast as its peer we encode and decode.
var languages = []struct {
	name, output, build, run string
	targets                  [4]float64
}{
	{"C, to curl_easy_escape", "codec.h", "cc -O2 -o c main.c -lcurl", "./c", [4]float64{2, 4, 1, 1}},
	{
		"Rust, to percent-encoding", "codec.rs",
		`rustc -O --edition 2018 --cap-lints allow --crate-type rlib --crate-name percent_encoding --cfg 'feature="alloc"' --cfg 'feature="std"' ` +
			`/usr/share/cargo/registry/percent-encoding-*/src/lib.rs && rustc -O --edition 2021 -L . --extern percent_encoding -o rust main.rs`,
		"./rust", [4]float64{1.2, 2, 1, 1},
	},
	{"Java, to URLEncoder", "Codec.java", "javac Codec.java Main.java", "java Main", [4]float64{1.2, 2, 1, 1.2}},
	{"Python, to quote", "codec.py", "", "python3 main.py", [4]float64{1, 1.2, 1, 1}},
	{"JavaScript, to encodeURIComponent", "codec.mjs", "", "node main.mjs", [4]float64{0.9, 0.9, 0.9, 0.9}},
}

func compareLanguages() error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		return err
	}
	shell := func(script, input string) ([]byte, error) {
		cmd := exec.Command("sh", "-c", script)
		cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), os.Stderr
		return cmd.Output()
	}
	rows := [][]string{{"", "Encode value", "Encode json", "Decode value", "Decode json"}}
	for _, l := range languages {
		if _, err := output("go", "run", "-C", "../..", "./gen/cmd/percent", "gen", "--only", "RFC3986", "-o", filepath.Join(dir, l.output)); err != nil {
			return err
		}
		if _, err := shell(l.build, ""); err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
		var ratios [4][]float64
		for i := range 2 * *processes {
			var enc, dec float64
			out, err := shell(l.run, strings.Join(named([]string{"value", "json"}[i%2]).strings, "\n")+"\n")
			if _, errScan := fmt.Sscan(string(out), &enc, &dec); err != nil || errScan != nil {
				return fmt.Errorf("%s: %w", l.name, cmp.Or(err, errScan))
			}
			ratios[i%2], ratios[2+i%2] = append(ratios[i%2], enc), append(ratios[2+i%2], dec)
		}
		row := []string{l.name}
		for i, target := range l.targets {
			row = append(row, figure(median(ratios[i]), target))
		}
		rows = append(rows, row)
	}
	_, err = fmt.Printf("String forms, times as fast; medians of %d processes; targets in brackets.\n\n%s", *processes, markdown(rows))
	return err
}
