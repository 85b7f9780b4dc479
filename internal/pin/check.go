package pin

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"github.com/alecthomas/kong"

	"github.com/percent/percent/internal/kongflags"
	"github.com/percent/percent/internal/source"
)

// As in a shell, quotes keep a word whole and are not part of it.
var (
	pinWord    = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|\S)+`)
	quotedPart = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// parse reads the flags that follow a pin's marker.
func parse(text string) (flags Claim, _ error) {
	words := pinWord.FindAllString(text, -1)
	for i, word := range words {
		words[i] = quotedPart.ReplaceAllString(word, "$1$2")
	}
	parser, err := kong.New(&flags, kong.NoDefaultHelp())
	if err != nil {
		return flags, err
	}
	ctx, err := parser.Parse(words)
	if err == nil {
		err = kongflags.RefuseRepeats(ctx)
	}
	switch {
	case err != nil:
		return flags, fmt.Errorf("%w (a pin takes --rule, --within, --context, --allow, "+
			"--limits, --nth, --mask, --invert and --as-written)", err)
	case !flags.IsStated():
		return flags, errors.New("it claims nothing: give it --rule, --within or --context")
	}
	if flags.Limits == nil { // a pin that states no limit claims that there is none
		flags.Limits = &limitList{}
	}
	return flags, nil
}

// Check returns the set that a pin holds, and the verdict on it. An error means that the pin cannot be checked.
func (j *Judge) Check(pin source.Pin) (*source.Set, Verdict, error) {
	claim, err := parse(pin.Flags)
	if err := cmp.Or(pin.Err, err); err != nil {
		return nil, Verdict{}, j.WithVectors(err, claim.Rule)
	}
	set, err := pin.Set(claim.Options())
	if err == nil {
		err = claim.Choose(set)
	}
	if err == nil {
		err = set.NeedsMask()
	}
	if err != nil {
		return nil, Verdict{}, j.WithVectors(err, claim.Rule)
	}
	verdict, err := j.verdict(claim, set)
	if err != nil && j.spec.IsStandard() {
		err = fmt.Errorf("%w; for names of your own, give percent scan --spec", err)
	}
	return set, verdict, err
}

// verdict audits a set. It lets only one goroutine at a time use the auditor.
func (j *Judge) verdict(claim Claim, set *source.Set) (Verdict, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return claim.Verdict(j, *set)
}
