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

	"golang.org/x/text/encoding/unicode"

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

func TestOutputsStayInsideAndAreAllOrNothing(t *testing.T) {
	const first = "[[outputs]]\nfile = 'new/a.h'\nonly = ['TChar']\n[[outputs]]\nonly = ['TChar']\n"
	outside := t.TempDir()
	chdir(t, testenv.Dir(t, map[string]string{"hand.h": "int mine;\n"}))
	if err := errors.Join(os.Symlink(outside, "link"), os.Symlink(filepath.Join(outside, "x.h"), "dangling.h")); err != nil {
		t.Fatal(err)
	}
	for second, want := range map[string]string{
		"file = 'link/deep/b.h'":                          "out of the spec's folder",
		"file = 'b.h'\nheader = 'link/text'":              "out of the spec's folder",
		"file = 'dangling.h'":                             "no such file",
		"file = '../b.h'":                                 "folder",
		"file = 'NEW/A.h'":                                "two outputs have one file",
		"file = 'new/a.h/b.h'":                            "is also a folder",
		"file = 'hand.h'":                                 "refusing to overwrite hand.h",
		"file = 'hand.h/b.h'":                             "not a directory",
		"file = 'new/" + strings.Repeat("b", 300) + ".h'": "file name too long",
		"file = 'hand.h'\nheader = './hand.h'":            "is also an output",
		"file = 'my-class.java'":                          "my-class.java: ",
	} {
		if err := os.WriteFile("spec.toml", []byte(first+second), 0o666); err != nil {
			t.Fatal(err)
		}
		_, stderr, status := percent(nil, "gen", "spec.toml")
		here, _ := filepath.Glob("*")
		there, _ := filepath.Glob(filepath.Join(outside, "*"))
		if status != 2 || !strings.Contains(stderr, want) || len(here) != 4 || there != nil {
			t.Errorf("%s: status %d, %q, with the files %q and %q", second, status, stderr, here, there)
		}
	}
}

func TestAReplacedFileIsPutBack(t *testing.T) {
	const old = " \r\n"
	spec := "outputs = [{file = 'a.h'}, {file = 'new/" + strings.Repeat("b", 300) + ".h'}]\nsets.s.chars = 'x'"
	chdir(t, testenv.Dir(t, map[string]string{"a.h": old, "spec.toml": spec}))
	before, _ := os.Stat("a.h")
	_, stderr, status := percent(nil, "gen", "spec.toml")
	after, _ := os.Stat("a.h")
	files, _ := filepath.Glob("*")
	if status != 2 || string(testenv.Read(t, "a.h")) != old || !after.ModTime().Equal(before.ModTime()) || len(files) != 2 {
		t.Errorf("status %d, %q, with the files %q", status, stderr, files)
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

func TestTwoRunsAtOnceMakeTheSameFolders(t *testing.T) {
	text := "sets.S.chars = 'a'\n"
	for i := range 60 {
		text += fmt.Sprintf("[[outputs]]\nfile = 'a%d/b/c/s.py'\n", i)
	}
	for range 5 {
		name := filepath.Join(testenv.Dir(t, map[string]string{"s.toml": text}), "s.toml")
		failures := make(chan string)
		for range 2 {
			go func() {
				_, stderr, _ := percent(nil, "gen", name)
				failures <- stderr
			}()
		}
		if stderr := <-failures + <-failures; stderr != "" {
			t.Fatal(stderr)
		}
		if _, stderr, status := percent(nil, "gen", name, "--check"); status != 0 {
			t.Fatal(stderr)
		}
	}
}

func TestOnlyTheFirstErrorsArePrinted(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"spec.toml": "sets.s.include = [" + strings.Repeat("'Nope', ", 250) + "]"}))
	_, stderr, _ := percent(nil, "gen", "spec.toml")
	if strings.Count(stderr, "unknown name") != 100 || !strings.HasSuffix(stderr, "\nand 150 more errors, 250 in all\n") {
		t.Errorf("got %s", stderr)
	}
}

func TestAResavedFileIsStale(t *testing.T) {
	chdir(t, t.TempDir())
	gen := []string{"gen", "--only", "TChar", "--package", "p", "-o", "t.go"}
	percent(nil, gen...)
	fresh := string(testenv.Read(t, "t.go"))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fresh)
	for _, saved := range []string{utf16, "\ufeff" + fresh} {
		if err := os.WriteFile("t.go", []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		_, stderr, status := percent(nil, append(gen, "--check")...)
		if percent(nil, gen...); status != 1 || !strings.Contains(stderr, "byte-order mark") || string(testenv.Read(t, "t.go")) != fresh {
			t.Errorf("status %d, %q; or gen did not fix it", status, stderr)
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

func TestAHyphenNeverLooksLikeARange(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"s.toml": `
encodings.E = {include = ["ALPHA", "DIGIT"], chars = "!-."}
tables.words = {shape = "bits32", of = ["E"]}`}))
	commands := []string{"show --spec s.toml", "show --spec s.toml --format markdown", "audit --bare=!-. --rule ALPHA", "audit --bare=!-. --format spec"}
	for _, language := range strings.Fields("go c rust ts python java") {
		commands = append(commands, "gen s.toml --lang "+language+map[string]string{"go": " --package p"}[language])
	}
	for _, command := range commands {
		out, errs, _ := percent(nil, strings.Fields(command)...)
		if unspaced := strings.ReplaceAll(out+errs, " ", ""); strings.Contains(unspaced, "!-.") || !strings.Contains(unspaced, "-!") {
			t.Errorf("%s:\n%s%s", command, out, errs)
		}
	}
}
