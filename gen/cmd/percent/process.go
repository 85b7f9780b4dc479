package main

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/percent/percent/gen/cmd/percent/internal/terminal"
	"github.com/percent/percent/internal/printable"
	"github.com/percent/percent/spec"
)

// A process is what a command may use of the world, besides named files.
type process struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	standard       *spec.Spec
}

func isStdout(name string) bool { return name == "" || name == "-" }

func (p *process) print(text string) error {
	_, err := io.WriteString(p.stdout, text)
	return err
}

// hint tells of likely slips, each once.
func (p *process) hint(entries []*spec.Entry) {
	told := map[string]bool{"": true}
	for _, e := range entries {
		if !told[e.Hint] {
			_, _ = fmt.Fprintln(p.stderr, printable.Line(e.Hint)) // nowhere is left to report to
		}
		told[e.Hint] = true
	}
}

func (p *process) isTerminal() bool {
	f, ok := p.stdout.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// colour follows no-color.org.
func (p *process) colour() bool {
	return p.isTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// data is where converted text goes: exact, unless a terminal would act on it.
func (p *process) data() io.Writer {
	if p.isTerminal() {
		return terminal.Writer{W: p.stdout}
	}
	return p.stdout
}
