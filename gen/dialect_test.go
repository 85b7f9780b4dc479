package gen_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
)

// names has, for some entries, the snake-case and the camel-case name.
var names = map[string][2]string{
	"everyByte":    {"every_byte", "everyByte"},
	"_odd_Ones":    {"odd_ones", "oddOnes"},
	"S3Key":        {"s3_key", "s3Key"},
	"TChar":        {"t_char", "tChar"},
	"RFC3986":      {"rfc3986", "rfc3986"},
	"URIComponent": {"uri_component", "uriComponent"},
}

func answers(e *spec.Entry) (line string) {
	for b := range 256 {
		line += map[bool]string{false: "0", true: "1"}[e.Members.Contains(byte(b))]
	}
	return line + "\n"
}

func TestOtherLanguagesRun(t *testing.T) {
	const cMain = "#include <stdio.h>\n#include \"t.h\"\n#include \"t.h\"\nint main(void) {\n%s return 0; }\n"
	const cCall = `for (int b = 0; b < 256; b++) printf("%%d", %[1]s_contains((uint8_t)b)); puts("");`
	for _, tc := range []struct {
		lang                       gen.Lang
		output, source, main, call string
		build                      string
	}{
		{gen.C, "t.h", "main.c", cMain, cCall, "cc -std=c99 -pedantic -Wall -Wextra -Werror -o main.exe"},
		{gen.C, "t.h", "main.cc", cMain, cCall, "c++ -pedantic -Wall -Wextra -Werror -o main.exe"},
		{
			gen.Rust, "t.rs", "main.rs", "mod t;\nfn main() {\n%s}\n",
			`for b in 0..=255 { print!("{}", t::%[1]s_contains(b) as u8) } println!();`, "rustc -D warnings -o main.exe",
		},
		{
			gen.JS, "t.mjs", "main.mjs", "import * as t from './t.mjs'\n%s",
			`console.log(Array.from({length: 256}, (_, b) => +t.%[2]sContains(b)).join("")); if (t.%[2]sContains(256) || t.%[2]sContains(-1)) throw 0;`, "node",
		},
	} {
		t.Run(tc.source, func(t *testing.T) {
			entries, calls, want := awkward(t), "", ""
			for _, e := range entries {
				if name, ok := names[e.Name]; ok {
					calls, want = calls+strings.ReplaceAll(fmt.Sprintf(tc.call, name[0], name[1]), "; ", ";\n")+"\n", want+answers(e)
				}
			}
			dir := testenv.Dir(t, map[string]string{
				tc.output: generate(t, entries, gen.Options{Lang: tc.lang, Header: hostile}),
				tc.source: fmt.Sprintf(tc.main, calls),
			})
			build := strings.Fields(tc.build)
			got := testenv.Run(t, dir, build[0], append(build[1:], tc.source)...)
			if tc.lang != gen.JS {
				got = testenv.Run(t, dir, filepath.Join(dir, "main.exe"))
			}
			if got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}

func TestJSON(t *testing.T) {
	var doc struct {
		Generated, Header string
		Entries           []struct {
			Name, Doc       string
			Members, Bitmap []int
			Modes           struct {
				Percent  string
				Preserve []int
			}
		}
	}
	entries := awkward(t)
	if err := json.Unmarshal([]byte(generate(t, entries, gen.Options{Lang: gen.JSON, Header: "© \u202e"})), &doc); err != nil {
		t.Fatal(err)
	}
	if doc.Generated != gen.Marker || doc.Header != "© \u202e" || len(doc.Entries) != len(entries) {
		t.Fatalf("got %q, %q and %d entries", doc.Generated, doc.Header, len(doc.Entries))
	}
	for i, e := range entries {
		got := doc.Entries[i]
		for b := range 256 {
			if want := e.Members.Contains(byte(b)); slices.Contains(got.Members, b) != want || got.Bitmap[b/8]>>(b%8)&1 == 1 != want {
				t.Fatalf("%s is wrong about %#x", e.Name, b)
			}
		}
		if got.Name != e.Name || got.Doc != strings.ToValidUTF8(e.Doc, "\ufffd") ||
			e.Name == "Link" && (got.Modes.Percent != "keep-valid" || len(got.Modes.Preserve) != 19) {
			t.Errorf("got %+v", got)
		}
	}
}
