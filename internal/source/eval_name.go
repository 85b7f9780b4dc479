package source

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

func (e *evaluator) name(n *syntax.Node) value {
	name, isQualified := e.OwnName(n)
	if v, ok := e.locals[name]; ok && !isQualified {
		return v
	}
	if e.Named(name) != nil {
		return e.constant(name, n.At, isQualified)
	}
	lang, written := e.Lang, e.Written(n.Span)
	if known, ok := lang.Integers[written]; ok {
		return integer(known)
	}
	if members, ok := e.libraryString(n); ok && e.isImported(n) {
		return textOf(members)
	}
	if function, arguments := e.LibraryCall(n); function != nil {
		return e.callLibrary(n, function, arguments)
	}
	switch {
	case written == lang.True || written == lang.False:
		return truth(written == lang.True)
	case written == lang.Counter && e.current != nil && e.current.Item != nil:
		return integer(e.current.Item.Ordinal)
	}
	return e.failf(n.From, "%.40s is not a constant of this file", written)
}

// libraryString returns the characters of a name such as Python's string.digits, or digits alone.
func (f *File) libraryString(n *syntax.Node) (members codec.Set, ok bool) {
	if f.Lang.Strings == nil || n.Kind == syntax.Member && (n.X.Kind != syntax.Name || !f.Is(n.From, f.Lang.StringsModule)) {
		return members, false
	}
	members, ok = f.Lang.Strings[f.Spelling(n.At)]
	return members, ok
}

// isImported reports whether the file imports such a name, and binds it in no other way outside its functions.
func (e *evaluator) isImported(n *syntax.Node) (isImported bool) {
	uses := e.Uses(e.Spelling(n.From))
	e.spend(n.From, len(uses))
	for _, use := range uses {
		i := int(use)
		start := e.LineStart(i)
		switch {
		case e.Lang.ImportsStrings(e.Tokens(), i):
			isImported = true
		case e.Indentation(start) == 0 && !e.Is(start, "def", "from") && !e.Is(i-1, ".") && e.IsTarget(token.Between(i, i+1)):
			return false
		}
	}
	return isImported
}

// definition returns the one binding of a name, as token use sees it, or nil.
func (e *evaluator) definition(name string, use int, isQualified bool) *syntax.Definition {
	e.spend(use, len(e.Named(name)))
	if e.err != nil {
		return nil
	}
	switch own := e.Own(name); {
	case len(own) > 1:
		e.failf(own[1].Name, "%s is bound more than once", name)
	case len(own) == 0 || !own[0].IsDeclared:
		e.failf(use, "%s is not bound alone, by a statement of its own", name)
	case e.Rebinding(own[0]) > 0:
		e.failf(e.Rebinding(own[0]), "%s may be bound more than once", name)
	case !isQualified && !e.sees(use, own[0]):
		e.failf(use, "the %s here may not be the one that the file defines", name)
	case !e.asWritten && e.Switch(own[0]) > 0:
		e.fail(e.checkSwitch(own[0]))
	default:
		return own[0]
	}
	return nil
}

// sees reports whether d is in scope at token use.
func (e *evaluator) sees(use int, d *syntax.Definition) bool {
	inMacro := e.IsInDirective(use)
	if inMacro && e.site > 0 {
		use, inMacro = e.site, false
	}
	if d.IsMacro {
		return d.Name < use || inMacro
	}
	scope := e.Scope(d)
	if e.Lang.Indents && scope != e.All() {
		e.spend(use, (scope.To-d.Name)/unitsPerStep)
	}
	return scope.Holds(use) && (d.Name < use || inMacro || e.IsHoisted(d, e.trial != nil && e.trial.inFunction))
}

// constant returns the value of a name, as token use sees it.
func (e *evaluator) constant(name string, use int, isQualified bool) value {
	d := e.definition(name, use, isQualified)
	if d == nil {
		return nil
	}
	v := e.valueOf(d, use)
	if t, isText := v.(text); isText && !e.asWritten && e.canWrite(d, t.isWritable) {
		e.fail(e.checkTouch(d))
	}
	return v
}

func (e *evaluator) valueOf(d *syntax.Definition, use int) value {
	key := constantKey{d, e.asWritten}
	switch {
	case e.constants[key] != nil:
		return e.constants[key]
	case d.Function != nil:
		return e.failf(use, "%s is a function", e.Spelling(d.Name))
	case e.evaluating[d]:
		return e.failf(use, "%s is defined by itself", e.Spelling(d.Name))
	case e.depth > token.MaxNesting:
		return e.failf(use, "names lead to names deeper than the limit of %d", token.MaxNesting)
	}
	inner := e.inner(d, use)
	e.evaluating[d] = true
	v := inner.define(d)
	delete(e.evaluating, d)
	if inner.err == nil && !d.IsMacro { // a macro's value hangs on where it is used
		e.constants[key] = v
	}
	e.fail(inner.err)
	return v
}

func (e *evaluator) define(d *syntax.Definition) value {
	if item := d.Item; item != nil && d.Value.Len() == 0 {
		if item.IsInEnum {
			return e.countOn(d)
		}
		d = item.Last
	}
	n := e.Expression(d)
	if !e.checkIsClosed(d, n) {
		return nil
	}
	v := e.eval(n)
	if _, isText := v.(text); isText || e.Lang.ErasesTypes {
		return v
	}
	return e.convert(d.Name, v, e.TypeIn(d.Head, d.Name))
}

// countOn gives the value of an enum's member that leaves it out.
func (e *evaluator) countOn(d *syntax.Definition) value {
	first := integer(0)
	if d.Item.Last != nil {
		first = e.asNumber(d.Name, e.valueOf(d.Item.Last, d.Name))
	}
	return e.arithmetic(d.Name, "+", first, integer(d.Item.Ordinal))
}

// checkIsClosed refuses a macro's body or argument whose operators could mix with their neighbours.
func (e *evaluator) checkIsClosed(d *syntax.Definition, n *syntax.Node) bool {
	if d.IsMacro && (n.Kind == syntax.Binary || n.Kind == syntax.Ternary) {
		e.failf(n.From, "the macro %s has no parentheses around this, so its value hangs on its neighbours", e.Spelling(d.Name))
	}
	return e.err == nil
}
