package source

// A counter is a constant whose value depends on its place in a list.
type counter struct {
	expression int    // the token where the last one written starts, or 0
	place      uint64 // in Go, iota; in an enum, the distance from that expression
}

// findCounted finds the members of each enum, and of each group of Go's constants.
func (s *Source) findCounted() {
	for i := 0; i < len(s.tokens); i++ {
		switch {
		case s.syntax == golang && s.is(i, "const") && s.is(i+1, "("):
			i = s.countMembers(i+2, func(i int) bool {
				return s.is(i-1, "(", ";") || s.token(i).first && (s.token(i-1).kind != mark || s.is(i-1, ")", "]", "}"))
			})
		case (s.syntax == cLike || s.syntax == script) && s.is(i, "enum"):
			for s.token(i).kind == word || s.is(i, ":", "::") {
				i++
			}
			if s.is(i, "{") {
				i = s.countMembers(i+1, func(i int) bool { return s.is(i-1, "{", ",") })
			}
		}
	}
}

// countMembers returns the end of the list. It gives up at a directive, which
// could leave members out.
func (s *Source) countMembers(i int, starts func(int) bool) int {
	var next counter
	for depth := 0; i < len(s.tokens) && depth >= 0 && !s.is(i, "#"); i++ {
		switch {
		case s.is(i, "(", "{", "["):
			depth++
		case s.is(i, ")", "}", "]"):
			depth--
		case depth == 0 && s.token(i).kind == word && starts(i):
			if at := s.initialiser(i); at > 0 {
				if next.expression = at; s.syntax != golang {
					next.place = 0
				}
			}
			s.counted[i] = next
			next.place++
		}
	}
	return i - 1
}

// initialiser returns where the value starts that the name at i is given, or 0.
func (s *Source) initialiser(i int) int {
	j := i + 1
	switch {
	case s.is(i-1, "define") && s.is(i-2, "#") && !s.token(j).first && s.token(j).from > s.token(i).to:
		return j
	case s.is(i-1, ".", "->"):
		return 0
	case s.syntax == golang && s.token(j).kind == word && !s.token(j).first:
		j++
	case s.is(j, ":") && (s.token(i).first || s.is(i-1, "const", "static", "let", "var", "mut", "readonly")):
		j = s.endOfType(j + 1)
	}
	if s.is(j, "=", ":=") {
		return j + 1
	}
	return 0
}

// endOfType passes over a type, or the brackets after a name.
func (s *Source) endOfType(i int) int {
	const longest = 64
	for depth, limit := 0, i+longest; i < limit; i++ {
		switch {
		case s.is(i, "[", "<"):
			depth++
		case depth > 0 && s.is(i, "]", ">"):
			depth--
		case depth == 0 && (s.token(i).first || s.token(i).kind != word && !s.is(i, "&", "'", ".", "::")):
			return i
		}
	}
	return i
}

func (s *Source) isChange(i int) bool {
	return s.is(i, "|=", "&=", "^=", "+=", "-=", "*=", "<<=", ">>=", "++", "--")
}

// constant returns the value of the name at a token.
func (c *cursor) constant(at int) value {
	name := c.spelling(at)
	if v, seen := c.constants[name]; v != nil {
		return *v
	} else if seen {
		c.failAt(at, "%.40s has no value that can be worked out", name)
		return value{}
	}
	c.constants[name] = nil
	var found *value
	for _, use := range c.uses[name] {
		v, defines := c.definition(int(use))
		switch {
		case c.err != nil:
			return value{}
		case c.isChange(int(use) + 1), defines && found != nil && v.n != found.n:
			c.failAt(int(use), "%.40s has more than one value", name)
		case defines:
			found = &v
		}
	}
	if found == nil || c.err != nil {
		c.failAt(at, "%.40s is not an integer constant of this file", name)
		return value{}
	}
	c.constants[name] = found
	return *found
}

func (c *cursor) definition(name int) (v value, defines bool) {
	count, isCounted := c.counted[name]
	if !isCounted {
		count.expression = c.initialiser(name)
	}
	if count.expression > 0 {
		inner := &cursor{Source: c.Source, i: count.expression}
		if c.syntax == golang {
			inner.iota = &count.place
		}
		v = inner.expression()
		isMacro := c.is(name-1, "define")
		if v.loose = isMacro && v.loose; (isMacro || !inner.is(inner.i, ",", ";", ")", "}")) && (!inner.token(inner.i).first || inner.is(inner.i, ".", "?", ">>", "/")) {
			inner.unexpected("the end of the constant")
		}
		c.fail(inner.err)
	}
	if c.syntax != golang {
		v.n += count.place
	}
	return v, isCounted || count.expression > 0
}
