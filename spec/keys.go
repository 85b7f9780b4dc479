package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/percent/percent/codec"
)

// A draft is an entry whose references are still to be looked up.
type draft struct {
	*Entry
	like                                   Value
	include, exclude, preserve, reject, of []Value
	chars, except                          codec.Set
	stated                                 []string // the keys of modes
	model                                  *Entry   // what like names

	progress progress
	depth    int  // its place in the stack, while it is being resolved
	broken   bool // its members are in doubt, so checking them would mislead
}

var (
	setKeys  = []string{"include", "exclude", "chars", "except", "doc", "source", "rule", "within"}
	modeKeys = []string{"space_as_plus", "plus_as_space", "lower_hex", "percent", "lenient", "preserve", "reject", "utf8"}
	keysOf   = map[Kind][]string{
		Set:      setKeys,
		Encoding: slices.Concat(setKeys, []string{"context", "like"}, modeKeys),
		Table:    {"shape", "of", "invert", "size", "doc", "source"},
	}

	// These are indexed by codec.PercentMode and codec.UTF8Mode.
	percentModes = []string{"escape", "keep-valid", "keep"}
	utf8Modes    = []string{"any", "reject", "replace"}
)

func (r *reader) assign(d *draft, key Value, node *unstable.Node) {
	before := len(r.list)
	defer func() { d.broken = d.broken || len(r.list) > before }()

	if !slices.Contains(keysOf[d.Kind], key.Text) {
		r.refuseKey(d, key)
		return
	}
	if slices.Contains(modeKeys, key.Text) {
		d.stated = append(d.stated, key.Text)
	}
	switch key.Text {
	case "like":
		if d.like = r.string(key, node); node.Kind == unstable.String && d.like.Text == "" {
			r.failf(d.like.Pos, "like is empty: name an encoding, or drop the key")
		}
	case "include":
		d.include = r.strings(key, node)
	case "exclude":
		d.exclude = r.strings(key, node)
	case "chars":
		d.chars = r.literals(key, node, "include")
	case "except":
		d.except = r.literals(key, node, "exclude")
	case "doc":
		d.Doc = strings.TrimSpace(r.string(key, node).Text)
	case "source":
		d.Source = strings.TrimSpace(r.string(key, node).Text)
	case "rule":
		d.Rule = r.rule(key, node)
	case "within":
		d.Within = r.rule(key, node)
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
		d.Options.Percent = codec.PercentMode(oneOf(r, key, node, "percent mode", percentModes))
	case "utf8":
		d.Options.UTF8 = codec.UTF8Mode(oneOf(r, key, node, "utf8 mode", utf8Modes))
	case "preserve":
		d.preserve = r.strings(key, node)
	case "reject":
		d.reject = r.strings(key, node)
	case "shape":
		d.Layout.Shape = shapes[oneOf(r, key, node, "shape", shapes)]
	case "of":
		d.of = r.strings(key, node)
	case "invert":
		d.Layout.Invert = r.bool(key, node)
	case "size":
		size, _ := strconv.ParseInt(string(node.Data), 0, 16)
		if d.Layout.Size = int(size); node.Kind != unstable.Integer || size != 128 && size != 256 {
			r.failf(key.Pos, "size takes 128 or 256, without quotes")
		}
	}
}

func (r *reader) refuseKey(d *draft, key Value) {
	for _, kind := range []Kind{Set, Encoding, Table} {
		if slices.Contains(keysOf[kind], key.Text) {
			r.failf(key.Pos, "%q is a key of %ss, and %q is among the %ss", key.Text, kind, d.Name, d.Kind)
			return
		}
	}
	r.unknownKey(key, keysOf[d.Kind]...)
}

func (r *reader) unknownKey(key Value, known ...string) {
	r.failf(key.Pos, "unknown key %q%s", key.Text, r.Suggest(key.Text, slices.Values(known)))
}

func (r *reader) assignContext(c *Context, key Value, node *unstable.Node) {
	switch key.Text {
	case "rule":
		c.Rule = r.rule(key, node)
	case "delimiters":
		c.Delimiters = codec.SetOf(r.string(key, node).Text)
	case "plus_is_space":
		c.PlusIsSpace = r.bool(key, node)
	case "source":
		c.Source = strings.TrimSpace(r.string(key, node).Text)
	default:
		r.unknownKey(key, "rule", "delimiters", "plus_is_space", "source")
	}
}

func (r *reader) assignOutput(o *Output, key Value, node *unstable.Node) {
	switch key.Text {
	case "file":
		o.File = r.localPath(key, node)
	case "header":
		o.Header = r.localPath(key, node)
	case "lang":
		o.Lang = r.string(key, node).Text
	case "package":
		o.Package = r.string(key, node).Text
	case "api":
		o.API = r.string(key, node).Text
	case "runtime":
		o.Runtime = r.bool(key, node)
	case "only":
		o.Only = []string{}
		for _, name := range r.strings(key, node) {
			o.Only = append(o.Only, name.Text)
		}
	default:
		r.unknownKey(key, "file", "header", "lang", "package", "api", "runtime", "only")
	}
}
