package main

import (
	"go/format"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
)

var addedLine = regexp.MustCompile(`(?m)^\+(.*\n)`)

func TestAddPins(t *testing.T) {
	eachCase(t, "testdata/add-pins.txtar", func(t *testing.T, kind, name, text string) {
		before, want := addedLine.ReplaceAllString(text, ""), addedLine.ReplaceAllString(text, "$1")
		writeFile(t, name, before)
		for range 2 { // the second run adds nothing
			out, errs, status := percent(nil, "scan", "--add-pins", name)
			got := string(testenv.Read(t, name))
			lastSet := strings.LastIndex(strings.ToLower(before), "unreserved")
			isIntact := kind == "intact" && strings.HasPrefix(got, before[:strings.LastIndexByte(before[:lastSet], '\n')+1])
			if status != 0 || got != want && !isIntact {
				t.Fatalf("exit status %d\n%s%s%s", status, out, errs, got)
			}
		}
	})
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

const unpinned = "const BARE = /^[A-Za-z0-9._~-]+$/\n"

func TestASetWithoutAPinGetsOneLineOfReason(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"a.js": "if (/^[A-Za-z0-9._~-]+$/.test(s)) go()\n" + unpinned}))
	_, errs, _ := percent(nil, "scan", "--add-pins")
	if !strings.HasPrefix(errs, "a.js:1:7: no pin: a pin would hold only a part of the code here: see percent scan --suggest\nadded 1 pin to 1 file\n") {
		t.Errorf("got %s", errs)
	}
}

func TestAddPinsAllowsNoDifference(t *testing.T) {
	for text, want := range map[string]string{
		"const ESCAPE = /[^A-Za-z0-9%._~-]/g\n":              "inverted, is Unreserved (rfc3986:unreserved), except that it adds %\n",
		"const TOKEN = /^[-!#$&'*+.^_`|~0-9A-Za-z]+$/\n":     "is TChar (rfc9110:tchar), except that it lacks %\n",
		"const MARK = \"-_.!*'()\"\n":                        "except that it lacks ~\n",
		"const TOKEN = /^[-!#$%&'*+.^_`|~0-9a-z]+$/\n":       "in lower case, except that it lacks ABC",
		"const QUERY = /^[A-Za-z0-9._~!$&'()*+,;=:@/?%-]+$/": "",
	} {
		chdir(t, testenv.Dir(t, map[string]string{"a.js": text}))
		out, errs, status := percent(nil, "scan", "--add-pins", "--suggest")
		got := string(testenv.Read(t, "a.js"))
		if want == "" { // the rule has a % in its escapes, so a validator's is no difference
			if !strings.Contains(out, "is pinned: ok") || strings.Contains(got, "--allow") {
				t.Errorf("%s: %s%s", got, out, errs)
			}
			continue
		}
		isOffered := regexp.MustCompile(`or, if that is intended, .*--allow`).MatchString(out)
		if status != 0 || got != text || !strings.Contains(out, want) || !isOffered || !strings.Contains(errs, "no pin: it differs from its rule") {
			t.Errorf("%s: exit status %d\n%s%s", got, status, out, errs)
		}
	}
}

func TestRDocShowsNoAddedPin(t *testing.T) {
	testenv.OnlyIfWide(t)
	const set = "/\\A[A-Za-z0-9._~-]+\\z/\n"
	chdir(t, testenv.Dir(t, map[string]string{"a.rb": "module M\n  X = 1\n\n  # Needs no escape.\n  A = " + set + "  B = " + set + "end\n"}))
	if _, errs, _ := percent(nil, "scan", "--add-pins"); !strings.HasPrefix(errs, "added 2 pins") {
		t.Fatal(errs)
	}
	testenv.Run(t, "", "rdoc", "--quiet", "a.rb")
	if page := string(testenv.Read(t, "doc/M.html")); strings.Contains(page, "audit") || !strings.Contains(page, "Needs no escape.") {
		t.Errorf("got %s", page)
	}
}

func TestAddingPinsChangesAllFilesOrNone(t *testing.T) {
	for want, spoil := range map[string]func(){
		"z.js, so no file was changed: it is read-only": func() { _ = os.Chmod("z.js", 0o444) },
		"added no pins, because of the errors above":    func() { writeFile(t, "m.js", "// percent:audit\n") },
	} {
		chdir(t, testenv.Dir(t, map[string]string{"a.js": unpinned, "z.js": unpinned}))
		spoil()
		_, errs, status := percent(nil, "scan", "--add-pins")
		if status != 2 || !strings.Contains(errs, want) || string(testenv.Read(t, "a.js"))+string(testenv.Read(t, "z.js")) != unpinned+unpinned {
			t.Errorf("exit status %d: %s", status, errs)
		}
	}
}

func TestAddingPinsWritesIntoTheSameFile(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"a.js": unpinned}))
	if err := os.Link("a.js", "b.js"); err != nil {
		t.Skip("there are no hard links here:", err)
	}
	_, errs, _ := percent(nil, "scan", "--add-pins")
	if got := string(testenv.Read(t, "b.js")); got != "// percent:audit --rule rfc3986:unreserved\n"+unpinned || !strings.HasPrefix(errs, "added 1 pin to 1 file") {
		t.Errorf("the link has %q; %s", got, errs)
	}
}

func TestAnAddedPinIsC89(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"a.c": "const char marks[] = \"!$&'()*+,;=\";\n"}))
	if _, errs, _ := percent(nil, "scan", "--add-pins"); !strings.HasPrefix(errs, "added 1 pin") {
		t.Fatal(errs)
	}
	testenv.Run(t, "", "cc", "-std=c89", "-pedantic-errors", "-fsyntax-only", "a.c")
}

func TestAddingPinsKeepsHowAFileIsSaved(t *testing.T) {
	const (
		before = "// é\nfunction f() {\n\t// eslint-disable-next-line\n\tconst a = /^[A-Za-z0-9._~-]+$/\n}\nconst b = /^[A-Za-z0-9._~!-]+$/"
		pin    = "\t// percent:audit --rule rfc3986:unreserved\n"
	)
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
			return s
		}
	}
	for name, saved := range map[string]func(string) string{
		"plain": strings.Clone, "CRLF": strings.NewReplacer("\n", "\r\n").Replace, "CR": strings.NewReplacer("\n", "\r").Replace,
		"Latin-1": strings.NewReplacer("é", "\xe9").Replace, "mark": func(s string) string { return "\ufeff" + s },
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		chdir(t, testenv.Dir(t, map[string]string{"a.js": saved(before)}))
		_ = os.Chmod("a.js", 0o750)
		old, _ := os.Stat("a.js")
		for _, added := range []string{"added 1 pin to 1 file\n", "added 0 pins to 0 files\n"} {
			out, errs, status := percent(nil, "scan", "--add-pins")
			if status != 0 || !strings.HasPrefix(errs, added) || !strings.Contains(out, "a.js:7:13: class b is near") {
				t.Errorf("%s: exit status %d\n%s%s", name, status, out, errs)
			}
			now, _ := os.Stat("a.js")
			if got := string(testenv.Read(t, "a.js")); got != saved(strings.Replace(before, "\t", pin+"\t", 1)) || now.Mode() != old.Mode() {
				t.Errorf("%s: got %q, with the mode %v", name, got, now.Mode())
			}
		}
	}
}

func TestAnAddedPinIsAsGofmtWantsIt(t *testing.T) {
	const set = "const marks = \"!$&'()*+,;=\"\n"
	chdir(t, testenv.Dir(t, map[string]string{
		"a.go": "package p\n\n// marks has some.\n" + set, "b_gen.go": "// Code generated by hand. DO NOT EDIT.\n\npackage p\n\n" + set,
	}))
	_, errs, _ := percent(nil, "scan", "--add-pins")
	got := testenv.Read(t, "a.go")
	if formatted, _ := format.Source(got); string(formatted) != string(got) || !strings.Contains(string(got), "\n//percent:audit --rule") {
		t.Errorf("got\n%s", got)
	}
	if !strings.Contains(errs, "b_gen.go:5:15: no pin: its file is generated") {
		t.Errorf("got %s", errs)
	}
}

func TestAPinMayFillAFileToTheLimitOfAScan(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"small.js": unpinned}))
	percent(nil, "scan", "--add-pins", "small.js")
	pinnedSize := len(testenv.Read(t, "small.js"))
	for excess, want := range []string{"added 1 pin", "would become too large"} {
		writeFile(t, "a.js", unpinned+"\n"+strings.Repeat("/", source.MaxSize-pinnedSize-1+excess))
		if _, errs, _ := percent(nil, "scan", "--add-pins", "a.js"); !strings.Contains(errs, want) {
			t.Errorf("%d bytes over the limit: %s", excess, errs)
		}
	}
}
