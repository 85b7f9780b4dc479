// Package token cuts source code into tokens, and knows the languages.
//
// Each language has a file that holds all that is particular to it, for the later
// stages too. They ask a [Language] about its traits, and never which one it is.
package token

import (
	"slices"
	"sort"
	"strings"
)

// MaxNesting bounds the depth of brackets, and of names that lead to names.
const MaxNesting = 200

// A Kind is a kind of token.
type Kind uint8

// The kinds of token.
const (
	End Kind = iota // stands before the first token, and after the last
	Word
	Number
	String
	Char
	Regexp
	Opaque // a literal whose value is never read
	Operator
	Opening
	Closing
	Directive    // "#define" and the like, whose partner is the end of its line
	EndDirective // has no text
)

type token struct {
	kind            Kind
	startsLine      bool
	quote           uint8 // of a string or a character, as an index into the language's quotes
	start, end      int32
	partner, parent int32
}

// A File is source code, cut into tokens. Its methods take a token's index, which
// starts at 1, so that 0 can stand for none. An index out of range gives an [End].
type File struct {
	Lang     *Language
	Text     string
	Comments Spans // in bytes
	// CodeStart is the offset after any text that comes before the code, such as PHP's "<?php".
	CodeStart int
	// IsCut says that a comment, a string or a bracket has no end, or that a bracket has no start.
	IsCut bool

	tokens []token
}

func (f *File) token(i int) *token { return &f.tokens[max(0, min(i, len(f.tokens)-1))] }

// All is every token but the two ends.
func (f *File) All() Span { return Span{1, len(f.tokens) - 1} }

// Kind returns the kind of token i.
func (f *File) Kind(i int) Kind { return f.token(i).kind }

// IsWord reports whether token i is a name or a keyword.
func (f *File) IsWord(i int) bool { return f.Kind(i) == Word }

// Offset returns where token i starts in the text.
func (f *File) Offset(i int) int { return int(f.token(i).start) }

// EndOffset returns where token i ends in the text.
func (f *File) EndOffset(i int) int { return int(f.token(i).end) }

// At returns the first token that ends after an offset.
func (f *File) At(offset int) int {
	return sort.Search(f.All().To, func(i int) bool { return f.EndOffset(i) > offset })
}

// StartsLine reports whether token i is the first of a line that is not joined to the one before.
func (f *File) StartsLine(i int) bool { return f.token(i).startsLine }

// IsFirstOnLine reports whether only blanks stand before token i, on a line that no backslash joins to the last.
func (f *File) IsFirstOnLine(i int) bool {
	before := strings.TrimRight(f.Text[:f.Offset(i)], " \t")
	return before == "" || strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\\\n")
}

// IsGlued reports whether token i directly follows the token before it.
func (f *File) IsGlued(i int) bool { return f.Offset(i) == f.EndOffset(i-1) }

// Spelling returns the text of token i.
func (f *File) Spelling(i int) string {
	t := f.token(i)
	return f.Text[t.start:t.end]
}

// Is reports whether token i has one of the spellings.
func (f *File) Is(i int, spellings ...string) bool { return slices.Contains(spellings, f.Spelling(i)) }

// Starts reports whether the tokens from i on have these spellings, in this order.
func (f *File) Starts(i int, spellings ...string) bool {
	for n, spelling := range spellings {
		if f.Spelling(i+n) != spelling {
			return false
		}
	}
	return true
}

// Follows reports whether the tokens just before i have these spellings, in this order.
func (f *File) Follows(i int, spellings ...string) bool {
	return f.Starts(i-len(spellings), spellings...)
}

// Written returns the text of the given tokens, without the blanks and comments between them.
func (f *File) Written(s Span) string {
	glued := s.From + 1
	for glued < s.To && f.IsGlued(glued) {
		glued++
	}
	if glued == s.To {
		return f.Text[f.Offset(s.From):f.EndOffset(s.To-1)]
	}
	var b strings.Builder
	for i := s.From; i < s.To; i++ {
		b.WriteString(f.Spelling(i))
	}
	return b.String()
}

// Partner returns the bracket that closes token i, or that it closes. The partner of 0 is the file's end.
func (f *File) Partner(i int) int { return int(f.token(i).partner) }

// Parent returns the opening bracket around token i, or 0.
func (f *File) Parent(i int) int { return int(f.token(i).parent) }

// Inside returns the tokens between an opening bracket and its partner.
func (f *File) Inside(open int) Span { return Span{open + 1, f.Partner(open)} }

// Skip returns the token after i, or after its partner if it opens a bracket.
func (f *File) Skip(i int) int {
	if kind := f.Kind(i); kind == Opening || kind == Directive {
		return f.Partner(i) + 1
	}
	return i + 1
}

// Find returns the first token of s, outside any bracket, that has one of the spellings, or 0.
func (f *File) Find(s Span, spellings ...string) int {
	for i := s.From; i < s.To; i = f.Skip(i) {
		if f.Is(i, spellings...) {
			return i
		}
	}
	return 0
}

// Has reports whether [File.Find] finds a token.
func (f *File) Has(s Span, spellings ...string) bool { return f.Find(s, spellings...) > 0 }

// Split cuts what a bracket holds at its commas. A comma at the end starts no item.
func (f *File) Split(open int) (items []Span) {
	for rest := f.Inside(open); rest.Len() > 0; {
		comma := f.Find(rest, ",")
		if comma == 0 {
			return append(items, rest)
		}
		items = append(items, Span{rest.From, comma})
		rest.From = comma + 1
	}
	return items
}

// LineStart returns the first token of the line of token i, if that is not far.
func (f *File) LineStart(i int) int {
	for limit := max(0, i-MaxNesting); !f.StartsLine(i) && i > limit; {
		i--
	}
	return i
}

// Indentation counts the blanks before token i, which should start a line.
func (f *File) Indentation(i int) int {
	before := f.Text[:f.Offset(i)]
	return len(before) - len(strings.TrimRight(before, " \t"))
}

// IsKeyword reports whether token i starts a statement or a part of one, and so is not an operand.
func (f *File) IsKeyword(i int) bool { return f.IsWord(i) && f.Lang.isKeyword[f.Spelling(i)] }

// NamesFunction matches the f of "def f" and of "def self.f", with any language's keyword.
func (f *File) NamesFunction(i int) bool {
	if f.Is(i-1, ".") {
		i -= 2 // to the qualifier
	}
	return f.IsIn(i-1, f.Lang.FunctionWords)
}

// EndsOperand reports whether an operand can end with token i.
func (f *File) EndsOperand(i int) bool {
	switch f.Kind(i) {
	case Word:
		return !f.IsKeyword(i) && f.Lang.Precedence(f.Spelling(i)) == 0 && f.Lang.Aliases[f.Spelling(i)] == ""
	case Number, String, Char, Closing:
		return true
	}
	return false
}
