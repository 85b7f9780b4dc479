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
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/kongflags"
	"github.com/percent/percent/internal/printable"
	"github.com/percent/percent/spec"
)

func main() {
	debug.SetMemoryLimit(320 << 20) // so that garbage does not double what the largest input takes
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Gen       genCmd       `cmd:"" help:"Write tables and codecs as source code."`
	Encode    encodeCmd    `cmd:"" help:"Percent-encode arguments or lines."`
	Decode    decodeCmd    `cmd:"" help:"Decode arguments or lines."`
	Normalize normalizeCmd `cmd:"" help:"Normalise escapes as RFC 3986 §6.2.2 does."`
	Display   displayCmd   `cmd:"" help:"Decode what is safe for a person to read in a URL."`
	Show      showCmd      `cmd:"" help:"List the sets, draw one, or compare several."`
	Table     tableCmd     `cmd:"" help:"Print all 256 escapes."`
	Scan      scanCmd      `cmd:"" help:"Find the character sets in source code, and check those that are pinned."`
	Audit     auditCmd     `cmd:"" help:"Check sets against grammars and contexts."`
	Sample    sampleCmd    `cmd:"" help:"Print text to feed someone else's encoder."`

	Completion completionCmd `cmd:"" help:"Print the script that sets up a shell's completion."`
	Help       helpCmd       `cmd:"" help:"Show the help, or that of one command."`
}

type helpCmd struct {
	Command []string `arg:"" optional:"" predictor:"command" help:"Default: the list of commands."`
}

func (*helpCmd) Help() string { return "Example:\n\n  percent help gen" }

func (c *helpCmd) Run(p *process) error {
	p.args = slices.Concat(c.Command, []string{"--help"})
	return dispatch(p)
}

const description = `Percent-encode, generate the tables for it, and audit them.

Example:

  percent encode "中文 & more"

Exit status: 0 on success; 1 if the input is invalid or fails a check; 2 if the work could not be done.`

// A checkError says that the input is invalid or fails a check. The exit status is then 1.
type checkError struct{ error }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	p := &process{args: args, stdin: stdin, stdout: stdout, stderr: stderr}
	err := dispatch(p)
	defer p.tell(p.lastLine)
	if err == nil || isClosedPipe(err) {
		return 0
	}
	_, _ = fmt.Fprintln(stderr, printable.Lines(abridged(err))) // nowhere is left to report to
	if errors.As(err, new(checkError)) {
		return 1
	}
	return 2
}

// maxErrors is how many errors are printed at most. More would scroll the first one off the screen.
const maxErrors = 100

// abridged returns err's message, with only the first of many joined errors.
func abridged(err error) string {
	all := spec.Flatten(err)
	if len(all) <= maxErrors {
		return err.Error()
	}
	return fmt.Sprintf("%v\nand %d more errors, %d in all",
		errors.Join(all[:maxErrors]...), len(all)-maxErrors, len(all))
}

func isClosedPipe(err error) bool {
	const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232) // Windows's own
	onWindows := errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && onWindows
}

func dispatch(p *process) error {
	var answer strings.Builder // to --help or --version, because kong drops a failure to write it
	answered := false
	parser, err := kong.New(&cli{},
		kong.Name("percent"),
		kong.Description(description),
		kong.Vars{"version": version(), "languages": gen.Languages()},
		kong.Writers(&answer, p.stderr),
		kong.Exit(func(int) { answered = true }),
		kong.KindMapper(reflect.String, kong.MapperFunc(exactString)),
		kong.NamedMapper("texts", kong.MapperFunc(texts)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if err != nil {
		return err
	}
	if p.standard, err = spec.Standard(); err != nil {
		return err
	}
	if isCompleting() {
		return complete(p, parser.Model.Node)
	}
	ctx, err := parser.Parse(p.args)
	if answered {
		return p.print(answer.String())
	}
	if err == nil {
		err = kongflags.RefuseRepeats(ctx)
	}
	if err != nil {
		return fmt.Errorf("%w\nRun \"percent --help\" for the usage", err)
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

// texts reads arguments up to the next flag. Unlike kong, it continues after a "--".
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

// release is set by make dist. A binary from go install has its version in its build information.
var release string

func version() string {
	if release != "" {
		return "percent " + release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return "percent " + info.Main.Version
	}
	return "percent (unknown)"
}
