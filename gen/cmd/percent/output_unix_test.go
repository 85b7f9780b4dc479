//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/percent/percent/internal/testenv"
)

func TestReplacingAFile(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"real.h": ""}))
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	gen := func(args ...string) os.FileInfo {
		t.Helper()
		if _, stderr, status := percent(nil, append([]string{"gen", "-o", "link.h"}, args...)...); status != 0 {
			t.Fatal(stderr)
		}
		info, err := os.Stat("real.h")
		check(err)
		return info
	}
	check(os.Symlink("real.h", "link.h"))
	check(os.Chmod("real.h", 0o640))
	first := gen("--only", "TChar")
	if first.Mode() != 0o640 || first.Size() == 0 {
		t.Errorf("mode %v, %d bytes", first.Mode(), first.Size())
	}

	// A checkout with CRLF is neither stale nor rewritten.
	check(os.WriteFile("real.h", []byte(strings.ReplaceAll(string(testenv.Read(t, "real.h")), "\n", "\r\n")), 0))
	past := time.Unix(1e9, 0)
	check(os.Chtimes("real.h", past, past))
	gen("--only", "TChar", "--check")
	if !gen("--only", "TChar").ModTime().Equal(past) {
		t.Error("an unchanged file was touched")
	}

	// The limit on a file's size makes the write fail halfway.
	before := string(testenv.Read(t, "real.h"))
	out, err := testenv.Command(t, "", "sh", "-c", "ulimit -f 1 && percent gen -o link.h").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "cannot write link.h") || string(testenv.Read(t, "real.h")) != before {
		t.Errorf("a failed write: %v, %s", err, out)
	}
	if os.SameFile(first, gen("--only", "PChar")) {
		t.Error("the file was written in place")
	}
	if left, _ := filepath.Glob(".percent*"); left != nil {
		t.Errorf("left %q behind", left)
	}
}

func TestASignalLeavesAllOrNone(t *testing.T) {
	const outputs = 100
	spec := "sets.s.chars = 'x'\n"
	for i := range outputs {
		spec += fmt.Sprintf("[[outputs]]\nfile = '%d.h'\n", i)
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := testenv.Dir(t, map[string]string{"spec.toml": spec})
		count := func(pattern string) int {
			files, _ := filepath.Glob(filepath.Join(dir, pattern))
			return len(files)
		}
		cmd := testenv.Command(t, dir, "percent", "gen", "spec.toml")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); count("*") == 1 && time.Now().Before(deadline); {
			runtime.Gosched()
		}
		_ = cmd.Process.Signal(signal) // it may have ended already
		_ = cmd.Wait()
		if written, left := count("*.h"), count(".percent-*"); left > 0 || written != 0 && written != outputs {
			t.Errorf("%v left %d outputs and %d temporary files", signal, written, left)
		}
	}
}

func TestATerminalIsNotDriven(t *testing.T) {
	const input = "%1B[2J%09%E2%80%AE%C2%9B%9B%0Dé%0A"
	const onTerminal = "import pty, sys; pty.spawn(sys.argv[1:])"
	if got := testenv.Run(t, "", "python3", "-c", onTerminal, "percent", "decode", input); got != `\x1b[2J`+"\t"+`\u202e\u009b\x9b\ré`+"\r\n\r\n" {
		t.Errorf("a terminal got %q", got)
	}
	if got := testenv.Run(t, "", "percent", "decode", input); got != "\x1b[2J\t\u202e\u009b\x9b\ré\n\n" {
		t.Errorf("a pipe got %q", got)
	}
}

func TestAScanSurvivesARealTree(t *testing.T) {
	const set = "SUB = \"!$&'()*+,;=\"\n"
	chdir(t, testenv.Dir(t, map[string]string{
		"binary.c": "\x00\x01", "large.js": strings.Repeat(" ", 8<<20+1), "a\x1b[2J\n.py": set, "z.py": "\ufeff" + set + "\xff",
	}))
	if err := errors.Join(syscall.Mkfifo("pipe.c", 0o600), os.Symlink(".", "loop")); err != nil {
		t.Fatal(err)
	}
	stdout, stderr, status := percent(nil, "scan")
	if status != 0 || strings.Count(stdout, "\n") != 2 || !strings.HasPrefix(stdout, `a\x1b[2J\n.py:1:7: `) ||
		stderr != "passed over 3 of 5 files: 1 not a regular file (pipe.c); 1 not text (binary.c); 1 too large (large.js)\n"+
			"read 2 files; sets: 2 equal to a rule, 0 near one, 0 pinned\n" {
		t.Errorf("status %d, %q, %q", status, stdout, stderr)
	}
}
