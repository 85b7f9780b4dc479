package source

import "slices"

// A Limit is something that a verdict does not cover. Its value is the word by which a pin states it.
type Limit string

// The limits.
const (
	OnASCII       Limit = "ascii"
	UpToLatin1    Limit = "latin1"
	OnPunctuation Limit = "punctuation"
	Unanchored    Limit = "unanchored"
	UnknownEngine Limit = "engine"
	Part          Limit = "part"
	AsList        Limit = "list"
	AsInside      Limit = "inside"
)

// AllLimits lists the limits in the order in which they are printed.
var AllLimits = []Limit{OnASCII, UpToLatin1, OnPunctuation, Unanchored, UnknownEngine, Part, AsList, AsInside}

// Limits returns the limits of a verdict on s.
func (s *Set) Limits() []Limit {
	has := map[Limit]bool{
		OnASCII: s.Extent == OnlyASCII, OnPunctuation: s.Extent == OnlyPunctuation,
		UpToLatin1: s.takesUnseen, Part: s.isExcerpt,
	}
	return slices.DeleteFunc(slices.Clone(AllLimits), func(l Limit) bool { return !has[l] && l != s.limit })
}

// Caveats describes the limits of a verdict on s in words.
func (s *Set) Caveats() (caveats []string) {
	words := map[Limit]string{
		OnASCII: "on ASCII only", UpToLatin1: "up to U+00FF only", OnPunctuation: "on punctuation only",
		Unanchored: "the class only", Part: "this " + string(s.Form) + " only",
		UnknownEngine: `if its engine's "$" lets no line feed through`,
		AsList:        "taken for a list", AsInside: "taken for a class's inside",
	}
	for _, l := range s.Limits() {
		caveats = append(caveats, words[l])
	}
	if s.options.AsWritten {
		caveats = append(caveats, "as written")
	}
	return caveats
}
