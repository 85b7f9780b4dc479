package syntax

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/source/token"
)

func (f *File) directiveName(i int) string { return strings.TrimLeft(f.Spelling(i), "# \t") }

// HasDirective reports whether a directive stands among the given tokens.
func (f *File) HasDirective(s token.Span) bool {
	for i := s.From; i < s.To; i = f.Skip(i) {
		if f.Kind(i) == token.Directive {
			return true
		}
	}
	return false
}

// IsInDirective reports whether token i is a part of a directive.
func (f *File) IsInDirective(i int) bool {
	for n := 0; i > 0 && n < token.MaxNesting; n++ {
		i = f.Parent(i)
		if f.Kind(i) == token.Directive {
			return true
		}
	}
	return false
}

// TokenBefore returns the last token before i that is not part of a directive.
func (f *File) TokenBefore(i int) int {
	for f.Kind(i-1) == token.EndDirective {
		i = f.Partner(i - 1)
	}
	return i - 1
}

func (f *File) indexMacro(at int) {
	name := at + 1
	if f.directiveName(at) != "define" || !f.IsWord(name) {
		return
	}
	value := token.Between(name+1, f.Partner(at))
	d := Definition{Name: name, Head: token.Only(name), Value: value, IsDeclared: true, IsMacro: true}
	if f.Is(name+1, "(") && f.IsGlued(name+1) {
		d.Function = &Function{Parameters: f.Split(name + 1)}
		d.Value.From = f.Skip(name + 1)
	}
	f.define(d)
}

// indexBranches lists the outermost #if blocks, except for include guards.
func (f *File) indexBranches() {
	type block struct {
		from    int
		isGuard bool
	}
	var open []block
	for i := 1; i < f.All().To; i++ {
		if f.Kind(i) != token.Directive {
			continue
		}
		switch name, last := f.directiveName(i), len(open)-1; {
		case strings.HasPrefix(name, "if"):
			open = append(open, block{i, f.isGuard(i)})
		case last < 0:
		case strings.HasPrefix(name, "el"):
			open[last].isGuard = false
		case name == "endif":
			if !open[last].isGuard {
				f.branches.Add(token.Between(open[last].from, i))
			}
			open = open[:last]
		}
	}
	for _, b := range slices.Backward(open) {
		f.branches.Add(token.Between(b.from, f.All().To))
	}
}

// isGuard recognises "#ifndef X" and "#if !defined(X)", with "#define X" next, where X stands for nothing.
func (f *File) isGuard(at int) bool {
	define := f.Skip(at)
	name, value := f.Spelling(define+1), f.Inside(define)
	value.From++
	test := f.directiveName(at) + " " + f.Written(f.Inside(at))
	isOfName := test == "ifndef "+name || test == "if !defined"+name || test == "if !defined("+name+")"
	if f.directiveName(define) != "define" || !isOfName {
		return false
	}
	// "#define X 1" is as likely a default for a setting, unless it starts the file and more follows.
	guardsFile := at == 1 && f.directiveName(f.Skip(define)) != "endif"
	return value.Len() == 0 || guardsFile && f.Is(value.From, "1")
}

// SwitchAround returns an #if or an attribute that can leave token i out, or 0.
func (f *File) SwitchAround(i int) int {
	for n := 0; f.Lang.Attribute != nil && i > 0 && n < token.MaxNesting; n++ {
		if attribute := f.Lang.Attribute(f.File, i); attribute > 0 {
			return attribute
		}
		i = f.Parent(i)
	}
	branch, _ := f.branches.Around(i)
	return branch.From
}

// IsInTest reports whether token i is within a test in a file of other code.
func (f *File) IsInTest(i int) bool {
	for n := 0; f.Lang.IsTest != nil && i > 0 && n < token.MaxNesting; n++ {
		if f.Lang.IsTest(f.File, i) {
			return true
		}
		i = f.Parent(i)
	}
	return false
}

// MacroAround returns the name of a macro whose arguments start at a bracket, or hold that bracket.
// It returns 0 if there is no such macro.
func (f *File) MacroAround(open int) int {
	for n := 0; open > 0 && n < 2*token.MaxNesting; n++ {
		if name := f.macroBefore(open); name > 0 {
			return name
		}
		open = f.Parent(open)
	}
	return 0
}

// macroBefore returns the first word of "name!(", of "macro_rules! name {" or of "NAME(", or 0.
// A macro of the standard library does not count, because its meaning is known.
func (f *File) macroBefore(open int) int {
	lang, last := f.Lang, open-1
	if name := last - 1; f.IsIn(last, lang.MacroSign) && f.IsWord(name) && !f.IsKeyword(name) {
		if lang.Functions[f.Spelling(name)] != nil {
			return 0
		}
		return name
	}
	if keyword := last - 2; f.IsIn(keyword, lang.MacroWord) && f.IsIn(keyword+1, lang.MacroSign) {
		return keyword
	}
	isCall := f.Is(open, "(") && f.IsWord(last) && f.Kind(last-1) != token.Directive
	if lang.HasMacros && isCall && f.isMacroName(last) {
		return last
	}
	return 0
}

// isMacroName reports whether a name is in capitals, and so is probably a macro from another file.
func (f *File) isMacroName(i int) bool {
	name := f.Spelling(i)
	if definitions := f.byName[name]; definitions != nil {
		return definitions[0].IsMacro
	}
	return name == strings.ToUpper(name)
}
