// Command percent generates character tables from a spec, encodes and decodes
// with them, and audits them. Run "percent --help".
//
// It never imports the root package, so it works when tables_gen.go does not.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/percent/percent/gen/internal/plain"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Gen       genCmd       `cmd:"" help:"Write tables as Go, C, Rust, JavaScript or JSON."`
	Encode    encodeCmd    `cmd:"" help:"Percent-encode arguments or lines."`
	Decode    decodeCmd    `cmd:"" help:"Decode arguments or lines."`
	Normalize normalizeCmd `cmd:"" help:"Normalise escapes as RFC 3986 §6.2.2 does."`
	Show      showCmd      `cmd:"" help:"List the sets, draw one, or compare several."`
	Table     tableCmd     `cmd:"" help:"Print all 256 escapes."`
	Audit     auditCmd     `cmd:"" help:"Check sets against grammars and contexts."`
	Sample    sampleCmd    `cmd:"" help:"Print a line to feed someone else's encoder."`
}

const description = `Percent-encode, generate the tables for it, and audit them.

Example:

  percent encode '中文 & more'

Exit status: 0 if all is well; 1 if the input was read and found wanting; 2 if the work could not be done.`

// A process is what a command may use of the world, besides named files.
type process struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	standard       *spec.Spec
}

// A wanting error is input that was read and found wanting.
type wanting struct{ error }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	err := dispatch(&process{args: args, stdin: stdin, stdout: stdout, stderr: stderr})
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	_, _ = fmt.Fprintln(stderr, plain.Lines(err.Error())) // nowhere is left to report to
	if errors.As(err, new(wanting)) {
		return 1
	}
	return 2
}

func dispatch(p *process) error {
	answered := false // by --help or --version
	parser, err := kong.New(&cli{},
		kong.Name("percent"),
		kong.Description(description),
		kong.Vars{"version": version(), "contexts": strings.Join(audit.Contexts(), ", ")},
		kong.Writers(p.stdout, p.stderr),
		kong.Exit(func(int) { answered = true }),
		kong.KindMapper(reflect.String, kong.MapperFunc(exactString)),
		kong.NamedMapper("texts", kong.MapperFunc(texts)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if err != nil {
		return err
	}
	ctx, err := parser.Parse(p.args)
	if answered {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w\nRun \"percent --help\" for the usage", err)
	}
	if p.standard, err = spec.Standard(); err != nil {
		return err
	}
	return ctx.Run(p)
}

// exactString replaces kong's reading of strings, which goes through JSON and
// so turns bytes that are not UTF-8 into U+FFFD.
func exactString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(fmt.Sprint(token.Value))
	}
	return err
}

// texts reads arguments up to the next flag and, unlike kong, on past a "--".
func texts(ctx *kong.DecodeContext, target reflect.Value) error {
	tokens := ctx.Scan.PopWhile(kong.Token.IsValue)
	if ctx.Scan.Peek().Value == "--" {
		tokens = append(tokens, ctx.Scan.PopUntil(kong.Token.IsEOL)[1:]...)
	}
	for _, token := range tokens {
		target.Set(reflect.Append(target, reflect.ValueOf(fmt.Sprint(token.Value))))
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return "percent " + info.Main.Version
	}
	return "percent (unknown)"
}

func (p *process) print(text string) error {
	_, err := io.WriteString(p.stdout, text)
	return err
}

// colour follows no-color.org.
func (p *process) colour() bool {
	f, ok := p.stdout.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
