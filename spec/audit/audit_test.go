package audit_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
	"github.com/percent/percent/spec/audit"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var (
	standard = must(spec.Standard())
	shipped  = must(audit.New(nil, standard))
)

func findings(r *audit.Report) string {
	var list []string
	for _, f := range r.Findings {
		list = append(list, fmt.Sprintf("%s %s", f.Kind, f.Chars))
		if f.Source == "" || f.Example == "" {
			list = append(list, "without a source or an example")
		}
	}
	return strings.Join(list, "; ")
}

func checkStandard(t *testing.T, a *audit.Auditor) {
	t.Helper()
	for _, e := range standard.Entries {
		if r, err := a.Entry(e, audit.Terms{}); err != nil || !r.OK() {
			t.Errorf("%s: %+v, %v", e.Name, r, err)
		}
	}
}

func TestStandardSpecKeepsItsClaims(t *testing.T) { checkStandard(t, shipped) }

func published(t *testing.T, names ...string) map[string]*abnf.Grammar {
	t.Helper()
	grammars := map[string]*abnf.Grammar{}
	for _, name := range names {
		grammars[name] = must(abnf.Read(name, bytes.NewReader(testenv.Data(t, "rfc/"+name+".txt"))))
	}
	return grammars
}

func TestStandardSpecAgainstTheRFCs(t *testing.T) {
	ours := map[string]*abnf.Grammar{}
	for _, file := range must(os.ReadDir("../internal/rfc/grammars")) {
		ours[strings.TrimSuffix(file.Name(), ".abnf")] = must(abnf.Read(file.Name(), bytes.NewReader(testenv.Read(t, "../internal/rfc/grammars/"+file.Name()))))
	}
	// These are as each RFC's text has them, where that is in words, in an older notation, or not among the public files.
	const tspecials, marks, delimiters = `()<>@,;:\"/[]?=`, "-_.!~*'()", ";/?:@&=+$,"
	allBut := func(chars string) codec.Set { return byteset.Visible.Minus(codec.SetOf(chars)) }
	with := func(chars string) codec.Set { return byteset.Alphanumeric.Union(codec.SetOf(chars)) }
	lowerCase, mediaName := byteset.Between('a', 'z'), with("!#$&-^_.+")
	inProse := map[string]codec.Set{
		"rfc6265:cookie-name": allBut(tspecials + "{}"), "rfc6265:path-value": allBut(";").Union(codec.SetOf(" ")),
		"rfc2045:token": allBut(tspecials), "rfc2045:tspecials": codec.SetOf(tspecials),
		"rfc2231:attribute-char": allBut(tspecials + "*'%"),
		"rfc2396:uric":           with(marks + delimiters), "rfc2396:reserved": codec.SetOf(delimiters),
		"rfc2396:unreserved": with(marks), "rfc2396:mark": codec.SetOf(marks), "rfc2396:escaped": {},
		"rfc6838:type-name": mediaName, "rfc6838:subtype-name": mediaName, "rfc6838:restricted-name": mediaName,
		"rfc6838:restricted-name-chars": mediaName, "rfc6838:restricted-name-first": with(""),
		"rfc9651:sf-token": with("!#$%&'*+-.^_`|~:/"), "rfc9651:lcalpha": lowerCase,
		"rfc9651:key": lowerCase.Union(codec.SetOf("0123456789_-.*")),
	}
	theirs := published(t, "rfc3986", "rfc6068", "rfc6265", "rfc8187", "rfc9110")
	for name, g := range ours {
		for _, rule := range g.Names() {
			if members, isProse := inProse[name+":"+rule]; isProse {
				if got := must(must(audit.New(nil, standard)).Members(name + ":" + rule)); got != members {
					t.Errorf("%s:%s is %q", name, rule, got)
				}
				continue
			}
			got, want := must(abnf.NewLibrary(nil, ours, "rfc2045", "rfc2396").Set(g, rule)), must(abnf.NewLibrary(theirs, nil).Set(theirs[name], rule))
			if got.Bytes != want.Bytes || got.Escapes != want.Escapes {
				t.Errorf("%s:%s is %q, but the RFC has %q", name, rule, got.Bytes, want.Bytes)
			}
		}
	}
	checkStandard(t, must(audit.New(theirs, standard)))
}

func audited(t *testing.T, given map[string]*abnf.Grammar, text string) *audit.Report {
	t.Helper()
	s := must(spec.Read("s", strings.NewReader(text)))
	r, err := must(audit.New(given, s)).Entry(s.Entries[0], audit.Terms{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return r
}

func TestGrammarsThatReferToEachOther(t *testing.T) {
	for _, tc := range []struct{ rule, others, members, note string }{
		{"rfc8141:NSS", "rfc3986", `include = ["PChar"], chars = "/"`, "takes pchar from rfc3986"},
		{"rfc8141:NSS", "", `include = ["PChar"], chars = "/"`, "takes pchar from the shipped rfc3986"},
		{"rfc6068:qchar", "rfc3986", `include = ["Unreserved"], chars = "!$'()*+,;:@"`, "takes unreserved from rfc3986"},
		{"rfc9112:method", "rfc9110 rfc7230", `include = ["TChar"]`, "takes token from rfc7230"},
		{"rfc9112:request-target", "rfc9110 rfc3986", `include = ["Unreserved", "Reserved"], except = "#"`, "from rfc9110"},
		{"rfc9112:request-target", "", `include = ["Unreserved", "Reserved"], except = "#"`, "from the shipped rfc9110"},
		{"rfc9112:uri-host", "rfc9110", `include = ["Unreserved", "SubDelims"], chars = "[]:"`, "takes host from the shipped rfc3986"},
		{"rfc3987:iunreserved", "", `include = ["Unreserved", "%x80-FF"]`, "code points"},
	} {
		grammar, _, _ := strings.Cut(tc.rule, ":")
		r := audited(t, published(t, strings.Fields(grammar+" "+tc.others)...), fmt.Sprintf("sets.A = {%s, rule = %q}", tc.members, tc.rule))
		if !r.OK() || !strings.Contains(fmt.Sprint(r.Notes), tc.note) {
			t.Errorf("%+v: %s; %q", tc, findings(r), r.Notes)
		}
	}
}

func TestClaims(t *testing.T) {
	given := map[string]*abnf.Grammar{"g": must(abnf.Read("g", strings.NewReader(`text = "1" / %xA0-D7FF`)))}
	const imap = "\ncontexts.imap = {rule = 'rfc3986:pchar', delimiters = ';', plus_is_space = true}"
	for _, tc := range []struct{ spec, kinds, failed string }{
		{`sets.A = {include = ["%x31", "%x80-FF"], rule = "g:text"}`, "", ""},
		{`sets.A = {include = ["%x31", "%x80-BF", "%xC2-F4"], rule = "g:text"}`, "", ""},
		{`sets.A = {include = ["%x31", "%xA0-FF"], rule = "g:text"}`, "missing", "the rule g:text"},
		{`sets.A = {include = ["%x31", "%xA0-FF"], within = "g:text"}`, "extra", "the bounds of g:text"},
		{`sets.A = {chars = "1", within = "g:text"}`, "", ""},
		{`sets.A = {chars = "12", within = "g:text"}`, "extra", "the bounds of g:text"},
		{`sets.A = {include = ["PChar", "%x25"], rule = "rfc3986:pchar"}`, "", ""},
		{`sets.A = {include = ["Unreserved", "%x25"], rule = "rfc3986:unreserved"}`, "extra", "the rule rfc3986:unreserved"},
		{`encodings.A = {include = ["PChar", "%x25"], percent = "keep", rule = "rfc3986:pchar"}`, "extra", "the rule rfc3986:pchar"},
		{`encodings.A = {include = ["TChar"], percent = "keep", rule = "rfc9110:token", context = "header-param"}`, "illegal irreversible", "the context header-param"},
		{`encodings.A = {like = "RFC3986", preserve = ["%x25"], context = "path"}`, "irreversible", "the context path"},
		{`encodings.A = {like = "GoQuery", context = "IMAP"}` + imap, "", ""},
		{`encodings.A = {like = "GoQuery", chars = ";?", context = "imap"}` + imap, "illegal delimiter", "the context imap"},
	} {
		r := audited(t, given, tc.spec)
		var kinds []string
		for _, f := range r.Findings {
			kinds = append(kinds, string(f.Kind))
		}
		if strings.Join(kinds, " ") != tc.kinds || strings.Join(r.Failed(), ", ") != tc.failed {
			t.Errorf("%+v: %q fails %q", tc, findings(r), r.Failed())
		}
	}
}

// Work that grew with entries times rules would allocate gigabytes here.
func TestManyEntriesAgainstAChain(t *testing.T) {
	const n = 4000
	var grammar, entries strings.Builder
	for i := range n {
		fmt.Fprintf(&grammar, "r%d = r%d\n", i, i+1)
	}
	for _, end := range []string{`"1"`, "<words>"} {
		for _, claim := range []string{"g:r%d", "g:rr%d"} {
			entries.Reset()
			for i := range n {
				fmt.Fprintf(&entries, "sets.S%d = {chars = '1', rule = '"+claim+"'}\n", i, n-i)
			}
			g := must(abnf.Read("g", strings.NewReader(fmt.Sprintf("%sr%d = %s", &grammar, n, end))))
			a, s := must(audit.New(map[string]*abnf.Grammar{"g": g}, standard)), must(spec.Read("s", strings.NewReader(entries.String())))
			if bytes := testenv.Allocated(func() {
				for _, e := range s.Entries {
					if r, err := a.Entry(e, audit.Terms{}); (err == nil && r.OK()) != (end == `"1"` && claim == "g:r%d") {
						t.Fatalf("%s: %v", e.Rule.Text, err)
					}
				}
			}); bytes > 150<<20 {
				t.Errorf("%s to %s: allocated %d MB", claim, end, bytes>>20)
			}
		}
	}
}

func TestOneMistakeIsNamed(t *testing.T) {
	for _, e := range standard.Entries {
		if e.Rule.Text == "" {
			continue
		}
		for b := range 256 {
			wrong, one, want := *e, codec.SetOf(string([]byte{byte(b)})), audit.Extra
			if wrong.Members = e.Members.Union(one); wrong.Members == e.Members {
				wrong.Members, want = e.Members.Minus(one), audit.Missing
			}
			if b == '%' && want == audit.Extra {
				continue // see TestClaims
			}
			if r := must(shipped.Entry(&wrong, audit.Terms{})); r.OK() || r.Findings[0].Kind != want || r.Findings[0].Chars != one {
				t.Fatalf("%s with a mistake in %q: %s", e.Name, one, findings(r))
			}
		}
	}
}

func TestContexts(t *testing.T) {
	for _, tc := range []struct{ name, context, want string }{
		{"GoPathSegment", "query-value", "delimiter &+="},
		{"URIComponent", "anywhere", "delimiter !'()*"},
		{"URIComponent", "header-param", "illegal '()*"},
		{"URI", "query-value", "illegal #; delimiter &+;="},
		{"S3Key", "path-segment", "delimiter /"},
		{"PathSegment", "userinfo", "illegal @; delimiter :"},
		{"PathSegment", "host", "illegal :@"},
		{"Form", "path", "irreversible  ; needless ~"},
		{"QueryValue", "fragment", ""},
		{"CookieOctet", "cookie", "irreversible %"},
		{"Link", "fragment", "illegal #[]; irreversible %"},
		{"Fragment", "cookie", "illegal ,;"},
	} {
		e := *must(spec.Find(tc.name, standard))
		e.Rule, e.Context = spec.Value{}, spec.Value{Text: tc.context}
		if got := findings(must(shipped.Entry(&e, audit.Terms{}))); got != tc.want {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

func TestHowJavaScriptStands(t *testing.T) {
	component := must(shipped.Entry(must(spec.Find("JSURIComponent", standard)), audit.Terms{}))
	uri := must(shipped.Entry(must(spec.Find("JSURI", standard)), audit.Terms{}))
	escape := must(shipped.Entry(must(spec.Find("JSEscape", standard)), audit.Terms{}))
	got := fmt.Sprint(component.ReservedBare, uri.ReservedEscaped, escape.ReservedBare, escape.UnreservedEscaped)
	if got != "!'()* [] *+/@ ~" || len(uri.Notes) != 1 || !strings.Contains(uri.Notes[0], "IPv6") {
		t.Errorf("got %s, %q", got, uri.Notes)
	}
}

func TestARuleAsANameHasTheMembersThatTheAuditGivesIt(t *testing.T) {
	for _, rule := range must(spec.Rules()) {
		e, err := spec.Find(rule)
		if want := must(shipped.Members(rule)); (err == nil) != (want.Len() > 0) || err == nil && e.Members != want {
			t.Errorf("%s: got %v, %v", rule, e, err)
		}
	}
}

func TestTheNearestEncodingNamesEachMode(t *testing.T) {
	for key, want := range map[string]string{
		`utf8 = "replace"`:       "replaces what is not UTF-8",
		`lower_hex = true`:       "writes lower-case hex",
		`percent = "keep-valid"`: "keeps existing escapes",
	} {
		s := must(spec.Read("s.toml", strings.NewReader("[encodings.Own]\nlike = 'S3Key'\n"+key)))
		if got := must(shipped.Entry(s.Entries[0], audit.Terms{})).Nearest; got != "S3Key, but it "+want {
			t.Errorf("%s: got %q", key, got)
		}
	}
}

func TestAnExampleIsWrittenWithTheEncodingsModes(t *testing.T) {
	for keys, want := range map[string]string{
		"like = 'Form'": `"a b" is written as "a+b"`,
		"like = 'RFC3986'\nexcept = '~'\nlower_hex = true": `"%7e"`,
	} {
		s := must(spec.Read("s.toml", strings.NewReader("[encodings.Own]\ncontext = 'path'\n"+keys)))
		r := must(shipped.Entry(s.Entries[0], audit.Terms{}))
		if len(r.Findings) == 0 || !strings.Contains(r.Findings[0].Example, want) {
			t.Errorf("%s: got %+v, want an example with %s", keys, r.Findings, want)
		}
	}
}
