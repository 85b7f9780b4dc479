package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/internal/cli/disk"
	"github.com/percent/percent/internal/cli/worktree"
	"github.com/percent/percent/internal/shell"
	"github.com/percent/percent/spec"
)

// check reports each file that is not up to date, and what to do about it.
func (c *genCmd) check(p *process, s *spec.Spec, files []gen.File, targets []*disk.Target) error {
	var report []string
	hasOtherEntries := false
	for i, t := range targets {
		if !t.IsFresh() {
			changes := files[i].Changes(t.Old)
			report = append(report, staleness(t, changes)...)
			hasOtherEntries = hasOtherEntries || changes.Added != nil || changes.Removed != nil
		}
	}
	switch command := writingCommand(p.args); {
	case hasOtherEntries && !c.writesListed(s):
		report = append(report, "If the file was written with another spec or --only, give the same here.",
			"To replace its entries instead, run: "+command)
	case report != nil:
		report = append(report, "To fix it, run: "+command)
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

// staleness returns the lines that say why a file is not up to date.
func staleness(t *disk.Target, changes gen.Changes) []string {
	switch {
	case !t.Exists():
		return []string{t.Name + " is missing"}
	case t.Foreign:
		return []string{t.Name + " was edited, or is not generated output: move it away first"}
	}
	details := slices.Clone(changes.Altered)
	if changes.Removed != nil {
		details = append(details, "would lose: "+strings.Join(changes.Removed, ", "))
	}
	if changes.Added != nil {
		details = append(details, "would gain: "+strings.Join(changes.Added, ", "))
	}
	switch {
	case details != nil:
		return []string{t.Name + " is stale\n  " + strings.Join(details, "\n  ")}
	case t.Resaved:
		return []string{t.Name + " was saved with a byte-order mark, or as UTF-16"}
	}
	return []string{t.Name + " has the same members and modes, but other text: " +
		"it was edited, or was written by another version of percent, or with other flags or comments"}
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
