package syntax

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/source/token"
)

// A Certainty is how much a declaration says of a type.
type Certainty int

// The certainties, the least first.
const (
	Unstated Certainty = iota
	Foreign            // it names a type whose width is unknown
	Known
)

// A Type is what a declaration says of an integer's type.
type Type struct {
	token.IntType
	Certainty Certainty
}

// indexType records "type NAME …" and "typedef … NAME;".
func (f *File) indexType(keyword int) {
	end, limit := keyword+1, min(keyword+token.MaxNesting, f.All().To)
	for !f.Is(end, ";", "{") && end < limit && (f.Lang.TypeFirst || !f.StartsLine(end)) {
		end = f.Skip(end)
	}
	name, meaning := keyword+1, token.Between(keyword+2, min(end, f.All().To))
	isPlain := true
	if f.Lang.TypeFirst {
		name, meaning = end-1, token.Between(keyword+1, end-1)
		isPlain = f.Is(end, ";") && !f.Has(meaning, "*", "<", "(", "[", ",")
	}
	if !f.IsWord(name) || !isPlain {
		return
	}
	if f.IsOwnType(f.Spelling(name)) { // a name with two meanings has none that can be read
		meaning = token.Span{}
	}
	f.typeNames[f.Spelling(name)] = meaning
}

// IsOwnType reports whether the file defines a type of that name.
func (f *File) IsOwnType(name string) bool {
	_, ok := f.typeNames[name]
	return ok
}

// ArrayType returns the tokens of the file's own array type of that name, if it has one.
func (f *File) ArrayType(name string) (s token.Span, ok bool) {
	return f.typeNames[name], f.Is(f.typeNames[name].From, "[")
}

// TypeIn reads the integer type among the given tokens, which may be a whole declaration. It skips the
// token given as name.
func (f *File) TypeIn(s token.Span, name int) Type { return f.typeIn(s, name, 0) }

func (f *File) typeIn(s token.Span, name, depth int) (t Type) {
	for _, i := range f.typeWords(s, name) {
		named := f.typeNamed(f.Spelling(i), depth)
		if f.Is(i+1, ".") || f.Is(i-1, ".") { // of another package
			named = Type{Certainty: Foreign}
		}
		// In "short int" it is the first word that counts, and in map[byte]bool the last.
		if named.Certainty > t.Certainty || named.Certainty == Known && !f.Is(i, "int") {
			t = named
		}
	}
	if f.Lang.TypeOfWords != nil {
		if whole, isKnown := f.Lang.TypeOfWords(f.File, s, t.IntType); isKnown {
			return Type{whole, Known}
		}
	}
	return t
}

// typeWords lists the tokens that may name a type: not a length, an attribute, a lifetime or a qualifier.
func (f *File) typeWords(s token.Span, name int) (words []int) {
	for i := s.From; i < s.To && !f.Is(i, ";"); i++ {
		isAttribute := f.Is(i-1, "#")
		isMarked := f.Is(i-1, "'", "@") || f.Is(i+1, "::") // as a lifetime, an annotation or a qualifier
		switch {
		case f.Is(i, "("), f.Is(i, "[") && (!f.Lang.ListsTypes || isAttribute):
			i = max(i, f.Partner(i))
		case f.IsWord(i) && i != name && !isMarked && !f.IsIn(i, f.Lang.Modifiers):
			words = append(words, i)
		}
	}
	return words
}

// sizedType matches the names that carry their width: uint8_t, u8, UInt8, guint8.
var sizedType = regexp.MustCompile(`^(?i:(?:__|g)?(u|u_?int|i|s|int))(8|16|32|64|128)(?:_t)?$`)

// TypeNamed returns the type of a name, or of a literal's suffix.
func (f *File) TypeNamed(name string) Type { return f.typeNamed(name, 0) }

func (f *File) typeNamed(name string, depth int) Type {
	const mostAliases = 8
	foreign := Type{Certainty: Foreign}
	if meaning, ok := f.typeNames[name]; ok && depth < mostAliases {
		if t := f.typeIn(meaning, 0, depth+1); t.Certainty == Known && f.SwitchAround(meaning.From) == 0 {
			return t
		}
		return foreign
	}
	if t, ok := f.Lang.Types[name]; ok {
		return Type{t, Known}
	}
	if !strings.ContainsAny(name, "1368") { // which spares most names the pattern
		return foreign
	}
	match := sizedType.FindStringSubmatch(name)
	if match == nil {
		return foreign
	}
	bits, _ := strconv.Atoi(match[2])
	isUnsigned := strings.EqualFold(match[1][:1], "u")
	return Type{token.IntType{Bits: bits, IsSigned: !isUnsigned}, Known}
}

// OnlyTypeName returns the one word among the given tokens that names an entry's type, or "".
func (f *File) OnlyTypeName(spans []token.Span, name int) string {
	var names []string
	for _, s := range spans {
		if f.Has(s, f.Lang.SignWords.List()...) {
			return ""
		}
		for _, i := range f.typeWords(s, name) {
			if _, isArray := f.ArrayType(f.Spelling(i)); !isArray {
				names = append(names, f.Spelling(i))
			}
		}
	}
	if len(names) != 1 {
		return ""
	}
	return names[0]
}
