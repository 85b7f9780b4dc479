package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/spec"
)

type genCmd struct {
	Spec    string   `arg:"" optional:"" help:"The spec file. Default: the standard spec."`
	Output  string   `short:"o" placeholder:"FILE" help:"Write to FILE. Default: standard output."`
	Package string   `placeholder:"P" help:"The Go package. Default: $$GOPACKAGE, or that of the Go files beside FILE."`
	Only    []string `placeholder:"NAME" help:"Write only these entries, which may be standard ones."`
	Runtime bool     `help:"Import package codec, with its vector kernels, rather than stand alone."`
	Lang    string   `placeholder:"L" help:"go, c, rust, js or json. Default: by FILE's extension, or go."`
	Header  string   `placeholder:"FILE" help:"Put this text, such as a licence notice, on top."`
	Check   bool     `help:"Write nothing, and exit 1 unless FILE is up to date."`
}

func (*genCmd) Help() string {
	return "Example:\n\n  percent gen --only S3Key,TChar --package store -o escape_gen.go"
}

func (c *genCmd) Run(p *process) error {
	if c.Check && isStdout(c.Output) {
		return errors.New("--check needs -o FILE, the file to check")
	}
	entries, err := c.entries(p)
	if err != nil {
		return err
	}
	out, err := openOutput(c.Output)
	if err != nil {
		return err
	}
	if !c.Check {
		if err := out.replaceable(); err != nil {
			return err
		}
	}
	opts, err := c.options()
	if err != nil {
		return err
	}
	text, err := gen.Generate(entries, opts)
	switch {
	case err != nil:
		return err
	case c.Check:
		return c.check(p, out, text, entries, opts)
	}
	return out.write(p, text)
}

// entries come in the order of their files, whatever the order of --only.
func (c *genCmd) entries(p *process) ([]*spec.Entry, error) {
	s, err := p.scope(c.Spec)
	if err != nil {
		return nil, err
	}
	if c.Only == nil {
		return s[0].Entries, nil
	}
	chosen := map[*spec.Entry]bool{}
	for _, name := range c.Only {
		e, err := spec.Find(strings.TrimSpace(name), s...)
		if err != nil {
			return nil, fmt.Errorf("--only: %w", err)
		}
		chosen[e] = true
	}
	var entries []*spec.Entry
	for _, in := range s {
		entries = append(entries, in.Entries...)
	}
	return slices.DeleteFunc(entries, func(e *spec.Entry) bool { return !chosen[e] }), nil
}

var extensions = map[string]gen.Lang{
	".go": gen.Go, ".rs": gen.Rust, ".js": gen.JS, ".mjs": gen.JS, ".json": gen.JSON,
	".h": gen.C, ".c": gen.C, ".hpp": gen.C, ".cc": gen.C, ".cpp": gen.C,
}

func (c *genCmd) options() (opts gen.Options, err error) {
	extension := strings.ToLower(filepath.Ext(c.Output))
	asked, implied := gen.Lang(strings.ToLower(c.Lang)), extensions[extension]
	opts = gen.Options{Lang: cmp.Or(asked, implied, gen.Go), Runtime: c.Runtime}
	switch {
	case asked == "" && implied == "" && extension != "":
		return opts, fmt.Errorf("no language has the extension %q: give --lang go, c, rust, js or json", extension)
	case implied != "" && implied != opts.Lang:
		return opts, fmt.Errorf("--lang %s does not suit a %s file", c.Lang, extension)
	case opts.Lang != gen.Go && (c.Runtime || c.Package != ""):
		return opts, fmt.Errorf("--runtime and --package are for Go, not %s", opts.Lang)
	case opts.Lang == gen.Go:
		if opts.Package = c.goPackage(); opts.Package == "" {
			return opts, errors.New("the Go package has no name: give --package, or run under go generate")
		}
	}
	if c.Header != "" {
		opts.Header, err = readTextFile(c.Header)
	}
	return opts, err
}

func (c *genCmd) goPackage() string {
	if name := cmp.Or(c.Package, os.Getenv("GOPACKAGE")); name != "" || isStdout(c.Output) {
		return name
	}
	pkg, _ := build.ImportDir(filepath.Dir(c.Output), 0) // has the name even if a file is broken
	return pkg.Name
}

func (c *genCmd) check(p *process, out *output, text []byte, entries []*spec.Entry, opts gen.Options) error {
	var report []string
	switch {
	case out.holds(text):
		return nil
	case out.info == nil:
		report = []string{c.Output + " is missing"}
	case out.replaceable() != nil:
		report = []string{c.Output + " was edited, or is not generated output: move it away first"}
	default:
		report = []string{c.Output + " is stale, or was edited"}
		for _, change := range gen.Changes(out.old, entries) {
			report = append(report, "  "+change)
		}
	}

	mend := []string{"percent"}
	for _, arg := range p.args {
		if arg != "--check" && !strings.HasPrefix(arg, "--check=") {
			mend = append(mend, shellWord(arg))
		}
	}
	if opts.Package != c.Package { // it may have come from go generate
		mend = slices.Insert(mend, 2, "--package", opts.Package)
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
