package source

import (
	"errors"

	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

const (
	// boundaries are the operators after which an expression can start.
	boundaries token.Words = ", ; = := : ? => -> @ < > ..."
	// looseOperators do not change the string or the array after them, so it is still a whole value.
	looseOperators token.Words = "== != === =~ !~ ! && || & * ?? <<"
)

// checkIsWhole refuses what may be only a part of an expression that was not understood.
func (f *File) checkIsWhole(c *candidate) error {
	if c.function != nil {
		return nil
	}
	before := f.TokenBefore(c.From)
	isClosureBar := f.Is(before, "|") && f.Lang.HasClosureBars
	isOperand := f.Kind(before) == token.Operator && !f.IsIn(before, boundaries) && !isClosureBar
	isPart := isOperand && !c.isInTest && !f.IsIn(before, looseOperators)
	if c.isCondition() {
		isPart = isOperand || f.Is(before, "<", ">")
	}
	followsName := f.IsWord(c.From-1) && !f.IsKeyword(c.From-1)
	followsMacro := f.Lang.HasMacros && c.node.Kind == syntax.String && followsName
	switch {
	case isPart:
		return f.refusef(before, otherWays, "the set is only a part of an expression")
	case f.Assigns(before) && f.IsIn(c.node.At, f.Lang.LooserThanAssignment) && c.node.Kind == syntax.Binary:
		return f.refusef(c.node.At, otherWays, "%s binds looser than the assignment before it", f.quoted(c.node.At))
	case followsMacro && !f.IsInDirective(c.From):
		return f.refusef(c.From-1, otherWays, "cannot read the macro %s before the string", f.Spelling(c.From-1))
	case f.Kind(c.To) == token.Directive && f.Lang.LineEnd == token.NeverEnds && c.run == nil:
		return f.refusef(c.To, otherWays, "there is a preprocessor directive inside the set")
	case f.IsCut && c.To >= f.All().To:
		return f.refuseWithAdvice(f.Offset(c.From), errors.New("the file ends within the set"), "finish the file")
	}
	return nil
}

// checkContext refuses a set that the code around it may change or replace.
func (r *reading) checkContext(c *candidate, s *Set) error {
	if err := r.checkWrites(c, s); err != nil {
		return err
	}
	if at := r.macroAround(c); at > 0 {
		const cause = "the set is in the arguments of the macro %s, which may change it"
		return r.refusef(at, asWritten, cause, r.Spelling(at))
	}
	return r.checkSwitch(c.From, "the set")
}

// checkWrites refuses a set that the file may write to, or whose name it may bind again.
func (r *reading) checkWrites(c *candidate, s *Set) error {
	d := r.definitionOf(c)
	switch {
	case r.IsCut:
		const cause = "a quote, a comment or a bracket in this file has no partner, so its code cannot be followed"
		return r.refusef(c.From, mayChange, cause)
	case d == nil && s.table != nil && s.isWritable:
		return r.refusef(c.From, mayChange, "the array has no name of its own, so its uses cannot be followed")
	case d == nil:
		return nil
	}
	name := r.Spelling(d.Name)
	r.budget.spend(len(r.Named(name)))
	switch rival := r.Rival(d); {
	case rival != nil:
		return r.refusef(rival.Name, mayChange, "%s is bound here too", name)
	case r.canWrite(d, s.isWritable):
		return r.checkTouch(d)
	case !d.IsConstant && r.Rebinding(d) > 0:
		return r.refusef(r.Rebinding(d), mayChange, "%s may be bound again here", name)
	}
	return nil
}

// definitionOf returns the definition whose whole value or body is c, or nil. A named argument defines nothing.
func (f *File) definitionOf(c *candidate) *syntax.Definition {
	if c.function != nil {
		return c.function
	}
	d := f.DefinitionOf(c.node)
	if d == nil || f.Is(f.Parent(d.Name), "(") && !d.IsDeclared {
		return nil
	}
	return d
}

// canWrite reports whether the entries of d's value can be written through its name.
func (f *File) canWrite(d *syntax.Definition, valueIsWritable bool) bool {
	isFrozen := f.Lang.Freezes != nil && f.Lang.Freezes(f.Tokens(), d.Head, d.Name)
	return valueIsWritable && !isFrozen && !d.IsMacro && d.Function == nil
}

func (f *File) checkTouch(d *syntax.Definition) error {
	if at := f.Touch(d); at > 0 {
		const cause = "%s can be written, and here the file does more than read an entry or its length"
		return f.refusef(at, mayChange, cause, f.Spelling(d.Name))
	}
	return nil
}

// checkSwitch refuses the code at token i if it is under #if or #[cfg].
func (f *File) checkSwitch(i int, what string) error {
	if at := f.SwitchAround(i); at > 0 {
		return f.refusef(at, asWritten, "this %s may replace %s, or leave it out", f.Spelling(at), what)
	}
	return nil
}

// macroAround returns the name of a macro that has c in its arguments, or 0.
func (f *File) macroAround(c *candidate) int {
	if c.node != nil {
		if n := c.node.Ungrouped(); n.Kind == syntax.Call && f.IsIn(n.At-1, f.Lang.MacroSign) {
			return f.MacroAround(n.At)
		}
	}
	return f.MacroAround(f.Parent(c.From))
}
