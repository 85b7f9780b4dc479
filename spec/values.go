package spec

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/percent/percent/codec"
)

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

// oneOf returns the index of a value among the choices.
func oneOf[T ~string](r *reader, key Value, node *unstable.Node, what string, choices []T) int {
	v := r.string(key, node)
	i := slices.Index(choices, T(v.Text))
	if i < 0 && node.Kind == unstable.String {
		r.failf(v.Pos, "unknown %s %q: write one of %q", what, v.Text, choices)
	}
	return max(i, 0)
}

// SplitRule splits a claim of the form GRAMMAR:RULE.
func SplitRule(claim string) (grammar, rule string, err error) {
	if grammar, rule, _ = strings.Cut(claim, ":"); grammar == "" || rule == "" {
		err = fmt.Errorf(`the rule %q is not of the form GRAMMAR:RULE, such as "rfc3986:unreserved"`, claim)
	}
	return grammar, rule, err
}

func (r *reader) rule(key Value, node *unstable.Node) Value {
	v := r.string(key, node)
	if _, _, err := SplitRule(v.Text); err != nil && node.Kind == unstable.String {
		r.failf(v.Pos, "%w", err)
	}
	return v
}

// localPath means the same on every system, so it has no backslash or colon.
func (r *reader) localPath(key Value, node *unstable.Node) string {
	v := r.string(key, node)
	if node.Kind == unstable.String && (!filepath.IsLocal(v.Text) || strings.ContainsAny(v.Text, `\:`)) {
		r.failf(v.Pos, "the path %q must start at the spec's folder, stay inside it, and use /", v.Text)
	}
	return v.Text
}
