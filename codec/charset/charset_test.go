package charset_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/testenv"
)

func open(t *testing.T, label string, enc *codec.Encoding) *charset.Encoding {
	t.Helper()
	e, err := charset.New(label, enc)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// The bytes are those of the standard's indexes.
func TestBothWays(t *testing.T) {
	for _, tc := range []struct{ label, text, escaped string }{
		{"GBK", "中文 a", "%D6%D0%CE%C4%20a"},
		{"gbk", "丄", "%81A"},
		{" shift_jis ", "アソ", "%83A%83%5C"},
		{"euc-kr", "한", "%C7%D1"},
		{"big5", "中", "%A4%A4"},
		{"big5", "香港", "%AD%BB%B4%E4"},
		{"shift_jis", "髙", "%FB%FC"},
		{"latin1", "€é", "%80%E9"},
		{"gb18030", "\ufffd😀", "%841%A47%949%FC6"},
		{"utf-8", "\ufffdé", "%EF%BF%BD%C3%A9"},
	} {
		e := open(t, tc.label, percent.RFC3986)
		if got, err := e.Encode(tc.text); got != tc.escaped || err != nil {
			t.Errorf("%s: %q encodes as %q, %v; want %q", tc.label, tc.text, got, err, tc.escaped)
		}
		if got, err := e.Decode(tc.escaped); got != tc.text || err != nil {
			t.Errorf("%s: %q decodes as %q, %v; want %q", tc.label, tc.escaped, got, err, tc.text)
		}
	}
}

func TestPreservedEscapeAsSecondByte(t *testing.T) {
	if got, err := open(t, "shift_jis", percent.URI).Decode("%81%40%40"); got != "\u3000%40" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNothingIsReplaced(t *testing.T) {
	for _, tc := range []struct {
		label        string
		decode       bool
		input, cause string
		offset       int64
	}{
		{"gbk", false, "中😀", "U+1F600", 3},
		{"latin1", false, "a中", "U+4E2D", 1},
		{"latin1", false, "\ufffd", "U+FFFD", 0},
		{"gb18030", false, "a\xff", "invalid UTF-8", 1},
		{"gb18030", false, "\ue5e5", "U+E5E5", 0},
		{"utf-8", false, "a\xff", "invalid UTF-8", 1},
		{"utf-8", true, "a%FF", "invalid UTF-8", 1},
		{"gbk", true, "%D6%D0%CE", `"%CE"`, 6},
		{"gbk", true, "a%FF%zz", `"%FF"`, 1},
		{"gbk", true, "%D6%zz", "malformed", 3},
		{"shift_jis", true, "%81%20", `"%81%20"`, 0},
		{"iso-8859-3", true, "ab%A5", `"%A5"`, 2},
		{"gbk", true, "%D6%D0文", `bare non-ASCII text "文"`, 6},
	} {
		e := open(t, tc.label, percent.RFC3986)
		convert := e.Encode
		if tc.decode {
			convert = e.Decode
		}
		got, err := convert(tc.input)
		var located interface{ Offset() int64 }
		if !errors.As(err, &located) || located.Offset() != tc.offset || !strings.Contains(err.Error(), tc.cause) || got != "" {
			t.Errorf("%+v: got %q, %v", tc, got, err)
		}
	}
}

func TestRefusedLabels(t *testing.T) {
	for _, label := range []string{"", "klingon", "utf-16", "UTF-16BE", "iso-2022-jp", "iso-2022-kr", "hz-gb-2312", "replacement"} {
		if _, err := charset.New(label, percent.RFC3986); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", label)) {
			t.Errorf("%q: %v", label, err)
		}
	}
	high, err := codec.New(codec.SetOf("\xd6"), codec.Options{})
	if _, refusal := charset.New("gbk", high); err != nil || refusal == nil {
		t.Errorf("took an encoding whose output Decode would refuse (%v)", err)
	}
}

func TestAsBrowser(t *testing.T) {
	for _, tc := range []struct{ label, escaped, want string }{
		{"shift_jis", "%81%22a%81", "\ufffd\"a\ufffd"},
		{"gbk", "%810%81%22", "\ufffd0\ufffd\""},
		{"euc-jp", "%8F%A1a", "\ufffda"},
		{"utf-8", "%ED%A0%80%E4%B8", "\ufffd\ufffd\ufffd\ufffd"},
	} {
		strict := open(t, tc.label, percent.RFC3986)
		if got, err := strict.AsBrowser().Decode(tc.escaped); got != tc.want || err != nil {
			t.Errorf("%+v: got %q, %v", tc, got, err)
		}
		if _, err := strict.Decode(tc.escaped); err == nil {
			t.Errorf("%s: AsBrowser changed its receiver", tc.label)
		}
	}
}

// 0x5C is a backslash only where a character starts.
func TestModesSeeCharacters(t *testing.T) {
	enc, err := codec.New(percent.Unreserved, codec.Options{Reject: codec.SetOf(`\`), UTF8: codec.UTF8Replace})
	if err != nil {
		t.Fatal(err)
	}
	e := open(t, "shift_jis", enc)
	escaped, _ := e.Encode("ソ")
	text, _ := e.Decode("%83%5C")
	if _, err := e.Decode("%83%5C%5C"); escaped != "%83%5C" || text != "ソ" || fmt.Sprint(err) != "rejected byte at offset 6" {
		t.Errorf("got %q, %q and %v", escaped, text, err)
	}
}

func TestWebPlatformTests(t *testing.T) {
	var rows []json.RawMessage
	if err := json.Unmarshal(testenv.Data(t, "wpt/percent-encoding.json"), &rows); err != nil || len(rows) == 0 {
		t.Fatal(err)
	}
	for _, raw := range rows {
		var row struct {
			Input  string
			Output map[string]string
		}
		if json.Unmarshal(raw, &row) != nil {
			continue // a comment
		}
		for label, want := range row.Output {
			if label == "iso-2022-jp" {
				continue // refused
			}
			e := open(t, label, percent.WHATWGSpecialQuery)
			if got, err := e.AsBrowser().Encode(row.Input); got != want || err != nil {
				t.Errorf("%s: %+q encodes as %q, %v; want %q", label, row.Input, got, err, want)
			}
			if _, err := e.Encode(row.Input); (err != nil) != strings.Contains(want, "%26%23") {
				t.Errorf("%s: %+q, not as a browser: %v", label, row.Input, err)
			}
		}
	}
}

func TestErrorsMatchASentinel(t *testing.T) {
	gbk, _ := charset.New("gbk", percent.RFC3986)
	errOf := func(_ string, err error) error { return err }
	errOfNew := func(_ *charset.Encoding, err error) error { return err }
	for _, tc := range []struct{ got, want error }{
		{errOf(gbk.Encode("😀")), codec.ErrRejected},
		{errOf(gbk.Encode("\xff")), codec.ErrInvalidUTF8},
		{errOf(gbk.Decode("%FF")), codec.ErrRejected},
		{errOf(gbk.Decode("é")), codec.ErrRejected},
		{errOf(gbk.Decode("%81%")), codec.ErrMalformed},
		{errOfNew(charset.New("gbk", nil)), errors.ErrUnsupported},
		{errOfNew(charset.New("utf-8", nil)), errors.ErrUnsupported},
		{errOfNew(charset.New("utf-16", percent.RFC3986)), errors.ErrUnsupported},
		{errOfNew(charset.New("gbk", percent.MultipartName)), errors.ErrUnsupported},
	} {
		if !errors.Is(tc.got, tc.want) {
			t.Errorf("%v does not match %v", tc.got, tc.want)
		}
	}
}

// The Encoding Standard's index gives 中 for D6 D0 in GBK.
func TestRejectSparesTheBytesOfACharacter(t *testing.T) {
	high := make([]byte, 0x80)
	for i := range high {
		high[i] = byte(0x80 + i)
	}
	enc, err := codec.New(percent.Unreserved, codec.Options{Reject: codec.SetOf(string(high))})
	if err != nil {
		t.Fatal(err)
	}
	gbk, err := charset.New("gbk", enc)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := gbk.Decode("%D6%D0"); got != "中" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
