package percent_test

import (
	"fmt"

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
