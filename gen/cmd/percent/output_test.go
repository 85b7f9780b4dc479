package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/testenv"
)

// canLink reports whether symbolic links work here. Windows wants a privilege, and Wine only pretends to make them.
func canLink(t *testing.T) bool {
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink(".", link)
	_, err := os.Readlink(link)
	return err == nil
}

func TestOutputsStayInsideAndAreAllOrNothing(t *testing.T) {
	const first = "[[outputs]]\nfile = 'new/a.h'\nonly = ['TChar']\n[[outputs]]\nonly = ['TChar']\n"
	outside := t.TempDir()
	chdir(t, testenv.Dir(t, map[string]string{"hand.h": "int mine;\n"}))
	cases := map[string]string{
		"file = '../b.h'":                      "folder",
		"file = 'NEW/A.h'":                     "two outputs have one file",
		"file = 'new/a.h/b.h'":                 "is also a folder",
		"file = 'hand.h'":                      "refusing to overwrite hand.h",
		"file = 'hand.h'\nheader = './hand.h'": "is also an output",
		"file = 'my-class.java'":               "my-class.java: ",
	}
	// The system words these two errors.
	inFile, tooLong := "file = 'hand.h/b.h'", "file = 'new/"+strings.Repeat("b", 300)+".h'"
	cases[inFile], cases[tooLong] = "not a directory", "file name too long"
	if runtime.GOOS == "windows" {
		cases[inFile], cases[tooLong] = "hand.h", "bbb.h"
	}
	ours := 2 // hand.h and the spec
	if canLink(t) {
		if err := errors.Join(os.Symlink(outside, "link"), os.Symlink(filepath.Join(outside, "x.h"), "dangling.h")); err != nil {
			t.Fatal(err)
		}
		ours += 2
		cases["file = 'link/deep/b.h'"] = "out of the spec's folder"
		cases["file = 'b.h'\nheader = 'link/text'"] = "out of the spec's folder"
		cases["file = 'dangling.h'"] = "x.h"
	}
	for second, want := range cases {
		if err := os.WriteFile("spec.toml", []byte(first+second), 0o666); err != nil {
			t.Fatal(err)
		}
		_, stderr, status := percent(nil, "gen", "spec.toml")
		here, _ := filepath.Glob("*")
		there, _ := filepath.Glob(filepath.Join(outside, "*"))
		if status != 2 || !strings.Contains(stderr, want) || len(here) != ours || there != nil {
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

// The first run has written a.h and will put it back. The second must not accept that file meanwhile.
func TestARunWaitsForOneThatMayPutFilesBack(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"s.toml": "outputs = [{file = 'a.h'}]\nsets.s.chars = 'x'"}))
	percent(nil, "gen", "s.toml")
	endTurn := disk.TakeTurn("s.toml")
	second := make(chan string, 1)
	go func() {
		_, stderr, _ := percent(nil, "gen", "s.toml")
		second <- stderr
	}()
	time.Sleep(100 * time.Millisecond) // long enough for a run that does not wait to end
	err := os.Remove("a.h")
	endTurn()
	if stderr := <-second; err != nil || stderr != "" || len(testenv.Read(t, "a.h")) == 0 {
		t.Errorf("got %v, %q", err, stderr)
	}
}

func TestTheCaseThatIsTypedChangesNoOutput(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"sdk.toml": "outputs = [{file = 'a.py'}]\nsets.s.chars = 'x'"}))
	if _, err := os.Stat("SDK.toml"); err != nil {
		t.Skip("names on this disk have a case")
	}
	for _, command := range []string{
		"gen sdk.toml", "gen SDK.toml --check",
		"gen --only TChar -o esc/escape_gen.go", "gen --only TChar -o ESC/Escape_Gen.GO --check",
		"gen --only PChar -o ESC/Escape_Gen.GO", "gen --only PChar -o esc/escape_gen.go --check",
	} {
		if _, stderr, status := percent(nil, strings.Fields(command)...); status != 0 {
			t.Errorf("%s: %s", command, stderr)
		}
	}
	if files, _ := filepath.Glob("*/*"); len(files) != 1 || filepath.ToSlash(files[0]) != "esc/escape_gen.go" {
		t.Errorf("the files are %q", files)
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
