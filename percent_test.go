package percent_test

import (
	"math/rand/v2"
	"net/url"
	"runtime"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/testenv"
)

func TestDisplay(t *testing.T) {
	for input, want := range map[string]string{
		"http://www.example.org/D%C3%BCrst": "http://www.example.org/Dürst", // these three: RFC 3987 §3.2.1
		"http://www.example.org/D%FCrst":    "http://www.example.org/D%FCrst",
		"http://example.org/%e2%80%ae":      "http://example.org/%e2%80%ae",
		"%7e%41%2F%25%20+":                  "~A%2F%25%20+",
		"a b\n\u202e\u200b\xff\u00a0":       "a%20b%0A%E2%80%AE%E2%80%8B%FF%C2%A0",
		"5% %%41%42 %4%31":                  "5%%20%25AB%20%2541",
	} {
		if got := percent.Display(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func checkDisplay(t *testing.T, s string) {
	shown := percent.Display(s)
	got, _ := percent.Normalize(percent.Link.Encode(shown))
	want, err := percent.Normalize(percent.Link.Encode(s))
	hidden := strings.ContainsFunc(shown, func(r rune) bool { return unicode.In(r, unicode.C, unicode.Z) })
	if got != want || err != nil || hidden || !utf8.ValidString(shown) || percent.Display(shown) != shown {
		t.Fatalf("%q is shown as %q, which means %q and not %q", s, shown, got, want)
	}
}

var displayPieces = []string{"%", "4", "%41", "%32", "%25", "/", "%2f", "é", "%C3", "%a9", "\xc3", "\xa9", " ", "\u202e", "%E2%80", "%AE", "\x1b", "<"}

func TestDisplayKeepsTheMeaning(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 30000 {
		checkDisplay(t, randomText(rng, displayPieces))
	}
}

func FuzzDisplay(f *testing.F) {
	f.Add(strings.Join(displayPieces, ""))
	f.Fuzz(checkDisplay)
}

// Node's Unicode may be newer than Go's, which only makes Display escape more.
func TestDisplayHidesNothingAgainstNode(t *testing.T) {
	const script = `for (let c = 0; c < 0x110000; c++) if (/[\p{Cc}\p{Cf}\p{Co}\p{Z}\p{DI}\p{Bidi_C}\p{NChar}]/u.test(String.fromCodePoint(c))) s += String.fromCodePoint(c)`
	hidden := testenv.Run(t, "", "node", "-e", `let s = ""; `+script+`; process.stdout.write(s)`)
	escaped := percent.RFC3986.Encode(hidden)
	if len(hidden) < 100_000 || percent.Display(hidden) != escaped || percent.Display(escaped) != escaped {
		t.Error("a hidden character came out bare")
	}
}

// Unicode's own properties say what has no shape, and the rest are browsers' lists.
func TestDisplayOfEveryCharacter(t *testing.T) {
	const listed = "\u2800\ufffc\ufffd\U00013441\U00013442\U00016fe4\U0001d159🔏🔐🔑🔒🔓🛡"
	for r := rune(utf8.RuneSelf); r <= unicode.MaxRune; r++ {
		want, escaped := string(r), url.PathEscape(string(r))
		if !unicode.IsPrint(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) || strings.ContainsRune(listed, r) {
			want = escaped
		}
		if got := percent.Display(escaped); got != want {
			t.Fatalf("%U: got %q", r, got)
		}
	}
}

func TestEscapesThatMustStay(t *testing.T) {
	for input, want := range map[string]string{
		"java%73cript:go(%31)": "java%73cript:go(1)",
		"h%74tp://%61/%61":     "h%74tp://a/a",
		"%61/b:%63":            "a/b:c",
		"%61%7E:":              "a~:",
		"%31a:":                "1a:",
		"blob:%68ttp://a/%61":  "blob:%68ttp://a/a",
		"//u:%70@%61:%38/%38":  "//u:p@a:%38/8",
		"http://[::%31]/%31":   "http://[::%31]/1",
		"URN:example:%41?=%41": "URN:example:%41?=%41",
		"urns:%41":             "urns:A",
		"/urn:%41":             "/urn:A",
		"urn:a:%C3%A9é":        "urn:a:%C3%A9é",
		"data:text/%68tml,%61": "data:text/%68tml,a",
		"DATA:;%62ase64,YQ":    "DATA:;%62ase64,YQ",
		"data:;a=%C3%A9%2C%61": "data:;a=%C3%A9%2C%61",
		"file:///%43:/../%78":  "file:///%43:/../x",
		"/a/../%43|":           "/a/../%43|",
		"/a%43:/%43a:":         "/aC:/Ca:",
		"http://a/%43:/":       "http://a/C:/",
	} {
		if got, err := percent.Normalize(input); got != want || err != nil || percent.Display(input) != want {
			t.Errorf("%q: got %q, %v and %q", input, got, err, percent.Display(input))
		}
	}
}

func TestTheResolvedURLStaysAgainstNode(t *testing.T) {
	// Two resolved URLs mean the same if they differ only in the escapes that RFC 3986 §6.2.2
	// lets go. That holds for no URN, and not for a data: URL's type.
	const script = `
		const plain = s => s.replace(/%[0-9a-f]{2}/gi, e => /[\w.~-]/.test(unescape(e)) ? unescape(e) : e.toUpperCase())
		const meaning = (s, base) => {
			let u
			try { u = new URL(s, base) } catch { return "none" }
			// Node 20 overlooks a ".." that comes after a segment such as ".a", unless the path has an escape.
			if (u.pathname.includes("/.")) u.pathname = u.pathname.replaceAll("/.", "/%2E")
			const exact = /^urn:.*|^data:[^,]*|/.exec(u.href)[0]
			return [u.origin, exact.toUpperCase(), plain(u.href)].join(" ")
		}
		const meanings = s => meaning(s, "https://base.example/a/") + " and " + meaning(s, "file:///D:/a/b")
		console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(meanings)))`
	pieces := strings.Fields(`: / %43 // /../ | file: %68ttp http a %61 ws w%73 %2e %38 1 %2D + %2B @ %3A [:: ] \ ? # blob: bl%6Fb: urn: data: , %7e _ %C3%A9`)
	pieces = append(pieces, " ", "\t", "\n")
	rng := rand.New(rand.NewPCG(8, 8))
	var urls []string // each input, and then a result
	for range 60000 {
		s := ""
		for range 1 + rng.IntN(7) {
			s += pieces[rng.IntN(1+rng.IntN(len(pieces)))]
		}
		normal, _ := percent.Normalize(s)
		urls = append(urls, s, normal)
		if !strings.ContainsAny(s, " \t\n") { // Display shows the blanks that a browser drops
			urls = append(urls, s, percent.Display(s))
		}
	}
	node := testenv.Command(t, "", "node", "-e", script)
	node.Stdin = strings.NewReader(asJSON(urls))
	var meanings []string
	testenv.JSON(t, []byte(testenv.Output(t, node)), &meanings)
	for i := 0; i < len(urls); i += 2 {
		if meanings[i] != meanings[i+1] {
			t.Fatalf("%q means %s, but its result %q means %s", urls[i], meanings[i], urls[i+1], meanings[i+1])
		}
	}
}

func TestTruncate(t *testing.T) {
	units := []string{"a", "%20", "é", "%C3%A9", "\xc3%a9", "%F0%9F%98%80", "😀", "%FF", "\xff"}
	rng := rand.New(rand.NewPCG(9, 9))
	for range 5000 {
		s, want, n := "", "", rng.IntN(80)-2
		for range rng.IntN(20) {
			if s += units[rng.IntN(len(units))]; len(s) <= n {
				want = s
			}
		}
		if got := percent.Truncate(s, n); got != want {
			t.Fatalf("%q at %d: got %q, want %q", s, n, got, want)
		}
	}
	if got := percent.Truncate("5%zz", 2); got != "5%" {
		t.Errorf("got %q", got)
	}
}

func TestALongLegacyEscapeHoldsLittleMoreThanItsLength(t *testing.T) {
	input := strings.Repeat("a", 1<<20) + "é"
	held := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := held()
	got, err := percent.LegacyEscape(input)
	if more := held() - before; err != nil || got != input[:1<<20]+"%E9" || more > 2*int64(len(got)) {
		t.Errorf("a result of %d bytes holds %d: %v", len(got), more, err)
	}
}

// These hold the recipes in the tables of docs/choosing.md.
func TestTheManualsRecipes(t *testing.T) {
	must := func(s string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	parsed := func(s string) *url.URL {
		t.Helper()
		u, err := url.Parse(s)
		if err != nil {
			t.Fatal(err)
		}
		return u
	}
	password, _ := parsed("postgres://u:" + percent.RFC3986.Encode("p@ss/1") + "@db/app").User.Password()
	normal := func(s string) string { return must(percent.Normalize(percent.Link.Encode(s))) }
	const mail, name = "subject=1+1%3D2&cc=a+b@example.com", "notes:2024/a.txt"
	subject, _ := percent.RawParam(mail, "subject")
	asForm, _ := percent.ParseQuery(mail)
	for _, c := range []struct{ recipe, got, want string }{
		{"the key in an S3 event", must(percent.Form.Decode("in/Q1+plan%2Bv2.pdf")), "in/Q1 plan+v2.pdf"},
		{"that key with S3Key", must(percent.S3Key.Decode("in/Q1+plan%2Bv2.pdf")), "in/Q1+plan+v2.pdf"},
		{"a password in a URL", password, "p@ss/1"},
		{"a relative link", parsed("./" + percent.Path.Encode(name)).Path, "./" + name},
		{"that link without ./", parsed(percent.Path.Encode(name)).Scheme, "notes"},
		{"its first segment alone", parsed(percent.PathSegment.Encode("notes:2024")).Scheme, "notes"},
		{"a bare path to compare", normal("/café"), "/caf%C3%A9"},
		{"an escaped path to compare", normal("/caf%c3%a9"), "/caf%C3%A9"},
		{"reserved characters to compare", normal("/a%2fb/c"), "/a%2Fb/c"},
		{"a field of mailto:", must(percent.Mailto.Decode(subject)), "1+1=2"},
		{"that field with ParseQuery", asForm[0].Value, "1 1=2"},
		{"a magnet link", "xt=" + percent.QueryValue.Encode("urn:btih:c0ffee"), "xt=urn:btih:c0ffee"},
		{"that link with Query", percent.Query{{Key: "xt", Value: "urn:btih:c0ffee"}}.String(), "xt=urn%3Abtih%3Ac0ffee"},
		{"brackets in a path", percent.Path.Encode("/a[1]"), "/a%5B1%5D"},
		{"those brackets with Link", percent.Link.Encode("/a[1]"), "/a[1]"},
		{"a data: URL", must(percent.RFC3986.Lenient().Decode("width='100%'%20a+b")), "width='100%' a+b"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", c.recipe, c.got, c.want)
		}
	}
}
