package main

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/percent/percent/gen/internal/lang"
	"github.com/percent/percent/internal/cli/lookup"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCmd) Help() string {
	return `Examples, for the shell's start-up file:

  eval "$(percent completion bash)"
  eval "$(percent completion zsh)"
  percent completion fish | source`
}

// Each script makes its shell run percent with the line so far in $COMP_LINE, and offer files if that
// prints nothing.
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

// endings returns the words that could complete a line. A flag's predictor tag is a key of lists.
func endings(command *kong.Node, line string, lists map[string][]string) (words []string) {
	typed := strings.Fields(flagAndValue.ReplaceAllString(line, "$1 ") + ".") // the dot keeps an empty last word
	_, last := cutItem(strings.TrimSuffix(typed[len(typed)-1], "."))
	var awaited *kong.Value // the flag whose value comes next
	for _, word := range typed[min(1, len(typed)-1) : len(typed)-1] {
		awaited = nil
		for _, flag := range command.Flags {
			if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
				awaited = flag.Value
			}
		}
		isNamed := func(child *kong.Node) bool { return child.Name == word }
		if i := slices.IndexFunc(command.Children, isNamed); i >= 0 {
			command = command.Children[i]
		}
	}
	switch {
	case awaited != nil:
		words = valuesOf(awaited, lists)
	case strings.HasPrefix(last, "-"):
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
	case len(command.Children) > 0:
		words = lists["command"]
	case len(command.Positional) > 0:
		words = valuesOf(command.Positional[0], lists)
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, last) })
}

var flagAndValue = regexp.MustCompile(`(\s--[\w-]+)=`)

// cutItem cuts a word before the name that is being typed, which may follow NEW= or others in a list.
func cutItem(word string) (before, name string) {
	start := strings.LastIndexAny(word, "=,") + 1
	return word[:start], word[start:]
}

func valuesOf(v *kong.Value, lists map[string][]string) []string {
	if v.Enum != "" {
		return v.EnumSlice()
	}
	return lists[v.Tag.Get("predictor")]
}

// complete prints the completions that a shell has asked for.
func complete(p *process, model *kong.Node) error {
	rules, err := spec.Rules()
	if err != nil {
		return err
	}
	lists := map[string][]string{
		"encoding": lookup.Functions(), "rule": rules, "entry": slices.Clone(rules), "context": audit.Contexts(),
		"language": lang.Names(), "api": spec.Words(spec.APIChoices()), "forms": spec.Words(spec.FormsChoices()),
	}
	for _, command := range model.Children {
		lists["command"] = append(lists["command"], command.Name)
	}
	for _, e := range p.standard.Entries {
		lists["entry"], lists["rule"] = append(lists["entry"], e.Name), append(lists["rule"], e.Name)
		if e.Kind == spec.Encoding {
			lists["encoding"] = append(lists["encoding"], e.Name)
		}
	}
	line := os.Getenv("COMP_LINE")
	point, err := strconv.Atoi(os.Getenv("COMP_POINT"))
	if characters := []rune(line); err == nil && 0 <= point && point < len(characters) {
		line = string(characters[:point]) // bash counts characters, and not bytes
	}
	// bash names the word that it will replace, which starts after a colon. Other shells replace
	// everything after the last space.
	word := line[strings.LastIndexByte(line, ' ')+1:]
	stays, _ := cutItem(word)
	var answer strings.Builder
	for _, completion := range endings(model, line, lists) {
		completion = stays + completion
		if len(p.args) > 1 {
			completion = strings.TrimPrefix(completion, strings.TrimSuffix(word, p.args[1]))
		}
		answer.WriteString(completion + "\n")
	}
	return p.print(answer.String())
}
