package abnf

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/escape"
)

// A shape is the length of every string that a node matches, and the bytes that those strings hold. The
// length is -1 if it varies.
type shape struct {
	length int
	bytes  codec.Set
}

var varies = shape{length: -1}

func (r *rule) shapeOf() shape {
	if r.shape == nil {
		r.shape = &varies // for a rule that recurs
		if r.err == nil {
			s := r.tree(0).shapeOf()
			r.shape = &s
		}
	}
	return *r.shape
}

func (n *node) shapeOf() shape {
	switch {
	case n.kind == reference:
		return n.target.shapeOf()
	case n.kind == optional || n.wide || n.count < 0:
		return varies
	case n.kind == terminal:
		return shape{n.count, n.bytes}
	}
	var all shape
	for i, child := range n.children {
		s := child.shapeOf()
		if s.length < 0 || n.kind == choice && i > 0 && s.length != all.length {
			return varies
		}
		if n.kind == sequence {
			s.length += all.length
		}
		all = shape{min(s.length, escape.Len), all.bytes.Union(s.bytes)} // no more is of interest
	}
	all.length *= n.count
	return all
}

func (s shape) isDigits() bool {
	return s.length > 0 && byteset.Within(s.bytes, byteset.HexDigits)
}

func escapeOf(parts ...*node) *node { return &node{kind: escaped, count: -1, children: parts} }

// foldEscapes finds in a sequence each '%' that two hex digits must follow,
// however the three are spelled, and puts an escape in their place.
func (n *node) foldEscapes() {
	if n.kind != sequence || len(n.children) == 1 {
		return
	}
	var folded []*node
	for rest := n.children; len(rest) > 0; {
		taken, digits := 1, 0
		if len(rest) > 1 && rest[0].shapeOf() == (shape{1, codec.SetOf("%")}) {
			for ; taken < len(rest) && digits < 2 && rest[taken].shapeOf().isDigits(); taken++ {
				digits += rest[taken].shapeOf().length
			}
		}
		switch {
		case digits < 2:
			folded, rest = append(folded, rest[0]), rest[1:]
		case digits > 2: // the last part has literal digits too
			taken--
			fallthrough
		default:
			folded, rest = append(folded, escapeOf(rest[:taken]...)), rest[taken:]
		}
	}
	n.children = folded
}
