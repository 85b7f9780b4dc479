package spec

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/naming"
)

// An assignment is a key and its value in a file. Each method reads the value as one type. On
// an error it tells the reader, and returns the zero value.
type assignment struct {
	*reader
	key  Value
	node *unstable.Node
}

// refuseType reports an error that says what type the key takes.
func (v assignment) refuseType(want string) { v.failf(v.key.Pos, "%s takes %s", v.key.Text, want) }

func (v assignment) refuseUnknown(known []string) {
	v.failf(v.key.Pos, "unknown key %q%s", v.key.Text, naming.Suggest(v.key.Text, known))
}

func (v assignment) isString() bool { return v.node.Kind == unstable.String }

func (v assignment) string() Value {
	if !v.isString() {
		v.refuseType("a string")
		return Value{}
	}
	return v.located(v.node)
}

func (v assignment) prose() string { return strings.TrimSpace(v.string().Text) }

// name reads a string that must not be empty.
func (v assignment) name(ifEmpty string) Value {
	name := v.string()
	if v.isString() && name.Text == "" {
		v.failf(name.Pos, "%s", ifEmpty)
	}
	return name
}

func (v assignment) bool() bool {
	if v.node.Kind != unstable.Bool {
		v.refuseType("true or false, without quotes")
		return false
	}
	return string(v.node.Data) == "true"
}

func (v assignment) number(choices []string) int {
	n, _ := strconv.ParseInt(string(v.node.Data), 0, 0)
	if v.node.Kind != unstable.Integer || !slices.Contains(choices, strconv.FormatInt(n, 10)) {
		v.refuseType(strings.Join(choices, " or ") + ", without quotes")
		return 0
	}
	return int(n)
}

// items returns the items of a list, up to the first that is not of the given kind.
func (v assignment) items(kind unstable.Kind, want string) (items []*unstable.Node) {
	if v.node.Kind != unstable.Array {
		v.refuseType(want)
		return nil
	}
	for children := v.node.Children(); children.Next(); {
		if children.Node().Kind != kind {
			v.refuseType(want)
			break
		}
		items = append(items, children.Node())
	}
	return items
}

func (v assignment) strings() (list []Value) {
	for _, item := range v.items(unstable.String, `a list of strings, such as ["Unreserved", "%x21"]`) {
		list = append(list, v.located(item))
	}
	return list
}

// texts reads a list of strings. The result is never nil, so that an empty list differs from a missing one.
func texts(list []Value) []string {
	texts := make([]string, len(list))
	for i, v := range list {
		texts[i] = v.Text
	}
	return texts
}

// identifiers reads names for source code, of which "" stands for none.
func (v assignment) identifiers() []string {
	names := v.strings()
	for _, name := range names {
		if err := naming.Check(name.Text); err != nil && name.Text != "" {
			v.failf(name.Pos, "%w", err)
		}
		if len(name.Text) > naming.MaxLen {
			v.failf(name.Pos, "the name is longer than the limit of %d bytes", naming.MaxLen)
		}
	}
	return texts(names)
}

func (v assignment) typeName() string {
	name := v.string()
	if v.isString() && (!token.IsIdentifier(name.Text) || len(name.Text) > naming.MaxLen) {
		v.failf(name.Pos, "the type %.200q is not one identifier", name.Text)
	}
	return name.Text
}

// literals reads characters. listKey is the key that takes ranges in their place.
func (v assignment) literals(listKey string) codec.Set {
	chars := v.string()
	for _, err := range checkLiterals(chars.Text, listKey) {
		v.failf(chars.Pos, "%s: %w", v.key.Text, err)
	}
	return codec.SetOf(chars.Text)
}

// oneOf returns the index of the value among the choices.
func (v assignment) oneOf(what string, choices []string) int {
	choice := v.string()
	i := slices.Index(choices, choice.Text)
	if i < 0 && v.isString() {
		v.failf(choice.Pos, "unknown %s %q: write one of %q", what, choice.Text, choices)
	}
	return max(i, 0)
}

// SplitRule splits a claim of the form GRAMMAR:RULE.
func SplitRule(claim string) (grammar, rule string, err error) {
	grammar, rule, _ = strings.Cut(claim, ":")
	if grammar == "" || rule == "" {
		err = fmt.Errorf(`the rule %q is not of the form GRAMMAR:RULE, such as "rfc3986:unreserved"`, claim)
	}
	return grammar, rule, err
}

func (v assignment) rule() Value {
	claim := v.string()
	if _, _, err := SplitRule(claim.Text); err != nil && v.isString() {
		v.failf(claim.Pos, "%w", err)
	}
	return claim
}

// localPath reads a path that means the same on every system, so it has no backslash or colon.
func (v assignment) localPath() Value {
	path := v.string()
	if v.isString() && (!filepath.IsLocal(path.Text) || strings.ContainsAny(path.Text, `\:`)) {
		v.failf(path.Pos, "the path %q must start at the spec's folder, stay inside it, and use /", path.Text)
	}
	return path
}
