//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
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
