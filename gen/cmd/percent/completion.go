package main

import (
	"os"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"github.com/percent/percent/gen/cmd/percent/internal/lookup"
	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCmd) Help() string {
	return "Examples, for the shell's start-up file:\n\n" +
		"  eval \"$(percent completion bash)\"\n  eval \"$(percent completion zsh)\"\n  percent completion fish | source"
}

// Each script has its shell run percent with the line so far in $COMP_LINE, and
// offer files where that prints nothing.
var completionScripts = map[string]string{
	"bash": "complete -o default -C percent percent\n",
	"zsh": `(( $+functions[compdef] )) || { autoload -U compinit && compinit }
autoload -U bashcompinit && bashcompinit
complete -o default -C percent percent
`,
	"fish": `function __percent_complete
    set -lx COMP_LINE (commandline -cp)
    percent | string match -r '.+'
    or __fish_complete_path (commandline -ct)
end
complete -c percent -f -a '(__percent_complete)'
`,
}

func (c *completionCmd) Run(p *process) error { return p.print(completionScripts[c.Shell]) }

// isCompleting reports whether a shell asks for the words that could come next.
func isCompleting() bool { return os.Getenv("COMP_LINE") != "" }

// writeCompletions answers a shell. A flag's predictor tag names one of these lists.
func writeCompletions(parser *kong.Kong) error {
	standard, err := spec.Standard()
	if err != nil {
		return err
	}
	var commands, entries, encodings []string
	for _, command := range parser.Model.Children {
		commands = append(commands, command.Name)
	}
	for _, e := range standard.Entries {
		entries = append(entries, e.Name)
		if e.Kind == spec.Encoding {
			encodings = append(encodings, e.Name)
		}
	}
	kongplete.Complete(parser, kongplete.WithPredictors(map[string]complete.Predictor{
		"command":  complete.PredictSet(commands...),
		"entry":    complete.PredictSet(entries...),
		"encoding": complete.PredictSet(append(encodings, lookup.Functions()...)...),
		"context":  complete.PredictSet(audit.Contexts()...),
		"language": complete.PredictSet(lang.Names()...),
	}))
	return nil
}
