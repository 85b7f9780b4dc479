package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/cli/worktree"
	"github.com/percent/percent/internal/shell"
	"github.com/percent/percent/spec"
)

// checkVariable stands for --check, so that go generate can check its own files.
const checkVariable = "PERCENT_CHECK"

// isCheckInEnvironment reports whether the environment asks for --check. It refuses a value that it cannot
// read, because a CI step that wrote the files would always pass.
func isCheckInEnvironment() (bool, error) {
	value := cmp.Or(os.Getenv(checkVariable), "0")
	isSet, err := strconv.ParseBool(value)
	if err != nil {
		return false, fmt.Errorf("%s is %q: set it to 1 to check, or to 0", checkVariable, value)
	}
	return isSet, nil
}

// check reports each file that is not up to date, and what to do about it.
func (c *genCmd) check(p *process, s *spec.Spec, files []gen.File, targets []*disk.Target) error {
	var report []string
	for i, t := range targets {
		if !t.IsFresh() {
			report = append(report, staleness(t, files[i]))
		}
	}
	if report != nil {
		report = append(report, c.advice(p, s, targets[0], files[0]))
	}
	if c.writesListed(s) {
		unlisted, err := worktree.Unlisted(c.Spec, files)
		if err != nil {
			p.tell("did not look for outputs that the spec no longer lists: " + err.Error())
		}
		for _, name := range unlisted {
			const format = "%s was generated from %s, which does not list it: delete the file, or list it"
			report = append(report, fmt.Sprintf(format, name, c.Spec))
		}
	}
	if report == nil {
		return nil
	}
	return checkError{errors.New(strings.Join(report, "\n"))}
}

// staleness says why a file is not up to date.
func staleness(t *disk.Target, f gen.File) string {
	switch {
	case !t.Exists():
		return t.Name + " is missing"
	case t.Foreign:
		return t.Name + " was edited, or is not generated output: move it away first"
	}
	changes := f.Changes(t.Old)
	details := changes.Altered
	if changes.Removed != nil {
		details = append(details, "would lose: "+strings.Join(changes.Removed, ", "))
	}
	if changes.Added != nil {
		details = append(details, "would gain: "+strings.Join(changes.Added, ", "))
	}
	switch {
	case details != nil:
		return t.Name + " is stale\n  " + strings.Join(details, "\n  ")
	case t.Resaved:
		return t.Name + " was saved with a byte-order mark, or as UTF-16"
	}
	return t.Name + " has the same members and modes, but other text: " +
		"it was edited, or was written by another version of percent, or with other flags or comments"
}

// advice says how to bring the files up to date. A directive or a spec's list holds all the flags, but a
// command that was typed again may lack one. Such a command has only one output, which is t.
func (c *genCmd) advice(p *process, s *spec.Spec, t *disk.Target, f gen.File) string {
	run := "run: "
	if c.isCheckFromEnvironment {
		run = "run without " + checkVariable + ": "
	}
	if os.Getenv("GOFILE") != "" {
		return "To fix it, " + run + "go generate ./..."
	}
	run += writingCommand(p.args)
	if c.writesListed(s) {
		return "To fix it, " + run
	}
	switch changes := f.Changes(t.Old); {
	case changes.Added != nil || changes.Removed != nil:
		return "If the file was written with another spec or --only, give the same here.\n" +
			"To replace its entries instead, " + run
	case changes.Altered == nil && gen.IsGenerated(t.Old) && !bytes.Equal(t.Old, f.Text):
		return "The flags may be the cause: give those that wrote the file, such as --api, --forms and --header."
	}
	return "To fix it, " + run
}

// writingCommand returns the command that writes the files which the given arguments check.
func writingCommand(args []string) string {
	command := []string{"percent"}
	for _, arg := range args {
		if arg != "--check" && arg != "--tracked" && !strings.HasPrefix(arg, "--check=") {
			command = append(command, arg)
		}
	}
	return shell.Command(command...)
}

// checkTracked fails if git does not track an output, so that a commit would leave it out.
func checkTracked(files []gen.File) error {
	untracked, err := worktree.Untracked(files)
	if err != nil {
		return fmt.Errorf("cannot ask git which outputs it tracks: %w", err)
	}
	if len(untracked) == 0 {
		return nil
	}
	return checkError{errors.New("git does not track every output. Run: git add " + shell.Command(untracked...))}
}
