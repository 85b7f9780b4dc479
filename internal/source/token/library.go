package token

import (
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// A Library is what the reader knows of a language's standard library. A function
// is listed as a call spells it. A method is listed with a dot before its name, and
// its receiver counts as its first argument.
type Library struct {
	Functions  Functions
	Arrays     Arrays
	Properties Words // the methods that are called without parentheses
	// Readers look at a collection, and neither change it nor keep it.
	Readers Words
	// Iterators give the items of a string or a collection one by one.
	Iterators Words
	// CharAt are the methods that give one character of a string.
	CharAt Words
	// ListTakers take a string as a list of characters. They are listed by their last name.
	ListTakers Words

	// WholeMatchers match a pattern against all of a string. MatchSteps turn a pattern into something that
	// is yet to be matched, and MatchReaders only look at it, or at its match.
	WholeMatchers, MatchSteps, MatchReaders Words
	// WholeAnnotations are the annotations that match their pattern against all of a field.
	WholeAnnotations Words

	True, False string // "true" and "false", unless the language sets others
	Integers    map[string]int
	// Strings are the constants of StringsModule that hold characters.
	Strings       map[string]codec.Set
	StringsModule string
	// ImportsStrings reports whether the word at token i imports that module, or one of its names.
	ImportsStrings func(f *File, i int) bool
	// RangeFunction gives the numbers that a comprehension counts through.
	RangeFunction Words

	// ChainType is a type of set that is built by a chain of calls to add and remove. ChainCrate is
	// the crate that has it, and Chains are the constants with which a chain starts.
	ChainType, ChainCrate string
	Chains                map[string]codec.Set
}

type (
	// Functions are a library's functions, by name.
	Functions map[string]Function
	// Arrays are a library's makers of arrays, by name.
	Arrays map[string]Array
)

// A Function is one of the types below.
type Function interface{ isFunction() }

type (
	// A Test asks what kind of character its argument is.
	Test struct {
		Holds           func(rune) bool
		DependsOnLocale bool // the locale decides its answer beyond ASCII
	}
	// A Search looks for its second argument in its first.
	Search struct {
		GivesIndex bool // it gives an index or -1, and not a truth
		EndsAtNUL  bool // it stops at a NUL, and finds that NUL too
	}
	// A Match tries its first argument on a pattern of labels.
	Match struct{}
	// A Code gives the number of a character.
	Code struct{ Label string } // the label, if any, that its argument must have
	// A Chr gives the character of a number.
	Chr struct{ IsByte bool }
	// A Join makes a string of a collection, with its first argument between the items.
	Join struct{}
	// A Wrapper gives the same characters in another container.
	Wrapper struct {
		IsCollection, IsWritable bool
		Freezes                  bool  // it gives its argument, which can then not be written
		ResistsFreezing          bool  // its result stays writable, as JavaScript's Set does
		Options                  Words // what a second argument may be, if the characters are ASCII
		NeedsOption              bool
	}
	// A List makes a collection of its arguments.
	List struct{}
	// A SetOperator works on two collections as this operator does.
	SetOperator string
	// A Pattern takes a regular expression.
	Pattern struct {
		At         int  // which argument that is, from 0
		FlagsAt    int  // which argument has the flags; 0 if none has
		MatchesAll bool // it matches the whole subject, as if the pattern had anchors
		IsPOSIX    bool // the pattern is POSIX's, so a backslash in a class is a member
		// HasStrictDollar says that its "$" matches only at the very end, unlike that of the language's other engine.
		HasStrictDollar bool
	}
	// An Unwrap gives the regular expression that it is given.
	Unwrap struct{}
)

func (Test) isFunction()        {}
func (Search) isFunction()      {}
func (Match) isFunction()       {}
func (Code) isFunction()        {}
func (Chr) isFunction()         {}
func (Join) isFunction()        {}
func (Wrapper) isFunction()     {}
func (List) isFunction()        {}
func (SetOperator) isFunction() {}
func (Pattern) isFunction()     {}
func (Unwrap) isFunction()      {}

// An Array is a function that makes an array from a list, or from its arguments.
type Array struct {
	TakesEntries bool // its arguments are the entries
	IsWritable   bool
	Type         IntType // of an entry, if the function fixes it
}

var (
	lowerCase = byteset.Between('a', 'z')
	upperCase = byteset.Between('A', 'Z')

	// These are the functions that many libraries have, under names of their own.
	isASCII             = asciiTest(byteset.ASCII)
	isASCIIAlphanumeric = asciiTest(byteset.Alphanumeric)
	isASCIILetter       = asciiTest(byteset.Letters)
	isASCIIDigit        = asciiTest(byteset.Digits)
	isLetter            = unicodeTest(unicode.L)
	isDigit             = unicodeTest(unicode.Nd)
	contains            = Search{}
	indexOf             = Search{GivesIndex: true}
	patternAndFlags     = Pattern{FlagsAt: 1}
	frozenCollection    = Wrapper{IsCollection: true}
	writableCollection  = Wrapper{IsCollection: true, IsWritable: true}
)

const asciiSpaces = "\t\n\v\f\r "

func asciiTest(members codec.Set) Test {
	return Test{Holds: func(r rune) bool { return 0 <= r && r < utf8.RuneSelf && members.Contains(byte(r)) }}
}

func localeTest(members codec.Set) Test {
	return Test{Holds: asciiTest(members).Holds, DependsOnLocale: true}
}

// unicodeTest holds for the characters of the given categories.
func unicodeTest(categories ...*unicode.RangeTable) Test {
	return Test{Holds: func(r rune) bool { return unicode.In(r, categories...) }}
}

// under lists the same functions under each qualifier. It adds them to others, and returns that map.
func under(qualifiers []string, functions, others Functions) Functions {
	for _, qualifier := range qualifiers {
		for name, function := range functions {
			others[qualifier+name] = function
		}
	}
	return others
}
