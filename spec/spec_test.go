package spec_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/internal/textfile"
	"github.com/percent/percent/spec"
)

func read(text string) (*spec.Spec, error) { return spec.Read("f.toml", strings.NewReader(text)) }

func mustRead(t *testing.T, text string) *spec.Spec {
	t.Helper()
	s, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// everyKey is format 1, whole. It must keep opening as it stands.
const everyKey = `# A comment.
[encodings.all]
doc = """
Two
lines."""
source = "§1"
include = ["later", "HEXDIG", "%x80-81"]
chars = "-+:"
exclude = ["%X81"]
except = "+"
rule = "rfc3986:pchar"
context = "path"
space_as_plus = true
plus_as_space = true
lower_hex = true
percent = "keep-valid"
lenient = true
preserve = ["later", "%x25"]

[sets.later]
chars = "/"
`

func TestEveryKey(t *testing.T) {
	s := mustRead(t, everyKey)
	want := &spec.Entry{
		Name: "all", Kind: spec.Encoding, Pos: textfile.Pos{File: "f.toml", Line: 2, Column: 12},
		Doc: "Two\nlines.", Source: "§1",
		Members: codec.SetOf("/0123456789abcdefABCDEF\x80-:"),
		Options: codec.Options{
			SpaceAsPlus: true, PlusAsSpace: true, LowerHex: true, Lenient: true,
			Percent: codec.PercentKeepValid, Preserve: codec.SetOf("/%"),
		},
		Rule:    spec.Value{Text: "rfc3986:pchar", Pos: textfile.Pos{File: "f.toml", Line: 11, Column: 8}},
		Context: spec.Value{Text: "path", Pos: textfile.Pos{File: "f.toml", Line: 12, Column: 11}},
	}
	if len(s.Entries) != 2 || !reflect.DeepEqual(s.Entries[0], want) {
		t.Errorf("got %+v\nwant %+v", s.Entries[0], want)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	want := mustRead(t, everyKey).Entries
	crlf := strings.ReplaceAll(everyKey, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(everyKey)
	for _, text := range []string{crlf, "\ufeff" + everyKey, little, big, strings.TrimSpace(everyKey)} {
		if got := mustRead(t, text).Entries; !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q read as %+v", text, got[0])
		}
	}
}

func TestMembers(t *testing.T) {
	for text, want := range map[string]string{
		`sets.A.chars = "x"`:                 "x",
		"[sets]\nA = { chars = 'x' }":        "x",
		`sets = { A = { chars = "\u0078" }}`: "x",
		// An entry's own name means the standard one, which shadowing leaves alone.
		"[sets.GenDelims]\ninclude = ['GenDelims']\nexcept = '#/:?'":                             "@[]",
		"[sets.A]\ninclude = ['Reserved']\nexclude = ['SubDelims']\n[sets.GenDelims]\nchars='x'": "#/:?@[]",
		"[sets.A]\ninclude = ['DIGIT']\n[sets.DIGIT]\nchars = '1'":                               "1",
		"[sets.A]\nchars = 'xy'\nexclude = ['%x78']":                                             "y",
		"[encodings.A]": "",
		"[encodings.A]\nchars = '/'\npreserve = ['B']\n[sets.B]\ninclude = ['A']": "/",
	} {
		if got := mustRead(t, text).Entries[0].Members.String(); got != want {
			t.Errorf("%s\ngave %q, want %q", text, got, want)
		}
	}
	if e := mustRead(t, "[encodings.A]\ninclude = ['Form']").Entries[0]; e.Options != (codec.Options{}) {
		t.Errorf("an include gave the modes %+v", e.Options)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "1:1: the spec is empty",
		"[sets]":                               "1:1: the spec is empty",
		"[sets.A]":                             `1:7: the set "A" has no members`,
		"[sets.A]\nchars = ":                   "2:8: not TOML",
		"[sets.A]\nchars = “a”":                "2:9: not TOML: unexpected '“' (U+201C)",
		"[\x00s\x00":                           "1:2: a NUL byte",
		"[Sets.A]\nchars = 'a'":                `1:2: unknown section "Sets"`,
		"[[sets]]\nchars = 'a'":                "1:3: an array of tables",
		"chars = 'a'":                          `1:1: the key "chars" is outside any entry`,
		"[sets.A.B]":                           `1:9: "B" cannot be a table`,
		"[sets.A]\nchars = 'a'\nChars = 'b'":   `3:1: unknown key "Chars"; did you mean "chars"?`,
		"[sets.A]\nchars = 'a'\nchars = 'b'":   `3:1: "chars" is already defined at line 2`,
		"[sets.A]\nchars = 'a'\n[sets.A]":      `3:7: "A" is already defined at line 1`,
		"[sets.A]\nchars = 'a'\n[encodings.A]": `3:12: "A" is already the name of the set at line 1`,
		"sets.A.chars = 'a'\n[sets.A]":         `2:7: "A" is already defined at line 1`,
		"[sets.A]\nchars = 'a'\n[sets]\nA.doc = 'b'":                          `4:1: "A" is already defined at line 1`,
		"sets.A = {chars = 'a'}\nsets.A.doc = 'b'":                            `2:6: "A" is already defined at line 1`,
		"sets = {A.chars = 'a'}\n[sets.B]\nchars = 'b'":                       `2:2: "sets" is already defined at line 1`,
		"[encodings.A]\nlike = 'TChar'":                                       `2:8: like takes an encoding`,
		"encodings.A.like = 'B'\nencodings.B.like = 'A'":                      "2:20: a cycle: A -> B -> A",
		"[encodings.A]\nutf8 = 'strict'":                                      `2:8: unknown utf8 mode "strict"`,
		"[encodings.A]\nlike = 'URI'\nreject = ['%x2F']":                      `1:12: A: "/" cannot be both preserved and rejected`,
		"[tables.t]\nof = ['TChar']":                                          `1:9: the table "t" needs a shape`,
		"[tables.t]\nshape = 'bool'\nof = ['TChar', 'PChar']":                 `1:9: the shape "bool" takes one name`,
		"[tables.t]\nshape = 'bool'\nof = ['OCTET']\nsize = 128":              `3:7: size = 128 would drop`,
		"sets.A.include=['%x80']\ntables.t={shape='bool',of=['A'],size=128}":  `2:28: size = 128 would drop`,
		"tables.t = {shape = 'class', of = ['A']}\nsets.A.include = ['%x80']": `1:8: t: a class must have all`,
		"tables.t = {shape = 'bool', of = ['BIT'], constants = []}":           `1:8: constants are for`,
		"tables.t = {shape = 'flags', of = ['BIT'], constants = ['a', 'b']}":  `1:8: constants takes a name for each`,
		"tables.t = {shape = 'flags', of = ['BIT'], constants = ['a b']}":     `1:57: the name "a b" is not an identifier`,
		"tables.t = {shape = 'bool', of = ['BIT'], type = 'unsigned char'}":   `1:50: the type "unsigned char" is not one`,
		"[tables.t]\nsize = 100":                                              `2:1: size takes 128 or 256`,
		"tables.t = {shape = 'bool', of = ['BIT']}\nsets.A.include = ['t']":   `2:19: "t" is a table`,
		"[contexts.c]\ndelimiters = ','":                                      `1:11: the context "c" needs a rule`,
		"[[outputs]]\nlang = 'c'":                                             "1:3: the output needs a file",
		"[outputs]\nfile = 'a.h'":                                             "1:2: outputs is a list",
		"[[outputs]]\nfile = 'a/../../a.h'":                                   `2:8: the path "a/../../a.h" must start`,
		"[[outputs]]\nfile = '/a.h'":                                          `2:8: the path "/a.h" must start`,
		"[sets.A]\ndoc = " + strings.Repeat("[", 4<<20-100):                   "2:",
		"[sets.A]\nlenient = true":                                            `2:1: "lenient" is a key of encodings`,
		"[sets.A]\ninclude = 'DIGIT'":                                         "2:1: include takes a list of strings",
		"[sets.A]\ninclude = [1]":                                             "2:1: include takes a list of strings",
		"[encodings.A]\nlenient = 'true'":                                     "2:1: lenient takes true or false",
		"[encodings.A]\npercent = 'Keep'":                                     `2:11: unknown percent mode "Keep"`,
		"[encodings.A]\nrule = 'pchar'":                                       `2:8: the rule "pchar" is not of the form`,
		"[encodings.A]\nchars = '%'":                                          `1:12: A: a bare "%"`,
		"[sets.A]\ninclude = ['unreserved']":                                  `2:12: unknown name "unreserved"; did you mean "Unreserved"?`,
		"[sets.A]\ninclude = ['%x7E-21']":                                     `2:12: the range "%x7E-21" is reversed: write "%x21-7E"`,
		"[sets.A]\ninclude = ['%x100']":                                       `2:12: "%x100" is not a byte`,
		"[sets.A]\ninclude = ['A']":                                           `2:12: a cycle: "A" refers to itself`,
		"[sets.A]\nchars = 'a-z'":                                             `2:9: chars: "a-z" is not a range here: add "%x61-7A" to include`,
		"[sets.A]\nchars = '!,*,'":                                            `2:9: chars: ',' is repeated`,
		"[sets.A]\nexcept = '! *'":                                            `2:10: except: ' ' is a blank or a control: remove it, or add "%x20" to exclude`,
		"sets.'é'.chars = '’'":                                                "1:18: chars: '’' (U+2019) is not ASCII",
		"[sets.a-b]\nchars = 'a'":                                             `1:7: the name "a-b" is not an identifier`,
		"[sets.func]\nchars = 'a'":                                            `1:7: the name "func" is a Go keyword`,
		"[sets.len]\nchars = 'a'":                                             `1:7: the name "len" is taken`,
		"[sets.init]\nchars = 'a'":                                            `1:7: the name "init" is taken`,
		"[sets." + strings.Repeat("a", 201) + "]":                             "1:7: the name is longer than the limit",
		"[sets._]\nchars = 'a'":                                               `1:7: the name "_" is taken`,
		"sets.A.include=['B']\nsets.B.include=['A']":                          "2:17: a cycle: A -> B -> A",
		strings.Repeat("#", 4<<20+1):                                          "1:1: the spec is larger than the limit of 4 MiB",
		chain(4097):                                                           "4097:6: more than the limit of 4096 entries",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "f.toml:"+want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.80s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAllFaultsInOneRun(t *testing.T) {
	_, err := read("[sets.A]\ninclude = ['Nope']\n[sets.B]\ncolour = 1\n[encodings.C]\nchars = '%+'\nplus_as_space = true")
	if got := regexp.MustCompile(`(?m)^f.toml:(\d+):.*$`).ReplaceAllString(fmt.Sprint(err), "$1"); got != "2\n4\n5\n5" {
		t.Errorf("got %v", err)
	}
}

// chain has each entry include the next twice, which would take exponential
// time unless each is resolved once.
func chain(n int) string {
	var b strings.Builder
	for i := range n - 1 {
		fmt.Fprintf(&b, "sets.S%d.include = ['S%d', 'S%[2]d']\n", i, i+1)
	}
	return b.String() + fmt.Sprintf("sets.S%d.chars = 'x'\n", n-1)
}

func TestOutputsAreNoEntries(t *testing.T) {
	s := mustRead(t, chain(4096)+"[[outputs]]\nfile = 'a.py'\n")
	if len(s.Entries) != 4096 || len(s.Outputs) != 1 {
		t.Errorf("%d entries and %d outputs", len(s.Entries), len(s.Outputs))
	}
}

func TestLongChain(t *testing.T) {
	if got := mustRead(t, chain(4096)).Entries[0].Members.String(); got != "x" {
		t.Errorf("got %q", got)
	}
}

func TestFind(t *testing.T) {
	std, _ := spec.Standard()
	own := mustRead(t, "sets.path.chars = 'a'\nsets.my_set.chars = 'a'\nsets.MySet.chars = 'a'")
	for name, want := range map[string]string{
		"Path": "Path", "PATH": "path", "uri-component": "URIComponent", "my_set": "my_set",
		"myset": "ambiguous", "Fragmnet": `did you mean "Fragment"?`,
	} {
		if e, err := spec.Find(name, own, std); err == nil && e.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", name, e, err, want)
		}
	}
}

// Whatever reads must be written back by Format to the same effect.
func FuzzRead(f *testing.F) {
	f.Add(everyKey)
	f.Add(chain(3))
	f.Add(newerKeys)
	f.Add("[encodings]\nA = {include = ['OCTET'], percent = 'keep'}\nB.chars = '\"\\'")
	f.Add("\xff\xfe[\x00")
	position := regexp.MustCompile(`^f\.toml:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := read(text)
		if err != nil {
			if !position.MatchString(err.Error()) {
				t.Fatalf("no position in %q", err)
			}
			return
		}
		plain := strings.TrimPrefix(text, "\ufeff")
		if err := toml.Unmarshal([]byte(plain), new(map[string]any)); err != nil && utf8.ValidString(text) && !strings.Contains(text, "\r\r") {
			t.Fatalf("took what is not TOML: %v", err)
		}
		for _, e := range s.Entries {
			if e.Kind == spec.Table {
				continue // its sets may have names, such as ALPHA, that Format needs
			}
			if back := mustRead(t, spec.Format(e)).Entries[0]; back.Members != e.Members || back.Options != e.Options {
				t.Fatalf("%+v came back as %+v", e, back)
			}
		}
	})
}

const newerKeys = `
[encodings.plain]
like = "safe"
lenient = false
reject = ["%x0A"]
chars = "!"

[encodings.safe]
like = "Form"
lenient = true
reject = ["CTL"]
utf8 = "reject"
within = "rfc3986:query"

[encodings.mistaken]
include = ["Form"]

[tables.class]
shape = "flags"
of = ["BIT", "", "DIGIT"]
size = 128

[contexts.sip-user]
rule = "rfc3986:userinfo"
delimiters = ";"
plus_is_space = true

[[outputs]]
file = "a.go"
only = ["form=Form"]

[[outputs]]
file = "b.h"
`

func TestNewerKeys(t *testing.T) {
	s := mustRead(t, newerKeys)
	plain, safe, mistaken, class := s.Entries[0], s.Entries[1], s.Entries[2], s.Entries[3]
	if want := (codec.Options{SpaceAsPlus: true, Reject: codec.SetOf("\n"), UTF8: codec.UTF8Reject}); plain.Options != want ||
		plain.Members != mistaken.Members.Union(codec.SetOf("!")) || !safe.Options.Lenient || safe.Within.Text != "rfc3986:query" {
		t.Errorf("like gave %+v and %+v", plain, safe)
	}
	if plain.Notes != nil || safe.Notes != nil || !strings.HasPrefix(fmt.Sprint(mistaken.Notes), "[f.toml:16:12: note:") || !strings.Contains(mistaken.Notes[0], `like = "Form"`) {
		t.Errorf("the notes are %q", mistaken.Notes)
	}
	if words := class.Layout.Words(); len(words) != 128 || words['1'] != 0b101 || words['2'] != 0b100 || words['a'] != 0 {
		t.Errorf("the table is %v", words)
	}
	if c := s.Contexts[0]; c.Name.Text != "sip-user" || c.Delimiters != codec.SetOf(";") || !c.PlusIsSpace {
		t.Errorf("the context is %+v", c)
	}
	inline := mustRead(t, `outputs = [{file = "a.go", only = ["form=Form"]}, {file = "b.h"}]`)
	for _, o := range [][]*spec.Output{s.Outputs, inline.Outputs} {
		if len(o) != 2 || o[0].Only[0] != "form=Form" || o[1].File != "b.h" {
			t.Errorf("the outputs are %+v", o)
		}
	}
}

func TestLikeBringsEachModeUnlessItIsStated(t *testing.T) {
	for _, c := range []struct {
		key, on, off string
		want         codec.Options
	}{
		{"space_as_plus", "true", "false", codec.Options{SpaceAsPlus: true}},
		{"plus_as_space", "true", "false", codec.Options{PlusAsSpace: true}},
		{"lower_hex", "true", "false", codec.Options{LowerHex: true}},
		{"percent", "'keep-valid'", "'escape'", codec.Options{Percent: codec.PercentKeepValid}},
		{"lenient", "true", "false", codec.Options{Lenient: true}},
		{"preserve", "['%x2F']", "[]", codec.Options{Preserve: codec.SetOf("/")}},
		{"reject", "['%x2F']", "[]", codec.Options{Reject: codec.SetOf("/")}},
		{"utf8", "'replace'", "'any'", codec.Options{UTF8: codec.UTF8Replace}},
	} {
		s := mustRead(t, fmt.Sprintf(`[encodings]
			model  = {like = "S3Key", %[1]s = %[2]s}
			silent = {like = "model"}
			stated = {like = "model", %[1]s = %[3]s}`, c.key, c.on, c.off))
		if silent, stated := s.Entries[1].Options, s.Entries[2].Options; silent != c.want || stated != (codec.Options{}) {
			t.Errorf("%s: like gave %+v, and %+v with the key stated", c.key, silent, stated)
		}
	}
}

// Each field of codec.Options must have a key, or this fails.
func TestEveryOptionSurvives(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[codec.Options]()) {
		var want codec.Options
		switch v := reflect.ValueOf(&want).Elem().FieldByIndex(field.Index); v.Kind() {
		case reflect.Bool:
			v.SetBool(true)
		case reflect.Uint8:
			v.SetUint(1)
		default:
			v.Set(reflect.ValueOf(codec.SetOf("a")))
		}
		written := spec.Format(&spec.Entry{Name: "model", Kind: spec.Encoding, Members: byteset.Alphanumeric, Options: want})
		heir := mustRead(t, written+"[encodings.heir]\nlike = 'model'").Entries[1]
		again := mustRead(t, spec.Format(heir)).Entries[0]
		enc, err := codec.New(again.Members, again.Options)
		if err != nil || enc.Options() != want || len(again.Modes()) != 1 {
			t.Errorf("%s came back as %v, %v", field.Name, again.Modes(), err)
		}
	}
}

// Each JSON file is what a release made of the spec beside it. None of them changes.
func TestReleasedSpecsKeepTheirMeaning(t *testing.T) {
	for _, name := range []string{"released", "released-ba7840e"} {
		var released struct {
			Entries []struct {
				Name, Kind, Doc, Source string
				Members                 []byte
				Modes                   struct {
					SpaceAsPlus      bool `json:"space_as_plus"`
					PlusAsSpace      bool `json:"plus_as_space"`
					LowerHex         bool `json:"lower_hex"`
					Lenient          bool
					Percent, UTF8    string
					Preserve, Reject []byte
				}
				Table struct{ Words []json.Number }
			}
		}
		testenv.JSON(t, testenv.Read(t, "testdata/"+name+".json"), &released)
		entries := mustRead(t, string(testenv.Read(t, "testdata/"+name+".toml"))).Entries
		if len(entries) != len(released.Entries) {
			t.Fatalf("read %d entries", len(entries))
		}
		for i, was := range released.Entries {
			e, m := entries[i], was.Modes
			want := codec.Options{
				SpaceAsPlus: m.SpaceAsPlus, PlusAsSpace: m.PlusAsSpace && !m.SpaceAsPlus, LowerHex: m.LowerHex, Lenient: m.Lenient,
				Percent:  map[string]codec.PercentMode{"keep-valid": codec.PercentKeepValid, "keep": codec.PercentKeep}[m.Percent],
				UTF8:     map[string]codec.UTF8Mode{"reject": codec.UTF8Reject, "replace": codec.UTF8Replace}[m.UTF8],
				Preserve: byteset.Of(m.Preserve...), Reject: byteset.Of(m.Reject...),
			}
			if e.Name != was.Name || string(e.Kind) != was.Kind || e.Doc != was.Doc || e.Source != was.Source ||
				e.Members.String() != string(was.Members) || e.Options != want || fmt.Sprint(e.Layout.Words()) != fmt.Sprint(was.Table.Words) {
				t.Errorf("%+v is now %+v", was, e)
			}
		}
	}
}

// If one did, the audit would hold the grammar only to itself.
func TestNoStandardEntryTakesItsMembersFromARule(t *testing.T) {
	lists := regexp.MustCompile(`(?m)^(?:include|exclude|like|preserve|reject) *=.*`).FindAllString(string(testenv.Read(t, "standard.toml")), -1)
	if i := slices.IndexFunc(lists, func(list string) bool { return strings.Contains(list, ":") }); i >= 0 || len(lists) == 0 {
		t.Errorf("of %d lists, number %d names a rule", len(lists), i)
	}
}

func TestTheLimitsOfGrammars(t *testing.T) {
	dir := testenv.Dir(t, map[string]string{"a.abnf": `a = "x"`, "large.abnf": strings.Repeat(" ", 1<<20+1)})
	many := "[grammars]\n"
	for i := range 33 {
		many += fmt.Sprintf("g%d = 'a.abnf'\n", i)
	}
	for text, want := range map[string]string{
		many: `f.toml:34:1: more than the limit of 32 grammars$`, "grammars.g = 'large.abnf'": `f.toml:1:14: .*larger than the limit of 1 MiB$`,
	} {
		if _, err := spec.Read(filepath.Join(dir, "f.toml"), strings.NewReader(text)); !regexp.MustCompile(want).MatchString(fmt.Sprint(err)) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
