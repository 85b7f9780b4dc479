package source

import (
	"go/constant"
	gotoken "go/token"
	"slices"
	"strings"
)

// arrayForm is a list of numbers or booleans: an entry for each byte, or a bitmap.
type arrayForm struct{}

const maxEntries = 256

var (
	// These take a list, and keep its entries. The value says whether the result can be written.
	listWrappers = map[string]bool{"Object.freeze": false, "bytes": false, "tuple": false, "bytearray": true, "list": true}
	// These take the entries as their arguments.
	entryFunctions = words("booleanArrayOf byteArrayOf intArrayOf longArrayOf arrayOf array vec")
)

// listIn returns the node whose brackets hold n's entries, or nil.
func (f *File) listIn(n *node) *node {
	switch n.kind {
	case listNode:
		if inner := f.inside(n.at); f.family == cFamily && f.is(inner.from, "{") && f.skip(inner.from) == inner.to { // std::array's {{…}}
			return f.arguments(n)[0]
		}
		return n
	case groupNode:
		return f.listIn(n.x)
	case castNode:
		if f.family == javascript {
			return f.listIn(n.x)
		}
	case unaryNode:
		if n.operator == "&" || n.operator == "new" {
			return f.listIn(n.x)
		}
	case callNode:
		if f.kind(n.at+1) != opening && f.kind(n.at+1) != word && f.kind(n.at+1) != number {
			return nil
		}
		callee := f.callee(n)
		_, isWrapper := listWrappers[callee]
		if entryFunctions[callee] {
			return n
		}
		if (isWrapper || f.family == javascript && sizedType.MatchString(strings.TrimSuffix(callee, ".from"))) && len(f.arguments(n)) == 1 {
			if inner := f.arguments(n)[0]; inner.kind == listNode || f.parent(n.from) == 0 || f.is(f.parent(n.from), "{") {
				return f.listIn(inner)
			}
		}
	}
	return nil
}

func (arrayForm) claim(f *File, n *node) *candidate {
	list := f.listIn(n)
	if list == nil || list.from == list.at && f.is(list.at, "{") && !f.is(n.from-1, "=", "(", ",", "]", "return") && f.kind(n.from-1) != word {
		return nil
	}
	inside := f.inside(list.at)
	first := inside.from
	isKeyed := f.is(first+1, ":", "=>") || f.is(first, "[") && f.is(f.skip(first), "=")
	commas, chars := 0, 0
	for i := first; i < inside.to && commas <= maxEntries; i = f.skip(i) {
		switch kind := f.kind(i); {
		case f.is(i, ","):
			commas++
		case kind == charLiteral || kind == stringLiteral && f.isOneCharacter(i):
			chars++
		case kind == stringLiteral || f.is(i, ";", ".") || f.is(i, "{") && !f.is(i+1, "}") || kind == word && keywords[f.spelling(i)]:
			return nil
		}
	}
	entries := commas + entryOf(!f.is(inside.to-1, ","))
	hasNumber := f.kind(first) == number || f.is(first, "false", "true", "False", "True", "(")
	switch {
	case !isKeyed && chars > 0 && entries < maxEntries/2 && !hasNumber: // a short list of characters is a string
		return nil
	case isKeyed && (chars > 0 || f.kind(first) == number || f.is(first, "[")):
		return &candidate{promise: strong}
	case isKeyed || commas > maxEntries || f.is(list.at, "(") && list.kind == listNode && f.family != python:
		return nil
	case entries >= maxEntries/8 || entries%8 == 0 && hasNumber || entries%2 == 0 && strings.HasPrefix(f.spelling(first), "0x"):
		return &candidate{promise: strong}
	}
	return nil
}

func (arrayForm) read(e *evaluator, c *candidate) []*Set {
	list := e.listIn(c.node)
	a := e.newArray(c.node, span{c.from, list.at})
	if !e.is(e.partner(list.at), ")", "]", "}") {
		e.failf(list.at, "the file ends within the array")
	}
	a.readEntries(list)
	return a.finish(c, e.isWritableList(c.node))
}

// isWritableList looks at the outermost container.
func (f *File) isWritableList(n *node) bool {
	switch n.kind {
	case listNode:
		return !f.is(n.at, "(")
	case callNode:
		isWritable, isWrapper := listWrappers[f.callee(n)]
		return isWritable || !isWrapper
	}
	return f.isWritableList(n.x)
}

// An array is the entries of a table, while they are being read.
type array struct {
	*evaluator
	entries   []value
	places    []int // the token of each entry, or 0 for one left out
	length    int   // as declared, or 0
	typ       intType
	certainty certainty
	typeName  string // if it is one word, in Go, C or Rust
	isText    bool
}

// newArray reads the type and the length, from the declaration and from what stands before the entries.
func (e *evaluator) newArray(n *node, prefix span) *array {
	a := &array{evaluator: e}
	typeSpans := []span{prefix}
	except := 0
	if d := e.definitionOf(n); d != nil && !d.isFunction {
		typeSpans, except = []span{d.head, prefix}, d.name
	}
	if named, ok := e.typeNames[e.spelling(prefix.to-1)]; ok && e.is(named.from, "[") {
		typeSpans = append(typeSpans, named)
	}
	for _, s := range typeSpans {
		if e.family == javascript { // Uint8Array.from and Object.freeze are no packages
			s.to = min(s.to, s.from+slices.IndexFunc(append(strings.Fields(e.spaced(s)), "."), func(t string) bool { return t == "." }))
			if s.from < s.to && e.is(s.to, ".") {
				s = span{s.to - 1, s.to - entryOf(e.is(s.to-1, "Object"))}
			}
		}
		if t, c := e.typeIn(s, except); c > a.certainty || c == known {
			a.typ, a.certainty = t, c
		}
		a.readLength(s, except)
	}
	if e.family == golang || e.family == cFamily || e.family == rust {
		a.typeName = e.onlyTypeName(typeSpans, except)
	}
	if e.noCharType && e.family != swift && a.certainty == unknown { // an annotation, which changes no value
		a.certainty = unstated
	}
	if e.family == php {
		a.certainty = unstated
	}
	return a
}

func (a *array) readLength(s span, name int) {
	for i := s.from; i < s.to; i = a.skip(i) {
		var length span
		switch spelling := a.spelling(i); {
		case spelling == "map":
			a.length = maxEntries
			i++
		case spelling == "[" && (a.family == cFamily && i == name+1 || a.family == golang) && !a.is(i+1, "]", "..."):
			length = a.inside(i)
		case spelling == "," && a.family == cFamily && a.is(name-1, ">"): // std::array<T, N>
			length = span{i + 1, name - 1}
		}
		if length == (span{}) {
			continue
		}
		a.length = a.eval(a.parseAll(length)).small()
		if a.length < 0 || a.length > maxEntries {
			a.failf(length.from, "%s entries fit no shape: %s", a.written(length), shapes)
			a.length = 0
		}
	}
}

func (a *array) readEntries(list *node) {
	next := 0
	isMap := a.is(list.at, "{") && a.noCharType
	for _, item := range a.split(list.at) {
		if a.hasDirective(item) {
			a.failf(item.from, "a directive stands within the array")
		}
		key, rest := a.cutKey(item)
		first, last := next, next
		switch {
		case key != span{}:
			first, last = a.readKey(key, a.kind(list.at+1) == stringLiteral)
			isMap = isMap || a.noCharType
		case isMap:
			a.failf(item.from, "this entry has no key")
		}
		if a.err == nil && (first < 0 || last >= maxEntries || a.length > 0 && last >= a.length) {
			a.failf(item.from, "entry %d is past the end: %s", last, shapes)
		}
		if a.err != nil {
			return
		}
		entry := a.readEntry(rest)
		for next = first; next <= last; next++ {
			a.grow(next + 1)
			a.entries[next], a.places[next] = entry, rest.from
		}
	}
	if isMap {
		a.length = maxEntries
	}
}

// cutKey parts the key of "[k] = v", "k: v" or "k => v" from its value.
func (a *array) cutKey(item span) (key, rest span) {
	if a.is(item.from, "[") && a.is(a.skip(item.from), "=") && a.family == cFamily {
		return a.inside(item.from), span{a.skip(item.from) + 1, item.to}
	}
	for i := item.from; i < item.to && !a.is(i, "?"); i = a.skip(i) {
		if a.is(i, ":", "=>") {
			return span{item.from, i}, span{i + 1, item.to}
		}
	}
	return span{}, item
}

func (a *array) readKey(key span, isText bool) (first, last int) {
	v := a.eval(a.parseAll(key))
	if v.kind == rangeValue {
		return value{kind: numberValue, n: v.n}.small(), value{kind: numberValue, n: v.last}.small()
	}
	// In JavaScript a bare name is a key as it stands, and 0 is the same key as "0".
	if (v.kind == textValue) != isText || a.family == javascript && a.kind(key.from) == word {
		a.failf(key.from, "cannot read this key")
	}
	first = a.scalar(key.from, v).small()
	if isText && first > 0x7f {
		a.failf(key.from, "a key beyond ASCII is no byte")
	}
	return first, first
}

func (a *array) readEntry(s span) value {
	if a.family == golang && a.is(s.to-1, "}") && a.is(s.to-2, "{") { // of a map to struct{}
		return truth(true)
	}
	return a.eval(a.parseAll(s))
}

func (a *array) grow(length int) {
	for len(a.entries) < length {
		a.entries = append(a.entries, integer(0))
		a.places = append(a.places, 0)
	}
}

// word returns the bits that an entry has in the array.
func (a *array) word(v value, at int) uint64 {
	if v.kind == truthValue {
		return uint64(entryOf(v.truth))
	}
	v = a.checked(at, v)
	if a.err != nil {
		return 0
	}
	if a.infersTypes && v.typ.bits == 0 && a.certainty == known {
		v.typ = a.typ
		a.checked(at, v)
	}
	// A signed type holds the high bit of a word as a negative number.
	if constant.Sign(v.n) < 0 && a.typ.isSigned && a.typ.holds(v.n) && (v.typ.bits >= a.typ.bits || v.typ.bits == 0) && !a.typ.isVague {
		v.n = constant.BinaryOp(v.n, gotoken.ADD, powerOfTwo(a.typ.bits))
	}
	word, isExact := constant.Uint64Val(v.n)
	switch {
	case !isExact:
		a.failf(at, hangsOnWidth)
	case a.certainty == known && !(intType{bits: a.typ.bits}).holds(v.n):
		a.failf(at, "%#x does not fit in %d bits", word, a.typ.bits)
	}
	return word
}

// readStringArray reads a string that has an entry for each byte.
func (e *evaluator) readStringArray(c *candidate, v value) []*Set {
	a := &array{evaluator: e, typ: uint8Type, certainty: known, isText: true}
	for _, u := range v.units {
		if u.isCodePoint() {
			e.failf(c.from, "a character beyond ASCII is no entry")
		}
		a.entries = append(a.entries, integer(int(u.code)))
		a.places = append(a.places, 0)
	}
	return a.finish(c, v.isWritable)
}

func (a *array) finish(c *candidate, isWritable bool) []*Set {
	a.grow(a.length)
	t := &table{array: a, at: c.from}
	if d := a.definitionOf(c.node); d != nil {
		t.at = d.name
	}
	for i, entry := range a.entries {
		t.words = append(t.words, a.word(entry, a.places[i]))
	}
	if a.err != nil {
		return nil
	}
	t.findShape()
	if a.err != nil {
		return nil
	}
	s := newSet("array", a.offset(t.at), t.members(t.mask, false), false)
	s.table, s.literal = t, value{kind: textValue, isWritable: isWritable}
	return []*Set{s}
}
