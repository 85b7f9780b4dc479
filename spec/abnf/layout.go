package abnf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/textfile"
)

// A gap is what lies between a line and the last one with text.
type gap int

const (
	noGap gap = iota
	blankLine
	pageBreak
)

type line struct {
	number, indent int
	text           string // trimmed
	after          gap
}

// textLines drops blank lines, comments, and the footer and header of each page.
func textLines(text string) (lines []line) {
	number, after := 0, noGap
	for _, raw := range strings.SplitAfter(textfile.WithoutCR(text), "\n") {
		number++
		if i := strings.LastIndexByte(raw, '\f'); i >= 0 && strings.TrimSpace(raw[:i]) == "" {
			raw, after = raw[i+1:], pageBreak
		}
		body := strings.TrimSpace(raw)
		margin := raw[:len(raw)-len(strings.TrimLeftFunc(raw, unicode.IsSpace))]
		indent := len(strings.ReplaceAll(margin, "\t", "        "))
		atEdge := indent == 0 && !startsRule(body)
		isFooter := strings.HasSuffix(body, "]") && strings.Contains(body, "[Page ")
		isHeader := strings.HasPrefix(body, "RFC ") || strings.HasPrefix(body, "Internet-Draft")
		switch {
		case body == "":
			after = max(after, blankLine)
		case atEdge && (isFooter || isHeader && after == pageBreak):
			after = pageBreak
		case body[0] != ';':
			lines = append(lines, line{number: number, indent: indent, text: body, after: after})
			after = noGap
		}
	}
	return lines
}

func startsRule(text string) bool {
	_, _, ok := cutRule(text)
	return ok
}

// cutRule splits "name = rest".
func cutRule(text string) (name, rest string, ok bool) {
	t, rest := lex(text)
	rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), "=")
	return t.text, rest, ok && t.kind == nameToken
}

// misspeltRule matches "name /=", and a blank before "=" that ABNF does not know.
var misspeltRule = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9-]*)(?:[\s\pZ]*/=|[ \t]*[^ \t\PZ][\s\pZ]*=)`)

// findRules picks the definitions out of a text that may be mostly prose. The text is plain ABNF if it has
// no pages and at most half of it is prose. stray is the first line that is no ABNF.
func findRules(text string, core map[string][]*definition) (rules map[string][]*definition, stray *line, bare bool) {
	lines := joinNames(textLines(text))
	names := map[string]bool{}
	for _, l := range lines {
		if name, _, ok := cutRule(l.text); ok {
			names[strings.ToLower(name)] = true
		}
	}
	known := func(name string) bool { return names[name] || core[name] != nil }

	rules, proseLines := map[string][]*definition{}, 0
	for i := 0; i < len(lines); {
		first := &lines[i]
		i++
		name, rest, ok := cutRule(first.text)
		if !ok {
			stray = cmp.Or(stray, first)
			if m := misspeltRule.FindStringSubmatch(first.text); m != nil { // it will not parse
				key := strings.ToLower(m[1])
				rules[key] = append(rules[key], &definition{
					name:        m[1],
					line:        first.number,
					incremental: true,
					text:        first.text,
				})
			} else if isProse(first.text, known) {
				proseLines++
			}
			continue
		}
		rest, incremental := strings.CutPrefix(rest, "/")
		body := statement{indent: first.indent}
		body.add(rest)
		for ; i < len(lines) && body.goesOn(lines[i], known); i++ {
			l := &lines[i]
			if hasEquals(l.text) || l.indent <= body.indent && l.text[0] != '/' && !body.isUnfinished() {
				stray = cmp.Or(stray, l)
			}
			body.add(l.text)
		}
		key := strings.ToLower(name)
		rules[key] = append(rules[key], &definition{
			name:        name,
			line:        first.number,
			incremental: incremental,
			text:        strings.Join(body.lines, "\n"),
		})
	}
	paged := slices.ContainsFunc(lines, func(l line) bool { return l.after == pageBreak })
	return rules, stray, !paged && 2*proseLines <= len(lines)
}

func hasEquals(text string) bool {
	for t := range tokens(text) {
		if t.text == "=" {
			return true
		}
	}
	return false
}

// joinNames fixes a rule whose name stands alone, above its "=".
func joinNames(lines []line) []line {
	joined := lines[:0]
	for _, l := range lines {
		if n := len(joined); n > 0 && l.text[0] == '=' && l.indent > joined[n-1].indent {
			if t, rest := lex(joined[n-1].text); t.kind == nameToken && isEmpty(rest) {
				joined[n-1].text = t.text + " " + l.text
				continue
			}
		}
		joined = append(joined, l)
	}
	return joined
}

func isEmpty(s string) bool {
	t, _ := lex(s)
	return t.kind == endToken
}

// A statement is the lines of one definition so far.
type statement struct {
	indent int
	lines  []string
	open   int   // brackets
	last   token // of the text so far
}

func (s *statement) add(text string) {
	s.lines = append(s.lines, text)
	_, open := nesting(text)
	s.open += open
	for t := range tokens(text) {
		s.last = t
	}
}

func (s *statement) isUnfinished() bool {
	return s.open > 0 || s.last.kind == endToken || s.last.text == "/"
}

// goesOn decides whether l belongs to the statement. When in doubt it says yes, because a wrong yes leads
// to an error, but a wrong no could lead to a smaller set.
func (s *statement) goesOn(l line, known func(name string) bool) bool {
	deeper, unfinished := l.indent > s.indent, s.isUnfinished()
	switch {
	case startsRule(l.text), misspeltRule.MatchString(l.text):
		return false
	case l.text[0] == '/':
		return deeper || l.after != blankLine
	case l.after == noGap && deeper:
		return true
	case l.after == blankLine:
		return deeper && unfinished
	}
	// A page break hides whether a blank line ended the rule.
	return (deeper || l.after == noGap) && (unfinished || !isProse(l.text, known))
}

// isProse reports whether text has words that are not a rule's name: two, or one
// and some punctuation.
func isProse(text string, known func(name string) bool) bool {
	words, marks := 0, 0
	for t := range tokens(text) {
		switch {
		case t.kind == nameToken && !known(strings.ToLower(t.text)):
			words++
		case t.kind == badToken:
			marks = 1
		}
	}
	return words > 0 && words+marks >= 2
}
