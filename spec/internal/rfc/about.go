package rfc

import (
	"cmp"
	"slices"
	"strings"
)

// plainWords describe the rules that code often follows, and that no standard set stands for.
var plainWords = map[string]string{
	"rfc2045:token":           "the characters of a MIME token, such as a parameter's name",
	"rfc2231:attribute-char":  "the characters that may be left unescaped in a MIME parameter",
	"rfc2396:reserved":        "the delimiters of a URI, in the standard before RFC 3986",
	"rfc2396:uric":            "the characters of a URI, in the standard before RFC 3986",
	"rfc3986:fragment":        "the characters of a URI's fragment",
	"rfc3986:host":            "the characters of a URI's host, whether a name or an address",
	"rfc3986:path":            "the characters of a URI's whole path, with the slash",
	"rfc3986:query":           "the characters of a URI's whole query, with the delimiters of its pairs",
	"rfc3986:reg-name":        "the characters of a host's name",
	"rfc3986:scheme":          "the characters of a URI's scheme, such as https",
	"rfc3986:segment-nz-nc":   "the characters of a relative path's first segment",
	"rfc3986:userinfo":        "the characters of a URI's userinfo, with the colon between a user and a password",
	"rfc6068:qchar":           "the characters that may be left unescaped in a field of a mailto: URI",
	"rfc6265:path-value":      "the characters of a cookie's path",
	"rfc6838:restricted-name": "the characters of a media type's name, on either side of its slash",
	"rfc9110:etagc":           "the characters between the quotes of an ETag",
	"rfc9110:field-value":     "the characters of an HTTP header's value",
	"rfc9110:qdtext":          "the characters that need no backslash in HTTP's quoted strings",
	"rfc9110:token68":         "the characters of HTTP credentials, such as a bearer token",
	"rfc9651:key":             "the characters of a key in a structured header",
	"rfc9651:sf-token":        "the characters of a token in a structured header",
}

// sections lists, for each grammar, the rules that each section of its RFC defines.
var sections = map[string]map[string]string{
	"rfc2045": {"5.1": "token tspecials"},
	"rfc2231": {"7": "attribute-char"},
	"rfc2396": {"2": "uric", "2.2": "reserved", "2.3": "unreserved mark", "2.4.1": "escaped"},
	"rfc3986": {
		"2.1":   "pct-encoded",
		"2.2":   "reserved gen-delims sub-delims",
		"2.3":   "unreserved",
		"3":     "uri hier-part",
		"3.1":   "scheme",
		"3.2":   "authority",
		"3.2.1": "userinfo",
		"3.2.2": "host ip-literal ipvfuture ipv6address h16 ls32 ipv4address dec-octet reg-name",
		"3.2.3": "port",
		"3.3": "path path-abempty path-absolute path-noscheme path-rootless path-empty " +
			"segment segment-nz segment-nz-nc pchar",
		"3.4": "query",
		"3.5": "fragment",
		"4.1": "uri-reference",
		"4.2": "relative-ref relative-part",
		"4.3": "absolute-uri",
	},
	"rfc6068": {"2": "qchar some-delims"},
	"rfc6265": {"4.1.1": "cookie-name path-value cookie-value cookie-octet"},
	"rfc6838": {"4.2": "type-name subtype-name restricted-name restricted-name-first restricted-name-chars"},
	"rfc8187": {"3.2.1": "value-chars pct-encoded attr-char"},
	"rfc9110": {
		"4.1":   "absolute-path",
		"5.1":   "field-name",
		"5.5":   "field-value field-content field-vchar obs-text",
		"5.6.2": "token tchar",
		"5.6.4": "qdtext",
		"8.8.3": "etagc",
		"11.2":  "token68",
	},
	"rfc9651": {"3.1.2": "key lcalpha", "3.3.4": "sf-token"},
}

// Describe returns a noun phrase for the members of a rule. Both names are in lower case.
func Describe(grammar, rule string) string {
	return cmp.Or(plainWords[grammar+":"+rule], "the characters of the rule "+rule)
}

// Source returns where a rule is defined, such as "RFC 3986 §3.1". Both names are in lower case.
func Source(grammar, rule string) string {
	source := "RFC " + strings.TrimPrefix(grammar, "rfc")
	for section, rules := range sections[grammar] {
		if slices.Contains(strings.Fields(rules), rule) {
			return source + " §" + section
		}
	}
	return source
}
