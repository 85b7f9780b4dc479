package percent_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/testenv"
)

func pairsOf(q percent.Query) [][2]string {
	pairs := [][2]string{}
	for _, p := range q {
		pairs = append(pairs, [2]string{p.Key, p.Value})
	}
	return pairs
}

func queryOf(pairs [][2]string) (q percent.Query) {
	for _, p := range pairs {
		q.Add(p[0], p[1])
	}
	return q
}

type wptCase[I, O any] struct {
	Input  I
	Output O
}

func wptCases[I, O any](t *testing.T, name string) (cases []wptCase[I, O]) {
	t.Helper()
	if testenv.JSON(t, testenv.Data(t, "wpt/"+name+".json"), &cases); len(cases) == 0 {
		t.Fatal("no cases in", name)
	}
	return cases
}

func TestFormsAgainstWPT(t *testing.T) {
	for _, c := range wptCases[string, [][2]string](t, "urlencoded-parser") {
		if q, err := percent.ParseForm(c.Input); err != nil || !slices.Equal(pairsOf(q), c.Output) {
			t.Errorf("%q: got %q, %v", c.Input, pairsOf(q), err)
		}
	}
	for _, c := range wptCases[[][2]string, string](t, "urlsearchparams-stringifier") {
		if got := queryOf(c.Input).Form(); got != c.Output {
			t.Errorf("%q: got %q", c.Input, got)
		}
	}
	for _, c := range wptCases[string, string](t, "urlsearchparams-roundtrip") {
		if q, err := percent.ParseForm(c.Input); err != nil || q.Form() != c.Output {
			t.Errorf("%q: got %q, %v", c.Input, q.Form(), err)
		}
	}
}

// randomText joins pieces, drawn from a random number of the first ones.
func randomText(rng *rand.Rand, pieces []string) (s string) {
	for n, kinds := rng.IntN(24), 1+rng.IntN(len(pieces)); n > 0; n-- {
		s += pieces[rng.IntN(kinds)]
	}
	return s
}

var queryPieces = []string{
	"a", "&", "=", "a-longer-key", "+", "%20", "%26", "%3D", "é", "%C3%A9", "😀", " ", "*~", "\ufeff", "%FF", "%E4%B8", "%ED%A0%80", ";", "%", "%4", "%zz",
}

func TestFormsAgainstPython(t *testing.T) {
	const script = `
import json, sys, urllib.parse as p
quote = lambda s, *_: p.quote_plus(s, safe="*").replace("~", "%7E")
parsed = [p.parse_qsl(s, keep_blank_values=True) for s in json.load(sys.stdin.buffer)]
json.dump([{"input": q, "output": p.urlencode(q, quote_via=quote)} for q in parsed], sys.stdout)`
	rng := rand.New(rand.NewPCG(1, 1))
	inputs := make([]string, 20000)
	for i := range inputs {
		inputs[i] = randomText(rng, queryPieces)
	}
	list, _ := json.Marshal(inputs)
	python := testenv.Command(t, "", "python3", "-c", script)
	python.Stdin = strings.NewReader(string(list))
	var want []wptCase[[][2]string, string]
	testenv.JSON(t, []byte(testenv.Output(t, python)), &want)
	for i, s := range inputs {
		if q, err := percent.ParseForm(s); err != nil || !slices.Equal(pairsOf(q), want[i].Input) || q.Form() != want[i].Output {
			t.Fatalf("%q: got %q and %q, %v; want %q", s, pairsOf(q), q.Form(), err, want[i])
		}
	}
}

func TestFormsReplaceBareBytes(t *testing.T) {
	q, _ := percent.ParseForm("\xe4\xb8=a\xff&\xc3%A9")
	if want := [][2]string{{"\ufffd", "a\ufffd"}, {"é", ""}}; !slices.Equal(pairsOf(q), want) {
		t.Errorf("got %q", pairsOf(q))
	}
	if got := queryOf([][2]string{{"\xff", ""}}).Form(); got != "%EF%BF%BD=" {
		t.Errorf("got %q", got)
	}
}

func checkQuery(t *testing.T, s string) {
	q, err := percent.ParseQuery(s)
	if errors.Is(err, percent.ErrTooManyParams) {
		return
	}
	// net/url refuses a semicolon, and keeps the pairs around a bad one.
	want, wantErr := url.ParseQuery(strings.ReplaceAll(s, ";", "%3B"))
	var good percent.Query
	var first error
	for p, err := range percent.Params(s) {
		if first = cmp.Or(first, err); err == nil {
			good = append(good, p)
		}
	}
	if !reflect.DeepEqual(good.Values(), want) || (err == nil) != (wantErr == nil) || fmt.Sprint(err) != fmt.Sprint(first) {
		t.Fatalf("%q: got %q, %v, %v; want %q, %v", s, pairsOf(good), err, first, want, wantErr)
	}
	if _, whole := percent.RFC3986.Decode(s); fmt.Sprint(err) != fmt.Sprint(whole) || err != nil && (q != nil || !errors.Is(err, codec.ErrMalformed)) || err == nil && !slices.Equal(q, good) {
		t.Fatalf("%q: got %v, %v; want the error %v", s, q, err, whole)
	}
	if back, err := percent.ParseQuery(good.String()); err != nil || !slices.Equal(back, good) || string(good.Append([]byte("?"))) != "?"+good.String() {
		t.Fatalf("%q is written %q, which gives %v, %v", s, good.String(), back, err)
	}
}

func TestQueriesAgainstNetURL(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 20000 {
		checkQuery(t, strings.Repeat(randomText(rng, append(queryPieces, "\xff")), 1+i%500/499*200))
	}
}

func FuzzQuery(f *testing.F) {
	f.Add(strings.Join(queryPieces, ""))
	f.Fuzz(checkQuery)
}

func TestEveryByteRoundTrips(t *testing.T) {
	for b := range 256 {
		s := string([]byte{byte(b)})
		q := percent.Query{{Key: s, Value: s}, {Key: s, NoValue: true}, {Value: s}, {}}
		if back, err := percent.ParseQuery(q.String()); err != nil || !slices.Equal(back, q) {
			t.Errorf("%v came back as %v, %v", q, back, err)
		}
	}
	if got := (percent.Query{{NoValue: true}, {Key: "a", Value: "b", NoValue: true}}).String(); got != "=&a=b" {
		t.Errorf("got %q", got)
	}
}

func TestTheLimit(t *testing.T) {
	for _, parse := range []func(string) (percent.Query, error){percent.ParseQuery, percent.ParseForm} {
		if q, err := parse(strings.Repeat("a&&&", 10_000)); len(q) != 10_000 || err != nil {
			t.Errorf("at the limit: %d pairs, %v", len(q), err)
		}
		over := strings.Repeat("%41&", 10_001)
		var err error
		// The count is of the whole process, so one run could be blamed for the runtime's own.
		if n := testing.AllocsPerRun(20, func() { _, err = parse(over) }); n > 0 || !errors.Is(err, percent.ErrTooManyParams) {
			t.Errorf("over the limit: %v allocations, %v", n, err)
		}
		long := strings.Repeat("k=%41\xff"+strings.Repeat("x", 300)+"&", 10_000)
		if n := testenv.Allocated(func() { _, _ = parse(long) }); n > 8*uint64(len(long)) {
			t.Errorf("%d bytes take %d", len(long), n)
		}
	}
}

func TestPlainPairsTakeNoAllocation(t *testing.T) {
	n := 0
	if allocs := testing.AllocsPerRun(10, func() {
		for p := range percent.Params("page=2&sort=name&debug&a-longer-key=é") {
			n += len(p.Key)
		}
	}); allocs > 0 || n == 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestCanonical(t *testing.T) {
	// RFC 5849 §3.4.1.3.2, and a key that is the start of another.
	for input, want := range map[string]string{
		"b5=%3D%253D&a3=a&c%40=&a2=r%20b&c2&a3=2+q": "a2=r%20b&a3=2%20q&a3=a&b5=%3D%253D&c%40=&c2=",
		"a-b=1&a=2": "a=2&a-b=1",
	} {
		if q, _ := percent.ParseQuery(input); q.Canonical() != want {
			t.Errorf("%q: got %q", input, q.Canonical())
		}
	}
}

func TestEditingLeavesACopyAlone(t *testing.T) {
	q, _ := percent.ParseQuery("b=1&a&b=2&c=3")
	edited := q
	edited.Set("b", "x")
	edited.Del("c")
	edited.Set("d", "")
	value, has := edited.Get("a")
	if _, hasC := edited.Get("c"); q.String() != "b=1&a&b=2&c=3" || edited.String() != "b=x&a&d=" || value != "" || !has || hasC {
		t.Errorf("got %v and %v", q, edited)
	}
}

func TestCopiesDoNotOverwriteEachOther(t *testing.T) {
	parsed, _ := percent.ParseQuery("a=1&&b=2&c=3&")
	form, _ := percent.ParseForm("a=1&&")
	deleted, set, added := parsed, parsed, parsed
	deleted.Del("b")
	set.Set("a", "x")
	added.Set("d", "x")
	for _, q := range []percent.Query{parsed, form, deleted, set, added, percent.QueryOf(parsed.Values())} {
		c := q
		c.Add("k", "copy")
		q.Add("k", "original")
		if got, _ := c.Get("k"); got != "copy" {
			t.Errorf("%v shares its room with a copy", q)
		}
	}
}

func TestSetAndDelAllocateOnceAtMost(t *testing.T) {
	q, _ := percent.ParseQuery("a=1&b=2&a=3")
	for _, key := range []string{"a", "b", "new"} {
		var edited percent.Query
		set := testing.AllocsPerRun(10, func() { edited = q; edited.Set(key, "x") })
		del := testing.AllocsPerRun(10, func() { edited = q; edited.Del(key) })
		if set > 1 || del > 1 {
			t.Errorf("%s: Set allocates %v times, and Del %v", key, set, del)
		}
	}
}

func TestValuesOfTwoKeysShareNoRoom(t *testing.T) {
	values := percent.Query{{Key: "a", Value: "1"}, {Key: "b", Value: "2"}}.Values()
	if values.Add("a", "3"); values.Encode() != "a=1&a=3&b=2" {
		t.Errorf("got %v", values)
	}
}

func TestEmptyPiecesTakeNoRoom(t *testing.T) {
	s := "a=1" + strings.Repeat("&", 9998)
	if n := testenv.Allocated(func() { _, _ = percent.ParseQuery(s) }); n > 10_000 {
		t.Errorf("one pair takes %d bytes", n)
	}
}

func TestABadValueComesWithItsKey(t *testing.T) {
	var got []string
	for p, err := range percent.Params("a%20b=5%&%zz=1") {
		got = append(got, fmt.Sprintf("%q %v", p.Key, err))
	}
	if want := []string{`"a b" malformed percent escape at offset 7`, `"" malformed percent escape at offset 9`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// Edits in place mean what net/url's do, and leave the other pairs' bytes alone.
func TestEditsInPlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 20000 {
		s := randomText(rng, []string{"&", "a", "=", "%61", "+", "%20", ",", "%2c", "%", "é"})
		key := []string{"a", " ", "", "a,"}[rng.IntN(4)]
		others := func(query string) []string {
			return slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
				written, _, _ := strings.Cut(pair, "=")
				decoded, err := url.QueryUnescape(written)
				return pair == "" || err == nil && decoded == key
			})
		}
		set, deleted := percent.SetParam(s, key, "x&y z"), percent.DelParam(s, key)
		afterSet, _ := url.ParseQuery(set)
		_, isLeft := percent.RawParam(deleted, key)
		if !slices.Equal(others(set), others(s)) || !slices.Equal(others(deleted), others(s)) || !slices.Equal(afterSet[key], []string{"x&y z"}) || isLeft {
			t.Fatalf("%q, key %q: set gives %q, and del %q", s, key, set, deleted)
		}
		q, err := percent.ParseQuery(s)
		if err != nil {
			continue
		}
		want, _ := url.ParseQuery(s)
		raw, has := percent.RawParam(s, key)
		if value, _ := url.QueryUnescape(raw); has != want.Has(key) || value != want.Get(key) || !slices.Equal(q.GetAll(key), want[key]) || !has && deleted != s {
			t.Fatalf("%q, key %q: got %q, %t and %q", s, key, raw, has, q.GetAll(key))
		}
		q.Set(key, "x&y z")
		if back, _ := percent.ParseQuery(set); !slices.Equal(back, q) {
			t.Fatalf("%q, key %q: %q is not %v", s, key, set, q)
		}
	}
}

func TestFilterParamsAsksOnceForEachReading(t *testing.T) {
	for query, want := range map[string][]string{
		"a=1&b%5B%5D=2&c+d&é&a=3": {"a", "b[]", "c d", "é", "a"},
		"%zz=1&%FF=2&%3D":         {"%zz", "\xff", "\ufffd", "="},
		"a=1;b%5B=2;a=3#&a=4":     {"a", "b[", "a"},
	} {
		var asked []string
		percent.FilterParams(query, func(key string) bool {
			asked = append(asked, key)
			return true
		})
		if !slices.Equal(asked, want) {
			t.Errorf("%s: it asked about %q", query, asked)
		}
	}
	seen := map[string]int{}
	isFirst := func(key string) bool {
		seen[key]++
		return seen[key] == 1
	}
	if got := percent.FilterParams("a=1;x=2&b%5B%5D=1&a=2&b[]=2", isFirst); got != "a=1;x=2&b%5B%5D=1" {
		t.Errorf("the first occurrences are %q", got)
	}
}

func TestEditsEscapeWhatWouldUndoThem(t *testing.T) {
	isKnown := func(key string) bool { return key == "a" || key == "b" || key == "\xff" }
	for _, tc := range [][2]string{
		{percent.FilterParams("&a=1,2&&c=3&%62&=&", isKnown), "a=1,2&%62"},
		{percent.FilterParams("a=1;b=2;c=3#", isKnown), "a=1;b=2%3Bc=3%23"},
		{percent.FilterParams("a=1;b;c=3", isKnown), "a=1%3Bb%3Bc=3"},
		{percent.FilterParams("a%=1&a=%&%FF=1", isKnown), "a=%"}, // ParseForm reads %FF as U+FFFD
		{percent.SetParam("a=1#", "tenant", "t1"), "a=1%23&tenant=t1"},
		{percent.DelParam("x=1;user=admin", "user"), "x=1%3Buser=admin"},
		{percent.DelParam("x=1;y=2;us%65r", "user"), "x=1;y=2%3Bus%65r"},
		{percent.DelParam("user;x=1&user#", "user"), "user%3Bx=1&user%23"},
		{percent.DelParam("5%=1&6%=2", "5%"), "6%=2"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}

// An edit is a whole URL after SetParam or DelParam, and the values that its key must have.
type edit struct {
	URL, Key string
	want     []string
}

func randomEdits() (edits []edit) {
	const start = "http://example.com/?"
	rng := rand.New(rand.NewPCG(27, 27))
	for range 20000 {
		s := randomText(rng, []string{"k", ";", "=", "&", "#", "%6B", "%", "%3B", "+", "?", "%FF"})
		key := []string{"k", "k", "", "k;k", "k%", "#", "\ufffd"}[rng.IntN(7)]
		edits = append(edits, edit{start + percent.SetParam(s, key, "v"), key, []string{"v"}}, edit{start + percent.DelParam(s, key), key, nil})
	}
	return edits
}

func TestEditsHoldAgainstNetURL(t *testing.T) {
	for _, e := range randomEdits() {
		u, err := url.Parse(e.URL)
		if err != nil {
			t.Fatal(err)
		}
		splitOnSemicolons, _ := url.ParseQuery(strings.ReplaceAll(u.RawQuery, ";", "&"))
		if !slices.Equal(u.Query()[e.Key], e.want) || !slices.Equal(splitOnSemicolons[e.Key], e.want) {
			t.Fatalf("%q: the key %q has %q and %q", e.URL, e.Key, u.Query()[e.Key], splitOnSemicolons[e.Key])
		}
	}
}

func TestEditsHoldAgainstNode(t *testing.T) {
	const script = `console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(e => new URL(e.URL).searchParams.getAll(e.Key))))`
	edits := randomEdits()
	node := testenv.Command(t, "", "node", "-e", script)
	node.Stdin = strings.NewReader(asJSON(edits))
	var values [][]string
	testenv.JSON(t, []byte(testenv.Output(t, node)), &values)
	for i, e := range edits {
		if !slices.Equal(values[i], e.want) {
			t.Fatalf("%q: the key %q has %q", e.URL, e.Key, values[i])
		}
	}
}

// reported has each function that testdata/cases.json calls.
//
//nolint:unparam // they share one signature
var reported = map[string]func(args []string) (result string, err error){
	"ParseForm":  func(args []string) (string, error) { return pairsAsJSON(percent.ParseForm(args[0])) },
	"ParseQuery": func(args []string) (string, error) { return pairsAsJSON(percent.ParseQuery(args[0])) },
	"Canonical": func(args []string) (string, error) {
		q, err := percent.ParseQuery(args[0])
		return asJSON(q.Canonical()), err
	},
	"RawParam": func(args []string) (string, error) {
		value, _ := percent.RawParam(args[0], args[1])
		return asJSON(value), nil
	},
	"SetParam":       func(args []string) (string, error) { return asJSON(percent.SetParam(args[0], args[1], args[2])), nil },
	"DelParam":       func(args []string) (string, error) { return asJSON(percent.DelParam(args[0], args[1])), nil },
	"DecodeFilePath": func(args []string) (string, error) { return percent.DecodeFilePath(args[0]) },
	"DecodeSegments": func(args []string) (string, error) {
		segments, err := percent.DecodeSegments(args[0])
		return asJSON(segments), err
	},
	"EscapedPath": func(args []string) (string, error) {
		u, err := url.ParseRequestURI(args[0])
		return asJSON(percent.EscapedPath(u)), err
	},
	"Truncate": func(args []string) (string, error) {
		n, err := strconv.Atoi(args[1])
		return asJSON(percent.Truncate(args[0], n)), err
	},
}

func asJSON[T any](v T) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func pairsAsJSON(q percent.Query, err error) (string, error) {
	pairs := make([][2]*string, len(q))
	for i, p := range q {
		pairs[i][0] = &p.Key
		if !p.NoValue {
			pairs[i][1] = &p.Value
		}
	}
	return asJSON(pairs), err
}

func TestReportedCalls(t *testing.T) {
	var cases []struct {
		Call        string
		Input, Want any // each function has its own types
		Fault       *int64
	}
	testenv.JSON(t, testenv.Read(t, "testdata/cases.json"), &cases)
	for _, c := range cases {
		list, isList := c.Input.([]any)
		if !isList {
			list = []any{c.Input}
		}
		var args []string
		for _, arg := range list {
			args = append(args, fmt.Sprint(arg))
		}
		got, err := reported[c.Call](args)
		var fault *codec.Error
		if c.Fault != nil && errors.As(err, &fault) && fault.Offset() == *c.Fault {
			continue
		}
		if err != nil || got != asJSON(c.Want) {
			t.Errorf("%s(%q): got %s, %v; want %v", c.Call, args, got, err, c.Want)
		}
	}
}

// hostileQueries hide the keys tenant, is_admin and debug from some parser, or push a pair past its limit.
func hostileQueries() []string {
	queries := []string{
		"+tenant=e", "tenant%00x=e", "tenant[]=e", "is.admin=1", "[debug]=1", "q=1;tenant=e", "q=1;page;tenant=e", "q=1#",
		"q=[admin]=1", "q=%5Badmin%5D=1", strings.Repeat("&", 1000), strings.Repeat("q=1&", 1000),
		strings.Repeat("q&", 9_999), strings.Repeat("q&", 10_000), strings.Repeat("q&", 10_001), "q=" + strings.Repeat(";q", 10_000),
	}
	rng := rand.New(rand.NewPCG(36, 36))
	for range 1000 {
		queries = append(queries, randomText(rng, strings.Fields("q & = ; tenant page + %00 [] . # % %71 %3B")))
	}
	return queries
}

func TestKnownKeys(t *testing.T) {
	for query, want := range map[string]string{
		"q=1#":                 "tenant=t1&q=1%23",
		"page&q=1,2&q=3":       "tenant=t1&q=1%2C2&page=",
		"q=1;tenant=t2":        "tenant=t1&q=1%3Btenant%3Dt2",
		"ten%61nt=t2&q=[a]=+1": "tenant=t1&q=%5Ba%5D%3D%201",
		"q=5%":                 "",
	} {
		if got, err := knownKeys(query); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", query, got, err)
		}
	}
}

// forwarded returns the query that the example writes for each hostile one that it does not refuse.
func forwarded(t *testing.T) (queries []string) {
	for _, query := range hostileQueries() {
		if written, err := knownKeys(query); err == nil {
			queries = append(queries, written)
		}
	}
	if len(queries) < len(hostileQueries())/2 {
		t.Fatalf("the example passes on only %d queries", len(queries))
	}
	return queries
}

// A backend's reading of a query: the keys that it found, and the values of tenant.
type reading struct{ Keys, Tenant []string }

func (r reading) check(t *testing.T, query string) {
	t.Helper()
	isUnknown := func(key string) bool { return key != "tenant" && key != "q" && key != "page" }
	if slices.ContainsFunc(r.Keys, isUnknown) || !slices.Equal(r.Tenant, []string{"t1"}) {
		t.Fatalf("%.200q is read as %q", query, r)
	}
}

func TestANewQueryHoldsAgainstNetURL(t *testing.T) {
	// A module that says go 1.23, as ours does, has no such limit unless it asks for one.
	t.Setenv("GODEBUG", os.Getenv("GODEBUG")+",urlmaxqueryparams=10000")
	if _, err := url.ParseQuery(strings.Repeat("q&", 10_001)); err == nil && slices.Contains(build.Default.ReleaseTags, "go1.26") {
		t.Fatal("net/url's limit on pairs is off")
	}
	for _, query := range forwarded(t) {
		for _, split := range []string{query, strings.ReplaceAll(query, ";", "&")} {
			values, _ := url.ParseQuery(split)
			reading{slices.Collect(maps.Keys(values)), values["tenant"]}.check(t, split)
		}
	}
}

// checkBackend runs a program that turns a JSON list of queries into a list of readings.
func checkBackend(t *testing.T, program string, args ...string) {
	backend, queries := testenv.Command(t, "", program, args...), forwarded(t)
	backend.Stdin = strings.NewReader(asJSON(queries))
	var readings []reading
	testenv.JSON(t, []byte(testenv.Output(t, backend)), &readings)
	for i, query := range queries {
		readings[i].check(t, query)
	}
}

func TestANewQueryHoldsAgainstNode(t *testing.T) {
	for _, entries := range []string{`Object.entries(querystring.parse(q))`, `[...new URL("http://a/?" + q).searchParams]`} {
		checkBackend(t, "node", "-p", `JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(q => `+entries+`).map(
			pairs => ({keys: pairs.map(p => p[0]), tenant: pairs.filter(p => p[0] == "tenant").flatMap(p => p[1])})))`)
	}
}

func TestANewQueryHoldsAgainstQS(t *testing.T) {
	testenv.OnlyIfWide(t)
	qs := testenv.Installed(t, filepath.Join(os.Getenv("NODE_PATH"), "qs"))
	checkBackend(t, "node", "-p", `JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(q => require(process.argv[1]).parse(q)).map(
		read => ({keys: Object.keys(read).map(k => typeof read[k] == "string" ? k : k + "[]"), tenant: [read.tenant]})))`, qs)
}

func TestANewQueryHoldsAgainstPHP(t *testing.T) {
	testenv.OnlyIfWide(t)
	checkBackend(t, "php", "-r", `echo json_encode(array_map(function ($query) {
		@parse_str($query, $read);
		return ["keys" => array_keys($read), "tenant" => (array) $read["tenant"]];
	}, json_decode(stream_get_contents(STDIN))));`)
}

// These two hold "Coming from net/url" in docs/choosing.md.

func TestTheEquivalentsOfNetURL(t *testing.T) {
	rng := rand.New(rand.NewPCG(48, 48))
	for i := range 5000 {
		s := randomText(rng, queryPieces) + string([]byte{byte(i)})
		for enc, theirs := range map[*codec.Encoding]struct {
			escape   func(string) string
			unescape func(string) (string, error)
		}{percent.GoQuery: {url.QueryEscape, url.QueryUnescape}, percent.GoPathSegment: {url.PathEscape, url.PathUnescape}} {
			got, err := enc.Decode(s)
			want, wantErr := theirs.unescape(s)
			if enc.Encode(s) != theirs.escape(s) || got != want || errors.Is(err, codec.ErrMalformed) != errors.As(wantErr, new(url.EscapeError)) || errors.As(err, new(url.EscapeError)) {
				t.Fatalf("%q: got %q and %q, %v", s, enc.Encode(s), got, err)
			}
		}
	}
}

func TestTheDifferencesFromNetURL(t *testing.T) {
	t.Setenv("GODEBUG", os.Getenv("GODEBUG")+",urlmaxqueryparams=10000")
	both := func(query string) string {
		theirs, theirErr := url.ParseQuery(query)
		ours, ourErr := percent.ParseQuery(query)
		return fmt.Sprintf("%s %t, %s %t", theirs.Encode(), theirErr != nil, ours, ourErr != nil)
	}
	cases := map[string]string{"a=1&b=%zz": "a=1 true,  true", "a=1;b=2&c=3": "c=3 true, a=1%3Bb%3D2&c=3 false", "b&a=": "a=&b= false, b&a= false"}
	if slices.Contains(build.Default.ReleaseTags, "go1.26") {
		cases[strings.Repeat("&", 10_000)+"a"] = " true, a false"
		cases[strings.Repeat("a&", 10_001)] = " true,  true"
	}
	for query, want := range cases {
		if got := both(query); got != want {
			t.Errorf("%.20q: got %q, want %q", query, got, want)
		}
	}

	const query = "b=x y&a=~*&a=!&c"
	page := string(testenv.Read(t, "docs/choosing.md"))
	q, _ := percent.ParseQuery(query)
	values, _ := url.ParseQuery(query)
	for method, got := range map[string]string{"Values.Encode": values.Encode(), "Query.String": q.String(), "Query.Form": q.Form(), "Query.Canonical": q.Canonical()} {
		if !strings.Contains(page, "| `"+method+"` | `"+got+"` |") || q.Values().Encode() != values.Encode() {
			t.Errorf("%s writes %s", method, got)
		}
	}

	cut, _ := url.PathUnescape("%E2%82x")
	if ours, _ := percent.Baggage.Decode("%E2%82x"); ours != "\ufffdx" || string([]rune(cut)) != "\ufffd\ufffdx" {
		t.Errorf("got %q and %q", ours, cut)
	}
}
