package source

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

func (e *evaluator) name(n *syntax.Node) value {
	name := e.OwnName(n)
	if v, ok := e.locals[name]; ok && n.Kind == syntax.Name {
		return v
	}
	if e.Named(name) != nil {
		return e.constant(name, n.At)
	}
	lang, written := e.Lang, e.Written(n.Span)
	if known, ok := lang.Integers[written]; ok {
		return integer(known)
	}
	if members, ok := e.libraryString(n); ok && e.IsFromLibrary(n.From) {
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
	if n.Kind == syntax.Member && (n.X.Kind != syntax.Name || !f.Is(n.From, f.Lang.StringsModule)) {
		return members, false
	}
	members, ok = f.Lang.Strings[f.Spelling(n.At)]
	return members, ok
}

// definition returns what a name means at token use. If that is unknown, it refuses and returns nil.
func (e *evaluator) definition(name string, use int) *syntax.Definition {
	if e.site > 0 && e.IsInDirective(use) { // a macro's body counts where the macro is used
		use = e.site
	}
	d, doubt := e.Lookup(name, use)
	switch {
	case doubt != nil:
		e.failf(doubt.At, "%s", doubt.Cause)
	case !e.asWritten:
		e.fail(e.checkSwitch(d.Name, name))
	}
	if e.err != nil {
		return nil
	}
	return d
}

// constant returns the value of a name, as token use sees it.
func (e *evaluator) constant(name string, use int) value {
	d := e.definition(name, use)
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
	if inner.err == nil && !d.IsMacro { // a macro's value depends on where it is used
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

// countOn returns the value of an enum's member that does not state one.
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
		const cause = "the macro %s has no parentheses around this, so its value depends on its neighbours"
		e.failf(n.From, cause, e.Spelling(d.Name))
	}
	return e.err == nil
}
