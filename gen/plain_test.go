package gen_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
)

var (
	comments = regexp.MustCompile(`(?s)""".*?"""|/\*.*?\*/|(?-s:(?://|# ).*)`)
	switches = regexp.MustCompile(`(?i)\b_?(?:PERCENT_MODE_)?(?:space_?as_?plus|lower_?hex|keeps_?escapes|plus_?as_?space|lenient|(?:rejects|repairs)_?utf8)\b`)

	// fields match the declaration of a field, and reads a use of one that is no assignment to it.
	fields = map[string]*regexp.Regexp{
		"go":     regexp.MustCompile(`(?m)^\t(\w+) +(?:bool|\[\d+\]\S+)\s*$`),
		"java":   regexp.MustCompile(`private final \S+ (\w+)`),
		"python": regexp.MustCompile(`self\.(_\w+) = `),
		"rust":   regexp.MustCompile(`(?m)^ {8}(\w+): (?:bool|\[u64; 4\]|\[\[u8; 4\]; 256\]),`),
		"ts":     regexp.MustCompile(`(?m)^    (\w+)\??: (?:boolean|RegExp|readonly)`),
	}
	reads = map[string]string{
		"go": `\be\.%s\b`, "java": `[^.\w]%s(?:\[[^=\n]*;|\[[^=\n]*\]\) |\.| \?|\)[^ ]|, [a-z]|\) \{\n +[^t ]|\) \{\n +thr)`,
		"python": `self\.%s(?:[^ \w]| [^=])`, "rust": `self\.%s\b`, "ts": `codec\.%s\b`,
	}
)

func codeOf(text string) string { return comments.ReplaceAllString(text, "") }

func checkFieldsAreRead(t *testing.T, r gen.Request, text string) {
	if fields[r.Lang] == nil {
		return
	}
	for _, field := range fields[r.Lang].FindAllStringSubmatch(codeOf(text), -1) {
		if !regexp.MustCompile(fmt.Sprintf(reads[r.Lang], field[1])).MatchString(codeOf(text)) {
			t.Fatalf("%s, %s, %s: nothing reads %s in\n%s", r.Lang, r.API, r.Forms, field[1], text)
		}
	}
}

func TestAFileHasNoFlagForAModeThatAllItsEntriesShare(t *testing.T) {
	eachSmallFile(t, func(r gen.Request, text string) {
		if flag := switches.FindString(codeOf(text)); flag != "" {
			t.Fatalf("%s, %s, %s has %s", r.Lang, r.API, r.Forms, flag)
		}
		checkFieldsAreRead(t, r, text)
	})
}

func TestEachFieldIsRead(t *testing.T) {
	mixes := slices.DeleteFunc(everyMix(t), (*spec.Entry).CutsCharacters)
	for language := range fields {
		for i := 0; i+1 < len(mixes); i += 41 {
			for _, api := range spec.APIChoices() {
				for _, forms := range spec.FormsChoices() {
					r := gen.Request{Entries: []*spec.Entry{mixes[i], mixes[len(mixes)-1-i/2]}, Lang: language, API: api, Forms: forms}
					checkFieldsAreRead(t, r, generate(t, r))
				}
			}
		}
	}
}

// Such a file has other code than one in which each mode has a flag.
func TestAFileOfOneEncodingConforms(t *testing.T) {
	mixes := everyMix(t)
	for _, language := range strings.Fields("go c rust js python java") {
		// The step shares no factor with the number of choices for any mode, so each choice comes up.
		for i := 0; i < len(mixes); i += 53 {
			t.Run(fmt.Sprint(language, " ", mixes[i].Name), func(t *testing.T) {
				testenv.OnlyIfWide(t)
				t.Parallel()
				d := driverOf(t, language)
				d.run(t, d.request(one(mixes[i]), "all"), testenv.Dir)
			})
		}
	}
}

func TestACommentNamesJustTheFaultsOfItsFunction(t *testing.T) {
	eachSmallFile(t, func(r gen.Request, text string) {
		if r.API != "decode" || r.Forms == "all" || r.Lang == "go" {
			return
		}
		o := r.Entries[0].Options
		for fault, want := range map[string]bool{
			"a malformed escape": !o.Lenient, "a rejected byte": o.Reject.Len() > 0,
			"invalid UTF-8": o.UTF8 == codec.UTF8Reject || o.UTF8 == codec.UTF8Any && r.Forms == "text",
		} {
			if regexp.MustCompile(`(?i)\bon (?:[a-z ]+ or )*`+fault).MatchString(text) != want {
				t.Fatalf("%s, %s, %v: want %q to be %t in\n%s", r.Lang, r.Forms, r.Entries[0].Modes(), fault, want, text)
			}
		}
	})
}

func TestACodecThatCannotFailHasNoFault(t *testing.T) {
	entries := entriesOf(t, "encodings.a = {like = 'GRPCMessage'}")
	for _, language := range sourceLanguages() {
		text := generate(t, gen.Request{Entries: entries, Lang: language})
		if fault := regexp.MustCompile(`Percent(?:Error|Exception)|URIError|malformed percent|invalid UTF-8|percent_fail|Err\(`).FindString(text); fault != "" {
			t.Errorf("%s has %s", language, fault)
		}
	}
}

func TestJavaHasItsBraces(t *testing.T) {
	entries := slices.Concat(entriesOf(t, "sets.s.chars = 'x'"), someMixes(t))
	control := regexp.MustCompile(`(?m)^ *(?:\} else |if |for |while ).*[^{\s] *$`)
	if line := control.FindString(codeOf(generate(t, gen.Request{Entries: entries, Lang: "java"}))); line != "" {
		t.Error(line)
	}
}

func TestPrivate(t *testing.T) {
	entries := entriesOf(t, keyEntry+"sets.s.chars = 'x'\ntables.flags = {shape = 'flags', of = ['s', 'Key']}")
	for _, language := range lang.Names() {
		text, err := try(gen.Request{Entries: entries, Lang: language, Private: true})
		if language != "java" && !strings.HasPrefix(language, "rust") {
			if !strings.Contains(fmt.Sprint(err), "--private is for Java and Rust; in "+language+", ") {
				t.Errorf("%s: got %v", language, err)
			}
			continue
		}
		if public := regexp.MustCompile(`\b(?:public|pub) .*`).FindString(codeOf(string(text.Text))); public != "" || err != nil {
			t.Errorf("%s has %q, %v", language, public, err)
		}
		t.Run(language, func(t *testing.T) {
			d := driverOf(t, language)
			r := d.request(entries, "all")
			r.Private = true
			files := map[string]string{r.Path: generate(t, r)}
			d.addFiles(t, files, nil)
			d.check(t, testenv.Dir(t, files))
		})
	}
}

func TestJavasByteFormsAllocateOnlyTheirResult(t *testing.T) {
	dir := project(t, "Codec.java", "encodings.a = {like = 'GRPCMessage', utf8 = 'any'}", map[string]string{"Main.java": `class Main {
		public static void main(String[] args) {
			com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
			for (String unit : new String[] {"a", "\u00e9%41"}) {
				byte[] src = String.join("", java.util.Collections.nCopies(100000, unit)).getBytes(java.nio.charset.StandardCharsets.UTF_8);
				Codec.aEncodeBytes(new byte[0]);
				long before = threads.getThreadAllocatedBytes(Thread.currentThread().getId());
				long results = Codec.aEncodeBytes(src).length + Codec.aDecodeBytes(src).length;
				long more = threads.getThreadAllocatedBytes(Thread.currentThread().getId()) - before - results;
				if (more > 10000) throw new AssertionError(more);
			}
		}
	}`})
	testenv.Run(t, dir, "javac", "-nowarn", "Codec.java", "Main.java")
	testenv.Run(t, dir, "java", "Main")
}
