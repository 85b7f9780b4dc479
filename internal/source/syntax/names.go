package syntax

import (
	"slices"
	"sort"
	"strings"

	"github.com/percent/percent/internal/source/token"
)

// A binding is one name in one scope: a variable, a constant, a member or a function.
type binding struct {
	scope       *scope
	definitions []*Definition

	uses    []int // the tokens that mean it, but for its declarations
	binders []int // its parameter, and the uses that may give it another value
	touches []int // the uses that may write to the entries of its value
}

// A nameTable sorts the tokens that spell one name by what they mean.
//
// Only a declaration or a parameter is sure to make a new variable. Any other token that
// may bind the name counts as a write to the outer variable, unless the language rules that out.
type nameTable struct {
	*File
	name     string
	bindings map[*scope]*binding
	declared map[int]*binding // by the token that makes each
	classes  int              // how many have a member of this name

	unsure   binding // the uses that may mean any variable outside a function
	ofOthers binding // the uses such as x.name, which may mean a member of any class

	shadows     token.Spans     // where the name may mean a variable that has no definition
	takesOuter  map[*scope]bool // the functions that say that the name is an outer one
	hasMacro    bool
	hasFunction bool
	isImported  bool // from the standard library
}

// table returns the table of a name, which it builds when it is first asked.
func (f *File) table(name string) *nameTable {
	if t := f.tables[name]; t != nil {
		return t
	}
	t := &nameTable{
		File: f, name: name,
		bindings: map[*scope]*binding{}, declared: map[int]*binding{}, takesOuter: map[*scope]bool{},
	}
	f.tables[name] = t
	for _, d := range f.Named(name) {
		t.hasMacro = t.hasMacro || d.IsMacro
		t.hasFunction = t.hasFunction || d.Function != nil
	}
	uses := make([]int, 0, len(f.Spelled(name)))
	for _, spelled := range f.Spelled(name) {
		if i := int(spelled); !t.takeDeclaration(i) && !f.onlyNames(i) {
			uses = append(uses, i)
		}
	}
	for _, i := range uses {
		t.takeUse(i)
	}
	return t
}

// takeDeclaration reports whether token i declares the name, and if so notes that.
func (t *nameTable) takeDeclaration(i int) bool {
	here, d := t.scopes().at(i), t.DefinitionAt(i)
	switch {
	case t.Lang.ImportsStrings != nil && t.Lang.ImportsStrings(t.Tokens(), i):
		t.isImported = true
	case t.isDeclaredOuter(i) && here.function != nil:
		t.takesOuter[here.function] = true
	case t.isParameterOf(here, i):
		b := t.bind(here, i)
		b.binders = append(b.binders, i)
	case d != nil && t.homeOf(d) != nil:
		b := t.bind(t.homeOf(d), i)
		b.definitions = append(b.definitions, d)
	default:
		return false
	}
	return true
}

// bind returns the name's binding in a scope, which token i declares.
func (t *nameTable) bind(s *scope, i int) *binding {
	s = s.holder
	if t.bindings[s] == nil {
		t.bindings[s] = &binding{scope: s}
		if s.kind == classScope {
			t.classes++
		}
	}
	t.declared[i] = t.bindings[s]
	return t.bindings[s]
}

// homeOf returns the scope in which d makes the name, or nil if d only assigns to it.
func (t *nameTable) homeOf(d *Definition) *scope {
	s := t.scopes().at(d.Name)
	switch {
	case !d.IsDeclared && t.isQualifiedBy(d.Name, t.Lang.SelfWords):
		return t.qualifyingClass(d.Name)
	case !d.IsDeclared || t.takesOuter[s.function]:
		return nil
	case t.hasMacro || t.isShared(): // a macro replaces the name in every scope
		return t.scopes().root()
	case t.Lang.LeavesBlock != nil && t.Lang.LeavesBlock(t.Tokens(), d.Head):
		for s.kind == blockScope {
			s = s.parent
		}
	}
	return s
}

func (t *nameTable) isShared() bool { return strings.IndexByte(t.Lang.SharedSigils, t.name[0]) >= 0 }

// isParameterOf reports whether token i names a parameter of s.
func (t *nameTable) isParameterOf(s *scope, i int) bool {
	n := sort.Search(len(s.parameters), func(n int) bool { return s.parameters[n].To > i })
	if n == len(s.parameters) || !s.parameters[n].Holds(i) {
		return false
	}
	head := s.parameters[n]
	head.To = min(head.To, head.From+token.MaxNesting)
	if sign := t.Find(head, "="); sign > 0 { // what follows is a default value
		head.To = sign
	}
	isInPattern := t.Parent(i) != t.Parent(head.From) && t.IsTarget(token.Only(i))
	return head.Holds(i) && (t.Lang.Name(t.Tokens(), head) == i || isInPattern)
}

// takeUse adds the use at token i to the binding that it means.
func (t *nameTable) takeUse(i int) {
	use := t.WithQualifiers(i)
	isCalled := t.hasFunction && t.Is(use.To, "(") // or declared ahead
	binds := !isCalled && t.IsTarget(use) && !t.isExtern(i)
	b := t.resolve(i)
	if binds && use.Len() == 1 {
		if reach := t.reachOfNewVariable(i, b); reach.Len() > 0 {
			t.shadows.Add(reach)
			return
		}
	}
	if binds {
		b.binders = append(b.binders, i)
	}
	t.addUse(b, use)
	// In "x := x", and above it, the name may still be the outer one.
	isAhead := len(b.definitions) > 0 && b.scope.parent != nil && i < t.Extent(b.definitions[0]).To
	if isAhead && use.Len() == 1 && !binds {
		t.addUse(t.visibleFrom(b.scope.parent), use)
	}
}

func (t *nameTable) addUse(b *binding, use token.Span) {
	name := use.To - 1
	b.uses = append(b.uses, name)
	if !t.onlyReads(use) {
		b.touches = append(b.touches, name)
	}
}

// reachOfNewVariable handles a token i that may bind the name of b. If the token cannot write to b, it
// declares a new variable, and the result is where that variable is visible. Otherwise the result is
// empty.
func (t *nameTable) reachOfNewVariable(i int, b *binding) token.Span {
	isConstant := len(b.definitions) == 1 && b.definitions[0].IsConstant
	function := t.scopes().at(i).function
	if function != nil && (b.scope == nil || function != b.scope.function) {
		isLocal := t.Lang.AssignsLocally && !t.takesOuter[function] && !t.isShared()
		if isConstant || isLocal {
			return function.Span
		}
	}
	// Outside any function, brackets may hold the parameters of a prototype, or the fields of a type.
	open := t.Parent(i)
	if !isConstant || function != nil || open < b.scope.From || t.scopes().at(i) != b.scope {
		return token.Span{}
	}
	if body := t.bodyAfter(open); t.Is(open, "(") && body.Len() > 0 {
		return token.Between(open, body.To)
	}
	if t.Parent(open) >= b.scope.From || t.Is(t.Skip(open), "=", "=>", "->") {
		return token.Span{}
	}
	return t.Inside(open)
}

// isQualified reports whether the name stands at token i, after a qualifier.
func (t *nameTable) isQualified(i int) bool {
	return t.nameAt(i) == t.name && t.IsMember(i)
}

// isQualifiedBy reports whether the name stands at token i, and its qualifier is among the given words.
func (t *nameTable) isQualifiedBy(i int, words token.Words) bool {
	qualifier := i - 2
	return t.isQualified(i) && t.IsIn(qualifier, words)
}

// resolve returns the binding that the name means at token i.
func (t *nameTable) resolve(i int) *binding {
	if !t.isQualified(i) {
		from := t.scopes().at(i)
		if i < from.body { // a default value is worked out around its function
			from = from.parent
		}
		return t.visibleFrom(from)
	}
	if b := t.bindings[t.qualifyingClass(i)]; b != nil {
		return b
	}
	if t.Is(i-1, "::") || t.isQualifiedBy(i, t.Lang.ModuleWords) {
		return &t.unsure
	}
	return &t.ofOthers
}

// visibleFrom returns the binding that the unqualified name means in a scope.
func (t *nameTable) visibleFrom(from *scope) *binding {
	access := t.Lang.Members
	for s := from; s != nil; s = s.parent {
		b := t.bindings[s.holder]
		isHidden := access == token.NeverBare || access == token.BareInClassBody && from.function != s.function
		if b == nil || s.kind == classScope && isHidden {
			continue
		}
		// Where members need no qualifier, an inherited member may hide the name.
		otherClasses := t.classes
		if s.kind == classScope {
			otherClasses--
		}
		if access == token.BareInMethods && otherClasses > 0 && s.function == nil && s != from.class() {
			break
		}
		return b
	}
	return &t.unsure
}

// qualifyingClass returns the class or the namespace of the x in "this.x" or "Name.x", or nil if that is unknown.
func (f *File) qualifyingClass(member int) *scope {
	qualifier := member - 2
	s := f.scopes().at(member)
	switch {
	case f.IsMember(qualifier):
		return nil
	case !f.IsIn(qualifier, f.Lang.SelfWords):
		return f.classes[f.Spelling(qualifier)]
	case s.function != nil: // in a function that is not a method, "this" may be anything
		s = s.function.parent
	}
	if s.kind != classScope {
		return nil
	}
	return s.holder
}

// onlyNames reports whether the word at token i is not a use of a variable's value: an export, or an argument's name.
func (f *File) onlyNames(i int) bool {
	isExport := f.Lang.IsExport != nil && f.Lang.IsExport(f.File, i)
	return isExport || f.isArgumentName(i)
}

// isArgumentName matches the x of "f(x=1)" or "f(x: 1)".
func (f *File) isArgumentName(i int) bool {
	open, sign := f.Parent(i), f.Lang.ArgumentSign
	isLabel := sign != "" && f.Is(i-1, "(", ",") && f.Is(i+1, sign) && !f.Is(i+2, ",", ")")
	isCall := f.Is(open, "(") && f.EndsOperand(open-1) && !f.areParameters(open)
	return isLabel && isCall && (sign == "=" || !f.Is(f.Skip(open), "{"))
}

// isDeclaredOuter matches the x of "global a, x" and of "use (a, &x)".
func (f *File) isDeclaredOuter(i int) bool {
	if open := f.Parent(i); f.Is(open, "(") {
		return f.IsIn(open-1, f.Lang.OuterWords)
	}
	for n := 0; n < token.MaxNesting && f.Is(i-1, ","); n++ {
		i -= 2
	}
	return f.IsIn(i-1, f.Lang.OuterWords)
}

// Own returns the definitions of a name. It leaves out exports and the names of arguments, unless there
// are no others.
func (f *File) Own(name string) []*Definition {
	own := slices.DeleteFunc(slices.Clone(f.Named(name)), func(d *Definition) bool { return f.onlyNames(d.Name) })
	if len(own) == 0 {
		return f.Named(name)
	}
	return own
}
