package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/testenv"
)

var completions = map[string]string{
	"percent d":                          "decode display",
	"percent help sc":                    "scan",
	"percent gen --l":                    "--lang",
	"percent gen --lang r":               "rust rust-no-std",
	"percent gen --only TC":              "TChar",
	"percent encode -e URI":              "URI URIComponent",
	"percent encode -e encodeURIC":       "encodeURIComponent",
	"percent decode --encoding S":        "S3Key",
	"percent show Form S":                "S3Key SubDelims",
	"percent audit --context path-s":     "path-segment",
	"percent scan --format s":            "sarif",
	"percent gen --api e":                "encode",
	"percent gen --check --forms ":       "all bytes text",
	"percent gen --lang=ja":              "--lang=java",
	"percent audit --rule rfc9110:tc":    "rfc9110:tchar",
	"percent completion z":               "zsh",
	"percent encode --encoding Reserved": "", // it is a set
}

func sortedWords(text string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Fields(text))), " ")
}

func TestCompletion(t *testing.T) {
	for line, want := range completions {
		t.Setenv("COMP_LINE", line)
		if got, stderr, status := percent(nil); sortedWords(got) != want || status != 0 {
			t.Errorf("%s: got %q and status %d, want %q\n%s", line, got, status, want, stderr)
		}
	}
}

func TestBashReplacesOnlyWhatFollowsAColon(t *testing.T) {
	t.Setenv("COMP_LINE", "percent audit --rule rfc9110:tc --invert")
	t.Setenv("COMP_POINT", fmt.Sprint(len("percent audit --rule rfc9110:tc")))
	if got, _, _ := percent(nil, "percent", "tc", ":"); got != "tchar\n" {
		t.Errorf("got %q", got)
	}
}

func TestBashCountsCharacters(t *testing.T) {
	for _, after := range []string{"", " --check"} {
		t.Setenv("COMP_LINE", "percent gen éé.toml --lang ja"+after)
		t.Setenv("COMP_POINT", fmt.Sprint(len("percent gen ee.toml --lang ja")))
		if got, _, _ := percent(nil, "percent", "ja", "--lang"); got != "java\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestFishCompletes(t *testing.T) {
	dir := testenv.Dir(t, map[string]string{"sdk.toml": ""})
	offers := func(line string) string {
		const script = "percent completion fish | source; complete -C $argv[1] | cut -f1"
		return sortedWords(testenv.Run(t, dir, "fish", "--no-config", "-c", script, line))
	}
	for line, want := range completions {
		if got := offers(line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if got := offers("percent gen s"); got != "sdk.toml" {
		t.Errorf("got %q, want the file", got)
	}
}

// These two complete only at a terminal, so the test asks what they have registered.
func TestBashAndZshTakeTheirScripts(t *testing.T) {
	for shell, ask := range map[string]string{"bash": "complete -p percent", "zsh": "echo $_comps[percent]"} {
		t.Run(shell, func(t *testing.T) {
			t.Setenv("HOME", t.TempDir())
			got := testenv.Run(t, "", shell, "-c", `eval "$(percent completion `+shell+`)"; `+ask)
			if !strings.Contains(strings.ReplaceAll(got, "'", ""), "-o default -C percent") {
				t.Errorf("it has registered %q", got)
			}
		})
	}
}
