package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/percent/percent/internal/testenv"
)

// TestMain puts the command on the PATH, as percent.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"percent": main}) }

func percent(stdin io.Reader, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	status = run(args, stdin, &out, &errs)
	return out.String(), errs.String(), status
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func runScripts(t *testing.T, dir string) {
	hasLinks := canLink(t)
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Condition: func(name string) (bool, error) {
			if name != "links" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return hasLinks, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARG... runs the command, and wants that exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("percent", args[1:]...); fmt.Sprint(err) != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
		},
	})
}

func TestReportedCases(t *testing.T) {
	var cases []struct {
		Kind, Input, Want string
		Args              []string
	}
	if err := json.Unmarshal(testenv.Read(t, "testdata/cases.json"), &cases); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Kind, func(t *testing.T) {
			asArgument, _, _ := percent(nil, append(c.Args, c.Input)...)
			asLine, stderr, _ := percent(strings.NewReader(c.Input+"\r\n"), c.Args...)
			if asArgument != c.Want+"\n" || asLine != c.Want+"\n" {
				t.Errorf("%+v: got %q and %q; %s", c, asArgument, asLine, stderr)
			}
		})
	}
}

func TestEveryCommandShowsAnExample(t *testing.T) {
	for _, command := range strings.Fields("gen encode decode normalize display show table scan audit sample completion help") {
		if out, _, status := percent(nil, command, "--help"); status != 0 || !strings.Contains(out, "Example") || !strings.Contains(out, "  percent "+command) {
			t.Errorf("%s --help: status %d\n%s", command, status, out)
		} else if asCommand, _, _ := percent(nil, "help", command); asCommand != out {
			t.Errorf("help %s differs from --help:\n%s", command, asCommand)
		}
	}
}

func chdir(t *testing.T, dir string) {
	t.Helper()
	back, err := os.Getwd()
	if err := errors.Join(err, os.Chdir(dir)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chdir(back) })
}

// Work is counted in bytes allocated, which a quadratic layout or search would multiply.
func TestWorkIsLinear(t *testing.T) {
	for name, files := range map[string]func(n int) (spec, grammar string){
		"show --spec s.toml": func(n int) (spec, _ string) {
			for i := range n {
				spec += fmt.Sprintf("sets.s%d.chars = 'x'\n", i)
			}
			return spec + "sets.long = {chars = 'x', doc = '" + strings.Repeat("word ", 20*n) + "'}", ""
		},
		"audit s.toml --grammar g=g.abnf": func(n int) (spec, grammar string) {
			for i := range n {
				spec += fmt.Sprintf("sets.s%d = {chars = 'x', rule = 'g:r%[1]d', within = 'g:misspelt%[1]d'}\n", i)
				grammar += fmt.Sprintf("r%d = r%d\n", i, i+1)
			}
			return spec, grammar + fmt.Sprintf("r%d = %%x78\n", n)
		},
	} {
		work := func(n int) uint64 {
			spec, grammar := files(n)
			chdir(t, testenv.Dir(t, map[string]string{"s.toml": spec, "g.abnf": grammar}))
			var out, errs string
			allocated := testenv.Allocated(func() { out, errs, _ = percent(nil, strings.Fields(name)...) })
			// show lists every set, and the audit counts an error for every misspelt rule.
			if !strings.Contains(out, fmt.Sprint("s", n-1)) && !strings.HasSuffix(errs, fmt.Sprint(n, " in all\n")) {
				t.Fatalf("%s did not get to the last of %d sets: %.200s", name, n, errs)
			}
			return allocated
		}
		if small, large := work(500), work(4000); large > 16*small {
			t.Errorf("%s: 8 times the input allocates %d bytes, up from %d", name, large, small)
		}
	}
}
