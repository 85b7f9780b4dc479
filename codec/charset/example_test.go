package charset_test

import (
	"fmt"
	"log"

	"github.com/percent/percent"
	"github.com/percent/percent/codec/charset"
)

func ExampleNew() {
	_, err := charset.New("utf-16", percent.RFC3986)
	fmt.Println(err)
	// Output: the charset "utf-16" cannot be percent-encoded: it does not write ASCII as ASCII
}

func ExampleEncoding_Encode() {
	gbk, err := charset.New("gbk", percent.RFC3986)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gbk.Encode("中文"))
	_, err = gbk.Encode("ok 😀")
	fmt.Println(err)
	// Output:
	// %D6%D0%CE%C4 <nil>
	// gbk has no '😀' (U+1F600) at offset 3
}

func ExampleEncoding_Decode() {
	western, err := charset.New("windows-1252", percent.RFC3986)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(western.Decode("%805"))
	// Output: €5 <nil>
}

func ExampleEncoding_AsBrowser() {
	cyrillic, err := charset.New("windows-1251", percent.Form)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cyrillic.AsBrowser().Encode("чай 茶"))
	// Output: %F7%E0%E9+%26%2333590%3B <nil>
}
