package syntax

import "github.com/percent/percent/internal/source/token"

// A Kind is a kind of expression.
type Kind uint8

// The kinds of expression.
const (
	Unknown Kind = iota // something that is not understood
	TooDeep             // what stands past the limit of nesting
	Name
	Literal // a number or a character
	String  // one string, or several in a row
	Regexp
	Unary
	Binary
	Ternary
	Cast
	Group  // X in parentheses
	Call   // of X; also of a macro
	Entry  // X[…]
	Member // of X
	List   // in any brackets, perhaps after a type
)

// MaxHeight bounds an expression's height, which each operator of a chain adds to.
const MaxHeight = 2000

// A Node is an expression. The contents of the brackets of a call, an entry or a list are parsed only when
// they are needed.
type Node struct {
	token.Span
	Kind     Kind
	Height   int32
	At       int    // the operator, the member's name or the opening bracket
	Operator string // as C spells it
	X, Y, Z  *Node

	items []*Node // in the brackets, once parsed
}

// Ungrouped returns n without the parentheses around it.
func (n *Node) Ungrouped() *Node {
	for n.Kind == Group {
		n = n.X
	}
	return n
}

// Wraps reports whether n is the expression at s, or that with parentheses around it.
func (n *Node) Wraps(s token.Span) bool {
	for n.Span != s && n.Kind == Group {
		n = n.X
	}
	return n.Span == s
}

// IsNamed reports whether n is a name or a member, so that At is a name.
func (n *Node) IsNamed() bool { return n.Kind == Name || n.Kind == Member }

// HasBrackets reports whether At is an opening bracket, whose inside is not part of the tree.
func (n *Node) HasBrackets() bool { return n.Kind == Call || n.Kind == Entry || n.Kind == List }

// Arguments returns the items in a node's brackets. A label such as "name:" or
// "name=" is not part of an item.
func (f *File) Arguments(n *Node) []*Node {
	if n.items == nil {
		for _, item := range f.Split(n.At) {
			hasLabel := f.IsWord(item.From) && f.Is(item.From+1, ":", "=")
			if n.Kind == Call && hasLabel {
				item.From += 2
			}
			n.items = append(n.items, f.ParseAll(item))
		}
	}
	return n.items
}

// Label returns the name that a call gives one of its arguments, or "".
func (f *File) Label(argument *Node) string {
	if !f.Is(argument.From-1, ":", "=") {
		return ""
	}
	return f.Spelling(argument.From - 2)
}

// LastName returns the name that a name, a member or a call of either ends with.
func (f *File) LastName(n *Node) string {
	if n.Kind == Call {
		n = n.X
	}
	if n.IsNamed() {
		return f.Spelling(n.At)
	}
	return ""
}

// OwnName returns the name that n is, if the file could define it, or "".
func (f *File) OwnName(n *Node) string {
	if n.Kind == Member && n.X.Kind == Name {
		if qualifier := f.LastName(n.X); f.Lang.SelfWords.Has(qualifier) || f.classNames[qualifier] {
			return f.nameAt(n.At)
		}
	}
	if n.Kind == Name {
		return f.Spelling(n.At)
	}
	return ""
}

// Callee returns what a call names, without any type arguments. It is "" if the file defines that name.
func (f *File) Callee(call *Node) string {
	const mostTokens = 8
	x := call.X
	if !x.IsNamed() || x.At-x.From > mostTokens || f.byName[f.OwnName(x)] != nil {
		return ""
	}
	return f.Written(token.Between(x.From, x.At+1))
}

// MethodName returns the name of the member that n is or calls, with a dot before it, or "".
func (f *File) MethodName(n *Node) string {
	if n.Kind == Call {
		n = n.X
	}
	if own := f.OwnName(n); n.Kind != Member || f.byName[own] != nil {
		return ""
	}
	return "." + f.Spelling(n.At)
}

// LibraryCall returns the function of the standard library that n calls, or nil.
// A method's receiver comes first among the arguments.
func (f *File) LibraryCall(n *Node) (token.Function, []*Node) {
	functions := f.Lang.Functions
	if n.Kind == Member && f.Lang.Properties.Has(f.MethodName(n)) {
		return functions[f.MethodName(n)], []*Node{n.X}
	}
	if n.Kind != Call {
		return nil, nil
	}
	if function := functions[f.Callee(n)]; function != nil {
		return function, f.Arguments(n)
	}
	if method := functions[f.MethodName(n)]; method != nil {
		return method, append([]*Node{n.X.X}, f.Arguments(n)...)
	}
	return nil, nil
}

// Labels reads an arm's labels from token i on, with commas between them. It returns at least one.
func (f *File) Labels(i int) (labels []*Node) {
	limit := f.Partner(f.Parent(i))
	for {
		if f.IsIn(i, f.Lang.RangeLabelWord) {
			i++
		}
		label := f.Parse(token.Between(i, limit))
		if label == nil {
			label = &Node{Span: token.Only(i), At: i}
		}
		labels = append(labels, label)
		i = label.To + 1
		hasMore := f.Lang.LabelOr == "" && f.Is(label.To, ",") && i < limit && !f.Is(i, "=>", "->")
		if !hasMore || len(labels) > MaxHeight {
			return labels
		}
	}
}
