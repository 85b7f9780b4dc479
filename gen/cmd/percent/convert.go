package main

import (
	"errors"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/cli/pipe"
)

type records struct {
	Zero bool `short:"z" help:"Records end with NUL, not a line break, in and out."`

	Text []string `arg:"" optional:"" type:"texts" help:"Default: each line of input. Put -- before a leading hyphen."`
}

func (r *records) run(p *process, c pipe.Converter, raw bool) error {
	switch {
	case raw && r.Zero:
		return errors.New("--raw and -z do not go together")
	case raw && len(r.Text) > 1:
		return errors.New("--raw takes one argument at most, because it writes nothing between results")
	}
	err := pipe.Pipe{Converter: c, Raw: raw, Zero: r.Zero}.Run(p.data(), p.stdin, r.Text)
	if errors.As(err, new(*pipe.Fault)) {
		return checkError{err}
	}
	return err
}

type convertFlags struct {
	Encoding string `short:"e" default:"RFC3986" predictor:"encoding" help:"An encoding, or a JavaScript function."`

	Spec      string `placeholder:"FILE" help:"Look the encoding up in this spec first."`
	Charset   string `placeholder:"C" help:"The escapes are of this legacy charset, such as gbk or shift_jis."`
	AsBrowser bool   `help:"With --charset: write what it lacks as &#N;, and read undefined bytes as U+FFFD."`
	Raw       bool   `help:"Take the input as one run of bytes, and add no newline."`
	records
}

func (c *convertFlags) pair(p *process, lenient bool) (*pipe.Pair, error) {
	s, err := p.scope(c.Spec)
	if err != nil {
		return nil, err
	}
	e, isFunction, err := s.Find(c.Encoding)
	switch {
	case err != nil:
		return nil, err
	case c.AsBrowser && c.Charset == "":
		return nil, errors.New("--as-browser goes with --charset")
	case isFunction && (lenient || c.Charset != ""):
		return nil, errors.New("--lenient and --charset do not go with the JavaScript function " + c.Encoding)
	case isFunction:
		return pipe.Functions(e)
	}
	return pipe.Encoding(e, pipe.Options{
		Charset: c.Charset, AsBrowser: c.AsBrowser, Lenient: lenient, RecordEnds: c.recordEnds(),
	})
}

// recordEnds returns the bytes that would make one result look like two records.
func (c *convertFlags) recordEnds() codec.Set {
	switch {
	case c.Raw || len(c.Text) == 1:
		return codec.Set{}
	case c.Zero:
		return codec.SetOf("\x00")
	}
	return codec.SetOf("\r\n")
}

const aboutEncodings = "\n\npercent show lists the encodings. " +
	"The functions are encodeURIComponent, encodeURI and escape."

type encodeCmd struct{ convertFlags }

func (*encodeCmd) Help() string {
	return "Examples:\n\n  percent encode '中文 & more'\n  echo 'a b' | percent encode -e form" + aboutEncodings
}

func (c *encodeCmd) Run(p *process) error {
	pair, err := c.pair(p, false)
	if err != nil {
		return err
	}
	return c.run(p, pair.Encode, c.Raw)
}

type decodeCmd struct {
	convertFlags
	Lenient bool `help:"Copy what cannot be decoded, and an escape that would break its line, instead of stopping."`
}

func (*decodeCmd) Help() string {
	return "Examples:\n\n  percent decode 'a%20b'\n  percent decode --charset gbk '%D6%D0%CE%C4'" + aboutEncodings
}

func (c *decodeCmd) Run(p *process) error {
	pair, err := c.pair(p, c.Lenient)
	if err != nil {
		return err
	}
	return c.run(p, pair.Decode, c.Raw)
}

type normalizeCmd struct{ records }

func (*normalizeCmd) Help() string { return "Example:\n\n  percent normalize '/%7eme%2fx'" }

func (c *normalizeCmd) Run(p *process) error {
	converter, err := pipe.Normalize()
	if err != nil {
		return err
	}
	return c.run(p, converter, false)
}

type displayCmd struct{ records }

func (*displayCmd) Help() string {
	return "Example:\n\n  percent display 'https://example.org/%E6%97%85'"
}

func (c *displayCmd) Run(p *process) error {
	converter, err := pipe.Display()
	if err != nil {
		return err
	}
	return c.run(p, converter, false)
}
