package shell

import (
	"testing"

	"github.com/percent/percent/internal/testenv"
)

func TestAShellReadsTheWordsBack(t *testing.T) {
	for _, word := range []string{"a.toml", "", "my spec", `it's "$HOME" \`, "*", "a\nb", "~", "#"} {
		if got := testenv.Run(t, "", "sh", "-c", "printf '[%s]' "+quoteForPOSIX(word)); got != "["+word+"]" {
			t.Errorf("%q comes back as %s", word, got)
		}
	}
}

// The rules are those of Microsoft's "Parsing C command-line arguments".
func TestQuoteForWindows(t *testing.T) {
	for word, want := range map[string]string{
		`sdk\a.toml`: `sdk\a.toml`, "my spec": `"my spec"`, "it's": `"it's"`, "a&b": `"a&b"`, "": `""`,
		`my dir\`: `"my dir\\"`, `a"b`: `"a""b"`, `a\"b c\d`: `"a\\""b c\d"`,
	} {
		if got := quoteForWindows(word); got != want {
			t.Errorf("%s is written %s, want %s", word, got, want)
		}
	}
}
