package source

import (
	"cmp"
	"strings"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// arrayForm is a list of numbers or booleans: an entry for each byte, or a bitmap.
type arrayForm struct{}

const maxEntries = 256

// hasEachByte reports whether this many entries, or bits, are one for each byte or one for each ASCII character.
func hasEachByte(n int) bool { return n == maxEntries || n == maxEntries/2 }

// listIn returns the node whose brackets hold n's entries, or nil, and what the calls around that node say
// about them.
func (f *File) listIn(n *syntax.Node) (list *syntax.Node, made token.Array) {
	const mostWrappers = 8
	isWrapped := false
	for range mostWrappers {
		switch {
		case n.Kind == syntax.List:
			made.IsWritable = made.IsWritable || !isWrapped && !f.Is(n.At, "(")
			inner := f.Inside(n.At)
			hasDoubleBraces := f.Is(inner.From, "{") && f.Skip(inner.From) == inner.To // as std::array takes
			if hasDoubleBraces && f.Lang.HasBraceValues {
				return f.Arguments(n)[0], made
			}
			return n, made
		case n.Kind == syntax.Group, n.Kind == syntax.Cast && f.Lang.ErasesTypes, isNewOrAddress(n):
			n = n.X
			continue
		case n.Kind != syntax.Call || f.Lang.Arrays == nil:
			return nil, made
		}
		maker, isKnown := f.Lang.Arrays[f.Callee(n)]
		if !isWrapped {
			made.IsWritable, isWrapped = maker.IsWritable, true
		}
		made.Type = cmp.Or(maker.Type, made.Type)
		switch {
		case maker.TakesEntries:
			return n, made
		case !isKnown || len(f.Arguments(n)) != 1:
			return nil, made
		}
		n = f.Arguments(n)[0]
	}
	return nil, made
}

// isNewOrAddress matches "new x" and "&x", which have the entries of x.
func isNewOrAddress(n *syntax.Node) bool {
	return n.Kind == syntax.Unary && (n.Operator == "new" || n.Operator == "&")
}

func (arrayForm) claim(w *walk, n *syntax.Node) *candidate {
	list, _ := w.listIn(n)
	if list == nil {
		return nil
	}
	isBare := list.From == list.At
	isBlock := isBare && w.Is(list.At, "{") && !w.Is(n.From-1, "=", "(", ",", "]") && !w.IsWord(n.From-1)
	isNoTuple := isBare && w.Is(list.At, "(") && !w.Lang.HasTuples
	if isBlock || isNoTuple || !w.looksLikeTable(w.Inside(list.At)) || w.holdsArms(list.At) {
		return nil
	}
	return &candidate{promise: strong}
}

func (f *File) looksLikeTable(inside token.Span) bool {
	first := inside.From
	entries, hasChars := 0, false
	for i := first; i < inside.To && entries <= maxEntries; i = f.Skip(i) {
		switch {
		case f.Is(i, ","):
			entries++
		case f.isCharacter(i):
			hasChars = true
		case f.Kind(i) == token.String, f.Is(i, ";", "."), f.Is(i, "{") && !f.Is(i+1, "}"), f.IsKeyword(i):
			return false
		}
	}
	if f.Is(first+1, ":", "=>") || f.Is(first, "[") && f.Is(f.Skip(first), "=") { // the entries have keys
		return hasChars || f.Kind(first) == token.Number || f.Is(first, "[")
	}
	if !f.Is(inside.To-1, ",") {
		entries++
	}
	hasNumbers := f.Kind(first) == token.Number || f.Is(first, f.Lang.True, f.Lang.False, "(")
	isShortString := hasChars && !hasNumbers && entries < maxEntries/2
	isBitmap := entries%8 == 0 && hasNumbers || entries%2 == 0 && strings.HasPrefix(f.Spelling(first), "0x")
	return !isShortString && entries <= maxEntries && (entries >= maxEntries/8 || isBitmap)
}

func (arrayForm) read(e *evaluator, c *candidate) []*Set {
	list, made := e.listIn(c.node)
	if e.Kind(e.Partner(list.At)) != token.Closing {
		e.failf(list.At, "the file ends within the array")
	}
	a := e.newArray(c.node, list, made.Type)
	a.readEntries(list)
	return a.finish(c, made.IsWritable)
}

// readStringArray reads a string that has an entry for each byte.
func (e *evaluator) readStringArray(c *candidate, t text) []*Set {
	a := &array{evaluator: e, typ: syntax.Type{IntType: token.Uint8, Certainty: syntax.Known}}
	for _, u := range t.units {
		if u.IsCodePoint() {
			e.failf(c.From, "a character beyond ASCII is not an entry")
		}
		a.entries = append(a.entries, entry{value: integer(int(u.Code))})
	}
	return a.finish(c, t.isWritable)
}
