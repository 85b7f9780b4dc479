package token

import (
	"slices"
	"strings"
)

func swift() *Language {
	e := &escapes{letters: "0nrt", itself: `\'"`, braces: true}
	embeds := marks{`\(`, ")"}
	raw := Quote{isComputed: func(text string) bool { return strings.HasPrefix(text, `\#`) }}
	opaque := Quote{multiline: true, isOpaque: true}
	return &Language{
		Names: "Swift", Extensions: ".swift",
		lexicon: lexicon{
			lineComments: slashes, blockComment: cComment, nestedBlocks: true,
			directives: true, wordBytes: "$", operators: "?. ..< ~=",
			quotes: slices.Concat(hashed("", `"`, raw), hashed("", "/", opaque), []Quote{
				{open: `"`, escapes: e, embeds: embeds},
				{open: `"""`, close: `"""`, escapes: e, embeds: embeds, multiline: true, isOpaque: true},
				{open: "#\"\"\"\n", close: `"""#`, multiline: true, isOpaque: true},
				{open: "##\"\"\"\n", close: `"""##`, multiline: true, isOpaque: true},
			}),
		},
		Expressions: Expressions{
			Binary:      []Words{"||", "&&", "== != < <= > >= ~=", "??", "... ..<", "+ - | ^", "* / % &", "<< >>"},
			Aliases:     Aliases{"...": "..=", "..<": ".."},
			MemberSigns: ". ?.", CastWords: "as", Join: "+", SetOperators: "+",
			HasTernary: true, CharsAreStrings: true, JoinsCRLF: true,
			HasTypeArguments: true, KeysMakeMaps: true,
		},
		Statements: Statements{
			Keywords:    "return if else guard while do switch case default throw await in where",
			LineEnd:     EndsBeforeBracket,
			SwitchWords: "switch", LabelWord: "case", HasTailValues: true,
			ReadingWords: "in", LoopWords: "for",
			AnyLabel: "_", FallWord: "fallthrough",
		},
		Bindings: Bindings{
			Binders: "for let var catch", FunctionWords: "func",
			Name: nameBeforeColon, Declares: withWord("let var"), IsConstant: withWord("let"), Freezes: withWord("let"),
			LiteralIsWritable: func(*File, int) bool { return true },
		},
		Scoping: Scoping{
			ClassWords: "class struct enum extension actor", SelfWords: "self Self", ArgumentSign: ":",
			Hoists: ConstantsAnywhere, Overloads: true,
		},
		Numbers: Numbers{
			Types:     Types{"Int": atLeast32, "Bool": Bool},
			Modifiers: "let var static public private fileprivate internal Array _",
			Variable:  Uint8, InfersTypes: true, ListsTypes: true,
		},
		Library: Library{
			Functions: Functions{
				".isLetter": isLetter,
				".isASCII":  isASCII, "UInt8": Code{Label: "ascii"},
				".contains": contains, "Set": writableCollection,
				"CharacterSet": writableCollection, ".utf8": Wrapper{}, ".union": SetOperator("|"),
				"NSRegularExpression": patternAndFlags,
				"Regex":               Pattern{FlagsAt: 1, HasStrictDollar: true},
			},
			Properties: ".isLetter .isASCII .utf8",
			Readers:    ".count .contains .union .sorted", Iterators: ".forEach",
			WholeMatchers: "wholeMatch",
		},
		Regexps: Dialect{
			Numbers: `\x{H} \uHHHH \0oo`, HasPossessive: true,
			Anchors: `\A \Z \z`, LooseEnds: `$ \Z`, MoreLineEnds: "\v\f\r",
			Nests: true, HasCategories: true, NeedsBraces: true, Shorthands: AllOfUnicode,
			Flags: Flags{
				Folds: "i caseInsensitive", VerboseInAll: "x allowCommentsAndWhitespace",
				Multiline: "m anchorsMatchLines", Harmless: "s",
			},
		},
	}
}
