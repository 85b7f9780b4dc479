package syntax

import (
	"cmp"
	"slices"
	"sort"

	"github.com/percent/percent/internal/source/token"
)

type scopeKind uint8

const (
	blockScope     scopeKind = iota
	functionScope            // a function's parameters and its body
	classScope               // the body of a class
	namespaceScope           // the file, or the body of a namespace
	// An openScope, such as that of C's enum, leaves its names to the scope around it.
	openScope
)

// A scope is a stretch of code that has names of its own.
type scope struct {
	token.Span
	kind scopeKind
	name string // of a class or a namespace, if it has one

	definition *Definition  // of a function that has a name
	parameters []token.Span // of a function
	body       int          // where a function's body starts

	parent   *scope
	depth    int
	function *scope // the innermost function, which may be this scope; nil outside any
	// holder is the scope that holds this scope's names. It is the scope itself, except for an open scope
	// and for a class that the file opens again. All the pieces of such a class share the first piece.
	holder *scope
}

// A scopeTree finds the innermost scope at a token. From starts[n] on, that is scopes[n].
type scopeTree struct {
	starts []int
	scopes []*scope
}

func (t *scopeTree) at(i int) *scope { return t.scopes[max(0, sort.SearchInts(t.starts, i+1)-1)] }

func (t *scopeTree) root() *scope { return t.scopes[0] }

// nest puts the scopes within each other, and within the file's.
// It leaves out any scope past the limit of nesting.
func (f *File) nest(scopes []*scope) *scopeTree {
	slices.SortStableFunc(scopes, func(a, b *scope) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	current := &scope{Span: f.All(), kind: namespaceScope}
	current.holder = current
	t := &scopeTree{[]int{0}, []*scope{current}}
	enter := func(start int, s *scope) {
		t.starts = append(t.starts, start)
		t.scopes = append(t.scopes, s)
		current = s
	}
	leaveUpTo := func(i int) {
		for current.parent != nil && current.To <= i {
			enter(current.To, current.parent)
		}
	}
	for _, s := range scopes {
		leaveUpTo(s.From)
		if s.Len() > 0 && current.depth < token.MaxNesting {
			s.placeIn(current)
			enter(s.From, s)
		}
	}
	leaveUpTo(f.All().To)
	return t
}

func (s *scope) placeIn(parent *scope) {
	s.To = min(s.To, parent.To)
	s.parent = parent
	s.depth = parent.depth + 1
	s.holder = s
	s.function = parent.function
	if s.kind == functionScope {
		s.function = s
	}
}

// class returns the innermost class around s, or nil.
func (s *scope) class() *scope {
	for s != nil && s.kind != classScope {
		s = s.parent
	}
	return s
}

// scopes returns the tree of the file's scopes, which it builds when it is first asked.
func (f *File) scopes() *scopeTree {
	if f.tree != nil {
		return f.tree
	}
	f.tree = f.nest(f.findScopes())
	type piece struct {
		parent *scope
		name   string
	}
	firstPieces := map[piece]*scope{}
	for _, s := range f.tree.scopes[1:] {
		if s.parent == nil || s.kind != openScope && s.name == "" {
			continue
		}
		key := piece{s.parent.holder, s.name}
		firstPieces[key] = cmp.Or(firstPieces[key], s)
		s.holder = firstPieces[key]
		if s.kind == openScope {
			s.holder = s.parent.holder
		}
		if other, isTaken := f.classes[s.name]; isTaken && other != s.holder {
			f.classes[s.name] = nil
		} else {
			f.classes[s.name] = s.holder
		}
	}
	return f.tree
}

// FunctionAround returns the innermost function with a name that holds token i, or nil.
func (f *File) FunctionAround(i int) *Definition {
	for s := f.scopes().at(i).function; s != nil; s = s.parent.function {
		if s.definition != nil {
			return s.definition
		}
	}
	return nil
}

// Around returns the innermost definition whose value or body holds token i, or nil.
func (f *File) Around(i int) *Definition {
	if f.values == nil {
		var values []*scope
		for _, d := range f.Definitions {
			values = append(values, &scope{Span: f.Extent(d), definition: d})
		}
		f.values = f.nest(values)
	}
	return f.values.at(i).definition
}
