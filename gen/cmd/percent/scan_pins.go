package main

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/alecthomas/kong"

	"github.com/percent/percent/internal/cli/report"
	"github.com/percent/percent/internal/source"
)

// As in a shell, quotes keep a word whole and are no part of it.
var (
	pinWord    = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|\S)+`)
	quotedPart = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

func parsePin(text string) (flags claimFlags, _ error) {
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
		err = refuseRepeats(ctx)
	}
	switch {
	case err != nil:
		return flags, fmt.Errorf("%w (a pin takes --rule, --within, --context, --allow, "+
			"--limits, --nth, --mask, --invert and --as-written)", err)
	case !flags.hasClaim():
		return flags, errors.New("it claims nothing: give it --rule, --within or --context")
	}
	if flags.Limits == nil { // a pin that states no limit claims that there is none
		flags.Limits = &limitList{}
	}
	return flags, nil
}

func (s *scanner) checkPin(pin source.Pin) (none report.Scanned, _ error) {
	if pin.Err != nil {
		return none, pin.Err
	}
	flags, err := parsePin(pin.Flags)
	if err != nil {
		return none, err
	}
	set, err := pin.Set(flags.options())
	if err == nil {
		err = flags.choose(set)
	}
	if err == nil {
		err = set.NeedsMask()
	}
	if err != nil {
		return none, err
	}
	found := s.standard.Describe(set.AsScanned())
	subject, err := s.verdict(flags, set)
	if err != nil && len(s.judge.scope) == 1 {
		err = fmt.Errorf("%w; for names of your own, give percent scan --spec", err)
	}
	return report.Scanned{Found: found, Audit: &subject}, err
}

// verdict lets one worker at a time use the judge, which remembers its answers.
func (s *scanner) verdict(flags claimFlags, set *source.Set) (report.Subject, error) {
	s.judging.Lock()
	defer s.judging.Unlock()
	return flags.verdict(s.judge, *set)
}
