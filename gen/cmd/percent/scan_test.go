package main

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/internal/testenv"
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
		if pin == nil || strings.HasSuffix(name, ".scala") {
			return
		}
		place := fmt.Sprint(name, ":", strings.Count(text[:pin[1]], "\n")+1)
		flags := strings.Fields(strings.ReplaceAll(text[pin[2]:pin[3]], "'", ""))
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
	chdir(t, testenv.Dir(t, map[string]string{"a.js": costly + "\n// percent:audit --rule Unreserved\nconst a = '-._~'\n"}))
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
		isRight := len(near) == 0 && (kind == "quiet" || len(sets) > 0)
		if kind == "near" {
			isRight = len(near) == 1 && strings.HasSuffix(text, fmt.Sprintf("want %q %q\n", near[0].Extra, near[0].Missing))
		}
		if !isRight {
			t.Errorf("got %+v", sets)
		}
	})
}

var pinLine = regexp.MustCompile(`(?m)^.*percent:audit.*\n`)

func TestASuggestedPinHolds(t *testing.T) {
	test := func(t *testing.T, _, name, text string) {
		write := func(text string) {
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		text = pinLine.ReplaceAllString(text, "")
		write(text)
		for _, s := range scanJSON(t, "--suggest", name) {
			if s.Pin == "" {
				t.Fatalf("no pin for %+v", s)
			}
			write(strings.Join(slices.Insert(strings.SplitAfter(text, "\n"), s.Line-1, s.Pin+"\n"), ""))
			if out, errs, status := percent(nil, "scan", "--pins", name); status != 0 || out+errs != "1 of 1 pins hold\n" {
				t.Errorf("%+v: %s%s", s, out, errs)
			}
		}
	}
	eachCase(t, "testdata/scans.txtar", test)
	eachCase(t, "testdata/pins.txtar", test)
}

func TestTheLimitOfPins(t *testing.T) {
	chdir(t, testenv.Dir(t, map[string]string{"a.js": strings.Repeat("// percent:audit --rule TChar\n", 10_001)}))
	if _, errs, status := percent(nil, "scan"); status != 2 || !strings.HasPrefix(errs, "a.js:10001:4: cannot check the pin: its file has more than the limit") {
		t.Errorf("exit status %d: %.200s", status, errs)
	}
}
