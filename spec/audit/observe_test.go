package audit_test

import (
	"encoding/hex"
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

var sample, printable = audit.Sample(false), audit.Sample(true)

func observe(t *testing.T, output string) *audit.Report {
	t.Helper()
	o, err := audit.Observe(output)
	if err != nil {
		t.Fatalf("%s: %v", output, err)
	}
	return must(shipped.Observed(o, audit.Terms{}))
}

// reproduce encodes the sample with the spec that a report gives.
func reproduce(r *audit.Report) string {
	e := must(spec.Read("observed", strings.NewReader(spec.Format(r.Entry)))).Entries[0]
	return must(codec.New(e.Members, e.Options)).Encode(audit.Sample(r.Observation.Printable))
}

func TestForeignEncoders(t *testing.T) {
	node := func(f string) func(*testing.T) string {
		return func(t *testing.T) string {
			return testenv.Run(t, "", "node", "-p", f+"(Buffer.from(process.argv[1], 'hex').toString())", hex.EncodeToString([]byte(sample)))
		}
	}
	python := func(f string) func(*testing.T) string {
		return func(t *testing.T) string {
			return testenv.Run(t, "", "python3", "-X", "utf8", "-c", "import sys, urllib.parse as p; print(p."+f+"(bytes.fromhex(sys.argv[1]).decode()))", hex.EncodeToString([]byte(sample)))
		}
	}
	for _, tc := range []struct {
		want   string
		output func(*testing.T) string
	}{
		{"URIComponent", node("encodeURIComponent")},
		{"URI", node("encodeURI")},
		{"JSEscape", node("escape")},
		{"S3Key", python("quote")},
		{"GoQuery", python("quote_plus")},
		{"GoQuery", func(*testing.T) string { return url.QueryEscape(sample) }},
		{"GoPathSegment", func(*testing.T) string { return url.PathEscape(sample) }},
	} {
		t.Run(tc.want, func(t *testing.T) {
			output := strings.TrimSpace(tc.output(t))
			r := observe(t, output)
			if !slices.Equal(r.SameAs, []string{tc.want}) {
				t.Errorf("same as %q, nearest %s", r.SameAs, r.Nearest)
			}
			if tc.want == "JSEscape" {
				if r.Observation.NonASCII != audit.AsUnits || r.Reproducible() == nil {
					t.Errorf("missed the %%u escapes: %+v", r.Observation)
				}
			} else if got := reproduce(r); got != output {
				t.Errorf("its spec gives\n%s, want\n%s", got, output)
			}
		})
	}
}

func TestEveryStandardEncodingIsRecognised(t *testing.T) {
	for _, e := range standard.Entries {
		if e.Kind == spec.Encoding {
			if r := observe(t, must(codec.New(e.Members, e.Options)).Encode(sample)); !slices.Contains(r.SameAs, e.Name) {
				t.Errorf("%s is the same as %q, nearest %s", e.Name, r.SameAs, r.Nearest)
			}
		}
	}
}

func TestOddEncoders(t *testing.T) {
	const utf8Tail = "%C3%A9%E4%B8%AD%F0%9F%98%80"
	query := url.QueryEscape(sample)
	for _, tc := range []struct {
		output, nearest string
		reproducible    bool
	}{
		{url.QueryEscape(sample+"\n") + "\r\n", "", true},
		{strings.Replace(query, "%21", "!", 1), `GoQuery, but it leaves "!" bare`, true},
		{strings.Replace(query, utf8Tail, "é中😀", 1), `GoQuery, but it leaves x80-xFF bare`, true},
		{strings.Replace(query, utf8Tail, "%E9%3F%3F", 1), `GoQuery, but it writes "é中😀" as "%E9%3F%3F"`, false},
		{strings.Replace(query, "%3A", "%3a", 1), "GoQuery, but it mixes the cases", false},
		{strings.Replace(query, "%2B", "+", 1), `GoQuery, but it leaves "+" bare`, false},
		{must(codec.New(codec.Set{}, codec.Options{LowerHex: true})).Encode(sample), "writes lower-case hex", true},
	} {
		r := observe(t, tc.output)
		if !strings.Contains(r.Nearest, tc.nearest) || (tc.nearest == "") != (len(r.SameAs) > 0) || (r.Reproducible() == nil) != tc.reproducible {
			t.Errorf("%s\nsame as %q, nearest %s, %v", tc.output, r.SameAs, r.Nearest, r.Reproducible())
		}
	}
}

func TestControls(t *testing.T) {
	right := must(codec.New(must(spec.Find("RFC3986", standard)).Members, codec.Options{}))
	for _, control := range []string{"\x00", "\t", "\n", "\r", "\x7f"} {
		o := must(audit.Observe(strings.Replace(right.Encode(sample), right.Encode(control), control, 1)))
		o.Entry.Context.Text = audit.Anywhere
		if r := must(shipped.Observed(o, audit.Terms{})); findings(r) != "illegal "+control || r.SameAs != nil {
			t.Errorf("a bare %q: %q, same as %q", control, findings(r), r.SameAs)
		}
	}
	if r := observe(t, right.Encode(printable)); !r.Observation.Printable || observe(t, right.Encode(sample)).Observation.Printable {
		t.Error("the samples are not told apart")
	}
}

func TestDepartures(t *testing.T) {
	query := url.QueryEscape(sample)
	for output, column := range map[string]int{
		"":                                     1,
		`"` + query + `"`:                      1,
		strings.Replace(query, "%01", "", 1):   7,
		strings.Replace(query, "%0A", "%A", 1): 34,
		query[:20]:                             19,
		query + "\nmore":                       len(query) + 1,
		query + "!":                            len(query) + 1,
	} {
		_, err := audit.Observe(output)
		var d *audit.Departure
		if !errors.As(err, &d) || d.Column != column {
			t.Errorf("%s: %v, want column %d", output, err, column)
		}
	}
}

func TestTextThatWasEncodedTwice(t *testing.T) {
	for _, twice := range []string{url.QueryEscape(url.QueryEscape(sample)), url.PathEscape(url.PathEscape(sample)), url.PathEscape(url.PathEscape(audit.Sample(true)))} {
		if _, err := audit.Observe(twice); !errors.Is(err, audit.ErrEncodedTwice) {
			t.Errorf("%.20s: got %v", twice, err)
		}
	}
}

// Whatever is called reproducible must be reproduced.
func FuzzObserve(f *testing.F) {
	f.Add(sample)
	f.Add(printable)
	f.Add(url.QueryEscape(sample))
	f.Add(url.PathEscape(sample) + "%0A\n")
	f.Fuzz(func(t *testing.T, output string) {
		o, err := audit.Observe(output)
		if err != nil {
			return
		}
		if r := must(shipped.Observed(o, audit.Terms{})); r.Reproducible() == nil && !strings.HasPrefix(strings.Replace(output, "\r\n", "\n", 1), reproduce(r)) {
			t.Fatalf("its spec gives %q", reproduce(r))
		}
	})
}
