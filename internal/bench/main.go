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
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	processes = flag.Int("n", 5, "the number of link orders for each set of kernels, or of processes for each language")
	only      = flag.String("only", "", "measure only the cells whose \"table/row/column\" matches this `regexp`")
	counts    = flag.Bool("count", false, "count arm64's instructions under qemu, and time nothing")
	others    = flag.Bool("languages", false, "measure the other languages' generated code, which needs their tools")
	child     = flag.String("child", "", "measure in this process, which has these `kernels`, and print JSON")
)

func main() {
	flag.Parse()
	dir := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(dir)
	switch {
	case *child != "":
		measureHere()
	case *others:
		compareLanguages(dir)
	case *counts:
		countOnARM(dir)
	default:
		compare(dir)
	}
}

// check stops the benchmark, because no figure means anything after a failure.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func isWanted(name string) bool { return must(regexp.MatchString(*only, name)) }

func measureHere() {
	use(*child)
	cells := slices.DeleteFunc(plan(*child), func(c *cell) bool {
		return !isWanted(c.Table + "/" + c.Row + "/" + c.Column)
	})
	measure(cells)
	check(json.NewEncoder(os.Stdout).Encode(cells))
}

func compare(dir string) {
	var all []*cell
	for _, kernels := range usableKernels() {
		program, tags := filepath.Join(dir, kernels+".exe"), ""
		if kernels == portable {
			tags = "purego" // as other CPUs run them, with no dispatch
		}
		for order := 1; order <= *processes; order++ {
			layout := fmt.Sprint("-ldflags=-randlayout=", order)
			output(exec.Command("go", "build", "-tags", tags, layout, "-o", program, "."))
			var cells []*cell
			check(json.Unmarshal(output(exec.Command(program, "-child", kernels, "-only", *only)), &cells))
			all = append(all, cells...)
		}
	}
	fmt.Print(report(all))
}

func output(cmd *exec.Cmd) []byte {
	cmd.Stderr = os.Stderr
	return must(cmd.Output())
}
