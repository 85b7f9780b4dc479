package source

import (
	"slices"
	"strings"
)

// wrappers take a list, and give an array of the same values.
var wrappers = []string{"Object.freeze", "Buffer.from", "bytes", "bytearray", "tuple", "list", "array", "array.array"}

func (r *reader) literal() {
	r.take("&")
	switch {
	case r.syntax == golang && r.token(r.i).kind != quoted:
		r.goType()
	case r.syntax == java && r.take("new"):
		r.types, r.i = append(r.types, r.spelling(r.i)), r.i+1
		r.expect("[")
		r.expect("]")
	case r.syntax == script || r.syntax == python:
		calls := 0
		for r.wrapper() {
			calls++
		}
		defer func() {
			for range calls {
				r.take(",")
				r.expect(")")
			}
		}()
	}
	closer := map[string]string{"{": "}", "[": "]", "(": ")"}[r.spelling(r.i)]
	switch {
	case r.token(r.i).kind == quoted:
		r.strings()
	case closer == "" && r.token(r.i).kind == number:
		r.failAt(r.i, "cannot read a computed table: want a list of values")
	case closer == "":
		r.unexpected("a list of values")
	case closer == ")" && r.token(r.i+1).kind == quoted && !r.is(r.i+2, ","):
		r.i++
		r.strings()
		r.expect(")")
	case r.syntax == cLike && r.is(r.i+1, "{"): // of a std::array
		r.i += 2
		r.list("}")
		r.take(",")
		r.expect("}")
	default:
		r.isMap, r.i = r.isMap || closer == "}" && (r.syntax == script || r.syntax == python), r.i+1
		r.list(closer)
	}
}

func (r *reader) wrapper() bool {
	r.take("new")
	name, paren := r.spelling(r.i), r.i+1
	if r.is(paren, ".") {
		name, paren = name+"."+r.spelling(paren+1), paren+2
	}
	typed := strings.TrimSuffix(name, ".from")
	if !r.is(paren, "(") || !slices.Contains(wrappers, name) && (widths[typed] == 0 || !strings.HasSuffix(typed, "Array")) {
		return false
	}
	if r.types, r.i = append(r.types, typed), paren+1; strings.HasSuffix(name, "array") && r.token(r.i).kind == quoted && r.is(r.i+1, ",") {
		r.i += 2 // the type code
	}
	return true
}

// goType reads a literal's type, which may be declared elsewhere in the file.
func (r *reader) goType() {
	if at := r.i; r.token(at).kind == word && r.is(at+1, "{") {
		uses := r.uses[r.spelling(at)]
		i := slices.IndexFunc(uses, func(use int32) bool { return r.is(int(use)-1, "type") })
		if i < 0 {
			r.failAt(at, "the type %.40s is not declared in this file", r.spelling(at))
			return
		}
		r.i = int(uses[i]) + 1
		defer func() {
			if r.err == nil {
				r.i = at + 1
			}
		}()
	}
	if r.isMap = r.take("map"); !r.is(r.i, "[") {
		r.unexpected("a list of values")
	}
	if r.expect("["); r.isMap {
		r.i++
	} else {
		r.length()
	}
	r.expect("]")
	r.types, r.i = []string{r.spelling(r.i)}, r.i+1
}

// strings reads a table that is written as strings, one after another.
func (r *reader) strings() {
	for r.isText = true; r.token(r.i).kind == quoted; r.take("+") {
		at := r.i
		r.i++
		for _, c := range r.unquote(at) {
			r.put(uint64(len(r.entries)), at, value{n: uint64(c)})
		}
	}
}

func (r *reader) list(closer string) {
	for index := uint64(0); r.err == nil && !r.take(closer); index++ {
		last := index
		switch at := r.i; {
		case r.syntax == cLike && r.take("["):
			if index = r.expression().n; r.take("...") {
				last = r.expression().n
			} else {
				last = index
			}
			r.expect("]")
			r.expect("=")
		case r.isMap || r.syntax == golang:
			if key := r.expression().n; r.take(":") {
				index, last = key, key
				if r.syntax == script && key < 10 && r.token(at).kind == number {
					r.failAt(at, "the key %d could be a byte or a digit: quote it", key)
				}
			} else if r.isMap {
				r.unexpected(`":"`)
			} else if r.err == nil {
				r.i = at
			}
		}
		at := r.i
		v := r.expression()
		for i := at; i < r.i && r.err == nil; i++ {
			if r.constants[r.spelling(i)] != nil && len(r.named) < maxWords && !slices.Contains(r.named, r.spelling(i)) {
				r.named = append(r.named, r.spelling(i))
			}
		}
		for r.put(index, at, v); index < last && r.err == nil; r.put(index, at, v) {
			index++
		}
		if !r.take(",") && !r.is(r.i, closer) {
			r.unexpected(`"," or "` + closer + `"`)
		}
	}
}

func (r *reader) put(index uint64, at int, v value) {
	if index >= maxWords || r.size >= 0 && index >= uint64(r.size) {
		r.failAt(at, "entry %d is past the end of the table: %s", index, shapes)
		return
	}
	r.grow(int(index) + 1)
	r.entries[index], r.places[index] = v, at
}

func (r *reader) grow(size int) {
	for len(r.entries) < size {
		r.entries, r.places = append(r.entries, value{}), append(r.places, 0)
	}
}
