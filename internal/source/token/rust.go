package token

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

func rust() *Language {
	e := &escapes{letters: "0nrt", itself: `\'"`, x: exactly(2), braces: true, dropsIndentation: true}
	raw := Quote{multiline: true}
	opaque := Quote{multiline: true, isOpaque: true}
	isConstant := func(f *File, _ Span, name int) bool { return !f.Is(name-1, "mut") }
	return &Language{
		Names: "Rust", Extensions: ".rs",
		lexicon: lexicon{
			lineComments: slashes, blockComment: cComment, nestedBlocks: true,
			operators: "..=", ownStarts: "'", takeOwn: takeLifetime,
			quotes: slices.Concat(hashed("r", `"`, raw), hashed("br", `"`, raw), hashed("cr", `"`, opaque), []Quote{
				{open: `"`, escapes: e, multiline: true},
				{open: `b"`, escapes: e, multiline: true, isBytes: true},
				{open: `'`, escapes: e, Char: &untyped},
				{open: `b'`, escapes: e, Char: &Uint8, isBytes: true},
				{open: `r"`, multiline: true}, {open: `br"`, multiline: true},
			}),
		},
		Expressions: Expressions{
			// A range binds tighter than |, as it does in a pattern.
			Binary: []Words{
				"||", "&&", "== != < <= > >=", "|", ".. ..= ...",
				"^", "&", "<< >>", "+ -", "* / %",
			},
			Aliases:     Aliases{"...": "..="},
			MemberSigns: ". ::", CastWords: "as", MacroSign: "!", Join: "+", HasClosureBars: true, HasBorrows: true,
			MacroWord: "macro_rules", HasTypeArguments: true,
		},
		Statements: Statements{
			Keywords: "return if else while match in", SwitchWords: "match", LabelOr: "|", HasTailValues: true,
			ReadingWords: "in", LoopWords: "for",
			GuardWord: "if", AnyLabel: "_",
		},
		Bindings: Bindings{
			Binders: "for let const use", FunctionWords: "fn",
			Name: nameBeforeColon, Declares: withWord("const let static"),
			IsConstant: isConstant, Freezes: isConstant, Attribute: rustCfg, IsTest: isRustTest,
			BindsArguments: func(f *File, open int) bool { return f.Is(f.Skip(open), "=", "=>") }, // Some(x) => …
			TypeWord:       "type", NonParameters: "self",
		},
		Scoping: Scoping{
			ClassWords: "impl trait", NamespaceWords: "mod", SelfWords: "Self",
			Hoists: ConstantsAnywhere, Members: NeverBare,
		},
		Numbers: Numbers{
			Types:     Types{"char": Uint32, "usize": atLeast32Counts, "bool": Bool},
			Modifiers: "const static let mut ref pub crate _",
			Variable:  Uint8, NotIsComplement: true, InfersTypes: true, ListsTypes: true, NamesTypes: true,
		},
		Library: Library{
			Functions: under([]string{".", "u8::", "char::"}, Functions{
				"is_alphanumeric":       unicodeTest(unicode.L, unicode.N),
				"is_ascii_alphanumeric": isASCIIAlphanumeric,
				"is_alphabetic":         isLetter, "is_ascii_alphabetic": isASCIILetter,
				"is_ascii_digit": isASCIIDigit, "is_ascii_hexdigit": asciiTest(byteset.HexDigits),
				"is_ascii_lowercase": asciiTest(lowerCase), "is_ascii_uppercase": asciiTest(upperCase),
				"is_ascii_punctuation": asciiTest(byteset.Punctuation), "is_ascii_graphic": asciiTest(byteset.Visible),
				"is_ascii_control": asciiTest(byteset.Controls), "is_ascii": isASCII,
			}, Functions{
				"matches": Match{}, ".contains": contains, ".as_bytes": Wrapper{},
				"Regex::new": Pattern{}, "regex::Regex::new": Pattern{},
				".unwrap": Unwrap{}, ".expect": Unwrap{},
			}),
			Arrays:  Arrays{"vec": {TakesEntries: true, IsWritable: true}},
			Readers: ".len .contains", Iterators: ".iter .bytes .chars",
			ChainType: "AsciiSet", ChainCrate: "percent_encoding",
			Chains: map[string]codec.Set{
				"CONTROLS":         byteset.Controls,
				"NON_ALPHANUMERIC": byteset.ASCII.Minus(byteset.Alphanumeric), "AsciiSet::EMPTY": {},
			},
		},
		Regexps: Dialect{
			Numbers: `\x{H} \uHHHH \u{H}`, BadEscapes: "<>", StrictHyphens: true, Anchors: `\A \z`,
			Nests: true, HasPOSIX: true, HasCategories: true, HasVTab: true,
			Spaces: asciiSpaces, Shorthands: AllOfUnicode, NamedClasses: OnlyASCII,
			Flags: Flags{Folds: "i", VerboseInAll: "x", Multiline: "m", Harmless: "s U"},
		},
	}
}

// takeLifetime reads the quote of 'a, which does not start a character.
func takeLifetime(l *lexer) bool {
	_, size := utf8.DecodeRuneInString(l.rest()[1:])
	isLifetime := l.ahead(1) != '\\' && l.ahead(1+size) != '\''
	if isLifetime {
		l.emit(Operator, 1)
	}
	return isLifetime
}

// rustCfg returns the "cfg" of a #[cfg] on the statement at token i, or 0.
func rustCfg(f *File, i int) int {
	return rustAttribute(f, i, func(inside Span) bool { return f.Is(inside.From, "cfg") })
}

// isRustTest matches #[cfg(test)], #[cfg(all(test, …))], #[test] and the likes of #[tokio::test].
func isRustTest(f *File, i int) bool {
	return rustAttribute(f, i, func(inside Span) bool {
		if f.Is(inside.From, "cfg") {
			return f.Starts(inside.From+1, "(", "test", ")") ||
				f.Starts(inside.From+1, "(", "all", "(") && f.Has(f.Inside(inside.From+3), "test")
		}
		return f.Has(inside, "test")
	}) > 0
}

// rustAttribute finds an attribute between token i and the start of its statement, or an inner one that
// starts the block. It returns the first token within the brackets, or 0 if no attribute matches.
func rustAttribute(f *File, i int, matches func(inside Span) bool) int {
	if first := f.Parent(i) + 1; f.Starts(first, "#", "!", "[") && matches(f.Inside(first+2)) {
		return first + 3
	}
	for range MaxNesting {
		i--
		if i <= f.Parent(i+1) || f.Is(i, ";", "}") {
			break
		}
		if f.Kind(i) == Closing {
			i = f.Partner(i)
		}
		if f.Starts(i-1, "#", "[") && matches(f.Inside(i)) {
			return i + 1
		}
	}
	return 0
}
