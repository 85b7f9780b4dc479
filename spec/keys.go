package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
)

//go:generate go test -run TestSchemaIsFresh -update

// A Type is what a key's value looks like.
type Type int

// The types.
const (
	Text    Type = iota
	Boolean      // true or false
	Number       // one of Choices
	Choice       // a string among Choices
	Names        // a list of strings
	Bytes        // a list of names and ranges
)

// A Key is one key of the spec format.
type Key struct {
	Name     string
	Type     Type
	Choices  []string
	Required bool
	Help     string
}

// A keyReader is a Key of a T, and how its value is read into one.
type keyReader[T any] struct {
	Key
	read func(v assignment, into *T)
}

// A Mode is a mode of an encoding or a key of a table's layout, with its value.
type Mode struct {
	Key
	Items     []string  // the one value, without quotes, or those of a list
	Bytes     codec.Set // what they come to, if the type is Bytes
	IsDefault bool
	isAbsent  bool
}

// ModeOf puts a Mode together from its name and its items.
func ModeOf(name string, items []string) Mode {
	m := Mode{Key: Key{Name: name}, Items: items}
	if i := slices.IndexFunc(entryKeys, func(k entryKey) bool { return k.Name == name }); i >= 0 {
		m.Key = entryKeys[i].Key
	}
	return m
}

// Value returns the value as a spec writes it.
func (m Mode) Value() string {
	switch m.Type {
	case Names, Bytes:
		return list(m.Items)
	case Text, Choice:
		return strconv.Quote(strings.Join(m.Items, " "))
	}
	return strings.Join(m.Items, " ")
}

func (m Mode) String() string { return m.Name + " = " + m.Value() }

// AllModes returns every mode of an encoding, or the layout of a table.
func (e *Entry) AllModes() (modes []Mode) {
	for _, k := range entryKeys {
		if k.write != nil && k.suits(e.Kind) {
			m := k.write(e)
			m.Key = k.Key
			modes = append(modes, m)
		}
	}
	return slices.DeleteFunc(modes, func(m Mode) bool { return m.isAbsent })
}

// Modes returns those of [Entry.AllModes] that are not at their default.
func (e *Entry) Modes() []Mode {
	return slices.DeleteFunc(e.AllModes(), func(m Mode) bool { return m.IsDefault })
}

var contextKeys = []keyReader[Context]{
	{
		Key{Name: "rule", Required: true, Help: "The rule whose bytes are legal there, as GRAMMAR:RULE."},
		func(v assignment, c *Context) { c.Rule = v.rule() },
	},
	{
		Key{Name: "delimiters", Help: "The characters that are legal there, but change the meaning."},
		func(v assignment, c *Context) { c.Delimiters = codec.SetOf(v.string().Text) },
	},
	{
		Key{Name: "plus_is_space", Type: Boolean, Help: "A + is read as a space there."},
		func(v assignment, c *Context) { c.PlusIsSpace = v.bool() },
	},
	{
		Key{Name: "source", Help: "The section that a finding cites."},
		func(v assignment, c *Context) { c.Source = v.prose() },
	},
}

var outputKeys = []keyReader[Output]{
	{
		Key{Name: "file", Required: true, Help: "The file to write, from the spec's folder."},
		func(v assignment, o *Output) { o.File = v.localPath().Text },
	},
	{
		Key{Name: "header", Help: "A file of text to put on top, such as a licence notice."},
		func(v assignment, o *Output) { o.Header = v.localPath().Text },
	},
	{
		Key{Name: "lang", Help: "The language. By default it is that of the file's extension."},
		func(v assignment, o *Output) { o.Lang = v.string().Text },
	},
	{
		Key{Name: "package", Help: "The Go or Java package."},
		func(v assignment, o *Output) { o.Package = v.string().Text },
	},
	{
		Key{Name: "api", Help: "The code that an encoding gets: encode, decode or all."},
		func(v assignment, o *Output) { o.API = API(v.string().Text) },
	},
	{
		Key{Name: "forms", Help: "Which of an encoding's functions are public: those on text, those on bytes, or all."},
		func(v assignment, o *Output) { o.Forms = Forms(v.string().Text) },
	},
	{
		Key{Name: "runtime", Type: Boolean, Help: "Import package codec, rather than stand alone."},
		func(v assignment, o *Output) { o.Runtime = v.bool() },
	},
	{
		Key{Name: "private", Type: Boolean, Help: "Make the Java class package-private, or the Rust items pub(crate)."},
		func(v assignment, o *Output) { o.Private = v.bool() },
	},
	{
		Key{Name: "only", Type: Names, Help: "The entries to write, which may be standard ones. NEW=NAME renames one."},
		func(v assignment, o *Output) { o.Only = texts(v.strings()) },
	},
}

// assign reads v by the one of keys that has its name.
func assign[T any](keys []keyReader[T], v assignment, into *T) {
	var known []string
	for _, k := range keys {
		if k.Name == v.key.Text {
			k.read(v, into)
			return
		}
		known = append(known, k.Name)
	}
	v.refuseUnknown(known)
}
