package audit_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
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
	shipped  = must(audit.New(nil))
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
		if r, err := a.Entry(e); err != nil || !r.OK() {
			t.Errorf("%s: %+v, %v", e.Name, r, err)
		}
	}
}

func TestStandardSpecKeepsItsClaims(t *testing.T) { checkStandard(t, shipped) }

func TestStandardSpecAgainstTheRFCs(t *testing.T) {
	grammars := map[string]*abnf.Grammar{}
	for name, file := range map[string]string{"rfc3986": "rfc3986", "rfc6265": "rfc6265", "rfc8187": "rfc8187", "rfc9110": "rfc7230"} {
		published := must(abnf.Read(file, bytes.NewReader(testenv.Data(t, "rfc/"+file+".txt"))))
		grammars[name] = published
		ours := must(abnf.Read(name, bytes.NewReader(testenv.Read(t, "grammars/"+name+".abnf"))))
		for rule := range ours.Names() {
			if got, want := must(ours.Set(rule)), must(published.Set(rule)); got != want {
				t.Errorf("%s:%s is %q, but the RFC has %q", name, rule, got.Bytes, want.Bytes)
			}
		}
	}
	checkStandard(t, must(audit.New(grammars)))
}

func TestOneSlipIsNamed(t *testing.T) {
	for _, e := range standard.Entries {
		if e.Rule.Text == "" {
			continue
		}
		for b := range 256 {
			slipped, one, want := *e, codec.SetOf(string([]byte{byte(b)})), audit.Extra
			if slipped.Members = e.Members.Union(one); slipped.Members == e.Members {
				slipped.Members, want = e.Members.Minus(one), audit.Missing
			}
			if r := must(shipped.Entry(&slipped)); r.OK() || r.Findings[0].Kind != want || r.Findings[0].Chars != one {
				t.Fatalf("%s with a slip in %q: %s", e.Name, one, findings(r))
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
		if got := findings(must(shipped.Entry(&e))); got != tc.want {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

func TestHowJavaScriptStands(t *testing.T) {
	component := must(shipped.Entry(must(spec.Find("JSURIComponent", standard))))
	uri := must(shipped.Entry(must(spec.Find("JSURI", standard))))
	escape := must(shipped.Entry(must(spec.Find("JSEscape", standard))))
	got := fmt.Sprint(component.ReservedBare, uri.ReservedEscaped, escape.ReservedBare, escape.UnreservedEscaped)
	if got != "!'()* [] *+/@ ~" || len(uri.Notes) != 1 || !strings.Contains(uri.Notes[0], "IPv6") {
		t.Errorf("got %s, %q", got, uri.Notes)
	}
}
