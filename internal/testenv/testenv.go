// Package testenv finds what this module's tests need from outside.
package testenv

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Wide reports whether PERCENT_TEST_WIDE asks for whole sweeps, rather than samples.
func Wide() bool { return isSet("PERCENT_TEST_WIDE") && !testing.Short() }

func isSet(variable string) bool { return os.Getenv(variable) != "" && os.Getenv(variable) != "0" }

// OnlyIfWide skips a test that is too slow for every run.
func OnlyIfWide(tb testing.TB) {
	tb.Helper()
	if !Wide() {
		tb.Skip("it is slow, and PERCENT_TEST_WIDE is not set")
	}
}

// Root returns the module's folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	tb.Fatal("no go.mod above the test", err)
	return ""
}

// Data returns a file in the folder that PERCENT_TESTDATA
// names, from the module's folder if it is relative.
func Data(tb testing.TB, name string) []byte {
	tb.Helper()
	dir := os.Getenv("PERCENT_TESTDATA")
	if dir == "" {
		tb.Skip("PERCENT_TESTDATA does not name the public test files")
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(Root(tb), dir)
	}
	return Read(tb, filepath.Join(dir, name))
}

// Read returns a file that must be there.
func Read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Dir returns a temporary folder with the given files.
func Dir(tb testing.TB, files map[string]string) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// Command prepares to run a program in dir, and skips if it is not installed.
func Command(tb testing.TB, dir, program string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.Command(program, args...)
	if cmd.Err != nil {
		missing(tb, program)
	}
	cmd.Dir = dir
	return cmd
}

// Installed returns the last file that matches a pattern, and skips if there is none.
func Installed(tb testing.TB, pattern string) string {
	tb.Helper()
	files, _ := filepath.Glob(pattern)
	if files == nil {
		missing(tb, pattern)
	}
	return files[len(files)-1]
}

func missing(tb testing.TB, what string) {
	tb.Helper()
	if isSet("PERCENT_TEST_STRICT") {
		tb.Fatal(what + " is not installed, and PERCENT_TEST_STRICT forbids a skip")
	}
	tb.Skip(what + " is not installed")
}

// Output runs a command that must succeed.
func Output(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%v: %v\n%.4000s%.4000s", cmd, err, out, &stderr)
	}
	return string(out)
}

// Run runs a program with [Command] and [Output].
func Run(tb testing.TB, dir, program string, args ...string) string {
	tb.Helper()
	return Output(tb, Command(tb, dir, program, args...))
}

// JSON decodes data that must be valid.
func JSON[T any](tb testing.TB, data []byte, into *T) {
	tb.Helper()
	if err := json.Unmarshal(data, into); err != nil {
		tb.Fatal(err)
	}
}

// Allocated returns how many bytes f allocates. Unlike time, that is a steady measure of work.
func Allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
