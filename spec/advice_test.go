package spec_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/percent/percent/spec"
)

func encodingWith(keys string) string { return "[encodings.E]\n" + keys + "\n" }

// advisedKey matches a line that a message tells the author to write.
var advisedKey = regexp.MustCompile(`(?:write|as in) (\w+ = (?:\[.*?\]|".*?"|false))`)

func TestNotes(t *testing.T) {
	for keys, want := range map[string]string{
		`chars = "-._~/"`:             `f.toml:1:12: note: E escapes letters and digits; to leave them bare, write include = ["ALPHA", "DIGIT"]; if you mean it, write exclude = ["ALPHA", "DIGIT"]`,
		`except = "/"`:                "escapes letters and digits",
		`include = ["rfc3986:query"]`: `f.toml:2:12: note: E includes a rule, and so leaves the reserved characters "!$&'()*+,/:;=?@" bare; to escape them, write except =`,
		`include = ["DIGIT", "rfc3986:scheme", "rfc3986:port", "%x2F"]`: `characters "+" bare`,
	} {
		notes := mustRead(t, encodingWith(keys)).Entries[0].Notes
		if len(notes) != 1 || !strings.Contains(notes[0], want) {
			t.Fatalf("%s: got %q", keys, notes)
		}
		ways := advisedKey.FindAllStringSubmatch(notes[0], -1)
		if len(ways) != 2 {
			t.Errorf("%s does not say both how to fix and how to confirm", notes[0])
		}
		for _, way := range ways {
			if left := mustRead(t, encodingWith(keys+"\n"+way[1])).Entries[0].Notes; left != nil {
				t.Errorf("%s with %s: got %q", keys, way[1], left)
			}
		}
	}
}

func TestNoNoteOnWhatIsPlainlyMeant(t *testing.T) {
	std, err := spec.Standard()
	if err != nil {
		t.Fatal(err)
	}
	own := mustRead(t, `
		sets.marks.chars = "-._~"
		sets.query.include = ["rfc3986:query"]
		encodings.all = {}
		encodings.digits = {include = ["DIGIT"], chars = "."}
		encodings.key = {like = "RFC3986", chars = "/"}
		encodings.unreserved = {include = ["rfc3986:unreserved"], chars = "/"}`)
	for _, e := range append(own.Entries, std.Entries...) {
		if e.Notes != nil {
			t.Error(e.Notes)
		}
	}
}

func TestAnotherNotationIsToldWhatToWrite(t *testing.T) {
	for keys, want := range map[string]string{
		`include = ["ALNUM"]`:           `write "ALPHA", "DIGIT"`,
		`include = ["[:xdigit:]"]`:      `write "HEXDIG"`,
		`include = ["a-z"]`:             `write "%x61-7A"`,
		`include = ["0x80-0xFF"]`:       `write "%x80-FF"`,
		`include = ["%x80-%xff"]`:       `write "%x80-FF"`,
		`include = ['\x7f']`:            `write "%x7F"`,
		`include = [" "]`:               `write "%x20"`,
		`include = [":/"]`:              `write chars = "/:"`,
		`exclude = ["~"]`:               `write except = "~"`,
		"exclude = ['%']\nexcept = '~'": `add "%" to except`,
		`reject = ["/"]`:                `write "%x2F"`,
		`preserve = ["%2f"]`:            `write "%x2F"`,
	} {
		if _, err := read(encodingWith(keys)); !strings.HasSuffix(fmt.Sprint(err), "is none of them: "+want) {
			t.Errorf("%s: got %v", keys, err)
		}
	}
	if got := mustRead(t, "sets.A.include = ['ALNUM']\nsets.ALNUM.chars = 'x'").Entries[0].Members.String(); got != "x" {
		t.Errorf("a spec's own ALNUM gives %q", got)
	}
}

func TestTheFirstAdviceFixesAConflict(t *testing.T) {
	for keys, want := range map[string]string{
		"like = 'Link'\nexcept = '[]'":       `its preserve comes from like = "Link": to change that, write preserve = ["%x21", "%x23-2C", "%x2F", "%x3A-3B", "%x3D", "%x3F-40"]`,
		"like = 'URI'\nreject = ['%x2F']":    `its preserve comes from like = "URI"`,
		"like = 'Form'\nchars = '+'":         "write space_as_plus = false",
		"like = 'WHATWGPath'\nexcept = '%'":  `write percent = "escape"`,
		"include = ['rfc9110:tchar']":        `a bare "%" would be read as an escape: write except = "%"; or`,
		"like = 'Link'\ninclude = ['TChar']": `write except = "%"`,
	} {
		_, err := read(encodingWith(keys))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Fatalf("%s: got %v", keys, err)
		}
		mustRead(t, encodingWith(keys+"\n"+advisedKey.FindStringSubmatch(err.Error())[1]))
	}
	if _, err := read(encodingWith("like = 'Link'\nexcept = '['\npreserve = ['Reserved']")); err == nil || strings.Contains(err.Error(), "like") {
		t.Errorf("for a preserve that the entry states: got %v", err)
	}
}
