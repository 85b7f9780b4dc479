package token

import "sort"

// A Span is the tokens, or the bytes, from one up to another.
type Span struct{ From, To int }

// Between returns the span that starts at from, and ends before to.
func Between(from, to int) Span { return Span{from, to} }

// Only returns the span of token i alone.
func Only(i int) Span { return Span{i, i + 1} }

// Holds reports whether i is within s.
func (s Span) Holds(i int) bool { return s.From <= i && i < s.To }

// Len returns the number of tokens or bytes.
func (s Span) Len() int { return s.To - s.From }

// Spans are in order, and no two overlap.
type Spans []Span

// Add joins s with the spans that it overlaps. No span so far may start after the end of s.
func (spans *Spans) Add(s Span) {
	list := *spans
	for len(list) > 0 && list[len(list)-1].To > s.From {
		last := list[len(list)-1]
		s = Span{min(s.From, last.From), max(s.To, last.To)}
		list = list[:len(list)-1]
	}
	list = append(list, s)
	*spans = list
}

// Around returns the span that holds i, and whether there is one.
func (spans Spans) Around(i int) (Span, bool) {
	n := sort.Search(len(spans), func(n int) bool { return spans[n].To > i })
	if n == len(spans) || !spans[n].Holds(i) {
		return Span{}, false
	}
	return spans[n], true
}
