// Package vectors has the test cases for a codec or a validator in any language. The expected results come
// from package codec, or from a rule's grammar.
package vectors

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
)

// A Suite has the cases of one encoding. An input of the text forms is UTF-8,
// but for a lone surrogate, which has the three bytes that WTF-8 gives it.
type Suite struct {
	Encode     []Case `json:"encode,omitempty"`
	Decode     []Case `json:"decode,omitempty"`
	EncodeText []Case `json:"encode_text,omitempty"`
	DecodeText []Case `json:"decode_text,omitempty"`
}

// A Case is an input and either its output, both in hex, or its error.
type Case struct {
	Input  string  `json:"input"`
	Output *string `json:"output,omitempty"`
	Fault  *int64  `json:"fault,omitempty"`
	Cause  string  `json:"cause,omitempty"`
}

// Inputs returns every byte, bare and escaped, and then the hard cases.
func Inputs() []string {
	inputs := []string{""}
	for b := range 256 {
		inputs = append(inputs, string([]byte{byte(b)}), fmt.Sprintf("%%%02X", b))
	}
	inputs = append(inputs, strings.Fields(`
		%2 %2f %2F%2f %aB %Ab %zz %2z %z2 %+1 %-1 %0x %_1 %４１ %٤١ %u00e9 %% %%41 %4%41 %41% %41%4
		%2541 %25%34%31 a%2Fb%25
		%/0 %:0 %@0 %G0 %`+"`"+`0 %g0 %0/ %0: %0@ %0G %0`+"`"+` %0g a+b%2Bc%20d é%zz 😀% ab%00cd%zz ab%zz%00 !'()*~
		%E4%zz %E4% %FF%zz %E4%B8%2F %E4%B8%00 %E4+ %C3%A%41 é%A9 %C3é %c3%a9 %E4%B8%AD%E4%B8%E4%B8%AD`)...)
	inputs = append(inputs, "% 1", "%1 ", "%4\n", "%41\n", "a b+c/d?e=f&g#h",
		"%C3\xa9", "\xc3%A9", "a\x00%zz", `\x41\n\%41\`, `%\41`, `%4\`)
	// This text is partly encoded already. A codec that works in several passes may mistake it for its own output.
	inputs = append(inputs, "a%20b c", "a+b c%2B", "%2520 %25", "%21!%2A*%7e~", "%EF%BF%BD\xff")
	// The edges of Unicode's table 3-7, what lies just beyond them, and what decoders mishandle.
	for _, char := range []string{
		"\u0080", "\u07ff", "\u0800", "\ud7ff", "\ue000", "\uffff", "\U00010000", "\U0010ffff", "\ufeff", "\ufffd",
		"\xc0\xaf", "\xc1\xbf", "\xc2\x7f", "\xdf\xc0", "\xe0\x9f\xbf", "\xe1\x80", "\xe1\x80\xc0", "\xf0\x8f\xbf\xbf",
		"\xf0\x90\x80", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80",
		"\xed\xa0\x80", "\xed\xbf\xbf", "\xed\xb0\x80\xed\xa0\x80",
	} {
		escaped := "%" + strings.ReplaceAll(fmt.Sprintf("% X", char), " ", "%")
		inputs = append(inputs, char, "é😀"+char+"z", char+"%zz", "%zz"+char, "%E4"+char, escaped, "é%20"+escaped+"z")
	}
	return inputs
}

// For returns the cases of an encoding: each input with its result.
func For(e *spec.Entry, inputs []string) (s Suite, _ error) {
	forText := *e
	if e.Options.UTF8 == codec.UTF8Any {
		forText.Options.UTF8 = codec.UTF8Reject
	}
	bytes, errBytes := e.Codec()
	text, errText := forText.Codec()
	if err := errors.Join(errBytes, errText); err != nil {
		return Suite{}, err
	}
	hasTextForms := !e.CutsCharacters()
	for _, input := range inputs {
		out, err := bytes.Decode(input)
		s.Encode = append(s.Encode, newCase(input, bytes.Encode(input), nil))
		s.Decode = append(s.Decode, newCase(input, out, err))

		marked, isText := markSurrogates(input)
		if !isText || !hasTextForms {
			continue
		}
		out, err = text.Decode(marked)
		s.DecodeText = append(s.DecodeText, newCase(input, out, err))
		err = nil
		if forText.Options.UTF8 == codec.UTF8Reject && marked != input {
			err = codec.NewError(codec.ErrInvalidUTF8, int64(strings.IndexByte(marked, 0xff)))
		}
		s.EncodeText = append(s.EncodeText, newCase(input, text.Encode(marked), err))
	}
	return s, nil
}

// markSurrogates replaces each lone surrogate with the byte 0xFF, which is never UTF-8. A pair is not
// text: Java reads it as one character, Python as two.
func markSurrogates(s string) (marked string, isText bool) {
	var out []byte
	for afterHigh := false; s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		// In WTF-8 a surrogate is ED, then A0-AF if it is high or B0-BF if low, and one more byte.
		isSurrogate := len(s) >= 3 && s[0] == 0xed && 0xa0 <= s[1] && s[1] <= 0xbf && !utf8.RuneStart(s[2])
		isHigh := isSurrogate && s[1] <= 0xaf
		switch {
		case isSurrogate && (isHigh || !afterHigh):
			out = append(out, 0xff)
			size = 3
		case r == utf8.RuneError && size == 1:
			return "", false
		default:
			out = append(out, s[:size]...)
		}
		s = s[size:]
		afterHigh = isHigh
	}
	return string(out), true
}

func newCase(input, output string, err error) Case {
	c := Case{Input: hex.EncodeToString([]byte(input))}
	if fault := (*codec.Error)(nil); errors.As(err, &fault) {
		offset := fault.Offset()
		c.Fault, c.Cause = &offset, fault.Unwrap().Error()
	} else {
		output = hex.EncodeToString([]byte(output))
		c.Output = &output
	}
	return c
}
