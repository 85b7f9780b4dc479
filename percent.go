// Package percent has the standard character sets and percent-encodings as
// static tables, and functions on them: queries, paths, display, and
// JavaScript's six.
//
// An encoding leaves some bytes bare, which means unescaped, and writes each other byte as %XX.
// It is a [*codec.Encoding], and works on one key, value or segment. When in doubt use [RFC3986]:
//
//	percent.RFC3986.Encode("中文 & more") // %E4%B8%AD%E6%96%87%20%26%20more
//
// Which encoding is for what:
//
//   - Any data in any part of a URL, and signatures: [RFC3986].
//   - One part of a URL, kept readable: [PathSegment], [Path], [QueryValue], [Fragment], [Userinfo].
//   - A key or a value of an HTML form: [Form].
//   - A whole URL that may be partly escaped already: [Link].
//   - The bytes that another library writes: [GoQuery], [GoPathSegment], [URIComponent], [URI], [PHPForm].
//   - A field of a header: [HeaderParam], [Cookie], [Baggage], [GRPCMessage], [MultipartName].
//   - The path of an S3 object: [S3Key]. A field of a mailto: URI: [Mailto].
//   - The sets of the URL Standard: [WHATWGPath] and the others of that prefix.
//
// The other tables, such as [Unreserved] and [TChar], are [codec.Set] values, for testing characters.
//
// For a whole query or form body use [ParseQuery] and [Query], or edit one in place with
// [FilterParams] and [SetParam]. For a path use [EncodeSegments], [DecodeSegments] and [DecodeFilePath].
//
// For other characters, or to have an encoder with no dependency, run the command
// [github.com/percent/percent/gen/cmd/percent] from go generate.
//
// JavaScript's functions work on text: they fail wherever JavaScript throws a URIError, and also when the
// input or the result is not UTF-8. Their errors are [*codec.Error] values.
//
// The tables cost nothing at start-up, and a program holds only those it names.
// The functions read this package's variables, so do not assign to them.
package percent

import (
	"sync"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/text"
)

//go:generate go run ./gen/cmd/percent gen --runtime -o tables_gen.go
//go:generate go run ./gen/cmd/percent show --format markdown -o docs/sets.md
//go:generate go run ./gen/cmd/percent show --format svg -o docs/matrix.svg RFC3986 JSEscape URIComponent URI Form GoQuery S3Key QueryValue PathSegment Userinfo HeaderParam

// EncodeURIComponent is JavaScript's encodeURIComponent.
func EncodeURIComponent(s string) (string, error) { return text.Encode(URIComponent, s) }

// DecodeURIComponent is JavaScript's decodeURIComponent.
func DecodeURIComponent(s string) (string, error) { return text.Decode(URIComponent, s) }

// EncodeURI is JavaScript's encodeURI.
func EncodeURI(s string) (string, error) { return text.Encode(URI, s) }

// DecodeURI is JavaScript's decodeURI. It leaves the escapes of
// [JSURIReserved] as they are written.
func DecodeURI(s string) (string, error) { return text.Decode(URI, s) }

// LegacyEscape is JavaScript's escape, which works on UTF-16: é is %E9, and 😀
// is %uD83D%uDE00. That is not URL encoding.
func LegacyEscape(s string) (string, error) {
	legacy.Do(func() { legacy.encoding, _ = codec.New(JSEscape, codec.Options{}) }) // the set has no '%'
	return text.Escape(legacy.encoding, s)
}

// legacy is built at its first use, because JSEscape is a set, not an encoding.
var legacy struct {
	sync.Once
	encoding *codec.Encoding
}

// LegacyUnescape is JavaScript's unescape. It copies a malformed escape, and
// refuses a lone surrogate.
func LegacyUnescape(s string) (string, error) { return text.Unescape(RFC3986, s) }

// Normalize applies the escape rules of RFC 3986 §6.2.2, and no others: it
// decodes the escapes of [Unreserved] and writes the rest in upper case. It is
// idempotent, and refuses a malformed escape.
//
// It decodes nothing that would then be a scheme, a port or a drive, as in
// "java%73cript:" and "file:///%43:/"; nothing in a URN (RFC 8141 §3.1); and
// nothing in a data: URL up to its first comma.
//
// It turns %2e%2e into "..", so normalise a path before you check it, not after.
func Normalize(s string) (string, error) { return text.Normalize(Unreserved, s, text.URLState{}) }

// Display returns a URL for people to read (RFC 3987 §3.2, §4.1). It decodes
// unreserved characters, and visible text beyond ASCII, wherever [Normalize] may decode.
// Blanks, controls, bidirectional and invisible characters, padlocks and bad UTF-8
// come out escaped, even if they went in bare. So do characters that are newer
// than Go's Unicode tables ([unicode.Version]).
//
// The result means what uri means, with every byte of uri taken as data: a browser
// would drop some bare blanks instead. It cannot detect letters that look alike.
func Display(uri string) string {
	display.Do(func() { display.Displayer, _ = text.NewDisplayer(Unreserved) }) // the set has no '%'
	return display.Display(uri, text.URLState{})
}

// display is built at its first use.
var display struct {
	sync.Once
	*text.Displayer
}

// Truncate returns the longest prefix of encoded text, of at most n bytes, that
// cuts no escape and no character, bare or escaped. It takes constant time.
func Truncate(s string, n int) string {
	if len(s) <= n {
		return s
	}
	// Reading may start anywhere, because it is back in step at the start of the next character.
	end := max(0, max(0, n)-escape.MaxCharLen)
	for end < n {
		next := escape.ReadChar(s, end).End
		if next > n {
			break
		}
		end = next
	}
	return s[:end]
}
