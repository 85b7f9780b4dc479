package source

import (
	"unicode"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// isComprehension reports whether n starts as Python's "chr(i) for i in range(…) if …" does.
func (f *File) isComprehension(n *syntax.Node) bool {
	counter, function := n.At+1, n.At+3
	isLoop := n.Kind == syntax.Unknown && f.Is(counter-1, "for") && f.Is(counter+1, "in")
	return isLoop && f.IsIn(function, f.Lang.RangeFunction) && f.Named(f.Spelling(function)) == nil
}

// comprehension evaluates a comprehension. Each item must be the counter, or its character.
func (e *evaluator) comprehension(n *syntax.Node) value {
	counter, open := n.At+1, n.At+4
	first, end := e.boundsOfRange(open)
	item, rest := e.ParseAll(token.Between(n.From, n.At)), token.Between(e.Skip(open), n.To)
	if rest.Len() > 0 && !e.Is(rest.From, "if") {
		return e.failOn(rest.From)
	}
	condition := e.ParseAll(token.Between(rest.From+1, rest.To))

	inner := *e
	inner.trial = newTrial()
	v := text{isCollection: true}
	for i := first; i < end && inner.err == nil; i++ {
		inner.locals = map[string]value{e.Spelling(counter): integer(i)}
		if rest.Len() == 0 || inner.isTrue(condition) {
			v.units = append(v.units, inner.item(item))
			if v.units[len(v.units)-1].Code != rune(i) {
				inner.unreadable(item)
			}
		}
	}
	e.fail(inner.err)
	return v
}

// boundsOfRange reads the arguments of range(…), which must keep within the bytes.
func (e *evaluator) boundsOfRange(open int) (first, end int) {
	bounds := []int{0}
	for _, argument := range e.Split(open) {
		bounds = append(bounds, e.asNumber(argument.From, e.eval(e.ParseAll(argument))).small())
	}
	if len(bounds) == 3 {
		bounds = bounds[1:]
	}
	if len(bounds) != 2 || bounds[0] < 0 || bounds[1] < 0 || bounds[1] > unicode.MaxLatin1+1 {
		e.failf(open, "expected a range of bytes here, with no step")
		return 0, 0
	}
	return bounds[0], bounds[1]
}
