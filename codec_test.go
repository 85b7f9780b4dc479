package percent_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/testenv"
)

var sets = map[string]codec.Set{
	"Unreserved": percent.Unreserved, "Reserved": percent.Reserved, "GenDelims": percent.GenDelims,
	"SubDelims": percent.SubDelims, "PChar": percent.PChar, "JSEscape": percent.JSEscape,
	"JSURIComponent": percent.JSURIComponent, "JSURI": percent.JSURI, "JSURIReserved": percent.JSURIReserved,
	"AttrChar": percent.AttrChar, "TChar": percent.TChar, "CookieOctet": percent.CookieOctet,
}

var encodings = map[string]*codec.Encoding{
	"RFC3986": percent.RFC3986, "URIComponent": percent.URIComponent, "URI": percent.URI,
	"Userinfo": percent.Userinfo, "PathSegment": percent.PathSegment, "Path": percent.Path,
	"QueryValue": percent.QueryValue, "Fragment": percent.Fragment, "Form": percent.Form,
	"GoQuery": percent.GoQuery, "GoPathSegment": percent.GoPathSegment, "PHPForm": percent.PHPForm,
	"S3Key": percent.S3Key, "HeaderParam": percent.HeaderParam, "Cookie": percent.Cookie,
	"GRPCMessage": percent.GRPCMessage, "Link": percent.Link, "WHATWGC0Control": percent.WHATWGC0Control,
	"WHATWGFragment": percent.WHATWGFragment, "WHATWGQuery": percent.WHATWGQuery,
	"WHATWGSpecialQuery": percent.WHATWGSpecialQuery, "WHATWGPath": percent.WHATWGPath,
	"WHATWGUserinfo": percent.WHATWGUserinfo, "Mailto": percent.Mailto, "Baggage": percent.Baggage,
	"MultipartName": percent.MultipartName,
}

var functions = map[string]func(string) (string, error){
	"encodeURIComponent": percent.EncodeURIComponent, "decodeURIComponent": percent.DecodeURIComponent,
	"encodeURI": percent.EncodeURI, "decodeURI": percent.DecodeURI,
	"escape": percent.LegacyEscape, "unescape": percent.LegacyUnescape,
}

// These tests import nothing beyond the standard library and the codec, for a
// user's go.sum would list it.

func TestTablesAreWhatNewBuilds(t *testing.T) {
	for name, e := range encodings {
		if want, err := codec.New(e.Bare(), e.Options()); err != nil || !reflect.DeepEqual(e, want) {
			t.Errorf("%s is not what codec.New builds (%v)", name, err)
		}
	}
	// Package gen's tests hold tables_gen.go to the spec.
	exported := regexp.MustCompile(`(?m)^var [A-Z]\w* = `).FindAll(testenv.Read(t, "tables_gen.go"), -1)
	if len(exported) != len(sets)+len(encodings) {
		t.Errorf("these tests list %d of %d entries", len(sets)+len(encodings), len(exported))
	}
}

func TestMembersAreTheStandards(t *testing.T) {
	var want struct {
		Sets, Encodings map[string]struct{ Members, Escapes, Space string }
	}
	if err := json.Unmarshal(testenv.Read(t, "testdata/sets.json"), &want); err != nil {
		t.Fatal(err)
	}
	for name, s := range sets {
		if s.String() != want.Sets[name].Members {
			t.Errorf("%s is %q, want %q", name, s, want.Sets[name].Members)
		}
	}
	for name, e := range encodings {
		w := want.Encodings[name]
		for b := 0; w.Escapes != "" && b < 256; b++ { // JSON cannot list bytes above 0x7F
			if !strings.Contains(w.Escapes, string([]byte{byte(b)})) {
				w.Members += string([]byte{byte(b)})
			}
		}
		if e.Bare().String() != w.Members || e.Encode(" ") != w.Space {
			t.Errorf("%s leaves %q bare and writes a space as %q, want %+v", name, e.Bare(), e.Encode(" "), w)
		}
	}
}

// The cases are a malformed escape, and an escape that is not UTF-8.
func TestBadInputIsTreatedAsEachSourceSays(t *testing.T) {
	const fails = "an error"
	sources := map[string][2]string{
		// "When decoding invalid values, implementations MUST NOT error or throw away the message."
		"GRPCMessage": {"5%", "100\ufffdad"},
		// A value's octets that are not UTF-8 must become U+FFFD. A bare % must be escaped.
		"Baggage": {fails, "100\ufffdad"},
		// The HTML Standard escapes three bytes, and no % among them.
		"MultipartName": {"5%", "100%dead"},
		// RFC 6570 §3.2.1 takes a % that starts no escape for data.
		"Link": {"5%", "100\xdead"},
	}
	for name, e := range encodings {
		want, isListed := sources[name]
		switch {
		case strings.HasPrefix(name, "WHATWG"): // §1.3's percent-decode copies a stray %, and gives bytes
			want = [2]string{"5%", "100\xdead"}
		case !isListed: // the source defines only valid input, or only the encoder, so a stray % is an error
			want = [2]string{fails, "100\xdead"}
		}
		for i, input := range []string{"5%", "100%dead"} {
			got, err := e.Decode(input)
			if err != nil {
				got = fails
			}
			if got != want[i] {
				t.Errorf("%s.Decode(%q) gives %q, want %q", name, input, got, want[i])
			}
		}
	}
}

// agrees holds a function to JavaScript's result: a URIError, or WTF-8 in hex.
func agrees(t *testing.T, function, input, result string) {
	t.Helper()
	got, err := functions[function](input)
	want, _ := hex.DecodeString(result)
	var ok bool
	switch {
	case !utf8.ValidString(input) || !utf8.Valid(want):
		ok = errors.Is(err, codec.ErrInvalidUTF8) || result == "URIError" && err != nil
	case result == "URIError":
		ok = err != nil
	default:
		ok = err == nil && got == string(want)
	}
	if !ok {
		t.Errorf("%s(%q) = %q, %v; JavaScript gives %q (%s)", function, input, got, err, want, result)
	}
}

func TestTest262(t *testing.T) {
	count := 0
	for _, line := range bytes.Split(bytes.TrimSpace(testenv.Data(t, "test262/vectors.jsonl")), []byte("\n")) {
		var v struct{ Fn, Input, Output, Error string }
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		input, err := hex.DecodeString(v.Input)
		if err != nil {
			t.Fatal(err)
		}
		agrees(t, v.Fn, string(input), v.Output+v.Error)
		count++
	}
	if count != 10295 {
		t.Errorf("read %d vectors", count)
	}
}

// pieces make awkward text: escapes of every sort, whole, cut short and wrong.
var pieces = strings.Split("a Z 0 f % %% + / ? # & ~ * @ é 中 😀 \ufffd \x00 \x7f \t plain-text.of_some~length "+
	"%20 %25 %2f %2F %23 %41 %7e %2B %4 %zz %80 %C0%80 %C3 %A9 %c3%a9 %E4%B8 %AD %E4%B8%AD %E0%80%80 %ED%A0%80 %EF%BF%BD "+
	"%F0%9F%98%80 %F4%8F%BF%BF %F4%90%80%80 %FF %u %u00 %u0041 %U0041 %u00e9 %u4E2D %uFFFD %uD83D %uDE00 %uD83D%uDE00", " ")

func awkwardTexts(count int) (texts []string) {
	rng := rand.New(rand.NewPCG(262, 262))
	for range count {
		text := ""
		for range rng.IntN(7) {
			if rng.IntN(8) == 0 {
				text += string(rune(rng.IntN(128)))
			} else {
				text += pieces[rng.IntN(len(pieces))]
			}
		}
		texts = append(texts, text)
	}
	return texts
}

func TestAgainstNode(t *testing.T) {
	const script = `
		const call = (f, s) => {
			try { const r = globalThis[f](s); return /\p{Cs}/u.test(r) ? "eda080" : Buffer.from(r).toString("hex") }
			catch (e) { return e.name }
		}
		const texts = JSON.parse(require("fs").readFileSync(0, "utf8"))
		console.log(JSON.stringify(texts.map(s => call(process.argv[1], s))))`
	texts := awkwardTexts(20_000)
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	for function := range functions {
		node := testenv.Command(t, "", "node", "-e", script, function)
		node.Stdin = bytes.NewReader(input)
		var results []string
		if err := json.Unmarshal([]byte(testenv.Output(t, node)), &results); err != nil {
			t.Fatal(err)
		}
		for i, text := range texts {
			agrees(t, function, text, results[i])
		}
	}
}

func TestAgainstNetURL(t *testing.T) {
	texts := awkwardTexts(20_000)
	for b := range 256 {
		texts = append(texts, string([]byte{byte(b)}))
	}
	for _, tc := range []struct {
		enc    *codec.Encoding
		encode func(string) string
		decode func(string) (string, error)
	}{{percent.GoQuery, url.QueryEscape, url.QueryUnescape}, {percent.GoPathSegment, url.PathEscape, url.PathUnescape}} {
		for _, s := range texts {
			if got, want := tc.enc.Encode(s), tc.encode(s); got != want {
				t.Fatalf("%q encodes as %q, want %q", s, got, want)
			}
			got, err := tc.enc.Decode(s)
			if want, wantErr := tc.decode(s); got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("%q decodes as %q, %v; want %q, %v", s, got, err, want, wantErr)
			}
		}
	}
}

func TestFirstFault(t *testing.T) {
	const decoders, all = "decodeURI decodeURIComponent", "decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape"
	malformed, invalid := codec.ErrMalformed, codec.ErrInvalidUTF8
	for _, tc := range []struct {
		functions, input string
		want             error
		offset           int64
	}{
		{decoders, "%", malformed, 0},
		{decoders, "%4", malformed, 0},
		{decoders, "%zz", malformed, 0},
		{decoders, "%C0%80", invalid, 0},
		{decoders, "%ED%A0%80", invalid, 0},
		{decoders, "%E4%B8", invalid, 0},
		{decoders, "%FF%zz", invalid, 0},
		{decoders, "%E4%zz", malformed, 3},
		{decoders, "%E4a%zz", invalid, 0},
		{decoders, "%ED%A0%zz", invalid, 0},
		{decoders, "%2F%C3%A9é%80", invalid, 11},
		{decoders, "%zz\xff", malformed, 0},
		{decoders, "\xe4%B8%AD", invalid, 0},
		{decoders, "%E4\xb8\xad", invalid, 0},
		{all, "é\xff%zz", invalid, 2},
		{all, "\xed\xa0\x80", invalid, 0},
		{"unescape", "%uD83Dx", invalid, 0},
		{"unescape", "%41%uDE00%uD83D", invalid, 3},
	} {
		for _, name := range strings.Fields(tc.functions) {
			// Every length, for short strings are checked in a way of their own.
			for before := range 70 {
				for after := range 70 {
					input := strings.Repeat("x", before) + tc.input + strings.Repeat("x", after)
					got, err := functions[name](input)
					var fault *codec.Error
					if got != "" || !errors.Is(err, tc.want) || !errors.As(err, &fault) || fault.Offset() != int64(before)+tc.offset {
						t.Fatalf("%s(%q) = %q, %v; want %v at %d", name, input, got, err, tc.want, int64(before)+tc.offset)
					}
				}
			}
		}
	}
}

// An encoding that claims a context must give any data back from it.
func TestDataSurvivesItsContext(t *testing.T) {
	for _, s := range append(awkwardTexts(2000), "a&b=c;d+e f", "user:pw@host/?#[]") {
		for _, enc := range []*codec.Encoding{percent.RFC3986, percent.QueryValue, percent.URIComponent, percent.Form, percent.PHPForm} {
			if q, err := url.ParseQuery("k=" + enc.Encode(s)); err != nil || len(q) != 1 || q.Get("k") != s {
				t.Fatalf("%q came out of a query as %q, %v", s, q, err)
			}
		}
		u, err := url.Parse("http://" + percent.Userinfo.Encode(s) + ":pw@h/" + percent.PathSegment.Encode(s) + "#" + percent.Fragment.Encode(s))
		if err != nil || u.User.Username() != s || u.Path != "/"+s || u.Fragment != s {
			t.Fatalf("%q came out of a URL as %#v, %v", s, u, err)
		}
	}
}

func TestOnlyKeepingEncodingsAreIdempotent(t *testing.T) {
	for name, enc := range encodings {
		keeps := name == "Link" || name == "MultipartName" || strings.HasPrefix(name, "WHATWG")
		for _, s := range awkwardTexts(500) {
			once := enc.Encode(s)
			if back, err := enc.Decode(once); !keeps && (back != s || err != nil) {
				t.Fatalf("%s: %q came back as %q, %v", name, s, back, err)
			}
			if keeps && enc.Encode(once) != once {
				t.Fatalf("%s encodes %q twice", name, s)
			}
		}
	}
}

func TestNormalize(t *testing.T) {
	for input, want := range map[string]string{
		"%7Bfoo%7d/%63":  "%7Bfoo%7D/c", // RFC 3986 §6.2.2
		"%25%34%31+ é":   "%2541+ é",
		"HTTP://A/./%2e": "HTTP://A/./.",
	} {
		if got, err := percent.Normalize(input); got != want || err != nil {
			t.Errorf("Normalize(%q) = %q, %v; want %q", input, got, err, want)
		}
	}
	for b := range 256 { // §6.2.2.1 and §6.2.2.2, for each escape in each mix of cases
		upper, lower := fmt.Sprintf("%%%02X", b), fmt.Sprintf("%%%02x", b)
		want := upper
		if bare := string([]byte{byte(b)}); url.QueryEscape(bare) == bare {
			want = bare
		}
		for _, escape := range []string{upper, lower, upper[:2] + lower[2:], lower[:2] + upper[2:]} {
			if got, _ := percent.Normalize("/%2F" + escape); got != "/%2F"+want {
				t.Errorf("Normalize makes %q of %s", got, escape)
			}
		}
	}
	for _, s := range awkwardTexts(3000) {
		once, err := percent.Normalize(s)
		want, wantErr := url.PathUnescape(s)
		if (wantErr != nil) != errors.Is(err, codec.ErrMalformed) {
			t.Fatalf("Normalize(%q): %v, but net/url says %v", s, err, wantErr)
		}
		twice, _ := percent.Normalize(once)
		if meaning, _ := url.PathUnescape(once); twice != once || meaning != want {
			t.Fatalf("%q normalises to %q, and that to %q", s, once, twice)
		}
	}
}
