package percent_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"github.com/percent/percent"
)

func Example() {
	fmt.Println(percent.RFC3986.Encode("中文 & more"))
	fmt.Println(percent.Form.Decode("a+b%2Bc"))
	fmt.Println(percent.TChar.Contains('@'))
	// Output:
	// %E4%B8%AD%E6%96%87%20%26%20more
	// a b+c <nil>
	// false
}

func ExampleEncodeURIComponent() {
	fmt.Println(percent.EncodeURIComponent("中文"))
	fmt.Println(percent.EncodeURIComponent("P&G"))
	// Output:
	// %E4%B8%AD%E6%96%87 <nil>
	// P%26G <nil>
}

func ExampleDecodeURIComponent() {
	fmt.Println(percent.DecodeURIComponent("P%26G+%C3%A9"))
	_, err := percent.DecodeURIComponent("caf%E9")
	fmt.Println(err)
	// Output:
	// P&G+é <nil>
	// invalid UTF-8 at offset 3
}

func ExampleEncodeURI() {
	fmt.Println(percent.EncodeURI("http://example.com/some other thing?a=1#b"))
	// Output: http://example.com/some%20other%20thing?a=1#b <nil>
}

func ExampleDecodeURI() {
	fmt.Println(percent.DecodeURI("%2f%23%41%25"))
	// Output: %2f%23A% <nil>
}

func ExampleLegacyEscape() {
	fmt.Println(percent.LegacyEscape("é中😀@"))
	// Output: %E9%u4E2D%uD83D%uDE00@ <nil>
}

func ExampleLegacyUnescape() {
	fmt.Println(percent.LegacyUnescape("%E9%u4E2D%uD83D%uDE00@"))
	fmt.Println(percent.LegacyUnescape("%zz%U0041"))
	// Output:
	// é中😀@ <nil>
	// %zz%U0041 <nil>
}

func ExampleNormalize() {
	fmt.Println(percent.Normalize("/%7eme%2fx/%2e%2e"))
	// Output: /~me%2Fx/.. <nil>
}

func ExampleParseQuery() {
	q, _ := percent.ParseQuery("tag=a%26b&debug&tag=c+d;e")
	fmt.Printf("%+v\n", []percent.Param(q))
	_, err := percent.ParseQuery("off=15%")
	fmt.Println(err)
	// Output:
	// [{Key:tag Value:a&b NoValue:false} {Key:debug Value: NoValue:true} {Key:tag Value:c d;e NoValue:false}]
	// malformed percent escape at offset 6
}

func ExampleParseForm() {
	q, _ := percent.ParseForm("off=15%&name=caf%E9")
	fmt.Printf("%+q\n", q.Values())
	// Output: map["name":["caf\ufffd"] "off":["15%"]]
}

func ExampleParams() {
	for p, err := range percent.Params("a=1&b=%zz&c=3") {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(p.Key, p.Value)
	}
	// Output:
	// a 1
	// malformed percent escape at offset 6
	// c 3
}

func ExampleQueryOf() {
	fmt.Println(percent.QueryOf(url.Values{"q": {"a b"}, "lang": {"go", "c"}}))
	// Output: lang=go&lang=c&q=a%20b
}

func ExampleQuery_Values() {
	q, _ := percent.ParseQuery("b=1&a=2&b=3")
	fmt.Println(q.Values())
	// Output: map[a:[2] b:[1 3]]
}

func ExampleQuery_Get() {
	q, _ := percent.ParseQuery("page=2&page=3")
	fmt.Println(q.Get("page"))
	// Output: 2 true
}

func ExampleQuery_Add() {
	var q percent.Query
	q.Add("q", "1&admin=1")
	q.Add("q", "é")
	fmt.Println(q)
	// Output: q=1%26admin%3D1&q=%C3%A9
}

func ExampleQuery_Set() {
	q, _ := percent.ParseQuery("page=1&sort=name&page=9")
	q.Set("page", "2")
	fmt.Println(q)
	// Output: page=2&sort=name
}

func ExampleQuery_Del() {
	q, _ := percent.ParseQuery("utm=a&id=7&utm=b")
	q.Del("utm")
	fmt.Println(q)
	// Output: id=7
}

func ExampleQuery_String() {
	fmt.Println(percent.Query{{Key: "q", Value: "a b+c"}, {Key: "acl", NoValue: true}}.String())
	// Output: q=a%20b%2Bc&acl
}

func ExampleQuery_Append() {
	fmt.Printf("%s\n", percent.Query{{Key: "q", Value: "a b"}}.Append([]byte("/search?")))
	// Output: /search?q=a%20b
}

func ExampleQuery_Form() {
	fmt.Println(percent.Query{{Key: "q", Value: "a b~"}, {Key: "acl", NoValue: true}}.Form())
	// Output: q=a+b%7E&acl=
}

func ExampleQuery_Canonical() {
	q, _ := percent.ParseQuery("prefix=a+b&max-keys=2&acl")
	fmt.Println(q.Canonical())
	// Output: acl=&max-keys=2&prefix=a%20b
}

func ExampleEncodeSegments() {
	fmt.Println(percent.EncodeSegments("bands", "AC/DC"))
	_, err := percent.EncodeSegments("users", "..")
	fmt.Println(err)
	// Output:
	// /bands/AC%2FDC <nil>
	// segment 2 is "..", which no escaping protects
}

func ExampleDecodeFilePath() {
	fmt.Println(percent.DecodeFilePath("/docs/caf%C3%A9.txt"))
	_, err := percent.DecodeFilePath("/docs/%2e%2e/secret")
	fmt.Println(err)
	// Output:
	// docs/café.txt <nil>
	// dot segment at offset 6
}

func ExampleDisplay() {
	fmt.Println(percent.Display("https://example.org/%E6%97%85/a%2Fb%E2%80%AE"))
	// Output: https://example.org/旅/a%2Fb%E2%80%AE
}

// A url.URL takes escaped text only in RawPath, and only beside its Path.
func Example_withNetURL() {
	raw, _ := percent.EncodeSegments("bands", "AC/DC")
	path, _ := percent.Path.Decode(raw)
	fmt.Println(&url.URL{Path: raw})
	fmt.Printf("%q\n", &url.URL{RawPath: raw})
	fmt.Println(&url.URL{Path: path, RawPath: raw})
	// Output:
	// /bands/AC%252FDC
	// ""
	// /bands/AC%2FDC
}

func ExampleRawParam() {
	tags, _ := percent.RawParam("tag=red%2Cblue,green", "tag")
	for _, item := range strings.Split(tags, ",") {
		fmt.Println(percent.QueryValue.Decode(item))
	}
	// Output:
	// red,blue <nil>
	// green <nil>
}

func ExampleSetParam() {
	fmt.Println(percent.SetParam("ids=1,2&page=1&off=5%", "page", "2"))
	// Output: ids=1,2&page=2&off=5%
}

func ExampleDelParam() {
	fmt.Println(percent.DelParam("utm_id=7&next=/a/b", "utm_id"))
	// Output: next=/a/b
}

func ExampleDecodeSegments() {
	segments, err := percent.DecodeSegments("/bands/AC%2FDC")
	fmt.Printf("%q %v\n", segments, err)
	// Output: ["bands" "AC/DC"] <nil>
}

func ExampleTruncate() {
	fmt.Println(percent.Truncate("ab%E6%97%A5%E6%9C%AC", 17))
	// Output: ab%E6%97%A5
}

// Without KeepEscapes, the router would read this path as three segments.
func ExampleKeepEscapes_router() {
	router := http.NewServeMux()
	router.HandleFunc("/bands/{band}", func(_ http.ResponseWriter, r *http.Request) {
		fmt.Println(r.PathValue("band"))
	})
	r := httptest.NewRequest(http.MethodGet, "/bands/é%2Falbums", nil)
	percent.KeepEscapes(r.URL)
	router.ServeHTTP(httptest.NewRecorder(), r)
	// Output: é/albums
}

func ExampleFilterParams() {
	isNoTracker := func(key string) bool { return !strings.HasPrefix(key, "utm_") }
	fmt.Println(percent.FilterParams("utm_source=mail&ids=1,2&utm%5Fid=7&off=5%", isNoTracker))
	// Output: ids=1,2&off=5%
}

// A client that knows filename* takes it, and the others take filename (RFC 6266 §4.3).
func Example_contentDisposition() {
	name := `Größe "100%".pdf`
	// The plain parameter has no escapes that clients agree on (RFC 6266, Appendix D).
	fallback := strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' || strings.ContainsRune(`"\%`, r) {
			return '_'
		}
		return r
	}, name)
	fmt.Printf(`attachment; filename="%s"; filename*=UTF-8''%s`, fallback, percent.HeaderParam.Encode(name))
	// Output: attachment; filename="Gr__e _100__.pdf"; filename*=UTF-8''Gr%C3%B6%C3%9Fe%20%22100%25%22.pdf
}

func ExampleKeepEscapes() {
	u, _ := url.ParseRequestURI("/bands/é%2Falbums")
	fmt.Println(u.EscapedPath())
	percent.KeepEscapes(u)
	fmt.Println(u.EscapedPath())
	// Output:
	// /bands/%C3%A9/albums
	// /bands/%C3%A9%2Falbums
}

func ExampleEscapedPath() {
	u, _ := url.ParseRequestURI("/a%2Fb|c")
	fmt.Println(u.EscapedPath())
	fmt.Println(percent.EscapedPath(u))
	// Output:
	// /a/b%7Cc
	// /a%2Fb|c
}
