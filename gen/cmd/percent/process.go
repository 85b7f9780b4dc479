package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/percent/percent/internal/cli/terminal"
	"github.com/percent/percent/internal/printable"
	"github.com/percent/percent/spec"
)

// A process holds what a command may use besides named files, such as its standard streams.
type process struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	standard       *spec.Spec
	lastLine       string // for standard error, after any error
}

func isStdout(name string) bool { return name == "" || name == "-" }

func (p *process) print(text string) error {
	_, err := io.WriteString(p.stdout, text)
	return err
}

// tell writes a line to standard error, unless it is empty.
func (p *process) tell(line string) {
	if line != "" {
		_, _ = fmt.Fprintln(p.stderr, printable.Line(line)) // nowhere is left to report to
	}
}

// tellNotes prints the likely mistakes in entries, each once.
func (p *process) tellNotes(entries []*spec.Entry) {
	told := map[string]bool{}
	for _, e := range entries {
		for _, note := range e.Notes {
			if !told[note] {
				p.tell(note)
			}
			told[note] = true
		}
	}
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// colour reports whether to write standard output in colour. It follows no-color.org.
func (p *process) colour() bool {
	f, isFile := p.stdout.(*os.File)
	isWanted := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return isFile && isWanted && isTerminal(f) && terminal.EnableColour(f)
}

// data returns the writer for converted text. It writes the exact bytes, except that it escapes control
// characters on a terminal.
func (p *process) data() io.Writer {
	if isTerminal(p.stdout) {
		return terminal.Writer{W: p.stdout}
	}
	return p.stdout
}

// showProgress keeps a line up to date on a terminal, once the work has taken a while.
func (p *process) showProgress(line func() string) (stop func()) {
	if !isTerminal(p.stderr) {
		return func() {}
	}
	const interval = 300 * time.Millisecond
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		shown := ""
		for {
			select {
			case <-time.After(interval):
				shown = line()
				_, _ = fmt.Fprint(p.stderr, "\r"+shown)
			case <-done:
				if shown != "" {
					_, _ = fmt.Fprint(p.stderr, "\r"+strings.Repeat(" ", len(shown))+"\r")
				}
				return
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
	}
}
