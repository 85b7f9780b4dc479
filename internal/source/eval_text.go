package source

import (
	gotoken "go/token"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// embedded returns the value of a name within the string at token i.
func (e *evaluator) embedded(i int) token.Lookup {
	return func(name string) ([]token.Unit, error) {
		if e.Named(name) == nil {
			return nil, token.ErrComputed
		}
		t, isText := e.constant(name, i).(text)
		if !isText || t.isCollection {
			e.failf(i, "%s is not a string", name)
		}
		return t.units, e.err
	}
}

func (e *evaluator) unquote(i int) []token.Unit {
	units, err := e.Unquote(i, e.embedded(i))
	if err != nil {
		e.failf(i, "%v", err)
	}
	return units
}

func (e *evaluator) string(n *syntax.Node) value {
	var v text
	for i := n.From; i < n.To && e.err == nil; i++ {
		switch {
		case e.Kind(i) == token.String:
			v.units = e.joined(i, v.units, e.unquote(i))
			v.isWritable = v.isWritable || e.Lang.LiteralIsWritable != nil && e.Lang.LiteralIsWritable(e.Tokens(), i)
		case !e.IsStringSuffix(i):
			macro := &syntax.Node{Span: token.Only(i), Kind: syntax.Name, At: i}
			v.units = e.joined(i, v.units, e.asText(i, e.name(macro)).units)
		}
	}
	if e.Lang.JoinsCRLF && strings.Contains(token.TextOf(v.units), "\r\n") {
		return e.failf(n.From, "CR and LF in a row may be one character here")
	}
	return v
}

// asCollection returns the characters of a range, if the language takes a range for a collection.
// Any other value stays as it is.
func (e *evaluator) asCollection(v value) value {
	span, isRange := v.(interval)
	if !isRange || !e.Lang.AddsRanges || !span.first.isChar || !span.first.isASCII() || !span.last.isASCII() {
		return v
	}
	t := textOf(byteset.Between(byte(span.first.small()), byte(span.last.small())))
	t.isCollection = true
	return t
}

// asText refuses a value that is neither a string nor a collection.
func (e *evaluator) asText(at int, v value) text {
	t, ok := e.asCollection(v).(text)
	if !ok {
		e.failf(at, "expected a string here")
	}
	return t
}

func (e *evaluator) evalText(n *syntax.Node) text { return e.asText(n.From, e.eval(n)) }

func (e *evaluator) joined(at int, x, y []token.Unit) []token.Unit {
	e.spend(at, (len(x)+len(y))/unitsPerStep)
	if len(x)+len(y) > token.MaxText {
		e.failf(at, "%v", token.ErrTooLong)
		return nil
	}
	return slices.Concat(x, y)
}

// combine joins two strings, or applies an operator to two collections.
func (e *evaluator) combine(at int, operator string, x, y text) value {
	switch {
	case operator == e.Lang.Join && !x.isCollection && !y.isCollection:
		isWritable := x.isWritable || e.Lang.LiteralIsWritable != nil
		return text{units: e.joined(at, x.units, y.units), isWritable: isWritable, isJoined: x.isJoined || y.isJoined}
	case x.isCollection && y.isCollection && e.Lang.SetOperators.Has(operator):
		return e.onCollections(at, operator, x, y)
	}
	return e.failf(at, "cannot read %s on strings", e.quoted(at))
}

func (e *evaluator) onCollections(at int, operator string, x, y text) text {
	x.isWritable = x.isWritable || e.Lang.LiteralIsWritable != nil // as a string that is joined from two
	if operator == "|" || operator == "+" {
		x.units = e.joined(at, x.units, y.units)
		return x
	}
	e.spend(at, len(x.units)*len(y.units)/unitsPerStep)
	x.units = slices.DeleteFunc(slices.Clone(x.units), func(u token.Unit) bool {
		isInY := y.index(int(u.Code)) >= 0
		return isInY == (operator == "-")
	})
	return x
}

// list reads a list of characters, or the arguments of a call that makes one.
func (e *evaluator) list(n *syntax.Node) value {
	isTuple := n.Kind == syntax.List && e.Is(n.At, "(")
	if isTuple && !e.Lang.HasTuples {
		return e.unreadable(n)
	}
	if e.Inside(n.At).Len() > token.MaxText {
		return e.failf(n.At, "the list is longer than the limit of %d tokens", token.MaxText)
	}
	v := text{isCollection: true, isWritable: !isTuple}
	for _, item := range e.Arguments(n) {
		switch {
		case item.Kind == syntax.Unary && item.Operator == e.Lang.Spread:
			v.units = e.joined(item.From, v.units, e.evalText(item.X).units)
		case e.isComprehension(item):
			v.units = e.evalText(item).units
		default:
			v.units = append(v.units, e.item(item))
		}
	}
	if slices.ContainsFunc(v.units, func(u token.Unit) bool { return u.IsNumber != v.holdsNumbers() }) {
		return e.failf(n.At, "the list has both strings and numbers")
	}
	return v
}

// item reads one character of a list.
func (e *evaluator) item(n *syntax.Node) token.Unit {
	switch v := e.eval(n).(type) {
	case text:
		if len(v.units) == 1 && !v.isCollection {
			return v.units[0]
		}
	case number:
		isCode := e.Lang.CharsAreStrings && token.Uint8.Holds(v.n)
		if (v.isChar || isCode) && !v.isVariable && v.small() >= 0 {
			return token.Unit{
				Code: rune(v.small()), IsByte: v.typ == token.Uint8 || isCode,
				IsNumber: isCode, At: int32(e.Offset(n.From)),
			}
		}
	}
	e.failf(n.From, "expected one character here")
	return token.Unit{}
}

// search returns the index of a character in a text, or 0 if it is in an interval, or -1 if it is absent.
func (e *evaluator) search(at int, haystack, needle value) int {
	char := e.scalar(at, needle)
	if span, ok := haystack.(interval); ok {
		isAbove := e.compareNumbers(at, span.first, gotoken.LEQ, char)
		isBelow := e.compareNumbers(at, char, gotoken.LEQ, span.last)
		if isAbove && isBelow {
			return 0
		}
		return -1
	}
	t := e.asText(at, haystack)
	e.spend(at, len(t.units)/unitsPerStep)
	if e.Lang.BoxesNumbers && t.isCollection && char.typ != token.Uint16 {
		e.failf(at, "a collection of characters finds only a char, and this may be another type")
	}
	// An item of Python's bytes is a number, but "in" also finds a string of one byte.
	if !t.holdsNumbers() || t.isCollection {
		anyItem := integer(0)
		anyItem.isChar = !t.holdsNumbers()
		e.comparedWith(at, char, anyItem)
	}
	// Which bytes a character beyond ASCII has, and their sign, depends on more than the code.
	isPlainByte := !char.isNegative() && !slices.ContainsFunc(t.units, token.Unit.IsCodePoint)
	if !char.isASCII() && !t.isASCII() && !isPlainByte {
		e.trial.listsWide = true
		if e.trial.guess() {
			return slices.IndexFunc(t.units, func(u token.Unit) bool { return u.Code >= utf8.RuneSelf })
		}
		return -1
	}
	return t.index(char.small())
}
