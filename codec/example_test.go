package codec_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
)

func ExampleNew() {
	enc, err := codec.New(percent.Unreserved.Union(codec.SetOf(":")), codec.Options{LowerHex: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(enc.Encode("a:b/c"))

	_, err = codec.New(codec.SetOf("+"), codec.Options{SpaceAsPlus: true})
	fmt.Println(err)
	// Output:
	// a:b%2fc
	// a bare "+" would be read as a space: remove it
}

func ExampleEncoding_Bare() {
	fmt.Println(percent.S3Key.Bare().Minus(percent.Unreserved))
	// Output: /
}

func ExampleEncoding_Encode() {
	fmt.Println(percent.S3Key.Encode("2026/side A+B.ogg"))
	// Output: 2026/side%20A%2BB.ogg
}

func ExampleEncoding_Decode() {
	fmt.Println(percent.RFC3986.Decode("a%20b+c"))
	fmt.Println(percent.Form.Decode("a%20b+c"))
	// Output:
	// a b+c <nil>
	// a b c <nil>
}

func ExampleEncoding_AppendEncode() {
	link := []byte("/search?q=")
	link = percent.QueryValue.AppendEncode(link, []byte("R&D"))
	fmt.Println(string(link))
	// Output: /search?q=R%26D
}

func ExampleEncoding_AppendDecode() {
	b := []byte("in%20place")
	b, err := percent.RFC3986.AppendDecode(b[:0], b)
	fmt.Println(string(b), err)
	// Output: in place <nil>
}

func ExampleEncoding_Lenient() {
	fmt.Println(percent.RFC3986.Lenient().Decode("100%%20sure"))
	// Output: 100% sure <nil>
}

func ExampleEncoding_NewEncoder() {
	w := percent.Link.NewEncoder(os.Stdout)
	if _, err := io.WriteString(w, "/a b/%41/5%"); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: /a%20b/%41/5%25
}

func ExampleEncoding_NewDecoder() {
	text, err := io.ReadAll(percent.Form.NewDecoder(strings.NewReader("a+b%21%2")))
	fmt.Printf("%q: %v\n", text, err)
	// Output: "a b!": malformed percent escape at offset 6
}

func ExampleError_Error() {
	_, err := percent.RFC3986.Decode("50% off")
	fmt.Println(err)
	// Output: malformed percent escape at offset 2
}

func ExampleError_Offset() {
	const input = "50% off"
	_, err := percent.RFC3986.Decode(input)
	var fault *codec.Error
	if errors.As(err, &fault) {
		fmt.Println(input[fault.Offset():])
	}
	// Output: % off
}

func ExampleError_Unwrap() {
	_, err := percent.DecodeURIComponent("%FF")
	fmt.Println(errors.Is(err, codec.ErrInvalidUTF8))
	// Output: true
}

func ExampleNewError() {
	fmt.Println(codec.NewError(codec.ErrInvalidUTF8, 7))
	// Output: invalid UTF-8 at offset 7
}

func ExampleSetOf() {
	fmt.Println(codec.SetOf("cab") == codec.SetOf("abc"))
	// Output: true
}

func ExampleSet_Contains() {
	fmt.Println(percent.Unreserved.Contains('~'), percent.Unreserved.Contains('*'))
	// Output: true false
}

func ExampleSet_Len() {
	fmt.Println(percent.Unreserved.Len())
	// Output: 66
}

func ExampleSet_Union() {
	fmt.Println(percent.GenDelims.Union(percent.SubDelims) == percent.Reserved)
	// Output: true
}

func ExampleSet_Intersect() {
	fmt.Println(percent.JSURIComponent.Intersect(percent.Reserved))
	// Output: !'()*
}

func ExampleSet_Minus() {
	fmt.Println(percent.Reserved.Minus(percent.JSURI))
	// Output: []
}

func ExampleSet_All() {
	for b := range codec.SetOf("/ ").All() {
		fmt.Printf("%#x\n", b)
	}
	// Output:
	// 0x20
	// 0x2f
}

func ExampleSet_String() {
	fmt.Println(percent.GenDelims.String())
	// Output: #/:?@[]
}

func ExampleOptions() {
	opts := percent.Path.Options()
	opts.Reject, opts.UTF8 = codec.SetOf("\x00/"), codec.UTF8Reject
	safe, err := codec.New(percent.Path.Bare(), opts)
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range []string{"a/caf%C3%A9", "a%2Fb", "caf%E9"} {
		name, err := safe.Decode(path)
		fmt.Printf("%q %v\n", name, err)
	}
	// Output:
	// "a/café" <nil>
	// "" rejected byte at offset 1
	// "" invalid UTF-8 at offset 3
}

func ExampleSet_Span() {
	const header = "Content-Type: text/plain"
	fmt.Println(header[:percent.TChar.Span(header)])
	fmt.Println(percent.Reserved.Index(header), percent.TChar.ContainsAll(header))
	// Output:
	// Content-Type
	// 12 false
}

func ExampleEncoding_NeedsEncoding() {
	fmt.Println(percent.Link.NeedsEncoding([]byte("/a%20b")))
	fmt.Println(percent.Link.NeedsEncoding([]byte("/a b")))
	// Output:
	// false
	// true
}
