package source_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A writer makes random code for a compiler.
type writer struct {
	compiler
	*rand.Rand
}

func (w writer) random(form string) string {
	switch form {
	case "array":
		return w.inOwnOperators(w.array())
	case "string":
		return w.string()
	case "condition":
		return w.inOwnOperators(w.condition(2))
	case "function":
		return w.inOwnOperators(w.body())
	case "class":
		return w.class()
	}
	return w.chain()
}

func (w writer) inOwnOperators(code string) string {
	if w.operators == nil {
		return code
	}
	return w.operators.Replace(" " + code)[1:]
}

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) joined(most int, separators []string, item func() string) string {
	text := item()
	for range w.IntN(most) {
		text += w.pick(separators...) + item()
	}
	return text
}

// arithmetic leaves its operators without parentheses, so that precedence decides.
func (w writer) arithmetic(depth int) string {
	operators := []string{" + ", " << ", " >> ", " | ", " & ", " ^ ", " * "}
	if w.IntN(4) == 0 { // never beside a shift, whose count must not be negative
		operators = []string{" - ", " + ", " | ", " & " + w.complement}
	}
	return w.joined(4, operators, func() string {
		if depth > 0 && w.IntN(5) == 0 {
			return fmt.Sprintf(w.pick(w.casts...), "("+w.arithmetic(depth-1)+") & 3")
		}
		return fmt.Sprintf(w.pick("%d", "%#x"), w.IntN(4))
	})
}

func (w writer) array() string {
	words := strings.Split(strings.Repeat("0 ", 31)+"0", " ")
	words[w.IntN(len(words))] = "(" + w.arithmetic(1) + ") & 0xff"
	for i := range words {
		words[i] = fmt.Sprintf(cmp.Or(w.entry, "%s"), words[i])
	}
	return strings.Join(words, ", ")
}

func (w writer) string() string {
	return w.joined(6, []string{""}, func() string {
		if w.IntN(3) == 0 {
			return w.pick(w.escapes...)
		}
		return w.pick(strings.Fields("g k z G 7 8 0 ! # $( % & ( * + , . / : ; = @ _ ~")...)
	})
}

func (w writer) condition(depth int) string {
	return w.joined(4, []string{" " + w.or + " ", " " + w.and + " "}, func() string {
		if depth > 0 && w.IntN(4) == 0 {
			return w.pick("", w.not) + "(" + w.condition(depth-1) + ")"
		}
		constant := fmt.Sprintf(w.pick("%d", "%#x"), w.IntN(256))
		if w.char != "" && w.IntN(2) == 0 {
			constant = fmt.Sprintf(w.char, strconv.QuoteRune(rune('0'+w.IntN(40))))
		}
		operand := w.pick("c", "c", "c", "c", "c", "c", "c", "c", "(c | 0x20)", "(c & 0x7f)", "c >> 1", "c - 48", "c + 200")
		return operand + w.pick(" == ", " != ", " < ", " <= ", " > ", " >= ") + "(" + constant + ")"
	})
}

// body makes early returns and switches, and then a last return.
func (w writer) body() string {
	test := func() string {
		return fmt.Sprintf("c %s %d", w.pick("==", "==", "!=", "<", ">"), '0'+w.IntN(12))
	}
	result := func() string { return w.pick(w.flow.yes, w.flow.no, test()) }
	var statement func(depth int) string
	statement = func(depth int) string {
		if depth == 0 || w.IntN(3) == 0 {
			return fmt.Sprintf(w.flow.returns, result())
		}
		return w.choice(test, func() string { return statement(depth - 1) })
	}
	choices := w.joined(3, []string{"\n"}, func() string { return w.choice(test, func() string { return statement(1) }) })
	return indented(choices + "\n" + fmt.Sprintf(w.flow.returns, result()))
}

// choice makes one that does not always return, so that a statement can follow it.
func (w writer) choice(test, statement func() string) string {
	switch w.IntN(4) {
	case 0:
		return fmt.Sprintf(w.flow.when, test(), indented(statement()))
	case 1:
		return fmt.Sprintf(w.flow.either, test(), indented(statement()), test(), indented(statement()))
	}
	codes := w.Perm(12)
	var arms []string
	for i := range 1 + w.IntN(3) {
		labels := fmt.Sprintf(cmp.Or(w.label, "%d"), '0'+codes[2*i])
		if w.IntN(2) == 0 {
			labels += w.flow.or + fmt.Sprintf(cmp.Or(w.label, "%d"), '0'+codes[2*i+1])
		}
		arms = append(arms, fmt.Sprintf(w.pick(w.flow.arms...), labels, indented(statement())))
	}
	otherwise := fmt.Sprintf(w.flow.otherwise, indented(fmt.Sprintf(w.flow.when, test(), indented(statement()))))
	at := len(arms)
	if w.flow.defaultMoves {
		at = w.IntN(len(arms) + 1)
	}
	return fmt.Sprintf(w.flow.switches, indented(strings.Join(slices.Insert(arms, at, otherwise), "\n")))
}

func indented(code string) string { return "  " + strings.ReplaceAll(code, "\n", "\n  ") }

func (w writer) class() string {
	inside := w.joined(6, []string{""}, func() string {
		return w.pick(strings.Fields(`a k s Z 0 9 a-f A-Z 0-9 !-/ - - ^ . $ & && ~ [ ] \] \\ \- \. \w \d \s \W \t \v \x41 \u0041 \x{41} \u{41} \_ \! \101 \0 \x7f-\xff [:alpha:] \p{L} é`)...)
	})
	return w.pattern("["+w.pick("", "", "^")+inside+"]", w.IntN(4) == 0)
}

func (w writer) chain() string {
	return w.pick("CONTROLS", "NON_ALPHANUMERIC") + w.joined(8, []string{""}, func() string {
		return fmt.Sprintf(w.pick(".add(b%q)", ".remove(b%q)", ".add(%d)"), ' '+w.IntN(95))
	})
}
