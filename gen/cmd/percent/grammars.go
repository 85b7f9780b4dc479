package main

import (
	"fmt"
	"strings"

	"github.com/percent/percent/internal/pin"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

type grammarFlags struct {
	Grammar []string `sep:"none" placeholder:"NAME=FILE" help:"Add or replace a grammar, from ABNF or an RFC's text."`
}

// judge reads the grammars, and returns a judge that looks names up in a spec.
func (c *grammarFlags) judge(s *spec.Spec) (*pin.Judge, error) {
	grammars := map[string]*abnf.Grammar{}
	for _, arg := range c.Grammar {
		name, file, _ := strings.Cut(arg, "=")
		name = strings.ToLower(name)
		if name == "" || file == "" || grammars[name] != nil {
			const format = "--grammar %q: expected NAME=FILE, such as rfc3986=rfc3986.txt, and each NAME once"
			return nil, fmt.Errorf(format, arg)
		}
		var err error
		if grammars[name], err = readFile(file, abnf.Read); err != nil {
			return nil, err
		}
	}
	return pin.NewJudge(grammars, s)
}
