package source

import "strings"

// boundaries are the operators after which an expression can start.
var boundaries = words(", ; = := : ? => -> @ < > ...")

// checkIsWhole refuses what may be only a part of an expression that was not understood.
func (f *File) checkIsWhole(c *candidate) error {
	before := c.from - 1
	for f.kind(before) == endDirective {
		before = f.partner(before) - 1
	}
	isClosureBar := f.is(before, "|") && f.hasClosureBars()
	isOperand := f.kind(before) == operator && !boundaries[f.spelling(before)] && !isClosureBar
	_, isCondition := c.form.(conditionForm)
	switch {
	case isOperand && c.within == nil && !f.is(before, "==", "!=", "===", "=~", "!~", "!", "&&", "||", "&", "*", "??", "<<"),
		isOperand && isCondition, f.is(before, "<", ">") && isCondition:
		return f.refusef(before, otherWays, "the set is only a part of an expression")
	case f.family == cFamily && c.node.kind == stringNode && f.kind(c.from-1) == word && !keywords[f.spelling(c.from-1)] && !f.isInDirective(c.from):
		return f.refusef(c.from-1, otherWays, "cannot read the macro %s before the string", f.spelling(c.from-1))
	case f.kind(c.to) == directive && f.family == cFamily && c.labels == nil:
		return f.refusef(c.to, otherWays, "a directive stands within the set")
	case f.isCut && c.to >= len(f.tokens)-1:
		return f.refusef(c.from, "finish the file", "the file ends within the set")
	}
	return nil
}

// checkContext refuses a set that the code around it may change or replace.
func (f *File) checkContext(c *candidate, s *Set) error {
	if at := f.branchAround(c.from); at > 0 {
		return f.refusef(at, asWritten, "this %s may replace the set, or leave it out", f.spelling(at))
	}
	if at := f.macroAround(c); at > 0 {
		return f.refusef(at, asWritten, "the set is in the arguments of the macro %s, which may make anything of it", f.spelling(at))
	}
	d := f.definitionOf(c.node)
	if d == nil || f.is(f.parent(d.name), "(") && !d.isDeclared { // or a named argument
		if s.table != nil && s.literal.isWritable {
			return f.refusef(c.from, asWritten, "the array has no name of its own, so its uses cannot be followed")
		}
		return nil
	}
	if err := f.checkBranch(d); err != nil {
		return err
	}
	for _, other := range f.byName[f.spelling(d.name)] {
		if other != d && f.parent(other.name) == f.parent(d.name) && !other.isFunction && !f.isExported(other.name) {
			return f.refusef(other.name, asWritten, "%s is bound here too", f.spelling(d.name))
		}
	}
	if !d.isFunction && f.isWritable(d, s.literal) {
		return f.checkTouch(d)
	}
	if d.isConstant || f.isConstantArray(d) {
		return nil
	}
	if at := f.rebinding(d); at > 0 {
		return f.refusef(at, asWritten, "%s may be bound again here", f.spelling(d.name))
	}
	return nil
}

func (f *File) isConstantArray(d *definition) bool {
	return f.family == cFamily && f.is(d.name+1, "[") && f.hasAny(d.head, constantWords)
}

// isWritable reports whether the entries of d, whose value is v, can be written.
func (f *File) isWritable(d *definition, v value) bool {
	switch {
	case v.kind != textValue || d.isMacro:
		return false
	case f.family == cFamily:
		return !f.hasAny(d.head, constantWords)
	case f.family == rust || f.family == swift || f.family == zig || f.family == php:
		return v.isWritable && !d.isConstant
	case f.family == csharp:
		return v.isWritable && !f.is(d.head.to, "=>")
	}
	return v.isWritable
}

func (f *File) checkTouch(d *definition) error {
	if at := f.touch(d); at > 0 {
		return f.refusef(at, asWritten, "%s can be written, and here the file does more than read an entry or its length", f.spelling(d.name))
	}
	return nil
}

// checkBranch refuses a definition under #if, or under Rust's #[cfg].
func (f *File) checkBranch(d *definition) error {
	if at := f.branchAround(d.name); at > 0 {
		return f.refusef(at, asWritten, "this %s may replace %s, or leave it out", f.spelling(at), f.spelling(d.name))
	}
	if f.family != rust {
		return nil
	}
	for i := d.head.from; f.is(i-1, "]") && f.is(f.partner(i-1)-1, "#"); i = f.partner(i-1) - 1 {
		if name := f.partner(i-1) + 1; f.is(name, "cfg") {
			return f.refusef(name, asWritten, "this cfg may replace %s, or leave it out", f.spelling(d.name))
		}
	}
	for i := d.head.from; i < d.name; i++ {
		if f.is(i, "cfg") {
			return f.refusef(i, asWritten, "this cfg may replace %s, or leave it out", f.spelling(d.name))
		}
	}
	return nil
}

// macroAround returns the name of a macro that has c in its arguments, or 0.
func (f *File) macroAround(c *candidate) int {
	open := f.parent(c.from)
	if n := c.node.ungrouped(); n.kind == callNode && f.is(n.at-1, "!") {
		open = n.at
	}
	for n := 0; open > 0 && n < 2*maxNesting; n++ {
		switch name := open - 1; {
		case f.family == rust && f.is(name, "!") && f.kind(name-1) == word && !keywords[f.spelling(name-1)] && !f.is(name-1, "matches"):
			return name - 1
		case f.family == rust && f.is(name-1, "!") && f.is(name-2, "macro_rules"):
			return name - 2
		case f.family == cFamily && f.is(open, "(") && f.kind(name) == word && f.kind(name-1) != directive && f.isMacroName(f.spelling(name)):
			return name
		}
		open = f.parent(open)
	}
	return 0
}

// isMacroName takes a name in capitals for a macro of another file.
func (f *File) isMacroName(name string) bool {
	definitions := f.byName[name]
	return definitions != nil && definitions[0].isMacro || definitions == nil && name == strings.ToUpper(name)
}
