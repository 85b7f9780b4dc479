package spec

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/percent/percent/codec"
)

// A draft is an entry whose references are still to be looked up.
type draft struct {
	*Entry
	include, exclude, preserve []Value
	chars, except              codec.Set

	progress progress
	depth    int  // its place in the stack, while it is being resolved
	broken   bool // its members are in doubt, so checking them would mislead
}

var (
	setKeys      = []string{"include", "exclude", "chars", "except", "doc", "source", "rule"}
	encodingKeys = append(slices.Clip(setKeys),
		"context", "space_as_plus", "plus_as_space", "lower_hex", "percent", "lenient", "preserve")

	// percentModes is indexed by codec.PercentMode.
	percentModes = []string{"escape", "keep-valid", "keep"}
)

func (r *reader) assign(d *draft, key Value, node *unstable.Node) {
	before := len(r.list)
	defer func() { d.broken = d.broken || len(r.list) > before }()

	if d.Kind == Set && !slices.Contains(setKeys, key.Text) && slices.Contains(encodingKeys, key.Text) {
		r.failf(key.Pos, "%q is a key of encodings, and %q is a set", key.Text, d.Name)
		return
	}
	switch key.Text {
	case "include":
		d.include = r.strings(key, node)
	case "exclude":
		d.exclude = r.strings(key, node)
	case "preserve":
		d.preserve = r.strings(key, node)
	case "chars":
		d.chars = r.literals(key, node, "include")
	case "except":
		d.except = r.literals(key, node, "exclude")
	case "doc":
		d.Doc = strings.TrimSpace(r.string(key, node).Text)
	case "source":
		d.Source = strings.TrimSpace(r.string(key, node).Text)
	case "rule":
		d.Rule = r.string(key, node)
		if grammar, rule, _ := strings.Cut(d.Rule.Text, ":"); node.Kind == unstable.String && (grammar == "" || rule == "") {
			r.failf(d.Rule.Pos, `the rule %q is not of the form GRAMMAR:RULE, such as "rfc3986:unreserved"`, d.Rule.Text)
		}
	case "context":
		if d.Context = r.string(key, node); node.Kind == unstable.String && d.Context.Text == "" {
			r.failf(d.Context.Pos, "the context is empty: name one, or drop the key")
		}
	case "space_as_plus":
		d.Options.SpaceAsPlus = r.bool(key, node)
	case "plus_as_space":
		d.Options.PlusAsSpace = r.bool(key, node)
	case "lower_hex":
		d.Options.LowerHex = r.bool(key, node)
	case "lenient":
		d.Options.Lenient = r.bool(key, node)
	case "percent":
		v := r.string(key, node)
		if mode := slices.Index(percentModes, v.Text); mode >= 0 {
			d.Options.Percent = codec.PercentMode(mode)
		} else if node.Kind == unstable.String {
			r.failf(v.Pos, "unknown percent mode %q: write one of %q", v.Text, percentModes)
		}
	default:
		r.failf(key.Pos, "unknown key %q%s", key.Text, r.suggest(key.Text, slices.Values(encodingKeys)))
	}
}

func (r *reader) is(node *unstable.Node, kind unstable.Kind, key Value, want string) bool {
	if node.Kind != kind {
		r.failf(key.Pos, "%s takes %s", key.Text, want)
	}
	return node.Kind == kind
}

func (r *reader) string(key Value, node *unstable.Node) Value {
	if !r.is(node, unstable.String, key, "a string") {
		return Value{}
	}
	return r.value(node)
}

func (r *reader) bool(key Value, node *unstable.Node) bool {
	return r.is(node, unstable.Bool, key, "true or false, without quotes") && string(node.Data) == "true"
}

func (r *reader) strings(key Value, node *unstable.Node) (list []Value) {
	const want = `a list of strings, such as ["Unreserved", "%x21"]`
	if !r.is(node, unstable.Array, key, want) {
		return nil
	}
	for item := node.Children(); item.Next() && r.is(item.Node(), unstable.String, key, want); {
		list = append(list, r.value(item.Node()))
	}
	return list
}

func (r *reader) literals(key Value, node *unstable.Node, listKey string) codec.Set {
	v := r.string(key, node)
	for _, err := range checkLiterals(v.Text, listKey) {
		r.failf(v.Pos, "%s: %w", key.Text, err)
	}
	return codec.SetOf(v.Text)
}
