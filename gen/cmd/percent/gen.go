package main

import (
	"cmp"
	"errors"
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/gen/internal/disk"
	"github.com/percent/percent/gen/internal/lookup"
	"github.com/percent/percent/spec"
)

type genCmd struct {
	Spec    string   `arg:"" optional:"" help:"The spec file. Default: the standard spec."`
	Output  string   `short:"o" placeholder:"FILE" help:"Write to FILE. Default: the spec's outputs, or standard output."`
	Package string   `placeholder:"P" help:"The Go or Java package. Default for Go: $$GOPACKAGE, or that of the files beside FILE."`
	Only    []string `placeholder:"NAME" help:"Write only these entries, which may be standard ones. NEW=NAME renames one."`
	API     string   `name:"api" placeholder:"A" help:"The code that an encoding gets: encode, decode or all. Default: all."`
	Runtime bool     `help:"Import package codec, with its vector kernels, rather than stand alone."`
	Lang    string   `placeholder:"L" help:"One of ${languages}. Default: by FILE's extension, or go."`
	Header  string   `placeholder:"FILE" help:"Put this text, such as a licence notice, on top."`
	Check   bool     `help:"Write nothing, and exit 1 unless every file is up to date."`
}

func (*genCmd) Help() string {
	return "Examples:\n\n  percent gen --only S3Key,TChar --package store -o escape_gen.go\n  percent gen sdk.toml --check"
}

func (c *genCmd) Run(p *process) error {
	s, err := p.scope(c.Spec)
	if err != nil {
		return err
	}
	requests, err := c.requests(s)
	if err != nil {
		return err
	}
	files, err := gen.Generate(requests...)
	if err != nil {
		return err
	}
	var entries []*spec.Entry
	for _, f := range files {
		entries = append(entries, f.Entries...)
	}
	if p.hint(entries); files[0].Path == "" {
		return p.print(string(files[0].Text))
	}
	targets := make([]*disk.Target, len(files))
	for i, f := range files {
		if targets[i], err = disk.Open(f.Path, f.Text, gen.IsGenerated); err != nil {
			return err
		}
	}
	switch err := disk.Distinct(targets); {
	case err != nil:
		return err
	case c.Check:
		return c.check(p, files, targets)
	}
	return disk.Write(targets...)
}

// requests are those of the flags, or else of the spec's outputs.
func (c *genCmd) requests(s lookup.Scope) ([]gen.Request, error) {
	switch listed := c.Output == "" && c.Lang == "" && s[0].Outputs != nil; {
	case listed && (c.Package+c.API+c.Header != "" || c.Only != nil || c.Runtime):
		return nil, errors.New("the spec lists its outputs: set these as their keys, or give -o or --lang")
	case listed:
		return listedRequests(s, filepath.Dir(c.Spec))
	case c.Check && isStdout(c.Output):
		return nil, errors.New("--check needs -o FILE, the file to check")
	}
	r, err := request(s, spec.Output{File: c.Output, Header: c.Header, Lang: c.Lang, Package: c.Package, API: c.API, Only: c.Only, Runtime: c.Runtime}, true)
	return []gen.Request{r}, err
}

func listedRequests(s lookup.Scope, dir string) (requests []gen.Request, _ error) {
	var errs []error
	for _, o := range s[0].Outputs {
		r, err := listedRequest(s, *o, dir)
		if requests = append(requests, r); err != nil {
			errs = append(errs, o.Pos.Errorf("%w", err))
		}
	}
	return requests, errors.Join(errs...)
}

func listedRequest(s lookup.Scope, o spec.Output, dir string) (r gen.Request, err error) {
	if o.File, err = disk.Inside(dir, o.File); err == nil && o.Header != "" {
		o.Header, err = disk.Inside(dir, o.Header)
	}
	if err != nil {
		return r, err
	}
	if o.File == "-" {
		o.File = "./-"
	}
	// $GOPACKAGE speaks only of the folder in which go generate runs.
	return request(s, o, filepath.Dir(o.File) == ".")
}

func request(s lookup.Scope, o spec.Output, usesGoPackage bool) (r gen.Request, err error) {
	r = gen.Request{Lang: o.Lang, Package: o.Package, Runtime: o.Runtime, API: o.API}
	if !isStdout(o.File) {
		r.Path = o.File
	}
	if r.IsGo() && usesGoPackage {
		r.Package = cmp.Or(r.Package, os.Getenv("GOPACKAGE"))
	}
	if r.IsGo() && r.Package == "" && r.Path != "" {
		pkg, _ := build.ImportDir(filepath.Dir(r.Path), 0) // has the name even if a file is broken
		r.Package = pkg.Name
	}
	if r.Entries, err = s.Only(o.Only); err != nil || o.Header == "" {
		return r, err
	}
	header, err := readFile(o.Header, readText)
	r.Header = string(header)
	return r, err
}

func (c *genCmd) check(p *process, files []gen.File, targets []*disk.Target) error {
	var report []string
	for i, t := range targets {
		switch {
		case t.IsFresh():
		case !t.Exists():
			report = append(report, t.Name+" is missing")
		case t.Foreign:
			report = append(report, t.Name+" was edited, or is not generated output: move it away first")
		case t.Resaved:
			report = append(report, t.Name+" was saved with a byte-order mark, or as UTF-16")
		default:
			report = append(report, t.Name+" is stale, or was edited")
			for _, change := range files[i].Changes(t.Old) {
				report = append(report, "  "+change)
			}
		}
	}
	if report == nil {
		return nil
	}
	mend := []string{"percent"}
	for _, arg := range p.args {
		if arg != "--check" && !strings.HasPrefix(arg, "--check=") {
			mend = append(mend, shellWord(arg))
		}
	}
	if c.Output != "" && files[0].Package != c.Package { // it may have come from go generate
		mend = slices.Insert(mend, 2, "--package", files[0].Package)
	}
	return wanting{errors.New(strings.Join(report, "\n") + "\nTo mend it, run: " + strings.Join(mend, " "))}
}

var plainWord = regexp.MustCompile(`^[\w./,=:@+-]+$`)

func shellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
