package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/cli/lookup"
	"github.com/percent/percent/internal/realpath"
	"github.com/percent/percent/spec"
)

type genCmd struct {
	Spec    string `arg:"" optional:"" help:"The spec file."`
	Output  string `short:"o" placeholder:"FILE" help:"Write to FILE, or for - to standard output."`
	Package string `placeholder:"P" help:"The Go or Java package. Default for Go: that of FILE's folder."`

	Only []string `placeholder:"NAME" predictor:"entry" help:"Write only these entries or rules. NEW=NAME renames one."`

	API   spec.API   `name:"api" placeholder:"A" predictor:"api" help:"Directions: encode, decode or all (default)."`
	Forms spec.Forms `placeholder:"F" predictor:"forms" help:"The functions: on text, on bytes, or all (default)."`

	Runtime bool   `help:"Import package codec, with its vector kernels, rather than stand alone."`
	Private bool   `help:"Make the Java class package-private, or the Rust items pub(crate)."`
	Lang    string `placeholder:"L" predictor:"language" help:"One of ${languages}. Default: by FILE's name, or go."`
	Header  string `placeholder:"FILE" help:"Put this text, such as a licence notice, on top."`
	Check   bool   `help:"Write nothing, and exit 1 unless every file is up to date."`
	Tracked bool   `hidden:"" help:"For the pre-commit hooks: exit 1 if git neither tracks nor ignores an output."`

	isCheckFromEnvironment bool
}

func (*genCmd) Help() string {
	return `Examples:

  percent gen --only S3Key,TChar --package store -o escape_gen.go
  percent gen escape.toml -o escape_gen.go
  percent gen sdk.toml --check
  PERCENT_CHECK=1 go generate ./...

Without -o or --lang, it writes the files that the spec lists as [[outputs]]. With --lang and no -o, it prints.
PERCENT_CHECK=1 in the environment means --check.

The default spec is percent.toml, if there is one and no -o, --lang or --only is given. Otherwise it is
the standard spec, from which --only can always pick.`
}

func (c *genCmd) Run(p *process) error {
	var err error
	if c.isCheckFromEnvironment, err = isCheckInEnvironment(); err != nil {
		return err
	}
	c.Check = c.Check || c.isCheckFromEnvironment
	if c.Spec == "" && c.leavesOutputToSpec() {
		c.Spec = localSpec()
	}
	c.Spec, c.Output = realpath.Spelling(c.Spec), realpath.Spelling(c.Output)
	s, err := p.scope(c.Spec)
	if os.IsNotExist(err) { // unlike errors.Is, it does not look into the error for a missing grammar
		return fmt.Errorf("the spec %s is missing%s", c.Spec, c.adviceForHook())
	}
	if err != nil {
		return err
	}
	outputs, err := c.outputs(s[0])
	if err != nil {
		return err
	}
	files, err := c.generate(s, outputs)
	if err != nil {
		return err
	}
	var entries []*spec.Entry
	for _, f := range files {
		entries = append(entries, f.Entries...)
	}
	p.tellNotes(entries)
	if files[0].Path == "" {
		return p.print(string(files[0].Text))
	}
	if c.writesListed(s[0]) {
		defer disk.TakeTurn(c.Spec)()
	}
	targets, err := open(files, outputs)
	switch {
	case err != nil:
		return err
	case c.Check:
		err = c.check(p, s[0], files, targets)
	default:
		err = disk.Write(targets...)
	}
	if err != nil || !c.Tracked {
		return err
	}
	return checkTracked(files)
}

// adviceForHook returns the end of a message about a wrong spec. Only a pre-commit hook gets one, because
// its user did not type the spec's name.
func (c *genCmd) adviceForHook() string {
	if !c.Tracked {
		return ""
	}
	return "; to use another spec, make it the first of the hook's args"
}

// leavesOutputToSpec reports whether no flag says what to write, or where.
func (c *genCmd) leavesOutputToSpec() bool { return c.Output == "" && c.Lang == "" && c.Only == nil }

// describesOutput reports whether any flag stands for a key of [[outputs]], other than file and lang.
func (c *genCmd) describesOutput() bool {
	return c.Package != "" || c.API != "" || c.Forms != "" || c.Header != "" || c.Only != nil || c.Runtime || c.Private
}

// writesListed reports whether the files to write are those that the spec lists.
func (c *genCmd) writesListed(s *spec.Spec) bool {
	return c.Output == "" && c.Lang == "" && s.Outputs != nil
}

// outputs returns the output that the flags describe, or else the outputs that the spec lists.
func (c *genCmd) outputs(s *spec.Spec) ([]spec.Output, error) {
	isListed := c.writesListed(s)
	switch {
	case isListed && c.describesOutput():
		return nil, errors.New("the spec lists its outputs: set these as their keys, or give -o or --lang")
	case isListed:
		return listedOutputs(s, filepath.Dir(c.Spec))
	case c.Spec != "" && c.leavesOutputToSpec() && (c.Check || c.Package+os.Getenv("GOPACKAGE") == ""):
		const format = "the spec %s lists no [[outputs]]: name the file to write, as in -o escape_gen.go%s"
		return nil, fmt.Errorf(format, c.Spec, c.adviceForHook())
	case c.Check && isStdout(c.Output):
		return nil, errors.New("--check and " + checkVariable + " need -o FILE, the file to check")
	}
	return []spec.Output{{
		File: c.Output, Header: c.Header, Lang: c.Lang, Package: c.Package, API: c.API, Forms: c.Forms,
		Only: c.Only, Runtime: c.Runtime, Private: c.Private,
	}}, nil
}

// listedOutputs returns the outputs that the spec lists, with paths relative to the working folder rather
// than to dir.
func listedOutputs(s *spec.Spec, dir string) (outputs []spec.Output, _ error) {
	var errs []error
	for _, listed := range s.Outputs {
		o := *listed
		var err error
		o.File, err = realpath.Inside(dir, o.File)
		if err == nil && o.Header != "" {
			o.Header, err = realpath.Inside(dir, o.Header)
		}
		if o.File == "-" {
			o.File = "./-"
		}
		outputs = append(outputs, o)
		errs = append(errs, o.Pos.Wrap(err))
	}
	return outputs, errors.Join(errs...)
}

func (c *genCmd) generate(s lookup.Scope, outputs []spec.Output) ([]gen.File, error) {
	requests, errs := make([]gen.Request, len(outputs)), make([]error, len(outputs))
	for i, o := range outputs {
		r, err := request(s, o)
		if c.writesListed(s[0]) {
			r.Origin = gen.OriginOf(c.Spec, s[0].Outputs[i].File)
		}
		requests[i], errs[i] = r, o.Pos.Wrap(err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return gen.Generate(requests...)
}

func request(s lookup.Scope, o spec.Output) (r gen.Request, err error) {
	r = gen.Request{
		Lang: o.Lang, Package: o.Package, API: o.API, Forms: o.Forms, Runtime: o.Runtime, Private: o.Private,
	}
	if !isStdout(o.File) {
		r.Path = o.File
	}
	if r.IsGo() && r.Package == "" {
		r.Package = lookup.GoPackage(r.Path)
	}
	r.Entries, err = s.Only(o.Only)
	if err != nil || o.Header == "" {
		return r, err
	}
	header, err := readFile(o.Header, readText)
	r.Header = string(header)
	return r, err
}

// open reads the files that the outputs would replace.
func open(files []gen.File, outputs []spec.Output) (targets []*disk.Target, _ error) {
	for _, f := range files {
		t, err := disk.Open(f.Path, f.Text, gen.IsGenerated)
		if err != nil {
			return nil, err
		}
		for _, o := range outputs {
			if t.Is(o.Header) {
				const format = "the header %s is also an output, so it would change on every run"
				return nil, o.Pos.Wrap(fmt.Errorf(format, o.Header))
			}
		}
		targets = append(targets, t)
	}
	return targets, disk.Distinct(targets)
}
