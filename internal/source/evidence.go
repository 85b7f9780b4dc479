package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source/syntax"
	"github.com/percent/percent/internal/source/token"
)

// This file judges from tokens alone how much they look like a set, which is far
// quicker than reading them.

// These are the points of evidence that tokens test a character.
const (
	byNumber    = 1
	byHexByte   = 2
	byCharacter = 3
	bySet       = 2 * byCharacter
)

func (w *walk) promiseOfTests(s token.Span) promise { return promiseOfEvidence(w.evidence(s, 0)) }

func promiseOfEvidence(evidence int) promise {
	switch {
	case evidence >= bySet:
		return strong
	case evidence >= byCharacter:
		return weak
	}
	return faint
}

func (w *walk) evidence(s token.Span, depth int) (sum int) {
	for i := s.From; i < min(s.To, s.From+syntax.MaxHeight) && sum < bySet; i++ {
		switch kind, spelling := w.Kind(i), w.Spelling(i); {
		case w.isCharacter(i):
			sum += byCharacter
		case kind == token.String && w.promiseOfString(i) == strong:
			sum += bySet
		case w.isHexByte(i):
			sum += byHexByte
		case kind == token.Number && len(spelling) > 1: // one digit is more often a count
			sum += byNumber
		case spelling == "{" && !w.Is(i-1, "in"):
			i = max(i, w.Partner(i))
		case kind == token.Word && w.Is(i+1, "("):
			sum += w.evidenceOfCall(i, depth)
		case kind == token.Word && w.namesCharacter(i):
			sum += byCharacter
		}
	}
	return sum
}

// evidenceOfCall weighs the call of the function whose name is token i.
func (w *walk) evidenceOfCall(i, depth int) int {
	const mostCalls = 8
	name := w.Spelling(i)
	if d := w.meaningOf(name, i); d != nil && d.Function != nil && depth <= mostCalls {
		return w.evidenceOfBody(d, depth+1)
	}
	if w.Lang.MayBeTest(name) {
		return byCharacter
	}
	return 0
}

func (w *walk) evidenceOfBody(d *syntax.Definition, depth int) int {
	if _, isKnown := w.evidences[d]; !isKnown && w.Body(d).Unread == 0 {
		w.evidences[d] = 0 // for a function that calls itself
		sum := 0
		for _, n := range w.Body(d).Expressions {
			sum += w.evidence(n.Span, depth)
		}
		w.evidences[d] = sum
	}
	return w.evidences[d]
}

// meaningOf returns the definition that a name means at token at, or nil if that is unknown.
func (f *File) meaningOf(name string, at int) *syntax.Definition {
	if f.Named(name) == nil {
		return nil
	}
	d, _ := f.Lookup(name, at)
	return d
}

// namesCharacter reports whether the name at token i stands for a character, or a byte in hex.
func (f *File) namesCharacter(i int) bool {
	d := f.meaningOf(f.Spelling(i), i)
	if d == nil {
		return false
	}
	first := d.Value.From
	return (f.isCharacter(first) || f.isHexByte(first)) && f.EndsStatement(first+1)
}

func (f *File) isHexByte(i int) bool {
	return len(f.Spelling(i)) == len("0x21") && strings.HasPrefix(f.Spelling(i), "0x")
}

// isCharacter reports whether token i is a character, or a string of one character.
func (f *File) isCharacter(i int) bool {
	if f.Kind(i) != token.String {
		return f.Kind(i) == token.Char
	}
	body := f.Quoted(i)
	isShortEscape := len(body) == len(`\n`) && body[0] == '\\'
	isHexEscape := len(body) == len(`\xHH`) && strings.HasPrefix(body, `\x`)
	return len(body) == 1 || isShortEscape || isHexEscape
}

// signsOfASet are pieces of text that few other strings have.
var signsOfASet = strings.Fields(`a-z A-Z 0-9 a-f A-F \w [:al [\x [^\x [\\x [^\\x 123456789 abcdefgh ABCDEFGH \0\0\0`)

// promiseOfString rates a string. The promise is strong for a few punctuation marks and nothing else, and
// for the signs of a set.
func (f *File) promiseOfString(i int) promise {
	const fewestMarks = 3
	body := f.Quoted(i)
	if len(body) > len(`\xHH`)*token.MaxText {
		return faint
	}
	marks, hasWords := 0, false
	for j := 0; j < len(body) && !hasWords; j++ {
		switch c := body[j]; {
		case strings.HasPrefix(body[j:], `\\x`): // as a string spells a pattern's escape
			j += len(`\xHH`)
			marks++
		case strings.HasPrefix(body[j:], `\x`):
			j += len("xHH")
			marks++
		case c == '\\':
			j++
			marks++
		case byteset.Alphanumeric.Contains(c) || c >= utf8.RuneSelf:
			hasWords = true
		case c != ' ':
			marks++
		}
	}
	isInBody := func(sign string) bool { return strings.Contains(body, sign) }
	if !hasWords && marks >= fewestMarks || slices.ContainsFunc(signsOfASet, isInBody) {
		return strong
	}
	return faint
}
