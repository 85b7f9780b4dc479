package spec

import (
	"slices"
	"strconv"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/layout"
)

// An entryKey is a key of a set, an encoding or a table.
type entryKey struct {
	Key
	kinds []Kind
	read  func(v assignment, d *draft)

	// write is set for a mode and for a key of a table's layout.
	write func(e *Entry) Mode
	// inherit is set for a mode. It copies the mode from the entry that like names.
	inherit func(to, from *codec.Options)
	// bytes is set for a mode that lists names. They are looked up once all entries are read.
	bytes func(*codec.Options) *codec.Set
}

func (k entryKey) suits(kind Kind) bool { return slices.Contains(k.kinds, kind) }

var (
	anyKind      = []Kind{Set, Encoding, Table}
	withMembers  = []Kind{Set, Encoding}
	onlyEncoding = []Kind{Encoding}
	onlyTable    = []Kind{Table}
)

// PercentModes are the names that a spec gives the values of [codec.PercentMode].
var PercentModes = []string{
	codec.PercentEscape: "escape", codec.PercentKeepValid: "keep-valid", codec.PercentKeep: "keep",
}

// entryKeys is the one list of an entry's keys. Modes are written in this order.
var entryKeys = []entryKey{
	plainKey("include", Bytes, withMembers, `Names and ranges to add, such as "ALPHA" or "%x80-FF".`,
		func(v assignment, d *draft) { d.include = v.strings() }),
	plainKey("exclude", Bytes, withMembers, "Names and ranges to remove.",
		func(v assignment, d *draft) { d.exclude = v.strings() }),
	plainKey("chars", Text, withMembers, "Literal ASCII characters to add, each once.",
		func(v assignment, d *draft) { d.chars = v.literals("include") }),
	plainKey("except", Text, withMembers, "Literal ASCII characters to remove, each once.",
		func(v assignment, d *draft) { d.except = v.literals("exclude") }),
	plainKey("doc", Text, anyKind, "The doc comment. It follows the name, so start with a verb.",
		func(v assignment, d *draft) { d.Doc = v.prose() }),
	plainKey("source", Text, anyKind, "Where the members come from.",
		func(v assignment, d *draft) { d.Source = v.prose() }),
	plainKey("rule", Text, withMembers, "For the audit: the members equal this rule, such as rfc3986:unreserved.",
		func(v assignment, d *draft) { d.Rule = v.rule() }),
	plainKey("within", Text, withMembers, "For the audit: the members are a subset of this rule.",
		func(v assignment, d *draft) { d.Within = v.rule() }),
	{
		Key:   Key{Name: "context", Help: "For the audit: any data so encoded is safe in this context."},
		kinds: onlyEncoding,
		read:  func(v assignment, d *draft) { d.Context = v.name("the context is empty: name one, or drop the key") },
	},
	{
		Key:   Key{Name: "like", Help: "Another encoding, whose members and modes this one starts from."},
		kinds: onlyEncoding,
		read:  func(v assignment, d *draft) { d.like = v.name("like is empty: name an encoding, or drop the key") },
	},

	switchMode("space_as_plus", "Write a space as +, and read + as a space.",
		func(o *codec.Options) *bool { return &o.SpaceAsPlus }),
	switchMode("plus_as_space", "Read + as a space, but still write a space as %20.",
		func(o *codec.Options) *bool { return &o.PlusAsSpace }),
	switchMode("lower_hex", "Write %2f, not %2F. Both are always read.",
		func(o *codec.Options) *bool { return &o.LowerHex }),
	choiceMode("percent", "Whether a % is escaped always, only if it starts no escape, or never.",
		func(o *codec.Options) *codec.PercentMode { return &o.Percent }, PercentModes),
	switchMode("lenient", "Copy a malformed escape instead of refusing it.",
		func(o *codec.Options) *bool { return &o.Lenient }),
	bytesMode("preserve", "The bytes whose escapes decoding leaves as written.",
		func(o *codec.Options) *codec.Set { return &o.Preserve }),
	bytesMode("reject", "The bytes at which decoding fails.",
		func(o *codec.Options) *codec.Set { return &o.Reject }),
	choiceMode("utf8", "Whether bytes that are not UTF-8 pass, are an error, or become U+FFFD.",
		func(o *codec.Options) *codec.UTF8Mode { return &o.UTF8 },
		[]string{codec.UTF8Any: "any", codec.UTF8Reject: "reject", codec.UTF8Replace: "replace"}),

	{
		Key:   Key{Name: "shape", Type: Choice, Choices: shapes, Required: true, Help: "How the table holds its sets."},
		kinds: onlyTable,
		read:  func(v assignment, d *draft) { d.Layout.Shape = layout.Shape(shapes[v.oneOf("shape", shapes)]) },
		write: func(e *Entry) Mode { return Mode{Items: []string{string(e.Layout.Shape)}} },
	},
	{
		Key: Key{
			Name: "of", Type: Names, Required: true,
			Help: `One set or encoding. For flags, one for each bit, where "" leaves it unused.`,
		},
		kinds: onlyTable,
		read:  func(v assignment, d *draft) { d.of = v.strings() },
		write: func(e *Entry) Mode { return Mode{Items: flagNames(e.Layout)} },
	},
	{
		Key:   Key{Name: "invert", Type: Boolean, Help: "Mark the bytes that are not members."},
		kinds: onlyTable,
		read:  func(v assignment, d *draft) { d.Layout.Invert = v.bool() },
		write: func(e *Entry) Mode { return boolean(e.Layout.Invert) },
	},
	{
		Key:   Key{Name: "size", Type: Number, Choices: sizes, Help: "How many bytes the table covers."},
		kinds: onlyTable,
		read:  func(v assignment, d *draft) { d.Layout.Size = v.number(sizes) },
		write: func(e *Entry) Mode {
			return Mode{Items: []string{strconv.Itoa(e.Layout.Size)}, IsDefault: e.Layout.Size == allBytes}
		},
	},
	{
		Key: Key{
			Name: "constants", Type: Names,
			Help: `For flags: a name for the constant of each set. With [] there are none.`,
		},
		kinds: onlyTable,
		read:  func(v assignment, d *draft) { d.Layout.Constants = v.identifiers() },
		write: func(e *Entry) Mode { return optional(e.Layout.Constants, e.Layout.Constants != nil) },
	},
	{
		Key: Key{
			Name: "type", Help: "The elements' type in Go, C or Rust: one identifier, which the project declares.",
		},
		kinds: onlyTable,
		read:  func(v assignment, d *draft) { d.Layout.Type = v.typeName() },
		write: func(e *Entry) Mode { return optional([]string{e.Layout.Type}, e.Layout.Type != "") },
	},
}

// plainKey returns a key that is neither a mode nor a part of a table's layout.
func plainKey(name string, t Type, kinds []Kind, help string, read func(assignment, *draft)) entryKey {
	return entryKey{Key: Key{Name: name, Type: t, Help: help}, kinds: kinds, read: read}
}

// optional is for a key whose default cannot be written as a value.
func optional(items []string, isSet bool) Mode {
	return Mode{Items: items, IsDefault: !isSet, isAbsent: !isSet}
}

func boolean(isSet bool) Mode {
	return Mode{Items: []string{strconv.FormatBool(isSet)}, IsDefault: !isSet}
}

// modeKey has what all modes share. field picks the mode out of the options.
func modeKey[T bool | ~uint8 | codec.Set](k Key, field func(*codec.Options) *T) entryKey {
	return entryKey{Key: k, kinds: onlyEncoding, inherit: func(to, from *codec.Options) { *field(to) = *field(from) }}
}

func switchMode(name, help string, field func(*codec.Options) *bool) entryKey {
	k := modeKey(Key{Name: name, Type: Boolean, Help: help}, field)
	k.read = func(v assignment, d *draft) { *field(&d.Options) = v.bool() }
	k.write = func(e *Entry) Mode { return boolean(*field(&e.Options)) }
	return k
}

// choiceMode returns a mode with several values, given the spelling of each. The value zero is the default.
func choiceMode[T ~uint8](name, help string, field func(*codec.Options) *T, choices []string) entryKey {
	k := modeKey(Key{Name: name, Type: Choice, Choices: choices, Help: help}, field)
	k.read = func(v assignment, d *draft) { *field(&d.Options) = T(v.oneOf(name+" mode", choices)) }
	k.write = func(e *Entry) Mode {
		choice := *field(&e.Options)
		return Mode{Items: []string{choices[choice]}, IsDefault: choice == 0}
	}
	return k
}

func bytesMode(name, help string, field func(*codec.Options) *codec.Set) entryKey {
	k := modeKey(Key{Name: name, Type: Bytes, Help: help}, field)
	k.bytes = field
	k.read = func(v assignment, d *draft) { d.modeLists[name] = v.strings() }
	k.write = func(e *Entry) Mode {
		bytes := *field(&e.Options)
		return Mode{Items: Ranges(bytes), Bytes: bytes, IsDefault: bytes.Len() == 0}
	}
	return k
}

// assign reads v by the key that has its name.
func (d *draft) assign(v assignment) {
	var known []string
	for _, k := range entryKeys {
		switch {
		case k.Name == v.key.Text && k.suits(d.Kind):
			k.read(v, d)
			if k.inherit != nil {
				d.stated = append(d.stated, k.Name)
			}
			return
		case k.Name == v.key.Text:
			v.failf(v.key.Pos, "%q is a key of %ss, and %q is among the %ss", k.Name, k.kinds[0], d.Name, d.Kind)
			return
		case k.suits(d.Kind):
			known = append(known, k.Name)
		}
	}
	v.refuseUnknown(known)
}
