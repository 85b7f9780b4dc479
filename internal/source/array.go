package source

import (
	"cmp"
	"maps"
	"slices"

	"github.com/percent/percent/spec"
)

const maxWords = 256

// An Array is a list of integers in a source file.
type Array struct {
	Name  string
	Words []uint64

	source *Source
	name   int      // the token of its name
	places []int    // the token of each word, or 0 for one left out
	bits   int      // of a word's type, or 0 if that is unknown
	named  []string // the constants that its words use
	isText bool     // it is written as a string
}

// Array reads the one array of that name.
func (s *Source) Array(name string) (*Array, error) {
	r := reader{cursor: cursor{Source: s}, Array: &Array{Name: name, source: s}, size: -1}
	start := r.find()
	if r.err != nil {
		return nil, r.err
	}
	r.i = start
	r.declaredType()
	r.literal()
	if next := r.i; !r.is(next, ";", ",", "as", "satisfies") && (!r.token(next).first || r.is(next, ".", "+", "*")) {
		r.unexpected("the end of the table")
	}
	r.finish()
	return r.Array, r.err
}

type reader struct {
	cursor
	*Array
	size    int      // as declared, or -1
	types   []string // the words that may give its type
	entries []value
	isMap   bool
}

// find returns where the array's value starts.
func (r *reader) find() (start int) {
	for _, use := range r.uses[r.Name] {
		i := int(use)
		value, after := r.initialiser(i), i+1
		if r.is(i+1, "[") {
			after = r.endOfType(i + 1)
		}
		declares := r.syntax == cLike || r.syntax == java
		switch {
		case r.is(i-1, ".", "->"):
		case declares && r.is(after, "=") && (r.is(after+1, "{", "new") || r.token(after+1).kind == quoted && r.token(i-1).kind == word && !r.token(i).first):
			value = after + 1
		case r.syntax == cLike && r.is(after, "{") && !r.token(i).first && (after > i+1 || r.is(i-1, ">")):
			value = after
		case r.isChange(after), after > i+1 && r.is(after, "="),
			r.is(i+1, ".") && r.is(i+2, "fill", "set", "push", "append", "extend", "insert", "update", "reverse"):
			r.failAt(i, "cannot read a computed table: %s is changed here", r.Name)
		}
		if value > 0 && start > 0 {
			r.failAt(i, "there are two arrays named %s: the first is at line %d", r.Name, r.pos(r.name).Line)
		}
		if value > 0 {
			start, r.name = value, i
		}
		if r.err != nil {
			return 0
		}
	}
	if uses := r.uses[r.Name]; start == 0 && len(uses) > 0 {
		r.failAt(int(uses[0]), "%s is given no list of values in this file", r.Name)
	} else if start == 0 {
		r.fail(spec.Pos{File: r.file, Line: 1, Column: 1}.Errorf("there is no array %.200q%s", r.Name, spec.Suggest(r.Name, slices.Values(slices.Sorted(maps.Keys(r.uses))))))
	}
	return start
}

// declaredType reads what stands around the name.
func (r *reader) declaredType() {
	name, start := r.name, r.i
	from := name
	for from > 0 && name-from < 24 && !r.token(from).first && !r.is(from-1, ";", "{", "}", ")") {
		from--
	}
	for i := from; i < start; i++ {
		if i != name {
			r.types = append(r.types, r.spelling(i))
		}
		if r.syntax == cLike && (i == name+1 && r.is(i, "[") || i < name && r.is(i, ",") && r.is(name-1, ">")) {
			r.i = i + 1
			r.length()
		}
	}
	if r.err == nil {
		r.i = start
	}
}

// length reads what stands in a type's brackets.
func (r *reader) length() {
	if at := r.i; !r.is(at, "]") && !r.take("...") {
		n := r.expression().n
		if r.size = int(min(n, maxWords)); n > maxWords {
			r.failAt(at, "%d entries fit no shape: %s", n, shapes)
		}
	}
}

// finish fits the values to their type.
func (r *reader) finish() {
	if r.bits = r.widthOf(r.types); r.isMap {
		r.size = maxWords
	}
	r.grow(r.size)
	for i, v := range r.entries {
		negative, all := v.n>>63 != 0, uint64(1)<<cmp.Or(r.bits, 64)-1
		switch {
		case v.sure != 0 && (r.bits > v.sure || r.bits == 0 && (r.syntax == cLike || negative || len(r.entries) <= 4)),
			negative && r.bits == 0 && r.is(r.places[i], "-", "~"):
			r.failAt(r.places[i], "this value depends on the width of a type: write it as a plain number")
		case !negative && v.n > all:
			r.failAt(r.places[i], "%#x does not fit in %d bits", v.n, r.bits)
		}
		r.Words = append(r.Words, v.n&all)
	}
}
