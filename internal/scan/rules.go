package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

// A Rule is a standard entry, or a rule of a grammar that ships.
type Rule struct {
	Name  string
	Claim string // what a pin would hold a set to: the entry's own rule, or else the name
	About string // what it is, in plain words

	isCommon bool   // a set can be near it without a word
	words    string // in a set's name, these say that it may mean this rule
	// subjects are pairs of words that, in a set's name, say plainly that it means this rule.
	subjects string
	// hasLowerCase says that some code applies the rule without capitals, as HTTP/2 does to a header's name.
	hasLowerCase bool
	optional     codec.Set // members that code often tests apart
	members      codec.Set
}

const mediaType = "mediatype mimetype"

// otherSubjects are the words that say that a set follows a standard which is not among the rules.
const otherSubjects = "urn mailto yaml toml xml css"

// rules are the rules that code commonly follows. If two are equally near, the first wins. The other
// standard entries come after them, and must match exactly.
var rules = []Rule{
	{Name: "Unreserved", isCommon: true, words: "unreserved"},
	{
		Name: "TChar", isCommon: true, words: "token tchar", hasLowerCase: true,
		subjects: "headername headerkey cookiename " + mediaType,
	},
	{Name: "PChar", isCommon: true, words: "pchar segment path"},
	{Name: "Path", isCommon: true, words: "path"},
	{Name: "rfc3986:query", isCommon: true, words: "query"},
	{Name: "Fragment", words: "fragment"},
	{Name: "rfc3986:userinfo", isCommon: true, words: "userinfo"},
	{Name: "rfc3986:reg-name", isCommon: true, words: "host hostname"},
	{Name: "rfc3986:scheme", isCommon: true, words: "scheme"},
	{Name: "AttrChar", isCommon: true, words: "attr"},
	{Name: "CookieOctet", isCommon: true, words: "cookie"},
	{Name: "JSURIComponent", isCommon: true},
	{Name: "JSURI", isCommon: true},
	{Name: "Link", isCommon: true},
	{Name: "rfc3986:host", words: "host"},
	{Name: "rfc3986:segment-nz-nc"},
	{Name: "rfc6068:qchar", words: "qchar"},
	{Name: "rfc2396:uric", words: "uric"},
	{Name: "Reserved", words: "reserved"},
	{Name: "rfc2396:reserved", words: "reserved"},
	{Name: "GenDelims", words: "gen"},
	{Name: "SubDelims", words: "sub"},
	{Name: "QueryValue", words: "query"},
	{Name: "WHATWGPath", words: "path"},
	{Name: "WHATWGQuery", words: "query"},
	{Name: "WHATWGFragment", words: "fragment"},
	{Name: "WHATWGUserinfo", words: "userinfo"},
	{Name: "rfc2045:token", words: "mime tspecial", subjects: mediaType},
	{Name: "rfc2231:attribute-char"},
	{Name: "rfc6838:restricted-name", subjects: mediaType},
	{Name: "rfc9651:sf-token", words: "sf"},
	{Name: "rfc9651:key"},
	{Name: "rfc9110:token68", words: "token68", optional: codec.SetOf("=")},
	{Name: "rfc9110:field-value", subjects: "headervalue"},
	{Name: "rfc9110:qdtext", words: "qdtext"},
	{Name: "rfc9110:etagc", words: "etag"},
	{Name: "rfc6265:path-value", subjects: "cookiepath"},
}

// indistinct entries are never compared, because they look like the class of any identifier, or like any range.
var indistinct = []string{"PHPForm", "MultipartName", "WHATWGC0Control", "GRPCMessage"}

// A Standard holds the rules that sets are compared with.
type Standard struct {
	rules []Rule
	// everyday sets have nothing to do with URLs or HTTP.
	everyday   []codec.Set
	delimiters codec.Set // of a URI
}

// NewStandard builds a Standard from the standard spec.
func NewStandard(standard *spec.Spec) (*Standard, error) {
	auditor, err := audit.New(nil, standard)
	if err != nil {
		return nil, err
	}
	s := &Standard{rules: slices.Clone(rules), everyday: everydaySets(), delimiters: auditor.Delimiters()}
	claims := map[string]string{}
	for _, e := range standard.Entries {
		claims[e.Name] = e.Rule.Text
		isListed := slices.ContainsFunc(rules, func(r Rule) bool { return r.Name == e.Name })
		if !isListed && !slices.Contains(indistinct, e.Name) {
			s.rules = append(s.rules, Rule{Name: e.Name})
		}
	}
	for i, r := range s.rules {
		s.rules[i].Claim = cmp.Or(claims[r.Name], r.Name)
		s.rules[i].About = auditor.About(s.rules[i].Claim)
		members, err := auditor.Members(r.Name)
		if err != nil {
			return nil, err
		}
		s.rules[i].members = members
	}
	return s, nil
}

func everydaySets() []codec.Set {
	sets := []codec.Set{{}, byteset.Visible, byteset.Printable, byteset.Alphanumeric}
	// These are names, paths, base64, and the characters that a shell needs no quotes for.
	for _, marks := range strings.Fields("_ _- -. +- _-. _-./ _-.+ _-.: _-.@ _-./: +/ +/= _-+/= _-.+/ _@%+=:,./-") {
		sets = append(sets, byteset.Alphanumeric.Union(codec.SetOf(marks)))
	}
	// These are the characters that are special in a regular expression, a shell or HTML.
	for _, marks := range []string{`\.+*?()|[]{}^$`, `\.+*?()|[]{}^$-/`, "!\"#$&'()*;<>?[\\]`{|}~", "\"'<>&"} {
		sets = append(sets, codec.SetOf(marks))
	}
	return sets
}
