// Command bench compares the codec with net/url and fasthttp, and prints the
// ratios beside their targets as Markdown. It is a module of its own, so that
// users of the codec do not depend on fasthttp.
//
// It links a program several times for each set of kernels that the CPU has,
// because a loop's speed depends on where the linker puts it.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

var (
	processes = flag.Int("n", 5, "the number of link orders for each set of kernels, or of processes for each language")
	only      = flag.String("only", "", "measure only the cells whose \"row/column\" matches this `regexp`")
	long      = flag.Bool("long", false, "also measure every mode, 64 MB inputs, and pauses in 1 GB calls, which takes several GB")
	counts    = flag.Bool("count", false, "count arm64's instructions under qemu, and time nothing")
	others    = flag.Bool("languages", false, "measure the generated code of the other languages, which needs their tools")
	child     = flag.String("child", "", "measure in this process, which has these `kernels`, and print JSON")
)

// A result is what one process measured.
type result struct {
	Kernels string
	Cells   []*cell
	Wait    time.Duration
}

func main() {
	flag.Parse()
	run := compare
	switch {
	case *child != "":
		run = measureHere
	case *others:
		run = compareLanguages
	case *counts:
		run = countOnARM
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func measureHere() error {
	filter, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	use(*child)
	r := result{Kernels: *child}
	r.Cells = slices.DeleteFunc(plan(*child), func(c *cell) bool { return !filter.MatchString(c.Row + "/" + c.Column) })
	measure(r.Cells)
	if *long && *only == "" {
		r.Wait = longestWait()
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

func compare() error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var results []result
	for _, kernels := range usableKernels() {
		program, tags := filepath.Join(dir, kernels+".exe"), ""
		if kernels == portable {
			tags = "purego" // as other CPUs run them, with no dispatch
		}
		for order := 1; order <= *processes; order++ {
			if _, err := output("go", "build", "-tags", tags, fmt.Sprint("-ldflags=-randlayout=", order), "-o", program, "."); err != nil {
				return err
			}
			out, err := output(program, "-child", kernels, "-only", *only, fmt.Sprint("-long=", *long))
			if err != nil {
				return err
			}
			var r result
			if err := json.Unmarshal(out, &r); err != nil {
				return err
			}
			results = append(results, r)
		}
	}
	_, err = fmt.Print(report(results))
	return err
}

func output(name string, args ...string) ([]byte, error) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}
