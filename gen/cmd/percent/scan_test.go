package main

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

// eachCase runs a test on each file of an archive, alone in the working folder. kind is its folder in the archive.
func eachCase(t *testing.T, archive string, test func(t *testing.T, kind, name, text string)) {
	for _, f := range txtar.Parse(testenv.Read(t, archive)).Files {
		t.Run(f.Name, func(t *testing.T) {
			chdir(t, testenv.Dir(t, map[string]string{path.Base(f.Name): string(f.Data)}))
			test(t, path.Dir(f.Name), path.Base(f.Name), string(f.Data))
		})
	}
}

var pinAlone = regexp.MustCompile(`(?m)^\s*(?://|#) ?percent:audit( --.*)\n`)

func TestPins(t *testing.T) {
	statuses := map[string][]int{"ok": {0}, "part": {0}, "fails": {1}, "refused": {2}, "never-ok": {1, 2}}
	eachCase(t, "testdata/pins.txtar", func(t *testing.T, kind, name, text string) {
		out, errs, status := percent(nil, "scan", name)
		isOK, isPart := strings.Contains(out, "is pinned: ok"), strings.Contains(out, " only")
		if !slices.Contains(statuses[kind], status) || isOK != (status == 0) || kind == "part" && !isPart {
			t.Fatalf("exit status %d\n%s%s", status, out, errs)
		}
		if strings.Contains(errs, "--class") {
			t.Errorf("a pin cannot take this step: %s", errs)
		}
		if _, _, quick := percent(nil, "scan", "--pins"); quick != status {
			t.Errorf("exit status %d with --pins", quick)
		}

		pin := pinAlone.FindStringSubmatchIndex(text)
		if pin == nil || strings.HasSuffix(name, ".scala") || strings.HasPrefix(name, "commented-out") {
			return
		}
		place := fmt.Sprint(name, ":", strings.Count(text[:pin[1]], "\n")+1)
		flags := strings.Fields(strings.ReplaceAll(text[pin[2]:pin[3]], "'", ""))
		if !slices.Contains(flags, "--limits") {
			flags = append(flags, "--limits=")
		}
		report, _, audited := percent(nil, append([]string{"audit", "--table", place}, flags...)...)
		title, _, _ := strings.Cut(report, "\n")
		if _, verdict, _ := strings.Cut(title, ": "); audited != status || !strings.Contains(out, verdict) {
			t.Errorf("audit --table %s disagrees: %s", place, report)
		}
	})
}

func TestAPinInAFileThatCannotBeRead(t *testing.T) {
	const pin = "\n// percent:audit --rule TChar\nconst a = 'b'\n"
	chdir(t, testenv.Dir(t, map[string]string{
		"large.js": strings.Repeat(" ", source.MaxSize-len("\n// percent")) + pin, // which has it across two chunks
		"utf16.js": strings.Join(strings.Split(pin, ""), "\x00"),
		"binary":   "\x00" + pin,
	}))
	_, errs, status := percent(nil, "scan", "--pins")
	want := regexp.MustCompile(`(?s)0 of 2 pins hold.*large.js:2:1: .*too large.*utf16.js:2:1: .*not text`)
	if status != 2 || !want.MatchString(errs) {
		t.Errorf("exit status %d: %s", status, errs)
	}
}

func TestPinsHaveStepsOfTheirOwn(t *testing.T) {
	costly := strings.Repeat("x = '-._';", 250_000)
	chdir(t, testenv.Dir(t, map[string]string{"a.js": costly + "\n// percent:audit --rule Unreserved --limits punctuation\nconst a = '-._~'\n"}))
	out, errs, status := percent(nil, "scan")
	if status != 0 || !strings.Contains(out, "is pinned: ok") || !strings.Contains(errs, "1 past the limit of steps") {
		t.Errorf("exit status %d\n%s%s", status, out, errs)
	}
}

type scanned struct {
	File, Nearest, Extra, Missing, Pin string
	Line                               int `json:"pin_line"`
}

func scanJSON(t *testing.T, args ...string) []scanned {
	out, errs, status := percent(nil, append([]string{"scan", "--format", "json"}, args...)...)
	if status != 0 {
		t.Fatalf("exit status %d\n%s%s", status, out, errs)
	}
	var doc struct{ Sets []scanned }
	testenv.JSON(t, []byte(out), &doc)
	return doc.Sets
}

func TestScans(t *testing.T) {
	eachCase(t, "testdata/scans.txtar", func(t *testing.T, kind, name, text string) {
		sets := scanJSON(t, name)
		near := slices.DeleteFunc(slices.Clone(sets), func(s scanned) bool { return s.Extra+s.Missing == "" })
		isRight := len(near) == 0
		switch kind {
		case "same":
			isRight = isRight && slices.ContainsFunc(sets, func(s scanned) bool { return strings.HasSuffix(text, " want "+s.Nearest+"\n") })
		case "near":
			var want scanned
			_, _ = fmt.Sscanf(text[strings.LastIndex(text, "want "):], "want %s %q %q", &want.Nearest, &want.Extra, &want.Missing)
			isRight = len(near) == 1 && near[0].Nearest == want.Nearest &&
				codec.SetOf(near[0].Extra) == codec.SetOf(want.Extra) && codec.SetOf(near[0].Missing) == codec.SetOf(want.Missing)
		}
		if !isRight {
			t.Errorf("got %+v", sets)
		}
	})
}

var pinLine = regexp.MustCompile(`(?m)^.*percent[:：] ?audit.*\n`)

func TestASuggestedPinHolds(t *testing.T) {
	checked := 0
	test := func(t *testing.T, kind, name, text string) {
		text = pinLine.ReplaceAllString(text, "")
		writeFile(t, name, text)
		for _, s := range scanJSON(t, "--suggest", name) {
			// The file may write to the set, or have a comment at its start that must not move.
			if s.Pin == "" && (kind == "never-ok" || name == "in-a-doc-comment.java") {
				continue
			}
			if s.Pin == "" || strings.Contains(s.Pin, "--as-written") && !strings.Contains(name, "cfg") && name != "not-a-test.rs" {
				t.Fatalf("no pin, or one that says too little, for %+v", s)
			}
			checked++
			writeFile(t, name, strings.Join(slices.Insert(strings.SplitAfter(text, "\n"), s.Line-1, s.Pin+"\n"), ""))
			if out, errs, status := percent(nil, "scan", "--pins", name); status != 0 || out+errs != "1 of 1 pins hold\n" {
				t.Errorf("%+v: %s%s", s, out, errs)
			}
		}
	}
	eachCase(t, "testdata/scans.txtar", test)
	eachCase(t, "testdata/pins.txtar", test)
	if checked < 100 {
		t.Errorf("the scans suggested only %d pins", checked)
	}
}

func TestASuggestedPinInCDoesNotEndItsComment(t *testing.T) {
	const set = "const char unreserved[] = \"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._~*/-\";\n"
	chdir(t, testenv.Dir(t, map[string]string{"a.c": set}))
	sets := scanJSON(t, "--suggest")
	if len(sets) != 1 || sets[0].Extra != "*/" || strings.Count(sets[0].Pin, "*/") != 1 {
		t.Fatalf("got %+v", sets)
	}
	writeFile(t, "a.c", sets[0].Pin+"\n"+set)
	if out, errs, _ := percent(nil, "scan", "--pins"); out+errs != "1 of 1 pins hold\n" {
		t.Errorf("%s: %s%s", sets[0].Pin, out, errs)
	}
}

func TestTheLimitOfPins(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"a.js": strings.Repeat("// percent:audit --rule TChar\n", 10_001)}))
	if _, errs, status := percent(nil, "scan"); status != 2 || !strings.HasPrefix(errs, "a.js:10001:4: cannot check the pin: its file has more than the limit") {
		t.Errorf("exit status %d: %.200s", status, errs)
	}
}

func TestAPlaceThatAScanPrintsCanBeAudited(t *testing.T) {
	paths, _ := filepath.Glob("../../../internal/source/testdata/sets/*")
	checked := 0
	test := func(t *testing.T, _, name, _ string) {
		out, _, _ := percent(nil, "scan", "--all", name)
		for _, line := range regexp.MustCompile(`(?m)^(\S+:\d+:\d+:) (\w+) ([^\s&]*)(?:&(\w+))?`).FindAllStringSubmatch(out, -1) {
			checked++
			args := []string{"audit", "--table", line[1], "--as-written", "--format", "spec"}
			if line[4] != "" {
				args = append(args, "--mask", line[4])
			}
			if _, errs, status := percent(nil, args...); status != 0 {
				t.Errorf("%s: %s", line[0], errs)
			}
		}
	}
	for _, path := range paths {
		test(t, "", path, "")
	}
	eachCase(t, "testdata/scans.txtar", test)
	eachCase(t, "testdata/pins.txtar", test)
	if len(paths) == 0 || checked < 400 {
		t.Errorf("the scans printed only %d places, with %d files of fixtures", checked, len(paths))
	}
}

// Each rule is given to the scan as a table, under a name that says nothing.
func TestASetThatEqualsARuleIsReported(t *testing.T) {
	standard, _ := spec.Standard()
	auditor, err := audit.New(nil, standard)
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`rfc\d+:[\w-]+`).FindAllString(string(testenv.Read(t, "../../../internal/scan/rules.go")), -1)
	for _, e := range standard.Entries {
		names = append(names, e.Name)
	}
	neverCompared := []string{"PHPForm", "MultipartName", "WHATWGC0Control", "GRPCMessage"} // as docs/auditing.md says
	for _, name := range names {
		members, err := auditor.Members(name)
		text := "const char t[256] = {"
		for b := range members.All() {
			text += fmt.Sprintf("[%d] = 1, ", b)
		}
		sets := scanJSON(t, filepath.Join(testenv.Dir(t, map[string]string{"a.c": text + "};"}), "a.c"))
		if isReported := len(sets) == 1 && sets[0].Extra+sets[0].Missing == ""; err != nil || isReported == slices.Contains(neverCompared, name) {
			t.Errorf("%s: got %+v, %v", name, sets, err)
		}
		if about := auditor.About(name); !strings.HasSuffix(about, ")") {
			t.Errorf("%s has no plain words and section: %s", name, about)
		}
	}
}
