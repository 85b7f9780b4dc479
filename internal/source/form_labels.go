package source

import (
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// labelsForm is a condition that is written as a run of case labels, or as the
// pattern of one arm of a match.
type labelsForm struct{}

// A labelRun is the labels that lead to one arm.
type labelRun struct {
	labels   []*syntax.Node
	areTests bool // as in a switch with no subject
}

func (labelsForm) claim(w *walk, n *syntax.Node) *candidate {
	hasWord := w.Lang.LabelWord != ""
	if hasWord && !w.Is(n.From-1, w.Lang.LabelWord) || !hasWord && !w.mayStartArm(n) {
		return nil
	}
	labels := w.Labels(n.From)
	end := labels[len(labels)-1].To
	for w.Lang.FallsThrough && w.Starts(end, ":", w.Lang.LabelWord) {
		labels = append(labels, w.Labels(end+2)...)
		end = labels[len(labels)-1].To
	}
	if !hasWord && !w.endsArm(end) && !w.isAllOfMacro(n) {
		w.noArmBefore = end
		return nil
	}
	s := token.Between(n.From, end)
	return &candidate{Span: s, run: &labelRun{labels, w.isTest(labels[0])}, promise: w.promiseOfTests(s)}
}

// mayStartArm reports whether an arm may start here, in a language whose arms have no keyword.
func (w *walk) mayStartArm(n *syntax.Node) bool {
	kind := w.Kind(n.From)
	startsLabel := kind == token.Char || kind == token.Number || w.IsIn(n.From, w.Lang.RangeLabelWord)
	startsItem := w.StartsLine(n.From) || w.Is(n.From-1, "{", "}", ",", "(", "|", "@")
	return startsLabel && startsItem && n.From >= w.noArmBefore && !w.isTest(n)
}

func (f *File) endsArm(i int) bool {
	return f.Is(i, "=>", "->") || f.Is(i, ",") && f.Is(i+1, "=>", "->") || f.IsIn(i, f.Lang.GuardWord)
}

// holdsArms reports whether a bracket opens a match whose arms have no keyword, and so is not a list.
func (f *File) holdsArms(open int) bool {
	return f.Lang.LabelWord == "" && f.Is(open, "{") && f.Has(f.Inside(open), "=>", "->")
}

// isAllOfMacro recognises the pattern in a macro such as byte_map!(b'a'..=b'z' | b'-').
func (f *File) isAllOfMacro(n *syntax.Node) bool {
	open := f.Parent(n.From)
	isPattern := n.Operator == "|" || n.Operator == "..="
	return isPattern && f.IsIn(open-1, f.Lang.MacroSign) && f.Inside(open) == n.Span
}

// checkRun refuses labels that may not be all that lead to their arm.
func (e *evaluator) checkRun(c *candidate) {
	before, after := e.TokenBefore(c.From-1), c.To+1
	for e.Kind(after) == token.Directive {
		after = e.Skip(after)
	}
	startsBlock := e.IsIn(c.To, e.Lang.ThenWord) || e.Lang.Indents && e.StartsLine(c.To)
	isEnded := e.Is(c.To, ":", ",", ")") || e.endsArm(c.To) || startsBlock
	switch {
	case e.Lang.FallsThrough && e.Is(c.To, ":") && (e.Is(before, ":") || e.Is(after, "case", "default")):
		e.failf(c.From, "the run of labels continues into a default, or past a directive")
	case e.IsIn(c.To, e.Lang.GuardWord) || !isEnded:
		e.failf(c.To, "cannot read %s after the labels", e.quoted(c.To))
	}
}

func (labelsForm) read(e *evaluator, c *candidate) []*Set {
	e.checkRun(c)
	t := newTrial()
	if e.Kind(c.From) == token.Char && *e.Quote(c.From).Char == token.Uint8 { // which matches nothing but a byte
		t.typ = token.Uint8
	}
	s := e.tryEachByte(c.From, t, func() bool {
		if c.run.areTests {
			return e.matchesAny(c.run.labels, nil)
		}
		return e.matchesAny(c.run.labels, t.value)
	})
	return []*Set{s}
}
