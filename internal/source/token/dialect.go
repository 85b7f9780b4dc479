package token

// A Dialect is where a language's regular expressions differ from the others'.
type Dialect struct {
	Nests         bool   // a class may hold another, and operators such as &&
	Subtracts     bool   // [a-z-[aeiou]]
	MayBeEmpty    bool   // a ] at the start closes the class, and is no member
	LooseHyphens  bool   // a hyphen after a shorthand is a member, and so is what follows it
	HasPOSIX      bool   // [:alpha:]
	HasProperties bool   // \p{Alpha}
	HasCategories bool   // \p{L}
	NeedsFlagU    bool   // for \p{…} and \u{…}; it has no \x{…}, and folds only ASCII without
	HasVTab       bool   // \v is one character
	HasDelimiters bool   // a pattern in a string is written /…/flags, and works on bytes without u
	OnlyHex       bool   // the library is unknown, and POSIX has no escapes in a class
	IsASCII       bool   // \w and \d match nothing else, whatever the flags
	HasFlagA      bool   // which makes that so
	Spaces        string // what \s matches in ASCII, if no flag changes that
}
