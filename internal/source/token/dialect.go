package token

// A Dialect is where a language's regular expressions differ from the others'.
type Dialect struct {
	Nests         bool // a class may hold another, and operators such as &&
	Subtracts     bool // [a-z-[aeiou]]
	MayBeEmpty    bool // a ] at the start closes the class, and is not a member
	LooseHyphens  bool // a hyphen after a shorthand is a member, and so is what follows it
	StrictHyphens bool // a hyphen after a shorthand is an error, unless it ends the class
	HasPOSIX      bool // [:alpha:]
	HasProperties bool // \p{Alpha}
	HasCategories bool // \p{L}
	NeedsBraces   bool // so \pL is not \p{L}
	NeedsFlagU    bool // without the flag u there is no \p{…} or \u{…}, and only ASCII folds
	NeedsBytes    bool // \x80 and above are an error, unless the pattern works on bytes
	HasVTab       bool // \v is one character
	HasDelimiters bool // a pattern in a string is written /…/flags, and works on bytes without u
	HasPossessive bool // a count may end with +, as in a++
	OnlyNumbers   bool // no other escape is read in a class, because the library is unknown

	// Numbers are the dialect's ways to give a character's number, beside \xHH. See class.numberEscapes.
	Numbers    Words
	BadEscapes string // the marks that a backslash must not stand before
	Spaces     string // what \s matches, if no flag changes that

	Shorthands, NamedClasses Reach // of \w and \d, and of [:alpha:] and \p{Alpha}

	Anchors        Words  // beside ^ and $
	LooseEnds      Words  // the anchors that also match before a final line end
	MoreLineEnds   string // the characters of ASCII, beside LF, that end a line
	HasLineAnchors bool   // ^ and $ match at each line, with no flag

	// HasNoEngine says that the language has several common engines, which differ on whether "$" is loose.
	HasNoEngine bool

	// Flags has the letters and the constants that can be read, by what they do.
	Flags Flags
}

// Flags are the names of each flag.
type Flags map[Flag]Words

// A Reach is what a shorthand matches beyond ASCII.
type Reach int

// The reaches.
const (
	DependsOnLocale Reach = iota
	OnlyASCII
	AllOfUnicode
)

// A Flag is what a pattern's flag does to a class, or to the anchors around it.
type Flag int

// The things that a flag can do.
const (
	Harmless      Flag = iota
	Folds              // case is ignored
	Verbose            // blanks and comments are dropped outside a class
	VerboseInAll       // blanks and comments are dropped within a class too
	ASCII              // shorthands match only ASCII, and only ASCII folds
	Unicode            // shorthands match beyond ASCII
	UnicodeMode        // the pattern has the syntax that NeedsFlagU describes
	Bytes              // the pattern works on bytes
	Multiline          // ^ and $ match at each line
	OnlyLineFeeds      // only LF ends a line
	StrictDollar       // $ matches only at the very end
)

// FlagNamed returns what a letter or a constant does.
func (d Dialect) FlagNamed(name string) (_ Flag, isKnown bool) {
	for flag, names := range d.Flags {
		if names.Has(name) {
			return flag, true
		}
	}
	return Harmless, false
}
