// Command gotest runs go test with its arguments, and ends by saying how many
// tests skipped, with a line for each reason.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// logged matches what t.Skip wrote.
var logged = regexp.MustCompile(`(?m)^\s+\w+\.go:\d+: (.*)$`)

func main() {
	log.SetFlags(0)
	cmd := exec.Command("go", append([]string{"test", "-json"}, os.Args[1:]...)...)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		log.Fatal(err)
	}
	outputs, reasons, skips := map[string]string{}, map[string]int{}, 0 // outputs are of the tests still running
	for events := json.NewDecoder(stdout); events.More(); {
		var e struct{ Action, Package, Test, Output string }
		if err := events.Decode(&e); err != nil {
			log.Fatal(err)
		}
		switch test := e.Package + " " + e.Test; {
		case e.Test == "":
			if e.Output != "PASS\n" && !strings.HasPrefix(e.Output, "?") {
				fmt.Print(e.Output)
			}
		case e.Action == "skip":
			reason := "no reason given"
			for _, m := range logged.FindAllStringSubmatch(outputs[test], -1) {
				reason = m[1]
			}
			reasons[reason]++
			skips++
			fallthrough
		case e.Action == "pass":
			delete(outputs, test)
		case !strings.HasPrefix(e.Output, "=== "):
			outputs[test] += e.Output
		}
	}
	for _, test := range slices.Sorted(maps.Keys(outputs)) { // failed, or cut off by a crash
		fmt.Print(outputs[test])
	}
	fmt.Printf("%d tests skipped.\n", skips)
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		fmt.Printf("%5d  %s\n", reasons[reason], reason)
	}
	if err := cmd.Wait(); err != nil {
		log.Fatal("go test: ", err)
	}
}
