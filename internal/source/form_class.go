package source

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/percent/percent/internal/byteset"
)

// classForm is each class in a regular expression: a literal, or a string that is given to a function of them.
type classForm struct{}

var (
	// These make a regular expression of their first argument, and take flags after it.
	patternMakers = words(`re.compile regex.compile regexp.MustCompile regexp.Compile Pattern.compile RegExp Regex Regex::new
		regex::Regex::new Regexp.new Regexp.compile std::regex regex NSRegularExpression GeneratedRegex`)
	// These take one as their first argument, and other things after it.
	patternUsers = words(`re.sub re.subn re.match re.fullmatch re.search re.split re.findall re.finditer regexp.MatchString
		Pattern.matches preg_match preg_match_all preg_replace preg_replace_callback preg_split`)
	patternMethods = words("toRegex toPattern")

	foldingFlags = words("I IGNORECASE CASE_INSENSITIVE IgnoreCase IGNORE_CASE icase REG_ICASE caseInsensitive case_insensitive")
	verboseFlags = words("X VERBOSE COMMENTS IgnorePatternWhitespace EXTENDED LITERAL allowCommentsAndWhitespace ignore_whitespace L LOCALE")
	// These change nothing within a class, or only above 0x7F.
	otherFlags = words(`re regex Pattern RegexOptions RegexOption Regexp std regex_constants flags options A ASCII S DOTALL M MULTILINE U UNICODE
		Compiled CultureInvariant ExplicitCapture Singleline Multiline None optimize ECMAScript UNICODE_CASE`)
)

// patternIn returns the regular expression that n is or makes, or nil.
func (f *File) patternIn(n *node) *node {
	switch {
	case n.kind == regexpNode:
		return n
	case n.kind == unaryNode && n.operator == "new", n.kind == memberNode && f.is(n.at, "freeze"):
		return f.patternIn(n.x)
	case n.kind != callNode:
		return nil
	case n.x.kind == memberNode && f.is(n.x.at, "unwrap", "expect"):
		return f.patternIn(n.x.x)
	case n.x.kind == memberNode && patternMethods[f.spelling(n.x.at)]:
		return n.x.x
	}
	if callee := f.callee(n); (patternMakers[callee] || patternUsers[callee]) && len(f.arguments(n)) > 0 {
		return f.arguments(n)[0]
	}
	return nil
}

func (classForm) claim(f *File, n *node) *candidate {
	pattern := f.patternIn(n)
	if pattern == nil {
		return nil
	}
	c := &candidate{}
	if strings.Contains(f.text[f.offset(pattern.from):f.token(pattern.to-1).end], "[") || pattern.kind == binaryNode {
		c.promise = strong
	}
	if n.kind == callNode && len(n.items) > 1 {
		for _, argument := range n.items[1:] {
			c.inner = append(c.inner, &node{span: argument.span, kind: groupNode, x: argument})
		}
	}
	return c
}

func (classForm) read(e *evaluator, c *candidate) []*Set {
	n := e.patternIn(c.node)
	var p pattern
	if n.kind == regexpNode {
		p = e.regexpLiteral(n.at)
	} else {
		p = e.patternOf(c, e.evalText(n))
	}
	call := c.node
	for call.kind == unaryNode || call.kind == callNode && e.is(call.x.at, "unwrap", "expect") || call.kind == memberNode {
		call = call.x
	}
	if call.kind == callNode {
		e.readFlags(&p, span{max(n.to, call.at+1), call.to}, !patternUsers[e.callee(call)])
	}
	sets := e.classesOf(c, p)
	if sets == nil {
		e.failf(c.from, "the regular expression has no class")
	}
	return sets
}

func (e *evaluator) regexpLiteral(i int) pattern {
	text := e.spelling(i)
	open := len("/")
	if text[0] == '%' {
		open = len("%r{")
	}
	flags := text[len(strings.TrimRightFunc(text, func(r rune) bool { return r < 0x80 && byteset.IsLetter(byte(r)) })):]
	q := &quote{escapes: &escapes{otherwise: keepsBackslash}}
	if e.family == ruby {
		q.embeds = [2]string{"#{", "}"}
	}
	p := pattern{regexpDialect: e.regexps, family: e.family}
	p.units = e.unquoteBetween(i, q, e.offset(i)+open, e.offset(i)+len(text)-len(flags)-1)
	p.setFlags(flags)
	return p
}

// patternOf takes a string as a regular expression.
func (e *evaluator) patternOf(c *candidate, v value) pattern {
	p := pattern{regexpDialect: e.regexps, family: e.family, units: v.units}
	if v.isCollection || len(v.units) == 0 {
		e.failf(c.from, "want a regular expression here")
		return p
	}
	p.isBytes = e.family == python && e.isInBytesLiteral(v.units[0])
	if p.hasDelimiter {
		p.cutDelimiters()
	}
	return p
}

// readFlags looks at what follows a pattern in a call. If areAllFlags, nothing else stands there.
func (e *evaluator) readFlags(p *pattern, s span, areAllFlags bool) {
	for i := s.from; i < s.to; i++ {
		switch spelling := e.spelling(i); {
		case e.kind(i) == stringLiteral && e.family == javascript && areAllFlags:
			p.setFlags(e.body(i))
		case e.kind(i) == stringLiteral && areAllFlags:
			p.mayFold = true
		case e.kind(i) != word && e.kind(i) != number:
		case foldingFlags[spelling] && !e.is(i+2, "false"):
			p.folds = true
		case verboseFlags[spelling] && e.is(i-1, ".", "::"):
			p.unknownFlag = spelling
		case (spelling == "A" || spelling == "ASCII") && e.is(i-1, "."):
			p.isASCII = true
		case areAllFlags && !otherFlags[spelling], spelling == "flags" && !e.is(i+2, "re"):
			p.mayFold = true
		}
	}
}

var (
	alphanumericRange = regexp.MustCompile(`[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z]`)
	// Outside a function of regular expressions, only these tell a class from brackets.
	signOfAClass = regexp.MustCompile(`\[.*(?:\\[wdx]|\[:[a-z]+:\]).*\]|^\^\[.+\][+*]?\$$|^\[.{2,}\][+*]$`)
)

func hasAlphanumericRange(text string) bool {
	return slices.ContainsFunc(alphanumericRange.FindAllString(text, -1), func(r string) bool { return r[0] < r[2] })
}

// readPatternString returns the classes of a string that is a regular expression or
// a class's inside. It returns nil for any other string.
func (e *evaluator) readPatternString(c *candidate, v value) []*Set {
	text := textOfUnits(v.units)
	hasRange := hasAlphanumericRange(text)
	if !hasRange && !signOfAClass.MatchString(text) {
		if len(text) > len("[]") && text[0] == '[' && strings.Index(text, "]") == len(text)-1 {
			e.failf(c.from, "cannot tell whether the string is a class, or has the brackets as members")
		}
		if strings.Contains(text, `\-`) {
			e.failf(c.from, "cannot tell whether the string is a class's inside, or has the backslash as a member")
		}
		return nil
	}
	p := e.patternOf(c, v)
	if open := strings.Index(text, "["); open >= 0 && (open == 0 || text[open-1] != '\\') && strings.Contains(text[open:], "]") {
		if !hasAlphanumericRange(text[:open]) {
			e.readFlags(&p, e.restOfCall(c), false)
			return e.classesOf(c, p)
		}
	}
	// Words such as "e-mail" have a range by chance.
	if outside := alphanumericRange.ReplaceAllString(text, " "); wordLike.MatchString(outside) && !strings.Contains(outside, `\`) {
		e.failf(c.from, "cannot tell whether the string is a class's inside, or a list of characters")
		return nil
	}
	start := int32(e.offset(c.from))
	p.units = slices.Concat([]unit{{code: '[', at: start}}, v.units, []unit{{code: ']'}})
	sets := e.classesOf(c, p)
	if len(sets) != 1 || sets[0].Notes != nil {
		e.failf(c.from, "the string is not the inside of one class")
	}
	return sets
}

var wordLike = regexp.MustCompile(`[[:alpha:]]{3}`)

// restOfCall is the arguments after c, and the calls that are chained to theirs.
func (f *File) restOfCall(c *candidate) span {
	const mostTokens = 32
	open := f.parent(c.from)
	if !f.is(open, "(") {
		return span{c.to, min(c.to+entryOf(f.is(c.to, "."))*mostTokens, len(f.tokens))}
	}
	to := f.skip(open)
	for f.is(to, ".") && f.is(to+2, "(") && to < c.to+mostTokens {
		to = f.skip(to + 2)
	}
	return span{c.to, min(to, c.to+mostTokens)}
}

func textOfUnits(units []unit) string {
	runes := make([]rune, len(units))
	for i, u := range units {
		runes[i] = u.code
	}
	return string(runes)
}

// classesOf returns a set for each class of p. One that is refused has its error.
func (e *evaluator) classesOf(c *candidate, p pattern) (sets []*Set) {
	const stepsPerClass = 200
	e.spend(c.from, stepsPerClass*strings.Count(textOfUnits(p.units), "["))
	if e.err != nil {
		return nil
	}
	classes, isAlone := p.classes()
	for _, class := range classes {
		offset := int(p.units[class.from].at)
		if offset < e.offset(c.from) || offset >= int(e.token(c.to-1).end) { // it comes from a constant
			offset = e.offset(c.from)
		}
		s := class.set(offset, isAlone)
		if class.err != nil {
			s.err = &refusal{e.File, offset, class.err.Error(), otherWays}
		}
		sets = append(sets, s)
	}
	return sets
}

func (c class) set(offset int, isAlone bool) *Set {
	s := newSet("class", offset, c.members, c.isASCIIOnly)
	s.advise = inWords("add %s to the class", "take %s out of the class")
	if c.isNegated {
		s.advise = inWords("take %s out of the negated class", "add %s to the negated class")
	}
	if !isAlone {
		s.Notes = []string{"this is one class, and not all of its regular expression"}
	}
	return s
}

// Class reads a pasted class, such as [a-z] or /^[a-z]+$/i, as far as the usual dialects agree on it.
func Class(text string) (*Set, error) {
	p := pattern{regexpDialect: regexpDialect{hasPOSIX: true}, family: -1}
	for _, r := range text {
		p.units = append(p.units, unit{code: r})
	}
	if strings.HasPrefix(text, "/") {
		p.cutDelimiters()
	}
	classes, isAlone := p.classes()
	switch {
	case len(classes) == 1 && classes[0].err != nil:
		return nil, fmt.Errorf("%w: spell out its characters", classes[0].err)
	case len(classes) != 1 || !isAlone || strings.Contains(text, "&&"):
		return nil, errors.New("want one class in brackets, such as [A-Za-z0-9._~-]")
	}
	s := classes[0].set(0, true)
	s.Name = "Class"
	return s, nil
}
