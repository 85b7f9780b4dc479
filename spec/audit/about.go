package audit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/percent/percent/spec"
)

// plainWords say what the shipped rules are that no standard set stands for.
var plainWords = map[string]string{
	"rfc2045:token":           "the characters of a MIME token, such as a media type (RFC 2045 §5.1)",
	"rfc2231:attribute-char":  "the characters that may stand bare in a MIME parameter (RFC 2231 §7)",
	"rfc2396:reserved":        "the delimiters of a URI, in the standard before RFC 3986 (RFC 2396 §2.2)",
	"rfc2396:uric":            "the characters of a URI, in the standard before RFC 3986 (RFC 2396 §2)",
	"rfc3986:fragment":        "the characters that may stand bare in a URI's fragment (RFC 3986 §3.5)",
	"rfc3986:host":            "the characters of a URI's host, be it a name or an address (RFC 3986 §3.2.2)",
	"rfc3986:path":            "the characters that may stand bare in a URI's path (RFC 3986 §3.3)",
	"rfc3986:query":           "the characters that may stand bare in a URI's query (RFC 3986 §3.4)",
	"rfc3986:reg-name":        "the characters that may stand bare in a host's name (RFC 3986 §3.2.2)",
	"rfc3986:scheme":          "the characters of a URI's scheme, such as https (RFC 3986 §3.1)",
	"rfc3986:segment-nz-nc":   "the characters that may stand bare in a relative path's first segment (RFC 3986 §3.3)",
	"rfc3986:userinfo":        "the characters that may stand bare in a URI's user name and password (RFC 3986 §3.2.1)",
	"rfc6068:qchar":           "the characters that may stand bare in a field of a mailto: URI (RFC 6068 §2)",
	"rfc6265:path-value":      "the characters of a cookie's path (RFC 6265 §4.1.1)",
	"rfc6838:restricted-name": "the characters of a media type's name, on either side of its slash (RFC 6838 §4.2)",
	"rfc9110:etagc":           "the characters between the quotes of an ETag (RFC 9110 §8.8.3)",
	"rfc9110:field-value":     "the characters of an HTTP header's value (RFC 9110 §5.5)",
	"rfc9110:qdtext":          "the characters that need no backslash in HTTP's quoted strings (RFC 9110 §5.6.4)",
	"rfc9110:token68":         "the characters of HTTP credentials, such as a bearer token (RFC 9110 §11.2)",
	"rfc9651:key":             "the characters of a key in a structured header (RFC 9651 §3.1.2)",
	"rfc9651:sf-token":        "the characters of a token in a structured header (RFC 9651 §3.3.4)",
}

// About says in plain words what a claim names, with the section that defines it.
func (a *Auditor) About(claim string) string {
	grammar, rule, isRule := strings.Cut(strings.ToLower(claim), ":")
	if !isRule {
		e, err := spec.Find(claim, a.own, a.standard)
		if err != nil {
			return "the core rules of ABNF (RFC 5234, Appendix B.1)"
		}
		return aboutEntry(e)
	}
	if a.given[grammar] != nil {
		return "the grammar that is given as " + grammar
	}
	for _, e := range a.standard.Entries {
		if e.Kind == spec.Set && e.Rule.Text == grammar+":"+rule {
			return aboutEntry(e)
		}
	}
	return cmp.Or(plainWords[grammar+":"+rule], "the grammar of RFC "+strings.TrimPrefix(grammar, "rfc"))
}

func aboutEntry(e *spec.Entry) string {
	about, isList := strings.CutPrefix(strings.TrimSuffix(e.Doc, "."), "holds ")
	switch {
	case e.Doc == "":
		about = fmt.Sprintf("%s:%d", e.Pos.File, e.Pos.Line)
	case !isList && e.Kind == spec.Encoding:
		about = "what " + e.Name + " leaves bare: it " + about
	}
	if e.Source == "" {
		return about
	}
	return about + " (" + e.Source + ")"
}
