package lang

import (
	"fmt"
	"strings"
)

// A fact is something that may be true of a file's encodings, such as having a mode. If it is true of all
// of them or of none, the generator leaves out the code that cannot run. Otherwise the file's code tests a
// flag.
type fact struct {
	Any bool // it is true of at least one encoding

	isFalseOfAny bool
	flag         string // the language's test of it
	syntax       conditionals
}

// conditionals are the formats of a language's conditional code. The first argument of each is a flag.
type conditionals struct {
	not    string
	choice string // an expression, with the values for true and for false
	block  string // a statement, with its indented lines
}

// cLike has the conditionals of C, Java and JavaScript.
var cLike = conditionals{not: "!%s", choice: "%s ? %s : %s", block: "if (%s) {\n%s\n}"}

// note adds one encoding, of which the fact is true or false.
func (f *fact) note(isTrue bool) {
	f.Any = f.Any || isTrue
	f.isFalseOfAny = f.isFalseOfAny || !isTrue
}

// Varies reports whether the fact is true of one encoding and false of another.
func (f fact) Varies() bool { return f.Any && f.isFalseOfAny }

// And returns " && flag" if the fact varies, to end a condition that applies only where it is true.
func (f fact) And() string { return when(f.Varies(), " && "+f.flag) }

// AndNot is And for a condition that applies only where the fact is false.
func (f fact) AndNot() string { return when(f.Varies(), " && "+fmt.Sprintf(f.syntax.not, f.flag)) }

// With returns a test that can pass only where the fact is true. It is in parentheses if it has the flag.
func (f fact) With(test string) string { return pick(f.Varies(), "("+f.flag+" && "+test+")", test) }

// Guard returns a format with the flag in it if the fact varies, and otherwise an empty string.
func (f fact) Guard(format string) string { return when(f.Varies(), fmt.Sprintf(format, f.flag)) }

// Choose returns an expression that is ifTrue where the fact is true, and ifFalse elsewhere.
func (f fact) Choose(ifTrue, ifFalse string) string {
	switch {
	case f.Varies():
		return fmt.Sprintf(f.syntax.choice, f.flag, ifTrue, ifFalse)
	case f.Any:
		return ifTrue
	}
	return ifFalse
}

// Do returns statements that run only where the fact is true. Each starts a new line, at a margin.
func (f fact) Do(margin int, statements ...string) string {
	code := strings.Join(statements, "\n")
	if f.Varies() {
		code = fmt.Sprintf(f.syntax.block, f.flag, indent(code))
	}
	return when(f.Any, strings.ReplaceAll("\n"+code, "\n", "\n"+strings.Repeat(" ", margin)))
}
