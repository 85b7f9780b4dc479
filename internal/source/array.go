package source

import (
	"cmp"
	"go/constant"
	"unicode/utf8"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// An array is the entries of a table, while they are being read.
type array struct {
	*evaluator
	entries  []entry
	length   int // as declared, or 0
	isMap    bool
	typ      syntax.Type
	typeName string // if it is one word, which the generator could write
}

type entry struct {
	value
	at int // its token, or 0 if it is left out
}

// newArray reads the type and the length, from the declaration and from the tokens before the entries.
// fixed is the type that a call around them gives, if any does.
func (e *evaluator) newArray(n, list *syntax.Node, fixed token.IntType) *array {
	a := &array{evaluator: e}
	var spans []token.Span
	name := 0
	if d := e.DefinitionOf(n); d != nil && d.Function == nil {
		spans, name = append(spans, d.Head), d.Name
	}
	if list.Kind == syntax.List {
		spans = append(spans, token.Between(list.From, list.At))
	}
	if named, ok := e.ArrayType(e.Spelling(list.At - 1)); ok {
		spans = append(spans, named)
	}
	for _, s := range spans {
		if t := e.TypeIn(s, name); !e.Lang.ErasesTypes && t.Certainty >= a.typ.Certainty {
			a.typ = t
		}
		a.readLength(s, name)
	}
	if fixed.Bits > 0 {
		a.typ = syntax.Type{IntType: fixed, Certainty: syntax.Known}
	}
	if e.Lang.NamesTypes {
		a.typeName = e.OnlyTypeName(spans, name)
	}
	return a
}

func (a *array) readLength(s token.Span, name int) {
	if a.Lang.Length == nil {
		return
	}
	length, isMap := a.Lang.Length(a.Tokens(), s, name)
	a.isMap = a.isMap || isMap
	if length.Len() <= 0 {
		return
	}
	a.length = a.asNumber(length.From, a.eval(a.ParseAll(length))).small()
	if a.length < 0 || a.length > maxEntries {
		a.failf(length.From, "%s entries fit no shape: %s", a.Written(length), shapes)
		a.length = 0
	}
}

func (a *array) readEntries(list *syntax.Node) {
	next := 0
	// In a map, every entry has a key.
	needsKeys := a.Lang.KeysMakeMaps && a.Is(list.At, "{")
	for _, item := range a.Split(list.At) {
		if a.HasDirective(item) {
			a.failf(item.From, "there is a preprocessor directive inside the array")
		}
		key, rest := a.cutKey(item)
		first, last := next, next
		switch {
		case key.Len() > 0:
			first, last = a.readKey(key, a.Kind(list.At+1) == token.String)
			needsKeys = a.Lang.KeysMakeMaps
		case needsKeys:
			a.failf(item.From, "this entry has no key")
		}
		if first < 0 || last >= cmp.Or(a.length, maxEntries) {
			a.failf(item.From, "entry %d is past the end: %s", last, shapes)
		}
		if a.err != nil {
			return
		}
		v := a.readEntry(rest)
		for next = first; next <= last; next++ {
			a.grow(next + 1)
			a.entries[next] = entry{v, rest.From}
		}
	}
	if a.isMap || needsKeys {
		a.length = maxEntries
	}
}

// cutKey separates the key of "[k] = v", "k: v" or "k => v" from its value.
func (a *array) cutKey(item token.Span) (key, rest token.Span) {
	if sign := a.Skip(item.From); a.Is(item.From, "[") && a.Is(sign, "=") {
		return a.Inside(item.From), token.Between(sign+1, item.To)
	}
	if sign := a.Find(item, ":", "=>", "?"); sign > 0 && !a.Is(sign, "?") {
		return token.Between(item.From, sign), token.Between(sign+1, item.To)
	}
	return token.Span{}, item
}

// readKey returns the entries that a key names. If one key is a string, all must be.
func (a *array) readKey(key token.Span, areStrings bool) (first, last int) {
	v := a.eval(a.ParseAll(key))
	if span, ok := v.(interval); ok {
		return span.first.small(), span.last.small()
	}
	if _, isString := v.(text); isString != areStrings || a.Lang.KeysAreNames && a.IsWord(key.From) {
		a.failf(key.From, "cannot read this key")
	}
	first = a.scalar(key.From, v).small()
	if areStrings && first >= utf8.RuneSelf {
		a.failf(key.From, "a key beyond ASCII is not a byte")
	}
	return first, first
}

func (a *array) readEntry(s token.Span) value {
	if a.isMap && a.Follows(s.To, "{", "}") { // a map to nothing, in which the key counts
		return truth(true)
	}
	return a.eval(a.ParseAll(s))
}

func (a *array) grow(length int) {
	for len(a.entries) < length {
		a.entries = append(a.entries, entry{value: integer(0)})
	}
}

// word returns the bits that an entry has in the array.
func (a *array) word(e entry) uint64 {
	if t, ok := e.value.(truth); ok {
		return uint64(t.number().small())
	}
	v := a.asNumber(e.at, e.value)
	isKnown, unsigned := a.typ.Certainty == syntax.Known, token.IntType{Bits: a.typ.Bits}
	if a.Lang.InfersTypes && v.typ.Bits == 0 && isKnown {
		v.typ = a.typ.IntType
		a.checked(e.at, v)
	}
	// A signed type holds the high bit of a word as a negative number.
	if a.typ.IsSigned && !a.typ.IsVague && (v.typ.Bits >= a.typ.Bits || v.typ.Bits == 0) {
		v.n = withBitsOf(v.n, unsigned)
	}
	word, isExact := constant.Uint64Val(v.n)
	switch {
	case !isExact:
		a.failOnWidth(e.at)
	case isKnown && !unsigned.Holds(v.n):
		a.failf(e.at, "%#x does not fit in %d bits", word, a.typ.Bits)
	}
	return word
}

func (a *array) finish(c *candidate, isWritable bool) []*Set {
	a.grow(a.length)
	t := &table{array: a, at: c.From}
	if d := a.DefinitionOf(c.node); d != nil {
		t.at = d.Name
	}
	for _, e := range a.entries {
		t.words = append(t.words, a.word(e))
	}
	if a.err == nil {
		t.findShape()
	}
	if a.err != nil {
		return nil
	}
	s := newSet(ArrayForm, a.Offset(t.at), t.members(t.mask, false))
	s.Inverse, s.table, s.isWritable = t.members(t.mask, true), t, isWritable
	return []*Set{s}
}
