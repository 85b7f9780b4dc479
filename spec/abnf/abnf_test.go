package abnf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/testenv"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

// set is a Result that compares with ==.
type set struct {
	Bytes codec.Set
	Wide  bool
}

func setOf(text, rule string) (set, error) {
	r, err := among(map[string]string{"g": text}, rule)
	return set{r.Bytes, r.Wide}, err
}

// among returns a rule of the grammar g, which may borrow from the others.
func among(texts map[string]string, rule string) (abnf.Result, error) {
	given := map[string]*abnf.Grammar{}
	for name, text := range texts {
		var err error
		if given[name], err = abnf.Read(name, strings.NewReader(text)); err != nil {
			return abnf.Result{}, err
		}
	}
	return abnf.NewLibrary(given, nil).Set(given["g"], rule)
}

// prose makes a document of the rules that follow it.
var prose = strings.Repeat("Some words about them.\n", 9) + "\n"

const pageBreak = "\n\n\nAuthor            Standards Track            [Page 8]\n\f\nRFC 9999            A Title            April 2011\n\n\n"

func TestSets(t *testing.T) {
	for text, want := range map[string]string{
		`a = "x1"`:                                  "1Xx",
		`A = %s"x" / %i"y" / %S"Z"`:                 "YZxy",
		"a = %x31-33 / %d65.66 / %b1100001":         "123ABa",
		"a = \"1\"\na =/ \"2\"":                     "12",
		`a = 2*3"1" *"2" [ "3" ] 0"4" 0*0b 0<any>`:  "123",
		`a = ";" ; "1"`:                             ";",
		"a = BIT\nBIT = \"7\"":                      "7",
		"a = BIT\nBIT = <see RFC 5234>":             "01",
		`a = "1" / pct-encoded`:                     "1",
		`a = "1" / "%" HEXDIG HEXDIG / "%" 2HEXDIG`: "1",
		`a = "1" / "%" 2*2HEXDIG / "%" 2(HEXDIG) / %x25 (HEXDIG HEXDIG)`: "1",
		"a = \"1\" / p h h / \"%\" x\np = \"%\"\nh = HEXDIG\nx = 2h":     "1",
		`a = "1%25" / %x25.32.46 / "%2" ("0" / "F") / "%" ("3A" / "40")`: "1",
		`a = "%" 3BIT`:                     "01",
		`a = "%" 1*2BIT`:                   "%01",
		`a = "%" BIT "_"`:                  "%01_",
		`a = "%" BIT`:                      "%01",
		`a = "(" [ a ] ")"`:                "()",
		"a = \"1\" / \"2\" b\nb = \"3\" b": "1",
		"a = a":                            "",

		// Layout.
		"a = \"1\" ; one\r / \"2\"\r":                          "12",
		"\ufeffa = \"1\"\r\n  / \"2\"\r\n":                     "12",
		"a\n  = \"1\"":                                         "1",
		"a = \"1\"\n; why\n\t/ \"2\"\n/ \"3\"":                 "123",
		"a = \"1\" /\n\n  \"2\"":                               "12",
		"   a = \"1\"" + pageBreak + "     / \"2\"":            "12",
		"   a = \"1\" /" + pageBreak + "     \"2\"":            "12",
		"   a = \"1\"" + pageBreak + "     BIT":                "01",
		" a = \"1\"" + pageBreak + "   Note that \"2\" is not": "1",
		prose + " a = \"1\"\n\n   \"2\" is not allowed":        "1",
		prose + "   a = \"1\"\n   That is all.":                "1",

		// Company.
		"a = \"1\"\n\na = %x31":                         "1",
		prose + "a = $7\n\na = \"1\"":                   "1",
		prose + "a = \"1\"\n\na = the number of things": "1",
		"a = <see above>\n\na = \"1\"":                  "1",
		"a = \"1\"\nb = 1#a\nc = <words>\nd = missing":  "1",
	} {
		if got, err := setOf(text, "a"); got != (set{Bytes: codec.SetOf(want)}) || err != nil {
			t.Errorf("%s\n got %q, %v\nwant %q", text, got.Bytes, err, want)
		}
	}
	if got, err := setOf("a = %xFE-10FFFF", "a"); got != (set{byteset.Between(0x80, 0xff), true}) || err != nil {
		t.Errorf("wide: %+v, %v", got, err)
	}
}

func TestNeverASmallerSet(t *testing.T) {
	for text, want := range map[string]string{
		"a = \"1\" / b\nb = <any digit>":           `g:2: the rule "b" depends on the prose value <any digit>`,
		`a = "1" / *b`:                             `g:1: the rule "a" depends on "b", which is not defined`,
		"a = \"1\" / b\nb = 1#a":                   `g:2: the rule "b" is not ABNF`,
		"a = \"1\"\na =/ 'x'":                      `g:2: the rule "a" is not ABNF`,
		"a = \"1\"" + pageBreak + "  / #b":         `g:1: the rule "a" is not ABNF`,
		"a = \"1\"\n  = \"2\"":                     `g:2: "= \"2\"" is not ABNF`,
		`a =/ "1"`:                                 "is added to with =/, but not defined",
		"a = %x39-30":                              "not a value or range",
		`a = 3*2"1"`:                               "not a repetition",
		`a = ( "1"`:                                "ends too soon",
		"a = b\nb = \"1\"\n\nb = \"2\"":            `g:2: the rule "b" is defined again at g:4, and the two differ on "12"`,
		"a = \"1\" / \"2\" / a\na = \"1\" / a":     "is defined again at g:2",
		"a = \"1\"\nb = \"2\"\na /= \"*\"":         `g:3: "a /= \"*\"" is not ABNF`,
		"a = \"1\"\n\na\u00a0=/ \"*\"":             `g:3: "a\u00a0=/ \"*\"" is not ABNF`,
		"a = \"1\"\nb = \"2\"\na := \"*\"":         "g:3: ",
		"a = \"1\"\nb = \"2\"\na / \"*\"":          "g:3: ",
		"a = \"1\"\n\n\"2\"":                       "g:3: ",
		"a = \"1\"\na = '2'":                       `g:2: the rule "a" is not ABNF`,
		prose + "a = \"1\"\nb = \"2\"\na /= \"*\"": `g:13: the rule "a" is not ABNF`,
		prose + "a = \"1\"\n\na\u00a0=/ \"*\"":     `g:13: the rule "a" is not ABNF`,
		`b = "1"`:                                  `the rule "a" is not defined`,
		"Only prose.":                              "no ABNF rule here",
		"a = " + strings.Repeat("([", 51) + "a":    "nested deeper than the limit of 100",
		strings.Repeat(" ", 1<<20+1):               "larger than the limit of 1 MiB",
	} {
		if got, err := setOf(text, "a"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s\n got %q, %v\nwant %s", text, got.Bytes, err, want)
		}
	}
}

func TestLongChain(t *testing.T) {
	var b strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&b, "r%d = r%d r%[2]d\n", i, i+1)
	}
	if got, err := setOf(b.String()+`r40000 = "1"`, "r0"); got.Bytes != codec.SetOf("1") || err != nil {
		t.Errorf("got %q, %v", got.Bytes, err)
	}
}

func TestBorrowing(t *testing.T) {
	for _, tc := range []struct{ g, h, i, want string }{
		{"a = b", `b = "1"`, `c = "2"`, `"1" [{b h}]`},
		{"a = <b, see [H], Section 2>", `b = "1"`, `b = %x31`, `"1" [{b h}]`},
		{"a = <a, defined in [H]>", "a = <a, see [I]>", `a = "1"`, `"1" [{a i}]`},
		{"a = b", "b = <c>", `c = "1"`, `"1" [{b h} {c i}]`},
		{"a = b", `B = "1"`, `b = "2"`, `"2" [{b i}]`},
		{"a = b\nb = \"3\"", `b = "1"`, `b = "2"`, `"3" []`},
		{"a = b", `b = "1"`, `b = "2"`, `h:1: the rule "b" is defined again at i:1, and the two differ on "12"`},
		{"a = <b, but not 1>", `b = "1"`, `b = "1"`, "the prose value"},
		{"a = <b>", "b = <a>", `c = "1"`, "only refers back to itself"},
	} {
		r, err := among(map[string]string{"g": tc.g, "h": tc.h, "i": tc.i}, "a")
		if got := fmt.Sprintf("%q %v %v", r.Bytes, r.Loans, err); !strings.Contains(got, tc.want) {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

// The core rules are stated three times: here, for specs, and in RFC 5234.
func TestCoreRules(t *testing.T) {
	rfc := string(testenv.Data(t, "rfc/rfc5234.txt"))
	for _, name := range strings.Fields("ALPHA BIT CHAR CR CRLF CTL DIGIT DQUOTE HEXDIG HTAB LF LWSP OCTET SP VCHAR WSP") {
		want, errRFC := setOf(rfc, name)
		builtin, errBuiltin := setOf("a = "+name, "a")
		s, err := spec.Read("s", strings.NewReader(fmt.Sprintf("sets.A.include = [%q]", name)))
		if err != nil || errRFC != nil || errBuiltin != nil || builtin != want || s.Entries[0].Members != want.Bytes {
			t.Errorf("%s differs: %v, %v, %v", name, err, errRFC, errBuiltin)
		}
	}
}

func TestPublishedRFCs(t *testing.T) {
	const alnum = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	for _, tc := range []struct{ rfc, rule, want, fault string }{
		{rfc: "3986", rule: "query", want: alnum + "-._~!$&'()*+,;=:@/?"},
		{rfc: "3986", rule: "URI-reference", want: alnum + "-._~!$&'()*+,;=:/?#[]@"},
		{rfc: "3986", rule: "IPv6address", want: "0123456789abcdefABCDEF:."},
		{rfc: "3986", rule: "path-empty"},
		{rfc: "6570", rule: "varname", want: alnum + "_."},
		{rfc: "7230", rule: "Connection", want: alnum + "!#$%&'*+-.^_`|~, \t"},
		{rfc: "8187", rule: "mime-charset", want: alnum + "!#$%&+-^_`{}~"},
		{rfc: "8187", rule: "ext-value", fault: "<Language-Tag"},
		{rfc: "6265", rule: "cookie-name", fault: "<token, defined in"},
		{rfc: "5234", rule: "rulename", fault: "is defined again"},
	} {
		text := string(testenv.Data(t, "rfc/rfc"+tc.rfc+".txt"))
		for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
			got, err := setOf(text, tc.rule)
			if got.Bytes != codec.SetOf(tc.want) || (err != nil) != (tc.fault != "") || !strings.Contains(fmt.Sprint(err), tc.fault) {
				t.Errorf("%+v: got %q, %v", tc, got.Bytes, err)
			}
		}
	}
}

// However an RFC's pages happen to break, a rule's set stays the same.
func TestPageBreakAtEveryLine(t *testing.T) {
	lines := strings.SplitAfter(string(testenv.Data(t, "rfc/rfc3986.txt")), "\n")[2690:2795] // Appendix A
	want, err := setOf(strings.Join(lines, ""), "URI-reference")
	if err != nil || want.Bytes.Len() != 84 {
		t.Fatalf("got %q, %v", want.Bytes, err)
	}
	for i := range lines {
		if got, err := setOf(strings.Join(lines[:i], "")+pageBreak+strings.Join(lines[i:], ""), "URI-reference"); got != want || err != nil {
			t.Errorf("a break before %q: %q, %v", lines[i], got.Bytes, err)
		}
	}
}

// A rule that only refers to another has that rule's set, or its error.
func FuzzRead(f *testing.F) {
	f.Add("a = \"x\" / *( b %x30-39 ) [ <p> ]\nb =/ %s\"y\"\nb = 0a")
	f.Add("  a = \"1\"" + pageBreak + "    / a\n\na = %d49")
	f.Fuzz(func(t *testing.T, text string) {
		direct, errDirect := setOf(text, "a")
		if errDirect != nil || strings.Contains(strings.ToLower(text), "alias") || text[0] >= 0xfe {
			return
		}
		if aliased, err := setOf(text+"\n\nalias = a\n", "alias"); aliased != direct && !strings.Contains(fmt.Sprint(err), "is not ABNF") { // one more rule can make it bare
			t.Fatalf("a is %+v, but its alias %+v, %v", direct, aliased, err)
		}
	})
}
