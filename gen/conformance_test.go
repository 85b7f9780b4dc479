package gen_test

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
)

// everyMix has an encoding for each way to combine the modes, on a random set.
func everyMix(t *testing.T) (entries []*spec.Entry) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	some := func(of codec.Set, percent int) codec.Set {
		return codec.SetOf(string(slices.DeleteFunc([]byte(of.String()), func(byte) bool { return rng.IntN(100) >= percent })))
	}
	ascii, high := byteset.ASCII, byteset.High
	digits, telling := codec.SetOf("0123456789ABCDEFabcdef"), codec.SetOf("\x00 %+/2Aa\xa9\xc3\xff")
	for mix := range 3 * 3 * 3 * 2 * 2 * 2 * 2 {
		choose := func(n int) (choice int) {
			choice, mix = mix%n, mix/n
			return choice
		}
		plus := choose(3)
		o := codec.Options{
			SpaceAsPlus: plus == 1, PlusAsSpace: plus == 2, Percent: codec.PercentMode(choose(3)), UTF8: codec.UTF8Mode(choose(3)),
			LowerHex: choose(2) == 1, Lenient: choose(2) == 1,
		}
		bare := some(ascii, 60).Union(some(high, []int{0, 0, 0, 50, 100}[rng.IntN(5)])).Minus(codec.SetOf("%"))
		if o.Percent == codec.PercentKeepValid || rng.IntN(3) > 0 {
			bare = bare.Union(digits)
		}
		if o.Percent == codec.PercentKeep {
			bare = bare.Union(codec.SetOf("%"))
		}
		bare = bare.Minus(codec.SetOf([]string{"", "+ ", "+"}[plus]))
		for wanted := choose(2); o.Preserve.Len() < wanted; {
			o.Preserve = some(telling.Intersect(bare).Union(codec.SetOf("%")), 40).Union(some(bare, 1))
		}
		for wanted := choose(2); o.Reject.Len() < wanted; {
			o.Reject = some(telling, 25).Union(some(ascii, 1)).Minus(o.Preserve)
		}
		if _, err := codec.New(bare, o); err != nil {
			t.Fatal(err)
		}
		entries = append(entries, &spec.Entry{Name: fmt.Sprint("Mix", len(entries)), Kind: spec.Encoding, Members: bare, Options: o})
	}
	return entries
}

// someMixes is everyMix in a wide run, and otherwise a sample.
func someMixes(t *testing.T) (entries []*spec.Entry) {
	t.Helper()
	for i, e := range everyMix(t) {
		if testenv.Wide() || i%23 == 0 {
			entries = append(entries, e)
		}
	}
	return entries
}

// everyTable has each shape, polarity and size that a language can hold.
func everyTable(t *testing.T, language string) []*spec.Entry {
	t.Helper()
	layouts := []string{"'bool', of = ['TChar']", "'bits8', of = ['TChar']", "'bits32', of = ['TChar']", "'bits64', of = ['TChar']"}
	for _, bits := range []int{2, 8, 9, 16, 32, 64} {
		layouts = append(layouts, "'flags', of = ['TChar', "+strings.Repeat("'', ", bits-2)+"'PChar']")
	}
	text := ""
	for i, layout := range layouts {
		text += fmt.Sprintf("tables.wide%d = {shape = %s, invert = %t}\ntables.narrow%[1]d = {shape = %[2]s, invert = %[4]t, size = 128}\n", i, layout, i%2 == 0, i%2 != 0)
	}
	return slices.DeleteFunc(entriesOf(t, text), func(e *spec.Entry) bool {
		return e.Layout.WordBits() == 64 && slices.Contains([]string{"js", "cjs", "ts"}, language)
	})
}

// entriesInAFile is as many as a test may put in one file. Only a Java class has a limit that the tests reach.
func entriesInAFile(language string) int {
	if language == "java" {
		return 300
	}
	return 1000
}

// A call is a generated function or table, as a driver's template sees it.
type call struct {
	lang.Name
	Kind  string // contains, span, words, encode, decode, encode_text or decode_text
	Entry *spec.Entry
	cases []vectors.Case
}

// Repairs reports whether the call may make its input longer, by giving U+FFFD for a byte.
func (c call) Repairs() bool { return c.Entry.Options.UTF8 == codec.UTF8Replace }

// ownOutput returns inputs that look like e's output: each is an encoded text, followed by the plain one.
func ownOutput(t *testing.T, e *spec.Entry, inputs []string) (outputs []string) {
	enc, err := codec.New(e.Members, e.Options)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range inputs {
		outputs = append(outputs, enc.Encode(input)+input)
	}
	return append(outputs, enc.Encode(byteset.ASCII.String()))
}

func callsOf(t *testing.T, e *spec.Entry, rng *rand.Rand) []call {
	answer := func(input string, numbers ...uint64) vectors.Case {
		output := hex.EncodeToString([]byte(strings.Trim(fmt.Sprint(numbers), "[]")))
		return vectors.Case{Input: hex.EncodeToString([]byte(input)), Output: &output}
	}
	name := lang.Name(e.Name)
	switch e.Kind {
	case spec.Table:
		return []call{{name, "words", e, []vectors.Case{answer("", e.Layout.Words()...)}}}
	case spec.Set:
		var contains, span []vectors.Case
		for b := range 256 {
			char := string([]byte{byte(b)})
			text := e.Members.String() + char + e.Members.String()
			contains, span = append(contains, answer(char, uint64(e.Members.Span(char)))), append(span, answer(text, uint64(e.Members.Span(text))))
		}
		return []call{{name, "contains", e, contains}, {name, "span", e, span}}
	}
	inputs := vectors.Inputs()
	hard := inputs[2*256:]
	// One byte to escape at each place in short text, for code that tests several bytes at a time.
	if bare := e.Members.Intersect(byteset.Alphanumeric).String(); bare != "" {
		for _, size := range []int{2, 3, 4, 5, 6, 7, 8, 9, 17} {
			for at := range size {
				inputs = append(inputs, strings.Repeat(bare[:1], at)+"\x01"+strings.Repeat(bare[:1], size-at-1))
			}
		}
		// Escapes and characters across the ends of the parts in which stand-alone Go encodes and decodes.
		for _, at := range []int{83, 84, 85, 252, 253, 254, 255, 256} {
			for _, across := range []string{"%2F%25%41", "%E4%B8%AD", "%E4%B8%2F", "😀%"} {
				inputs = append(inputs, strings.Repeat(bare[:1], at)+across+strings.Repeat(bare[:1], at%2*90))
			}
		}
	}
	for range 40 {
		long := ""
		for n := rng.IntN(60); n > 0; n-- {
			long += []string{hard[rng.IntN(len(hard))], "a", "%41", "%e4%B8%AD", "é", e.Members.String()[:min(9, e.Members.Len())]}[max(0, rng.IntN(60)-54)]
			long += []string{"", "%20", "z"}[rng.IntN(3)]
		}
		inputs = append(inputs, long, strings.Repeat([]string{"%41", "a%c3%A9", "é😀", "a b"}[rng.IntN(4)], rng.IntN(70))+hard[rng.IntN(len(hard))])
	}
	s, err := vectors.For(e, append(inputs, ownOutput(t, e, hard)...))
	if err != nil {
		t.Fatal(err)
	}
	calls := []call{{name, "encode", e, s.Encode}, {name, "decode", e, s.Decode}, {name, "encode_text", e, s.EncodeText}, {name, "decode_text", e, s.DecodeText}}
	return slices.DeleteFunc(calls, func(c call) bool { return c.cases == nil })
}

// A driver is testdata/drivers/LANGUAGE.txtar. It starts with settings and
// commands, and its files are templates that see the calls. For each line
// "CALL xHEX" of input, a "run" command prints "xHEX" or "OFFSET MESSAGE".
type driver struct {
	*txtar.Archive
	language string
	settings map[string]string
	commands [][]string
}

func driverOf(t *testing.T, language string) driver {
	t.Helper()
	d := driver{language: language, Archive: txtar.Parse(testenv.Read(t, filepath.Join("testdata", "drivers", language+".txtar"))), settings: map[string]string{}}
	for _, line := range strings.Split(strings.TrimSpace(string(d.Comment)), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "check", "build", "run":
			d.commands = append(d.commands, strings.Fields(line))
		default:
			d.settings[key] = value
		}
	}
	if other := d.settings["files"]; other != "" {
		d.Files = driverOf(t, other).Files
	}
	return d
}

func (d driver) request(entries []*spec.Entry, api spec.API) gen.Request {
	return gen.Request{Lang: d.language, Path: d.settings["output"], Package: d.settings["package"], Entries: entries, API: api, Header: hostile}
}

// TestConformance holds every language to package codec, under its strict tools.
func TestConformance(t *testing.T) {
	for _, language := range sourceLanguages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			entries := slices.Concat(awkward(t), everyTable(t, language), someMixes(t))
			d := driverOf(t, language)
			for inOneFile := range slices.Chunk(entries, entriesInAFile(language)) {
				d.run(t, d.request(inOneFile, "all"), testenv.Dir)
			}
		})
	}
	t.Run("go on the runtime", func(t *testing.T) {
		t.Parallel()
		d, entries := driverOf(t, "go"), append(awkward(t), someMixes(t)...)
		r := d.request(entries, "all")
		r.Runtime = true
		d.run(t, r, func(_ testing.TB, files map[string]string) string { return withCodec(t, files) })
	})
}

// A file's code depends on its forms, on its directions, and on whether each mode is on in
// all its encodings, in some or in none. Between them, these files have each mode all three ways.
func filesOfEachMode(t *testing.T) map[string][]*spec.Entry {
	// These are near enough to encodeURIComponent for JavaScript to encode with nothing else.
	nearNative := entriesOf(t, `
		encodings.a = {like = 'Form', chars = '%', percent = 'keep', lenient = true, utf8 = 'reject'}
		encodings.b.like = 'S3Key'
		encodings.c.like = 'URIComponent'`)
	others := entriesOf(t, `
		encodings.a = {like = 'QueryValue', percent = 'keep-valid', preserve = ['%x2F'], reject = ['%x00', '%x26']}
		encodings.b = {like = 'Form', lower_hex = true, utf8 = 'replace'}`)
	mixes := slices.DeleteFunc(everyMix(t), func(e *spec.Entry) bool { return e.CutsCharacters() || !strings.HasSuffix(e.Name, "7") })
	return map[string][]*spec.Entry{
		"keep": nearNative[:1], "keep-valid": others[:1], "replace": others[1:], "near native": nearNative, "mixes": mixes,
	}
}

func TestEachModeConformsInEachFormAndAPI(t *testing.T) {
	for _, language := range sourceLanguages() {
		for name, entries := range filesOfEachMode(t) {
			// These differ from js and rust only in their types, exports and imports.
			if len(entries) == 1 && slices.Contains([]string{"ts", "cjs", "rust-no-std"}, language) {
				continue
			}
			for _, forms := range spec.FormsChoices() {
				for _, api := range spec.APIChoices() {
					if forms == "text" && lang.Named(language).LacksText {
						continue
					}
					t.Run(strings.Join([]string{language, name, string(forms), string(api)}, " "), func(t *testing.T) {
						if isQuick := language == "js" && len(entries) == 1 || language == "go" && (name == "mixes" || name == "replace") && api == "all"; !isQuick {
							testenv.OnlyIfWide(t)
						}
						t.Parallel()
						d := driverOf(t, language)
						r := d.request(entries, api)
						r.Forms = forms
						dir := d.answer(t, r, testenv.Dir)
						if name == "mixes" && api == "all" && forms != "all" || name == "near native" && api == "encode" && forms == "text" {
							d.check(t, dir)
						}
					})
				}
			}
		}
	}
}

func TestCHasNoStringForms(t *testing.T) {
	if _, err := try(gen.Request{Entries: entriesOf(t, keyEntry), Lang: "c", Forms: "text"}); err == nil {
		t.Error("--forms text is accepted")
	}
}

// offers reports whether the file that r asks for has a kind of call.
func (d driver) offers(r gen.Request, kind string) bool {
	direction, isText := strings.CutSuffix(kind, "_text")
	switch {
	case r.API != "all" && string(r.API) != direction:
		return false
	case d.settings["text"] == "none": // its strings are bytes
		return !isText
	}
	return isText && r.Forms != "bytes" || !isText && r.Forms != "text"
}

// run holds the file that r asks for to package codec, and then to the language's strict tools.
func (d driver) run(t *testing.T, r gen.Request, folder func(testing.TB, map[string]string) string) {
	d.check(t, d.answer(t, r, folder))
}

// answer holds the file that r asks for to package codec, and returns the folder in which it ran.
func (d driver) answer(t *testing.T, r gen.Request, folder func(testing.TB, map[string]string) string) string {
	files := map[string]string{r.Path: generate(t, r)}
	var calls []call
	var input strings.Builder
	rng := rand.New(rand.NewPCG(3, 4))
	for _, e := range r.Entries {
		for _, c := range callsOf(t, e, rng) {
			if !d.offers(r, c.Kind) {
				continue
			}
			c.cases = slices.DeleteFunc(c.cases, func(v vectors.Case) bool {
				bytes, _ := hex.DecodeString(v.Input)
				return strings.HasSuffix(c.Kind, "_text") && d.settings["text"] == "well-formed" && !utf8.Valid(bytes)
			})
			for _, v := range c.cases {
				fmt.Fprintf(&input, "%d x%s\n", len(calls), v.Input)
			}
			calls = append(calls, c)
		}
	}
	d.addFiles(t, files, calls)
	dir := folder(t, files)
	for _, command := range d.commands {
		if command[0] == "check" {
			continue
		}
		cmd := testenv.Command(t, dir, command[1], command[2:]...)
		cmd.Stdin = strings.NewReader(input.String())
		if output := testenv.Output(t, cmd); command[0] == "run" {
			d.compare(t, calls, strings.Split(strings.ReplaceAll(output, "\r", ""), "\n"))
		}
	}
	return dir
}

func (d driver) addFiles(t *testing.T, files map[string]string, calls []call) {
	for _, f := range d.Files {
		var text strings.Builder
		if err := template.Must(template.New(f.Name).Parse(string(f.Data))).Execute(&text, calls); err != nil {
			t.Fatal(err)
		}
		files[f.Name] = text.String()
	}
}

// check runs the tools that need only the generated file. A missing one skips no other. Some of them fix what
// they find, and must leave the file as it is, because --check would then fail.
func (d driver) check(t *testing.T, dir string) {
	path := filepath.Join(dir, d.settings["output"])
	for _, command := range d.commands {
		if command[0] == "check" {
			t.Run(command[1], func(t *testing.T) {
				before := string(testenv.Read(t, path))
				testenv.Run(t, dir, command[1], command[2:]...)
				if after := string(testenv.Read(t, path)); after != before {
					t.Errorf("%q changes the lines %q", command[1:], lost(before, after))
				}
			})
		}
	}
}

func (d driver) compare(t *testing.T, calls []call, lines []string) {
	failures := 0
	for _, c := range calls {
		for _, v := range c.cases {
			var want string
			switch {
			case v.Fault == nil:
				want = "x" + *v.Output
			case d.settings["messages"] == "none":
				want = fmt.Sprint(*v.Fault)
			default:
				want = fmt.Sprintf("%d %s at offset %[1]d", *v.Fault, v.Cause)
			}
			if len(lines) == 0 || failures == 5 {
				t.Fatal("the output ends early, or there is more that is wrong")
			}
			if lines[0] != want {
				input, _ := hex.DecodeString(v.Input)
				t.Errorf("%s %v: %s of %q gives %s, want %s", c.Name, c.Entry.Modes(), c.Kind, input, lines[0], want)
				failures++
			}
			lines = lines[1:]
		}
	}
}

// A small file must have each helper that it needs, and no other.
func TestSmallFilesAreClean(t *testing.T) {
	testenv.OnlyIfWide(t)
	entries := entriesOf(t, `
		encodings.a = {like = 'Baggage', lenient = true}
		encodings.b = {include = ['ALPHA', '%xC3'], lenient = true}
		tables.c = {shape = 'bits8', of = ['TChar']}
		encodings.d.like = 'RFC3986'
		encodings.e = {like = 'RFC3986', reject = ['%x00']}`)
	for _, language := range sourceLanguages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			d := driverOf(t, language)
			for _, small := range []string{"a encode", "a decode", "b decode", "b encode", "c all", "d decode", "d decode text", "d decode bytes", "e all text"} {
				name, flags := small[0]-'a', strings.Fields(small+" all")
				r := d.request(one(entries[name]), spec.API(flags[1]))
				if r.Forms = spec.Forms(flags[2]); r.Forms == "text" && lang.Named(language).LacksText {
					continue
				}
				files := map[string]string{r.Path: generate(t, r)}
				d.addFiles(t, files, nil)
				d.check(t, testenv.Dir(t, files))
			}
		})
	}
}
