package spec

// An origin is how a table or a key came to be.
type origin int

const (
	byHeader origin = iota + 1
	byDottedKey
	byValue // which an inline table is
)

type definition struct {
	how  origin
	line int
}

func keyOf(p path) (key [toKey]string) {
	for i, part := range p {
		key[i] = "." + part.Text
	}
	return key
}

// define enforces TOML's rules, which go-toml's parser leaves to its decoder. Nothing is defined twice. A
// dotted key adds only to a table of dotted keys, and nothing adds to an inline table. p's first parts
// name the open table.
func (r *reader) define(p path, open int, how origin) error {
	for n := open + 1; n <= len(p); n++ {
		part, key := p[n-1], keyOf(p[:n])
		first, seen := r.defined[key]
		isClosed := first.how == byValue || first.how == byHeader && how != byHeader
		switch {
		case seen && (n == len(p) || isClosed):
			return r.refusef(part.Pos, "%q is already defined at line %d", part.Text, first.line)
		case n == len(p):
			r.defined[key] = definition{how, part.Pos.Line}
		case !seen && how != byHeader:
			r.defined[key] = definition{byDottedKey, part.Pos.Line}
		}
	}
	return nil
}

func (r *reader) isDefined(section, name, key string) bool {
	_, ok := r.defined[keyOf(path{{Text: section}, {Text: name}, {Text: key}})]
	return ok
}
