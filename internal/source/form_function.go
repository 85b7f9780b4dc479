package source

import (
	"slices"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// functionForm is the whole body of a function of one character. It is run on each byte.
type functionForm struct{}

// asFunction returns a candidate if d is a function of one parameter, or else nil.
func (f *File) asFunction(d *syntax.Definition) *candidate {
	if d.Function == nil || len(f.OwnParameters(d)) != 1 {
		return nil
	}
	return &candidate{Span: d.Value, start: d.Name, form: functionForm{}, function: d}
}

func (functionForm) read(e *evaluator, c *candidate) []*Set {
	d := c.function
	parameter := e.OwnParameters(d)[0]
	name := e.ParameterName(parameter)
	if name == 0 {
		e.failf(parameter.From, "this parameter is not a character")
	}
	t := newTrial()
	t.variable = e.Spelling(name)
	if typ := e.TypeIn(parameter, name); typ.Certainty == syntax.Known && !d.IsMacro && !e.Lang.ErasesTypes {
		t.typ = typ.IntType
	}
	at := d.Name
	if only := e.Expression(d); only.Kind != syntax.Unknown {
		at = only.From
	}
	s := e.tryEachByte(at, t, func() bool { return e.asTruth(at, e.resultOf(d)) })
	if !t.wasMet {
		e.failf(d.Name, "the function does not test its parameter")
	}
	return []*Set{s}
}

// resultOf runs the body of the function d.
func (e *evaluator) resultOf(d *syntax.Definition) value {
	body := e.Body(d)
	const onlyChooses = "which may only choose what to return"
	switch {
	case body.IsTooDeep:
		return e.failf(body.Unread, "%w", errTooDeep)
	case body.Unread > 0:
		return e.failf(body.Unread, "cannot read %s in a function's body, "+onlyChooses, e.quoted(body.Unread))
	case d.Value == token.Span{}:
		return e.failf(d.Name, "cannot read the body of %s, "+onlyChooses, e.Spelling(d.Name))
	}
	end, _ := e.run(body.Statements).(syntax.Return)
	if end.Result == nil {
		return e.failf(d.Name, "%s may end without a result", e.Spelling(d.Name))
	}
	result := e.eval(end.Result)
	// The type of a function's result may change any number but 0 and 1.
	if n, ok := result.(number); ok && !d.IsMacro && n.small() != 0 && n.small() != 1 {
		return e.failf(end.Result.From, "this is neither true nor false")
	}
	return result
}

// run runs the statements. It returns the return or break statement that ends them, or nil if none does.
func (e *evaluator) run(statements []syntax.Statement) syntax.Statement {
	for _, s := range statements {
		if choice, isChoice := s.(syntax.Choice); isChoice {
			s = e.choose(choice)
		}
		if s != nil {
			return s
		}
	}
	return nil
}

// choose runs the arm that a choice takes, and the arms that it falls into.
func (e *evaluator) choose(c syntax.Choice) (end syntax.Statement) {
	var subject value
	if c.Subject != nil {
		subject = e.eval(c.Subject)
	}
	taken := slices.IndexFunc(c.Arms, func(a syntax.Arm) bool {
		matches := !a.IsLastResort && (a.Labels == nil || e.matchesAny(a.Labels, subject))
		return matches && (a.Guard == nil || e.isTrue(a.Guard))
	})
	if taken < 0 {
		taken = slices.IndexFunc(c.Arms, func(a syntax.Arm) bool { return a.IsLastResort })
	}
	if taken < 0 {
		return nil
	}
	for _, arm := range c.Arms[taken:] {
		e.budget.spend(1)
		if end = e.run(arm.Statements); end != nil || !arm.FallsThrough {
			break
		}
	}
	if _, isBreak := end.(syntax.Break); isBreak && c.IsSwitch {
		return nil
	}
	return end
}
