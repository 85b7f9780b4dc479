package source

import (
	gotoken "go/token"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

func (e *evaluator) call(n *syntax.Node) value {
	if function, arguments := e.LibraryCall(n); function != nil {
		return e.callLibrary(n, function, arguments)
	}
	arguments := e.Arguments(n)
	// Where a character is a string, Int(c) would parse it, and not give its number.
	mayConvert := len(arguments) == 1 && !e.Lang.CharsAreStrings
	if t := e.TypeIn(n.X.Span, 0); mayConvert && t.Certainty == syntax.Known {
		return e.convert(n.From, e.eval(arguments[0]), t)
	}
	if name := e.OwnName(n.X); e.Named(name) != nil && e.trial != nil {
		return e.callOwn(n, e.definition(name, n.X.At), arguments)
	}
	return e.unreadable(n)
}

func (e *evaluator) callLibrary(n *syntax.Node, function token.Function, arguments []*syntax.Node) value {
	count, inTrial := len(arguments), e.trial != nil
	switch function := function.(type) {
	case token.List:
		return e.list(n)
	case token.Wrapper:
		if count == 1 && !function.NeedsOption || count == 2 && function.Options.Has(e.Written(arguments[1].Span)) {
			return e.wrap(function, arguments)
		}
	case token.SetOperator:
		if count != 2 {
			break
		}
		if x := e.evalText(arguments[0]); x.isCollection {
			return e.onCollections(n.At, string(function), x, e.evalText(arguments[1]))
		}
	case token.Code:
		isOfFirst := count == 1 || count == 2 && e.Written(arguments[1].Span) == "0"
		if isOfFirst && (function.Label == "" || e.Label(arguments[0]) == function.Label) {
			return e.codeOf(n.At, e.eval(arguments[0]))
		}
	case token.Chr:
		if count == 1 {
			return e.charOf(n.At, function, e.asNumber(n.At, e.eval(arguments[0])))
		}
	case token.Join:
		if count == 2 && len(e.evalText(arguments[0]).units) == 0 {
			return text{units: e.evalText(arguments[1]).units, isJoined: true}
		}
	case token.Test:
		if inTrial && count == 1 {
			return e.test(n.At, function, e.eval(arguments[0]))
		}
	case token.Search:
		if inTrial && count == 2 {
			return e.searchBy(n.At, function, e.eval(arguments[0]), e.eval(arguments[1]))
		}
	case token.Match:
		if inTrial && count == 2 {
			subject := e.eval(arguments[0])
			return truth(e.matches(arguments[1], subject))
		}
	}
	return e.unreadable(n)
}

func (e *evaluator) wrap(w token.Wrapper, arguments []*syntax.Node) value {
	t := e.evalText(arguments[0])
	if len(arguments) > 1 && !t.isASCII() {
		return e.failf(arguments[1].From, "cannot read this on text beyond ASCII")
	}
	if w.Freezes && t.resistsFreezing {
		return t
	}
	t.isCollection = t.isCollection || w.IsCollection
	t.isWritable, t.resistsFreezing = w.IsWritable, w.ResistsFreezing
	return t
}

// codeOf returns the number of a character.
func (e *evaluator) codeOf(at int, char value) value {
	v := e.scalar(at, char)
	e.usedAsText(at, v)
	v.isChar, v.isVariable = false, false
	return v
}

func (e *evaluator) charOf(at int, chr token.Chr, code number) value {
	e.usedAsNumber(at, code)
	if code.isChar || code.small() < 0 || chr.IsByte && !token.Uint8.Holds(code.n) {
		return e.failOnWidth(at)
	}
	return text{units: []token.Unit{{Code: rune(code.small()), IsByte: chr.IsByte, At: int32(e.Offset(at))}}}
}

func (e *evaluator) test(at int, test token.Test, char value) value {
	v := e.scalar(at, char)
	e.usedAsText(at, v)
	if test.DependsOnLocale && !v.isASCII() {
		return truth(e.trial.guess())
	}
	holds := test.Holds(rune(v.small()))
	if holds && !v.isASCII() {
		e.trial.knowsUnicode = at
	}
	return truth(holds)
}

func (e *evaluator) searchBy(at int, how token.Search, haystack, needle value) value {
	if t, isText := haystack.(text); isText && how.EndsAtNUL {
		end := t.index(0)
		if end < 0 {
			end = len(t.units)
		}
		e.trial.findsNUL = at
		haystack = text{units: e.joined(at, t.units[:end], []token.Unit{{}})}
	}
	if !how.GivesIndex {
		return truth(e.search(at, haystack, needle) >= 0)
	}
	return integer(e.search(at, e.asText(at, haystack), needle))
}

// matchesAny tries the labels of an arm. Without a subject they are tests.
func (e *evaluator) matchesAny(labels []*syntax.Node, subject value) (matches bool) {
	for _, label := range labels {
		if subject == nil {
			matches = e.isTrue(label) || matches
		} else {
			matches = e.matches(label, subject) || matches
		}
	}
	return matches
}

// matches tries a label: a character, a range, or several of those.
func (e *evaluator) matches(label *syntax.Node, subject value) bool {
	label = label.Ungrouped()
	if label.Kind == syntax.Binary && e.Is(label.At, e.Lang.LabelOr) {
		x, y := e.matches(label.X, subject), e.matches(label.Y, subject)
		return x || y
	}
	if e.trial.variable == "" { // so that no name in a label is taken for it
		e.trial.variable = "_"
	}
	if label.Kind == syntax.Name && e.isVariable(label) { // as a label, it would take anything
		e.unreadable(label)
	}
	v := e.eval(label)
	if span, ok := v.(interval); ok {
		return e.search(label.At, span, subject) >= 0
	}
	return e.compareNumbers(label.At, e.scalar(label.At, v), gotoken.EQL, e.scalar(label.At, subject))
}

// callOwn evaluates a call of one of the file's functions or macros.
func (e *evaluator) callOwn(call *syntax.Node, d *syntax.Definition, arguments []*syntax.Node) value {
	if d == nil || d.Function == nil || len(d.Function.Parameters) != len(arguments) || e.evaluating[d] {
		return e.unreadable(call)
	}
	inner := e.inner(d, call.From)
	inner.trial, inner.locals = e.trial, map[string]value{}
	for i, parameter := range d.Function.Parameters {
		name := e.ParameterName(parameter)
		if name == 0 || !e.checkIsClosed(d, arguments[i]) {
			return e.unreadable(call)
		}
		v := e.eval(arguments[i])
		if n, ok := v.(number); ok && !d.IsMacro && !e.Lang.ErasesTypes {
			// Every type of character holds ASCII.
			if t := e.TypeIn(parameter, name); t.Certainty == syntax.Known || !n.isASCII() {
				v = e.convert(call.At, n, t)
			}
		}
		inner.locals[e.Spelling(name)] = v
	}
	if !e.checkIsClosed(d, e.Expression(d)) {
		return nil
	}
	e.evaluating[d] = true
	result := nested(inner, call, func(*syntax.Node) value { return inner.resultOf(d) })
	delete(e.evaluating, d)
	e.fail(inner.err)
	return result
}
