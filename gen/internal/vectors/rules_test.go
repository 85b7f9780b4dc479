package vectors_test

import (
	"math/rand/v2"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/gen/internal/vectors"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

// The patterns are transcribed from the RFCs.
const (
	plain     = `A-Za-z0-9._~!$&'()*+,;=\-` // RFC 3986's unreserved and sub-delims
	escape    = `%[0-9A-Fa-f]{2}`
	pchar     = `(?:[` + plain + `:@]|` + escape + `)`
	decOctet  = `(?:[0-9]|[1-9][0-9]|1[0-9]{2}|2[0-4][0-9]|25[0-5])`
	tchar     = "!#$%&'*+.^_`|~0-9A-Za-z\\-"
	octet     = `[\x21\x23-\x2B\x2D-\x3A\x3C-\x5B\x5D-\x7E]`
	fieldChar = `[!-~\x80-\xFF]`
)

// A transcription is a rule as a pattern. Each mistake replaces one part of the pattern with another.
type transcription struct {
	pattern  string
	mistakes [][2]string
}

var transcriptions = map[string]transcription{
	"rfc3986:scheme":   {`[A-Za-z][A-Za-z0-9+.\-]*`, [][2]string{{`[A-Za-z][`, `[A-Za-z0-9][`}, {`+.\-`, `+-.`}, {`*`, `+`}, {`[A-Za-z][`, `[a-z][`}, {`Za-z0-9`, `z0-9`}}},
	"rfc3986:query":    {`(?:` + pchar + `|[/?])*`, [][2]string{{`|` + escape, ``}, {`{2}`, `{1}`}, {`[/?]`, `[/?%]`}, {`[/?]`, `[/?#]`}, {`A-Fa-f]{`, `A-F]{`}, {`A-Fa-f]{`, `A-Za-z]{`}}},
	"rfc3986:userinfo": {`(?:[` + plain + `:]|` + escape + `)*`, [][2]string{{`:]`, `:@]`}, {`:]`, `]`}}},
	"rfc3986:pchar":    {pchar, [][2]string{{`{2})`, `{2})+`}}},
	"rfc3986:IPv4address": {decOctet + `(?:\.` + decOctet + `){3}`, [][2]string{
		{`25[0-5]`, `25[0-6]`}, {`25[0-5]`, `25[0-4]`}, {`[1-9][0-9]`, `[0-9][0-9]`}, {`{3}`, `{2,3}`}, {`\.`, `.`}, {`2[0-4]`, `2[0-3]`}, {`1[0-9]{2}`, `1[0-9][0-8]`},
	}},
	"rfc3986:path-absolute":   {`/(?:` + pchar + `+(?:/` + pchar + `*)*)?`, [][2]string{{`)+(?:/`, `)*(?:/`}, {`)*)*)?`, `)+)*)?`}, {`/(?:`, `/?(?:`}}},
	"rfc9110:tchar":           {`[` + tchar + `]+`, [][2]string{{`]+`, `]`}, {`]+`, `]+\n?`}}},
	"rfc9110:token68":         {`[A-Za-z0-9._~+/\-]+=*`, [][2]string{{`]+=*`, `=]+`}, {`=*`, `={0,2}`}, {`]+=`, `]*=`}}},
	"rfc9110:field-value":     {fieldChar + `(?:[ \t!-~\x80-\xFF]*` + fieldChar + `)?`, [][2]string{{` \t`, ` `}, {`*` + fieldChar, `*`}, {`\x80-\xFF`, ``}}},
	"rfc6265:cookie-value":    {octet + `*|"` + octet + `*"`, [][2]string{{`|"`, `|"?`}, {`*"`, `+"`}, {`\x21\x23`, `\x21-\x23`}, {`\x2B\x2D`, `\x2D`}}},
	"rfc6838:restricted-name": {`[A-Za-z0-9][A-Za-z0-9!#$&^_.+\-]{0,126}`, [][2]string{{`126`, `127`}, {`126`, `125`}, {`[A-Za-z0-9][`, `[A-Za-z][`}}},
	"rfc9651:key":             {`[a-z*][a-z0-9_.*\-]*`, [][2]string{{`[a-z*]`, `[a-z]`}, {`[a-z*]`, `(?i)[a-z*]`}}},
	"rfc9651:sf-token":        {`[A-Za-z*][` + tchar + `:/]*`, [][2]string{{`[A-Za-z*]`, `[A-Za-z0-9*]`}, {`:/`, `:`}}},
}

func byPattern(pattern string) func(string) bool {
	return regexp.MustCompile(`\A(?:` + pattern + `)\z`).MatchString
}

func isIPv4(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is4()
}

func isIPv6(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is6() && address.Zone() == ""
}

var isRegName, isFuture = byPattern(`(?:[` + plain + `]|` + escape + `)*`), byPattern(`\[[vV][0-9A-Fa-f]+\.[` + plain + `:]+\]`)

func hostWith(isAddress func(string) bool) func(string) bool {
	return func(text string) bool {
		inside, isOpened := strings.CutPrefix(text, "[")
		inside, isClosed := strings.CutSuffix(inside, "]")
		return isRegName(text) || isFuture(text) || isOpened && isClosed && isAddress(inside)
	}
}

// eachValidator calls test with each validator that is right, and that is not ours.
func eachValidator(test func(rule string, isValid func(string) bool)) {
	for rule, t := range transcriptions {
		test(rule, byPattern(t.pattern))
	}
	test("rfc3986:IPv4address", isIPv4)
	test("rfc3986:IPv6address", isIPv6)
	test("rfc3986:host", hostWith(isIPv6))
}

func ruleOf(t *testing.T, name string) abnf.Result {
	t.Helper()
	standard, err := spec.Standard()
	if err != nil {
		t.Fatal(err)
	}
	e, err := spec.Find(name, standard)
	if err != nil {
		t.Fatal(err)
	}
	return *e.FromRule
}

func casesOf(t *testing.T, name string) []vectors.TextCase {
	t.Helper()
	suite, err := vectors.ForRule(ruleOf(t, name))
	if err != nil {
		t.Fatal(name, err)
	}
	return suite.ContainsAll
}

func firstFailure(cases []vectors.TextCase, isValid func(string) bool) int {
	return slices.IndexFunc(cases, func(c vectors.TextCase) bool { return isValid(c.Text) != c.Valid })
}

func TestARightValidatorPassesARulesCases(t *testing.T) {
	eachValidator(func(rule string, isValid func(string) bool) {
		cases := casesOf(t, rule)
		if i := firstFailure(cases, isValid); i >= 0 {
			t.Errorf("%s: %+v", rule, cases[i])
		}
	})
}

func TestTheMatcherOnRandomTexts(t *testing.T) {
	pieces := strings.Fields(`0 1 25 255 256 a Z f ffff : :: :1 1: . .1 1.2.3.4 % %4 %4f / = " [ ] v * + é`)
	eachValidator(func(rule string, isValid func(string) bool) {
		rng, matcher := rand.New(rand.NewPCG(53, 1)), ruleOf(t, rule).Syntax.Matcher()
		seeds := slices.DeleteFunc(casesOf(t, rule), func(c vectors.TextCase) bool { return !c.Valid })
		verdicts := map[bool]int{}
		for range 3000 {
			// A valid text with a few changes is near the line between valid and not.
			text := []rune(seeds[rng.IntN(min(len(seeds), 150))].Text)
			for range 1 + rng.IntN(3) {
				from := rng.IntN(len(text) + 1)
				text = slices.Replace(text, from, min(len(text), from+rng.IntN(3)), []rune(pieces[rng.IntN(len(pieces))])...)
			}
			got, err := matcher.Matches(string(text))
			if verdicts[got]++; got != isValid(string(text)) || err != nil {
				t.Fatalf("%s on %q: got %t, %v", rule, string(text), got, err)
			}
		}
		if verdicts[true] == 0 {
			t.Errorf("%s: no random text is valid", rule)
		}
	})
}

func TestARulesCasesCatchOneMistake(t *testing.T) {
	for rule, right := range transcriptions {
		cases := casesOf(t, rule)
		for _, mistake := range right.mistakes {
			if wrong := strings.Replace(right.pattern, mistake[0], mistake[1], 1); firstFailure(cases, byPattern(wrong)) < 0 {
				t.Errorf("%s: no case catches %q in %s", rule, mistake, wrong)
			}
		}
	}
	cases := casesOf(t, "rfc3986:host")
	for mistake, isAddress := range map[string]func(string) bool{
		"any hex digits and colons":  byPattern(`[0-9A-Fa-f:.]+`),
		"no IPv4 at the end":         func(text string) bool { return isIPv6(text) && !strings.Contains(text, ".") },
		"only lower case":            func(text string) bool { return isIPv6(text) && text == strings.ToLower(text) },
		":: for at least two groups": func(text string) bool { return isIPv6(text) && strings.Count(text, ":") < 8 },
	} {
		if firstFailure(cases, hostWith(isAddress)) < 0 {
			t.Errorf("no case of host catches %s", mistake)
		}
	}
}

func TestEveryRuleThatShipsHasCases(t *testing.T) {
	names, err := spec.Rules()
	if err != nil {
		t.Fatal(err)
	}
	hasNoMembers := []string{"rfc2396:escaped", "rfc3986:path-empty", "rfc3986:pct-encoded", "rfc8187:pct-encoded"}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return slices.Contains(hasNoMembers, name) }) {
		rule := ruleOf(t, name)
		suite, err := vectors.ForRule(rule)
		if err != nil || !reflect.DeepEqual(suite.Contains, vectors.ForSet(rule.Bytes).Contains) {
			t.Fatal(name, err)
		}
		verdicts := map[bool]int{}
		for _, c := range suite.ContainsAll {
			if verdicts[c.Valid]++; c.Text == "" || !strings.Contains(c.Why, ", in the rule ") {
				t.Fatalf("%s: %+v", name, c)
			}
		}
		if len(verdicts) != 2 {
			t.Errorf("%s has the verdicts %v", name, verdicts)
		}
	}
}

// The cases are those that docs/audit-reference.md promises.
func TestARuleTriesEachCharacterInEachPlace(t *testing.T) {
	isValid := map[string]bool{}
	for _, c := range casesOf(t, "rfc3986:scheme") {
		isValid[c.Text] = c.Valid
	}
	texts := []string{"\naaa", "aaa\n", "aaa\r\n", "aaa\x00", " aaa"}
	for _, c := range vectors.ForSet(percent.Unreserved).Contains {
		char := string(c.Char)
		texts = append(texts, char, char+"aa", "a"+char+"a", "aa"+char)
	}
	for _, text := range texts {
		if _, isTried := isValid[text]; !isTried {
			t.Errorf("no case has %q", text)
		}
	}
}

func TestWhereARulesCasesStop(t *testing.T) {
	for grammar, want := range map[string]rune{`a = "x"`: 0x1d41a, `a = %x20-FF`: 0xff, `a = %x20-BF`: 0x7f, `a = %x20-D7FF`: 0x1d41a} {
		g, err := abnf.Read("g", strings.NewReader(grammar))
		if err != nil {
			t.Fatal(err)
		}
		rule, err := abnf.NewLibrary(map[string]*abnf.Grammar{"g": g}, nil).Set(g, "a")
		if err != nil {
			t.Fatal(err)
		}
		suite, err := vectors.ForRule(rule)
		var last rune
		for _, c := range suite.ContainsAll {
			last = max(last, slices.Max([]rune(c.Text)))
		}
		if last != want || err != nil {
			t.Errorf("%s: the cases stop at %U, %v", grammar, last, err)
		}
	}
}
