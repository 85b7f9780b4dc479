package main

import (
	"errors"
	"fmt"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
	"github.com/percent/percent/internal/text"
	"github.com/percent/percent/spec"
)

// A converter appends the conversion of src to dst. Its errors have an offset.
type converter func(dst, src []byte) ([]byte, error)

func onText(f func(string) (string, error)) converter {
	return func(dst, src []byte) ([]byte, error) {
		s, err := f(string(src))
		return append(dst, s...), err
	}
}

// with fixes the first argument of a function of package text.
func with[T codec.Set | *codec.Encoding](f func(T, string) (string, error), table T) converter {
	return onText(func(s string) (string, error) { return f(table, s) })
}

type convertFlags struct {
	Encoding string   `short:"e" default:"RFC3986" placeholder:"NAME" help:"An encoding (percent show lists them), or a JavaScript function: encodeURIComponent, encodeURI or escape. Default: RFC3986."`
	Spec     string   `placeholder:"FILE" help:"Look NAME up in this spec first."`
	Charset  string   `placeholder:"C" help:"The escapes are of this legacy charset, such as gbk or shift_jis."`
	Raw      bool     `help:"Take the input as one run of bytes, and add no newline."`
	Text     []string `arg:"" optional:"" type:"texts" help:"Default: each line of standard input. Put -- before text that starts with a hyphen."`
}

// A pair is the two directions of what the flags choose.
type pair struct {
	encode, decode converter
	isFunction     bool
}

func (c *convertFlags) pair(p *process, lenient bool) (*pair, error) {
	if c.Raw && len(c.Text) > 1 {
		return nil, errors.New("--raw takes one argument at most, for it writes nothing between results")
	}
	s, err := p.scope(c.Spec)
	if err != nil {
		return nil, err
	}
	e, isFunction, err := s.find(c.Encoding)
	switch {
	case err != nil:
		return nil, err
	case isFunction && (lenient || c.Charset != ""):
		return nil, fmt.Errorf("--lenient and --charset do not go with the JavaScript function %s", c.Encoding)
	case isFunction && e.Kind == spec.Set:
		return &pair{with(text.Escape, e.Members), onText(text.Unescape), true}, nil
	case e.Kind == spec.Set:
		return nil, fmt.Errorf("%s is a set, not an encoding: percent show lists both", e.Name)
	}
	enc, err := codec.New(e.Members, e.Options)
	if err != nil {
		return nil, err
	}
	if lenient {
		enc = enc.Lenient()
	}
	switch {
	case isFunction:
		return &pair{with(text.Encode, enc), with(text.Decode, enc), true}, nil
	case c.Charset != "":
		legacy, err := charset.New(c.Charset, enc)
		return &pair{onText(legacy.Encode), onText(legacy.Decode), false}, err
	}
	encode := func(dst, src []byte) ([]byte, error) { return enc.AppendEncode(dst, src), nil }
	return &pair{encode, enc.AppendDecode, false}, nil
}

type encodeCmd struct{ convertFlags }

func (*encodeCmd) Help() string {
	return "Examples:\n\n  percent encode '中文 & more'\n  echo 'a b' | percent encode -e form"
}

func (c *encodeCmd) Run(p *process) error {
	chosen, err := c.pair(p, false)
	if err != nil {
		return err
	}
	return (&pipe{convert: chosen.encode, raw: c.Raw}).run(p, c.Text)
}

type decodeCmd struct {
	convertFlags
	Lenient bool `help:"Copy a malformed escape instead of refusing it."`
}

func (*decodeCmd) Help() string {
	return "Examples:\n\n  percent decode 'a%20b'\n  percent decode --charset gbk '%D6%D0%CE%C4'"
}

func (c *decodeCmd) Run(p *process) error {
	chosen, err := c.pair(p, c.Lenient)
	if err != nil {
		return err
	}
	hint := "--lenient copies it as it is"
	if chosen.isFunction {
		hint = "--lenient, with -e uri-component or -e uri, copies it as it is"
	}
	return (&pipe{convert: chosen.decode, raw: c.Raw, hint: hint}).run(p, c.Text)
}

type normalizeCmd struct {
	Text []string `arg:"" optional:"" type:"texts" help:"Default: each line of standard input."`
}

func (*normalizeCmd) Help() string { return "Example:\n\n  percent normalize '/%7eme%2fx'" }

func (c *normalizeCmd) Run(p *process) error {
	unreserved, err := spec.Find("Unreserved", p.standard)
	if err != nil {
		return err
	}
	const hint = "percent encode -e link escapes a stray %"
	return (&pipe{convert: with(text.Normalize, unreserved.Members), hint: hint}).run(p, c.Text)
}
